"""Articles from a table. Exports share the headers of `headers`, and differ in their authors and references."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import polars as pl

from jatlas.notices import Notice
from jatlas.readers.databases import author_lists, times_cited, venues
from jatlas.readers.databases.assembly import assemble
from jatlas.readers.databases.author_lists import by_record
from jatlas.readers.records import REFERENCES, Records, Role
from jatlas.readers.tables import headers, values
from jatlas.readers.tables.table import PLACE, Table, quoted
from jatlas.readers.unused_columns import with_unused

Part = Callable[[Table], pl.DataFrame]

_CHECKED = (
    ("year", headers.YEAR, values.year, "year"),
    ("doi", headers.DOI, values.doi, "DOI"),
    ("pmid", headers.PMID, values.pmid, "PMID"),
)


def journal_columns(table: Table, titles: tuple[str, ...] = headers.JOURNAL) -> dict[str, pl.Expr]:
    """How the table names a journal."""
    return {
        "journal": values.without_addresses(_text(table, *titles)).replace(values.ERRORS, None),
        "abbreviations": values.items(table.columns(*headers.ABBREVIATION)).list.unique(maintain_order=True),
        "issns": values.issns(table.columns(*headers.ISSN)),
        "nlm_id": values.nlm_id(table.column(*headers.NLM_ID)),
        "openalex_id": values.openalex_id(table.column(*headers.OPENALEX_SOURCE)),
    }


def _text(table: Table, *names: str) -> pl.Expr:
    column = table.column(*names)
    return values.without_markup(column) if table.has(*names) else column


def unread_values(
    table: Table, column: pl.Expr, parsed: Callable[[pl.Expr], pl.Expr], what: str, shown: bool = True
) -> tuple[Notice, ...]:
    """A notice of the cells that hold something else than they should. Those of a log must not be shown."""
    cells = values.collected(table.cells.lazy().select(place=PLACE, text=column).drop_nulls())
    if cells.is_empty() or (unread := cells.filter(parsed(pl.col("text")).is_null())).is_empty():
        return ()
    finding = "{file}: no {field} could be read from {cells:,} of its cells, such as {example} in {place}."
    example = quoted(unread["text"][:1]) if shown else "that"
    facts = {"file": table.file, "field": what, "cells": len(unread), "example": example}
    return (Notice("unread_values", finding, "", facts | {"place": f"{table.unit} {unread['place'][0]}"}),)


def listed_authors(table: Table, surname_first: bool = False) -> pl.DataFrame:
    cells = table.select(authors=table.column(*headers.AUTHORS))
    return author_lists.split_names(
        author_lists.listed(cells, author_lists.name_lists(cells["authors"])), surname_first
    )


def exploded(table: Table, name: str, lists: pl.Expr) -> pl.DataFrame:
    """A row for each entry of the lists."""
    return table.select(**{name: lists}).explode(name, empty_as_null=False).drop_nulls(name)


def listed_references(table: Table) -> pl.DataFrame:
    if table.has(*headers.CITED_JOURNALS):
        return exploded(table, "cited_journal", values.items(table.column(*headers.CITED_JOURNALS)))
    if not table.cells.select(table.column(*headers.REFERENCES)).to_series().count():  # As in most exports.
        return REFERENCES.to_frame()
    return free_references(exploded(table, "text", values.references(table.column(*headers.REFERENCES))))


def free_references(texts: pl.DataFrame) -> pl.DataFrame:
    """References in any style, or OpenAlex's ids of them. A bare number is a count of references."""
    text = pl.col("text")
    texts = texts.with_columns(text.str.strip_chars_end()).filter(~text.str.contains(r"^[0-9.]+$"))
    are_ids = text.str.contains(r"^(?:(?i:https://openalex\.org/)?W[0-9]+[|, ]*)+$")
    ids = texts.filter(are_ids).select("record", cited_id=text.str.extract_all("W[0-9]+"))
    others = texts.filter(~are_ids).with_columns(cited_doi=values.doi(text))
    return by_record(others, ids.explode("cited_id", empty_as_null=False))


def keywords(table: Table, *names: str) -> pl.Expr:
    """Commas part the keywords of a column that has no other separator."""
    texts = [table.columns(name) for name in names if table.has(name)]
    parted = (
        pl.when(text.str.contains("[;|\n]").any()).then(text).otherwise(text.str.replace_all(", ", ";"))
        for text in texts
    )
    return values.items(values.joined(table.column(), *parted))


@dataclass(frozen=True)
class Layout:
    """What is particular to the exports of one database."""

    name: str
    authors: Part = listed_authors
    references: Part = listed_references
    amend: Callable[[Table], dict[str, pl.Expr]] = lambda _: {}
    """Columns of the articles that take more than a header."""
    series_headers: tuple[str, ...] = ()
    keyword_headers: tuple[str, ...] = ()
    """These and the above mean something else in other tables."""


def read_articles(table: Table, layout: Layout, format: str, role: Role | None = None) -> Records:
    column, columns = table.column, table.columns
    fields = journal_columns(table)
    book_series = _text(table, *headers.BOOK_SERIES, *layout.series_headers)
    counts = times_cited.column_of(table)
    proceedings = _text(table, *headers.PROCEEDINGS)
    fields |= {
        "journal": pl.coalesce(book_series, venues.without_citation(fields["journal"]), proceedings),
        "series": pl.coalesce(book_series, _text(table, *headers.SERIES)),
        "id": values.without_addresses(values.digits(column(*headers.ID))),
        "doi": values.doi(column(*headers.DOI)),
        "pmid": values.pmid(column(*headers.PMID)),
        "year": values.year(column(*headers.YEAR)),
        "year_of_date": values.year(columns(*headers.DATE)),
        "volume": values.digits(column(*headers.VOLUME)),
        "page": values.first_page(pl.coalesce(column(*headers.PAGE), column(*headers.ARTICLE_NUMBER))),
        "times_cited": values.count(counts),
        "types": values.items(column(*headers.TYPE)),
        "title": _text(table, *headers.TITLE),
        "abstract": _text(table, *headers.ABSTRACT),
        "keywords": keywords(table, *headers.KEYWORDS, *headers.INDEX_TERMS, *layout.keyword_headers),
        "mesh": values.items(column(*headers.MESH)),
    }
    authors, references = layout.authors(table), layout.references(table)
    # After the authors, since Polars keeps only its latest patterns compiled and `assemble` needs these again.
    articles = table.select(**fields | layout.amend(table))
    notices = tuple(
        notice
        for field, names, parsed, what in _CHECKED
        if articles[field].has_nulls() and table.has(*names)
        for notice in unread_values(table, pl.when(articles[field].is_null()).then(column(*names)), parsed, what)
    )
    if articles["times_cited"].has_nulls():
        notices += unread_values(table, counts, values.count, "count of citations")
    articles = articles.with_columns(pl.coalesce("year", "year_of_date"))
    records = assemble(table.file, f"{layout.name} {format}".strip(), table.unit, articles, authors, references, role)
    return with_unused(replace(records, notices=notices), table)
