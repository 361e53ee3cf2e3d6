"""What is needed of the references, which are too many to hold as text: a number for each phrase and identifier."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import polars as pl

from jatlas.identity.references.citation_styles import cited_phrases, is_book, names_with_commas
from jatlas.identity.references.doi_stems import stem_of
from jatlas.identity.spelling import factorise
from jatlas.runtime.schemas import columns
from jatlas.runtime.workers import on_threads

BATCH = 250_000

_PROSE = ["conference", "whole", "prose"]
_FORM = pl.Enum(["nlm", "field", *_PROSE])
PHRASES = columns(phrase=pl.String, form=_FORM, numbered=pl.Boolean, volume=pl.Boolean)
IDENTIFIERS = "pmid", "doi", "id", "issn"


@dataclass(frozen=True, eq=False)
class Cited:
    phrases: pl.DataFrame
    """The distinct ones, each with its `position`."""
    positions: pl.Series
    """For each reference."""
    identifiers: dict[str, pl.DataFrame]
    """Of each kind: index (of the reference) and key (a hash). DOIs also have the hash of their stem."""


def with_phrases(references: pl.DataFrame, commas: dict[str, str] | None = None) -> pl.DataFrame:
    """Add to the CITED columns those of PHRASES: the words that name the source, and how they were found."""
    if references.is_empty():  # Spares compiling the patterns.
        return references.with_columns(pl.lit(None, kind).alias(name) for name, kind in PHRASES.items())
    found = pl.concat(on_threads(lambda batch: _phrases(batch, commas or {}), references.iter_slices(BATCH)))
    return references.with_columns(found)


def without_texts(references: pl.DataFrame) -> pl.DataFrame:
    """Only the texts stay in which a comma may have cut the name short, since that takes all titles to tell.

    The journal field has become the phrase.
    """
    may_be_cut = pl.col("form").is_in(_PROSE) & pl.col("phrase").str.contains(",", literal=True).fill_null(True)
    return references.with_columns(pl.when(may_be_cut).then(pl.col("text", "cited_journal")))


def numbered(parts: Iterable[pl.DataFrame], titles: pl.Series) -> Cited:
    """From parts that `with_phrases` made. Where a reference has a title with a comma, it is read again."""
    commas = names_with_commas(titles)
    phrases, positions, again, start, known = [], [], [], 0, 0
    identifiers: dict[str, list[pl.DataFrame]] = {kind: [] for kind in IDENTIFIERS}
    for part in parts:
        part = part.with_row_index("index", start)
        distinct, own = factorise(part.select(PHRASES.names()))
        phrases.append(distinct)
        positions.append(own + known)
        start, known = start + len(part), known + len(distinct)
        for kind, found in identifiers.items():
            found.append(hashed(part.select("index", key=f"cited_{kind}").drop_nulls(), kind))
        prose = part.filter(pl.col("form").is_in(_PROSE) & pl.col("text").is_not_null())
        has_comma = pl.col("text").str.contains_any(list(commas), ascii_case_insensitive=True) if commas else False
        again.append(prose.filter(has_comma).select("index", pl.col("text") + "", pl.col("cited_journal") + ""))
    reread = with_phrases(pl.concat(again), commas)
    places = pl.concat(positions).scatter(reread["index"], np.arange(known, known + len(reread), dtype=np.uint32))
    distinct, final = factorise(pl.concat([*phrases, reread.select(PHRASES.names())]))
    return Cited(
        distinct.with_row_index("position").drop_nulls("phrase"),
        final.gather(places),
        {kind: pl.concat(found) for kind, found in identifiers.items()},
    )


def hashed(table: pl.DataFrame, kind: str) -> pl.DataFrame:
    """With a hash in the column key, and for DOIs one of the stem, if there is any."""
    if kind == "doi":
        stem = pl.col("stem")
        table = table.with_columns(stem_of(pl.col("key"))).with_columns(pl.when(stem.is_not_null()).then(stem.hash()))
    return table.with_columns(pl.col("key").hash())


def _phrases(references: pl.DataFrame, commas: dict[str, str]) -> pl.DataFrame:
    """Only a reference without a journal field is read."""
    references = references.select("text", "cited_journal").with_row_index()
    has_field = references["cited_journal"].is_not_null()
    bare = references.filter(~has_field)
    read = cited_phrases(bare["text"], commas).with_columns(bare["index"], pl.col("form").cast(_FORM))
    fields = {"phrase": pl.col("cited_journal"), "form": pl.lit("field", _FORM), "numbered": ~is_book(pl.col("text"))}
    given = references.filter(has_field).select(**fields, volume=True, index="index")
    return read.merge_sorted(given, "index").drop("index")
