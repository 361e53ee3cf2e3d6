"""Each node's links to the others in a square matrix, which is read in blocks because it may be dense."""

from collections.abc import Iterator

import numpy as np
from scipy import sparse

from jatlas.matrices.blocks import spans
from jatlas.matrices.entries import by_entry, only
from jatlas.matrices.network import Floats, Integers
from jatlas.matrices.ranking import off_diagonal, strongest
from jatlas.matrices.rows import reciprocal, scale


def links_of(matrix: sparse.csr_array) -> sparse.csr_array:
    """As `off_diagonal`, for those who only read: a matrix that needs no change is not copied."""
    is_bare = matrix.has_canonical_format and matrix.data.all() and not matrix.diagonal().any()
    return matrix if is_bare else off_diagonal(matrix)


def strongest_links(matrix: sparse.csr_array, n: int) -> sparse.csr_array:
    """Each node's n strongest links."""
    return sparse.vstack([strongest(block, n) for _, block in _in_blocks(matrix)], "csr")


def strongest_balanced(matrix: sparse.csr_array, n: int) -> sparse.csr_array:
    """Each node's n strongest links, once these are `balanced`."""
    factors = reciprocal(np.sqrt(np.concatenate([block.sum(axis=1) for _, block in _in_blocks(matrix)])))
    blocks = (scale(block, factors[rows], factors) for rows, block in _in_blocks(matrix))
    return sparse.vstack([strongest(block, n) for block in blocks], "csr")


def within_groups(matrix: sparse.csr_array, groups: Integers, factors: Floats | None = None) -> Floats:
    """For each node, the sum of its links to others of its group, each of which counts by its factor."""
    factors, sums = np.ones(len(groups)) if factors is None else factors, []
    for rows in spans(len(groups), matrix.nnz):
        starts = matrix.indptr[rows.start : rows.stop + 1]
        own, entries = np.repeat(np.arange(rows.start, rows.stop), np.diff(starts)), slice(starts[0], starts[-1])
        others = matrix.indices[entries]
        within = np.flatnonzero((groups[own] == groups[others]) & (own != others))
        weights = matrix.data[entries][within] * factors[others[within]]
        sums.append(np.bincount(own[within] - rows.start, weights, len(starts) - 1))
    return np.concatenate(sums, dtype=float)


def _in_blocks(matrix: sparse.csr_array) -> Iterator[tuple[slice, sparse.csr_array]]:
    """Without the diagonal and without stored zeros."""
    for rows in (blocks := spans(matrix.shape[0], matrix.nnz)):
        block = matrix[rows] if len(blocks) > 1 else matrix
        own = by_entry(block, np.arange(rows.start, rows.stop, dtype=block.indices.dtype))
        yield rows, only(block, (block.indices != own) & (block.data != 0))
