"""Lists with one entry in each row and no header: of journals, or of publications."""

import re
from dataclasses import replace

import polars as pl

from jatlas.errors import InputError
from jatlas.readers.databases.article_tables import Layout, read_articles
from jatlas.readers.lists.journal_lists import read_journals
from jatlas.readers.lists.list_headers import BARE_LIST
from jatlas.readers.lists.publications import id_words
from jatlas.readers.records import Records
from jatlas.readers.tables import values
from jatlas.readers.tables.grid import Grid
from jatlas.readers.tables.table import PLACE, Table, header_key, quoted

_ENTRY = values.present(pl.col("cells").list.join(""))
_OTHER_NUMBERS = re.compile(r"(pmc|pubmedcentral|nihms|scopus|embase|wos|e|grant|award|project)(id|no|number)?s?")
SHOWN = 60


def read_journal_list(grid: Grid) -> Records:
    """Each entry is a title or an ISSN."""
    is_issn = _ENTRY.str.contains(r"^[0-9]{4}-?[0-9]{3}[0-9Xx]$")
    table = _table(grid.file, grid.rows(), journal=pl.when(~is_issn).then(_ENTRY), issn=pl.when(is_issn).then(_ENTRY))
    return read_journals(table, BARE_LIST)


def read_identifier_list(grid: Grid) -> Records | None:
    """DOIs and PMIDs, one or several in a row. None if most entries are neither."""
    rows = _one_identifier_in_each_row(grid)
    entries = _table(grid.file, rows, doi=values.doi(_ENTRY), pmid=values.pmid(_ENTRY).cast(pl.String))
    is_id, texts = entries.cells.select(values.any_of("0", "1")).to_series(), rows.select(_ENTRY).to_series()
    if not len(entries) or is_id.sum() < len(entries) / 2:
        return None
    if not is_id[0] and _OTHER_NUMBERS.fullmatch(header_key(texts[0] or "")) and texts.str.contains("^[0-9]+$").any():
        problem = f"the numbers under {quoted([texts[0]], 1)} are no PMIDs, and would be taken for other articles."
        raise InputError(grid.file, f'{problem} Give PMIDs or DOIs, under the header "PMID" or "DOI".')
    records = read_articles(entries, Layout(""), "list of publications", "publications")
    return replace(records, skipped=_with_entries(records.skipped, rows.filter(~is_id)))


def _with_entries(skipped: pl.DataFrame, rows: pl.DataFrame) -> pl.DataFrame:
    """Each place also shows the start of what stands there."""
    shown = rows.group_by(place=pl.format("row {}", PLACE)).agg(entry=_ENTRY.str.join(", "))
    entry = '"' + values.without_addresses(pl.col("entry")).str.head(SHOWN) + '"'
    place = pl.concat_str("place", entry, separator=": ", ignore_nulls=True)
    return skipped.join(shown, on="place", how="left", maintain_order="left").with_columns(place).drop("entry")


def _one_identifier_in_each_row(grid: Grid) -> pl.DataFrame:
    line = pl.col("cells").list.join(" ")
    entries = pl.when(id_words(line).list.len() > 0).then(id_words(line)).otherwise(pl.concat_list(line))
    rows = grid.rows().with_columns(cells=entries).explode("cells", empty_as_null=False)
    return rows.with_columns(pl.concat_list("cells"))


def _table(file: str, rows: pl.DataFrame, **columns: pl.Expr) -> Table:
    return Table(file, "row", [], rows).renamed(**columns)
