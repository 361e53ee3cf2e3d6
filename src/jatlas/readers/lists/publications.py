"""Tables whose rows are not single publications: a grant has several ids in a cell, and a tally has a count."""

from dataclasses import replace

import numpy as np
import polars as pl

from jatlas.errors import InputError
from jatlas.notices import Notice
from jatlas.readers.databases.article_tables import Layout, read_articles
from jatlas.readers.records import Records
from jatlas.readers.tables import headers as h
from jatlas.readers.tables import values
from jatlas.readers.tables.quantities import counts, parsed
from jatlas.readers.tables.table import PLACE, Table, header_key, quoted

MOST_COUNTED = 2_000_000
"""Each publication takes a row in memory."""
_SURE_PMID = 1_000_000
"""A smaller number may be a year or a page that slipped into a column of DOIs."""


def id_words(text: pl.Expr) -> pl.Expr:
    """The words of a text that is mostly ids. Of any other only the DOIs, as its numbers are years and pages."""
    text = text.str.replace_all(r"(?i)\b(?:pmids?|dois?):\s*|\bpmid\s+|\[(?:pm|u)?id\]", "").str.strip_chars(" ,;")
    # A DOI may hold commas and semicolons, so it ends only at a space or where the next begins.
    words = text.str.replace_all(rf"(?i)[,;|](https?://|{values.DOI_PREFIX}/)", " $1")
    words = words.str.extract_all(rf"\S*{values.DOI_PREFIX}(?:/|%2[Ff])\S*[^\s,;]|[^\s,;|]+")
    words = words.list.filter(~pl.element().is_in(["OR", "and"]))
    is_doi = values.doi(pl.element()).is_not_null()
    return (
        pl.when(values.pmid(text).is_not_null())  # A spreadsheet writes one PMID as 31,234,567.
        .then(pl.concat_list(text))
        .when(words.list.eval(is_doi | values.pmid(pl.element()).is_not_null()).list.mean() > 0.75)
        .then(words)
        .otherwise(words.list.filter(is_doi))
    )


def read_publications(table: Table, format: str) -> Records:
    table = _by_id(table)
    table, notices = (table, ()) if table.has(*h.DOI, *h.PMID) else _by_count(table)
    records = read_articles(table, Layout(""), format, "publications")
    return replace(records, notices=(*records.notices, *notices))


def _by_id(table: Table) -> Table:
    """A row with several ids becomes several rows. One DOI beside one PMID is one publication."""
    named = table.positions(*h.DOI, *h.PMID, *h.IDS)
    found = {place: _ids(table, place) for place in named or table.positions(*h.PERHAPS_IDS)}
    found = {place: ids for place, ids in found.items() if named or ids["word"].str.contains("/").any()}
    if all(_is_tidy(table, place, ids) for place, ids in found.items()):
        return table
    ids = pl.concat(ids.with_columns(shares_cell=pl.col(PLACE).is_duplicated()) for ids in found.values())
    ids = ids.unique([PLACE, "doi", "pmid"], maintain_order=True)
    is_list = pl.any_horizontal(pl.col("shares_cell").any(), pl.col("doi", "pmid").count() > 1).over(PLACE)
    entries = ids.group_by(PLACE, entry=pl.when(is_list).then(pl.int_range(pl.len())), maintain_order=True)
    rows = table.cells.join(entries.agg(pl.max("doi", "pmid")), on=PLACE, how="left", maintain_order="left_right")
    # A shared title or id is that of the grant, and would make copies of its publications.
    rows = rows.with_columns(
        pl.when(pl.col("entry").is_null()).then(str(place)) for place in table.positions(*h.TITLE, *h.ID)
    )
    others = [place for place in range(len(table.headers)) if place not in found]
    columns = [*map(str, others), "doi", "pmid"]
    cells = rows.select(PLACE, *(pl.col(name).cast(pl.String).alias(str(at)) for at, name in enumerate(columns)))
    return Table(table.file, table.unit, [*(table.headers[place] for place in others), "DOI", "PMID"], cells)


def _ids(table: Table, place: int) -> pl.DataFrame:
    word, key = pl.col("word"), table.keys[place]
    words = table.cells.select(PLACE, word=id_words(pl.col(str(place)))).explode("word", empty_as_null=False)
    is_sure = (values.pmid(word) >= _SURE_PMID) | word.str.contains("/") | ("pm" in key or "pubmed" in key)
    ids = words.with_columns(doi=values.doi(word), pmid=pl.when(is_sure).then(values.pmid(word)))
    return ids.filter(values.any_of("doi", "pmid")).unique([PLACE, "doi", "pmid"], maintain_order=True)


def _is_tidy(table: Table, place: int, ids: pl.DataFrame) -> bool:
    """Whether the column is what the reader of articles expects under its header."""
    kinds = (("doi", h.DOI), ("pmid", h.PMID))
    is_pure = any(table.positions(*names) == [place] and not ids[kind].null_count() for kind, names in kinds)
    return is_pure and not ids[PLACE].is_duplicated().any()


def _by_count(table: Table) -> tuple[Table, tuple[Notice, ...]]:
    """Each row as often as its count says. Numbers under an unknown header may be meant so too."""
    numeric = [header for place, header in enumerate(table.headers) if _is_numeric(table.cells[str(place)])]
    name = next((name for name in h.PUBLICATIONS if header_key(name) in map(header_key, numeric)), None)
    if table.has(*h.TITLE, *h.AUTHORS):  # Beside those, a count is as likely one of citations.
        return table, _uncounted(table, [table.headers[table.positions(name)[0]]] if name else [])
    if name is None:
        return table, _uncounted(table, [header for header in numeric if header_key(header) not in h.KNOWN])
    repeats = parsed(table, table.column(name), counts).cast(pl.Int64)
    if repeats.has_nulls():
        place = table.cells[PLACE].filter(repeats.is_null())[0]
        raise table.error("the number of publications is absent. Write it, or 0.", place)
    if repeats.sum() > MOST_COUNTED:
        raise InputError(table.file, f"its counts add up to over {MOST_COUNTED:,} publications. Check them.")
    return replace(table, cells=table.cells[np.repeat(np.arange(len(table)), repeats)]), ()


def _uncounted(table: Table, columns: list[str]) -> tuple[Notice, ...]:
    finding = "{file}: each row was counted as one publication, and the numbers under {columns} were not read."
    remedy = 'If they are numbers of publications, give them in one column "count", without titles and authors.'
    notice = Notice("uncounted", finding, remedy, {"file": table.file, "columns": quoted(columns, 3)})
    return (notice,) if columns else ()


def _is_numeric(cells: pl.Series) -> bool:
    return cells.str.contains(r"^-?[0-9][0-9 ,.']*$").sum() > cells.count() / 2
