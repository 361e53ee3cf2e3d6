"""Text with commas, semicolons, tabs or bars between its cells."""

import csv
import io
import re
from collections import Counter
from functools import cached_property
from itertools import islice

import polars as pl

from jatlas.errors import InputError
from jatlas.readers.bytes.decoding import HEAD, PIECE, joined, lines_of, pieces_of
from jatlas.readers.tables import headers
from jatlas.readers.tables.grid import BETWEEN, TOP, Grid, grid_of
from jatlas.readers.tables.quoting import Quoting
from jatlas.readers.tables.table import header_key

_SEPARATORS = "\t;,|"
_MAY_BE_HEADER = re.compile(f"[^{_SEPARATORS}]{{1,80}}").fullmatch


class Glance:
    """The top of a text as each separator would split it."""

    def __init__(self, text: str) -> None:
        self._head = text[:HEAD]

    def _rows(self, separator: str, most: int) -> list[list[str]]:
        return list(islice(filter(any, csv.reader(io.StringIO(self._head), delimiter=separator)), most))

    @cached_property
    def _tops(self) -> dict[str, list[list[str]]]:
        return {separator: self._rows(separator, TOP) for separator in _SEPARATORS}

    @cached_property
    def _headers(self) -> dict[str, tuple[int, int]]:
        return {separator: _best_header(rows) for separator, rows in self._tops.items()}

    def separator(self) -> str:
        """The one that shows the most known headers, or else the evenest rows."""

        def fit(separator: str) -> tuple[int, int]:
            known, width = self._headers[separator]
            # Under a header that stands alone, a comma is part of the text.
            return known, 0 if known and width == 1 else _evenness(self._tops[separator])

        return max(_SEPARATORS, key=fit)

    def width(self, separator: str) -> int:
        """The cells of the header, or else of most rows."""
        known, width = self._headers[separator]
        widths = Counter(len(row) for row in self._tops[separator])
        return width if known and width > 1 else max(widths, key=widths.__getitem__, default=0)

    def has_header(self) -> bool:
        """It takes two known names, since one may be a heading in prose, such as "Abstract"."""
        return any(known > 1 for known, _ in self._headers.values())

    def starts_with_header(self) -> bool:
        return any(_best_header(self._rows(separator, 1))[0] > 1 for separator in _SEPARATORS)

    def is_even(self) -> bool:
        """Whether most rows have the same number of cells, and several."""
        return any(_evenness(rows) > max(1, len(rows) / 2) for rows in self._tops.values())

    def is_list(self) -> bool:
        """Whether lines are best taken whole, as no header stands beside other cells."""
        has_columns = any(known and width > 1 for known, width in self._headers.values()) and self.is_even()
        return not (has_columns or self.has_header() or "\t" in self._head)


def text_grid(file: str, text: str) -> Grid:
    glance = Glance(text)
    separator = glance.separator()
    # Between tabs, quotation marks that break the rules are mostly part of the text.
    quoting = Quoting(file, separator, glance.width(separator), mends=separator != "\t" or text.startswith('"'))
    try:
        # Web of Science never quotes, so a title may begin with a quotation mark.
        is_quoted = '"' in text and not text.startswith("PT\t")
        rows = quoting.rows(text) if is_quoted else _bare_rows(text, separator)
    except InputError:
        if separator != "\t" or not _has_even_tabs(text):
            raise
        rows = _bare_rows(text, separator)
    return grid_of(file, "TSV" if separator == "\t" else "CSV", rows, ends_abruptly=not text.endswith("\n"))


def list_grid(file: str, text: str) -> Grid:
    """Each line as one cell."""
    lines = lines_of(text).to_frame("line")
    return grid_of(file, "list", lines.select(_unquoted(pl.col("line"), reason="")).to_series())


def _best_header(rows: list[list[str]]) -> tuple[int, int]:
    """The most known headers in one row, and that row's width."""
    keys = (set(map(header_key, filter(_MAY_BE_HEADER, row[:500]))) for row in rows)
    counts = ((len(found & headers.KNOWN), len(row)) for found, row in zip(keys, rows, strict=True))
    return max(counts, key=lambda count: count[0], default=(0, 0))


def _evenness(rows: list[list[str]]) -> int:
    return max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)


def _bare_rows(text: str, separator: str) -> pl.Series:
    # By `lines_of`, long lines would take several times their room.
    rows = joined(piece.removesuffix("\n").replace(separator, BETWEEN).split("\n") for piece in pieces_of(text, PIECE))
    if not len(quoted := rows.str.contains(r'(?:^|\x00)"').arg_true()):
        return rows
    # A spreadsheet that saved the file again has quoted the cells that hold a quotation mark or a separator.
    cells = rows.gather(quoted).str.split(BETWEEN).list.eval(_unquoted(pl.element(), reason='(?:""|[,;])'))
    return rows.scatter(quoted, cells.list.join(BETWEEN))


def _unquoted(cell: pl.Expr, reason: str) -> pl.Expr:
    """Undo the quotes around a cell that holds the pattern `reason`."""
    inner = cell.str.extract(rf'^"((?:[^"]|"")*{reason}(?:[^"]|"")*)"$')
    return pl.coalesce(inner.str.replace_all('""', '"', literal=True), cell)


def _has_even_tabs(text: str) -> bool:
    tabs = lines_of(text).str.count_matches("\t", literal=True)
    return text.endswith("\n") and tabs.filter(tabs > 0).n_unique() == 1
