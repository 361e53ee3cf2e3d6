"""From the columns of a sheet, a Parquet file or a data frame to a grid."""

from collections.abc import Sequence

import polars as pl

from jatlas.errors import InputError
from jatlas.matrices.blocks import spans
from jatlas.readers import limits
from jatlas.readers.bytes.decoding import COLOUR_CODE
from jatlas.readers.tables.grid import BETWEEN, Grid, grid_of


def as_text(place: int, kind: pl.DataType) -> pl.Expr:
    """A list is written as in one cell of a file. Anything nested deeper is left out."""
    column = pl.nth(place)
    if isinstance(kind, pl.List | pl.Array) and not kind.inner.is_nested():
        return column.cast(pl.List(pl.String)).list.join("; ")
    return (
        pl.when(column.is_null()).then(pl.lit("")).alias(f"\0{place}") if kind.is_nested() else column.cast(pl.String)
    )


def grid_of_columns(
    file: str, format: str, columns: pl.DataFrame, header: Sequence[str] = (), sheet: str | None = None
) -> Grid:
    """A block of rows at a time, since numbers take several times the room as text."""
    texts = [as_text(place, kind) for place, kind in enumerate(columns.dtypes)]
    lines = [_lines(pl.DataFrame([list(header)], orient="row"))] if header else []
    size = 0
    for rows in spans(len(columns), columns.height * columns.width // 4):  # Each block costs time for every column.
        block = columns[rows].select(texts)
        size += block.select(pl.all().str.len_bytes().cast(pl.Int64).sum()).to_numpy().sum()
        if size > limits.WHOLE_FILE:
            problem = f"it holds over {limits.WHOLE_FILE // limits.MB:,} MB of text. Split it into several files."
            raise InputError(file, problem)
        lines.append(_lines(block))
    return grid_of(file, format, pl.concat(lines), sheet)


def _lines(texts: pl.DataFrame) -> pl.Series:
    cells = pl.all().fill_null("").str.replace_all(f"{BETWEEN}|{COLOUR_CODE}", "").str.replace_all("\r\n?", "\n")
    return texts.select(pl.concat_str(cells, separator=BETWEEN)).to_series()
