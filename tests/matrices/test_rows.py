import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from scipy import sparse

from jatlas.matrices import blocks, links, rows
from jatlas.matrices.network import Network
from jatlas.matrices.ranking import first_with, in_lists, leading, ranked, strongest, strongest_cells, strongest_names
from jatlas.matrices.rows import entrywise

tied = arrays(float, array_shapes(min_dims=2, max_dims=2, max_side=9), elements=st.sampled_from([0.0, 1.0, 2.0, 3.0]))


@given(tied, st.integers(1, 10))
def test_ranking_equals_a_stable_sort(matrix, n):
    expected = [
        (row, rank, column, values[column])
        for row, values in enumerate(matrix)
        for rank, column in enumerate(np.argsort(-values, kind="stable")[:n], start=1)
        if values[column]
    ]
    assert ranked(sparse.csr_array(matrix), n).rows() == expected


@given(tied, st.integers(1, 10))
def test_the_leading_values_are_those_of_a_stable_sort(matrix, n):
    assert leading(matrix[0], n).tolist() == [at for at in np.argsort(-matrix[0], kind="stable")[:n] if matrix[0, at]]


@given(st.lists(st.integers(0, 5)), st.lists(st.integers(0, 6)))
def test_a_key_is_found_at_its_first_place(keys, asked):
    found = first_with(np.array(keys, int), np.array(asked, int))
    assert found.tolist() == [keys.index(key) if key in keys else -1 for key in asked]


@given(st.lists(st.lists(st.none() | st.text("ab"), max_size=4), max_size=5))
def test_values_are_cut_into_their_lists(lists):
    values = pl.Series([value for own in lists for value in own], dtype=pl.String)
    assert in_lists(values, np.array([len(own) for own in lists], int)).to_list() == lists


def by_sorting(dense, n):
    return dense * (np.argsort(np.argsort(-dense, axis=1, kind="stable"), axis=1) < n)


@given(tied, st.integers(1, 10))
def test_the_strongest_cells_are_those_of_a_stable_sort(matrix, n):
    assert strongest_cells(matrix, n).toarray().tolist() == by_sorting(matrix, n).tolist()


def test_ties_go_by_column_in_whatever_order_entries_are_stored():
    matrix = sparse.csr_array(([1.0, 0, 1, 2, 1, 5], [4, 0, 3, 2, 1, 0], [0, 5, 6]))
    assert strongest(matrix, 2).toarray().tolist() == [[0, 1, 2, 0, 0], [5, 0, 0, 0, 0]]


@pytest.mark.parametrize("compiled", [True, False])
@pytest.mark.parametrize(("n", "density"), [(1, 0.3), (4, 0.05), (7, 0.6), (40, 0.3)])
def test_products_in_blocks_equal_the_whole_product(monkeypatch, n, density, compiled):
    """Whole numbers, so that many tie."""
    monkeypatch.setattr(rows, "PRODUCTS_AT_ONCE", 100)
    left, right = (sparse.random_array((m, 20), density=density, rng=m, format="csr").ceil() for m in (50, 30))
    whole, lift = (left @ right.T).toarray(), np.arange(30) ** 2
    assert (rows.row_products(left, right, n, compiled=compiled).toarray() == by_sorting(whole, n)).all()
    lifted = rows.row_products(left, right, n, lambda block, _: rows.scale(block, columns=lift), compiled)
    assert (lifted.toarray() == by_sorting(whole * lift, n)).all()


def test_links_are_chosen_in_blocks_without_the_diagonal(monkeypatch):
    monkeypatch.setattr(blocks, "BLOCK_ENTRIES", 100)
    dense = np.random.default_rng(0).random((30, 30))
    bare = dense + dense.T - np.diag(2 * dense.diagonal())
    matrix, roots = sparse.csr_array(bare + 5 * np.eye(30)), np.sqrt(bare.sum(axis=1))
    assert (links.strongest_links(matrix, 3).toarray() == by_sorting(bare, 3)).all()
    np.testing.assert_allclose(
        links.strongest_balanced(matrix, 3).toarray(), by_sorting(bare / np.outer(roots, roots), 3)
    )


def test_matrices_are_rearranged_in_blocks(monkeypatch):
    monkeypatch.setattr(blocks, "BLOCK_ENTRIES", 50)
    dense, groups = np.random.default_rng(0).integers(0, 3, (20, 20)), np.arange(20) % 3
    matrix, members = sparse.csr_array(dense), groups == np.arange(2)[:, None]
    assert (blocks.regrouped(matrix, sparse.csr_array(members)).toarray() == members @ dense @ members.T).all()
    same = (groups[:, None] == groups) & ~np.eye(20, dtype=bool)
    assert (links.within_groups(matrix, groups, np.arange(20.0)) == (dense * same) @ np.arange(20)).all()
    order = [7, 20, 3, 19, 3, *range(8, 15)]
    picked = Network(tuple(map(str, range(20))), matrix).on(list(map(str, order)))
    assert (picked.matrix.toarray() == np.pad(dense, (0, 1))[order][:, order]).all()


def test_names_come_strongest_first():
    matrix = sparse.csr_array([[1.0, 3, 2], [0, 0, 0]])
    assert strongest_names(matrix, pl.Series(["a", "b", "c"]), 2).to_list() == [["b", "c"], []]


def test_networks_align_by_label():
    network = Network(("a", "b"), sparse.csr_array([[1.0, 2], [2, 3]]))
    assert network.on(["b", "x", "a"]).matrix.toarray().tolist() == [[3, 0, 2], [0, 0, 0], [2, 0, 1]]
    assert network.within(["b", "x", "a"]).labels == ("b", "a")


@pytest.mark.parametrize("seed", range(3))
def test_the_compiled_entrywise_product_is_numpys(seed, monkeypatch):
    monkeypatch.setattr("jatlas.matrices.rows.MANY_ENTRIES", 0)
    left, right = (sparse.random_array((30, 50), density=0.3, format="csr", rng=2 * seed + side) for side in (0, 1))
    assert np.array_equal(entrywise(left, right).toarray(), left.toarray() * right.toarray())
