from types import SimpleNamespace

import polars as pl
import pytest

import jatlas
from jatlas.layers.layer import ARTICLE_LINKS
from jatlas.layers.text import neighbours, pmra, pruning
from jatlas.layers.text.neighbours import find_neighbours
from jatlas.layers.text.terms import count_terms
from jatlas.readers import read
from jatlas.settings import Settings

TEXTS = pl.DataFrame(
    {
        "title": ["Liver enzymes", "Liver enzymes in rats", "Rats and mazes", "Poetry"],
        "abstract": ["liver assay", None, None, None],
        "mesh": [["Liver"], [], [], []],
    }
)
CORPUS = SimpleNamespace(articles=pl.DataFrame({"journal_id": pl.Series([0, 1, 1, 2], dtype=pl.UInt32)}))


def found(related=(), **settings):
    related = pl.DataFrame(related, ARTICLE_LINKS, orient="row")
    return find_neighbours(CORPUS, count_terms(TEXTS), related, Settings(**settings))


def test_links_name_the_neighbour_and_its_journal():
    result = found()
    assert result.links.schema == ARTICLE_LINKS
    assert result.links.drop("score").rows() == [(0, 1, 1, 1), (1, 1, 0, 0), (1, 2, 2, 1), (2, 1, 1, 1)]
    assert (result.recall, result.rates) == (None, pmra.PUBLISHED_RATES)


@pytest.mark.parametrize(("exact", "recall"), [(False, 1.0), (True, None)])
def test_a_large_corpus_is_pruned_unless_exact_is_set(monkeypatch, exact, recall):
    monkeypatch.setattr(neighbours, "MOST_EXACT", 3)
    assert found(exact=exact).recall == recall


def test_large_journals_take_part_with_a_sample_unless_exact_is_set(field, monkeypatch):
    monkeypatch.setattr(neighbours, "MOST_SEARCHED", 100)
    monkeypatch.setattr(neighbours, "LEAST_RATION", 12)
    rows = pl.read_csv(field / "articles.csv")

    def searched(table, **settings):
        layered = jatlas.build(table, layers="content", shuffles=0, **settings)._data.layered
        links = layered.neighbours.links
        assert links["neighbour_id"].is_in(links["article_id"].implode()).all()
        return layered.corpus.articles[links["article_id"].unique()], layered.neighbours.ration

    sample, ration = searched(rows)
    assert (ration, sorted(sample["journal_id"].value_counts()["count"])) == (12, [2, *[12] * 18])
    assert searched(rows.filter(pl.col("year") < 2020))[0]["doi"].is_in(sample["doi"].implode()).mean() > 0.85
    sample, ration = searched(rows, exact=True)
    assert (ration, len(sample)) == (None, len(rows))


def test_an_update_searches_for_few_articles_and_finds_the_links_of_a_build(data, tmp_path, monkeypatch):
    monkeypatch.setattr(neighbours, "MOST_EXACT", 0)
    table = read(data / "pubmed" / "pubmed21n1298.xml.gz")[0].articles.drop_nulls("abstract").head(3_000)
    table = table.select("journal", "pmid", "title", "abstract")
    settings = {"layers": "content", "shuffles": 0, "min_articles": 20}
    jatlas.build(table.tail(-60), **settings).save(tmp_path)
    whole, asked, matches = jatlas.build(table, **settings), [], pruning.matches
    monkeypatch.setattr(pruning, "matches", lambda *given: asked.append(len(given[1])) or matches(*given))
    updated = jatlas.update(tmp_path, table.head(60))
    ours, theirs = (each._data.layered.neighbours.links.filter(pl.col("rank") <= 5) for each in (updated, whole))
    assert asked[-1] < 100
    assert len(ours.join(theirs, ["article_id", "neighbour_id"])) > 0.97 * len(theirs)
    new = whole._data.layered.corpus.articles.filter(pl.col("pmid").is_in(table["pmid"].head(60).implode()))
    to_new = theirs.filter(pl.col("neighbour_id").is_in(new["article_id"].implode()))
    assert len(ours.join(to_new, ["article_id", "neighbour_id"])) > 0.85 * len(to_new) > 100


def test_estimated_rates_are_used_and_recorded():
    result = found(estimate_pmra=True)
    assert result.rates == pytest.approx((3 / 7, 3 / 14))
    assert not result.links["score"].equals(found().links["score"])


def test_pubmeds_own_links_replace_the_search(caplog):
    result = found([(3, 2, None, 1, 5.0), (3, 1, 0, 0, 9.0), (3, 3, None, None, 4.0), (3, 21, 2, 1, 1.0)])
    assert result.links.rows() == [(3, 1, 0, 0, 9.0), (3, 2, None, 1, 5.0)]
    assert (result.recall, result.rates) == (None, None)
    assert "1 of the 4 articles" in caplog.text
