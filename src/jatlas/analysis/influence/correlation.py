"""Distance correlations between similarity matrices (Székely, Rizzo and Bakirov 2007; Székely and Rizzo 2014).

No centred matrix is ever formed. The inner product of two centred matrices follows from Σ aᵢⱼ·bᵢⱼ and the row sums,
and centring removes the constant in 1 − S, so sparse similarities stay sparse. The "similarity" of Baccini et al.
is S with a zero diagonal: 1 − S but for the sign, which cancels, and the diagonal, which U-centring ignores.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import NDArray

from jatlas.fusion.any_matrices import Similarities, read_matrices
from jatlas.matrices.checking import Matrix
from jatlas.matrices.network import Floats, Network
from jatlas.matrices.rows import entrywise
from jatlas.runtime.workers import LOCAL
from jatlas.settings import Distance, Settings

ROUNDING = 1e-12
"""A difference this small, relative to its terms, is zero."""
DENSE_BLOCK, SPARSE_BLOCK = 250_000, 500_000
"""Entries of one matrix that are handled at a time."""


def distance_correlation(
    a: Similarities, b: Similarities, *, bias_corrected: bool = False, distance: Distance = "complement"
) -> float | None:
    """How alike two similarity matrices are: `dcor` of R's energy package, or `bcdcor` if bias-corrected.

    Labelled matrices are compared on the labels that they share. The result is None where it is undefined.

    Args:
        a: A NumPy array, a sparse matrix, a `Network` or a labelled data frame.
        b: Another of the same kind.
        bias_corrected: This figure is about 0 for unrelated matrices, and can be negative. The classical one is higher.
        distance: "complement" is 1 − S, under which the classical figure is close to 1 for any two matrices of small
            similarities, such as Jaccard's. "similarity", which `build` takes, is S itself with a zero diagonal, and
            has the same bias-corrected figure. "rows" is the Euclidean distance between the rows of S.

    Example:
        >>> import jatlas, numpy as np
        >>> a = np.corrcoef(np.random.default_rng(0).random((30, 8))) ** 2
        >>> round(jatlas.distance_correlation(a, a / 2, bias_corrected=True), 6)
        1.0
    """
    correlations = _between({"Matrix a": a, "Matrix b": b}, distance)
    return correlations.corrected(0, 1) if bias_corrected else correlations.classical(0, 1)


def partial_distance_correlation(
    a: Similarities, b: Similarities, *, given: Similarities, distance: Distance = "complement"
) -> float | None:
    """The bias-corrected correlation of a and b with a third matrix held fixed: `pdcor` of R's energy package.

    Args:
        a: A NumPy array, a sparse matrix, a `Network` or a labelled data frame.
        b: Another of the same kind.
        given: The matrix to hold fixed.
        distance: As in `distance_correlation`.

    Example:
        >>> import jatlas, numpy as np
        >>> a, b = (np.corrcoef(rows) ** 2 for rows in np.random.default_rng(0).random((2, 30, 8)))
        >>> round(jatlas.partial_distance_correlation((a + b) / 2, a, given=b), 6)
        1.0
    """
    return _between({"Matrix a": a, "Matrix b": b, "The given matrix": given}, distance).partial(0, 1, 2)


def _between(given: Mapping[str, Similarities], distance: Distance) -> Correlations:
    Settings(distance=distance)  # Refuses an unknown distance.
    matrices = read_matrices(given)
    if isinstance(matrices[0], Network):
        shared = sorted(set.intersection(*(set(network.labels) for network in matrices)))
        matrices = [network.on(shared).matrix for network in matrices]
    return Correlations(matrices, distance)


class Correlations:
    """All correlations among some matrices, from one pass over them. Methods take the matrices' positions.

    `present` has a row for each matrix, which marks the nodes that it has data for. A correlation uses the nodes
    that all of its matrices have. In a partial one, the first matrix must have all the nodes.
    """

    def __init__(self, matrices: Sequence[Matrix], distance: Distance, present: NDArray[np.bool_] | None = None):
        count, nodes = len(matrices), matrices[0].shape[0]
        present = np.ones((count, nodes), bool) if present is None else present
        subsets: dict[bytes, int] = {}
        self._subset = [[subsets.setdefault((a & b).tobytes(), len(subsets)) for b in present] for a in present]
        masks = np.column_stack([np.frombuffer(subset, bool) for subset in subsets]).astype(np.float64)
        self._nodes = masks.sum(axis=0)
        self._diagonal = 1 if distance == "complement" else 0
        self._entries, self._rows, self._totals = _sums(matrices, distance, masks)

    def classical(self, a: int, b: int) -> float | None:
        cosine = self._cosine(self._double_centred, a, b, self._subset[a][b])
        return None if cosine is None else math.sqrt(max(cosine, 0))

    def corrected(self, a: int, b: int) -> float | None:
        return self._cosine(self._u_centred, a, b, self._subset[a][b])

    def partial(self, a: int, b: int, given: int) -> float | None:
        subset = self._subset[b][given]
        ab, ac, bc = (self._cosine(self._u_centred, x, y, subset) for x, y in ((a, b), (a, given), (b, given)))
        ac, bc = ac or 0, bc or 0  # Holding a constant fixed changes nothing.
        if ab is None or max(abs(ac), abs(bc)) > 1 - ROUNDING:
            return None
        return min(1.0, max(-1.0, (ab - ac * bc) / math.sqrt((1 - ac**2) * (1 - bc**2))))

    def _cosine(self, inner: Callable[[int, int, int], float], a: int, b: int, subset: int) -> float | None:
        if any(inner(x, x, subset) <= ROUNDING * self._entries[x, x, subset] for x in (a, b)):
            return None
        return min(
            1.0, max(-1.0, inner(a, b, subset) / math.sqrt(inner(a, a, subset)) / math.sqrt(inner(b, b, subset)))
        )

    def _double_centred(self, a: int, b: int, subset: int) -> float:
        n, one = self._nodes[subset], self._diagonal
        if n < 2:
            return 0
        # The terms in `one` put back the unit diagonal of S, which 1 − S implies.
        total_a, total_b = self._totals[[a, b], subset]
        entries = self._entries[a, b, subset] + one * n
        rows = self._rows[a, b, subset] + one * (total_a + total_b + n)
        return float(entries - 2 * rows / n + (total_a + one * n) * (total_b + one * n) / n**2)

    def _u_centred(self, a: int, b: int, subset: int) -> float:
        n, totals = self._nodes[subset], self._totals[a, subset] * self._totals[b, subset]
        if n < 4:
            return 0
        return float(self._entries[a, b, subset] - (2 * self._rows[a, b, subset] - totals / (n - 1)) / (n - 2))


def _sums(matrices: Sequence[Matrix], distance: Distance, masks: Floats) -> list[Floats]:
    """Within each mask and off the diagonal: Σ aᵢⱼ·bᵢⱼ and Σ aᵢ·bᵢ for each pair of matrices, and Σ aᵢⱼ for each."""
    count, nodes = len(matrices), len(masks)
    filled = max(matrix.size for matrix in matrices)
    dense = distance == "rows" or filled > nodes**2 / 4
    step = max(1, DENSE_BLOCK // max(1, nodes) if dense else SPARSE_BLOCK * nodes // max(1, filled))
    readers = [(_row_distances if distance == "rows" else _similarities)(matrix) for matrix in matrices if nodes]

    def block(start: int) -> tuple[Floats, Floats, Floats]:
        rows = slice(start, start + step)
        parts = [_without_diagonal(read(rows), start) for read in readers]
        entries = np.empty((count, count, masks.shape[1]))
        for a, b in combinations_with_replacement(range(count), 2):
            entries[a, b] = entries[b, a] = _products(parts[a], parts[b], masks, rows)
        sums = np.stack([part @ masks * masks[rows] for part in parts])
        return entries, np.einsum("aim,bim->abm", sums, sums), sums.sum(axis=1)

    totals = [np.zeros((count,) * depth + (masks.shape[1],)) for depth in (2, 2, 1)]
    starts = range(0, nodes, step)
    for parts in LOCAL.map(block, starts, "Correlating layers") if len(starts) > 1 else map(block, starts):
        totals = [total + part for total, part in zip(totals, parts, strict=True)]
    return totals


def _products(a: Matrix, b: Matrix, masks: Floats, rows: slice) -> Floats:
    if isinstance(a, np.ndarray) and isinstance(b, np.ndarray) and masks.all():
        return np.array([np.vecdot(a, b).sum()])
    products = a * b if isinstance(a, np.ndarray) or isinstance(b, np.ndarray) else entrywise(a, b)
    return np.asarray((products @ masks * masks[rows]).sum(axis=0))


def _similarities(matrix: Matrix) -> Callable[[slice], Matrix]:
    """Rows of S. Counts and other values above 1 are scaled to at most 1, so that 1 − S is a distance."""
    values = matrix if isinstance(matrix, np.ndarray) else matrix.data  # SciPy's max would sort a shared matrix.
    largest, crowded = values.max(initial=1), matrix.size > matrix.shape[0] ** 2 / 4
    if not isinstance(matrix, np.ndarray) and matrix.size == matrix.shape[0] ** 2 and matrix.has_canonical_format:
        matrix = matrix.data.reshape(matrix.shape)  # As snf and cdp leave it: the values are a dense matrix already.
    return lambda rows: (_dense(matrix[rows]) if crowded else matrix[rows]) * (1 / largest)


def _row_distances(matrix: Matrix) -> Callable[[slice], Floats]:
    """Rows of the Euclidean distances between the rows of S."""
    if matrix.size > matrix.shape[0] ** 2 / 16:
        matrix = _dense(matrix)
    squares = (matrix * matrix).sum(axis=1)

    def distances(rows: slice) -> Floats:
        lengths = squares[rows, None] + squares
        squared = lengths - 2 * _dense(matrix[rows] @ matrix)  # S is its own transpose.
        # The root would turn the rounding error between equal rows into a distance.
        return np.sqrt(np.where(squared > 1e-14 * lengths, squared, 0))

    return distances


def _dense(matrix: Matrix) -> Floats:
    return matrix if isinstance(matrix, np.ndarray) else np.asarray(matrix.toarray())


def _without_diagonal(rows: Matrix, start: int) -> Matrix:
    if isinstance(rows, np.ndarray):
        np.fill_diagonal(rows[:, start:], 0)
    else:
        rows.data[rows.indices == np.repeat(np.arange(rows.shape[0]) + start, np.diff(rows.indptr))] = 0
    return rows
