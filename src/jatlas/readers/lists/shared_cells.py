"""Boards whose cells hold several editors, or several journals."""

from dataclasses import replace

import polars as pl

from jatlas.notices import Notice
from jatlas.readers.databases.author_lists import PARTICLE
from jatlas.readers.tables import headers, values
from jatlas.readers.tables.table import Table, quoted

_WORD = rf"(?:{PARTICLE})*\p{{Lu}}[{values.LETTERS}.'’-]*"
_FULL_NAME = rf"^{_WORD}(?:,? {_WORD})+$"
_CAPITAL = "[A-ZÀ-ÞĀ-Ž]"
_TWO_WORDS = rf"{_CAPITAL}[^ ,/A-Z][^ ,/]*(?: {_CAPITAL}\.?)* {_CAPITAL}[^ ,/A-Z.][^ ,/]*"
_LOOSE_LIST = rf"^{_TWO_WORDS}(?:(?:, | ?/ ?){_TWO_WORDS})+$"
_NO_NAME = r"Univ|College|Institut|Hospital|School|Clinic|Cent(?:er|re)|Editor|Prof|Dr$"
_BETWEEN = r"[;\n]| (?:and|&) "


def by_editor(table: Table) -> Table:
    """A row for each editor. A cell is cut only into full names, since it may also hold degrees or an address."""
    if not table.has(*headers.EDITOR) or table.has(*headers.SURNAME):
        return table
    cell = table.column(*headers.EDITOR)
    if not table.cells.select(cell.str.contains(_BETWEEN).any()).item():
        return table
    names = cell.str.replace_all(_BETWEEN, ";").str.split(";").list.eval(values.present(pl.element()).drop_nulls())
    # "Kay Dunn, Brigham and Women's Hospital" is one editor.
    is_list = ~cell.str.contains(",[^;\n]* (?:and|&) ") & (names.list.len() > 1)
    is_list &= names.list.eval(pl.element().str.contains(_FULL_NAME)).list.all()
    column = cell.meta.output_name()
    cells = table.cells.with_columns(
        pl.when(is_list).then(names).otherwise(pl.concat_list(cell)).alias(column),
        # One id would make one person of them again.
        *(pl.when(~is_list).then(str(place)) for place in table.positions(*headers.ORCID)),
    )
    return replace(table, cells=cells.explode(column))


def doubts_about_titles(file: str, titles: pl.Series) -> tuple[Notice, ...]:
    """Some real titles have a semicolon, so they are not cut."""
    if (doubtful := titles.filter(titles.str.contains(";", literal=True)).unique().sort()).is_empty():
        return ()
    finding = "{file}: each of these was taken for one journal: {titles}."
    remedy = "If they are several, give each its own row."
    return (Notice("listed_journals", finding, remedy, {"file": file, "titles": quoted(doubtful, 3)}),)


def doubts_about_names(file: str, names: pl.Series) -> tuple[Notice, ...]:
    """ "Kay Dunn, Bo Ek" reads like "García López, Juan Carlos", unless the other names begin with the given one."""
    marked = names.filter(names.str.contains_any([",", "/"]))
    if marked.is_empty() or marked.str.contains(r"^[^ ]+, ").sum() > names.count() / 2:
        return ()
    if (doubtful := marked.filter(marked.str.contains(_LOOSE_LIST) & ~marked.str.contains(_NO_NAME))).is_empty():
        return ()
    finding = "{file}: each of these was taken for one editor: {names}."
    remedy = "If they are several, put a semicolon between them."
    return (Notice("listed_editors", finding, remedy, {"file": file, "names": quoted(doubtful.unique().sort(), 3)}),)
