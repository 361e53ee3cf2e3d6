"""An update keeps the links between the articles that it has not changed, and searches only for the others."""

import numpy as np
import polars as pl

from jatlas.corpus.tables import Corpus
from jatlas.identity.linking import lookup
from jatlas.layers.earlier import Earlier
from jatlas.matrices.network import Integers

MOST_LOST = 2
"""An article is searched for again once it has lost more neighbours than this, so that no list wears away."""


def surviving(earlier: Earlier, corpus: Corpus, searched: Integers) -> pl.DataFrame:
    """query, document (both places among the searched articles) and score."""

    def keyed(articles: pl.DataFrame) -> pl.DataFrame:
        keys = articles.select(key=pl.struct("pmid", "doi", "id", "title").hash())
        return keys.with_row_index().filter(pl.col("key").is_unique())

    now = keyed(corpus.articles[searched]).filter(~lookup(pl.Series(earlier.is_new[searched]), "index"))
    before = earlier.layered.corpus.articles
    pairs = keyed(before).join(now, on="key", suffix="_now")
    places = pl.repeat(None, len(before), dtype=pl.UInt32, eager=True)
    places.scatter(pairs["index"], pairs["index_now"])
    ends = {"query": lookup(places, "article_id"), "document": lookup(places, "neighbour_id")}
    return earlier.layered.neighbours.links.select("score", **ends).drop_nulls()


def unsettled(kept: pl.DataFrame, articles: int, n: int) -> Integers:
    """The queries whose lists are missing, or too short of n."""
    return np.flatnonzero(np.bincount(kept["query"].to_numpy(), minlength=articles) < n - MOST_LOST)


def with_found(kept: pl.DataFrame, found: pl.DataFrame, n: int) -> pl.DataFrame:
    """Scores are the same both ways, so what was found also tells the other lists of their new neighbours."""
    kept = kept.filter(~pl.col("query").is_in(found["query"].unique().implode()))
    offers = found.select("score", query="document", document="query")
    # Below its last entry, a list does not know what it has missed.
    offers = offers.join(kept.group_by("query").agg(last=pl.min("score")), on="query")
    offers = offers.filter(pl.col("score") > pl.col("last")).select(kept.columns)
    links = pl.concat([kept, offers.join(kept, on=["query", "document"], how="anti"), found.select(kept.columns)])
    links = links.sort("query", "score", "document", descending=[False, True, False])
    links = links.with_columns(rank=pl.int_range(1, pl.len() + 1, dtype=pl.UInt32).over("query"))
    return links.filter(pl.col("rank") <= n)
