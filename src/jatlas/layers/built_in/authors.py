"""Journals are alike when the same people write for them."""

import numpy as np
import polars as pl
from scipy import sparse

from jatlas.corpus.article_order import covering, journals_of
from jatlas.corpus.tables import Corpus, PrivateData
from jatlas.layers import needs
from jatlas.layers.cooccurrence import cooccurrence, measure, method
from jatlas.layers.layer import Layer, LayeredCorpus
from jatlas.layers.layer_kind import Coverage, Ingredients, LayerKind, Reasons
from jatlas.layers.overlap import EXAMPLES, in_common, the_examples_and_the_rest
from jatlas.layers.similarity import period, tally
from jatlas.matrices.ranking import strongest_names
from jatlas.notices import Notice
from jatlas.runtime.deferring import field_of
from jatlas.runtime.remembering import remembered

_NO_AUTHORS = Notice("no_authors", "the records name no authors.", "Export them with their authors.")


def authors_of(corpus: Corpus) -> sparse.csr_array:
    """Journals by people: the number of articles that each wrote there."""
    return _written(corpus, corpus.authorships, len(corpus.people))


def _written(corpus: Corpus, authorships: pl.DataFrame, people: int) -> sparse.csr_array:
    written = authorships.with_columns(_journal_ids(corpus, authorships))
    return tally(written, "journal_id", "person_id", (len(corpus.journals), people))


@remembered
def _authors_among(corpus: Corpus, authorships: pl.DataFrame) -> sparse.csr_array:
    return _written(corpus, authorships, int(authorships["person_id"].to_numpy().max(initial=0)) + 1)


def _journal_ids(corpus: Corpus, authorships: pl.DataFrame) -> pl.Series:
    return pl.Series("journal_id", journals_of(corpus, authorships["article_id"].to_numpy()), pl.UInt32)


def _coverage(corpus: Corpus, _: PrivateData) -> Coverage:
    return needs.from_records(corpus, _journal_ids(corpus, corpus.authorships), _NO_AUTHORS)


def _make(given: Ingredients) -> Layer:
    network = cooccurrence(given.corpus, _authors_among(given.corpus, given.corpus.authorships).sign(), given.settings)
    return Layer(network, period=period(given.corpus.articles["year"]))


def _shared_authors(layered: LayeredCorpus, pairs: pl.DataFrame) -> pl.DataFrame:
    corpus = layered.corpus
    authorships = covering(corpus, field_of(corpus, "authorships"), np.concatenate(pairs.get_columns()))
    common = in_common(_authors_among(corpus, authorships), pairs)
    # A large atlas has millions of names, so only those of the shared authors are read.
    shared, columns = np.unique(common.indices, return_inverse=True)
    people = field_of(corpus, "people").having(shared)
    names = people["name"][np.searchsorted(people["person_id"].to_numpy(), shared.astype(np.uint32))]
    common = sparse.csr_array((common.data, columns, common.indptr), (len(pairs), len(shared)))
    examples = strongest_names(common, names, EXAMPLES).alias("people")
    return pl.DataFrame([examples, pl.Series("shared", np.diff(common.indptr), pl.Int64)])


KIND = LayerKind(
    meaning="shared authors",
    source="authors",
    coverage=_coverage,
    make=_make,
    measure=measure,
    method=method("authors", "their authors"),
    reasons=Reasons(_shared_authors, the_examples_and_the_rest),
)
