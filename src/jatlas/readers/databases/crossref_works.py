"""Works from Crossref, and items in CSL JSON, on which Crossref's layout builds."""

import re

import polars as pl
from msgspec import Struct, field

from jatlas.readers.tables import values


class _Date(Struct, rename="kebab"):
    date_parts: list[list[int | str | None]] = field(default_factory=list)
    raw: str | None = None
    literal: str | None = None


class _Affiliation(Struct):
    name: str = ""


class Author(Struct, rename="kebab"):
    family: str | None = None
    given: str | None = None
    name: str | None = None
    literal: str | None = None
    non_dropping_particle: str | None = None
    orcid: str | None = field(default=None, name="ORCID")
    affiliation: list[_Affiliation] | None = None


class _Reference(Struct, rename="kebab"):
    unstructured: str | None = None
    journal_title: str | None = None
    issn: str | None = field(default=None, name="ISSN")
    doi: str | None = field(default=None, name="DOI")


# Crossref gives titles as lists, and CSL JSON from a reference manager gives them as text.
_Texts = list[str] | str | None


class CrossrefWork(Struct, rename="kebab"):
    doi: str | None = field(default=None, name="DOI")
    pmid: str | int | None = field(default=None, name="PMID")
    issn: _Texts = field(default=None, name="ISSN")
    container_title: _Texts = None
    short_container_title: _Texts = None
    container_title_short: _Texts = None
    journal_abbreviation: str | None = field(default=None, name="journalAbbreviation")
    collection_title: _Texts = None
    title: _Texts = None
    subtitle: _Texts = None
    abstract: str | None = None
    keyword: _Texts = None
    note: str | None = None
    type: str | None = None
    volume: str | int | None = None
    page: str | int | None = None
    article_number: str | int | None = None
    is_referenced_by_count: int | None = None
    published_print: _Date | None = None
    issued: _Date | str | None = None
    published: _Date | None = None
    author: list[Author] | None = None
    reference: list[_Reference] | None = None


def tables(works: list[CrossrefWork]) -> tuple[pl.DataFrame, pl.DataFrame, pl.DataFrame]:
    """Articles, authors and references, with `record` counting from 0."""
    column, record = pl.col, pl.col("record").cast(pl.UInt32)
    articles = values.text_rows(
        map(_article, works),
        "doi pmid journal series abbreviations issns year volume page times_cited types title abstract keywords",
    )
    articles = articles.with_row_index("record").with_columns(
        values.doi(column("doi")),
        values.pmid(column("pmid")),
        values.items(column("keywords")),
        values.issns(column("issns")),
        values.year(column("year")),
        values.count(column("times_cited")),
        values.first_page(column("page")),
        values.without_markup(column("journal", "series", "title")),
        values.without_markup(column("abstract").str.replace(r"(?i)^<jats:title>\s*abstract\s*</jats:title>", "")),
        values.items(values.without_markup(column("abbreviations", "types")), "|"),
    )
    authors = (
        (
            place,
            author.family and " ".join(filter(None, (author.non_dropping_particle, author.family))),
            author.given,
            author.name or author.literal,
            author.orcid,
            "; ".join(at.name for at in author.affiliation or ()),
        )
        for place, work in enumerate(works)
        for author in work.author or ()
    )
    references = (
        (place, cited.unstructured, cited.journal_title, cited.issn, cited.doi)
        for place, work in enumerate(works)
        for cited in work.reference or ()
    )
    return (
        articles,
        values.text_rows(authors, "record surname given name orcid affiliation").with_columns(
            record, values.orcid(column("orcid")), is_group=column("surname").is_null()
        ),
        values.text_rows(references, "record text cited_journal cited_issn cited_doi").with_columns(
            record,
            values.present(values.without_markup(column("text", "cited_journal"))),
            values.issns(column("cited_issn")).list.first(),
            values.doi(column("cited_doi")),
        ),
    )


def _listed(texts: _Texts) -> list[str]:
    return [texts] if isinstance(texts, str) else texts or []


def _article(work: CrossrefWork) -> tuple[object, ...]:
    dates = filter(None, (work.published_print, work.issued, work.published))
    containers, noted = _listed(work.container_title), re.search(r"PMID: *([0-9]+)", work.note or "")
    return (
        work.doi,
        work.pmid or (noted and noted[1]),
        next(iter(containers), None),
        # Crossref names a chapter's series before its book.
        next(iter(_listed(work.collection_title) or containers[:-1]), None),
        "|".join(_listed(work.short_container_title or work.container_title_short or work.journal_abbreviation)),
        "; ".join(_listed(work.issn)),
        next(filter(None, map(_year, dates)), None),
        work.volume,
        work.page or work.article_number,
        work.is_referenced_by_count,
        work.type,
        ": ".join(_listed(work.title)[:1] + _listed(work.subtitle)[:1]),
        work.abstract,
        work.keyword.replace(",", ";") if isinstance(work.keyword, str) else ";".join(work.keyword or ()),
    )


def _year(date: _Date | str) -> object:
    if isinstance(date, str):
        return date
    return next((parts[0] for parts in date.date_parts if parts and parts[0]), date.raw or date.literal)
