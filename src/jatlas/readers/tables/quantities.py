"""Numbers as people type them. A column has one convention, and an ambiguous one is refused."""

from collections.abc import Callable

import polars as pl

from jatlas.readers.tables.table import PLACE, Table, quoted

_POINT = r"^[-+]?(?:(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?|[1-9][0-9]{0,2}(?:,[0-9]{3})+(?:\.[0-9]*)?)$"
_COMMA = r"^[-+]?(?:(?:[0-9]+,?[0-9]*|,[0-9]+)(?:[eE][-+]?[0-9]+)?|[1-9][0-9]{0,2}(?:\.[0-9]{3})+(?:,[0-9]*)?)$"


class CellError(Exception):
    """The cell at `index` cannot be read. The caller knows its place in the file."""

    def __init__(self, index: int, problem: str) -> None:
        super().__init__(index, problem)
        self.index, self.problem = index, problem


def numbers(cells: pl.Series, whole: bool = False, mark: str | None = None) -> pl.Series:
    """Finite numbers, with a decimal point or a decimal comma. With `whole`, 1.234 among plain numbers is 1234.

    `mark` is the decimal mark to take where the cells themselves leave it open.
    """
    plain = cells.cast(pl.Float64, strict=False)
    is_plain = plain.null_count() == cells.null_count() and plain.is_finite().all()
    if is_plain and (not cells.str.contains(".", literal=True).any() or plain.is_between(0, 1, "none").any()):
        return plain
    text = cells.str.replace_all(r"([0-9])[\s'’]([0-9]{3})", "${1}${2}").str.replace("−", "-", literal=True)
    is_percent, text = text.str.ends_with("%"), text.str.strip_chars_end("% ")
    by_point, by_comma = text.str.contains(_POINT), text.str.contains(_COMMA)
    refuse(~(by_point | by_comma), "is not a number. Correct it.")
    if not by_point.all() and not by_comma.all():
        usual = by_point if by_point.sum() > by_comma.sum() else by_comma
        refuse(~usual, "has another decimal mark than the other numbers. Use one mark throughout.")
    takes_point = by_point.all()
    if by_point.all() and by_comma.all():  # Every mark has three digits after it.
        has_point, marked = text.str.contains(".", literal=True), text.str.contains("[.,]")
        if mark:
            takes_point = mark == "."
        elif whole:
            # Counts are never all in the thousands, so there the marks are decimal ones.
            takes_point = has_point.any() == marked.all()
        else:
            # A point is a decimal point, unless it stands out among whole numbers. Whoever pads 1.250 would pad 3 too.
            is_padded = (has_point & text.str.ends_with("0")).any() and (~marked & (text != "0")).any()
            is_doubtful = marked if is_padded or has_point.sum() < (text != "0").sum() / 2 else marked & ~has_point
            refuse(is_doubtful, "may hold a decimal mark or a thousands separator. Write numbers like 1234 or 1.2340.")
    bare = text.str.replace_all(",", "", literal=True) if takes_point else text.str.replace_many([".", ","], ["", "."])
    result = bare.cast(pl.Float64) / (1 + 99 * is_percent.cast(pl.Float64))
    refuse(~result.is_finite(), "is too large. Correct it.")
    return result


def counts(cells: pl.Series) -> pl.Series:
    found = numbers(cells, whole=True)
    refuse((found < 0) | (found % 1 != 0) | (found >= 2**32), "is not a count. Write a whole number.")
    return found


def decimal_mark(cells: pl.Series) -> str | None:
    """The one with which all cells can be read, if the other will not do."""
    bare = cells.str.strip_chars_end("% ")
    fitting = [mark for mark, pattern in ((".", _POINT), (",", _COMMA)) if bare.str.contains(pattern).all()]
    return fitting[0] if len(fitting) == 1 else None


def refuse(is_wrong: pl.Series, problem: str) -> None:
    if is_wrong.any():
        raise CellError(is_wrong.arg_true()[0], problem)


def parsed(table: Table, column: pl.Expr, parse: Callable[[pl.Series], pl.Series], shown: bool = True) -> pl.Series:
    """The column's values, or an error at the first cell that is wrong."""
    cells = table.cells.select(column).to_series()
    try:
        return parse(cells)
    except CellError as error:
        value = quoted([cells[error.index] or ""]) if shown else "the time"
        raise table.error(f"{value} {error.problem}", table.cells[PLACE][error.index]) from None
