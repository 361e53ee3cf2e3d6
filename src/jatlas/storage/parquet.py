"""Tables as the bytes of Parquet files. The same table gives the same bytes."""

from typing import IO

import polars as pl

SUFFIX = ".parquet"
ROWS_IN_GROUP = 1 << 16
"""A group states the range of its values, so that a search for some rows can pass over the other groups."""


def write_parquet(table: pl.DataFrame | pl.LazyFrame, file: IO[bytes]) -> None:
    table = table.rechunk().lazy() if isinstance(table, pl.DataFrame) else table
    try:
        table.sink_parquet(file, compression_level=1, row_group_size=ROWS_IN_GROUP)
    except pl.exceptions.ComputeError as error:  # This is also how Polars reports a full disk.
        _, is_of_file, cause = str(error).partition("underlying IO error: ")
        if is_of_file:
            raise OSError(cause) from error
        raise


def from_parquet(content: bytes) -> pl.DataFrame:
    return pl.read_parquet(content).rechunk()
