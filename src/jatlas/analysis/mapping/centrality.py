"""How central each journal is in a network."""

import numpy as np
import polars as pl
from scipy import sparse

from jatlas.matrices.links import links_of
from jatlas.matrices.network import Floats, Network
from jatlas.matrices.rows import reciprocal

DAMPING, ROUNDS = 0.85, 150
"""After so many rounds PageRank is off by less than 1e-10."""
SETTLED = 1e-14


def centralities(network: Network) -> pl.DataFrame:
    """link_strength, degree, betweenness and pagerank, as NetworkX defines them."""
    from jatlas.analysis.mapping.betweenness import betweenness  # It loads Numba.

    links = links_of(network.matrix)
    return pl.DataFrame(
        {
            "link_strength": links.sum(axis=1),
            "degree": np.diff(links.indptr).astype(np.int64),
            "betweenness": betweenness(links),
            "pagerank": _pagerank(links),
        }
    )


def _pagerank(links: sparse.csr_array) -> Floats:
    n, arriving = links.shape[0], links.T
    ranks, per_link = np.full(n, 1 / n), reciprocal(links.sum(axis=1))
    for _ in range(ROUNDS):
        before, ranks = ranks, DAMPING * (arriving @ (ranks * per_link))
        ranks += (1 - ranks.sum()) / n  # With what journals without a link hold.
        if abs(ranks - before).sum() < SETTLED:
            break
    return ranks
