"""Rows from delimited text with quotation marks, also where a vendor or a typist did not keep their rules."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice
from typing import TYPE_CHECKING

import polars as pl

from jatlas.errors import InputError
from jatlas.readers import limits
from jatlas.readers.bytes.decoding import HEAD, PIECE, joined, pieces_of
from jatlas.readers.tables.grid import BETWEEN

if TYPE_CHECKING:
    from _csv import Reader

csv.field_size_limit(limits.RECORD)

_WELL_QUOTED = r'"(?:[^"]|"")*+"'


@dataclass(frozen=True)
class Quoting:
    file: str
    separator: str
    width: int
    """The cells of a whole row."""
    mends: bool
    """Whether a line that breaks the rules is read in another way, if that gives a whole row."""

    def rows(self, text: str) -> pl.Series:
        """The cells of each row are parted by BETWEEN."""
        try:
            lines = map(BETWEEN.join, self._reader(_lines(text)))
            at_once = 1 + PIECE * text.count("\n") // max(1, len(text))
            rows = joined(iter(lambda: list(islice(lines, at_once)), []))
        except csv.Error:
            rows = joined([self._mended_rows(list(_lines(text)))])
        self._refuse_swallowed_rows(rows)
        return rows

    def _reader(self, lines: Iterable[str]) -> "Reader":
        return csv.reader(lines, delimiter=self.separator, strict=True, skipinitialspace=self.separator != "\t")

    def _mended_rows(self, lines: list[str]) -> list[str]:
        rows: list[str] = []
        done = 0
        while done < len(lines):
            start, reader = done, self._reader(map(lines.__getitem__, range(done, len(lines))))
            try:
                for cells in reader:
                    rows.append(BETWEEN.join(cells))
                    done = start + reader.line_num
            except csv.Error as error:
                if "field limit" in str(error):
                    raise limits.too_long(self.file, start + reader.line_num) from error
                rows.append(self._mended(lines[done].removesuffix("\n"), len(rows) + 1))
                done += 1
        return rows

    def _mended(self, line: str, row: int) -> str:
        for reading in self._readings if self.mends else ():
            cells = _cells(line, reading)
            # Some vendors end each row with a separator.
            if len(cells) == self.width or cells[self.width :] == [""]:
                return BETWEEN.join(map(_content, cells))
        problem = "a quotation mark is not closed, or text follows it. The file may be cut off; export it again"
        raise InputError(self.file, f"{problem}, or mend this row.", f"row {row}")

    @cached_property
    def _readings(self) -> list[re.Pattern[str]]:
        """Patterns for a cell and the separator after it, the likeliest first."""
        mark = re.escape(self.separator)
        bare = rf'(?!")[^{mark}]*|"[^"{mark}]*"[^{mark}]+'
        quoted = (
            rf'"[0-9.,]*"%|".*?"(?={mark}(?! )|$)',  # In prose, a space follows the separator.
            rf'".*?"(?={mark}"|$)',  # Every cell is quoted.
            _WELL_QUOTED,  # The cells that break the rules only begin with a quotation.
        )
        return [re.compile(rf" *+({cell}|{bare})({mark}|$)") for cell in quoted]

    def _refuse_swallowed_rows(self, rows: pl.Series) -> None:
        """Two stray marks make one cell of all that lies between them, and break no rule."""
        places = rows.str.contains("\n", literal=True).arg_true()
        if len(places) and self.width > 1:  # The swallowed rows leave their separators, or their cells.
            is_wide = rows[places].str.count_matches(BETWEEN, literal=True) >= self.width
            places = places.filter(is_wide | rows[places].str.contains(self.separator, literal=True))
        for place in places:
            cells = rows[place].split(BETWEEN)
            for column, cell in enumerate(cells):
                if "\n" in cell and (lost := self._rows_within(cell, column, len(cells) - column - 1)):
                    # One line with one separator may well be prose, unless it begins as other rows do.
                    opening = lost[0].partition(self.separator)[0] + BETWEEN
                    if self.width > 2 or len(lost) > 2 or rows.str.starts_with(opening).any():
                        problem = (
                            f"a quotation mark is not closed in its row, so the next {len(lost):,} would become part "
                            "of one cell. Close or remove it."
                        )
                        raise InputError(self.file, problem, f"row {place + 1}")

    def _rows_within(self, cell: str, before: int, after: int) -> list[str]:
        """The further lines of the cell, if they and its first would be whole rows but for the quotation marks."""
        first, *further = cell.split("\n")
        if before + self._cells_in(first) != self.width:
            return []
        further[-1] += self.separator * after
        further = [line for line in further if line.strip()]
        return further if sum(self._cells_in(line) == self.width for line in further) > len(further) / 2 else []

    def _cells_in(self, line: str) -> int:
        in_prose = line.count(f"{self.separator} ") if self.separator != "\t" else 0
        return line.count(self.separator) - in_prose + 1


def _cells(line: str, reading: re.Pattern[str]) -> list[str]:
    """None of them, if the line cannot be read like this to its end."""
    cells, at = [], 0
    while found := reading.match(line, at):
        cells.append(found[1])
        if not found[2]:
            return cells
        at = found.end()
    return []


def _content(cell: str) -> str:
    if re.fullmatch(_WELL_QUOTED, cell):
        return cell[1:-1].replace('""', '"')
    # Journal Citation Reports writes a share as "12.5"%.
    return re.sub(r'^"(?:(.*)"|([0-9.,]*)"(%))$', r"\1\2\3", cell)


def _lines(text: str) -> Iterator[str]:
    """The lines, without the copy at four bytes a character that StringIO would make of the whole."""
    return chain.from_iterable(map(io.StringIO, pieces_of(text, HEAD)))
