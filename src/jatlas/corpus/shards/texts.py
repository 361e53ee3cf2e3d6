"""The texts of a corpus's articles, which stay in the shards."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy import sparse

from jatlas.corpus.shards.shard import ABSTRACTS, Copies, Shard
from jatlas.identity.codes import Coded, marked
from jatlas.identity.linking import lookup
from jatlas.matrices.entries import Numbers
from jatlas.matrices.network import Integers
from jatlas.runtime.deferring import Later
from jatlas.runtime.workers import on_threads
from jatlas.text.counting import WORD, Counted, in_common

Result = TypeVar("Result")
Words = tuple[pl.DataFrame, list[Numbers]]
"""Those of all shards, and for each shard the rows of its own."""

_TAKEN = pl.Schema({"title": pl.String(), "abstract": pl.String(), "keywords": pl.List(pl.String)})


@dataclass(frozen=True, eq=False)
class _Holding:
    """The rows of a shard that are copies of articles."""

    shard: Shard
    rows: Integers
    articles: Integers
    leads: NDArray[np.bool_]
    """Of an article's copies one leads: that with the longest abstract."""

    def counted(self, words: Numbers) -> Counted:
        sizes = self.shard.table("articles", "words")["words"].to_numpy()
        counts = partial(self._counts, sizes)
        return Counted(words, counts, self.articles, sizes[self.rows], self.leads)

    def _counts(self, sizes: Integers) -> sparse.csr_array:
        entries = self.shard.table("counts")
        words = entries["word"].to_numpy(writable=True)
        starts = np.append(0, sizes.cumsum()).astype(np.int32)
        shape = len(sizes), words.max(initial=0) + 1
        return sparse.csr_array((entries["count"].to_numpy(writable=True), words, starts), shape)[self.rows]


class Texts:
    """Of the records that an update took from an atlas, all but the abstracts."""

    def __init__(self, articles: pl.DataFrame, article_ids: pl.Series, copies: Copies, words: Later[Words]) -> None:
        """`articles` have the `copy` that leads, and article_ids are those of all copies."""
        self._titles, self._words, self._holdings = articles["title"], words, []
        self.is_new = np.zeros(len(articles), bool)
        """Whether the copy that leads was read just now."""
        for shard, own in copies.items():
            rows = own.alias("copy").to_frame().with_row_index("row").with_columns(id=lookup(article_ids, "copy"))
            rows = rows.filter(pl.col("id") < len(articles))
            rows = rows.select("row", "id", leads=lookup(articles["copy"], "id") == pl.col("copy"))
            self._holdings.append(holding := _Holding(shard, *(column.to_numpy() for column in rows)))
            self.is_new[holding.articles[holding.leads]] = shard.is_new
        self.has_text = articles.select(pl.any_horizontal(pl.col("title", "abstract", "indexing").is_not_null()))[:, 0]
        self.had_abstract = articles["abstract"].is_not_null().to_numpy()
        self.has_abstract = self.had_abstract & self.is_new

    def __len__(self) -> int:
        return len(self._titles)

    def take(self, articles: Integers) -> pl.DataFrame:
        """title, abstract and keywords."""
        parts = self.map(lambda places, texts: texts.with_columns(place=places.astype(np.int64)), articles)
        return (
            pl.concat([_TAKEN.to_frame().with_columns(place=pl.lit(0, pl.Int64)), *parts]).sort("place").drop("place")
        )

    def map(self, work: Callable[[Integers, pl.DataFrame], Result], articles: Integers) -> Iterator[Result]:
        """Yield work(places, texts) for each shard that has some of the articles, given their places in that list."""
        wanted = np.full(len(self), -1)
        wanted[articles] = np.arange(len(articles))

        def part(holding: _Holding) -> Result:
            taken, shard = holding.leads & (wanted[holding.articles] >= 0), holding.shard
            rows, ids = holding.rows[taken], holding.articles[taken]
            abstracts = shard.table(ABSTRACTS)["abstract"][rows] if shard.is_new else pl.lit(None, pl.String)
            texts = shard.table("articles", "keywords")[rows].select(
                title=self._titles[ids], abstract=_compact(abstracts), keywords="keywords"
            )
            return work(wanted[ids], texts)

        return on_threads(part, [each for each in self._holdings if (wanted[each.articles[each.leads]] >= 0).any()])

    def keywords(self) -> tuple[pl.Series, sparse.csr_array]:
        """The keywords, and the articles by those. An article has those of all its copies, each once."""

        def part(holding: _Holding) -> tuple[Integers, Coded]:
            lists = holding.shard.table("articles", "keywords")["keywords"][holding.rows]
            coded = Coded.of(lists.explode(empty_as_null=False, keep_nulls=False))
            return holding.articles.repeat(lists.list.len().fill_null(0)), replace(coded, values=coded.values + "")

        parts = [(np.zeros(0, np.int64), Coded.of(pl.Series(dtype=pl.String))), *on_threads(part, self._holdings)]
        articles, coded = np.concatenate([ids for ids, _ in parts]), Coded.concat([each for _, each in parts])
        is_merged = marked(len(self), *(each.articles[~each.leads] for each in self._holdings))[articles]
        merged = pl.DataFrame({"article": articles[is_merged], "code": coded.codes[is_merged]})
        merged = merged.with_columns(keyword=coded[is_merged].decoded()).sort("keyword")
        merged = merged.group_by("article", pl.col("keyword").str.to_lowercase()).first()
        cells = np.append(articles[~is_merged], merged["article"]), np.append(coded.codes[~is_merged], merged["code"])
        return coded.values, sparse.csr_array((np.ones(len(cells[0]), np.int32), cells), (len(self), len(coded.values)))

    def counted(self) -> tuple[pl.DataFrame, list[Counted]]:
        words, rows = self._words.get()
        return words, list(on_threads(lambda pair: pair[0].counted(pair[1]), zip(self._holdings, rows, strict=True)))


def words_of(copies: Copies) -> Words:
    tables = [shard.table("words") for shard in copies]
    if not tables:
        return pl.DataFrame(), []
    words, rows = in_common(tables, WORD)
    return words.with_columns(_compact(pl.col("term", "word"))), rows


def _compact(texts: pl.Series | pl.Expr) -> pl.Series | pl.Expr:
    """Rows that were picked from a column of text keep all its memory alive, unlike a copy."""
    return texts + ""
