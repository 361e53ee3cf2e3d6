"""The journals that may be suggested: those that meet the user's conditions on the atlas's columns or their own."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
import polars as pl
from numpy.typing import NDArray

from jatlas.analysis.atlas_data import COMPUTED, AtlasData
from jatlas.analysis.recommending.suggest_conditions import column_named, condition
from jatlas.corpus.lookup import match_journals
from jatlas.corpus.tables import Corpus
from jatlas.display.columns import indicator_columns
from jatlas.errors import InputError, JatlasError
from jatlas.readers import read_all
from jatlas.readers.arguments import Tables
from jatlas.readers.records import JOURNAL
from jatlas.runtime.remembering import remembered
from jatlas.runtime.watch import notify
from jatlas.storage.spreadsheet import flat

IN_DOAJ = "URL in DOAJ"
"""DOAJ lists only open journals, so it has no column that says so."""
ALWAYS_SHOWN = "journal", "first_year", "last_year"
COLUMNS_SHOWN = 6
"""A table with no more columns is shown whole. Of a wider one, only the columns that conditions name."""


@dataclass(frozen=True, eq=False)
class Choice:
    offered: NDArray[np.bool_]
    """For each mapped journal."""
    columns: list[pl.Series]
    """The values to show with each."""
    conditions: list[str]


@dataclass(frozen=True, eq=False)
class Given:
    """The further columns of the user's tables, with a value for each mapped journal."""

    columns: dict[str, pl.Series] = field(default_factory=dict)


def with_tables(corpus: Corpus, given: Given, journals: Tables | None) -> Given:
    """Where two tables have the same column, the first value counts."""
    if journals is None:
        return given
    columns, mapped = dict(given.columns), corpus.journals.filter("mapped")
    for records in read_all(journals, "journals"):
        listed = records.journals.rename({"journal_id": "journal_id (listed)"}, strict=False)
        listed = listed.drop(*JOURNAL).with_columns(match_journals(corpus, listed.select(*JOURNAL)))
        listed = listed.filter(pl.col("journal_id") < len(mapped)).unique("journal_id", keep="first")
        if listed.is_empty():
            problem = "none of its journals is on the map. Name them as the atlas does, or give their ISSNs."
            raise InputError(records.file, problem)
        finding = "{file} has {listed:,} of the {journals:,} mapped journals."
        notify("journals_matched", finding, file=records.file, listed=len(listed), journals=len(mapped))
        for name, cells in _aligned(listed, mapped).items():
            columns[name] = columns[name].fill_null(cells) if name in columns else cells
    return Given(columns)


def choose_journals(atlas: AtlasData, given: Given, where: str | Sequence[str]) -> Choice:
    texts = [where] if isinstance(where, str) else list(where)
    if not all(isinstance(text, str) for text in texts):
        raise JatlasError('Each condition must be a text, such as "fee <= 2000".', "Correct <where>.")
    corpus = atlas.layered.corpus
    offered = np.ones(len(corpus.mapped), bool)
    shown = list(given.columns) if len(given.columns) <= COLUMNS_SHOWN else []
    if not texts:
        return Choice(offered, [given.columns[name] for name in shown], texts)

    table = _facts(atlas, given)
    for found in (condition(text, table) for text in texts):
        offered &= found.met.fill_null(False).to_numpy()
        shown += [found.column] if found.column not in (*shown, *ALWAYS_SHOWN) else []
        finding = '"{condition}" holds for {met:,} of the {journals:,} mapped journals.'
        if found.met.has_nulls():
            finding += " Left out for lack of a value: {lacking:journal|journals}."
        counts = {"met": int(found.met.sum()), "journals": len(offered), "lacking": found.met.null_count()}
        notify("condition", finding, condition=found.text, **counts)
        if len(found.units) > 1:
            finding = 'The column "{column}" mixes {units}, and amounts are not converted.'
            notify("currencies", finding, "Put a currency after the number.", column=found.column, units=found.units)
    if not offered.any():
        raise JatlasError(f"No mapped journal meets all of: {'; '.join(texts)}.", "Loosen <where>.")
    # In the answer, "articles" are the closest ones.
    names = (
        {} if "articles" in (*given.columns, *corpus.attributes.columns) else {"articles": COMPUTED.format("articles")}
    )
    return Choice(offered, [table[name].alias(names.get(name, name)) for name in shown], texts)


def facts(atlas: AtlasData, given: Given) -> pl.DataFrame:
    """Without the columns that are empty."""
    table = _facts(atlas, given)
    return table.select(column for column in table if column.count())


@remembered
def _facts(atlas: AtlasData, given: Given) -> pl.DataFrame:
    corpus = atlas.layered.corpus
    mapped = corpus.journals.filter("mapped")
    own = _aligned(corpus.attributes, mapped) | given.columns
    table = pl.DataFrame({"journal": mapped["journal"]} | own | _years(corpus) | own | _figures(atlas, list(own)))
    if IN_DOAJ in table.columns and "open access" not in map(str.lower, table.columns):
        table = table.with_columns(pl.when(pl.col(IN_DOAJ).is_not_null()).then(pl.lit("yes")).alias("open access"))
    return table


@remembered
def _years(corpus: Corpus) -> dict[str, pl.Series]:
    years = corpus.articles.group_by("journal_id").agg(first_year=pl.min("year"), last_year=pl.max("year"))
    return _aligned(years, corpus.journals.filter("mapped"))


@remembered
def _computed(atlas: AtlasData) -> dict[str, pl.Series]:
    columns = {"articles": "articles", "community": "community"} | indicator_columns(atlas)
    return flat(atlas.journals.select(**columns)).to_dict()


def _figures(atlas: AtlasData, own: list[str]) -> dict[str, pl.Series]:
    """What the atlas knows of each journal. A user's column of a like name, such as "H index", keeps that name."""
    return {
        COMPUTED.format(name) if own and column_named(name, own) else name: cells
        for name, cells in _computed(atlas).items()
    }


def _aligned(table: pl.DataFrame, mapped: pl.DataFrame) -> dict[str, pl.Series]:
    return (
        mapped.select("journal_id")
        .join(table, "journal_id", "left", maintain_order="left")
        .drop("journal_id")
        .to_dict()
    )
