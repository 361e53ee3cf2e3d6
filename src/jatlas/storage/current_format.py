"""The format in which atlases are saved: the keys of atlas.json, and the name and the columns of each table.

This is a promise to users, so it is spelled out here and follows from no class. Once a format is released, any change
to this file needs the next FORMAT_VERSION and a step in upgrades.py. So does a change to the tables of
corpus/shards, which records.zip holds.
"""

from dataclasses import dataclass, field
from typing import Any

import msgspec
import polars as pl
from polars import Boolean, Float32, Float64, Int32, Int64, String, UInt16, UInt32

from jatlas.corpus.shards.kept import Kept
from jatlas.runtime.schemas import OpenSchema, columns, misfit

FORMAT_VERSION = 2


class StoredSettings(msgspec.Struct, forbid_unknown_fields=True):
    map: str
    years: tuple[int, int] | None
    types: tuple[str, ...] | None
    min_articles: int | None
    min_citations: int | None
    normalisation: str
    counting: str
    weights: dict[str, float] | None
    layers: tuple[str, ...] | None
    exact: bool
    estimate_pmra: bool
    model: str | None
    fusion: str
    k: int
    iterations: int
    distance: str
    shuffles: int | None
    communities: str
    resolution: float
    seed: int


class Header(msgspec.Struct, forbid_unknown_fields=True):
    """The keys of atlas.json besides format_version and files."""

    jatlas_version: str
    settings: StoredSettings
    seed: int
    inputs: dict[str, str]
    sampled_recall: float | None


_TEXTS = pl.List(String)
_NOTICE = columns(kind=String, finding=String, remedy=String, facts=String)  # The facts are a JSON object.
_LINKS = columns(row=UInt32, column=UInt32, score=Float64)  # Row by row; both count the rows of a table of journals.
_LINKED = columns(journal=String)

LAYERED_TABLES = {
    "all_journals": columns(
        journal_id=UInt32,
        journal=String,
        abbreviation=String,
        issns=_TEXTS,
        nlm_id=String,
        articles=UInt32,
        mapped=Boolean,
    ),
    "map": columns(map=String),  # One row.
    "aliases": columns(journal_id=UInt32, kind=String, alias=String),
    "attributes": OpenSchema(columns(journal_id=UInt32)),
    "articles": columns(
        article_id=UInt32,
        journal_id=UInt32,
        id=String,
        doi=String,
        pmid=Int64,
        year=Int32,
        title=String,
        times_cited=UInt32,
    ),
    "people": columns(person_id=UInt32, name=String),
    "authorships": columns(article_id=UInt32, person_id=UInt32),
    "seats": columns(journal_id=UInt32, person_id=UInt32, year=Int32),
    "sources": columns(source_id=UInt32, name=String),
    "citations": columns(document_id=UInt32, journal_id=UInt32, year=Int32, source_id=UInt32, count=UInt32),
    "audit_files": columns(
        file=String, format=String, records=Int64, skipped=Int64, abstracts=Float64, authors=Float64, references=Float64
    ),
    "audit_skipped": columns(file=String, place=String, reason=String),
    "audit_counts": columns(what=String, count=Int64, of=Int64),
    "audit_merged": columns(kind=String, name=String, replacement=String, count=UInt32),
    "audit_unmatched": columns(name=String, citations=UInt32, candidates=String, replacement=String),
    "audit_dropped": columns(name=String, seats=UInt32, role=String, affiliation=String, reason=String),
    "audit_balance": columns(file=String, outcome=String, reason=String, records=Int64),
    "audit_unused": columns(file=String, columns=String),
    "audit_types": columns(type=String, records=Int64),
    "audit_thresholds": columns(
        measure=String, minimum=Int64, journals=Int64, kept=Int64, share=Float64, chosen=Boolean
    ),
    "terms": columns(term=String, word=String, is_mesh=Boolean),
    "term_counts": columns(article_id=UInt32, term_id=UInt32, count=UInt16),
    "term_profiles": columns(journal_id=UInt32, term_id=UInt32, weight=Float64),
    "keywords": columns(journal_id=UInt32, keyword=String, articles=UInt32),
    "neighbours": columns(article_id=UInt32, rank=UInt32, neighbour_id=UInt32, journal_id=UInt32, score=Float32),
    "neighbour_search": columns(recall=Float64, pmra_lambda=Float64, pmra_mu=Float64, ration=UInt32),
    "meaning_model": columns(model=String, checksum=String),  # One row, or none.
    "meaning_journals": columns(articles=Int64, mean=pl.List(Float32)),
    "meaning_spread": columns(covariances=pl.List(Float64)),
    # An atlas of format 1 has no rows in the portraits.
    "portrait_uses": columns(term_id=UInt32, journal_id=UInt32, articles=UInt32),
    "portrait_sample": columns(row=UInt32, term_id=UInt32, count=UInt16),  # Evenly spread rows of term_counts.
    "portrait_terms": columns(rarity=Float32),
    "portrait_journals": columns(
        terms=Float64,
        norm=Float64,
        length=Float64,
        length_variance=Float64,
        distance=Float64,
        phrasing=pl.List(Float32),
    ),
    "portrait_phrases": columns(phrase=String, rarity=Float32, usual=Float32),
    "portrait_trials": columns(
        terms=Float64,
        closeness=Float64,
        agreement=Float64,
        hallmarks=Float64,
        stress=Float64,
        phrases=Float64,
        likelihood=Float64,
        novelty=Float64,
    ),
    "portrait_languages": columns(language=String, share=Float64),
    "layers": columns(
        layer=String, fused=Boolean, ready_made=Boolean, has_published=Boolean, first_year=Int32, last_year=Int32
    ),
    "left_out": columns(layer=String, **_NOTICE),
    "notices": _NOTICE,
}
"""The corpus and its layers, which is also what the cache keeps. Each layer adds the tables of `network_tables`."""

TABLES = LAYERED_TABLES | {
    "journals": OpenSchema(
        columns(
            journal=String,
            abbreviation=String,
            issns=_TEXTS,
            articles=UInt32,
            community=Int64,
            stability=Float64,
            x=Float64,
            y=Float64,
            terms=_TEXTS,
        )
    ),
    "fused_links": _LINKS,
    "weights": columns(journal=String, layer=String, weight=Float64),
    "communities": columns(
        community=Int64,
        label=String,
        journals=Int64,
        articles=Int64,
        linked=Boolean,
        terms=_TEXTS,
        central=_TEXTS,
        renamed=Boolean,
    ),
    "partitions": columns(
        method=String, resolution=Float64, communities=Int64, modularity=Float64, vos_quality=Float64, agreement=Float64
    ),
    "correlations": columns(fusion=String, layer=String, given=String, dcor=Float64, bcdcor=Float64, pdcor=Float64),
    "contribution": columns(
        layer=String,
        journals=Int64,
        weight=Float64,
        change=Float64,
        bcdcor=Float64,
        pdcor=Float64,
        with_others=Float64,
        agreement=Float64,
        agreement_shuffled=Float64,
        shuffles=Int64,
        p_value=Float64,
    ),
    "sensitivity": columns(
        setting=String, value=Float64, communities=Int64, agreement=Float64, neighbours_kept=Float64
    ),
    "changes": columns(journal=String, change=String, community_before=Int64, community=Int64),
}

LARGE_TABLES = {
    *("articles", "people", "authorships", "sources", "citations", "terms", "term_counts", "term_profiles"),
    *("keywords", "neighbours", "portrait_uses", "portrait_sample", "portrait_terms", "portrait_journals"),
    "fused_links",
}

Tables = dict[str, Any]
"""Frames by name. Those that are written may be lazy, and those that are read a `TableFile`."""


@dataclass(frozen=True, eq=False)
class Stored:
    """What a folder holds, in this format or an earlier one."""

    header: dict[str, Any]
    tables: dict[str, Any]
    """By the names of their files, without ".parquet". Each is a DataFrame, or a `TableFile` if it `may_wait`."""
    documents: dict[str, Any] = field(default_factory=dict)
    """JSON files among the tables, which format 1 has."""
    kept: Kept | None = None


class MisfitError(ValueError):
    """What is stored does not follow the format."""


def network_tables(layer: int, published: bool) -> tuple[str, str]:
    """The names of the journals and the links of a layer. It goes by its row, since its name is a user's text."""
    stem = f"layer_{layer}_published" if published else f"layer_{layer}"
    return f"{stem}_journals", f"{stem}_links"


def checked_header(header: dict[str, Any]) -> Header:
    try:
        return msgspec.convert(header, Header)
    except msgspec.ValidationError as error:
        raise MisfitError(f"atlas.json: {error}") from None


def check_format(tables: dict[str, Any], schemas: dict[str, pl.Schema]) -> None:
    """There must be exactly these tables and those of the layers, each with exactly its columns."""
    _check_each(tables, schemas)
    of_layers: dict[str, pl.Schema] = {}
    for layer, has_published in enumerate(tables["layers"]["has_published"]):
        for published in {False, has_published}:
            of_layers |= zip(network_tables(layer, published), (_LINKED, _LINKS), strict=True)
    _check_each(tables, of_layers)
    if unknown := sorted(tables.keys() - schemas.keys() - of_layers.keys()):
        raise MisfitError(f'the table "{unknown[0]}" is unknown')


def may_wait(name: str) -> bool:
    """Whether a table grows with the corpus, and so is decoded only when a question needs it."""
    return name in LARGE_TABLES or is_layer(name)


def check_table(name: str, found: pl.Schema, schema: pl.Schema | None = None) -> None:
    if problem := misfit(found.to_frame(), schema or (_LINKS if is_layer(name) else TABLES[name])):
        raise MisfitError(f'the table "{name}": {problem}')


def is_layer(name: str) -> bool:
    return name.startswith("layer_") and name.endswith("_links")


def _check_each(tables: dict[str, Any], schemas: dict[str, pl.Schema]) -> None:
    for name, schema in schemas.items():
        if name not in tables:
            raise MisfitError(f'the table "{name}": it is missing')
        if isinstance(tables[name], pl.DataFrame):  # A file is checked when it is read.
            check_table(name, tables[name].schema, schema)
