"""An update keeps the links between the articles that it has not changed, and searches only for the others."""

import numpy as np
import polars as pl

from jatlas.corpus.tables import Corpus
from jatlas.identity.codes import marked
from jatlas.identity.linking import lookup
from jatlas.layers.earlier import Earlier
from jatlas.layers.text.search import as_matches
from jatlas.matrices.network import Integers

MOST_LOST = 2
"""An article is searched for again once it has lost more neighbours than this, so that no list wears away."""


def surviving(earlier: Earlier, corpus: Corpus, searched: Integers) -> pl.DataFrame:
    """query, document (both places among the searched articles) and score."""

    def keyed(articles: pl.DataFrame) -> pl.DataFrame:
        keys = articles.select("article_id", key=pl.struct("pmid", "doi", "id", "title").hash())
        return keys.with_row_index().filter(pl.col("key").is_unique())

    now = keyed(corpus.articles[searched]).filter(~lookup(pl.Series(earlier.is_new[searched]), "index"))
    before, links = earlier.layered.corpus.articles, earlier.layered.neighbours.links
    pairs = keyed(before.filter(marked(len(before), links["article_id"]))).join(now, on="key", suffix="_now")
    places = pl.repeat(None, len(before), dtype=pl.UInt32, eager=True)
    places.scatter(pairs["article_id"], pairs["index_now"])
    ends = {"query": lookup(places, "article_id"), "document": lookup(places, "neighbour_id")}
    return links.select("score", **ends).drop_nulls()


def unsettled(kept: pl.DataFrame, articles: int, n: int) -> Integers:
    """The queries whose lists are missing, or too short of n."""
    return np.flatnonzero(np.bincount(kept["query"].to_numpy(), minlength=articles) < n - MOST_LOST)


def with_found(kept: pl.DataFrame, found: pl.DataFrame, articles: int, n: int) -> pl.DataFrame:
    """Scores are the same both ways, so what was found also tells the other lists of their new neighbours."""
    from jatlas.layers.text.exact_kernel import offer_each  # It loads Numba.

    lists, scores = np.full((articles, n), -1), np.zeros((articles, n), np.float32)

    def offer(links: pl.DataFrame) -> None:
        query, document, score = (links[name].to_numpy(writable=True) for name in ("query", "document", "score"))
        offer_each(query, document, score, lists, scores)

    offer(kept.filter(~lookup(pl.Series(marked(articles, found["query"])), "query")))
    # Below its last entry, a list does not know what it has missed.
    last = scores.min(axis=1, where=scores > 0, initial=np.inf)
    offers = found.select("score", query="document", document="query")
    query, document, score = (offers[name].to_numpy() for name in ("query", "document", "score"))
    offer(offers.filter((score > last[query]) & (lists[query] != document[:, None]).all(axis=1)))
    offer(found)
    return as_matches(np.arange(articles), lists, scores)
