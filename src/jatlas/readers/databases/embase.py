"""Embase's table with a row for each field: the label, and a cell for each value."""

from dataclasses import replace

import polars as pl

from jatlas.readers.databases.article_tables import Layout, read_articles
from jatlas.readers.records import Records, Role
from jatlas.readers.tables.grid import Grid
from jatlas.readers.tables.table import PLACE
from jatlas.readers.tables.tagged import check_once, spread

_OPENING = "TITLE"
_SIGNS = {"AUTHOR NAMES", "SOURCE", "SOURCE TITLE", "PUBLICATION YEAR", "ABSTRACT"}


def has_fields_in_rows(grid: Grid) -> bool:
    labels = {row[0].upper() for row in grid.top}
    return _OPENING in labels and len(labels & _SIGNS) > 1


def read_fields_in_rows(grid: Grid, role: Role | None) -> Records:
    cells = pl.col("cells").list
    fields = grid.rows().select(
        line=PLACE,
        tag=cells.first().str.strip_chars().str.to_uppercase(),
        value=cells.slice(1).list.join("\n").str.strip_chars(),
    )
    # The search stands above the first record.
    fields = fields.with_columns(record=(pl.col("tag") == _OPENING).cum_sum()).filter(pl.col("record") > 0)
    fields = fields.with_row_index("field")
    for tag in "SOURCE", "SOURCE TITLE":
        check_once(grid.file, fields, tag, _OPENING, "row")
    table = spread(grid.file, fields, set(fields["tag"]))
    return read_articles(replace(table, unit="row"), Layout("Embase"), grid.format, role)
