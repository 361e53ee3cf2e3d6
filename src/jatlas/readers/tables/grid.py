"""Rows of text from delimited text, a sheet or Parquet, before anything is known of a header."""

import re
from collections.abc import Container
from dataclasses import dataclass, replace
from functools import cached_property

import polars as pl

from jatlas.errors import InputError
from jatlas.readers import limits
from jatlas.readers.tables import values
from jatlas.readers.tables.table import PLACE, Table

TOP = 50
"""A header stands within so many filled rows."""

BETWEEN = "\0"
"""Parts the cells of a row on its way into a grid. No cell holds it."""

TOTAL = r"(?i)^\s*(?:grand )?(?:totals?|sum):?\s*$"

_SMALL_PRINT = re.compile(
    r"(?i)\s*(?:©|\(c\) |copyright\W+(?:c\W+)?[0-9]{4}|copyright\b.*©|all rights reserved|by exporting "
    r"|(?:exported|generated|downloaded)(?::| on | at | from | by | [0-9]))"
)
_NOTE = re.compile(
    _SMALL_PRINT.pattern + r"|\s*(?:copyright\b.*[0-9]{4}|[*#] |(?:sources?|notes?):|exported |generated |downloaded )"
)
_ABSENT = ["", "NA", "N/A", "n/a", "#N/A", "NULL", "null", "None", "NaN", "nan", "(blank)", "-", "–", "—", "\\N"]


@dataclass(frozen=True, eq=False)
class Grid:
    file: str
    format: str
    rows: pl.DataFrame
    """PLACE, as a spreadsheet numbers its rows, and `cells`, a list of texts. Empty rows are left out."""
    sheet: str | None = None
    ends_abruptly: bool = False
    """Whether the last row lacks its line ending."""

    @cached_property
    def top(self) -> list[list[str]]:
        return [[cell.strip() for cell in row] for row in self.rows["cells"].head(TOP).to_list()]

    def with_cells(self, cells: pl.Expr) -> "Grid":
        return replace(self, rows=self.rows.with_columns(cells=cells))

    def is_one_column(self) -> bool:
        return bool((self.rows["cells"].list.filter(pl.element() != "").list.len() == 1).all())

    def footer(self, is_list: bool) -> int:
        """The number of rows at the end that are no data: a row of totals, and lone notes such as a copyright.

        In a list a lone cell is a whole entry, and may begin as a note does: "Source: Notes in the History of Art".
        """
        last = self.rows.with_columns(apart=pl.col(PLACE).diff() > 1).slice(1).tail(TOP)
        rows = last["cells"].list.filter(pl.element().str.contains(r"\S")).to_list()

        def opens_footer(place: int) -> bool:
            is_sure = _SMALL_PRINT.match(rows[place][0])
            if is_list and not (is_sure and lone):
                return bool(is_sure or last["apart"][place]) and all(_NOTE.match(row[0]) for row in rows[place:])
            return bool(_NOTE.match(rows[place][0]))

        # A separator in the small print splits it.
        is_data = [len(row) > 2 or (len(row) == 2 and not _SMALL_PRINT.match(row[0])) for row in rows]
        lone = max((place + 1 for place, data in enumerate(is_data) if data), default=0)
        end = next(filter(opens_footer, range(lone, len(rows))), len(rows))
        return len(rows) - end + (end > 1 and bool(re.match(TOTAL, rows[end - 1][0])))

    def under(self, header_row: int, present: Container[str] = ()) -> Table:
        """The rows below a header. A header that comes again, where tables were joined, is no row."""
        headers, header = self.top[header_row], self.rows["cells"][header_row]
        body = self.rows.slice(header_row + 1)
        alike = body.filter(pl.col("cells").list.get(header.arg_max() or 0, null_on_oob=True) == header.max())
        repeats = alike.filter(pl.col("cells").list.join(BETWEEN) == BETWEEN.join(header))
        body = body.filter(~pl.col(PLACE).is_in(repeats[PLACE].implode()))
        check_cells(self.file, len(body) * len(headers))
        self._check_widths(body, len(headers))
        cell = pl.col("cells").list.get
        columns = {str(place): cell(place, null_on_oob=True).str.strip_chars() for place in range(len(headers))}
        absent = [text for text in _ABSENT if text not in present]
        cells = body.select(PLACE, **columns).with_columns(pl.exclude(PLACE).replace(absent, None))
        return Table(self.file, "row", headers, cells, sheet=self.sheet)

    def _check_widths(self, body: pl.DataFrame, width: int) -> None:
        widths = body["cells"].list.len()
        beyond = body.filter(widths > width).filter(pl.col("cells").list.slice(width).list.join("").str.contains(r"\S"))
        if len(beyond):
            problem = f"it has more cells than the header's {width}. Put quotes around text that holds the separator."
            raise InputError(self.file, problem, f"row {beyond[PLACE][0]}")
        if self.ends_abruptly and len(body) and widths[-1] < width and (widths.head(-1) >= width).all():
            problem = f"the file is cut off after {widths[-1]} of {width} cells. Export it again, or delete this row."
            raise InputError(self.file, problem, f"row {body[PLACE][-1]}")


def grid_of(file: str, format: str, rows: pl.Series, sheet: str | None = None, ends_abruptly: bool = False) -> Grid:
    """A grid from rows whose cells are parted by BETWEEN."""
    text = pl.col("cells")
    table = rows.to_frame("cells").with_row_index(PLACE, 1).filter(text != "")
    if len(long := table.filter(text.str.len_bytes() > limits.RECORD)):
        raise limits.too_long(file, long[PLACE][0])
    if len(wide := table.filter(text.str.count_matches(BETWEEN, literal=True) >= limits.COLUMNS)):
        problem = f"it has over {limits.COLUMNS:,} cells. Give a network of that size as an edge list."
        raise InputError(file, problem, f"row {wide[PLACE][0]}")
    table = table.with_columns(values.tidy(table["cells"]))
    # A table that was copied from a web page may bring its code fence along.
    table = table.filter(text.str.contains(r"[^\s\x00]"), ~text.str.starts_with("```"))
    # An apostrophe keeps a spreadsheet from taking text for a formula or a number, and is no part of the text.
    if table["cells"].str.contains(r"(?:^|\x00)'").any():
        table = table.with_columns(text.str.replace_all(r"(^|\x00)'(\s*[-=+@]|[0-9][0-9X-]{3})", "${1}${2}"))
    return Grid(file, format, table.with_columns(text.str.split(BETWEEN)), sheet, ends_abruptly)


def check_cells(file: str, cells: float, remedy: str = "Split it into several files.") -> None:
    if cells > limits.CELLS:
        raise InputError(file, f"a table spans {cells:,.0f} cells, and the limit is {limits.CELLS:,}. {remedy}")
