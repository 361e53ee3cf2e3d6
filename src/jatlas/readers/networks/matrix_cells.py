"""The numbers of a matrix that is written out in full. Its texts are turned into them a block of rows at a time."""

from collections.abc import Iterator

import numpy as np
import polars as pl

from jatlas.errors import InputError
from jatlas.matrices.network import Floats
from jatlas.notices import Notice
from jatlas.readers.networks.links import strengths
from jatlas.readers.tables import quantities
from jatlas.readers.tables.grid import Grid
from jatlas.readers.tables.table import PLACE, quoted

_EMPTY = ["", "NA", "N/A", "n/a", "NULL", "-", "–", "—"]
"""As R and printed tables mark the cells that are not used. NaN is a calculation that failed."""


class MatrixCells:
    """Each row of `body` has its label first. With `spare`, a last column is left out."""

    def __init__(self, body: Grid, columns: list[str], spare: bool) -> None:
        self.file, self.body, self.columns, self.spare = body.file, body, columns, spare
        self._spans = body.blocks()

    def read(self, order: list[int]) -> tuple[Floats, tuple[Notice, ...]]:
        """The matrix with its rows in this order, which is that of the columns."""
        self._check_lengths()
        width, places = len(self.columns), np.argsort(order)
        weights, witness = np.empty((len(order), width)), self._witness()
        for rows, cells in self._blocks():
            try:
                found = strengths(pl.concat([cells, witness])).head(len(cells))
            except quantities.CellError as error:
                index = error.index if error.index < len(cells) else cells.str.contains("[.,]").arg_max() or 0
                raise self._error(rows.start + index // width, index % width, cells[index], error.problem) from None
            weights[places[rows]] = found.to_numpy().reshape(-1, width)
        notices = self._check_blanks(weights, order)
        weights[np.isnan(weights)] = 0
        return weights, notices

    def _blocks(self) -> Iterator[tuple[slice, pl.Series]]:
        """The cells row by row, null where they are empty."""
        width = len(self.columns)
        for rows in self._spans:
            entries = self.body[rows].rows()["cells"].list.slice(1)
            is_full = (entries.list.len() >= width).all()
            padded = entries.list.head(width) if is_full else entries.list.gather(list(range(width)), null_on_oob=True)
            yield rows, padded.explode(empty_as_null=False).str.strip_chars().replace(_EMPTY, None)

    def _witness(self) -> pl.Series:
        """A number with the matrix's decimal mark, if that is clear. Read with each block, it holds them all to it."""
        blocks = self._blocks() if len(self._spans) > 1 else ()
        marks = (quantities.decimal_mark(cells.filter(cells.str.contains("[.,]"))) for _, cells in blocks)
        mark = next(filter(None, marks), None)
        return pl.Series([f"0{mark}5"] if mark else [], dtype=pl.String)

    def _check_lengths(self) -> None:
        """Only a lower triangle may have short rows."""
        width, lengths, places = len(self.columns), self.body.widths() - 1, self.body.lines[PLACE]
        is_wrong = places.is_in(self.body.filled_beyond(1 + width + self.spare).implode())
        if (lengths - pl.int_range(len(lengths), eager=True)).unique().to_list() not in ([0], [1]):
            is_wrong |= lengths < width
        if is_wrong.any():
            row = is_wrong.arg_true()[0]
            remedy = "The file may be cut off; save it again." if lengths[row] < width else "Delete those too many."
            problem = f"it has {lengths[row]:,} values for {width:,} columns. {remedy}"
            raise InputError(self.file, problem, f"row {places[row]}")

    def _check_blanks(self, weights: Floats, order: list[int]) -> tuple[Notice, ...]:
        """The diagonal or a whole triangle may be empty, and so may the zeros among counts. Other gaps are lost."""
        blank = np.isnan(weights)
        np.fill_diagonal(blank, False)
        upper = ~np.tri(len(blank), dtype=bool)
        for triangle in upper, upper.T:
            if blank.all(where=triangle):
                blank &= ~triangle
        if not blank.any():
            return ()
        if not any((row == 0).any() or (row % 1 > 0).any() for row in weights):
            finding = "{file}: {cells:,} empty cells among the counts were read as 0."
            return (Notice("empty_cells", finding, "", {"file": self.file, "cells": int(blank.sum())}),)
        row, column = divmod(int(blank.argmax()), len(blank))
        raise self._error(order[row], column, None, "is empty. Write 0 where there is no link.")

    def _error(self, row: int, column: int, cell: str | None, problem: str) -> InputError:
        place = f"row {self.body.lines[PLACE][row]}, column {quoted([self.columns[column]])}"
        return InputError(self.file, f"{quoted([cell]) if cell else 'the cell'} {problem}", place)
