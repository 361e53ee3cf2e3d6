"""Keep a map as its readers know it, when journals are added. Points without an earlier place are NaN."""

import numpy as np
from scipy import sparse

from jatlas.matrices.network import Floats, Integers

OUTSIDE = 3
"""How far beyond its neighbours on the rim a new community begins."""


def among_neighbours(
    known: Floats, springs: sparse.csr_array, membership: Integers, random: np.random.Generator
) -> Floats:
    """Put each new point amid those of its community that it is linked to, and a new community on the map's rim."""
    points = known.copy()
    for community in np.unique(membership[np.isnan(known[:, 0])]):
        members = np.flatnonzero(membership == community)
        placed, new = (members[np.isnan(known[members, 0]) == is_new] for is_new in (False, True))
        if len(placed):
            pull = springs[new][:, placed].toarray() + 1e-9
            points[new] = pull @ known[placed] / pull.sum(axis=1, keepdims=True) + random.normal(0, 0.3, (len(new), 2))
        else:
            radius = np.sqrt(len(new))
            centre = _on_the_rim(points, springs[new].sum(axis=0), OUTSIDE + radius)
            points[new] = centre + random.normal(0, radius / 2, (len(new), 2))
    return points


def _on_the_rim(points: Floats, pull: Floats, gap: float) -> Floats:
    """Beyond all points, on the side of those that pull."""
    is_placed = ~np.isnan(points[:, 0])
    points, pull = points[is_placed], pull[is_placed]
    middle = points.mean(axis=0)
    direction = pull @ (points - middle) + [1e-9, 0]
    direction /= np.hypot(*direction)
    along, across = (points - middle) @ direction, (points - middle) @ [-direction[1], direction[0]]
    return np.asarray(middle + direction * (along[abs(across) <= 2 * gap].max(initial=0) + gap))


def turned_towards(points: Floats, known: Floats) -> Floats:
    """Turn or mirror a new map so that it is most like the earlier one."""
    is_known = ~np.isnan(known[:, 0])
    if is_known.sum() < 3:
        return points
    ours, theirs = (each[is_known] - each[is_known].mean(axis=0) for each in (points, known))
    left, _, right = np.linalg.svd(ours.T @ theirs)
    return np.asarray(points @ left @ right)
