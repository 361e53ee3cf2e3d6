"""What the page's scripts know of an atlas, as plain lists. Journals are numbered as in the network."""

from functools import partial
from typing import Any

import numpy as np
import polars as pl
import polars.selectors as cs
from scipy import sparse

from jatlas.analysis.atlas_data import OWN_COLUMNS, AtlasData
from jatlas.analysis.recommending.explain import explain
from jatlas.display import style
from jatlas.display.colouring import RAMP
from jatlas.display.evidence import phrased_links
from jatlas.display.titles import readable_journals
from jatlas.identity.journals.title_case import readable
from jatlas.matrices.links import strongest_links
from jatlas.matrices.ranking import ranked
from jatlas.report.map_columns import briefly, colourings, columns, sizes
from jatlas.report.search_data import search_data
from jatlas.runtime.workers import together

SCRIPTS = (
    *("dom", "atlas", "state"),
    *("camera", "labeller", "ties", "labels", "drawing", "map"),
    *("legend", "picture", "gestures", "matching", "search", "panel", "main"),
)
"""The scripts of the map, each after those that it needs."""

RELATED = 10
LISTED_PAIRS = 150_000
EXPLAINED_PAIRS = 15_000
"""With these two limits the lists, and the evidence in them, get shorter as the map grows."""


def map_data(atlas: AtlasData, communities: pl.DataFrame) -> dict[str, Any]:
    fused = strongest_links(atlas.network.matrix, RELATED)
    related, drawn = together(partial(_related, atlas, fused), partial(_drawn, atlas, communities, fused))
    return drawn | {"related": related}


def _drawn(atlas: AtlasData, communities: pl.DataFrame, fused: sparse.csr_array) -> dict[str, Any]:
    journals, labels, layers = atlas.journals, atlas.network.labels, atlas.layered.layers
    rounded = readable_journals(journals.select(*OWN_COLUMNS).drop("articles")).with_columns(
        cs.float().round(2).fill_nan(None)
    )
    return {
        "journals": rounded.to_dict(as_series=False),
        "areCited": atlas.settings.map == "cited",
        "columns": columns(atlas),
        "search": search_data(atlas.layered.corpus, len(journals)),
        "communities": communities.select("community", "label", "colour", "linked", "terms").to_dicts(),
        "sizes": sizes(atlas),
        "colourings": colourings(atlas),
        "ramp": RAMP,
        "fused": _links(fused),
        "layers": [
            {
                "name": name,
                "links": _links(layer.network.on(labels).matrix) if len(layers) > 1 else None,
                "missing": np.flatnonzero(layer.network.positions(labels) < 0).tolist(),
                "weights": _weights(atlas, name),
            }
            for name, layer in layers.items()
        ],
        "linksPerJournal": style.links_per_journal(len(labels)),
    }


def _links(matrix: sparse.csr_array) -> dict[str, list[int]]:
    """The links to draw, with their strength in hundredths."""
    links = style.drawn_links(matrix).with_columns((pl.col("strength") * 100).round().cast(pl.UInt8))
    return links.to_dict(as_series=False)


def _weights(atlas: AtlasData, layer: str) -> list[int] | None:
    """The layer's share in each journal's links, in per cent. Only adaptive fusion gives layers unequal votes."""
    if atlas.settings.fusion != "adaptive" or len(atlas.layered.layers) == 1:
        return None
    weights = atlas.weights.filter(layer=layer)
    weights = atlas.journals.select("journal").join(weights, on="journal", how="left", maintain_order="left")
    return (100 * weights["weight"].fill_null(0)).round().cast(pl.UInt8).to_list()


def _related(atlas: AtlasData, fused: sparse.csr_array) -> dict[str, Any]:
    """Each journal's list, and for its first places the rank and the evidence in each layer."""
    n = fused.shape[0]
    pairs = ranked(fused, min(RELATED, max(5, LISTED_PAIRS // n))).rename({"row": "journal_id", "column": "related_id"})
    depth = max(1, EXPLAINED_PAIRS // n)
    explained = explain(atlas.layered, pairs.filter(pl.col("rank") <= depth).select("journal_id", "related_id"))
    explained = phrased_links(explained.with_columns(map(_readable_sources, explained.select(cs.struct()))))
    ranks = [f"{name}_rank" for name in atlas.layered.layers]
    reasons = [f"{name}_evidence" for name in atlas.layered.layers]
    # Most evidence reads the same from both ends of a link, so each text is kept once.
    found = [reason for reason in reasons if reason in explained.columns]
    texts = pl.concat([pl.Series(dtype=pl.String), *explained.select(found)]).drop_nulls().unique().sort()
    explained = explained.with_columns(pl.col(found).cast(pl.Enum(texts)).to_physical())
    return {
        "journals": _by_journal(pairs, pairs["related_id"], n),
        "scores": _by_journal(pairs, briefly(pairs["score"]), n),
        "ranks": [_by_journal(explained, explained[rank], n) for rank in ranks],
        "reasons": [_by_journal(explained, explained[reason], n) if reason in found else None for reason in reasons],
        "texts": texts.to_list(),
    }


def _readable_sources(evidence: pl.Series) -> pl.Series:
    facts = evidence.struct.unnest()
    for name in {"sources", "journals"} & set(facts.columns):
        titles = {title: readable(title) for title in facts[name].explode(empty_as_null=False).unique()}
        facts = facts.with_columns(pl.col(name).list.eval(pl.element().replace(titles)))
    return facts.to_struct(evidence.name)


def _by_journal(pairs: pl.DataFrame, column: pl.Series, journals: int) -> list[list[Any]]:
    starts, values = np.searchsorted(pairs["journal_id"].to_numpy(), np.arange(journals + 1)), column.to_list()
    return [values[starts[journal] : starts[journal + 1]] for journal in range(journals)]
