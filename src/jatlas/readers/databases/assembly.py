"""The last step of every reader of articles: the same tables, the same cleaning, and the skipped records listed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import polars as pl

from jatlas.readers.databases.venues import with_venues
from jatlas.readers.records import ARTICLES, AUTHORS, JOURNAL, REFERENCES, SKIPPED, Records, Role
from jatlas.readers.tables import values

NO_JOURNAL = "names no journal"


def names_journal() -> pl.Expr:
    return values.any_of(*JOURNAL)


def skips(rows: pl.DataFrame, unit: str, reason: str | pl.Expr) -> pl.DataFrame:
    """List rows by their column `place`, which counts lines, rows or records."""
    reasons = pl.lit(reason) if isinstance(reason, str) else reason
    return (
        rows.with_columns(place=pl.format(unit + " {}", "place"), reason=reasons).select(SKIPPED.names()).cast(SKIPPED)
    )


def assemble(
    file: str,
    format: str,
    unit: str,
    articles: pl.DataFrame,
    authors: pl.DataFrame,
    references: pl.DataFrame,
    role: Role | None = None,
) -> Records:
    """Tables may lack any column but `record`; the articles also have `place`, and perhaps `series`."""
    articles = values.conform(articles, pl.Schema({**ARTICLES, "place": pl.UInt32(), "series": pl.String()}))
    articles = _cleaned(articles, "title", "abstract", "journal", "series")
    articles = (articles if role == "manuscripts" else with_venues(articles)).with_columns(
        values.abstract(pl.col("abstract")),
        pl.col("keywords").list.filter(~pl.element().str.contains(values.ADDRESS)),
    )
    found, skipped = len(articles), SKIPPED.to_frame()
    usable, reason = _need(role)
    if len(left_out := articles.filter(~usable)):
        skipped = skips(left_out, unit, reason)
        kept = ~pl.col("record").is_in(left_out["record"].implode())
        articles, authors, references = (
            each.filter(kept) if len(each) else each for each in (articles, authors, references)
        )
    return Records(
        file,
        format,
        found,
        skipped=skipped,
        articles=articles[ARTICLES.names()],
        authors=_authors(authors) if len(authors) else AUTHORS.to_frame(),
        references=_references(references) if len(references) else REFERENCES.to_frame(),
    )


def _authors(authors: pl.DataFrame) -> pl.DataFrame:
    authors = _cleaned(values.conform(authors, AUTHORS), "surname", "given", "name")
    authors = authors.with_columns(values.affiliation(pl.col("affiliation")), pl.col("is_group").fill_null(False))
    return authors.filter(values.any_of("surname", "name"))


def _references(references: pl.DataFrame) -> pl.DataFrame:
    """They come trimmed, which spares a copy of the largest table."""
    return _without_addresses(values.conform(references, REFERENCES), "text", "cited_journal")


def _need(role: Role | None) -> tuple[pl.Expr, str | pl.Expr]:
    """What a record must have, and what to say of one that lacks it."""
    if role == "manuscripts":
        return values.any_of("title", "abstract", "keywords"), "has no title, abstract or keywords"
    if role == "publications":
        return names_journal() | values.any_of("doi", "pmid"), "has no journal, DOI or PMID"
    return names_journal(), pl.col("rejection").fill_null(NO_JOURNAL)


def _cleaned(table: pl.DataFrame, *names: str) -> pl.DataFrame:
    return _without_addresses(table.with_columns(values.present(pl.col(*names))), *names)


def _without_addresses(table: pl.DataFrame, *names: str) -> pl.DataFrame:
    """Few cells hold an @ at all, and the search for it is far quicker than that for an address."""
    for has_sign in table.select(pl.col(*names).str.contains("@", literal=True)):
        if has_sign.any():
            texts, places = table[has_sign.name], has_sign.arg_true()
            cleaned = texts[places].to_frame().select(values.without_addresses(pl.first())).to_series()
            table = table.with_columns(texts.clone().scatter(places, cleaned))
    return table


def concatenate(parts: Sequence[Records]) -> Records:
    """Join the pieces of a file that was read in a stream."""
    return replace(
        parts[0],
        found=sum(part.found for part in parts),
        skipped=pl.concat(part.skipped for part in parts),
        articles=pl.concat(part.articles for part in parts),
        authors=pl.concat(part.authors for part in parts),
        references=pl.concat(part.references for part in parts),
        deleted_pmids=tuple(pmid for part in parts for pmid in part.deleted_pmids),
    )


def divide(whole: Records, sizes: Sequence[int]) -> Iterator[Records]:
    """Part what was read as one into its files, which held so many records each."""

    def between(table: pl.DataFrame, start: int, end: int) -> pl.DataFrame:
        first, last = table["record"].to_numpy().searchsorted(np.array([start, end], np.uint32))
        return table[first:last].with_columns(pl.col("record") - start)

    start, skipped = 0, whole.skipped
    for size in sizes:
        articles, authors, references = (
            between(table, start, start + size) for table in (whole.articles, whole.authors, whole.references)
        )
        own, skipped = skipped.head(size - len(articles)), skipped.slice(size - len(articles))
        yield replace(whole, found=size, skipped=own, articles=articles, authors=authors, references=references)
        start += size
