"""An Excel workbook with the tables of an atlas."""

import dataclasses

import polars as pl
from polars import selectors

from jatlas.analysis.atlas_data import AtlasData
from jatlas.analysis.influence.trials import trials_of
from jatlas.analysis.interlocking.seats import interlocks
from jatlas.analysis.recommending.related import layer_scores
from jatlas.display.columns import plain_indicators
from jatlas.display.sizes import size_by
from jatlas.display.titles import readable_journals
from jatlas.export.excel import excel_file
from jatlas.storage.sheets import related_sheet, sheets


def workbook(atlas: AtlasData, layer: str | None) -> bytes:
    """With a layer, the related journals are that layer's."""
    tables = sheets(atlas)
    if layer is not None:
        tables["related"] = related_sheet(atlas, layer_scores(atlas.layered, layer))
    tables = {"journals": tables.pop("journals"), "indicators": _indicators(atlas), **tables}
    tables |= {name: getattr(atlas, name) for name in ("partitions", "sensitivity", "weights")}
    if atlas.layered.corpus.seats["journal_id"].lt(len(atlas.network)).any():
        boards = interlocks(atlas, "editors", mapped=True)
        tables |= {"people": boards.people, "shared people": boards.links}
    tables["settings"] = _settings(atlas, layer)
    return excel_file(tables)


def _indicators(atlas: AtlasData) -> pl.DataFrame:
    """A paper's first table: readable titles, the largest first, and no column that the input says nothing about."""
    numbers = plain_indicators(atlas).select(selectors.numeric())
    figures = [column for column in (atlas.journals["articles"], *numbers) if (column > 0).any()]
    labels = atlas.communities.select("community", "label")
    titles = readable_journals(atlas.journals.select("journal", "abbreviation"))["title"].alias("journal")
    table = atlas.journals.select(titles, *figures, "community").join(labels, "community", maintain_order="left")
    return table.sort(pl.lit(size_by(atlas, None)), descending=True, nulls_last=True, maintain_order=True)


def _settings(atlas: AtlasData, layer: str | None) -> pl.DataFrame:
    settings = dataclasses.asdict(atlas.discreet().settings) | {"layers": tuple(atlas.layered.layers)}
    facts = {"jatlas": atlas.version, "related by": layer or "the fused network", **settings}
    if (tried := trials_of(atlas).articles) != len(atlas.layered.corpus.articles):
        facts["partitions and sensitivity"] = f"from before an update, when the atlas had {tried:,} articles"
    rows = [(name, ", ".join(map(str, v)) if isinstance(v, tuple) else v) for name, v in facts.items()]
    rows += [(f"SHA-256 of {name}", checksum) for name, checksum in atlas.discreet().inputs.items()]
    return pl.DataFrame([(name, str(v)) for name, v in rows if v is not None], ["setting", "value"], orient="row")
