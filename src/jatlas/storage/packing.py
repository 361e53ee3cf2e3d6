"""Between the objects that jatlas works with and the tables of the format. Each field is named in both directions."""

import dataclasses
import json
from collections.abc import Callable, Iterable, Iterator, Sized
from functools import partial
from typing import Any, TypeVar

import msgspec
import polars as pl
from scipy import sparse

from jatlas.analysis.atlas_data import AtlasData
from jatlas.corpus.shards.kept import Kept
from jatlas.corpus.tables import Audit, Corpus
from jatlas.errors import JatlasError
from jatlas.layers.layer import MOST_SAMPLED, Layer, LayeredCorpus, Meanings, Neighbours, Portraits, Terms
from jatlas.matrices.network import Network
from jatlas.notices import Notice
from jatlas.runtime.deferring import Later, deferred
from jatlas.settings import Settings
from jatlas.storage.current_format import (
    LAYERED_TABLES,
    TABLES,
    MisfitError,
    Stored,
    Tables,
    check_format,
    checked_header,
    network_tables,
)
from jatlas.storage.stored_matrices import entries, matrix_of
from jatlas.storage.table_files import TableFile

Table = pl.DataFrame | TableFile
Made = TypeVar("Made")

IN_PARTS = 4_000_000
"""Bytes. A smaller table is decoded whole as quickly as in parts."""


def pack(atlas: AtlasData) -> Stored:
    header = {
        "jatlas_version": atlas.version,
        "settings": dataclasses.asdict(atlas.settings),
        "seed": atlas.settings.seed,
        "inputs": dict(sorted(atlas.inputs.items())),
        "sampled_recall": atlas.layered.neighbours.recall,
    }
    tables = dict(pack_layered(atlas.layered, atlas.notices)) | {
        "journals": atlas.journals,
        "fused_links": entries(atlas.network.matrix, TABLES["fused_links"]),
        "weights": atlas.weights,
        "communities": atlas.communities,
        "partitions": atlas.partitions,
        "correlations": atlas.correlations,
        "contribution": atlas.contribution,
        "sensitivity": atlas.sensitivity,
        "changes": atlas.changes,
    }
    checked_header(header)  # Never write what could not be read.
    check_format(tables, TABLES)
    return Stored(header, tables, kept=atlas.layered.kept)


def unpack(stored: Stored) -> AtlasData:
    header, tables = checked_header(stored.header), stored.tables
    check_format(tables, TABLES)
    try:
        settings = Settings(**msgspec.structs.asdict(header.settings))
    except JatlasError as error:
        raise MisfitError(f"atlas.json: {error.problem.rstrip('.')}") from None
    return AtlasData(
        version=header.jatlas_version,
        settings=settings,
        inputs=header.inputs,
        notices=unpack_notices(tables["notices"]),
        layered=unpack_layered(tables, stored.kept),
        network=_network(tables["journals"], tables["fused_links"]),
        weights=tables["weights"],
        journals=tables["journals"],
        communities=tables["communities"],
        partitions=tables["partitions"],
        correlations=tables["correlations"],
        contribution=tables["contribution"],
        sensitivity=tables["sensitivity"],
        changes=tables["changes"],
    )


def pack_layered(layered: LayeredCorpus, notices: Iterable[Notice]) -> Iterator[tuple[str, Any]]:
    """Each table with its name. The portraits come last, since they may still be in the making."""
    corpus, neighbours = layered.corpus, layered.neighbours
    tables = _pack_layers(layered) | _pack_meanings(layered.meanings)
    tables |= {
        "map": _table("map", [(corpus.map,)]),
        "all_journals": corpus.journals,
        "aliases": corpus.aliases,
        "attributes": corpus.attributes,
        "articles": corpus.articles,
        "people": corpus.people,
        "authorships": corpus.authorships,
        "seats": corpus.seats,
        "sources": corpus.sources,
        "citations": corpus.citations,
        "audit_files": corpus.audit.files,
        "audit_skipped": corpus.audit.skipped,
        "audit_counts": corpus.audit.counts,
        "audit_merged": corpus.audit.merged,
        "audit_unmatched": corpus.audit.unmatched,
        "audit_dropped": corpus.audit.dropped,
        "audit_balance": corpus.audit.balance,
        "audit_unused": corpus.audit.unused,
        "audit_types": corpus.audit.types,
        "audit_thresholds": corpus.audit.thresholds,
        "terms": layered.terms.vocabulary,
        "term_counts": entries(layered.terms.counts, LAYERED_TABLES["term_counts"]),
        "term_profiles": entries(layered.profiles, LAYERED_TABLES["term_profiles"]),
        "keywords": layered.keywords,
        "neighbours": neighbours.links,
        "neighbour_search": _table(
            "neighbour_search", [(neighbours.recall, *(neighbours.rates or (None, None)), neighbours.ration)]
        ),
        "left_out": _table("left_out", [(name, *_cells(reason)) for name, reason in layered.left_out.items()]),
        "notices": _table("notices", [_cells(notice) for notice in notices]),
    }
    yield from tables.items()
    yield from _pack_portraits(layered.portraits).items()


def unpack_layered(tables: dict[str, Any], kept: Kept | None = None) -> LayeredCorpus:
    corpus = deferred(
        Corpus,
        journals=tables["all_journals"],
        aliases=tables["aliases"],
        attributes=tables["attributes"],
        articles=_frame(tables["articles"]),
        people=_frame(tables["people"]),
        authorships=_frame(tables["authorships"]),
        seats=tables["seats"],
        sources=_frame(tables["sources"]),
        citations=_frame(tables["citations"]),
        audit=Audit(
            files=tables["audit_files"],
            skipped=tables["audit_skipped"],
            counts=tables["audit_counts"],
            merged=tables["audit_merged"],
            unmatched=tables["audit_unmatched"],
            dropped=tables["audit_dropped"],
            balance=tables["audit_balance"],
            unused=tables["audit_unused"],
            types=tables["audit_types"],
            thresholds=tables["audit_thresholds"],
        ),
        map=tables["map"]["map"].item(),
    )
    vocabulary = tables["terms"]
    recall, about, otherwise, ration = tables["neighbour_search"].row(0)
    return deferred(
        LayeredCorpus,
        corpus=corpus,
        terms=deferred(
            Terms, vocabulary=_frame(vocabulary), counts=_matrix(tables["term_counts"], tables["articles"], vocabulary)
        ),
        profiles=_matrix(tables["term_profiles"], corpus.journals, vocabulary),
        neighbours=deferred(
            Neighbours,
            links=_frame(tables["neighbours"]),
            recall=recall,
            rates=None if about is None else (about, otherwise),
            ration=ration,
        ),
        layers=_unpack_layers(tables, fused=True),
        spare=_unpack_layers(tables, fused=False),
        left_out=dict(zip(tables["left_out"]["layer"], unpack_notices(tables["left_out"]), strict=True)),
        meanings=_unpack_meanings(tables),
        keywords=_frame(tables["keywords"]),
        portraits=_unpack_portraits(tables),
        kept=kept,
    )


def unpack_notices(table: pl.DataFrame) -> tuple[Notice, ...]:
    rows = table.select("kind", "finding", "remedy", "facts").rows()
    return tuple(Notice(kind, finding, remedy, json.loads(facts)) for kind, finding, remedy, facts in rows)


def _cells(notice: Notice) -> tuple[str, ...]:
    return notice.kind, notice.finding, notice.remedy, json.dumps(dict(notice.facts))


def _pack_layers(layered: LayeredCorpus) -> Tables:
    tables: Tables = {}
    rows = []
    for number, (name, layer) in enumerate((layered.layers | layered.spare).items()):
        years = layer.period or (None, None)
        rows.append((name, name in layered.layers, layer.ready_made, layer.published is not None, *years))
        for published, network in (False, layer.network), (True, layer.published):
            if network is not None:
                journals, links = network_tables(number, published)
                tables[journals] = pl.Series("journal", network.labels, pl.String).to_frame()
                tables[links] = entries(network.matrix, TABLES["fused_links"])
    return tables | {"layers": _table("layers", rows)}


def _unpack_layers(tables: Tables, fused: bool) -> dict[str, Layer]:
    def network(number: int, published: bool) -> Network:
        return _network(*(tables[name] for name in network_tables(number, published)))

    return {
        row["layer"]: Layer(
            network=network(number, published=False),
            published=network(number, published=True) if row["has_published"] else None,
            period=None if row["first_year"] is None else (row["first_year"], row["last_year"]),
            ready_made=row["ready_made"],
        )
        for number, row in enumerate(tables["layers"].to_dicts())
        if row["fused"] == fused
    }


def _pack_meanings(meanings: Meanings | None) -> Tables:
    if meanings is None:
        return {name: _table(name, []) for name in ("meaning_model", "meaning_journals", "meaning_spread")}
    tables = {
        "meaning_model": _table("meaning_model", [(meanings.model, meanings.model_checksum)]),
        "meaning_journals": pl.DataFrame({"articles": meanings.sizes, "mean": meanings.means}),
        "meaning_spread": pl.DataFrame({"covariances": meanings.spread}),
    }
    return {name: table.cast(LAYERED_TABLES[name]) for name, table in tables.items()}


def _unpack_meanings(tables: Tables) -> Meanings | None:
    if tables["meaning_model"].is_empty():
        return None
    journals, spread = tables["meaning_journals"], tables["meaning_spread"]["covariances"]
    return Meanings(
        model=tables["meaning_model"]["model"].item(),
        model_checksum=tables["meaning_model"]["checksum"].item(),
        means=journals["mean"].list.to_array(len(spread)).to_numpy(),
        sizes=journals["articles"].to_numpy(),
        spread=spread.list.to_array(len(spread)).to_numpy(),
    )


def _pack_portraits(portraits: Portraits | None) -> Tables:
    if portraits is None:
        return {name: _table(name, []) for name in LAYERED_TABLES if name.startswith("portrait_")}
    return {
        "portrait_uses": entries(portraits.uses, LAYERED_TABLES["portrait_uses"]),
        "portrait_sample": entries(portraits.sample, LAYERED_TABLES["portrait_sample"]),
        "portrait_terms": portraits.terms,
        "portrait_journals": portraits.journals,
        "portrait_phrases": portraits.phrases,
        "portrait_trials": portraits.trials,
        "portrait_languages": portraits.languages,
    }


def _unpack_portraits(tables: Tables) -> Portraits | None:
    terms, journals = tables["portrait_terms"], tables["portrait_journals"]
    if journals.is_empty():
        return None
    mapped_articles = int(tables["all_journals"].filter("mapped")["articles"].sum())
    return deferred(
        Portraits,
        uses=_matrix(tables["portrait_uses"], terms, journals),
        sample=_matrix(tables["portrait_sample"], range(min(MOST_SAMPLED, mapped_articles)), terms),
        terms=_frame(terms),
        journals=_frame(journals),
        phrases=tables["portrait_phrases"],
        trials=tables["portrait_trials"],
        languages=tables["portrait_languages"],
    )


def _table(name: str, rows: list[tuple[object, ...]]) -> pl.DataFrame:
    return pl.DataFrame(rows, LAYERED_TABLES[name], orient="row")


def _network(journals: pl.DataFrame, links: Table) -> Network:
    labels = tuple(journals["journal"].to_list())
    return deferred(Network, labels=labels, matrix=_matrix(links, labels, labels))


def _frame(table: Table) -> pl.DataFrame | Later[pl.DataFrame]:
    return table if isinstance(table, pl.DataFrame) else _later(table, lambda found: found.collect().rechunk())


def _matrix(table: Table | pl.LazyFrame, rows: Sized, columns: Sized) -> sparse.csr_array | Later[sparse.csr_array]:
    """It has a row and a column for each of those."""

    def make(found: pl.LazyFrame) -> sparse.csr_array:
        return matrix_of(found, (len(rows), len(columns)))

    return _later(table, make) if isinstance(table, TableFile) else make(table.lazy())


def _later(file: TableFile, make: Callable[[pl.LazyFrame], Made]) -> Later[Made]:
    return Later(partial(file.query, make), partial(file.query_rows, make) if file.size > IN_PARTS else None)
