"""Rows of text from delimited text, a sheet or Parquet, before anything is known of a header."""

import re
from collections.abc import Container
from dataclasses import dataclass, replace
from functools import cached_property

import polars as pl

from jatlas.errors import InputError
from jatlas.matrices.blocks import spans
from jatlas.readers import limits
from jatlas.readers.tables import values
from jatlas.readers.tables.table import PLACE, Table

TOP = 50
"""A header stands within so many filled rows."""

BETWEEN = "\0"
"""Parts the cells of a row. No cell holds it."""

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
    lines: pl.DataFrame
    """PLACE, as a spreadsheet numbers its rows, and `cells`, parted by BETWEEN. Empty rows are left out.

    They are split when they are needed, since short cells take several times the room once they are apart.
    """
    sheet: str | None = None
    ends_abruptly: bool = False
    """Whether the last row lacks its line ending."""

    def __len__(self) -> int:
        return len(self.lines)

    def __getitem__(self, rows: slice) -> "Grid":
        return replace(self, lines=self.lines[rows])

    def rows(self) -> pl.DataFrame:
        """PLACE and `cells`, a list of texts."""
        return self.lines.with_columns(pl.col("cells").str.split(BETWEEN))

    @cached_property
    def top(self) -> list[list[str]]:
        return [[cell.strip() for cell in line.split(BETWEEN)] for line in self.lines["cells"].head(TOP)]

    def blocks(self) -> list[slice]:
        """Of so few rows that splitting them takes little room, even if every byte began a cell."""
        return spans(len(self), int(self.lines["cells"].str.len_bytes().cast(pl.Int64).sum()))

    def column(self, place: int) -> pl.Series:
        """Null where a row is too short."""
        return self.lines["cells"].str.split_exact(BETWEEN, place).struct[place]

    def last_cells(self) -> pl.Series:
        return pl.concat(self[rows].rows()["cells"].list.last() for rows in self.blocks())

    def widths(self) -> pl.Series:
        return self.lines["cells"].str.count_matches(BETWEEN, literal=True).cast(pl.Int64) + 1

    def filled_beyond(self, width: int) -> pl.Series:
        """The places of the rows that have text beyond so many cells."""
        wider = replace(self, lines=self.lines.filter(self.widths() > width))
        has_text = pl.col("cells").list.slice(width).list.join("").str.contains(r"\S")
        return pl.concat(wider[rows].rows().filter(has_text)[PLACE] for rows in wider.blocks())

    def with_cells(self, cells: pl.Expr) -> "Grid":
        """From an expression on the `rows`."""
        parts = (self[rows].rows().with_columns(cells=cells.list.join(BETWEEN)) for rows in self.blocks())
        return replace(self, lines=pl.concat(parts))

    def is_one_column(self) -> bool:
        return bool(self.lines["cells"].str.contains(r"^\x00*[^\x00]+\x00*$").all())

    def footer(self, is_list: bool) -> int:
        """The number of rows at the end that are no data: a row of totals, and lone notes such as a copyright.

        In a list a lone cell is a whole entry, and may begin as a note does: "Source: Notes in the History of Art".
        """
        last = self[-TOP - 1 :].rows().with_columns(apart=pl.col(PLACE).diff() > 1).slice(1)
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
        headers, below = self.top[header_row], self.lines.slice(header_row + 1)
        body = replace(self, lines=below.filter(pl.col("cells") != self.lines["cells"][header_row]))
        check_cells(self.file, len(body) * len(headers))
        body._check_widths(len(headers))
        cell = pl.col("cells").list.get
        columns = {str(place): cell(place, null_on_oob=True).str.strip_chars() for place in range(len(headers))}
        absent = [text for text in _ABSENT if text not in present]
        cells = body.rows().select(PLACE, **columns).with_columns(pl.exclude(PLACE).replace(absent, None))
        return Table(self.file, "row", headers, cells, sheet=self.sheet)

    def _check_widths(self, width: int) -> None:
        if len(beyond := self.filled_beyond(width)):
            problem = f"it has more cells than the header's {width}. Put quotes around text that holds the separator."
            raise InputError(self.file, problem, f"row {beyond[0]}")
        if not (self.ends_abruptly and len(self)):
            return
        widths = self.widths()
        if widths[-1] < width and (widths.head(-1) >= width).all():
            problem = f"the file is cut off after {widths[-1]} of {width} cells. Export it again, or delete this row."
            raise InputError(self.file, problem, f"row {self.lines[PLACE][-1]}")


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
    return Grid(file, format, table, sheet, ends_abruptly)


def check_cells(file: str, cells: float, remedy: str = "Split it into several files.") -> None:
    if cells > limits.CELLS:
        raise InputError(file, f"a table spans {cells:,.0f} cells, and the limit is {limits.CELLS:,}. {remedy}")
