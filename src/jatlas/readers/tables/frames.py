"""Polars and pandas data frames as grids. pandas is never imported here, and pyarrow is not needed."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import polars as pl

from jatlas.errors import InputError
from jatlas.readers.tables import headers
from jatlas.readers.tables.grid import Grid, check_cells
from jatlas.readers.tables.table import PLACE, header_key
from jatlas.readers.tables.typed_columns import as_text, grid_of_columns

FORMAT = "data frame"


def is_frame(given: object) -> bool:
    """A Series counts, as a table of one column."""
    return isinstance(given, pl.DataFrame | pl.LazyFrame | pl.Series) or hasattr(type(given), "iloc")


def frame_grid(name: str, frame: Any) -> Grid:
    """The grid that the frame would give as a file, but with its rows counted from 0, as Python does."""
    header, columns = columns_of(name, frame)
    if not columns or not len(columns[0]):
        raise InputError(name, "it is empty. Check the steps that made it.")
    check_cells(name, len(columns) * len(columns[0]), "Split it into several frames.")
    texts = pl.DataFrame({str(place): _texts(column) for place, column in enumerate(columns)})
    grid = grid_of_columns(name, FORMAT, texts, [""] if _is_bare_list(frame, header) else header)
    first_row = 2  # Of a file, below its header.
    return replace(grid, lines=grid.lines.with_columns(pl.col(PLACE).clip(first_row) - first_row))


def columns_of(name: str, frame: Any) -> tuple[list[str], list[pl.Series]]:
    """The headers and the columns. A pandas index comes first, unless it only numbers the rows."""
    if _is_series(frame):
        frame = frame.to_frame(frame.name or "")
    if isinstance(frame, pl.DataFrame | pl.LazyFrame):
        try:
            frame = frame.lazy().collect()
        except (pl.exceptions.PolarsError, OSError) as error:
            raise InputError(name, f"its query fails: {error}") from error
        return frame.columns, frame.get_columns()
    levels = map(frame.index.get_level_values, range(frame.index.nlevels))
    kept = [(level.name, level) for level in levels if level.name is not None or level.dtype.kind not in "iu"]
    named = [*kept, *frame.items()]
    return [_header(label) for label, _ in named], [_from_pandas(column) for _, column in named]


def _is_bare_list(frame: Any, header: list[str]) -> bool:
    """The name of a Series, or one that a library made up, must not count as an entry of the list."""
    is_incidental = _is_series(frame) or bool(re.fullmatch("(column_)?[01]", header[0]))
    return len(header) == 1 and is_incidental and header_key(header[0]) not in headers.KNOWN


def _is_series(frame: Any) -> bool:
    return hasattr(type(frame), "to_frame")


def _header(label: object) -> str:
    """Of several levels, as an aggregation leaves them, the first names the field."""
    return _text(label[0] if isinstance(label, tuple) else label) or ""


def _from_pandas(column: Any) -> pl.Series:
    if isinstance(column.dtype, np.dtype) and column.dtype.kind in "iuf":
        return pl.Series(column.to_numpy())
    cells = column.to_numpy(dtype=object, copy=True)
    cells[np.asarray(column.isna())] = None
    return pl.Series([_text(cell) for cell in cells], dtype=pl.String)


def _texts(column: pl.Series) -> pl.Series:
    if column.dtype.is_float():
        # A missing value turns years and identifiers into floats.
        column = column.fill_nan(None)
        whole = column.cast(pl.Int64, strict=False)
        column = whole if whole.eq_missing(column).all() else column
    try:
        return column.to_frame("cells").select(as_text(0, column.dtype)).to_series()
    except pl.exceptions.PolarsError:  # Such as objects and durations.
        return pl.Series([_text(cell) for cell in column.to_list()], dtype=pl.String)


def _text(cell: object) -> str | None:
    """A Python value as `as_text` would write it."""
    if isinstance(cell, str):
        return cell.encode(errors="replace").decode()  # Polars refuses half a surrogate pair.
    if cell is None or isinstance(cell, Mapping):
        return None
    if isinstance(cell, float | np.floating):
        return None if np.isnan(cell) else str(cell).removesuffix(".0")
    if isinstance(cell, bytes):
        return cell.decode(errors="replace")
    if isinstance(cell, set | frozenset):
        cell = sorted(cell, key=str)
    if isinstance(cell, list | tuple | np.ndarray):
        return "; ".join(filter(None, map(_text, cell)))
    return None if str(cell) in ("<NA>", "NaT") else str(cell)
