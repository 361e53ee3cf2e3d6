"""An earlier partition, changed only where a journal by itself now fits another community better."""

import numpy as np
from scipy import sparse

from jatlas.matrices.network import Floats, Integers
from jatlas.matrices.rows import rows_of

MOST_ROUNDS = 20


def with_newcomers(earlier: Integers, improved: Integers) -> Integers:
    """Each new journal, which has 0, joins the earlier community that most of its improved one had, if any."""
    overlap = sparse.csr_array((earlier > 0, (improved, earlier)), dtype=np.int64)
    heirs = overlap.argmax(axis=1)
    heirs = np.where(overlap.sum(axis=1) > 0, heirs, earlier.max() + 1 + np.arange(len(heirs)))
    return np.where(earlier > 0, earlier, heirs[improved])


def settled(membership: Integers, links: sparse.csr_array, sizes: Floats, resolution: float) -> Integers:
    """Move one journal at a time, while that raises Σ (linkᵢⱼ − resolution · sizeᵢ · sizeⱼ) within communities."""
    membership, totals = membership.copy(), np.bincount(membership, sizes)
    for _ in range(MOST_ROUNDS):
        before = membership.copy()
        for journal, (others, weights) in enumerate(rows_of(links)):
            own = membership[journal]
            totals[own] -= sizes[journal]
            ties = np.bincount(membership[others], weights, len(totals))
            gains = ties - resolution * sizes[journal] * totals
            best = np.where(ties > 0, gains, -np.inf).argmax()
            membership[journal] = best if gains[best] > gains[own] + 1e-9 else own
            totals[membership[journal]] += sizes[journal]
        if np.array_equal(before, membership):
            break
    return membership
