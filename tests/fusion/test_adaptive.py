import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

import jatlas
from jatlas.fusion.adaptive import place
from jatlas.fusion.methods import fuse_again, fuse_networks
from jatlas.fusion.trust import Jury, Vote
from jatlas.matrices.network import Network
from jatlas.settings import Settings

GROUPS = np.repeat(np.arange(8), 15)
LABELS = tuple(f"node {number:03}" for number in range(len(GROUPS)))


def planted(seed, signal=0.5, groups=GROUPS):
    matrix = np.random.default_rng(seed).random((len(groups),) * 2) ** 8 + signal * (groups[:, None] == groups)
    return matrix + matrix.T


def adaptive(layers, labels, k):
    fusion = fuse_networks(dict(zip("abcdefghijklmnop", layers, strict=False)), labels, Settings(k=k))
    return fusion.network.matrix, fusion.weights


def fused(*matrices):
    layers = [m if isinstance(m, Network) else Network(LABELS, sparse.csr_array(m)) for m in matrices]
    matrix, weights = adaptive(layers, LABELS, 5)
    return matrix.toarray(), weights


def precision(matrix):
    first = np.argsort(-(matrix - np.diag(np.diag(matrix))), axis=1)[:, :5]
    return (GROUPS[first] == GROUPS[:, None]).mean()


def test_fusion_beats_each_noisy_layer():
    layers = [planted(seed, 0.15) for seed in range(3)]
    assert precision(fused(*layers)[0]) > max(map(precision, layers)) + 0.3


def test_noise_and_shuffled_labels_get_almost_no_weight():
    shuffled = planted(4, groups=np.random.default_rng(0).permutation(GROUPS))
    weights = fused(planted(1), planted(2), planted(3, signal=0), shuffled)[1].mean(axis=0)
    assert weights[2] < 0.03
    assert weights[3] < 0.08


def test_of_two_layers_that_disagree_the_coherent_one_wins():
    assert fused(planted(1), planted(2, signal=0))[1][:, 0].mean() > 0.85


def test_weights_differ_by_node_where_a_layer_is_only_partly_sound():
    unsound = np.where(GROUPS < 4, GROUPS, 100 + np.arange(len(GROUPS)))
    weights = fused(planted(1), planted(2), planted(3, groups=unsound))[1][:, 2]
    assert weights[GROUPS < 4].mean() > 1.5 * weights[GROUPS >= 4].mean()


def test_layers_from_one_source_do_not_outvote_the_rest():
    layers = {name: Network(LABELS, sparse.csr_array(planted(seed))) for seed, name in enumerate("abcd")}
    alone, shared = (
        fuse_networks(layers, LABELS, Settings(), votes).weights.mean(axis=0)
        for votes in ({}, {"a": Vote("text"), "b": Vote("text"), "c": Vote("text", 2)})
    )
    np.testing.assert_allclose(alone, 0.25, atol=0.01)
    np.testing.assert_allclose(shared / shared[3], [3**-0.75, 3**-0.75, 2 * 3**-0.75, 1], atol=0.03)


def test_a_missing_node_rests_on_the_other_layers():
    partial = Network(LABELS, sparse.csr_array(planted(2))).on(LABELS[30:])
    matrix, weights = fused(planted(1), partial)
    assert (weights[:30] == [1, 0]).all()
    assert precision(matrix) > 0.95


def test_the_scale_of_a_layer_does_not_matter():
    np.testing.assert_allclose(fused(planted(1), 1e6 * planted(2))[0], fused(planted(1), planted(2))[0], atol=1e-9)


def test_one_layer_is_taken_as_it_is():
    layer = planted(1)
    np.testing.assert_array_equal(fused(layer)[0], layer - np.diag(np.diag(layer)))


def test_a_large_network_stays_sparse():
    groups = np.arange(1500) // 15
    layers = [sparse.csr_array(planted(seed, groups=groups)) for seed in (1, 2)]
    assert jatlas.fuse(layers, method="adaptive").nnz < 101 * len(groups)


def test_an_outside_node_is_placed_among_its_own():
    inside = np.arange(len(GROUPS)) % 15 > 0
    labels = tuple(np.array(LABELS)[inside])
    layers = [planted(seed, 0.3) for seed in (1, 2)]
    matrix, _ = adaptive([Network(LABELS, sparse.csr_array(layer)) for layer in layers], labels, 5)
    rows = [sparse.csr_array(layer[~inside][:, inside]) for layer in layers]
    nearest = place(rows, np.ones(2), matrix, k=5).argmax(axis=1)
    assert GROUPS[inside][nearest].tolist() == list(range(8))


def test_agreement_is_pearsons_correlation_with_the_other_layers():
    own, *others = (np.triu(planted(seed) * (planted(seed) > 0.1), 1) for seed in (1, 2, 3, 4))
    rest = sum(layer + layer.T for layer in others[1:])
    expected = [np.corrcoef(np.delete(own[row], row), np.delete(rest[row], row))[0, 1] for row in range(100)]
    jury = Jury([sparse.csr_array(layer) for layer in (own, *others)])
    np.testing.assert_allclose(jury.agreement(0, [2, 3])[:100], expected)


@pytest.mark.parametrize("names", ["ca", "b", "abc"])
@pytest.mark.parametrize("weights", [None, {"a": 2, "c": 0.5}])
def test_fusing_again_equals_fusing_afresh(names, weights):
    layers = {name: Network(LABELS, planted(seed, 0.1 * seed)) for seed, name in enumerate("abc")}
    fusion = fuse_networks(layers, LABELS, Settings(weights=weights), {"a": Vote("text"), "b": Vote("text")})
    some, settings = {name: layers[name] for name in names}, Settings(k=3, weights=weights)
    afresh = fuse_networks(some, LABELS, settings, fusion.votes).network.matrix
    assert (fuse_again(some, fusion, settings).matrix != afresh).nnz == 0


@given(st.integers(1, 25), st.integers(2, 4), st.floats(0, 1), st.integers(1, 30), st.integers(0, 99))
def test_any_layers_give_a_symmetric_matrix_in_range(nodes, count, density, k, seed):
    random, labels = np.random.default_rng(seed), tuple(map(str, range(nodes)))
    halves = [sparse.random_array((nodes, nodes), density=density, rng=random) for _ in range(count)]
    matrix, weights = adaptive([Network(labels, (half + half.T).tocsr()) for half in halves], labels, k)
    assert (matrix != matrix.T).nnz == 0
    assert ((matrix.data > 0) & (matrix.data < 1 + 1e-9)).all()
    assert weights.sum(axis=1) == pytest.approx(1)
    assert (weights >= 0).all()
