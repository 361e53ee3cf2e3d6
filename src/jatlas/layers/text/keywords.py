"""The keywords of whole journals, from which labels are made. Those of single articles are not kept."""

import numpy as np
import polars as pl

from jatlas.corpus.shards.texts import Texts
from jatlas.corpus.tables import Corpus
from jatlas.identity.codes import Coded
from jatlas.layers.layer import KEYWORDS
from jatlas.layers.text.profiles import texts_of
from jatlas.matrices.ranking import strongest

KEYWORDS_KEPT = 300


def journal_keywords(corpus: Corpus, texts: Texts) -> pl.DataFrame:
    """Each mapped journal's commonest keywords, among those that two articles of the corpus or more have."""
    keywords, uses = texts.keywords()
    members = texts_of(corpus)[: len(corpus.mapped)].sign().astype(np.int32)
    lower = Coded.of(keywords.str.to_lowercase()).codes
    shared = np.flatnonzero(np.bincount(lower, members.sum(axis=0) @ uses)[lower] > 1)
    # This order settles ties. A struct is sorted several times as fast as its text.
    shared = shared[keywords[shared].to_frame().to_struct().arg_sort()]
    kept = strongest(members @ uses[:, shared], KEYWORDS_KEPT).tocoo()
    found = {"journal_id": kept.row, "keyword": keywords[shared[kept.col]], "articles": kept.data}
    return pl.DataFrame(found).cast(KEYWORDS)
