"""Articles are in the order of their journals. So a question about a few journals finds its rows at once."""

import numpy as np
import polars as pl

from jatlas.corpus.tables import Corpus
from jatlas.matrices.entries import Numbers
from jatlas.matrices.network import Integers
from jatlas.matrices.rows import runs
from jatlas.runtime.deferring import Later
from jatlas.runtime.remembering import remembered


@remembered
def first_articles(corpus: Corpus) -> Integers:
    """Where each journal's articles begin, and where the last one's end."""
    return np.append(0, corpus.journals["articles"].to_numpy().cumsum(dtype=np.int64))


def journals_of(corpus: Corpus, articles: Numbers) -> Integers:
    return np.searchsorted(first_articles(corpus), articles, "right") - 1


def covering(corpus: Corpus, table: Later[pl.DataFrame], journals: Numbers) -> pl.DataFrame:
    """A table that goes by article_id, with at least the rows of these journals' articles."""
    if not table.comes_in_parts:
        return table.get()
    firsts, journals = first_articles(corpus), np.unique(journals)
    return table.having(runs(firsts[journals], firsts[journals + 1])[1])


def rows_with(articles: pl.DataFrame, ids: Numbers) -> Integers:
    """Where these stand in a table of articles."""
    return np.searchsorted(articles["article_id"].to_numpy(), ids.astype(np.uint32))
