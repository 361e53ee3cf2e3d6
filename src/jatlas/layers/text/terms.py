"""From words to terms: stems and MeSH headings."""

from collections.abc import Sequence

import numpy as np
import polars as pl
from scipy import sparse

from jatlas.layers.layer import VOCABULARY, Terms
from jatlas.matrices.entries import Numbers
from jatlas.matrices.kernel_rows import Rows, kernel_rows
from jatlas.matrices.network import Integers
from jatlas.matrices.rows import runs
from jatlas.runtime.remembering import remembered
from jatlas.runtime.workers import LOCAL
from jatlas.text.counting import TERM, Counted, count_words, in_columns

ENTRIES_AT_ONCE = 4_000_000


def count_terms(texts: pl.DataFrame) -> Terms:
    words, counts = count_words(texts)
    rows = np.arange(len(texts))
    part = Counted(np.arange(len(words)), lambda: counts, rows, np.diff(counts.indptr), rows >= 0)
    return merge_terms(words, [part], len(texts))


def merge_terms(words: pl.DataFrame, parts: Sequence[Counted], articles: int) -> Terms:
    """The terms that the articles use, sorted, with the stems before the headings.

    An article has a term as often as the copy that has it most. Each part is written straight to its place in the
    one matrix, which is the largest thing that a build holds.
    """
    from jatlas.layers.text.counts_kernel import place_terms  # It loads Numba.

    if not parts:
        return Terms(VOCABULARY.to_frame(), sparse.csr_array((articles, 0), dtype=np.uint16))
    columns = [part.words for part in parts]
    term_of = words.select(pl.struct(TERM).rle_id()).to_series().to_numpy().astype(np.int32)
    owners, sizes = (np.concatenate([getattr(part, name) for part in parts]) for name in ("articles", "sizes"))
    starts, places = _room(owners, sizes, articles)
    indices, values = np.zeros(starts[-1], np.int32), np.zeros(starts[-1], np.uint16)
    firsts = np.split(places, np.cumsum([len(part.articles) for part in parts[:-1]], dtype=int))

    def place(number: int) -> Numbers:
        """Gives the uses of each word in the other copies, and in those that lead, which choose a term's spelling."""
        part, own = parts[number], columns[number]
        terms, used = Rows(firsts[number].astype(np.uint64), indices, values), np.zeros((2, len(own)), np.uint32)
        place_terms(kernel_rows(part.counts()), term_of[own], part.leads.copy(), terms, used)
        return used

    votes, uses = np.zeros(len(words)), np.zeros(len(words))
    for own, (other, led) in zip(columns, LOCAL.map(place, range(len(parts)), "Counting terms"), strict=True):
        votes[own] += led
        uses[own] += other + led
    counts = sparse.csr_array((values, indices, starts), (articles, max(1, len(words))))
    _keep_highest(counts, np.flatnonzero(np.bincount(owners, minlength=articles) > 1))
    counts.eliminate_zeros()

    words = words.with_columns(column=term_of, votes=votes).filter(uses > 0)
    words = words.sort("column", -pl.col("votes"), maintain_order=True).filter(pl.col("column").is_first_distinct())
    column = np.zeros(counts.shape[1], np.int32)
    column[words["column"].to_numpy()] = np.arange(len(words))
    for start in range(0, counts.nnz, ENTRIES_AT_ONCE):
        some = counts.indices[start : start + ENTRIES_AT_ONCE]
        some[:] = column[some]
    counts = sparse.csr_array((counts.data, counts.indices, counts.indptr), (articles, len(words)))
    return Terms(words.select(VOCABULARY.names()), counts)


def _room(owners: Integers, sizes: Integers, articles: int) -> tuple[Numbers, Integers]:
    """Where the entries of each article begin, and those of each copy among them."""
    order = np.argsort(owners, kind="stable")
    ends = np.append(0, sizes[order].cumsum(dtype=np.int64))
    places = np.empty(len(order), np.int64)
    places[order] = ends[:-1]
    starts = ends[np.searchsorted(owners[order], np.arange(articles + 1))]
    return starts.astype(sparse.get_index_dtype(maxval=int(ends[-1]))), places


def _keep_highest(counts: sparse.csr_array, rows: Integers) -> None:
    """Sort these rows, and set to 0 all but the highest of a term's entries."""
    for some in np.array_split(rows, 1 + len(rows) * 400 // ENTRIES_AT_ONCE):
        owners, slots = runs(counts.indptr[some], counts.indptr[some + 1])
        # Row, term and count in one number sort many times as fast.
        entries = np.sort(owners << 48 | counts.indices[slots].astype(np.int64) << 16 | counts.data[slots])
        is_last = np.diff(entries >> 16, append=-1) != 0
        counts.indices[slots], counts.data[slots] = entries >> 16 & 2**32 - 1, (entries & 2**16 - 1) * is_last


def count_known(texts: pl.DataFrame, vocabulary: pl.DataFrame) -> sparse.csr_array:
    """Count only the terms of a saved vocabulary, in its columns. Any column of texts may be absent."""
    words, counts = count_words(texts)
    columns = words.join(vocabulary.select(TERM).with_row_index(), TERM, "left", maintain_order="left")["index"]
    return in_columns(counts, columns.cast(pl.Int32).fill_null(-1).to_numpy(), len(vocabulary))


def count_known_and_new(texts: pl.DataFrame, vocabulary: pl.DataFrame) -> tuple[sparse.csr_array, sparse.csr_array]:
    """As `count_known`, and apart from that the stems that the vocabulary lacks. It is made for few texts."""
    words, counts = count_words(texts)
    columns = _looked_up(words, vocabulary)
    is_new = (columns < 0) & ~words["is_mesh"].to_numpy()
    stems, new_columns = np.unique(words["term"].to_numpy()[is_new], return_inverse=True)
    others = np.full(len(words), -1, np.int32)
    others[is_new] = new_columns
    return in_columns(counts, columns, len(vocabulary)), in_columns(counts, others, len(stems))


def _looked_up(terms: pl.DataFrame, vocabulary: pl.DataFrame) -> Numbers:
    """The column of each term, or -1. A join would read the whole vocabulary, and this search needs it sorted."""
    columns, is_mesh, stems = np.full(len(terms), -1, np.int32), terms["is_mesh"].to_numpy(), _stems_in(vocabulary)
    for rows, first, end in (np.flatnonzero(~is_mesh), 0, stems), (np.flatnonzero(is_mesh), stems, len(vocabulary)):
        if len(rows) and end > first:
            asked, known = terms["term"][rows], vocabulary["term"][first:end]
            places = known.search_sorted(asked).to_numpy().clip(max=len(known) - 1)
            columns[rows] = np.where((known[places] == asked).to_numpy(), first + places.astype(np.int32), -1)
    return columns


@remembered
def _stems_in(vocabulary: pl.DataFrame) -> int:
    return len(vocabulary) - int(vocabulary["is_mesh"].sum())
