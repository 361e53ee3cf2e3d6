"""Cross-diffusion: again and again, each layer smooths the mean of the others over its own nearest neighbours."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jatlas.errors import JatlasError
from jatlas.matrices.checking import Matrix
from jatlas.matrices.network import Floats
from jatlas.matrices.rows import reciprocal
from jatlas.runtime.progress import track
from jatlas.runtime.workers import cores

MEMORY_LIMIT_GB = 8
MEMORY_VARIABLE = "JATLAS_MEMORY_GB"
ROWS_PER_TASK = 200


def diffuse(matrices: Sequence[Matrix], method: str, k: int, iterations: int) -> Floats:
    """Fuse symmetric matrices of one size by "snf" (SNFtool's procedure) or "cdp" (the printed equations).

    Both repeat P ← Q · (mean of the other P) · Qᵀ for each layer, where Q keeps the k largest entries of each row.
    snf normalises every P: half of a row on the diagonal, half off it, then the average with the transpose.
    """
    from jatlas.fusion.diffusion_kernel import mix, spread, symmetrise

    count, n = len(matrices), matrices[0].shape[0]
    require_memory(n, count, method)
    # One matrix more than there are layers, so that each step can write into the one that is free.
    states = np.empty((count + 1, n, n))
    slots, free = np.arange(count, dtype=np.uint32), count
    # A layer's P is its state scaled by factors[i] + factors[j], with `own` on the diagonal. `mix` applies that.
    sums, factors, own = np.empty((3, count, n))
    with _by_rows(n) as run:
        kernels = []
        for layer, matrix in enumerate(matrices):
            factors[layer], own[layer] = _load(matrix, states[layer], method)
            kernels.append(_kernel(states[layer], factors[layer], own[layer], min(k, n), run))
        for _ in track(range(iterations), "Fusing layers", iterations) if count > 1 else ():
            run(mix, states, slots, factors, own, True)
            for layer, kernel in enumerate(kernels):
                run(spread, *kernel, states[slots[layer]], states[free], sums[layer])
                slots[layer], free = free, slots[layer]
            if method == "snf":
                factors = reciprocal(4 * sums)
            else:
                factors[:], own = 0.5, states.diagonal(axis1=1, axis2=2)[slots]
        run(mix, states, slots, factors, own, False)
        mean, fused = states[slots[0]], states[free]
        run(symmetrise, mean, _halving(mean) if method == "snf" else np.full(n, 0.5), fused)
    if method == "snf":
        np.fill_diagonal(fused, 0.5)
    states[0] = fused
    del mean, fused  # They would point to memory that is given back.
    states.resize((n, n), refcheck=False)  # A copy would need room beside all the states.
    return states


def memory_needed(nodes: int, layers: int) -> float:
    """In GB: a dense matrix for each layer and four more, for working space and for the result."""
    return (layers + 4) * 8 * nodes**2 / 1e9


def require_memory(nodes: int, layers: int, method: str) -> None:
    setting = os.environ.get(MEMORY_VARIABLE, str(MEMORY_LIMIT_GB))
    try:
        limit = float(setting)
    except ValueError:
        raise JatlasError(f'{MEMORY_VARIABLE} is "{setting}". Give a number of GB, such as 16.') from None
    if (needed := memory_needed(nodes, layers)) > limit:
        raise JatlasError(
            f"{method} works on dense matrices: {layers} of {nodes:,} rows each would need about {needed:.1f} GB, "
            f"more than the limit of {limit:g} GB. Use adaptive fusion, which stays sparse, or fewer rows. "
            f"If this machine has the memory, set the environment variable {MEMORY_VARIABLE} to a higher limit."
        )


def _load(matrix: Matrix, state: Floats, method: str) -> tuple[Floats, Floats]:
    """Copy the matrix into the state, and return the factors and the diagonal that make it the first P."""
    if isinstance(matrix, np.ndarray):
        state[:] = matrix
    else:
        matrix.astype(np.float64, copy=False).toarray(out=state)
    if method == "snf":
        return _halving(state), np.full(len(state), 0.5)
    # A node is among its own neighbours, also in a layer that comes without a diagonal.
    np.fill_diagonal(state, state.max(axis=1))
    total = state.sum() or 1
    return np.full(len(state), 0.5 / total), state.diagonal() / total


def _halving(state: Floats) -> Floats:
    """Clear the diagonal, and return the factors of snf's normalisation."""
    np.fill_diagonal(state, 0)
    return reciprocal(4 * state.sum(axis=1))


def _kernel(
    state: Floats, factors: Floats, own: Floats, k: int, run: Callable[..., None]
) -> tuple[NDArray[np.uint32], Floats]:
    """Q, as the columns and the weights of each row."""
    from jatlas.fusion.diffusion_kernel import STREAMS, nearest

    n = len(state)
    columns, weights = np.zeros((n, k + -k % STREAMS), np.uint32), np.zeros((n, k + -k % STREAMS))
    run(nearest, state, factors, own, k, columns, weights)
    # A node that the layer has nothing on is its own only neighbour, and so hands on what the other layers say.
    alone = np.flatnonzero(weights[:, 0] == 0)
    columns[alone, 0], weights[alone, 0] = alone, 1
    return columns, weights / weights.sum(axis=1, keepdims=True)


@contextmanager
def _by_rows(n: int) -> Iterator[Callable[..., None]]:
    """Yield a function that spreads the rows of a kernel over the cores."""
    spans = list(pairwise([*range(0, n, ROWS_PER_TASK), n]))
    with ThreadPoolExecutor(cores()) as pool:

        def run(kernel: Callable[..., None], *arguments: Any) -> None:
            list((pool.map if len(spans) > 1 else map)(lambda span: kernel(*arguments, *span), spans))

        yield run
