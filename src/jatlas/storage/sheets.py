"""The tables that an atlas offers to people, as CSV files and as the sheets of a workbook."""

import dataclasses

import numpy as np
import polars as pl
from polars import selectors
from scipy import sparse

from jatlas.analysis.atlas_data import COMPUTED, INDICATORS, AtlasData
from jatlas.analysis.recommending.related import identifiers, lists
from jatlas.corpus.tables import Audit
from jatlas.matrices.links import strongest_links
from jatlas.storage.spreadsheet import rounded

RELATED_PER_JOURNAL = 20
INDICATOR_DIGITS = 6
"""Enough for a mean year, and to compute further with a centrality."""

_FINDINGS = "communities", "contribution", "correlations"
_AUDIT = {f"audit-{field.name}": field.name for field in dataclasses.fields(Audit)}
NAMES = ("journals", "related", *_FINDINGS, *_AUDIT)


def sheets(atlas: AtlasData) -> dict[str, pl.DataFrame]:
    return {
        "journals": _journals(atlas),
        "related": related_sheet(atlas, strongest_links(atlas.network.matrix, RELATED_PER_JOURNAL)),
        **{name: getattr(atlas, name) for name in _FINDINGS},
        **{name: getattr(atlas.layered.corpus.audit, field) for name, field in _AUDIT.items()},
    }


def related_sheet(atlas: AtlasData, scores: sparse.csr_array) -> pl.DataFrame:
    corpus = atlas.layered.corpus
    table = lists(corpus, scores[: len(atlas.network)], np.arange(len(atlas.network)), RELATED_PER_JOURNAL)
    return rounded(table.drop("journal_id", "related_id").hstack(identifiers(corpus, table["related_id"])))


def _journals(atlas: AtlasData) -> pl.DataFrame:
    figures = atlas.journals.select(
        selectors.by_name(*INDICATORS, *map(COMPUTED.format, INDICATORS), require_all=False)
    )
    table = atlas.journals.with_columns(rounded(figures, INDICATOR_DIGITS))
    nlm_ids = atlas.layered.corpus.journals["nlm_id"].head(len(table))
    return table.insert_column(table.get_column_index("terms") + 1, nlm_ids)
