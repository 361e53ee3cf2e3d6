"""Journals as points in a space in which each article is a vector."""

import numpy as np
from scipy import sparse

from jatlas.corpus.tables import Corpus
from jatlas.layers.similarity import links_kept, symmetric
from jatlas.layers.text.word_vectors import Vectors, unit_vectors
from jatlas.matrices.network import Floats, Network
from jatlas.matrices.ranking import strongest_cells
from jatlas.runtime.workers import LOCAL

CONTRAST = 6
"""Cosines in a dense space crowd together. This power changes no ranking, and spreads them like other scores."""
COSINES_AT_ONCE = 1_000_000
CLOSENESS = "cosine of mean article vectors"
COMPARED = (
    "journals were compared by the positive cosine of their mean article vectors, centred on the mean journal and "
    f"whitened by the spread within journals, to the power {CONTRAST}"
)
"""For the paragraph on methods."""


def whitening(spread: Floats, shrinkage: float) -> Floats:
    """The map under which a direction counts the less, the more the articles within one journal vary along it.

    `shrinkage` times the mean variance is added to each, since the smallest are the least certain.
    """
    variances, directions = np.linalg.eigh(spread)
    variances = variances.clip(0) + shrinkage * variances.mean()
    return np.asarray(directions / np.sqrt(variances.clip(1e-9)))


def journal_points(corpus: Corpus, means: Vectors, whitened: Floats, centring: float = 1) -> Vectors:
    """Vectors of length 1: how each journal's mean differs from the mean mapped journal's. 0 where it has none.

    With less `centring`, a part of what all the journals have in common stays.
    """
    return points_around(centring * mean_journal(corpus, means), means, whitened)


def mean_journal(corpus: Corpus, means: Vectors) -> Vectors:
    mapped = means[: len(corpus.mapped)]
    return np.asarray(mapped.sum(axis=0) / max(1, int(mapped.any(axis=1).sum())))


def points_around(typical: Vectors, means: Vectors, whitened: Floats) -> Vectors:
    differences = np.where(np.isclose(means, typical, rtol=0, atol=1e-6), 0, means - typical)
    return unit_vectors((differences * means.any(axis=1, keepdims=True) @ whitened).astype(np.float32))


def closeness(corpus: Corpus, points: Vectors) -> Network:
    """Positive cosines, to the power CONTRAST."""
    mapped = len(corpus.mapped)
    step = max(1, COSINES_AT_ONCE // mapped)

    def block(start: int) -> sparse.csr_array:
        cosines = points[start : start + step] @ points[:mapped].T
        return strongest_cells(cosines.clip(max=1, out=cosines), links_kept(mapped))

    cosines = sparse.vstack(list(LOCAL.map(block, range(0, len(points), step), "Comparing journals")), "csr")
    return symmetric(corpus, cosines.astype(np.float64).power(CONTRAST), np.asarray(points.any(axis=1)))
