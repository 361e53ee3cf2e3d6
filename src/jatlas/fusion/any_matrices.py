"""Fusion for anyone with similarity matrices: arrays, sparse matrices, networks or data frames."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import polars as pl
from scipy import sparse

from jatlas.errors import JatlasError
from jatlas.fusion.diffusion import diffuse
from jatlas.fusion.methods import fuse_networks
from jatlas.matrices.checking import Matrix, entry_of, labelled_matrix, square_matrix
from jatlas.matrices.distances import REMEDY, doubts_about, holds_distances
from jatlas.matrices.entries import as_sparse
from jatlas.matrices.network import Network
from jatlas.runtime.watch import tell
from jatlas.settings import DEFAULTS, FusionMethod, Settings

Similarities = Any
"""A NumPy array, a SciPy sparse matrix, a Network, or a labelled Polars or pandas data frame."""

TILE = 256


def fuse(
    matrices: Iterable[Similarities] | Mapping[str, Similarities],
    method: FusionMethod = DEFAULTS.fusion,
    k: int = DEFAULTS.k,
    iterations: int = DEFAULTS.iterations,
) -> Similarities:
    """Fuse square, symmetric, non-negative similarity matrices into one, of the same kind as the first.

    Matrices without labels must have one size, and align by position. Labelled ones align by label: each may
    lack some, and the result has those of the first, in their order, and then the others. A Polars frame has its
    row labels in the first column. Distances are refused.

    Args:
        matrices: NumPy arrays, SciPy sparse matrices, `Network`s or labelled data frames, in a list or by name.
        method: "adaptive", or the published "snf" or "cdp".
        k: The size of neighbourhoods.
        iterations: Of "snf" and "cdp".

    Example:
        >>> import jatlas, numpy as np
        >>> a = np.array([[1, 0.8, 0.1], [0.8, 1, 0.2], [0.1, 0.2, 1]])
        >>> b = np.array([[1, 0.5, 0.0], [0.5, 1, 0.1], [0.0, 0.1, 1]])
        >>> jatlas.fuse([a, b], method="snf", k=2).shape
        (3, 3)
    """
    settings = Settings(fusion=method, k=k, iterations=iterations)
    if isinstance(matrices, Mapping):
        given = {f'Matrix "{name}"': matrix for name, matrix in matrices.items()}
    elif isinstance(matrices, Network) or getattr(matrices, "ndim", None) == 2 or _is_frame(matrices):
        raise JatlasError("fuse takes a list of matrices, and got a single one. Write fuse([a, b]).")
    else:
        given = {f"Matrix {number}": matrix for number, matrix in enumerate(matrices, 1)}
    if not given:
        raise JatlasError("There is nothing to fuse. Give at least one matrix.")
    first, checked = next(iter(given.values())), read_matrices(given)
    for name, matrix in zip(given, checked, strict=True):
        _refuse_distances(name, matrix.matrix if isinstance(matrix, Network) else matrix)
    if isinstance(checked[0], Network):
        labels = sorted({label for network in checked for label in network.labels})
        network = fuse_networks(dict(zip(given, checked, strict=True)), labels, settings).network
        return _labelled_like(list(given.values()), network.on(list(dict.fromkeys([*checked[0].labels, *labels]))))
    if method != "adaptive" and not sparse.issparse(first):
        return diffuse(checked, method, k, iterations)
    positions = tuple(str(position) for position in range(checked[0].shape[0]))
    layers = {name: Network(positions, sparse.csr_array(matrix)) for name, matrix in zip(given, checked, strict=True)}
    fused = fuse_networks(layers, positions, settings).network.matrix
    return type(first)(fused) if sparse.issparse(first) else fused.toarray()


def read_matrices(given: Mapping[str, Similarities]) -> list[Any]:
    """Check the matrices, whose keys name them in errors. They all become Networks, or all a Matrix of one size."""
    labelled = [name for name, matrix in given.items() if isinstance(matrix, Network) or _is_frame(matrix)]
    if len(labelled) == len(given):
        return [_network(name, matrix) for name, matrix in given.items()]
    if labelled:
        raise JatlasError(f"{labelled[0]} has labels and another has none. Give labels to all matrices or to none.")
    matrices = [_unlabelled(name, matrix) for name, matrix in given.items()]
    if len({matrix.shape for matrix in matrices}) > 1:
        sizes = ", ".join(str(matrix.shape[0]) for matrix in matrices)
        raise JatlasError(f"The matrices differ in size ({sizes} rows). Give them labels, so that they can be aligned.")
    return matrices


def _is_frame(matrix: Similarities) -> bool:
    return hasattr(matrix, "columns")


def _network(name: str, given: Similarities) -> Network:
    labels, matrix = labelled_matrix(name, given)
    _require_symmetry(name, matrix, labels)
    return Network(labels, matrix if sparse.issparse(matrix) else as_sparse(matrix))


def _unlabelled(name: str, given: Similarities) -> Matrix:
    matrix = square_matrix(name, given)
    _require_symmetry(name, matrix, None)
    return matrix


def _require_symmetry(name: str, matrix: Matrix, labels: Sequence[str] | None) -> None:
    if _asymmetry(matrix) > 1e-6 * matrix.max():  # Leaves room for the rounding of single precision.
        row, column = divmod(int(abs(matrix - matrix.T).argmax()), matrix.shape[0])
        found = entry_of(matrix, row, column, labels)
        raise JatlasError(f"{name} has {found}, and another value across the diagonal. Use (m + m.T) / 2.")


def _refuse_distances(name: str, matrix: Matrix) -> None:
    if holds_distances(matrix, name):
        raise JatlasError(f"{name} behaves as distances do, and fusion needs similarities. {REMEDY}")
    for notice in doubts_about(name, matrix):
        tell(notice)


def _asymmetry(matrix: Matrix) -> float:
    if sparse.issparse(matrix):
        return float(abs(matrix - matrix.T).max())
    # Tiles that fit the cache: transposing the whole matrix would take longer than the correlations do.
    tiles = [slice(start, start + TILE) for start in range(0, len(matrix), TILE)]
    return float(max(abs(matrix[a, b] - matrix[b, a].T).max() for a in tiles for b in tiles if a.start <= b.start))


def _labelled_like(given: list[Similarities], network: Network) -> Similarities:
    first = given[0]
    if isinstance(first, Network):
        return network
    values = network.matrix.toarray()
    if isinstance(first, pl.DataFrame):
        frame = pl.DataFrame(values, schema=network.labels, orient="row")
        return frame.insert_column(0, pl.Series(first.columns[0], network.labels))
    original = {str(label): label for each in given for label in getattr(each, "index", ())}
    labels = [original.get(label, label) for label in network.labels]
    return type(first)(values, index=labels, columns=labels)
