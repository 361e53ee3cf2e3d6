"""Other libraries, and jatlas's own readers, find the atlas in what it exports."""

import csv
import dataclasses
import html
import json
import re

import igraph
import lxml.html
import networkx as nx
import numpy as np
import openpyxl
import polars as pl
import pytest

from jatlas import Atlas, Watch
from jatlas.display.style import community_colours
from jatlas.export import excel, vosviewer
from jatlas.export.convert import to_igraph, to_scipy
from jatlas.readers import read
from tests.storage.samples import HOSTILE, TITLES, sample


def export(contents, *arguments, **options):
    return Atlas(contents).export(*arguments, **options)


@dataclasses.dataclass
class Case:
    contents: object
    layer: str | None

    def __post_init__(self):
        network = self.contents.layered.layers[self.layer].network if self.layer else self.contents.network
        self.titles = [title.translate(dict.fromkeys(range(32), " ")) for title in network.labels]
        self.matrix = network.matrix.toarray()
        self.weights = self.matrix * (1 - np.eye(len(network)))
        self.journals = self.contents.journals.filter(pl.col("journal").is_in(network.labels))
        self.communities = self.journals["community"].to_list()

    def export(self, to, path, **options):
        return export(self.contents, to, path, layer=self.layer, **options)


@pytest.fixture(
    scope="module", params=[(TITLES, None), (TITLES, "editors"), (HOSTILE, None)], ids=["fused", "layer", "odd"]
)
def case(request):
    titles, layer = request.param
    return Case(sample(titles=titles), layer)


def dense(size, links):
    matrix = np.zeros((size, size))
    for source, target, weight in links:
        matrix[int(source) - 1, int(target) - 1] += float(weight)
    return matrix + matrix.T


@pytest.mark.parametrize("to", ["gexf", "graphml"])
def test_networkx_reads_the_xml_formats(case, tmp_path, to):
    graph = getattr(nx, f"read_{to}")(*case.export(to, tmp_path))
    nodes = list(graph.nodes.values())
    assert not graph.is_directed()
    assert [node["label"] for node in nodes] == case.titles
    assert [node["community"] for node in nodes] == case.communities
    assert [node.get("impact factor") for node in nodes] == case.journals["impact factor"].to_list()
    np.testing.assert_array_equal(nx.to_numpy_array(graph), case.weights)
    looks = [node["viz"]["position"] | node["viz"]["color"] if to == "gexf" else node for node in nodes]
    assert [(look["x"], look["y"]) for look in looks] == case.journals.select("x", "y").rows()
    colours = community_colours(case.contents.journals, case.contents.communities)
    assert ["#{r:02x}{g:02x}{b:02x}".format(**look) for look in looks] == [colours[c - 1] for c in case.communities]


def test_igraph_reads_graphml(case, tmp_path):
    graph = igraph.Graph.Read_GraphML(str(*case.export("graphml", tmp_path)))
    assert (graph.vs["label"], graph.vs["community"]) == (case.titles, case.communities)
    np.testing.assert_array_equal(graph.get_adjacency_sparse("weight").toarray(), case.weights)


def test_networkx_and_igraph_read_pajek(case, tmp_path):
    net, clu, vec = case.export("pajek", tmp_path / "map.net")
    first, second = nx.read_pajek(net), igraph.Graph.Read_Pajek(str(net))
    assert list(map(html.unescape, first)) == list(map(html.unescape, second.vs["name"])) == case.titles
    np.testing.assert_array_equal(nx.to_numpy_array(first), case.weights)
    np.testing.assert_array_equal(second.get_adjacency_sparse("weight").toarray(), case.weights)
    assert all(0 < value < 1 for value in second.vs["x"] + second.vs["y"])
    assert clu.read_text().split() == ["*Vertices", str(len(case.titles)), *map(str, case.communities)]
    assert np.loadtxt(vec, skiprows=1).tolist() == case.journals["articles"].to_list()


def test_vosviewer_json_keeps_to_its_rules(case, tmp_path):
    (path,) = case.export("vosviewer", tmp_path, size="Impact Factor")
    network = json.loads(path.read_bytes(), parse_constant=pytest.fail)["network"]
    items = network["items"]
    assert [(item["id"], html.unescape(item["label"])) for item in items] == list(enumerate(case.titles, 1))
    assert [item["cluster"] for item in items] == case.communities
    assert {cluster["cluster"] for cluster in network["clusters"]} == set(case.communities)
    impact = case.journals["impact factor"]
    assert [next(iter(item["weights"].values())) for item in items] == impact.fill_null(0).to_list()
    assert [item["scores"]["impact factor"] for item in items] == impact.to_list()
    assert all(link["strength"] > 0 for link in network["links"])
    np.testing.assert_array_equal(dense(len(items), (link.values() for link in network["links"])), case.weights)


def test_vosviewer_map_and_network_files(case, tmp_path):
    paths = case.export("vosviewer", tmp_path / "x.txt")
    assert [path.name for path in paths] == ["x-map.txt", "x-network.txt"]
    items = list(csv.DictReader(paths[0].read_text("utf-8").splitlines(), delimiter="\t"))
    assert [html.unescape(item["label"]) for item in items] == [
        "'" * (title[0] in "=@") + title for title in case.titles
    ]
    assert [int(item["cluster"]) for item in items] == case.communities
    assert all(float(item["weight<impact factor>"]) >= 0 for item in items)
    np.testing.assert_array_equal(dense(len(items), np.loadtxt(paths[1])), case.weights)


def test_vosviewer_gets_no_cluster_past_its_last(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(vosviewer, "MOST_CLUSTERS", 2)
    (path,) = export(sample(), "vosviewer", tmp_path)
    assert {item["cluster"] for item in json.loads(path.read_bytes())["network"]["items"]} == {1, 2, None}
    assert "get no cluster" in caplog.text


def test_the_matrix_is_exact_and_has_no_formula(case, tmp_path):
    (path,) = case.export("matrix", tmp_path)
    with path.open(encoding="utf-8-sig", newline="") as file:
        header, *rows = csv.reader(file)
    assert header == ["", *(row[0] for row in rows)]
    assert [label.removeprefix("'") for label in header[1:]] == case.journals["journal"].to_list()
    assert not any(label.startswith(("=", "@")) for label in header)
    np.testing.assert_array_equal(np.array([row[1:] for row in rows], dtype=float), case.matrix)


@pytest.mark.parametrize(
    ("to", "name"), [("matrix", "x.csv"), ("pajek", "x.net"), ("vosviewer", "x.json"), ("vosviewer", "x.txt")]
)
def test_jatlas_reads_its_own_exports(case, tmp_path, to, name):
    (records,) = read(case.export(to, tmp_path / name)[0], "layer")
    titles = [title.rstrip(" .\x01") for title in records.network.labels]
    order = [titles.index(title.rstrip(" .")) for title in case.titles]
    found = records.network.matrix.toarray()[np.ix_(order, order)]
    np.testing.assert_allclose(found, case.matrix if to == "matrix" else case.weights, rtol=1e-14)


def test_the_workbook_has_text_as_text_and_numbers_as_numbers(case, tmp_path):
    book = openpyxl.load_workbook(*case.export("xlsx", tmp_path))
    assert {"journals", "related", "communities", "contribution", "settings"} < set(book.sheetnames)
    cells = [cell for sheet in book for row in sheet for cell in row]
    assert not [cell for cell in cells if cell.data_type == "f" or cell.hyperlink]
    columns = {name: values for name, *values in zip(*book["journals"].values, strict=True)}
    assert columns["journal"][-len(case.titles) :] == case.titles
    assert columns["community"] == case.contents.journals["community"].to_list()
    best = next(row for row in book["related"].values if row[0] == case.titles[1])
    assert best[2:4] == (case.titles[case.weights[1].argmax()], pytest.approx(case.weights[1].max(), rel=5e-4))


def test_a_long_table_goes_on_in_further_sheets(tmp_path, monkeypatch):
    monkeypatch.setattr(excel, "ROWS_PER_SHEET", 5)
    titles = ("<r>&</r>", "{=1+1}", *TITLES[2:])
    book = openpyxl.load_workbook(*export(sample(titles=titles), "xlsx", tmp_path))
    found = [row[0].strip() for name in ("journals", "journals 2") for row in list(book[name].values)[1:]]
    assert tuple(found) == titles


def test_conversions(case):
    matrix, titles = to_scipy(case.contents, case.layer)
    np.testing.assert_array_equal(matrix.toarray(), case.matrix)
    graph = to_igraph(case.contents, case.layer)
    assert graph.vs["name"] == titles == case.journals["journal"].to_list()
    assert graph.vs["community"] == case.communities
    np.testing.assert_array_equal(graph.get_adjacency_sparse("weight").toarray(), case.weights)


def test_links_keeps_each_journals_strongest(case, tmp_path):
    graph = nx.read_graphml(*case.export("graphml", tmp_path, links=1))
    is_best = case.weights == case.weights.max(axis=1, keepdims=True)
    np.testing.assert_array_equal(nx.to_numpy_array(graph), case.weights * (is_best | is_best.T))


def test_a_users_column_cannot_displace_one_of_the_formats(tmp_path):
    contents = sample()
    journals = contents.journals.with_columns(label=pl.lit("A"), size=pl.int_range(8) * 1.0, **{"field-weighted": 2.0})
    contents = dataclasses.replace(contents, journals=journals)
    nodes = list(nx.read_graphml(*export(contents, "graphml", tmp_path, size="size")).nodes.values())
    assert (nodes[0]["label"], nodes[0]["label (own)"]) == (TITLES[0], "A")
    assert nodes[1]["size"] < nodes[6]["size"]
    item = json.loads(export(contents, "vosviewer", tmp_path)[0].read_bytes())["network"]["items"][0]
    assert not any("weight" in name for name in item["scores"])


def test_weights_that_vosviewer_cannot_take_are_named(tmp_path):
    atlas = sample()
    row = pl.int_range(pl.len())
    journals = atlas.journals.with_columns(growth=row - 1, fee=pl.when(row > 0).then(9), issues=row)
    with Watch(on_notice=lambda notice: None) as watch:
        export(dataclasses.replace(atlas, journals=journals), "vosviewer", tmp_path / "map.json")
    [notice] = watch.notices
    assert {"growth", "fee", "issues", "articles"} & set(notice.facts["names"]) == {"growth", "fee"}


def test_vosviewer_online_takes_no_title_for_markup_and_no_weight_for_a_score(tmp_path):
    titles = ("<b>Bold</b> & Co", "Fish &amp; Chips", "Science & Society", *TITLES[3:])
    atlas = sample(titles=titles)
    atlas = dataclasses.replace(atlas, journals=atlas.journals.rename({"impact factor": "CiteScore"}))
    items = json.loads(export(atlas, "vosviewer", tmp_path / "map.json")[0].read_bytes())["network"]["items"]
    assert [lxml.html.fromstring(f"<p>{item['label']}</p>").text for item in items] == list(titles)
    assert items[2]["label"] == "Science & Society"
    assert "CiteScore" in items[1]["scores"]
    assert {"CiteSCORE", "articles"} < items[1]["weights"].keys()
    header = export(atlas, "vosviewer", tmp_path / "map.txt")[0].read_text("utf-8").splitlines()[0].split("\t")
    assert [name for name in header if name.startswith("weight") and re.search("[Ss]core", name)] == []


def test_a_text_too_long_for_one_cell_goes_on_in_the_next(tmp_path):
    atlas, text = sample(), "".join(f"{number} " for number in range(15_000)).strip()
    atlas = dataclasses.replace(atlas, journals=atlas.journals.with_columns(scope=pl.lit(text)))
    header, row, *_ = openpyxl.load_workbook(export(atlas, "xlsx", tmp_path / "a.xlsx")[0])["journals"].values
    assert header[-3:] == ("scope", "scope (part 2)", "scope (part 3)")
    assert "".join(row[-3:]) == text
