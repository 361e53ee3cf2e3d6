"""From the columns of a sheet, a Parquet file or a data frame to a grid."""

from collections.abc import Sequence

import polars as pl

from jatlas.errors import InputError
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
    file: str, format: str, texts: pl.DataFrame, header: Sequence[str] = (), sheet: str | None = None
) -> Grid:
    if header:
        texts = pl.concat([pl.DataFrame([list(header)], schema=texts.schema, orient="row"), texts])
    size = texts.select(pl.all().str.len_bytes().cast(pl.Int64).sum()).to_numpy().sum()
    if size > limits.WHOLE_FILE:
        raise InputError(
            file, f"it holds over {limits.WHOLE_FILE // limits.MB:,} MB of text. Split it into several files."
        )
    cells = pl.all().fill_null("").str.replace_all(f"{BETWEEN}|{COLOUR_CODE}", "").str.replace_all("\r\n?", "\n")
    return grid_of(file, format, texts.select(pl.concat_str(cells, separator=BETWEEN)).to_series(), sheet)
