"""A list of subjects' names, one in each row, without any journal."""

import polars as pl

from jatlas.readers import records
from jatlas.readers.records import Records
from jatlas.readers.tables import headers, values
from jatlas.readers.tables.grid import Grid
from jatlas.readers.tables.table import header_key


def read_subject_names(grid: Grid) -> Records:
    has_header = header_key("".join(grid.top[0])) in (*headers.SUBJECTS, "name")
    names = grid.rows().slice(has_header).select(subjects=values.items(pl.col("cells").list.join("")))
    subjects = pl.concat([records.SUBJECTS.to_frame(), names], how="diagonal")
    return Records(grid.file, f"list of subjects, {grid.format}", len(subjects), subjects=subjects)
