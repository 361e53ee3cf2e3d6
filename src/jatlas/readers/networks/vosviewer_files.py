"""Ready-made layers from VOSviewer: its JSON, or a map file with its network file."""

import html
import re
from dataclasses import replace
from pathlib import PurePath
from typing import Any, Literal

import polars as pl
from msgspec import Struct, field

from jatlas.readers.bytes.source import ForeignError, Source
from jatlas.readers.databases.json_files import decoded
from jatlas.readers.finding import is_clutter
from jatlas.readers.networks.links import check_nodes, layer, numbered_links
from jatlas.readers.records import Records
from jatlas.readers.tables import values
from jatlas.readers.tables.delimited import text_grid
from jatlas.readers.tables.table import PLACE, Table

_MAP = re.compile(r'(?i)\s*+(?=(?:[^\n]*[\t,;])?"?id"?[\t,;\n])(?=(?:[^\n]*[\t,;])?"?label"?[\t,;\n])')
# A thesaurus, a screened list of articles and Gephi's table of edges have an id and a label too.
_OTHER_TABLE = re.compile(r'(?i)(?:^|[\t,;])"?(?:replace by|journal|title|target)"?(?:[\t,;]|\s*$)')
_LINKS = re.compile(r"\s*+(?:[0-9]++[\t,;][0-9]+(?:[\t,;][-0-9.,eE+]+)?[ \t]*(?:\n\s*|$)){1,20}+(?:[0-9]|$)")


class _Item(Struct):
    id: int | str
    label: str | int | None = None
    weights: dict[str, Any] | None = None


class _Link(Struct):
    source_id: int | str
    target_id: int | str
    strength: float = 1


class _Network(Struct):
    items: list[_Item]
    links: list[_Link] = field(default_factory=list)


class _Document(Struct):
    network: _Network


def read_vosviewer_json(source: Source) -> Records:
    network = decoded(source.name, source.text(), _Document).network
    ids = pl.Series([str(item.id) for item in network.items], dtype=pl.String)
    check_nodes(source.name, ids)
    rows = values.text_rows(((link.source_id, link.target_id, link.strength) for link in network.links), "0 1 2")
    links = numbered_links(Table(source.name, "link", [], rows.with_row_index(PLACE, 1)), ids)
    labels = [html.unescape(str(item.label or item.id)) for item in network.items]
    given = [item.weights or {} for item in network.items]
    names = dict.fromkeys(name for weights in given for name in weights)
    cells = {name: pl.Series([str(weights.get(name)) for weights in given]) for name in names}
    return _weighted(layer(source.name, "VOSviewer JSON", len(ids), labels, links, directed=False), labels, cells)


def _weighted(records: Records, labels: list[str], cells: dict[str, pl.Series]) -> Records:
    """What is no number counts as missing. Polars takes the names "*" and "^...$" for patterns."""
    weights = {"journal": pl.Series(labels)}
    for name, column in cells.items():
        numbers = column.cast(pl.Float64, strict=False)
        weights[name + "_" * bool(re.fullmatch(r"\*|\^.*\$|journal(_id)?|", name))] = numbers
    return replace(records, weights=pl.DataFrame(weights))


def half_of_pair(head: str) -> Literal["map", "network"] | None:
    """Which of VOSviewer's two text files begins like this."""
    if _MAP.match(head):
        return None if _OTHER_TABLE.search(head.partition("\n")[0]) else "map"
    return "network" if _LINKS.match(head) else None


def read_vosviewer(source: Source, is_map: bool) -> Records:
    """The map file has the labels and the network file the links. Either finds the other beside it."""
    if len(beside := partners(source)) != 1:
        own, other = ("map", "network") if is_map else ("network", "map")
        remedy = 'Save both in one folder, named like "x-map.txt" and "x-network.txt".'
        raise ForeignError(source.name, f"this VOSviewer {own} file needs its {other} file beside it. {remedy}")
    [partner] = beside
    map_file, network_file = (source, partner) if is_map else (partner, source)
    items = text_grid(map_file.name, map_file.text()).under(0)
    nodes = items.select(id=items.column("id"), label=pl.coalesce(items.column("label"), items.column("id")))
    check_nodes(map_file.name, nodes["id"])
    rows = text_grid(network_file.name, network_file.text()).rows()
    cells = (values.present(pl.col("cells").list.get(place, null_on_oob=True)).alias(str(place)) for place in range(3))
    links = numbered_links(Table(network_file.name, "line", [], rows.select(PLACE, *cells)), nodes["id"])
    format, found = ("VOSviewer map", len(nodes)) if is_map else ("VOSviewer network", len(links))
    labels = list(map(html.unescape, nodes["label"]))
    headers = (re.fullmatch(r"(?i)(weight)|weight<(.+)>", header.strip()) for header in items.headers)
    weights = {match[1] or match[2]: items.cells[str(place)] for place, match in enumerate(headers) if match}
    records = layer(source.name, format, found, labels, links, directed=False)
    return replace(_weighted(records, labels, weights), partner=partner.name)


def partners(source: Source) -> list[Source]:
    """The other halves whose names differ only by "map" and "network". A folder with one pair needs no such names."""
    if not (own := _half(source)):
        return []
    folder = PurePath(source.name).parent
    halves = [(file, _half(file)) for file in source.siblings() if PurePath(file.name).parent == folder]
    others = [file for file, half in halves if half not in (own, None)]
    is_alone = sum(half == own for _, half in halves) == 1
    return [file for file in others if _stem(file) == _stem(source)] or (others if is_alone else [])


def _half(file: Source) -> str | None:
    name = PurePath(file.name).name
    is_text = re.search(r"(?i)\.(?:txt|csv|tsv)(?:\.gz)?$", name) and not is_clutter(name)
    return half_of_pair(file.start) if is_text else None


def _stem(file: Source) -> str:
    return re.sub(r"network|net|map|links|items|[\W_]|(?:txt|csv|tsv|gz)\b", "", PurePath(file.name).name.lower())
