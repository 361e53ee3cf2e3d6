"""Mix the layers by how far each can be trusted, then compare nodes by their neighbourhoods in that mixture."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from jatlas.fusion.trust import Jury
from jatlas.matrices.links import strongest_balanced
from jatlas.matrices.network import Floats, Network
from jatlas.matrices.ranking import off_diagonal, strongest
from jatlas.matrices.rows import row_products, unit_rows
from jatlas.runtime.workers import LOCAL

LINKS = 50
"""The links that a node keeps, in each layer and in the result."""
REACH, PLACING_REACH = 2, 1
"""Scale the size of a neighbourhood. An outside node is compared with the fused network, which is smoothed already."""
DIRECT = 0.25
"""The weight of two nodes' own link, beside the likeness of their neighbourhoods."""
CONTRAST = 3
"""Neighbourhoods overlap widely. Cubing their cosines changes no ranking, and lets communities come apart."""


def jury_of(layers: Sequence[Network], labels: Sequence[str]) -> Jury:
    """Layers come as counts, shares or cosines, and most favour large nodes. This takes out both scale and size."""

    def comparable(layer: Network) -> sparse.csr_array:
        return unit_rows(strongest_balanced(layer.on(labels).matrix, LINKS))

    return Jury(list(LOCAL.map(comparable, layers, "Balancing layers")))


def adaptive(rows: Sequence[sparse.csr_array], weights: Floats, k: int) -> sparse.csr_array:
    """The fused matrix, from the rows of a jury and each layer's weight in each node's row."""
    nodes = len(weights)
    stacked = sparse.vstack(rows, "csr")
    profiles = _with_themselves(row_products(_mixing(weights), stacked.T, _reach(nodes, k, REACH)))
    direct = (profiles + profiles.T).tocsr() / 2
    # The cosines plus the direct links, as one product.
    left = sparse.hstack([profiles, DIRECT * direct], "csr")
    right = sparse.hstack([profiles, sparse.eye_array(nodes, format="csr")], "csr")
    fused = (off_diagonal(row_products(left, right, LINKS + 1)) / (1 + DIRECT)).power(CONTRAST)
    return fused.maximum(fused.T).tocsr()


def mixture(layers: Sequence[Network], labels: Sequence[str], weights: Floats) -> sparse.csr_array:
    """The step between the layers and the result: their weighted sum, made symmetric."""
    return mixture_of(jury_of(layers, labels).rows, weights)


def mixture_of(rows: Sequence[sparse.csr_array], weights: Floats) -> sparse.csr_array:
    mixed = _mixing(weights) @ sparse.vstack(rows, "csr")
    return (mixed + mixed.T).tocsr().sorted_indices() / 2


def place(rows: Sequence[sparse.csr_array], weights: Floats, fused: sparse.csr_array, k: int) -> sparse.csr_array:
    """Similarities of outside nodes to those of a fused matrix, from their rows in each layer."""
    if len(rows) == 1:
        return strongest(rows[0], LINKS)
    weighted = [weight * unit_rows(strongest(row, LINKS)) for row, weight in zip(rows, weights, strict=True)]
    reach = _reach(fused.shape[0], k, PLACING_REACH)
    nearest = strongest(sum(weighted[1:], weighted[0]), reach)
    profiles = _with_themselves(strongest(fused.power(1 / CONTRAST), reach))
    return row_products(unit_rows(nearest), profiles, LINKS, compiled=False).power(CONTRAST)


def _mixing(weights: Floats) -> sparse.csr_array:
    """The matrix that turns the stacked layers into their weighted sum."""
    nodes, layers = weights.shape
    columns = np.arange(nodes)[:, None] + nodes * np.arange(layers)
    return sparse.csr_array((weights.ravel(), columns.ravel(), layers * np.arange(nodes + 1)), (nodes, nodes * layers))


def _with_themselves(nearest: sparse.csr_array) -> sparse.csr_array:
    """Neighbourhoods: each node's nearest, and the node itself as strongly as the first of them."""
    return unit_rows((nearest + sparse.diags_array(nearest.max(axis=1).toarray())).tocsr())


def _reach(nodes: int, k: int, factor: float) -> int:
    """6k neighbours, and k in every 20 of a small network, where 6k would be nearly everyone; both times the factor."""
    return max(k, int(factor * k * min(120, nodes) // 20))
