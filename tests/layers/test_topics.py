"""The layers that place journals among word vectors."""

import numpy as np
import polars as pl
import pytest
from scipy import sparse

import jatlas
from jatlas.layers.text.topic_space import spread_within
from jatlas.layers.text.word_vectors import _company
from tests.field import JOURNALS, TOPIC_OF


@pytest.mark.parametrize("contexts", [7, 12, 300])
def test_the_company_of_a_term_is_its_positive_mutual_information(monkeypatch, contexts):
    for name, value in {"CONTEXTS": contexts, "MIRRORED_AT_ONCE": 3, "TERMS_AT_ONCE": 5}.items():
        monkeypatch.setattr(f"jatlas.layers.text.word_vectors.{name}", value)
    used = (np.random.default_rng(0).random((40, 12)) < 0.4).astype(np.float32)
    together = sum(np.outer(row, row[:contexts]) / max(1, row[:contexts].sum()) for row in used)
    np.fill_diagonal(together, 0)
    joint = together / together.sum()
    expected = np.log(np.maximum(joint / np.outer(joint.sum(axis=1), joint.sum(axis=0)), 1))
    np.testing.assert_allclose(_company(sparse.csr_array(used)), expected, atol=1e-5)


def test_the_spread_is_the_pooled_covariance_within_journals():
    vectors, journals = np.random.default_rng(0).normal(size=(30, 4)).astype(np.float32), np.arange(30) % 3
    expected = np.mean([np.cov(vectors[journals == each].T, bias=True) for each in range(3)], axis=0)
    members = sparse.csr_array((np.ones(30), (journals, np.arange(30))))
    np.testing.assert_allclose(spread_within(members, vectors), expected, atol=1e-5)


def test_journals_that_share_no_word_are_joined_by_the_company_that_their_words_keep():
    random = np.random.default_rng(0)
    words = {field: [f"{field}{letter}x" for letter in "abcdefghijkl"] for field in ("moss", "tide", "wage")}
    vocabularies = {f"{field} early": each[:6] for field, each in words.items()}
    vocabularies |= {f"{field} late": each[6:] for field, each in words.items()}
    rows = [(name, " ".join(random.choice(each, 5))) for name, each in vocabularies.items() for _ in range(20)]
    rows += [
        (f"Small {field} {n}", " ".join(random.choice(each, 8))) for field, each in words.items() for n in range(40)
    ]
    atlas = jatlas.build(
        pl.DataFrame(rows, ["journal", "abstract"], orient="row"), layers="topics,vocabulary", min_articles=5
    )
    assert atlas.related(layer="vocabulary").is_empty()
    assert all(a.split()[0] == b.split()[0] for a, b in atlas.related(n=1, layer="topics")["journal", "related"].rows())


@pytest.mark.parametrize("layer", ["topics", "audience"])
def test_the_first_related_journals_are_of_the_same_topic(field_atlas, layer):
    pairs = field_atlas.related(n=3, layer=layer)["journal", "related"].rows()
    assert len(pairs) == 3 * len(JOURNALS)
    assert all(TOPIC_OF[a] == TOPIC_OF[b] for a, b in pairs)


def test_a_journal_that_no_article_cites_is_missing_from_audience(field):
    citations = pl.read_csv(field / "citations.csv").filter(pl.col("cited_journal") != "Pulse")
    atlas = jatlas.build(field / "articles.csv", citations=citations, layers="audience")
    assert set(atlas.to_scipy("audience")[1]) == set(JOURNALS) - {"Pulse"}


@pytest.mark.parametrize("titles", [["alpha"] * 4, ["alpha beta"] * 8, list("abcd"), ["alpha beta", "gamma delta"] * 4])
def test_texts_too_poor_for_topics_leave_the_other_layers(titles):
    journals = [f"Journal {'AB'[number % 2]}" for number in range(len(titles))]
    articles = pl.DataFrame({"journal": journals, "title": titles, "authors": "Varn, Tilda"}).with_row_index("id")
    assert jatlas.build(articles, min_articles=1).related("Journal A")["related"].to_list() == ["Journal B"]


def test_the_default_map_does_not_depend_on_the_titles_of_journals(field):
    articles = pl.read_csv(field / "articles.csv").select("journal", "title", "abstract", "authors")
    numbered = {
        title: f"Title {number:02}" for number, title in enumerate(sorted(set(articles["journal"]), key=str.lower))
    }
    real, renamed = (
        jatlas.build(each, shuffles=0)
        for each in (articles, articles.with_columns(pl.col("journal").replace(numbered)))
    )
    assert "names" not in real.layers
    np.testing.assert_allclose(renamed.network.matrix.toarray(), real.network.matrix.toarray(), atol=1e-9)


def test_the_methods_name_every_step_that_shapes_the_layer(field, tmp_path):
    jatlas.build(field / "articles.csv", layers="topics,vocabulary", shuffles=0).save(tmp_path / "out")
    page = (tmp_path / "out" / "report.html").read_text("utf-8")
    assert all(step in page for step in ("centred on the mean journal", "to the power 6", "from the same data"))
