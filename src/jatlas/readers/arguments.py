"""What a call may be given where a table or a layer goes in."""

from collections.abc import Iterable, Mapping
from functools import partial
from itertools import chain
from os import PathLike
from pathlib import Path
from typing import Any, Protocol

import polars as pl

from jatlas.errors import JatlasError
from jatlas.matrices.blocks import spans
from jatlas.matrices.network import Network
from jatlas.readers.databases.nested_frames import as_json_lines, holds_works, read_json_lines
from jatlas.readers.in_memory import InMemory, checksum_of
from jatlas.readers.networks.network_objects import as_square, is_graph, read_graph, read_square
from jatlas.readers.records import Records
from jatlas.readers.tables.frames import FORMAT, frame_grid, is_frame


class PandasTable(Protocol):
    @property
    def iloc(self) -> Any: ...


class GraphObject(Protocol):
    def is_directed(self) -> bool: ...


OneTable = str | PathLike[str] | pl.DataFrame | pl.LazyFrame | pl.Series | PandasTable
Tables = OneTable | Iterable[OneTable]
"""Files, folders and data frames."""
ReadyLayer = OneTable | Network | GraphObject
Input = Path | InMemory


def as_inputs(tables: Tables | Iterable[Input], option: str) -> list[Input]:
    """A frame is named after the option that it was given to, and numbered where there are several."""
    items = one_or_many(tables)
    frames = sum(map(is_frame, items))
    # Inputs count in the order of their names, so the numbers have one width.
    numbers = (f" {number:0{len(str(frames))}}" if frames > 1 else "" for number in range(1, frames + 1))
    return [
        _table(f"{option} ({FORMAT}{next(numbers)})", item) if is_frame(item) else _path(item, option) for item in items
    ]


def one_or_many(given: Any) -> list[Any]:
    # Much can be iterated that is one thing: a table of another library gives its columns, and a graph its nodes.
    is_one = isinstance(given, str | bytes | Mapping) or is_frame(given) or is_graph(given) or hasattr(given, "columns")
    return list(given) if isinstance(given, Iterable) and not is_one else [given]


def as_layer(name: str, given: ReadyLayer) -> Input:
    if isinstance(given, str | PathLike):
        return Path(given).expanduser()
    if isinstance(given, Network):
        return _network(read_square(f"layer {name} (network)", "network", given))
    if is_graph(given):
        return _network(read_graph(f"layer {name} (graph)", given))
    if not is_frame(given):
        raise JatlasError(
            f'The layer "{name}" is a value of the type {type(given).__name__}. Give a file, a labelled square frame, '
            "a frame of links, a graph, or a matrix with its labels as jatlas.Network(labels, matrix)."
        )
    shown = f"layer {name} ({FORMAT})"
    square = as_square(shown, given)
    return _table(shown, given) if square is None else _network(read_square(shown, f"matrix, {FORMAT}", square))


def _path(item: object, option: str) -> Input:
    if isinstance(item, InMemory):
        return item
    if not isinstance(item, str | PathLike):
        problem = f"A value of the type {type(item).__name__} cannot be read as {option}."
        raise JatlasError(f"{problem} Give a file, a folder, a Polars or pandas data frame, or a list of these.")
    return Path(item).expanduser()


def _table(name: str, frame: Any) -> InMemory:
    from jatlas.readers.table_detection import read_grid  # Commands that read nothing should not wait for it.

    if holds_works(frame):
        lines = as_json_lines(frame)
        return InMemory(name, checksum_of([lines]), partial(read_json_lines, name, lines))
    grid = frame_grid(name, frame)
    checksum = checksum_of(rows.write_ndjson().encode() for rows in grid.rows().iter_slices())
    return InMemory(name, checksum, partial(read_grid, grid))


def _network(records: Records) -> InMemory:
    assert records.network is not None
    matrix = records.network.matrix
    about = repr((list(map(str, records.network.labels)), records.found, records.notices)).encode()
    arrays = (matrix.indptr, "<i8"), (matrix.indices, "<i8"), (matrix.data, "<f8")
    parts = (array[part].astype(kind).tobytes() for array, kind in arrays for part in spans(len(array), len(array)))
    return InMemory(records.file, checksum_of(chain([about], parts)), lambda role: records)
