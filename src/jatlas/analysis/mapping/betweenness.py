"""Each journal's share of the shortest paths between others. A link is as long as 1 over its strength."""

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph

from jatlas.analysis.mapping.betweenness_kernel import SOURCES, flow, flow_back, last_steps, mark_needed, measure
from jatlas.matrices.entries import Numbers, only, with_values
from jatlas.matrices.kernel_rows import kernel_rows
from jatlas.matrices.links import strongest_links
from jatlas.matrices.network import Floats, Integers
from jatlas.matrices.rows import reciprocal
from jatlas.runtime.workers import LOCAL

DETOURS = 12
"""A shorter way than a link is sought through so many of a journal's nearest."""
WORTH_A_COPY = 0.125
"""Up to this share, the needed links take little room, and are searched much faster on their own."""


def betweenness(strengths: sparse.csr_array) -> Floats:
    """From a symmetric matrix without stored zeros. Its diagonal does not count. Normalised as in NetworkX."""
    n, nearest = strengths.shape[0], strongest_links(strengths, DETOURS)
    links, needed = _links_to_follow(strengths, nearest)
    graph, mutual = kernel_rows(links, np.float64), nearest.maximum(nearest.T)
    sketch = with_values(mutual, 1 / mutual.data)

    def passing(sources: Integers) -> Floats:
        at_sources = sources, np.arange(len(sources))
        order = np.argsort(csgraph.dijkstra(sketch, indices=sources, min_only=True), kind="stable").astype(np.uint32)
        distances, starting = np.full((n, SOURCES), np.inf), np.zeros((n, SOURCES))
        direct = links[sources].astype(np.float64).tocoo()
        distances[direct.col, direct.row], distances[at_sources], starting[at_sources] = 1 / direct.data, 0, 1
        closest = distances.min(axis=1)
        measure(graph, needed, order, distances, closest)
        steps = np.empty((SOURCES * n, 3), np.int64)  # Only paths that tie can need more.
        while (found := last_steps(graph, needed, order, distances, closest, steps)) > len(steps):
            steps = np.empty((found, 3), np.int64)
        steps = steps[:found]
        paths = starting.copy()
        flow(steps, starting, paths)
        # Backwards: each node takes a share of the paths to itself, and of all that go on from it.
        own, onward = reciprocal(paths), np.zeros((n, SOURCES))
        flow_back(steps, own.copy(), onward)
        paths[at_sources] = 0
        return np.asarray(np.vecdot(paths, onward - own))

    groups = np.split(_near_ones_together(sketch), range(SOURCES, n, SOURCES))
    return sum(LOCAL.map(passing, groups, "Finding shortest paths"), np.zeros(n)) / max((n - 1) * (n - 2), 1)


def _near_ones_together(lengths: sparse.csr_array) -> Integers:
    """All nodes in the order of a walk through the tree of the shortest links. Near sources share most paths."""
    n = lengths.shape[0]
    tree = csgraph.minimum_spanning_tree(lengths)
    roots = np.unique(csgraph.connected_components(tree, False)[1], return_index=True)[1]
    chain = sparse.csr_array((np.ones(len(roots) - 1), (roots[:-1], roots[1:])), (n, n))
    return np.asarray(csgraph.depth_first_order(tree + chain, 0, False, False))


def _links_to_follow(strengths: sparse.csr_array, nearest: sparse.csr_array) -> tuple[sparse.csr_array, Numbers]:
    """Links, and a mark on those to follow. One that is longer than a way of two steps would only slow the search."""
    needed = np.empty(strengths.nnz, bool)
    mark_needed(kernel_rows(strengths, np.float64), kernel_rows(nearest, np.float64), needed)
    if np.count_nonzero(needed) > WORTH_A_COPY * strengths.nnz:
        return strengths, needed
    return only(strengths, needed), needed[needed]
