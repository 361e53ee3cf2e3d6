"""The keywords of whole journals, from which labels are made. Those of single articles are not kept."""

import polars as pl

from jatlas.corpus.shards.texts import Texts
from jatlas.corpus.tables import Corpus
from jatlas.layers.layer import KEYWORDS
from jatlas.layers.text.profiles import texts_of

KEYWORDS_KEPT = 300


def journal_keywords(corpus: Corpus, texts: Texts) -> pl.DataFrame:
    """Each mapped journal's commonest keywords, among those that two articles of the corpus or more have."""
    journal_ids, articles = texts_of(corpus)[: len(corpus.mapped)].nonzero()
    members = pl.DataFrame({"journal_id": journal_ids, "article_id": articles}).cast(pl.UInt32)
    return (
        texts.keywords()
        .join(members, on="article_id")
        .group_by("journal_id", "keyword")
        .len("articles")
        .filter(pl.col("articles").sum().over(pl.col("keyword").str.to_lowercase()) > 1)
        .sort("journal_id", "articles", "keyword", descending=[False, True, False])
        .filter(pl.int_range(pl.len()).over("journal_id") < KEYWORDS_KEPT)
        .cast(KEYWORDS)
    )
