"""What each journal's articles mean, from a sample of them."""

from dataclasses import replace

import numpy as np
import polars as pl
from scipy import sparse

from jatlas.corpus.shards.texts import Texts
from jatlas.errors import CancelledError, JatlasError
from jatlas.identity.linking import lookup
from jatlas.layers.embeddings.embedding import embed_with_cache, text_to_embed
from jatlas.layers.embeddings.model_files import ModelFiles, find_again
from jatlas.layers.layer import Meanings
from jatlas.layers.similarity import tally
from jatlas.layers.text.topic_space import mean_vectors, spread_within
from jatlas.layers.text.word_vectors import Vectors
from jatlas.matrices.network import Integers
from jatlas.matrices.rows import reciprocal
from jatlas.runtime.remembering import remembered
from jatlas.runtime.watch import notify

SAMPLE = 64
"""Articles of each journal. More would take longer and hardly move its mean."""


def journal_meanings(model: ModelFiles, texts: Texts, journal_ids: pl.Series, journals: int) -> Meanings:
    """`texts` and `journal_ids` have a row for each article."""
    members, vectors = _sampled(model, texts, journal_ids, journals)
    sizes = members.sum(axis=1).astype(np.int64)
    return Meanings(model.name, model.checksum, mean_vectors(members, vectors), sizes, spread_within(members, vectors))


def with_articles(
    known: Meanings, model: ModelFiles | None, texts: Texts, journal_ids: pl.Series, journals: int
) -> Meanings:
    """The meanings with further articles, which may be of further journals. Those with a null id do not count.

    Without the model, the further journals get no vector.
    """
    added = (0, journals - len(known.sizes))
    sizes, sums = np.pad(known.sizes, added), np.pad(known.means * known.sizes[:, None], (added, (0, 0)))
    if model and (texts.has_text & journal_ids.is_not_null()).any():
        members, vectors = _sampled(model, texts, journal_ids, journals)
        sizes, sums = sizes + members.sum(axis=1).astype(np.int64), sums + (members @ vectors if len(vectors) else 0)
    return replace(known, means=(sums * reciprocal(sizes)[:, None]).astype(np.float32), sizes=sizes)


def model_at_hand(meanings: Meanings | None) -> ModelFiles | None:
    """The model of an atlas that has one. An atlas must answer wherever it is sent, so a missing model is no error."""
    try:
        return _model_of(meanings) if meanings else None
    except CancelledError:
        raise
    except JatlasError as error:
        finding = "This answer does without the layer meaning. {problem}"
        notify("model_not_at_hand", finding, problem=error.problem)
        return None


@remembered
def _model_of(meanings: Meanings) -> ModelFiles:
    return find_again(meanings.model, meanings.model_checksum)


def _sampled(
    model: ModelFiles, texts: Texts, journal_ids: pl.Series, journals: int
) -> tuple[sparse.csr_array, Vectors]:
    """Journals by sampled articles, and the vectors of those. Articles with an abstract come first."""
    ids = journal_ids.is_not_null().arg_true().to_numpy().astype(np.int64)

    def drawn(places: Integers, part: pl.DataFrame) -> pl.DataFrame:
        """By content, so that further records leave most of the sample as it is."""
        table = pl.DataFrame([text_to_embed(part), part["abstract"].is_null(), pl.Series("article", ids[places])])
        return table.drop_nulls().with_columns(pl.col("text").hash())

    articles = pl.concat(texts.map(drawn, ids)).sort("article")
    turn = pl.struct("abstract", "text").rank("ordinal").over("journal_id")
    sample = articles.with_columns(journal_id=lookup(journal_ids, "article")).filter(turn <= SAMPLE)
    vectors = embed_with_cache(model, text_to_embed(texts.take(sample["article"].to_numpy())).to_list())
    return tally(sample.with_row_index("row"), "journal_id", "row", (journals, len(sample))), vectors
