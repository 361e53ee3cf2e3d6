"""Count the words of articles as PubMed does for its related articles."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy import sparse

from jatlas.matrices.network import Integers
from jatlas.matrices.rows import Numbers
from jatlas.runtime.workers import on_threads
from jatlas.text.boilerplate import bare_abstract, bare_title
from jatlas.text.tallies import tally_pieces, tally_strings
from jatlas.text.words import STOP_WORDS, stems, words_in

ARTICLES_AT_ONCE = 32_000
MOST_USES = np.iinfo(np.uint16).max

TEXTS = pl.Schema({"title": pl.String(), "abstract": pl.String()} | dict.fromkeys(["keywords", "mesh"], pl.List(str)))
TERM = ["is_mesh", "term"]
WORD = [*TERM, "word"]


@dataclass(frozen=True, eq=False)
class Counted:
    """Some copies of articles, and what `count_words` made of them."""

    words: Numbers
    """For each column of the counts, its row among the words of all parts."""
    counts: Callable[[], sparse.csr_array]
    articles: Integers
    """The article of each row."""
    sizes: Integers
    """The entries in each row."""
    leads: NDArray[np.bool_]
    """True for one copy of each article."""


def count_words(texts: pl.DataFrame) -> tuple[pl.DataFrame, sparse.csr_array]:
    """is_mesh, term and word, in that order; and the texts by those words. Any column of texts may be absent.

    The words are those of title (twice), abstract and keywords, and the MeSH headings, bare and with qualifiers.
    """
    texts = _conformed(texts)
    if len(texts) <= ARTICLES_AT_ONCE:
        return _count(texts)
    parts = list(on_threads(_count, texts.iter_slices(ARTICLES_AT_ONCE)))
    words, columns = in_common([own for own, _ in parts], WORD)
    blocks = [in_columns(counts, own, len(words)) for (_, counts), own in zip(parts, columns, strict=True)]
    return words, sparse.vstack(blocks, "csr")


def in_common(tables: Sequence[pl.DataFrame], key: list[str]) -> tuple[pl.DataFrame, list[Numbers]]:
    """The distinct keys of all tables, sorted, and for each table the place of each of its rows there."""
    rows = pl.concat(table.select(key) for table in tables)
    hashes = rows.hash_rows().alias("hash")  # They join several times as fast as texts.
    distinct = rows.with_columns(hashes).filter(hashes.is_first_distinct()).sort(key)
    places = hashes.to_frame().join(distinct.select("hash").with_row_index(), "hash", "left", maintain_order="left")
    ends = np.cumsum([len(table) for table in tables[:-1]], dtype=int)
    return distinct.drop("hash"), np.split(places["index"].cast(pl.Int32).to_numpy(), ends)


def in_columns(counts: sparse.csr_array, columns: Numbers, width: int) -> sparse.csr_array:
    """Each column goes to its new place, which keeps their order. Those that meet add up, and those with -1 go."""
    places = columns[counts.indices]
    values = counts.data.astype(np.int32) * (places >= 0)
    moved = sparse.csr_array((values, places, counts.indptr.copy()), (counts.shape[0], max(1, width)))
    moved.eliminate_zeros()
    moved.sum_duplicates()
    values = moved.data.clip(max=MOST_USES).astype(np.uint16)
    return sparse.csr_array((values, moved.indices, moved.indptr), (counts.shape[0], width))


def _conformed(texts: pl.DataFrame) -> pl.DataFrame:
    given = texts.to_dict()
    return pl.DataFrame(
        given[name].cast(kind) if name in given else pl.Series(name, dtype=kind).clear(len(texts))
        for name, kind in TEXTS.items()
    )


def _count(texts: pl.DataFrame) -> tuple[pl.DataFrame, sparse.csr_array]:
    title, keywords = bare_title(pl.col("title")), pl.col("keywords").list.join(" ")
    text = pl.concat_str(title, title, bare_abstract(pl.col("abstract")), keywords, separator=" ", ignore_nulls=True)
    # Splitting at spaces is cheap. All the rest is done once for each distinct piece.
    pieces, by_piece = tally_pieces(texts.select(text).to_series())
    words, words_of_piece = tally_strings(pl.select(words_in(pl.lit(pieces))).to_series())
    headings, by_heading = _headings(texts["mesh"])

    spelled, is_mesh = [*words.to_list(), *headings.to_list()], np.arange(len(words) + len(headings)) >= len(words)
    terms = [
        "" if word in STOP_WORDS else stem for word, stem in zip(spelled, stems(spelled[: len(words)]), strict=False)
    ]
    terms += spelled[len(words) :]
    columns = {"is_mesh": is_mesh, "term": pl.Series(terms, dtype=pl.String), "word": pl.concat([words, headings])}
    kept = pl.LazyFrame(columns).with_row_index().filter(pl.col("term") != "").sort(WORD).collect()
    places = kept["index"].to_numpy().astype(np.int32), np.arange(len(kept), dtype=np.int32)
    column_of = sparse.csr_array((np.ones(len(kept), np.int32), places), (len(spelled), len(kept)))
    counts = by_piece @ (words_of_piece @ column_of[: len(words)])
    if len(headings):
        counts = counts + by_heading @ column_of[len(words) :]
    counts.data = counts.data.clip(max=MOST_USES).astype(np.uint16)
    return kept.drop("index"), counts.tocsc().tocsr()  # The quickest way to sort the columns of each row.


def _headings(mesh: pl.Series) -> tuple[pl.Series, sparse.csr_array]:
    """The headings, as given and without their qualifiers, and which articles have them."""
    if mesh.null_count() == len(mesh):
        return pl.Series(dtype=pl.String), sparse.csr_array((len(mesh), 0), dtype=np.int32)
    given, by_given = tally_strings(mesh)
    headings, forms = tally_strings(pl.select(pl.concat_list(given, given.str.split("/").list.first())).to_series())
    return headings, (by_given @ forms).astype(bool).astype(np.int32)
