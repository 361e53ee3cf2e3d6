"""Communities from several seeded starts: their consensus by Leiden, or the best of them by Louvain or VOS."""

import random
import threading
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

import igraph
import numpy as np
import polars as pl
from scipy import sparse

from jatlas.analysis.mapping.settling import settled, with_newcomers
from jatlas.matrices.blocks import regrouped
from jatlas.matrices.links import links_of, strongest_links, within_groups
from jatlas.matrices.network import Floats, Integers, Network
from jatlas.matrices.rows import reciprocal, scale
from jatlas.runtime.progress import track
from jatlas.runtime.remembering import remembered
from jatlas.settings import Settings

STARTS = {1_000: 50, 15_000: 20, 60_000: 10, 300_000: 5}
"""Starts for networks of up to so many links."""
FEWEST_STARTS = 3
ITERATIONS = 3
LOYALTY = 0.01
"""An earlier partition gives way only to one whose quality is higher by this share."""
SEARCHED_ENTRIES, FEWEST_SEARCHED = 1_000_000, 100
"""The search sees each journal's strongest links: all of them up to 1,000 journals, never fewer than 100."""

_IGRAPH_GENERATOR = threading.Lock()


@dataclass(frozen=True, eq=False)
class Communities:
    membership: Integers
    """From 1, largest first until an update. Each journal without a link is one of its own, and these come last."""
    stability: pl.Series
    """The share of the starts that keep a journal with the bulk of its community. Null without a link."""

    @property
    def count(self) -> int:
        """Of communities, leaving out journals without a link."""
        return int(self.membership.max(initial=0)) - self.stability.null_count()

    def agreement(self, other: "Communities") -> float | None:
        """The adjusted Rand index, on the journals that have a link here."""
        ours, theirs = (each.membership[self.membership <= self.count] for each in (self, other))
        if not len(ours):
            return None
        ours, theirs = _by_size(ours), _by_size(theirs)
        if np.array_equal(ours, theirs):
            return 1.0
        return float(igraph.compare_communities(ours.tolist(), theirs.tolist(), "adjusted_rand"))


def find_communities(network: Network, settings: Settings, earlier: Integers | None = None) -> Communities:
    """Partition the network by the method, resolution and seed of the settings.

    An `earlier` partition, with 0 for the new journals, is changed as little as leaves it nearly the best.
    """
    links = links_of(network.matrix)
    linked = np.diff(links.indptr) > 0
    membership, stability = np.zeros(len(network), np.int64), np.full(len(network), np.nan)
    if linked.any():
        earlier = None if earlier is None else earlier[linked]
        found, starts = _search(network, settings, earlier)
        membership[linked] = found
        stability[linked] = np.mean([_with_the_bulk(found, other) for other in starts], axis=0)
    membership[~linked] = membership.max(initial=0) + 1 + np.arange(np.count_nonzero(~linked))
    return Communities(membership, pl.Series("stability", stability, nan_to_null=True))


def modularity(links: sparse.csr_array, membership: Integers, resolution: float) -> float:
    """Σ_c (Σ_{i,j∈c} aᵢⱼ / 2m − γ · (Σ_{i∈c} kᵢ / 2m)²). A diagonal holds the links within a node."""
    strengths = np.bincount(membership, links.sum(axis=1))
    total = strengths.sum()
    inside = within_groups(links, membership).sum() + links.diagonal().sum()
    return float(inside / total - resolution * ((strengths / total) ** 2).sum())


def vos_quality(links: sparse.csr_array, membership: Integers, resolution: float) -> float:
    """Σ_c (Σ_{i≠j∈c} sᵢⱼ − γ · n_c²) / Σ s, with s the association strengths."""
    inverse, total = reciprocal(links.sum(axis=1)), links.sum()
    inside, everywhere = inverse @ within_groups(links, membership, inverse), inverse @ (links @ inverse)
    return float((inside - resolution * (np.bincount(membership) ** 2).sum() / total) / everywhere)


def _association_strengths(links: sparse.csr_array) -> sparse.csr_array:
    """sᵢⱼ = 2m · aᵢⱼ / (kᵢ · kⱼ)."""
    inverse = reciprocal(links.sum(axis=1))
    return scale(links, inverse * links.sum(), inverse)


@remembered
def _searched(network: Network) -> tuple[sparse.csr_array, igraph.Graph]:
    """The links that a search sees, whatever its settings."""
    links = _among_linked(network)
    searched = strongest_links(links, max(FEWEST_SEARCHED, SEARCHED_ENTRIES // links.shape[0]))
    searched = searched.maximum(searched.T).tocsr()
    return searched, _graph(searched)


def _among_linked(network: Network) -> sparse.csr_array:
    links = links_of(network.matrix)
    linked = np.diff(links.indptr) > 0
    return links if linked.all() else links[linked][:, linked]


def _search(network: Network, settings: Settings, earlier: Integers | None) -> tuple[Integers, list[Integers]]:
    """For the journals with a link: the partition to keep, and those that the other starts ended in."""
    method, resolution, generator = settings.communities, settings.resolution, random.Random(settings.seed)
    links, (strongest, graph) = _among_linked(network), _searched(network)
    searched = _association_strengths(strongest) if method == "vos" else strongest / strongest.max()
    weights = _weights(searched)

    def run(iterations: int = ITERATIONS, initial: list[int] | None = None) -> Integers:
        with _drawing_from(generator):
            if method == "louvain" and initial is None:  # Only Leiden can start from a partition.
                found = graph.community_multilevel(weights, resolution=resolution)
            else:
                objective = "CPM" if method == "vos" else "modularity"
                found = graph.community_leiden(
                    objective, weights, resolution, initial_membership=initial, n_iterations=iterations
                )
        return _by_size(found.membership)

    if earlier is not None:
        alone = np.where(earlier > 0, earlier, -1 - np.arange(len(earlier)))
        improved = run(initial=(_by_size(alone) - 1).tolist())
    count = _starts_for(graph)
    starts = [run() for _ in track(range(count), "Finding communities", count)]
    if method == "leiden":
        # Greedy starts can all make the same mistake. Rough ones from random groups keep it out of the cores.
        groups, turns = range(starts[0].max()), track(range(count), "Finding cores", count)
        rough = [run(1, generator.choices(groups, k=graph.vcount())) for _ in turns]
        agreed = _consensus(starts + rough, links, strongest, settings, generator)
        best = _best_first([run(initial=(agreed - 1).tolist()), agreed], links, settings)[0]
    else:
        best, *starts = _best_first(starts, links, settings)
    if earlier is not None:
        sizes = np.ones(len(best)) if method == "vos" else searched.sum(axis=1) / np.sqrt(searched.sum())
        choices = _by_size(settled(with_newcomers(earlier, improved), searched, sizes, resolution)), improved, best
        qualities = np.array([_quality(links, each, settings) for each in choices])
        best = choices[(qualities >= qualities.max() - LOYALTY * abs(qualities.max())).argmax()]
    return best, starts


def _consensus(
    starts: Sequence[Integers],
    links: sparse.csr_array,
    strongest: sparse.csr_array,
    settings: Settings,
    generator: random.Random,
) -> Integers:
    """Journals that all starts keep together form a core. The cores are few, so their best grouping can be found.

    After Ovelgönne and Geyer-Schulz (2013). The result is at least as good as every start.
    """
    _, first, cores = np.unique(np.column_stack(starts), axis=0, return_index=True, return_inverse=True)
    members = sparse.csr_array((np.ones(len(cores)), (np.arange(len(cores)), cores)))
    # Where the starts agree on little, the cores of a dense network have nearly all its links between them.
    are_few = len(first) ** 2 <= SEARCHED_ENTRIES
    between = regrouped(links if are_few else strongest, members.T.tocsr()) / links.max()
    graph, weights, strengths = _graph(between), _weights(between), between.sum(axis=1)
    groupings, count = [start[first] for start in starts], _starts_for(graph)
    for _ in track(range(count), "Grouping cores", count):
        # From cores on their own, the greedy first steps would lead to the same few groupings every time.
        initial = generator.choices(range(starts[0].max()), k=len(first))
        with _drawing_from(generator):
            found = graph.community_leiden(
                "CPM",  # With these weights it is modularity, and counts the links within the cores.
                weights,
                settings.resolution / strengths.sum(),
                initial_membership=initial,
                node_weights=strengths.tolist(),
            )
        groupings.append(_by_size(found.membership))
    if are_few:
        return _by_size(_best_first(groupings, between, settings)[0][cores])
    return _by_size(_best_first([grouping[cores] for grouping in groupings], links, settings)[0])


def _graph(links: sparse.csr_array) -> igraph.Graph:
    edges = sparse.triu(links, 1, "coo")
    return igraph.Graph(links.shape[0], zip(edges.row.tolist(), edges.col.tolist(), strict=True))


def _weights(links: sparse.csr_array) -> list[float]:
    """In the order of the edges of `_graph`, which is the same for all matrices with the same entries."""
    return list(sparse.triu(links, 1, "coo").data.tolist())


def _starts_for(graph: igraph.Graph) -> int:
    return next((count for limit, count in STARTS.items() if graph.ecount() <= limit), FEWEST_STARTS)


def _best_first(partitions: Sequence[Integers], links: sparse.csr_array, settings: Settings) -> list[Integers]:
    distinct = {found.tobytes(): found for found in partitions}
    qualities = {key: round(_quality(links, found, settings), 12) for key, found in distinct.items()}
    return sorted(partitions, key=lambda found: -qualities[found.tobytes()])


def _quality(links: sparse.csr_array, membership: Integers, settings: Settings) -> float:
    return (vos_quality if settings.communities == "vos" else modularity)(links, membership, settings.resolution)


@contextmanager
def _drawing_from(generator: random.Random) -> Iterator[None]:
    """igraph has one generator for the whole process, Python's own. Calls take turns to lend it theirs.

    It must not be written in Python: igraph would swallow a Ctrl-C that falls into a draw.
    """
    with _IGRAPH_GENERATOR:
        igraph.set_random_number_generator(generator)
        try:
            yield
        finally:
            igraph.set_random_number_generator(random)


def _by_size(membership: Integers | list[int]) -> Integers:
    """Number the communities from 1, largest first. Of two that are as large, the one with the earlier journal."""
    labels = membership if isinstance(membership, list) else membership.tolist()
    numbers = {label: number for number, (label, _) in enumerate(Counter(labels).most_common(), 1)}
    return np.array([numbers[label] for label in labels], np.int64)


def _with_the_bulk(best: Integers, other: Integers) -> Floats:
    """1 for the journals that the other partition puts where it puts most of their community."""
    width = other.max() + 1
    pairs, sizes = np.unique(best * width + other, return_counts=True)
    ours, theirs = np.divmod(pairs[np.lexsort((-sizes, pairs // width))], width)
    return np.asarray(theirs[np.searchsorted(ours, best)] == other, np.float64)
