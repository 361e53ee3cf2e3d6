"""The columns of the journals' table under the names that a reader sees, and numbers as a legend gives them."""

import re
from collections.abc import Iterable

import polars as pl
from polars import selectors

from jatlas.analysis.atlas_data import COMPUTED, INDICATORS, OWN_COLUMNS, AtlasData
from jatlas.matrices.ranking import off_diagonal

LINK_STRENGTH, MEAN_YEAR, NOTHING = "link strength", "mean year", "nothing"
_SPELLED = {"h_index": "h-index", "pagerank": "PageRank", "mesh": "MeSH"}


def indicator_columns(atlas: AtlasData) -> dict[str, str]:
    """Each indicator's column in the table, by its own name. An atlas of format 1 has none."""
    columns = atlas.journals.columns
    found = {name: COMPUTED.format(name) if COMPUTED.format(name) in columns else name for name in INDICATORS}
    return found if set(found.values()) <= set(columns) else {}


def remedy_for(atlas: AtlasData, wanted: str | None, column: str = "such a column") -> str:
    """How to get a column that the atlas lacks."""
    if not indicator_columns(atlas) and column_meant(wanted or "", [*INDICATORS, "year"]):
        return "or build the atlas again: the version that wrote it did not store this figure."
    return f"or build with a list of journals (<journals>) that has {column}."


def users_columns(atlas: AtlasData) -> pl.DataFrame:
    """Those that came with the user's list of journals."""
    users = atlas.journals.drop(*OWN_COLUMNS, *indicator_columns(atlas).values())
    return users.rename(lambda name: f"{name} (own)" if name in (LINK_STRENGTH, NOTHING) else name)


def plain_indicators(atlas: AtlasData) -> pl.DataFrame:
    """The indicators under plain names. Link strength is always among them."""
    taken, columns = users_columns(atlas).columns, indicator_columns(atlas)
    if not columns:
        return pl.DataFrame({LINK_STRENGTH: off_diagonal(atlas.network.matrix).sum(axis=1)})
    plain = {column: _SPELLED.get(name, name.replace("_", " ")) for name, column in columns.items()}
    return atlas.journals.select(
        pl.col(column).alias(COMPUTED.format(name) if name in taken else name) for column, name in plain.items()
    )


def plain_columns(atlas: AtlasData) -> pl.DataFrame:
    """Articles, the indicators and the user's columns, without those that are empty. An unknown value is null."""
    table = pl.DataFrame([atlas.journals["articles"], *plain_indicators(atlas), *users_columns(atlas)])
    table = table.with_columns(pl.when(selectors.float().is_finite()).then(selectors.float()))
    return pl.DataFrame([column for column in table if column.count()])


def column_meant(wanted: str, names: Iterable[str]) -> str | None:
    """The name as given, or else in any case and with any of space, hyphen and underscore."""
    names = list(names)
    alike = (name for name in names if _loose(name) == _loose(wanted))
    return wanted if wanted in names else next(alike, None)


def _loose(name: str) -> str:
    return re.sub(r"[\s_-]+", "", name.removesuffix(" (own)")).casefold()


def legend_number(value: float, is_year: bool = False) -> str:
    return f"{value:.15g}" if is_year else f"{value:,.15g}"
