import _thread
import random
import threading

import networkx as nx
import numpy as np
import pytest
from scipy import sparse
from sklearn.metrics import adjusted_rand_score

from jatlas.analysis.mapping import communities
from jatlas.analysis.mapping.communities import find_communities
from jatlas.analysis.mapping.other_methods import partition_table
from jatlas.settings import Settings
from tests.reference.matrices import network, planted

METHODS = ["leiden", "louvain", "vos"]
NOISE = network(planted(np.zeros(60), 0, 0))


def partitions(graph, **options):
    settings = Settings(**options)
    return partition_table(graph, find_communities(graph, settings), settings)


def test_the_qualities_reach_those_of_cwts(data):
    first, second, weights = np.loadtxt(data / "networks" / "economics-network.txt").T
    links = sparse.csr_array((weights, (first.astype(int) - 1, second.astype(int) - 1)), (232, 232))
    found = {row["method"]: row for row in partitions(network(links + links.T)).to_dicts()}
    assert found["leiden"]["modularity"] == pytest.approx(0.50584048, abs=1e-8)
    assert found["louvain"]["modularity"] == pytest.approx(0.50584048, abs=1e-3)
    assert found["vos"]["vos_quality"] == pytest.approx(0.54617856, abs=1e-8)
    assert {row["communities"] for row in found.values()} == {6}


@pytest.mark.parametrize("method", METHODS)
def test_planted_groups_are_numbered_by_size_and_unlinked_journals_come_last(method):
    groups = np.repeat([3, 1, 2], [10, 14, 12])
    found = find_communities(network(np.pad(planted(groups, 5, 0), (2, 0))), Settings(communities=method))
    assert found.membership.tolist() == [4, 5, *groups]
    assert found.stability.to_list() == [None, None] + [1] * 36
    assert found.count == 3


def test_the_figures_equal_independent_ones():
    settings = Settings(resolution=1.3)
    chosen, vos = (find_communities(NOISE, Settings(resolution=1.3, communities=m)) for m in ("leiden", "vos"))
    row = partition_table(NOISE, chosen, settings).filter(method="vos").row(0, named=True)
    links = NOISE.matrix.toarray() - np.eye(60)
    groups = [np.flatnonzero(vos.membership == community) for community in set(vos.membership)]
    strengths = links.sum() * links / np.outer(links.sum(axis=0), links.sum(axis=0))
    quality = sum(strengths[np.ix_(group, group)].sum() - 1.3 * len(group) ** 2 for group in groups) / strengths.sum()
    assert row["modularity"] == pytest.approx(nx.community.modularity(nx.Graph(links), groups, resolution=1.3))
    assert row["vos_quality"] == pytest.approx(quality)
    assert row["agreement"] == pytest.approx(adjusted_rand_score(chosen.membership, vos.membership))


def test_a_clique_is_stable_and_the_arbitrary_arcs_of_a_ring_are_not():
    ring = np.roll(np.eye(40), 1, axis=0)
    stability = find_communities(
        network(sparse.block_diag([sparse.csr_array(np.ones((6, 6))), ring + ring.T])), Settings()
    ).stability
    assert stability[:6].min() == 1
    assert 0.5 < stability[6:].mean() < 0.9


@pytest.mark.parametrize("method", METHODS)
def test_the_seed_decides_and_the_callers_random_state_is_left_alone(method):
    settings, before = Settings(communities=method, seed=4), random.getstate()
    found = find_communities(NOISE, settings)
    assert random.getstate() == before
    random.random()
    assert find_communities(NOISE, settings).stability.equals(found.stability)


@pytest.mark.parametrize("method", METHODS)
def test_the_scale_of_the_weights_changes_nothing(method):
    values, settings = planted(np.arange(40) % 4, 0.5, 0), Settings(communities=method)
    small, large = (find_communities(network(values * factor), settings) for factor in (1e-12, 1e6))
    assert np.array_equal(small.membership, large.membership)


def test_searching_the_strongest_links_finds_the_same_groups(monkeypatch):
    monkeypatch.setattr("jatlas.analysis.mapping.communities.SEARCHED_ENTRIES", 0)
    monkeypatch.setattr("jatlas.analysis.mapping.communities.FEWEST_SEARCHED", 10)
    groups = np.arange(90) // 30 + 1
    assert np.array_equal(find_communities(network(planted(groups, 1, 0)), Settings()).membership, groups)


def test_a_network_without_links_has_no_quality():
    assert partitions(network(np.eye(3))).row(0) == ("leiden", 1, 0, None, None, None)


@pytest.mark.parametrize("delay", [0.02, 0.03, 0.05])
def test_ctrl_c_is_not_lost_in_a_search(delay):
    noise, pressed = network(planted(np.zeros(300), 0, 0)), threading.Timer(delay, _thread.interrupt_main)

    def search():
        pressed.start()
        while pressed.is_alive():
            find_communities(noise, Settings())

    with pytest.raises(KeyboardInterrupt):
        search()


def test_a_dense_network_without_groups_is_never_searched_in_full(monkeypatch):
    monkeypatch.setattr(communities, "SEARCHED_ENTRIES", 2_000)
    monkeypatch.setattr(communities, "FEWEST_SEARCHED", 10)
    graphs, make = [], communities._graph
    monkeypatch.setattr(communities, "_graph", lambda links: graphs.append(make(links)) or graphs[-1])
    upper = np.triu(np.random.default_rng(0).random((200, 200)), 1)
    found = find_communities(network(upper + upper.T), Settings())
    assert graphs[-1].vcount() > 100  # The cores.
    assert max(graph.ecount() for graph in graphs) <= 200 * 10
    assert communities.modularity(sparse.csr_array(upper + upper.T), found.membership, 1) > 0
