import math

import numpy as np
import polars as pl
import pytest
from scipy import sparse

from jatlas.errors import JatlasError
from jatlas.layers.text import pmra
from jatlas.layers.text.search import nearest
from jatlas.layers.text.terms import count_terms
from jatlas.readers.reading import read
from jatlas.text.boilerplate import bare_abstract, bare_title
from jatlas.text.counting import TEXTS
from tests.layers.text import naive


def terms_of(*articles):
    return count_terms(pl.DataFrame(list(articles), schema=TEXTS))


def test_weights_equal_the_worked_example():
    counts = sparse.csr_array(np.array([[1, 2, 3, 5, 89], [0, 0, 0, 0, 1]], np.uint16))
    weights = pmra.weights(counts).toarray()[0]
    assert weights[:4] / math.sqrt(math.log(2)) == pytest.approx([0.2891, 0.4076, 0.5380, 0.7693], abs=5e-5)
    assert weights[4] == 0  # Every article has the term.


def test_very_long_texts_still_find_each_other():
    counts = np.array([[1, 60_000, 0, 0], [1, 0, 60_000, 0], [0, 0, 0, 1]], np.uint16)
    weights = pmra.weights(sparse.csr_array(counts))
    assert np.isfinite(weights.data).all()
    assert nearest(weights, 1).select("query", "document").rows() == [(0, 1), (1, 0)]


@pytest.mark.parametrize("rates", [pmra.PUBLISHED_RATES, (0.03, 0.01)])
def test_nearest_real_articles_equal_the_naive_ones(data, rates, monkeypatch):
    monkeypatch.setattr(pmra, "ARTICLES_AT_ONCE", 16)
    articles = read(next((data / "exports" / "pubmed").glob("*.nbib*")))[0].articles.select(*TEXTS)
    articles = articles.with_columns(bare_title(pl.col("title")), bare_abstract(pl.col("abstract")))
    products = naive.similarities(naive.weigh([naive.count(**article) for article in articles.to_dicts()], *rates))
    np.fill_diagonal(products, 0)
    expected = naive.nearest(products, 5)
    found = nearest(pmra.weights(count_terms(articles).counts, rates), 5)
    assert found.drop("score").rows() == [row[:3] for row in expected]
    assert found["score"].to_list() == pytest.approx([row[3] for row in expected], rel=1e-5)


def test_rates_follow_the_formula_and_ignore_articles_without_headings():
    terms = terms_of(
        {"abstract": "liver livers liver rat diet", "mesh": ["Liver Diseases"]},  # Length 6, with the heading.
        {"abstract": "rat rats surgery gene", "mesh": ["Rats/surgery"]},  # Length 6, with two forms of it.
        {"abstract": "liver gene gene gene"},
    )
    assert pmra.estimate_rates(terms) == pytest.approx(((3 + 2 + 1) / (6 + 2 * 6), (1 + 1 + 1) / (2 * 6 + 6)))


@pytest.mark.parametrize("articles", [[], [{"title": "Liver"}], [{"title": "Liver", "mesh": ["Liver"]}]])
def test_rates_need_headings_and_other_words(articles):
    with pytest.raises(JatlasError, match="needs articles with MeSH headings"):
        pmra.estimate_rates(terms_of(*articles))


def test_rates_that_would_turn_the_model_upside_down_are_refused():
    with pytest.raises(JatlasError, match="no more frequent"):
        pmra.estimate_rates(terms_of({"abstract": "liver rat rat rat", "mesh": ["Liver"]}))
