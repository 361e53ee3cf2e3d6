"""The years for which an editor held a seat, from a first and a last year or from spans such as "2005–2010"."""

import re
from dataclasses import replace

import polars as pl

from jatlas.notices import Notice
from jatlas.readers.databases.article_tables import unread_values
from jatlas.readers.records import EARLIEST_YEAR, LATEST_YEAR
from jatlas.readers.tables import headers, values
from jatlas.readers.tables.table import Table, quoted

Span = tuple[int | None, int | None]
"""The first and the last year; None where it is open."""

_YEAR = "(?:1[5-9]|20)[0-9]{2}"
_ONGOING = r"present|current\w*|now|today|date|ongoing|onwards?|heute|actual\w*|\?+"
_TO = r"[-‐‑‒–—−~/+]+|\.\.+|to|until|till|through|bis|à|a|hasta"
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|spring|summer|fall|autumn|winter)[a-z]*\.?"
_DATE = re.compile(
    rf"(?P<iso>{_YEAR})[-/.][01]?[0-9][-/.][0-3]?[0-9](?:[ t][0-9]+:[0-9:.]+)?(?![0-9])"
    rf"|\b(?:(?:[0-3]?[0-9][/.]){{1,2}}|(?:[0-3]?[0-9] )?{_MONTH} (?:[0-3]?[0-9],? )?)(?P<last>{_YEAR})"
)
_BETWEEN_MONTHS = re.compile(rf"({_YEAR})-[01][0-9]( ?(?:{_TO}) ?(?:{_YEAR}|{_ONGOING}))(?:-[01][0-9])?")
_SPAN = re.compile(
    rf"(?P<since>(?:since|from|seit|ab|desde|depuis) )?(?P<first>{_YEAR})? ?(?P<to>{_TO}|ends|expires)? ?"
    rf"(?:(?P<last>{_YEAR}|(?<=[^0-9 ])[0-9]{{1,2}})|(?P<ongoing>{_ONGOING}))?"
)
_OF_A_MONTH = rf"^{_YEAR}-(?:0[1-9]|1[0-2])$"
_OF_NO_SEAT = re.compile(r"(?i)birth|born|ph\.?d|degree|found|scrap|retriev|access")


def spans(text: str) -> list[Span] | None:
    """None unless every word is understood, since half of a term would be a wrong one."""
    if not re.search(_YEAR, text):
        return None
    text = re.sub(r"\([^()0-9]*\)|[()\[\]]", "", " ".join(text.lower().split()))
    text = _BETWEEN_MONTHS.sub(r"\1\2", _DATE.sub(r"\g<iso>\g<last>", text))
    found = [_span(part.strip(" .")) for part in re.split("[;,&]| and ", text) if part.strip()]
    return [span for span in found if span] if found and all(found) else None


def _span(text: str) -> Span | None:
    if not (parts := _SPAN.fullmatch(text)) or not re.search(_YEAR, text):
        return None
    first, last = (int(year) if year else None for year in parts.group("first", "last"))
    if first and last is not None and last < EARLIEST_YEAR:
        length = (last - first) % 10 ** len(parts["last"])
        return first, first + length * (length < 60)  # "2005-03" is a month.
    return first, last or (None if any(parts.group("since", "to", "ongoing")) else first)


def with_term_headers(table: Table) -> Table:
    """ "First" and "Last" may be names or years."""
    places = [place for place in table.positions("first", "last") if _holds_years(table.cells[str(place)])]
    return replace(table, headers=[f"{name} year" if at in places else name for at, name in enumerate(table.headers)])


def terms(table: Table, dated: pl.Expr, listed_in: pl.Expr) -> tuple[pl.Series, tuple[Notice, ...]]:
    """For each row, every year of its term, or null. A term without an end runs until the year of the list, if any.

    dated are the cells that should give the year of the list, and may hold a span instead.
    """
    stated, first, last = (table.column(*names) for names in (headers.TERM, headers.FIRST_YEAR, headers.LAST_YEAR))
    dated = pl.when(~dated.str.contains(_OF_A_MONTH)).then(dated)
    texts = table.cells.select(pl.concat([stated, dated]).drop_nulls().unique()).to_series()
    read = {text: found for text in texts if (found := spans(text))}
    is_span = dated.is_in([text for text, found in read.items() if found != [(found[0][0],) * 2]])
    rows = table.select(
        text=pl.coalesce(stated, pl.when(is_span).then(dated)),
        first=values.year(first),
        last=values.year(last),
        listed_in=pl.when(~is_span.fill_null(False)).then(listed_in),
    )
    unread = (
        *unread_values(table, stated, lambda cells: pl.when(cells.is_in(list(read))).then(cells), "term"),
        *unread_values(table, first, values.year, "year"),
        *unread_values(table, pl.when(~last.str.contains(f"(?i){_ONGOING}")).then(last), values.year, "year"),
    )
    remedy = "Such a seat may count in years when it was not held. Write a year like 2005, and a term like 2005–2010."
    notices = (*(replace(notice, remedy=remedy) for notice in unread), *_unread_columns(table))
    return _held(table, rows, read), notices


def _held(table: Table, rows: pl.DataFrame, read: dict[str, list[Span]]) -> pl.Series:
    """Many rows have one term, which is worked out once."""
    keys = ["text", "first", "last", "listed_in"]
    distinct = rows.filter(values.any_of(*keys[:3])).unique(keys, keep="first", maintain_order=True)
    held = []
    for place, text, begins, ends, listed in distinct.select("place", *keys).rows():
        own = [(begins, ends)] if begins or ends else read.get(text, [])
        if any(start and end and start > end for start, end in own):
            raise table.error("the term ends before it begins. Correct its years.", place)
        held.append(sorted({year for span in own for year in _years(span, listed)}) or None)
    distinct = distinct.select(*keys, term=pl.Series(held, dtype=pl.List(pl.Int32)))
    return rows.join(distinct, on=keys, how="left", nulls_equal=True, maintain_order="left")["term"]


def _years(span: Span, listed_in: int | None) -> range:
    first, last = span
    is_listed_since = first and listed_in and listed_in >= first
    return range(first or EARLIEST_YEAR, (last or (listed_in if is_listed_since else None) or LATEST_YEAR) + 1)


def _holds_years(cells: pl.Series) -> bool:
    filled = [cell for cell in cells.drop_nulls().head(200) if cell and not re.fullmatch(_ONGOING, cell.lower())]
    return sum(bool(spans(cell[:200])) for cell in filled) > len(filled) / 2


def _unread_columns(table: Table) -> tuple[Notice, ...]:
    unused = table.unused().items()
    if not (
        names := [name for name, cells in unused if not _OF_NO_SEAT.search(name) and _holds_years(pl.Series(cells))]
    ):
        return ()
    finding = "{file}: the years under {columns} were not read."
    remedy = 'If they tell when the seats were held, name the columns "first year" and "last year", or "term".'
    return (Notice("field_not_read", finding, remedy, {"file": table.file, "columns": quoted(names, 3)}),)
