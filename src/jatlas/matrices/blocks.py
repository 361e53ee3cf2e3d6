"""Large matrices, a block of rows at a time. One with thousands of full rows is too large to copy at every step."""

from collections.abc import Iterable

import numpy as np
from scipy import sparse

BLOCK_ENTRIES = 2_000_000


def spans(rows: int, entries: int) -> list[slice]:
    """Blocks of the rows, which have so many entries in all. There is at least one."""
    step = max(1, BLOCK_ENTRIES * rows // max(1, entries))
    return [slice(start, min(start + step, rows)) for start in range(0, max(1, rows), step)]


def stacked(blocks: Iterable[sparse.csr_array], width: int, most_entries: int) -> sparse.csr_array:
    """The blocks one below the other, in double precision and in order. Unlike `vstack`, this holds one at a time."""
    index = np.int32 if most_entries < 2**31 else np.int64
    values, columns, starts = np.empty(most_entries), np.empty(most_entries, index), [np.zeros(1, index)]
    filled = 0
    for block in blocks:
        block.sum_duplicates()
        block.eliminate_zeros()
        values[filled : filled + block.nnz], columns[filled : filled + block.nnz] = block.data, block.indices
        starts.append(block.indptr[1:].astype(index) + filled)
        filled += block.nnz
    indptr = np.concatenate(starts)
    return sparse.csr_array((values[:filled], columns[:filled], indptr), (len(indptr) - 1, width))


def regrouped(matrix: sparse.csr_array, groups: sparse.csr_array) -> sparse.csr_array:
    """groups · matrix · groupsᵀ. Each row of `groups` marks the nodes that are added up, and no node is in two."""
    index = matrix.indices.dtype  # With wider indices on one side, SciPy would widen the whole of the other.
    groups = sparse.csr_array((groups.data, groups.indices.astype(index), groups.indptr.astype(index)), groups.shape)
    columns = groups.T.tocsr()
    blocks = (groups[rows] @ matrix @ columns for rows in spans(groups.shape[0], matrix.nnz))
    return stacked(blocks, groups.shape[0], matrix.nnz)
