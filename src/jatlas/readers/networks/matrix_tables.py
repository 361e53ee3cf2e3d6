"""Ready-made layers as square matrices with labels."""

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise

import polars as pl

from jatlas.errors import InputError
from jatlas.readers import limits
from jatlas.readers.networks.links import matrix_layer
from jatlas.readers.networks.matrix_cells import MatrixCells
from jatlas.readers.records import Records
from jatlas.readers.tables.grid import TOP, TOTAL, Grid
from jatlas.readers.tables.table import PLACE, quoted

_NUMBER = re.compile(r"[-+−]?[0-9.,][-+0-9.,eE%]*")


def find_matrix(grid: Grid, expected: bool = False) -> Grid | None:
    """The grid from its header down, with the row labels first, if it is a matrix.

    A header's cells label the rows below it too. Where a matrix is `expected`, any row above numbers will do.
    """
    margin = min(next((place for place, cell in enumerate(row) if cell), 0) for row in grid.top[-5:])
    start, cells = grid[: limits.COLUMNS], pl.col("cells").list
    if (place := _header_row(grid[:TOP].with_cells(cells.slice(margin)), start.column(margin), expected)) is not None:
        return grid[place:].with_cells(cells.slice(margin)) if margin else grid[place:]
    if (place := _header_row(grid[:TOP].with_cells(cells.reverse()), start.last_cells(), expected)) is not None:
        return grid[place:].with_cells(cells.reverse())
    return None


def _header_row(grid: Grid, first_column: pl.Series, expected: bool) -> int | None:
    row_labels = first_column.fill_null("").str.strip_chars().str.to_lowercase().to_list()
    for place, (row, below) in enumerate(pairwise(grid.top)):
        labels = {cell.lower() for cell in row[1:] if cell}
        # A number in the corner shows a matrix that has no labels at all.
        if labels and (len(row) < len(below) or (len(labels) > 1 and not _NUMBER.fullmatch(row[0]))):
            is_expected = expected and sum(bool(_NUMBER.fullmatch(cell)) for cell in below[1:]) > len(below) / 2
            if len(labels.intersection(row_labels[place + 1 :])) > len(labels) / 2 or is_expected:
                return place
    return None


def read_matrix(grid: Grid) -> Records:
    body = grid[1:]
    rows = [" ".join(label.split()) for label in body.column(0)]
    if "" in rows:
        problem = "it has no label. Name its journal here and in the header, or delete it."
        raise InputError(grid.file, problem, f"row {body.lines[PLACE][rows.index('')]}")
    columns = [" ".join(label.split()) for label in grid.top[0]]
    while not columns[-1]:
        columns.pop()
    if has_totals := re.match(TOTAL, columns[-1]):
        columns.pop()
    # R leaves out the corner above the row labels.
    if not (len(columns) == len(rows) and columns[0] in rows):
        columns = columns[1:]
    if len(columns) > limits.MATRIX_SIDE:
        problem = f"a matrix may have {limits.MATRIX_SIDE:,} columns, and this has {len(columns):,}. Give an edge list."
        raise InputError(grid.file, problem)
    order = _row_of_each_column(grid.file, rows, columns)
    weights, notices = MatrixCells(body, columns, spare=bool(has_totals)).read(order)
    records = matrix_layer(grid.file, f"matrix, {grid.format}", [rows[place] for place in order], weights)
    return replace(records, notices=(*notices, *records.notices))


def _row_of_each_column(file: str, rows: list[str], columns: list[str]) -> list[int]:
    position = {label.lower(): place for place, label in enumerate(rows)}
    in_columns = {label.lower() for label in columns}
    only = {
        "rows": [label for label in rows if label.lower() not in in_columns],
        "columns": [label for label in columns if label.lower() not in position],
    }
    if any(only.values()):
        found = "; ".join(f"only in the {kind}: {quoted(labels, 3)}" for kind, labels in only.items() if labels)
        raise InputError(file, f"rows and columns have different labels ({found}). Give both the same journals.")
    for kind, labels in ("rows", rows), ("columns", columns):
        if len(labels) > len(position):
            [(repeated, _)] = Counter(map(str.lower, labels)).most_common(1)
            raise InputError(file, f"two {kind} have the label {quoted([repeated])}. Give each journal only one.")
    return [position[label.lower()] for label in columns]
