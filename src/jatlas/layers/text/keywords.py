"""The keywords of whole journals, from which labels are made. Those of single articles are not kept."""

import numpy as np
import polars as pl

from jatlas.corpus.shards.texts import Texts
from jatlas.corpus.tables import Corpus
from jatlas.identity.codes import Coded
from jatlas.layers.layer import KEYWORDS
from jatlas.layers.text.profiles import texts_of
from jatlas.matrices.entries import only
from jatlas.matrices.ranking import strongest

KEYWORDS_KEPT = 300


def journal_keywords(corpus: Corpus, texts: Texts) -> pl.DataFrame:
    """Each mapped journal's commonest keywords, among those that two articles of the corpus or more have."""
    keywords, uses = texts.keywords()
    counts = texts_of(corpus)[: len(corpus.mapped)].sign().astype(np.int32) @ uses
    lower = Coded.of(keywords.str.to_lowercase()).codes
    is_shared = np.bincount(lower, counts.sum(axis=0))[lower] > 1
    kept = strongest(only(counts, is_shared[counts.indices]), KEYWORDS_KEPT).tocoo()
    return pl.DataFrame({"journal_id": kept.row, "keyword": keywords[kept.col], "articles": kept.data}).cast(KEYWORDS)
