"""How far each layer can be trusted for each node, judged without labels."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations_with_replacement

import numpy as np
from scipy import sparse

from jatlas.matrices.entries import with_values
from jatlas.matrices.network import Floats
from jatlas.matrices.ranking import off_diagonal, strongest
from jatlas.matrices.rows import entrywise, reciprocal
from jatlas.runtime.workers import LOCAL

Moments = tuple[Floats, Floats]
"""The sum of each row, and the sum of its squares."""

STEPS = 15
"""The links of a node along which its neighbours' neighbours are sought."""
HALF_TRUST = 0.05
"""The agreement at which a layer is half trusted. Chance is 0, and real layers lie between 0.1 and 0.7."""
FLOOR = 0.01
"""Keeps a last resort, as when two layers contradict each other and only their coherence can decide."""
SHARING = 0.75
"""n layers from one source each get 1 / n^SHARING of their votes. They repeat each other, though not wholly."""


@dataclass(frozen=True)
class Vote:
    """What is known of a layer before its matrix is seen."""

    source: str
    votes: float = 1


def prior(layers: Sequence[str], votes: Mapping[str, Vote]) -> Floats:
    """The weight that each layer starts with. One of which nothing is known has a source of its own."""
    sharing = Counter(votes[name].source for name in layers if name in votes)
    return np.array(
        [votes[name].votes / sharing[votes[name].source] ** SHARING if name in votes else 1 for name in layers]
    )


class Jury:
    """Layers with rows of length 1. What is known of each, and of each pair, serves every choice of them."""

    def __init__(self, rows: Sequence[sparse.csr_array]) -> None:
        self.rows = rows
        self._linked = np.column_stack([np.diff(layer.indptr) > 0 for layer in rows])

    def trust(self, chosen: list[int], start: Floats) -> Floats:
        """Nodes by the chosen layers, each node's weights summing to 1.

        Agreement is the correlation of a node's row with the other layers. Coherence is its correlation with the rows
        of its neighbours in the same layer. A layer must agree beyond chance to count at all, which silences noise and
        shuffled labels. Past that it counts by the better of the two, so that a small complete layer, such as boards,
        is not punished for having few triangles, nor an independent one for saying something new.
        """
        linked = self._linked[:, chosen]
        agreement = np.column_stack([self.agreement(own, [n for n in chosen if n != own]) for own in chosen])
        support = _steadied(np.maximum(agreement, self.coherence[:, chosen]), linked)
        agreement = _steadied(agreement, linked)
        return _shares(start * linked * (agreement / (agreement + HALF_TRUST) + FLOOR) * (support + FLOOR), start)

    def by_hand(self, chosen: list[int], start: Floats) -> Floats:
        """As `trust`, but with no judgement: the layers in which a node has links keep the proportions of `start`."""
        return _shares(start * self._linked[:, chosen], start)

    def agreement(self, own: int, others: list[int]) -> Floats:
        """The correlation of each row of a layer with the sum of the others and their transposes."""
        sums, among, against = self._products
        squares = among[np.ix_(others, others)].sum(axis=(0, 1))
        return _correlation(self._moments[own], (sums[others].sum(axis=0), squares), against[own, others].sum(axis=0))

    @cached_property
    def coherence(self) -> Floats:
        def of(layer: int) -> Floats:
            nearest = strongest(self.rows[layer], STEPS)
            two_steps = off_diagonal(nearest @ nearest)
            return _correlation(moments[layer], _moments(two_steps), _dots(self.rows[layer], two_steps))

        moments = self._moments
        return np.column_stack(list(LOCAL.map(of, range(len(self.rows)), "Judging layers")))

    @cached_property
    def _moments(self) -> list[Moments]:
        return [_moments(layer) for layer in self.rows]

    @cached_property
    def _products(self) -> tuple[Floats, Floats, Floats]:
        """For each node. With B a layer plus its transpose: the sum of each B, each B · B, and each layer · B."""
        rows, both = self.rows, [layer + layer.T for layer in self.rows]
        among, against = np.zeros((2, len(rows), len(rows), rows[0].shape[0]))

        def compare(pair: tuple[int, int]) -> None:
            a, b = pair
            among[a, b] = among[b, a] = _dots(both[a], both[b])
            against[a, b], against[b, a] = _dots(rows[a], both[b]), _dots(rows[b], both[a])

        list(LOCAL.map(compare, list(combinations_with_replacement(range(len(rows)), 2)), "Comparing layers"))
        return np.array([layer.sum(axis=1) for layer in both]), among, against


def _shares(weights: Floats, start: Floats) -> Floats:
    weights[~weights.any(axis=1)] = start
    shares: Floats = weights / weights.sum(axis=1, keepdims=True)
    return shares


def _dots(a: sparse.csr_array, b: sparse.csr_array) -> Floats:
    return np.asarray(entrywise(a, b).sum(axis=1))


def _moments(matrix: sparse.csr_array) -> Moments:
    return matrix.sum(axis=1), with_values(matrix, matrix.data**2) @ np.ones(matrix.shape[1])


def _correlation(a: Moments, b: Moments, products: Floats) -> Floats:
    """Pearson's r of each row of one square matrix with that of another, off the diagonal. 0 for a constant row."""
    (sum_a, squares_a), (sum_b, squares_b), others = a, b, max(1, len(products) - 1)
    spread_a, spread_b = squares_a - sum_a**2 / others, squares_b - sum_b**2 / others
    spread = np.where(np.minimum(spread_a, spread_b) > 1e-12, spread_a * spread_b, 0)
    correlation: Floats = (products - sum_a * sum_b / others) * reciprocal(np.sqrt(spread))
    return correlation


def _steadied(values: Floats, linked: np.ndarray) -> Floats:
    """One row is a small sample, so each value is averaged with its layer's mean, and held to twice that mean."""
    means = ((values * linked).sum(axis=0) * reciprocal(linked.sum(axis=0))).clip(0)
    steadied: Floats = ((values + means) / 2).clip(0, 2 * means)
    return steadied
