"""A new or updated atlas and an inspection of files, summed up for reading on a screen."""

from __future__ import annotations

from pathlib import Path, PurePath
from typing import TYPE_CHECKING

from jatlas.cli.output import say, section

if TYPE_CHECKING:
    import polars as pl

    from jatlas import Atlas
    from jatlas.api.building import Inspection


def atlas(built: Atlas) -> None:
    from jatlas.api import summary

    say(f"Mapped {summary.headline(built)}")
    for heading, table in summary.tables(built).items():
        section(heading, table)


def updated(atlas: Atlas, folder: Path) -> None:
    from jatlas.api import summary

    say(f"The atlas maps {summary.headline(atlas)}")
    if len(atlas.changes):
        say(f"The journals that its last update added, moved or removed are in: {folder / 'changes.csv'}")


def inspection(found: Inspection) -> None:
    say(f"Files: {len(found.files):,}. Records: {found.files['records'].sum():,}. Skipped: {len(found.skipped):,}.")
    files = _short_names(found.files)
    section("Files", files.select("file", "format", "records", "skipped"))
    totals = found.balance.drop("file").group_by("outcome", "reason", maintain_order=True).sum()
    section("What became of the records (--table balance for each file, --table records for each)", totals)
    section("Columns and tags that were not used", _short_names(found.unused), "unused")
    section("Share of the articles with", files.select("file", "abstracts", "authors", "references").drop_nulls())
    section("Types of document (--types)", found.types, "types")
    for measure in "articles", "citations":
        section(f"What each value of --min-{measure} would keep", _thresholds(found.thresholds, measure), "thresholds")
    section("Layers, and the mapped journals that they cover", found.layers)
    section("Counts", found.counts)
    section("Skipped records", _short_names(found.skipped), "skipped")
    section("Names taken as one", found.merged, "merged")
    section("Most cited names that match no journal of the input", found.unmatched, "unmatched")
    section("Left out of the boards", found.dropped, "dropped")


def _thresholds(table: pl.DataFrame, measure: str) -> pl.DataFrame:
    rows = table.filter(measure=measure)
    chosen = rows["chosen"].replace_strict({True: "used", False: ""})
    return rows.drop("measure").rename({"kept": measure}).with_columns(chosen)


def _short_names(table: pl.DataFrame) -> pl.DataFrame:
    names = {file: PurePath(file).name for file in table["file"]}
    return table.with_columns(table["file"].replace(names)) if len(set(names.values())) == len(names) else table
