"""Tables of usage that could pass for something else: logs under unknown headers, and COUNTER reports."""

import re
from pathlib import PurePath

import polars as pl

from jatlas.readers.tables import headers, values
from jatlas.readers.tables.grid import Grid
from jatlas.readers.tables.table import PLACE, Table, header_key

_SAMPLE = 200
_FEW_DAYS = 5
"""A board is copied on one day or a few, and a log runs on."""

_IP_ADDRESS = (
    r"(?i)^(?:[1-9][0-9]{1,2}(?:\.(?:0|[1-9][0-9]?|[12][0-9]{2})){3}(?::[0-9]+)?|[0-9a-f]{4}(?::[0-9a-f]{0,4}){3,7})$"
)
_MOMENT = r"[0-9][ T:][0-9]{1,2}:[0-9]{2}|^[0-9]{1,2}:[0-9]{2}(?::[0-9]{2})?(?: ?[AaPp][Mm])?$"
_DAY = r"^(?:[0-9]{4}-[01][0-9]-[0-3][0-9]|[0-9]{1,2}[./][0-9]{1,2}[./](?:20)?[0-9]{2})(?:$|[ T])"
_ROLE_CODE = r"^(?:E[Ii]C|EB|[AS]E)$"
_EDITORIAL = (
    rf"{_ROLE_CODE}|(?i)edit|board|chief|advis|committee|reviewer|referee|herausgeb|beirat|r[eé]dact|comit[eéa]"
    r"|conse(?:jo|lho)"
)
_SEAT = rf"{_ROLE_CODE}|(?i)^.{{0,30}}\b(?:editor(?:s|ial)?|board|advisor[sy]?|committee)\b.{{0,30}}$"
_OF_CAMPUS = (
    r"(?i)^(?:(?:under|post)?grad(?:uate)?|faculty|staff|alumn\w+|guest|visitor|post-?doc\w*"
    r"|(?:\w+ )?(?:student|candidate|librarian|lecturer|professor|researcher))$"
)
_NAMED_FOR_BOARDS = re.compile(r"(?i)editor|(?<![a-z])boards?(?![a-z])|herausgeb|beirat")
_NAMED_FOR_READERS = re.compile(
    r"(?i)reader|patron|borrower|subscri|routing|(?<![a-z])(?:user|usage|alert|loan|log|request)s?(?![a-z])"
)

# Patterns for the keys of headers.
_READER = re.compile(
    r"^(?:(?:student|patron|borrower|reader|visitor|requester|client|user|session|remote|(?:library)?card|account"
    r"|login)(?:id|name|number|no|nr|ip|addr|address|host|agent|barcode|email|type|group)?"
    r"|ip(?:addr|address)?|netid|barcode)$"
)
_WHEN = re.compile(r"^(?:(?:access|view|download|request|visit|loan)(?:ed)?(?:at|on|date|time)?|when|time(?:stamp)?)$")
_TENURE = re.compile(r"appointed|tenure|^term(?:start|begin|end)|^(?:first|start|end|last)year$")
_OF_AUTHOR = re.compile(r"author|correspond|contact")
_USE = re.compile(r"(?:^(?:page|total)?views|downloads|requests|visits|loans|checkouts|clicks|^hits|^accesses|^uses)$")


def is_log(table: Table, kind: str) -> bool:
    """Whether the rows tell who read what, in a table that would be read as this kind."""
    if _tracks_readers(table):
        return True
    has_moments = _has_column_of(table, _MOMENT)
    if kind == "editors":
        return not _speaks_of_editors(table) and (has_moments or _lists_readers(table) or _rows_recur(table))
    if kind in ("journals", "citations") or table.has(*headers.ABSTRACT, *headers.AUTHORS):
        return False
    if has_moments and _has_column_of(table, values.ADDRESS) and not _is_bibliography(table):
        return True
    is_timed = has_moments or _has_header(table, _WHEN) or _has_column_of(table, _DAY, _FEW_DAYS)
    return is_timed and _ids_recur(table)


def may_list_readers(table: Table) -> bool:
    """Whether a table of journals and people shows nothing that a board has and a list of their readers lacks.

    Both have first names and surnames, and both may go journal by journal.
    """
    return not (
        _speaks_of_editors(table)
        or is_named_for_boards(table.file)
        or _NAMED_FOR_BOARDS.search(table.sheet or "")
        or table.has(*headers.ROLE, *headers.ORCID, *headers.TERM, *headers.LAST_YEAR)
        or _has_header(table, _TENURE)
        or _come_from_many_places(table)
    )


def is_named_for_boards(file: str) -> bool:
    return bool(_NAMED_FOR_BOARDS.search(PurePath(file).name))


def is_log_among_boards(table: Table) -> bool:
    """An option may not be meant for all that a folder or a workbook holds, but only sure signs overrule it."""
    return _tracks_readers(table) and not _speaks_of_editors(table)


def journal_headers(log: Table) -> tuple[str, ...]:
    """In a log, "source" may be where the reader came from: an address, a host or an id."""
    is_origin = any(_is_mostly(cells, r"^\S*(?:[0-9@:]|\.\S)\S*$") for cells in _sample(log, "source"))
    return headers.SURELY_JOURNAL if is_origin else headers.JOURNAL


def has_roles_as_titles(table: Table) -> bool:
    """A column "title" may hold roles on a board, but also "Prof.", a job, or the title of an article or a journal."""
    return any(_is_mostly(cells, _SEAT) for cells in _sample(table, "title"))


def _tracks_readers(table: Table) -> bool:
    if _has_column_of(table, _IP_ADDRESS):
        return True
    has_readers = _has_header(table, _READER) and not table.has(*headers.ABSTRACT)
    return has_readers and (_has_header(table, _WHEN) or _has_column_of(table, _MOMENT))


def _speaks_of_editors(table: Table) -> bool:
    """In a header or in most roles."""
    return any("editor" in key or "board" in key for key in table.keys) or any(
        _is_mostly(cells, _EDITORIAL) for cells in _sample(table, *headers.ROLE, "title")
    )


def _lists_readers(table: Table) -> bool:
    """Readers have names and roles, as editors do."""
    is_of_campus = _has_column_of(table, _OF_CAMPUS) or bool(_NAMED_FOR_READERS.search(PurePath(table.file).name))
    return (
        _has_header(table, _READER, _WHEN, _USE)
        or table.has(*headers.SURELY_TITLE)
        or (_has_column_of(table, _DAY, _FEW_DAYS) and not _has_header(table, _TENURE))
        or (is_of_campus and not is_named_for_boards(table.file))
        or any(_is_mostly(names, "[0-9@]") for names in _sample(table, *headers.EDITOR))
    )


def _rows_recur(table: Table) -> bool:
    """A reader comes back to a journal, and an editor is listed once."""
    journal = (*headers.JOURNAL, *headers.ISSN, *headers.ABBREVIATION, *headers.NLM_ID, *headers.OPENALEX_SOURCE)
    person = (*headers.EDITOR, *headers.GIVEN, *headers.SURNAME, *headers.ROLE)
    when = (*headers.YEAR, *headers.FIRST_YEAR, *headers.TERM, "date")
    seats = table.cells.select(map(str, set(table.positions(*journal, *person, *when))))
    return not is_named_for_boards(table.file) and seats.n_unique() < 0.8 * len(table)


def _come_from_many_places(table: Table) -> bool:
    """Most readers of a library belong to its own institution, and no board has such a majority."""
    for affiliations in _sample(table, *headers.AFFILIATION):
        counts = affiliations.drop_nulls().unique_counts().to_list()
        if counts and max(counts) <= max(1, sum(counts) / 2):
            return True
    return False


def _is_bibliography(table: Table) -> bool:
    """Each article is there once, and with its author's address or with more than a reader's click tells."""
    keys = _sample(table, *headers.DOI, *headers.PMID, *headers.TITLE)
    if not any(cells.drop_nulls().n_unique() > 0.9 * cells.count() for cells in keys):
        return False
    described = (*headers.YEAR, *headers.VOLUME, *headers.KEYWORDS, *headers.REFERENCES, *headers.CITED_JOURNALS)
    return table.has(*described) or _has_header(table, _OF_AUTHOR)


def _ids_recur(table: Table) -> bool:
    """An article has its id to itself, and a reader comes back."""
    return any(0 < ids.drop_nulls().n_unique() <= ids.count() / 2 for ids in _sample(table, *headers.ID, "uid"))


def _sample(table: Table, *names: str) -> list[pl.Series]:
    return [table.cells[str(place)].head(_SAMPLE) for place in table.positions(*names)]


def _is_mostly(cells: pl.Series, pattern: str) -> bool:
    return cells.str.contains(pattern).sum() > cells.count() / 2


def _has_header(table: Table, *patterns: re.Pattern[str]) -> bool:
    return any(pattern.search(key) for pattern in patterns for key in table.keys)


def _has_column_of(table: Table, pattern: str, more_values_than: int = 1) -> bool:
    text = pl.all().str.head(60).str.strip_suffix(" 00:00:00")  # A spreadsheet gives a day its midnight.
    fits = (text.str.contains(pattern).mean() > 0.5) & (text.drop_nulls().n_unique() > more_values_than)
    return any(table.cells.head(_SAMPLE).drop(PLACE).select(fits).row(0))


def is_counter_report(grid: Grid) -> bool:
    """Of release 4 or 5: by the lines above its table or, where they were deleted, by its header."""
    rows = [{header_key(cell[:80]) for cell in row[:40]} for row in grid.top[:20]]
    return (
        any(re.fullmatch(r"[a-z]+report[0-9][a-z]*r4", key) for key in rows[0])
        or {"reportname", "reportid", "release"} <= set().union(*rows)
        or any("reportingperiodtotal" in keys and keys & {"metrictype", "platform"} for keys in rows)
    )
