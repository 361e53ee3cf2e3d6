"""An atlas in a few lines, for the terminal and for notebooks."""

from __future__ import annotations

from collections.abc import Sequence
from html import escape
from typing import TYPE_CHECKING

import polars as pl

from jatlas.corpus.audit import TO_MAPPED
from jatlas.notices import counted

if TYPE_CHECKING:
    from jatlas.api.atlas import Atlas

COMMUNITIES_SHOWN = 12
_TO_THE_MAP = "<p>Call <code>show()</code> for the interactive map, or <code>plot()</code> for a figure.</p>"


def headline(atlas: Atlas) -> str:
    linked = atlas.communities.filter("linked")
    articles, alone = atlas.journals["articles"].sum(), len(atlas.journals) - linked["journals"].sum()
    first, *others = atlas.layers
    mapped = "journals" + f" with {articles:,} articles" * bool(articles)
    if atlas.settings.map == "cited":
        mapped = f"cited sources with {atlas.audit.counts.filter(what=TO_MAPPED['cited'])['count'].sum():,} citations"
    parts = [
        f"{len(atlas.journals):,} {mapped}",
        f" in {counted(len(linked), 'community', 'communities')}",
        f" ({alone:,} without a link)" if alone else "",
        f", by {atlas.settings.fusion} fusion of {len(others) + 1} layers." if others else f", by the layer {first}.",
    ]
    return "".join(parts)


def tables(atlas: Atlas) -> dict[str, pl.DataFrame]:
    """The largest communities, and the layers by influence, under their headings."""
    communities = atlas.communities.filter("linked").select("community", "journals", "label")
    communities = communities.sort("journals", descending=True, maintain_order=True)  # An update keeps the numbers.
    heading = "Communities" if len(communities) <= COMMUNITIES_SHOWN else f"The {COMMUNITIES_SHOWN} largest communities"
    layers = atlas.contribution.select("layer", "journals", "weight", pl.col("change").alias("change if left out"))
    return {heading: communities.head(COMMUNITIES_SHOWN)} | ({"Layers": layers} if len(layers) > 1 else {})


def as_text(atlas: Atlas) -> str:
    return f"<Atlas of {headline(atlas)} Layers: {', '.join(atlas.layers)}>"


def as_html(atlas: Atlas) -> str:
    parts = (f"<table><caption>{heading}</caption>{_rows(table)}</table>" for heading, table in tables(atlas).items())
    return f"<p><b>Atlas</b> of {escape(headline(atlas))}</p>{''.join(parts)}{_TO_THE_MAP}"


def _rows(table: pl.DataFrame) -> str:
    def row(cells: Sequence[object], tag: str) -> str:
        shown = ("" if cell is None else escape(str(cell)) for cell in cells)
        return "<tr>" + "".join(f'<{tag} style="text-align:left">{cell}</{tag}>' for cell in shown) + "</tr>"

    rounded = table.with_columns(pl.col(pl.Float64).round(2))
    return row(table.columns, "th") + "".join(row(cells, "td") for cells in rounded.rows())
