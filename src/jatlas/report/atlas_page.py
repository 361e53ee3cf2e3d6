"""report.html: the map of an atlas, and its findings."""

from typing import Any

import polars as pl

from jatlas.analysis.atlas_data import AtlasData
from jatlas.analysis.mapping.newcomers import newcomers
from jatlas.display.columns import indicator_columns
from jatlas.display.style import community_colours
from jatlas.display.titles import readable_journals
from jatlas.layers.registry import fused_kinds, meanings_of
from jatlas.layers.similarity import period
from jatlas.report.basis import facts_of
from jatlas.report.indicator_table import indicator_table
from jatlas.report.map_data import SCRIPTS, map_data
from jatlas.report.page import write_page


def render(atlas: AtlasData) -> str:
    """The whole report as one HTML file that works offline."""
    communities = _communities(atlas)
    linked, kinds = communities.filter("linked"), fused_kinds(atlas.layered).values()
    corpus, is_cited = atlas.layered.corpus, atlas.settings.map == "cited"
    # Those that cite the mapped sources, or those of the mapped journals.
    articles = corpus.articles if is_cited else corpus.articles.filter(pl.col("journal_id") < len(atlas.journals))
    return write_page(
        "atlas/page.html",
        styles=["map", "panel", "findings"],
        scripts=SCRIPTS,
        atlas=atlas,
        settings=atlas.settings,
        audit=corpus.audit,
        data=map_data(atlas, communities),
        communities=linked,
        unlinked=len(atlas.journals) - linked["journals"].sum(),
        is_cited=is_cited,
        noun="source" if is_cited else "journal",
        facts=facts_of(atlas),
        articles=articles,
        article_years=period(articles["year"]),
        years=_span(atlas),
        threshold=_threshold(atlas),
        indicators=indicator_table(atlas),
        newcomers=newcomers(corpus).to_dicts(),
        layers=_layers(atlas),
        layer_methods=[kind.method(atlas.layered, atlas.settings) for kind in kinds],
        correlations=_correlations(atlas.correlations),
    )


def _communities(atlas: AtlasData) -> pl.DataFrame:
    """With their colours, their articles or citations, and the titles of journals as the map shows them.

    The largest comes first, which after an update need not be number 1.
    """
    communities, journals = atlas.communities, readable_journals(atlas.journals)
    size = indicator_columns(atlas)["local_citations"] if atlas.settings.map == "cited" else "articles"
    sizes = journals.group_by("community").agg(size=pl.sum(size))
    communities = communities.join(sizes, on="community", maintain_order="left").with_columns(
        colour=pl.Series(community_colours(atlas.journals, communities), dtype=pl.String),
        central=pl.col("central").list.eval(pl.element().replace(journals["journal"], journals["title"])),
    )
    return communities.sort("journals", descending=True, maintain_order=True)


def _span(atlas: AtlasData) -> tuple[int, int] | None:
    """The years of all layers together."""
    return period(pl.Series([year for layer in atlas.layered.layers.values() for year in layer.period or ()]))


def _threshold(atlas: AtlasData) -> dict[str, Any] | None:
    """The row of the audit's thresholds that decided what is mapped, and whether the data chose it."""
    chosen = atlas.layered.corpus.audit.thresholds.filter("chosen")
    return chosen.row(0, named=True) | {"from_data": atlas.has_threshold_from_data} if len(chosen) else None


def _layers(atlas: AtlasData) -> list[dict[str, Any]]:
    """Each fused layer's figures, with what it is, its measure and the years that it covers."""
    figures = {row["layer"]: row for row in atlas.contribution.to_dicts()}
    kinds = fused_kinds(atlas.layered).items()
    meanings, measures = meanings_of(atlas.layered), {name: kind.measure(atlas.settings) for name, kind in kinds}
    return [
        figures[name]
        | {"meaning": meanings[name], "measure": measures.get(name, "as supplied"), "period": layer.period}
        for name, layer in atlas.layered.layers.items()
    ]


def _correlations(table: pl.DataFrame) -> dict[str, dict[str | None, dict[str, dict[str, Any]]]]:
    """The rows of the table by fusion, by the layer held fixed, and by layer."""
    nested: dict[str, dict[str | None, dict[str, dict[str, Any]]]] = {}
    for row in table.to_dicts():
        nested.setdefault(row["fusion"], {}).setdefault(row["given"], {})[row["layer"]] = row
    return nested
