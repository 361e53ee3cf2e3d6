"""The compiled sums against plain products."""

import numpy as np
import pytest
from scipy import sparse

from jatlas.layers.text import journal_sums
from jatlas.layers.text.journal_sums import journal_blocks, term_uses, tf_idf_sums


@pytest.mark.parametrize("density", [0, 0.1, 1])
@pytest.mark.parametrize("shape", [(6, 40, 30), (1, 9, 1), (0, 5, 4), (3, 0, 4), (3, 5, 0)])
def test_the_sums_are_those_of_scipy(shape, density):
    (journals, articles, terms), random = shape, np.random.default_rng(0)
    weights = random.random((journals, articles)) * (random.random((journals, articles)) < 0.4)
    dense = random.choice([1, 2, 7, 2**16 - 1], (articles, terms)) * (random.random((articles, terms)) < density)
    members, counts = sparse.csr_array(weights), sparse.csr_array(dense.astype(np.uint16))
    rarities, some = random.random(terms) * (np.arange(terms) != 3), random.permutation(terms)[: terms // 2]

    uses = members.sign() @ (dense > 0)
    np.testing.assert_array_equal(term_uses(members.sign(), counts).toarray(), uses)
    np.testing.assert_array_equal(term_uses(members.sign(), counts, some).toarray(), uses[:, some])
    vectors = (dense > 0) * (1 + np.log(dense.clip(1))) * rarities
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-12)
    np.testing.assert_allclose(tf_idf_sums(members, counts, rarities).toarray(), members @ vectors, rtol=1e-5)


def test_the_blocks_hold_each_journal_once(monkeypatch):
    monkeypatch.setattr(journal_sums, "ARTICLES_AT_ONCE", 4)
    blocks = journal_blocks(sparse.csr_array(np.arange(9) < np.array([[0], [9], [1], [1], [0], [3]])))
    assert len(blocks) > 1
    assert np.concatenate(blocks).tolist() == [*range(6)]
