import gzip
import re
from collections import Counter, defaultdict

import networkx as nx
import numpy as np
import polars as pl
import pytest

import jatlas
from jatlas.analysis.mapping import betweenness
from jatlas.analysis.mapping.centrality import centralities


def by_networkx(graph):
    nx.set_edge_attributes(graph, {(a, b): 1 / weight for a, b, weight in graph.edges(data="weight")}, "length")
    return {
        "link_strength": dict(graph.degree(weight="weight")),
        "degree": dict(graph.degree),
        "betweenness": nx.betweenness_centrality(graph, weight="length"),
        "pagerank": nx.pagerank(graph, tol=1e-13, max_iter=1000),
    }


def assert_as_networkx(table, graph):
    for name, expected in by_networkx(graph).items():
        assert dict(table["journal", name].rows()) == pytest.approx(expected, abs=1e-9), name


@pytest.mark.parametrize("seed", range(8))
def test_centralities_equal_those_of_networkx(seed):
    """Sparse and dense, with lone journals, and with weights so few that many paths tie."""
    random, n = np.random.default_rng(seed), [2, 3, 40, 60][seed % 4]
    weights = random.choice([0.25, 0.5, 1], (n, n)) if seed < 4 else random.random((n, n)) ** 6
    upper = np.triu(weights * (random.random((n, n)) < [1, 0.5, 0.04, 1][seed % 4]), 1)
    table = centralities(jatlas.Network(list(map(str, range(n))), upper + upper.T + np.eye(n)))
    assert_as_networkx(table.with_row_index("journal"), nx.from_numpy_array(upper + upper.T))


@pytest.mark.parametrize(
    "graph",
    [
        nx.grid_2d_graph(9, 9),
        nx.cycle_graph(100),
        nx.complete_bipartite_graph(135, 135),  # So many paths tie that their steps outgrow the first room.
        nx.disjoint_union_all([nx.barbell_graph(15, 5), nx.empty_graph(3), nx.star_graph(40)]),
    ],
)
def test_betweenness_holds_on_long_paths_and_across_several_groups_of_sources(graph):
    order = np.random.default_rng(0).permutation(len(graph))
    matrix = nx.to_numpy_array(graph)[order][:, order]
    table = centralities(jatlas.Network(list(map(str, range(len(graph)))), matrix))
    assert_as_networkx(table.with_row_index("journal"), nx.from_numpy_array(matrix))


@pytest.mark.parametrize("share", [0, 1])
def test_betweenness_is_the_same_whether_detoured_links_are_dropped_or_passed_over(monkeypatch, share):
    monkeypatch.setattr(betweenness, "WORTH_A_COPY", share)
    upper = np.triu(np.random.default_rng(3).random((70, 70), np.float32) ** 3, 1)
    table = centralities(jatlas.Network(list(map(str, range(70))), upper + upper.T))
    expected = by_networkx(nx.from_numpy_array((upper + upper.T).astype(float)))["betweenness"]
    assert table["betweenness"].to_list() == pytest.approx(list(expected.values()), abs=1e-9)


@pytest.mark.parametrize("layer", [None, "editors"])
def test_the_table_describes_the_graph_that_is_exported(layer):
    atlas = jatlas.build_demo("economics")
    assert_as_networkx(atlas.indicators(layer=layer), atlas.to_networkx(layer))


def test_citations_years_and_h_index_of_a_real_export(data):
    file = data / "archaeology" / "savedrecs-10.txt.gz"
    counts, years = defaultdict(list), defaultdict(list)
    for record in gzip.decompress(file.read_bytes()).decode().split("\nER")[:-1]:
        source, cited, year = (re.search(rf"\n{tag} (.*(?:\n   .*)*)", record)[1] for tag in ("SO", "TC", "PY"))
        counts[" ".join(source.split())].append(int(cited))
        years[" ".join(source.split())].append(int(year))
    atlas = jatlas.build(file, layers="coupling", shuffles=0)
    whole = [row for row in atlas.indicators().to_dicts() if row["articles"] == len(counts[row["journal"]])]
    assert len(whole) > 10
    for row in whole:
        own = counts[row["journal"]]
        assert row["citations"] == sum(own)
        assert row["h_index"] == max(h for h in range(len(own) + 1) if sum(count >= h for count in own) >= h)
        assert row["mean_year"] == pytest.approx(np.mean(years[row["journal"]]))
    assert_as_networkx(atlas.journals, atlas.to_networkx())


def articles(**columns):
    journals = ["Moss Studies"] * 3 + ["Fern Review"] * 3
    titles = [f"Spores and shade {word}" for word in ("one", "two", "three", "four", "five", "six")]
    return pl.DataFrame({"journal": journals, "title": titles, "authors": "Varn, Tilda", **columns})


def test_what_the_input_cannot_tell_is_empty_and_not_zero():
    table = jatlas.build(articles(), min_articles=1).indicators()
    assert table.select("citations", "local_citations", "mean_year", "h_index").count().row(0) == (0, 0, 0, 0)


def test_references_are_counted_for_the_journal_that_they_cite():
    cited = ["Fern Review; Fern Review", "Fern Review", "Palm Letters", None, None, None]
    table = jatlas.build(articles(cited_journals=cited), min_articles=1).indicators()
    assert dict(table["journal", "local_citations"].rows()) == {"Fern Review": 3, "Moss Studies": 0}


def test_a_column_of_the_user_keeps_its_name():
    listed = pl.DataFrame({"journal": ["Moss Studies", "Fern Review"], "citations": [900, 800]})
    atlas = jatlas.build(articles(times_cited=[5, 2, 0, 1, 1, 1]), journals=listed)
    assert atlas.journals["citations", "citations (computed)"].rows() == [(800, 3), (900, 7)]
    assert atlas.indicators()["journal", "citations", "h_index"].rows() == [
        ("Fern Review", 3, 1),
        ("Moss Studies", 7, 2),
    ]


def test_the_most_frequent_headings_count_articles_and_leave_out_check_tags():
    mesh = ["Humans; Spores/growth; Spores/genetics", "Humans; Bryophyta", "Humans; Bryophyta", "Ferns", "Ferns", None]
    table = jatlas.build(articles(mesh=mesh), min_articles=1).journals
    assert dict(table["journal", "mesh"].rows()) == {"Moss Studies": ["Bryophyta", "Spores"], "Fern Review": ["Ferns"]}


def test_a_journal_is_new_only_if_the_earlier_years_should_have_had_it():
    sizes = {("Moss Studies", 1901): 1, ("Moss Studies", 2020): 20, ("Fern Review", 2020): 20}
    sizes |= {("Moss Studies", 2021): 20, ("Palm Letters", 2021): 10, ("Reed Notes", 2021): 1}
    rows = [(journal, year, f"Spores {number}") for number, (journal, year) in enumerate(Counter(sizes).elements())]
    atlas = jatlas.build(pl.DataFrame(rows, ["journal", "year", "title"], orient="row"), min_articles=5)
    assert atlas.newcomers().rows() == [
        (1901, 1, 1, 1, 0, []),
        (2020, 40, 2, 1, 0, []),
        (2021, 31, 3, 2, 1, ["Palm Letters"]),
    ]
