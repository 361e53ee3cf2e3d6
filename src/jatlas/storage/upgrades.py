"""Bring what an earlier release saved up to the current format, one format at a time and in memory only.

A step knows the two formats that it joins and nothing of the rest of jatlas, so it never needs to change.
"""

import re
from collections.abc import Callable
from typing import Any

import polars as pl

from jatlas.storage.current_format import FORMAT_VERSION, Stored


def upgraded(stored: Stored, version: int) -> Stored:
    for earlier in range(version, FORMAT_VERSION):
        stored = STEPS[earlier](stored)
    return stored


def _from_format_1(stored: Stored) -> Stored:
    """Format 1 has an outline, which names the file of each table and holds all other values."""
    outline = stored.documents["outline.json"]
    evidence, corpus = outline["evidence"], outline["evidence"]["corpus"]

    def table(file: str) -> pl.DataFrame:
        found: pl.DataFrame = stored.tables[file.removesuffix(".parquet")]
        return found

    def entries(matrix: dict[str, Any], row: str, column: str, value: str, kind: Any = pl.Float64) -> pl.DataFrame:
        types = {row: pl.UInt32, column: pl.UInt32, value: kind}
        return table(matrix["entries"]).select(**{row: "row", column: "column", value: "value"}).cast(pl.Schema(types))

    recall, rates = evidence["neighbours"]["recall"], evidence["neighbours"]["rates"]
    tables = {
        "map": pl.DataFrame({"map": ["published"]}),
        "all_journals": table(corpus["journals"]),
        **{name: table(corpus[name]) for name in ("aliases", "attributes", "people", "authorships")},
        "articles": table(corpus["articles"]).with_columns(times_cited=pl.lit(None, pl.UInt32)),
        **{name: table(corpus[name]) for name in ("seats", "sources", "citations")},
        **{f"audit_{name}": table(file) for name, file in corpus["audit"].items()},
        "audit_merged": table(corpus["audit"]["merged"]).with_columns(count=pl.lit(None, pl.UInt32)),
        "audit_dropped": _rows(
            [], {"name": pl.String, "seats": pl.UInt32} | dict.fromkeys(["role", "affiliation", "reason"], pl.String)
        ),
        "audit_balance": _rows([], dict.fromkeys(["file", "outcome", "reason"], pl.String) | {"records": pl.Int64}),
        "audit_unused": _rows([], dict.fromkeys(["file", "columns"], pl.String)),
        "audit_types": _rows([], {"type": pl.String, "records": pl.Int64}),
        "audit_thresholds": _rows(
            [],
            {"measure": pl.String}
            | dict.fromkeys(["minimum", "journals", "kept"], pl.Int64)
            | {"share": pl.Float64, "chosen": pl.Boolean},
        ),
        "terms": table(evidence["terms"]["vocabulary"]),
        "term_counts": entries(evidence["terms"]["counts"], "article_id", "term_id", "count", pl.UInt16),
        "term_profiles": entries(evidence["profiles"], "journal_id", "term_id", "weight"),
        "keywords": _rows([], {"journal_id": pl.UInt32, "keyword": pl.String, "articles": pl.UInt32}),
        "neighbours": table(evidence["neighbours"]["links"]),
        "neighbour_search": _rows(
            [(recall, *(rates or (None, None)), None)],
            dict.fromkeys(["recall", "pmra_lambda", "pmra_mu"], pl.Float64) | {"ration": pl.UInt32},
        ),
        "left_out": _rows(
            [(name, *_as_notice(text)) for name, text in evidence["left_out"].items()], {"layer": pl.String} | _NOTICE
        ),
        "notices": _rows([], _NOTICE),
        "changes": _rows(
            [], {"journal": pl.String, "change": pl.String, "community_before": pl.Int64, "community": pl.Int64}
        ),
        "meaning_model": _rows([], {"model": pl.String, "checksum": pl.String}),
        "meaning_journals": _rows([], {"articles": pl.Int64, "mean": pl.List(pl.Float32)}),
        "meaning_spread": _rows([], {"covariances": pl.List(pl.Float64)}),
        **{f"portrait_{name}": _rows([], types) for name, types in _PORTRAITS.items()},
        "fused_links": entries(outline["network"]["matrix"], "row", "column", "score"),
        **{name: table(outline[name]) for name in ("journals", "weights", "partitions")},
        "communities": table(outline["communities"]).with_columns(renamed=False),
        **{name: table(outline[name]) for name in ("correlations", "contribution", "sensitivity")},
    }
    layers = []
    for number, (name, layer) in enumerate((evidence["layers"] | evidence["spare"]).items()):
        years = layer["period"] or (None, None)
        layers.append((name, name in evidence["layers"], layer["ready_made"], bool(layer["published"]), *years))
        for stem, network in (f"layer_{number}", layer["network"]), (f"layer_{number}_published", layer["published"]):
            if network:
                tables[f"{stem}_journals"] = table(network["labels"]).select(journal="label")
                tables[f"{stem}_links"] = entries(network["matrix"], "row", "column", "score")
    flags = dict.fromkeys(["fused", "ready_made", "has_published"], pl.Boolean)
    tables["layers"] = _rows(layers, {"layer": pl.String} | flags | {"first_year": pl.Int32, "last_year": pl.Int32})
    # Format 1 kept these as the caller gave them, so 1 may stand for true.
    settings = outline["settings"] | {name: bool(outline["settings"][name]) for name in ("exact", "estimate_pmra")}
    settings |= {"map": "published", "normalisation": "jaccard", "counting": "full"}
    settings |= dict.fromkeys(["model", "types", "min_citations", "weights"])
    header = {"jatlas_version": outline["version"], "settings": settings, "seed": settings["seed"]}
    return Stored(header | {"inputs": outline["inputs"], "sampled_recall": recall}, tables)


_NOTICE = dict.fromkeys(["kind", "finding", "remedy", "facts"], pl.String)
_PORTRAITS: dict[str, dict[str, Any]] = {
    "uses": dict.fromkeys(["term_id", "journal_id", "articles"], pl.UInt32),
    "sample": {"row": pl.UInt32, "term_id": pl.UInt32, "count": pl.UInt16},
    "terms": {"rarity": pl.Float32},
    "journals": dict.fromkeys(["terms", "norm", "length", "length_variance", "distance"], pl.Float64)
    | {"phrasing": pl.List(pl.Float32)},
    "phrases": {"phrase": pl.String, "rarity": pl.Float32, "usual": pl.Float32},
    "trials": dict.fromkeys(
        ["terms", "closeness", "agreement", "hallmarks", "stress", "phrases", "likelihood", "novelty"], pl.Float64
    ),
    "languages": {"language": pl.String, "share": pl.Float64},
}


def _as_notice(text: str) -> tuple[str, str, str, str]:
    """Format 1 says why a layer was left out in two sentences of jatlas's own, worded for the command."""
    finding, remedy = text.split(". ", 1)
    remedy = re.sub(r"--([a-z]+)", r"<\1>", remedy).replace("`jatlas inspect`", "<inspect()>")
    return "layer_left_out", f"{finding}.", remedy, "{}"


def _rows(rows: list[tuple[Any, ...]], types: dict[str, Any]) -> pl.DataFrame:
    return pl.DataFrame(rows, types, orient="row")


STEPS: dict[int, Callable[[Stored], Stored]] = {1: _from_format_1}
"""From each format to the next."""
