"""VOSviewer: one JSON file, or a map file with a network file."""

import html
import json
import re
from collections.abc import Iterator

import polars as pl

from jatlas.display.columns import MEAN_YEAR
from jatlas.export.graph import Graph
from jatlas.export.text import lines, one_line
from jatlas.runtime.watch import notify
from jatlas.storage.spreadsheet import csv_text

MOST_CLUSTERS = 1000


def document(graph: Graph) -> Iterator[bytes]:
    weights, scores = _weights_and_scores(graph)
    items = _items(graph).with_columns(weights=weights.to_struct(), scores=scores.to_struct())
    clusters = graph.nodes.filter(pl.col("community") <= MOST_CLUSTERS).unique("community").sort("community")
    config = {
        "terminology": {"item": "journal", "items": "journals", "cluster": "community", "clusters": "communities"},
        "color_schemes": {"cluster_colors": clusters.select(cluster="community", color="colour").to_dicts()},
    }
    yield f'{{"config": {json.dumps(config)},\n"network": {{\n'.encode()
    yield f'"clusters": {clusters.select(cluster="community", label="community_label").write_json()},\n'.encode()
    yield f'"items": {items.write_json()},\n"links": [\n'.encode()
    yield from lines(graph.links, '{{"source_id":{},"target_id":{},"strength":{}}}', ",\n")
    yield b"]}}\n"


def map_file(graph: Graph) -> list[bytes]:
    weights, scores = _weights_and_scores(graph)
    columns = [*weights.rename("weight<{}>".format), *scores.rename("score<{}>".format)]
    return [csv_text(_items(graph).with_columns(columns), "\t").encode()]


def network_file(graph: Graph) -> Iterator[bytes]:
    return lines(graph.links, "{}\t{}\t{}")


def _items(graph: Graph) -> pl.DataFrame:
    if beyond := (graph.nodes["community"] > MOST_CLUSTERS).sum():
        finding = "VOSviewer knows {clusters:,} clusters. The {journals:,} journals of further ones get no cluster."
        notify("too_many_clusters", finding, clusters=MOST_CLUSTERS, journals=beyond)
    return graph.nodes.select(
        label=pl.Series([_label(title) for title in graph.nodes["journal"]]),
        x="x",
        y="y",
        cluster=pl.when(pl.col("community") <= MOST_CLUSTERS).then("community"),
    ).with_row_index("id", 1)


def _weights_and_scores(graph: Graph) -> tuple[pl.DataFrame, pl.DataFrame]:
    """A weight sizes an item, and may be neither absent nor negative. A score colours it, and may be both."""
    weights = graph.measures.fill_null(0).select(pl.all().clip(0))
    if names := [column.name for column in graph.measures if not column.equals(weights[column.name])]:
        finding = "VOSviewer allows no absent or negative weight, so those of these columns were written as 0: {names}."
        notify("weights_set_to_zero", finding, "The scores of the same names are unchanged.", names=names)
    # The overlay opens with the first score.
    scores = graph.numbers[sorted(graph.numbers.columns, key=lambda name: not name.startswith(MEAN_YEAR))]
    return (
        weights.rename(lambda name: _masked(name, "[Ww]eight|[Cc]luster|[Ss]core")),
        scores.rename(lambda name: _masked(name, "[Ww]eight|[Cc]luster")),
    )


def _masked(name: str, words: str) -> str:
    """VOSviewer Online tells a column's kind by a word anywhere in its name, as in "CiteScore". Capitals hide it."""
    return re.sub(words, lambda match: match[0].upper(), one_line(name))


def _label(title: str) -> str:
    """VOSviewer Online reads HTML here and the desktop program does not, so a plain "&" is left as it is."""
    title = one_line(title)
    return html.escape(title, quote=False) if "<" in title or html.unescape(title) != title else title
