"""What a build learns for `suggest`: within bounds, and without giving an abstract away."""

import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from polars.testing import assert_frame_equal
from scipy import sparse

from jatlas.corpus.assemble import assemble
from jatlas.layers.portraits.belonging import Sample, signs_of_fit
from jatlas.layers.portraits.likeness import Asked
from jatlas.layers.portraits.phrasing import learn_phrasing
from jatlas.layers.portraits.rations import rationed
from jatlas.settings import Settings
from tests.corpus.builders import articles


def members_of(sizes):
    return sparse.csr_array(
        (np.ones(sum(sizes)), np.arange(sum(sizes)), np.cumsum([0, *sizes])), (len(sizes), sum(sizes))
    )


@given(st.lists(st.integers(0, 30), min_size=1, max_size=8), st.integers(8, 100))
def test_only_the_largest_journals_are_cut_and_no_further_than_needed(sizes, budget):
    most = max(most for most in range(1, 31) if np.minimum(sizes, most).sum() <= budget)
    kept = rationed(members_of(sizes), budget)
    assert (kept.multiply(members_of(sizes)) > 0).sum(axis=1).tolist() == np.minimum(sizes, most).tolist()


def test_a_small_journal_tells_nothing_of_the_order_of_its_words():
    """Two small journals with the same words in another order get the same weights. Two larger ones do not."""
    rng = random.Random(0)
    abstracts = [[f"w{rng.choice('abcdefgh')}" for _ in range(30)] for _ in range(12)]
    written = abstracts + [words[::-1] for words in abstracts] + abstracts[:1] + [abstracts[0][::-1]]
    journals = "A" * 12 + "B" * 12 + "CD"
    rows = ({"journal": name, "abstract": " ".join(words)} for name, words in zip(journals, written, strict=True))
    learned = learn_phrasing(assemble([articles(*rows)], Settings(min_articles=1))[1].texts, members_of([12, 12, 1, 1]))
    phrases, weights = learned.phrases, learned.weights
    assert phrases["phrase"].str.contains(" ").sum() > 20
    assert np.corrcoef(weights[0], weights[1])[0, 1] < 0.5
    assert np.corrcoef(weights[2], weights[3])[0, 1] > 0.99


def test_an_article_is_tried_as_if_the_atlas_lacked_it():
    counts = sparse.csr_array(np.random.default_rng(0).geometric(0.9, (400, 300)) - 1)
    journals, asked = np.arange(400) % 7, Asked(counts[:1], counts[:1, :0], counts[:1, :0])
    within = signs_of_fit(Sample(journals, counts), asked, np.array([0]))
    without = signs_of_fit(Sample(journals[1:], counts[1:]), asked)
    assert_frame_equal(within.drop("agreement"), without.drop("agreement"), abs_tol=0.01)
    assert signs_of_fit(Sample(journals, counts), asked)["closeness"][0] != pytest.approx(
        without["closeness"][0], abs=0.1
    )


def test_words_of_one_journal_are_likelier_than_a_mixture_and_unknown_ones_are_novel():
    sample = Sample(np.repeat([0, 1], 50), sparse.csr_array(np.repeat([[1, 1, 0, 0], [0, 0, 1, 1]], 50, axis=0)))
    known = sparse.csr_array([[1, 1, 0, 0], [1, 0, 1, 0], [1, 0, 0, 0]])
    unknown = sparse.csr_array([[0, 0, 0], [0, 0, 0], [1, 1, 1]])
    signs = signs_of_fit(sample, Asked(known, unknown, known[:, :0]))
    assert signs["likelihood"][0] > signs["likelihood"][2] > 0 > signs["likelihood"][1]
    assert signs["novelty"].to_list() == pytest.approx([0, 0, 0.75**0.5])
