"""Ready-made layers: from links, in whatever file, to a symmetric network."""

from collections.abc import Iterable, Sequence
from pathlib import PurePath

import numpy as np
import polars as pl
from scipy import sparse

from jatlas.errors import InputError
from jatlas.matrices.blocks import regrouped
from jatlas.matrices.checking import Matrix
from jatlas.matrices.distances import CONVERT, REMEDY, doubts_about, holds_distances, names_distances
from jatlas.matrices.network import Network
from jatlas.notices import Notice
from jatlas.readers import limits
from jatlas.readers.networks.symmetry import Mirror, is_triangle
from jatlas.readers.records import Records
from jatlas.readers.tables import headers, quantities, values
from jatlas.readers.tables.table import Table, quoted


def strengths(cells: pl.Series) -> pl.Series:
    numbers = quantities.numbers(cells)
    quantities.refuse(numbers < 0, "is negative. Give similarities of 0 or more.")
    return numbers


def layer(
    file: str, format: str, found: int, labels: Sequence[str], links: pl.DataFrame, directed: bool | None
) -> Records:
    """A symmetric network, sorted by label, from links with the positions `a` and `b` and a `weight`."""
    places = links["a"].to_numpy(), links["b"].to_numpy()
    matrix = sparse.csr_array((links["weight"].to_numpy().astype(np.float64), places), (len(labels), len(labels)))
    return _symmetric_layer(file, format, found, labels, matrix, directed)


def matrix_layer(file: str, format: str, labels: Sequence[str], matrix: Matrix) -> Records:
    """A matrix that is filled on one side of its diagonal has no directions."""
    return _symmetric_layer(file, format, len(labels), labels, matrix, directed=not is_triangle(matrix))


def _symmetric_layer(
    file: str, format: str, found: int, labels: Sequence[str], matrix: Matrix, directed: bool | None
) -> Records:
    """Links that are not known to be directed or undirected count once when they mirror each other.

    Nodes with one label become one.
    """
    names = sorted(set(labels), key=lambda label: (label.lower(), label))  # As in a corpus, which spares a copy.
    places = {name: place for place, name in enumerate(names)}
    position = np.array([places[label] for label in labels], np.int64)
    order = np.argsort(position)
    notices = []
    if len(names) < len(labels):
        namesakes = sparse.csr_array((np.ones(len(labels)), (position, np.arange(len(labels)))))
        matrix, order = regrouped(sparse.csr_array(matrix), namesakes), np.arange(len(names))
        finding = "{file}: {nodes:,} nodes repeat the label of another, and were joined with it."
        notices.append(Notice("repeated_labels", finding, "", {"file": file, "nodes": len(labels) - len(names)}))
    mirror = Mirror(matrix, order)
    is_symmetric = directed is not False and mirror.is_symmetric()
    # As with citations, and never with distances.
    is_lopsided = directed is not False and not is_symmetric and mirror.has_both_ways()
    if is_symmetric:
        matrix = mirror.larger()
    elif directed or is_lopsided:
        matrix = mirror.added()
        finding = "{file}: the links have directions, as citations do. The two directions were added up."
        notices.append(Notice("directed_links", finding, "", {"file": file}))
    else:
        matrix = mirror.completed()
    if not np.isfinite(matrix.data).all():
        raise InputError(file, "the strengths are too large to add up. Scale them down.")
    if holds_distances(matrix, PurePath(file).name):
        problem = "its values behave as distances do, and a layer needs higher values for journals that are more alike."
        raise InputError(file, f"{problem} {REMEDY}")
    if not is_lopsided:
        notices += doubts_about(file, matrix)
    return Records(file, format, found, network=Network(tuple(names), matrix), notices=tuple(notices))


def refuse_named_distances(file: str, names: Iterable[str]) -> None:
    """Of the names that the values of links go by."""
    if any(map(names_distances, names)):
        raise InputError(file, f'it holds distances, and a layer needs similarities. {CONVERT} Name them "weight".')


def read_edges(table: Table, format: str) -> Records:
    ends = {
        name: values.present(values.without_markup(table.column(*names)))
        for name, names in (("a", headers.FROM), ("b", headers.TO))
    }
    weight = table.column(*headers.WEIGHT)
    if not table.has(*headers.WEIGHT):
        others = [
            place
            for place, key in enumerate(table.keys)
            if key and place not in table.positions(*headers.FROM, *headers.TO, "id", "type", "label")
        ]
        refuse_named_distances(table.file, (table.headers[place] for place in others))
        if others:
            found = quoted(table.headers[place] for place in others)
            raise InputError(table.file, f'no column is known as the strength (found: {found}). Rename it to "weight".')
        weight = weight.fill_null("1")
    links = table.select(**ends, weight=pl.lit(quantities.parsed(table, weight, strengths)))
    incomplete = links.filter(pl.any_horizontal(pl.all().is_null()))
    if len(incomplete):
        raise table.error(
            "a link needs two journals and a strength. Fill in or delete the row.", incomplete["place"][0]
        )
    labels = pl.concat([links["a"], links["b"]]).unique().to_list()
    positions = links.with_columns(pl.col("a", "b").cast(pl.Enum(labels)).to_physical())
    return layer(table.file, format, len(table), labels, positions, directed=None)


def has_two_modes(table: Table) -> bool:
    """Whether many links all run from one kind of thing to another, as from readers to journals."""
    ends = table.select(a=table.column(*headers.FROM), b=table.column(*headers.TO))
    return len(ends) >= 10 and ends["a"].n_unique() > 1 and not ends["a"].is_in(ends["b"].implode()).any()


def numbered_links(table: Table, ids: pl.Series) -> pl.DataFrame:
    """Links from a table of two ids and a strength, which is 1 where it is absent."""
    position = [pl.col(end).replace_strict(ids, range(len(ids)), default=None, return_dtype=pl.Int64) for end in "01"]
    links = table.select(
        a=position[0], b=position[1], weight=pl.lit(quantities.parsed(table, pl.col("2"), strengths)).fill_null(1)
    )
    unknown = links.filter(pl.col("a").is_null() | pl.col("b").is_null())
    if len(unknown):
        raise table.error(
            "a link names a node that is not in the list of nodes. Save the network again.", unknown["place"][0]
        )
    return links


def check_nodes(file: str, ids: pl.Series) -> None:
    if len(ids) > limits.NODES or ids.is_empty():
        raise InputError(file, f"a network needs from 1 to {limits.NODES:,} nodes, and this has {len(ids):,}.")
    if ids.has_nulls() or ids.is_duplicated().any():
        raise InputError(file, "two nodes have the same id, or one has none. Save the network again.")
