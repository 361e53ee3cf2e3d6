"""Sparse matrices made straight from their entries. SciPy's own ways copy, sort or list the coordinates first."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Numbers = NDArray[Any]


def by_entry(matrix: sparse.csr_array, of_rows: Numbers) -> Numbers:
    """For each entry, the value of its row."""
    return np.repeat(of_rows, np.diff(matrix.indptr))


def with_values(matrix: sparse.csr_array, values: Numbers) -> sparse.csr_array:
    """Other values in the same places. The two matrices share these, so neither may be changed or sorted."""
    return sparse.csr_array((values, matrix.indices, matrix.indptr), matrix.shape)


def only(matrix: sparse.csr_array, is_kept: NDArray[np.bool_]) -> sparse.csr_array:
    """The matrix with the marked entries alone."""
    kept = np.flatnonzero(is_kept)
    starts = np.searchsorted(kept, matrix.indptr).astype(matrix.indptr.dtype)
    return sparse.csr_array((matrix.data[kept], matrix.indices[kept], starts), matrix.shape)


def as_sparse(dense: Numbers, is_kept: NDArray[np.bool_] | None = None) -> sparse.csr_array:
    """The marked cells of an array, by default all but its zeros."""
    is_kept = dense != 0 if is_kept is None else is_kept
    index = np.int32 if dense.size < 2**31 else np.int64
    columns = np.broadcast_to(np.arange(dense.shape[1], dtype=index), dense.shape)[is_kept]
    starts = np.append(0, np.count_nonzero(is_kept, axis=1).cumsum()).astype(index)
    return sparse.csr_array((dense[is_kept], columns, starts), dense.shape)
