"""A matrix beside its mirror image. Both are read in blocks, since a dense one may fill much of the memory."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from jatlas.matrices.blocks import spans, stacked
from jatlas.matrices.checking import Matrix
from jatlas.matrices.entries import as_sparse
from jatlas.matrices.network import Integers


@dataclass(frozen=True, eq=False)
class Mirror:
    matrix: Matrix
    order: Integers
    """The rows and columns, as they shall stand in a result."""

    def is_symmetric(self) -> bool:
        """Up to the rounding of the program that wrote it."""
        return not any((abs(a - b) > 1e-6 * a.maximum(b)).nnz for a, b, _ in self._blocks())

    def has_both_ways(self) -> bool:
        return any((a * (b - own)).nnz for a, b, own in self._blocks())

    def larger(self) -> sparse.csr_array:
        return self._joined(lambda a, b, own: a.maximum(b))

    def added(self) -> sparse.csr_array:
        return self._joined(lambda a, b, own: a + b)

    def completed(self) -> sparse.csr_array:
        """As `added`, but the diagonal counts once."""
        return self._joined(lambda a, b, own: a + (b - own))

    def _joined(self, join: Callable[..., sparse.csr_array]) -> sparse.csr_array:
        side, entries = len(self.order), self.matrix.size  # Of an array, that is all its cells.
        return stacked((join(*block) for block in self._blocks()), side, expected=min(2 * entries, side**2))

    def _blocks(self) -> Iterator[tuple[sparse.csr_array, sparse.csr_array, sparse.csr_array]]:
        """Some rows of the matrix, of its transpose and of its diagonal."""
        order = self.order
        diagonal = sparse.diags_array(self.matrix.diagonal()[order], format="csr")
        for rows in spans(len(order), self.matrix.size):
            a, b = self.matrix[order[rows]][:, order], self.matrix[:, order[rows]][order].T
            yield _sparse(a), _sparse(b), diagonal[rows]


def is_triangle(matrix: Matrix) -> bool:
    """Whether one side of the diagonal is empty."""
    above = below = False
    for rows in spans(matrix.shape[0], matrix.size):
        own, columns = matrix[rows].nonzero()
        above, below = above or (columns > own + rows.start).any(), below or (columns < own + rows.start).any()
        if above and below:
            return False
    return True


def _sparse(block: Matrix) -> sparse.csr_array:
    return as_sparse(block) if isinstance(block, np.ndarray) else block.tocsr().sorted_indices()
