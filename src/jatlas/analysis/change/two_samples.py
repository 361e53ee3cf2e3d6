"""A permutation test of whether two samples differ, computed rather than drawn (after Mielke and Berry's MRPP).

The variance and the skewness of the statistic over all permutations are exact. A Pearson type III curve with those
moments gives the p-value, which can so be far smaller than any feasible number of random permutations could show.
"""

import math
from dataclasses import dataclass

import numpy as np
from scipy import special

from jatlas.matrices.network import Floats

# The ways in which three pairs of items can overlap: in how many arrangements, on how many items, and the sum of
# the products over a U-centred matrix, in multiples of the sum of its cubes and of the trace of its third power.
OVERLAPS = (
    (4, 2, 1, 0),
    (24, 3, -1, 0),
    (8, 3, 0, 1),
    (6, 4, 2, 0),
    (8, 4, 2, 0),
    (24, 4, 1, -1),
    (12, 5, -4, 2),
    (1, 6, 16, -8),
)


@dataclass(frozen=True)
class Difference:
    distance: float
    """The squared distance between the samples' means, without bias: its mean over all permutations is 0."""
    lengths: float
    """The sum of the squared lengths of the two means, without bias: the distance if they had nothing in common."""
    deviation: float
    """Of the distance over all permutations."""
    skewness: float

    def p_value(self, allowed: float = 0) -> float:
        """The chance of so great a distance, if `allowed` is all that truly lies between the samples."""
        if self.deviation < 1e-9:
            return 1.0
        shape = 4 / max(self.skewness, 0.01) ** 2
        return float(special.gammaincc(shape, max(0, shape + (self.distance - allowed) / self.deviation * shape**0.5)))


def difference(products: Floats, first: int) -> Difference:
    """From the inner products of six or more items, of which the `first` (two or more) are one sample."""
    n, second = len(products), len(products) - first
    products = products - np.diag(products.diagonal())
    lengths = sum(own.sum() / math.perm(len(own), 2) for own in (products[:first, :first], products[first:, first:]))
    # The distance is Σ productsᵢⱼ · designᵢⱼ. The design's rows sum to 0, so centring the products changes nothing.
    design = np.full((n, n), -1 / (first * second))
    design[:first, :first], design[first:, first:] = 1 / math.perm(first, 2), 1 / math.perm(second, 2)
    np.fill_diagonal(design, 0)
    sums = products.sum(axis=1) / (n - 2)
    centred = products - sums[:, None] - sums + sums.sum() / (n - 1)
    np.fill_diagonal(centred, 0)
    variance = 2 * np.vdot(centred, centred) * np.vdot(design, design) / (n * (n - 3))
    powers = np.array([[np.vdot(m * m, m), np.vdot(m @ m, m)] for m in (centred, design)])
    third = sum(ways * (powers @ multiples).prod() / math.perm(n, items) for ways, items, *multiples in OVERLAPS)
    return Difference(
        np.vdot(centred, design), lengths, variance**0.5, third / variance**1.5 if variance > 1e-18 else 0
    )


def q_values(p_values: Floats) -> Floats:
    """The smallest rate of false discoveries at which each would be one (Benjamini and Hochberg 1995)."""
    order = np.argsort(-p_values, kind="stable")
    adjusted = np.minimum.accumulate(p_values[order] * len(order) / np.arange(len(order), 0, -1))
    return adjusted[np.argsort(order)]
