"""The size of each journal's circle, and moving circles apart until they no longer overlap."""

import numpy as np
from scipy.spatial import KDTree

from jatlas.matrices.network import Floats

ROUNDS = 200


def circle_radii(values: Floats) -> Floats:
    """Radii in units of the least distance between two journals.

    Area follows the value, between a floor that keeps small and unknown values (NaN) visible and a ceiling that keeps
    a giant from hiding its neighbours.
    """
    roots = np.sqrt(np.where(values > 0, values, 0))
    if not roots.any():
        return np.full(len(values), 0.36)
    typical, large = np.quantile(roots[roots > 0], [0.5, 0.99])
    radii: Floats = np.clip(roots * min(0.38 / typical, 1.1 / large), 0.2, 1.4)
    return radii


def spaced(points: Floats, radii: Floats) -> Floats:
    """Rescale the points, then push them apart."""
    # On a small map every name is written, so its nodes are spread more evenly.
    area = np.interp(len(points), [40, 700], [2.4, 4.5]) * len(points)
    return pushed_apart(points * np.sqrt(area / (2 * np.pi * (points / _widening(points)).var(axis=0).sum())), radii)


def _widening(points: Floats) -> Floats:
    """On a small map, nodes are kept further apart sideways, where their names stand."""
    return np.array([np.interp(len(points), [40, 300], [1.4, 1]), 1])


def pushed_apart(points: Floats, radii: Floats) -> Floats:
    """Move only the points that are closer than 1, or whose circles overlap."""
    reach, widening = np.maximum(radii, 0.5), _widening(points)
    points = points / widening
    for _ in range(ROUNDS):
        first, second = KDTree(points).query_pairs(2 * reach.max(), output_type="ndarray").T
        gap = points[first] - points[second]
        distance = np.hypot(*gap.T)
        lacking = reach[first] + reach[second] - distance
        if not (close := lacking > 0).any():
            break
        push = gap[close] * ((lacking[close] + 0.15) / np.maximum(2 * distance[close], 1e-12))[:, None]
        np.add.at(points, first[close], push)
        np.add.at(points, second[close], -push)
    return np.asarray(points * widening, np.float64)
