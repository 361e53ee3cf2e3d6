"""Sparse matrices as compiled code takes them. Unsigned indices spare each access a test for a negative one."""

from typing import NamedTuple

import numpy as np
from numpy.typing import DTypeLike
from scipy import sparse

from jatlas.matrices.entries import Numbers


class Rows(NamedTuple):
    starts: Numbers
    columns: Numbers
    values: Numbers


def kernel_rows(matrix: sparse.csr_array, number: DTypeLike | None = None) -> Rows:
    """With indices of one width, whichever SciPy chose, so that each kernel is compiled once."""
    columns = unsigned(matrix.indices.astype(np.int32, copy=False))
    return Rows(matrix.indptr.astype(np.uint64), columns, np.asarray(matrix.data, number))


def empty_rows(rows: int, room: int, number: DTypeLike) -> Rows:
    """For a kernel to fill."""
    return Rows(np.zeros(rows + 1, np.int32), np.empty(room, np.int32), np.empty(room, number))


def as_matrix(rows: Rows, width: int) -> sparse.csr_array:
    """What a kernel has filled in, without the room that it left."""
    values, columns = (part[: rows.starts[-1]].copy() for part in (rows.values, rows.columns))
    return sparse.csr_array((values, columns, rows.starts), (len(rows.starts) - 1, width))


def unsigned(indices: Numbers) -> Numbers:
    return indices.view(f"u{indices.itemsize}")
