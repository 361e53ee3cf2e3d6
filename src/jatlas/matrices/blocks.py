"""Large matrices, a block of rows at a time. One with thousands of full rows is too large to copy at every step."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import DTypeLike
from scipy import sparse

BLOCK_ENTRIES = 500_000


def spans(rows: int, entries: int) -> list[slice]:
    """Blocks of the rows, which have so many entries in all. There is at least one."""
    step = max(1, BLOCK_ENTRIES * rows // max(1, entries))
    return [slice(start, min(start + step, rows)) for start in range(0, max(1, rows), step)]


def stacked(
    blocks: Iterable[sparse.csr_array], width: int, number: DTypeLike = np.float64, expected: int = 0
) -> sparse.csr_array:
    """The blocks one below the other, with their entries in order. Unlike `vstack`, this holds one at a time.

    Up to the `expected` number of entries, nothing has to be moved to make room.
    """
    values, columns = np.empty(expected, number), np.empty(expected, np.int32)
    lengths, filled = [np.zeros(1, np.int64)], 0
    for block in blocks:
        block.sum_duplicates()
        block.eliminate_zeros()
        start, filled = filled, filled + block.nnz
        for whole, part in (values, block.data), (columns, block.indices):
            if filled > len(whole):
                whole.resize(filled + filled // 8, refcheck=False)
            whole[start:filled] = part
        lengths.append(np.diff(block.indptr))
    for whole in values, columns:
        whole.resize(filled, refcheck=False)
    starts = np.concatenate(lengths).cumsum().astype(np.int32 if filled < 2**31 else np.int64)
    return sparse.csr_array((values, columns, starts), (len(starts) - 1, width))


def regrouped(matrix: sparse.csr_array, groups: sparse.csr_array) -> sparse.csr_array:
    """groups · matrix · groupsᵀ. Each row of `groups` marks the nodes that are added up."""
    index = matrix.indices.dtype  # With wider indices on one side, SciPy would widen the whole of the other.
    groups = sparse.csr_array((groups.data, groups.indices.astype(index), groups.indptr.astype(index)), groups.shape)
    columns = groups.T.tocsr()
    blocks = (groups[rows] @ matrix @ columns for rows in spans(groups.shape[0], matrix.nnz))
    return stacked(blocks, groups.shape[0], expected=min(matrix.nnz, groups.shape[0] ** 2))
