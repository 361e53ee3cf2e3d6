"""The user's own tables of citations, boards, usage, subjects, journals and corrections."""

import re
from dataclasses import replace
from typing import Any

import polars as pl

from jatlas.readers import records
from jatlas.readers.databases.article_tables import journal_columns, unread_values
from jatlas.readers.databases.assembly import NO_JOURNAL, names_journal, skips
from jatlas.readers.lists.list_headers import with_common_names
from jatlas.readers.lists.shared_cells import by_editor, doubts_about_names, doubts_about_titles
from jatlas.readers.lists.terms import terms, with_term_headers
from jatlas.readers.lists.usage_signs import has_roles_as_titles, journal_headers
from jatlas.readers.records import Records
from jatlas.readers.tables import headers, values
from jatlas.readers.tables.quantities import counts, numbers, parsed
from jatlas.readers.tables.table import PLACE, Table
from jatlas.readers.tables.times import times
from jatlas.readers.unused_columns import with_unused

_BADGE = " (Open|Transparent) peer review$"
"""Open Editors has BMC's titles with the badge that stands beside them on the web."""
_SPOILT = "|".join([r"^[1-9](?:[.,][0-9]{1,5})?E\+[0-9]{2}$", *(f"^{re.escape(text)}$" for text in values.ERRORS)])
"""Excel saves a long number, such as a library card's, as 2.12345E+13."""
_NO_USER = "(?i-u)^(?:anonymous|anon|guest|unknown)$"
"""What a log calls all who did not sign in. Taken for one reader, they would tie whatever was read at the time."""


def kept_rows(
    table: Table, format: str, name: str, rows: pl.DataFrame, schema: pl.Schema, needs: dict[str, pl.Expr]
) -> Records:
    """Records with the rows that meet every need as the table `name`. The others are listed with the reason."""
    rows = values.conform(rows, pl.Schema({**schema, "place": pl.UInt32()}))
    skipped = []
    for reason, need in needs.items():
        skipped.append(skips(rows.filter(~need), table.unit, reason))
        rows = rows.filter(need)
    tables: dict[str, Any] = {name: rows.drop("place")}
    found = Records(table.file, format, len(table), pl.concat(skipped), **tables)
    return found if name == "journals" else with_unused(found, table)  # A list keeps its further columns.


def _text(table: Table, names: tuple[str, ...]) -> pl.Expr:
    return values.without_addresses(values.without_markup(table.column(*names)))


def _identifiers(table: Table, names: tuple[str, ...], what: str) -> pl.Expr:
    """A column that tells readers or papers apart. What a spreadsheet has spoilt would make one of many."""
    column = table.column(*names)
    if table.has(*names) and len(spoilt := table.cells.filter(column.str.contains(_SPOILT))):
        problem = f"a spreadsheet has put a rounded number or an error in place of the {what}."
        raise table.error(f"{problem} Use the original file, or import that column as text.", spoilt[PLACE][0])
    return column


def read_citations(table: Table, format: str) -> Records:
    citing_id = _identifiers(table, headers.CITING_ID, "citing paper's id")
    citing_doi, year = table.column(*headers.CITING_DOI), table.column(*headers.CITING_YEAR)
    rows = table.select(
        # What is no DOI still tells one citing paper from another.
        citing_id=pl.coalesce(
            values.digits(values.without_addresses(values.without_markup(citing_id))),
            pl.when(values.doi(citing_doi).is_null()).then(_text(table, headers.CITING_DOI)),
        ),
        citing_doi=values.doi(citing_doi),
        citing_journal=_text(table, headers.CITING_JOURNAL),
        citing_year=values.year(year),
        cited_journal=_text(table, headers.CITED_JOURNAL),
        count=pl.lit(parsed(table, table.column(*headers.COUNT), counts) if table.has(*headers.COUNT) else 1),
    )
    needs = {
        "names no citing paper": values.any_of("citing_id", "citing_doi"),
        "names no cited journal": values.any_of("cited_journal"),
        "has no count, or one of 0": pl.col("count").fill_null(0) > 0,
    }
    kept = kept_rows(table, format, "citations", rows, records.CITATIONS, needs)
    return replace(kept, notices=unread_values(table, year, values.year, "year"))


def read_editors(table: Table, format: str) -> Records:
    table = by_editor(with_term_headers(table))
    year, sheet = table.column(*headers.YEAR, "date"), re.fullmatch("(?:19|20)[0-9]{2}", table.sheet or "")
    parts = {"surname": headers.SURNAME, "given": headers.GIVEN, "name": headers.EDITOR}
    surname, given, name = map(
        pl.lit, table.cells.select(**{part: _text(table, names) for part, names in parts.items()})
    )
    if not table.has(*headers.GIVEN):  # Then "Name" beside "Surname" is the given name, or the whole one.
        given = pl.when(~name.str.contains(surname, literal=True)).then(name)
    elif table.has(*headers.MIDDLE):
        given = pl.when(given.is_not_null()).then(values.joined(given, _text(table, headers.MIDDLE), separator=" "))
    is_split = surname.is_not_null() & (given.is_not_null() | name.is_null())
    listed_in = values.year(year).fill_null(pl.lit(int(sheet[0]) if sheet else None, pl.Int32))
    term, notices = terms(table, year, listed_in)
    rows = table.select(
        **journal_columns(table),
        surname=pl.when(is_split).then(surname),
        given=pl.when(is_split).then(given),
        name=pl.when(~is_split).then(pl.coalesce(name, given)),
        role=_text(table, (*headers.ROLE, "title") if has_roles_as_titles(table) else headers.ROLE),
        orcid=values.orcid(table.column(*headers.ORCID)),
        affiliation=values.affiliation(values.one_line(table.column(*headers.AFFILIATION))),
        publisher=_text(table, headers.PUBLISHER),
        year=pl.when(term.is_null()).then(listed_in),
        term=pl.lit(term),
    )
    rows = rows.with_columns(pl.col("journal").str.replace(_BADGE, ""))
    needs = {NO_JOURNAL: names_journal(), "names no editor": values.any_of("surname", "name")}
    kept = kept_rows(table, format, "seats", rows, records.SEATS, needs)
    doubts = doubts_about_titles(table.file, kept.seats["journal"]) + doubts_about_names(table.file, kept.seats["name"])
    return replace(kept, notices=(*unread_values(table, year, values.year, "year"), *notices, *doubts))


def read_usage(table: Table, format: str) -> Records:
    time = table.column(*headers.TIME)
    if table.has("date") and table.has("time"):
        # A spreadsheet gives a day its midnight, and a time of day the last day of 1899.
        day, clock = table.column("date").str.strip_suffix(" 00:00:00"), time.str.strip_prefix("1899-12-31 ")
        time = pl.when(clock.str.contains("^[0-9]{1,2}:")).then(day + " " + clock).otherwise(time)
    user = _identifiers(table, headers.USER, "user")
    rows = table.select(
        **journal_columns(table, journal_headers(table)),
        session=_identifiers(table, headers.SESSION, "session"),
        user=pl.when(~user.str.contains(_NO_USER)).then(user),
        # In a row that has slipped, the cell may hold a reader's identifier.
        time=pl.lit(parsed(table, time, times, shown=False)),
        article=_identifiers(table, headers.VIEWED, "article"),
        doi=values.doi(table.column(*headers.DOI)),
        pmid=values.pmid(table.column(*headers.PMID)),
    )
    needs = {
        "has neither a session nor a user and a time": values.any_of("session")
        | (values.any_of("user") & values.any_of("time")),
        "names no journal or article": names_journal() | values.any_of("doi", "pmid", "article"),
    }
    kept = kept_rows(table, format, "views", rows, records.VIEWS, needs)
    for field, names, parse in ("doi", headers.DOI, values.doi), ("pmid", headers.PMID, values.pmid):
        if table.has(*names) and rows[field].has_nulls():
            cells = pl.when(rows[field].is_null()).then(table.column(*names))
            kept = replace(kept, notices=kept.notices + unread_values(table, cells, parse, field.upper(), shown=False))
    return kept


def read_subjects(table: Table, format: str) -> Records:
    table = with_common_names(table)
    listed = table.columns(next(name for name in headers.SUBJECTS if table.has(name)))
    listed = listed.str.replace_all(r" \(Q[1-4]\)", "")  # Scimago adds the journal's quartile.
    subjects = _one_spelling(
        table.cells.select(values.items(values.without_markup(listed.str.replace_all("\n", ";")))).to_series()
    )
    rows = table.select(**journal_columns(table, headers.LISTED_JOURNAL), subjects=pl.lit(subjects))
    needs = {NO_JOURNAL: names_journal(), "names no subject": values.any_of("subjects")}
    if not rows.select(names_journal().any()).item():  # The names of the subjects alone.
        del needs[NO_JOURNAL]
    return kept_rows(table, format, "subjects", rows, records.SUBJECTS, needs)


def _one_spelling(lists: pl.Series) -> pl.Series:
    """Subjects that differ only in case or a full stop take their commonest spelling."""
    counts = (
        lists.explode(empty_as_null=False)
        .drop_nulls()
        .alias("name")
        .value_counts()
        .sort("count", "name", descending=True)
    )
    usual = counts.select(pl.first("name").over(pl.col("name").str.to_lowercase().str.strip_chars_end("."))).to_series()
    return lists.list.eval(pl.element().replace(counts["name"], usual)).list.unique(maintain_order=True)


def read_thesaurus(table: Table, format: str) -> Records:
    rows = table.select(
        kind=table.column(*headers.KIND).str.to_lowercase().str.strip_chars_end("."),
        name=_text(table, headers.NAME),
        replacement=_text(table, headers.REPLACEMENT),
    )
    needs = {
        "has no name to replace": values.any_of("name"),
        'has another kind than "journal" or "person"': pl.col("kind").is_in(["journal", "person"]).fill_null(True),
        "has a spreadsheet's error as its replacement": ~pl.col("replacement").is_in(values.ERRORS).fill_null(False),
    }
    return kept_rows(table, format, "thesaurus", rows, records.THESAURUS, needs)


def read_related(table: Table, format: str) -> Records:
    rows = table.select(
        **journal_columns(table),
        pmid=values.pmid(table.column(*headers.PMID)),
        neighbour=values.pmid(table.column(*headers.NEIGHBOUR)),
        rank=pl.lit(parsed(table, table.column("rank"), counts)),
        score=pl.lit(parsed(table, table.column("score"), numbers)),
    ).with_columns(pl.col("rank").fill_null(pl.int_range(1, pl.len() + 1).over("pmid")))
    return kept_rows(
        table,
        format,
        "related",
        rows,
        records.RELATED,
        {"lacks a PMID": pl.all_horizontal(pl.col("pmid", "neighbour").is_not_null())},
    )
