"""The strongest entries of each row of a sparse matrix that has no negative ones."""

from collections.abc import Iterator

import numpy as np
import polars as pl
from numpy.lib.stride_tricks import sliding_window_view
from scipy import sparse

from jatlas.matrices.entries import Numbers, as_sparse, by_entry, only
from jatlas.matrices.network import Floats, Integers

ENTRIES_AT_ONCE = 100_000


def off_diagonal(matrix: sparse.csr_array) -> sparse.csr_array:
    """The matrix without its diagonal and without stored zeros."""
    return (matrix - sparse.diags_array(matrix.diagonal(), shape=matrix.shape)).tocsr()


def strongest(matrix: sparse.csr_array, n: int) -> sparse.csr_array:
    """Keep the n largest entries of each row. In a tie the earlier column wins."""
    floors = _nth_largest(matrix, n)
    kept = at_least(matrix, floors)
    kept.sort_indices()
    surplus = np.diff(kept.indptr) - n
    if surplus.max(initial=0) <= 0:
        return kept
    is_tied = kept.data == by_entry(kept, floors)
    ties_before = np.append(0, is_tied.cumsum())
    admitted = ties_before[kept.indptr[1:]] - surplus
    return only(kept, ~is_tied | (ties_before[:-1] < by_entry(kept, admitted)))


def strongest_cells(dense: Numbers, n: int) -> sparse.csr_array:
    """As `strongest`, for the positive cells of an array."""
    floors = np.partition(dense, -n, axis=1)[:, [-n]] if n < dense.shape[1] else 0
    return strongest(as_sparse(dense, (dense >= floors) & (dense > 0)), n)


def at_least(matrix: sparse.csr_array, floors: Numbers) -> sparse.csr_array:
    """Keep the entries that reach the floor of their row, and no stored zeros."""
    return only(matrix, (matrix.data >= by_entry(matrix, floors)) & (matrix.data != 0))


def _nth_largest(matrix: sparse.csr_array, n: int) -> Numbers:
    """Of each row that has more entries than n. 0 for the others."""
    lengths, found = np.diff(matrix.indptr), np.zeros(matrix.shape[0], matrix.dtype)
    for rows in _batches(lengths, longer_than=n):
        # Each row is read in a window as wide as the longest, in which its neighbours' entries are cleared.
        width = lengths[rows[0]]
        firsts = matrix.indptr[rows].clip(max=len(matrix.data) - width)
        values = sliding_window_view(matrix.data, width)[firsts]
        places = np.arange(width, dtype=firsts.dtype) + (firsts - matrix.indptr[rows])[:, None]
        values[(places < 0) | (places >= lengths[rows, None])] = 0
        values.sort(axis=1)  # Among many equal values, `partition` takes ten times as long.
        found[rows] = values[:, -n]
    return found


def _batches(lengths: Integers, longer_than: int) -> Iterator[Integers]:
    """The longer rows in batches of like length, so that little padding is needed."""
    rows = np.flatnonzero(lengths > longer_than)
    rows = rows[np.argsort(-lengths[rows])]
    while len(rows):
        batch, rows = np.split(rows, [1 + ENTRIES_AT_ONCE // lengths[rows[0]]])
        yield batch


def leading(values: Floats, n: int, above: float = 0) -> Integers:
    """The places of the n largest values above a floor, the largest first. In a tie the earlier place wins."""
    least = np.partition(values, -n)[-n] if n < len(values) else above
    contenders = np.flatnonzero((values >= least) & (values > above))
    return contenders[np.argsort(-values[contenders], kind="stable")[:n]]


def in_order(matrix: sparse.csr_array, n: int) -> tuple[Integers, Integers, Integers, Floats]:
    """The n largest entries of each row, row by row: their rows, ranks (from 1), columns and values."""
    top = strongest(matrix, n)
    rows = np.repeat(np.arange(top.shape[0]), np.diff(top.indptr))
    order = np.argsort(rows - 1j * top.data, kind="stable")  # Unlike lexsort, this gains from the rows' order.
    return rows, np.arange(1, top.nnz + 1) - top.indptr[rows], top.indices[order], top.data[order]


def ranked(matrix: sparse.csr_array, n: int) -> pl.DataFrame:
    """The n largest entries of each row as a table: row, rank (from 1), column, score."""
    rows, ranks, columns, scores = in_order(matrix, n)
    return pl.DataFrame(
        {"row": rows.astype(np.uint32), "rank": ranks, "column": columns.astype(np.uint32), "score": scores}
    )


def strongest_names(matrix: sparse.csr_array, names: pl.Series, n: int | None = None) -> pl.Series:
    """For each row, a list of the names of its n strongest columns, or of all that it has."""
    rows, _, columns, _ = in_order(matrix, n or matrix.shape[1])
    return in_lists(names[columns], np.bincount(rows, minlength=matrix.shape[0])).alias("name")


def first_with(keys: Integers, asked: Integers) -> Integers:
    """The first place of each asked key among the keys, or -1. For a few, a join takes ten times as long."""
    order = np.argsort(keys, kind="stable")
    found = np.append(order, -1)[np.searchsorted(keys, asked, sorter=order)]
    return np.where(np.append(keys, -1)[found] == asked, found, -1)


def in_lists(values: pl.Series, lengths: Integers) -> pl.Series:
    """The values, cut into lists of these lengths."""
    width = lengths.max(initial=0)
    if not width:
        return pl.Series(values.name, [[]], pl.List(values.dtype)).new_from_index(0, len(lengths))
    places = (lengths.cumsum() - lengths)[:, None] + np.arange(width)
    padded: pl.Series = values[places.ravel().clip(max=len(values) - 1)].reshape(places.shape)
    return padded.to_frame().select(pl.first().arr.to_list().list.head(pl.lit(pl.Series(lengths)))).to_series()
