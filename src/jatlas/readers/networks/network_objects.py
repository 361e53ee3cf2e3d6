"""Ready-made layers from a Network, a square data frame or a graph. Their numbers never become text."""

import re
from collections.abc import Mapping, Sequence
from numbers import Real
from typing import Any

import numpy as np
import polars as pl

from jatlas.errors import InputError
from jatlas.matrices.checking import labelled_matrix
from jatlas.readers.networks.links import check_nodes, layer, matrix_layer, refuse_named_distances
from jatlas.readers.records import Records
from jatlas.readers.tables import frames, headers
from jatlas.readers.tables.grid import TOTAL
from jatlas.readers.tables.table import header_key, quoted

Attributes = Mapping[Any, Any]


def as_square(name: str, frame: Any) -> pl.DataFrame | None:
    """The frame with its row labels first, if it is meant as a matrix: all numbers, and no table of links."""
    header, columns = frames.columns_of(name, frame)
    keys = set(map(header_key, header))
    is_links = all(keys & set(map(header_key, end)) for end in (headers.FROM, headers.TO))
    if is_links or len(columns) < 2 or not all(column.dtype.is_numeric() for column in columns[1:]):
        return None
    if len(columns) == len(columns[0]) and columns[0].dtype.is_numeric():
        raise InputError(name, "its rows have no labels. Name the journals in the index or in a first column.")
    if len(set(header[1:])) < len(header[1:]):
        raise InputError(name, "two columns have the same label. Give each journal only one.")
    return pl.DataFrame(dict(zip(["\0", *header[1:]], columns, strict=True)))


def read_square(name: str, format: str, given: Any) -> Records:
    labels, matrix = labelled_matrix(name, given)
    if re.match(TOTAL, labels[-1]):
        labels, matrix = labels[:-1], matrix[:-1, :-1]
    return matrix_layer(name, format, _titles(name, labels), matrix)


def is_graph(given: object) -> bool:
    """Of NetworkX or igraph."""
    return hasattr(type(given), "is_directed")


def read_graph(name: str, graph: Any) -> Records:
    if hasattr(graph, "vs"):
        labels = [_label(vertex.attributes(), None) for vertex in graph.vs]
        edges = [(*edge.tuple, edge.attributes()) for edge in graph.es]
    else:
        labels = [_label(attributes, node) for node, attributes in graph.nodes(data=True)]
        position = {node: place for place, node in enumerate(graph)}
        edges = [(position[a], position[b], attributes) for a, b, attributes in graph.edges(data=True)]
    check_nodes(name, pl.int_range(len(labels), eager=True))
    titles = _titles(name, labels)
    key = _weight_key(name, [attributes for _, _, attributes in edges])
    rows = []
    for a, b, attributes in edges:
        weight: Any = 1 if key is None else attributes.get(key)
        if not (isinstance(weight, Real) and 0 <= float(weight) < np.inf):
            problem = f"its {key} is {weight!r}. Give similarities as finite numbers of 0 or more."
            raise InputError(name, problem, f"link {quoted([titles[a], titles[b]])}")
        rows.append((a, b, float(weight)))
    links = pl.DataFrame(rows, {"a": pl.Int64, "b": pl.Int64, "weight": pl.Float64}, orient="row")
    return layer(name, "graph", len(links), titles, links, graph.is_directed())


def _label(attributes: Attributes, node: object) -> object:
    return attributes.get("label") or attributes.get("name") or node


def _titles(name: str, labels: Sequence[object]) -> list[str]:
    titles = ["" if label is None else " ".join(str(label).split()) for label in labels]
    if not all(titles):
        problem = "it has no name. Label each node with its journal."
        raise InputError(name, problem, f"node {titles.index('')}")
    return titles


def _weight_key(name: str, edges: Sequence[Attributes]) -> str | None:
    """The attribute that holds the strengths, known by the same names as a column; None if the links have none."""
    known = {header_key(str(key)): key for key in sorted({key for edge in edges for key in edge}, key=str)}
    if found := [known[key] for key in map(header_key, headers.WEIGHT) if key in known]:
        return str(found[0])
    refuse_named_distances(name, known)
    if others := [str(key) for key in known.values() if key != "id" and isinstance(edges[0].get(key), Real)]:
        raise InputError(name, f'no attribute is known as the strength (found: {quoted(others)}). Name it "weight".')
    return None
