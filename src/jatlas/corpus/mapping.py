"""Which journals are mapped, and what follows the journals into the atlas."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import polars as pl
from scipy import sparse

from jatlas.corpus.register import Register
from jatlas.corpus.shards.shard import Filed
from jatlas.identity.linking import lookup
from jatlas.matrices.blocks import regrouped
from jatlas.matrices.network import Network
from jatlas.readers.lists.list_headers import YEAR
from jatlas.readers.records import JOURNAL, Records
from jatlas.readers.tables.table import header_key
from jatlas.runtime.watch import notify


def choose_mapped(
    register: Register, journals_of_articles: pl.Series, qualifies: pl.Expr
) -> tuple[Register, pl.Series]:
    """The register with the mapped journals first, and each old journal_id's new one. The user's list overrules."""
    sizes = np.bincount(journals_of_articles.to_numpy(), minlength=len(register.journals))
    listed = register.ids["journals"]
    mapped = pl.col("journal_id").is_in(listed.implode()) if len(listed) else qualifies
    journals = register.journals.with_columns(articles=pl.Series(sizes, dtype=pl.UInt32)).with_columns(mapped=mapped)
    journals = journals.sort(~pl.col("mapped"), pl.col("journal").str.to_lowercase(), "journal")
    new_ids = journals["journal_id"].arg_sort()
    renumber = lookup(new_ids, "journal_id").alias("journal_id")
    ids = {name: new_ids.gather(old) for name, old in register.ids.items()}
    tables = (table.with_columns(renumber) for table in (journals, register.aliases, register.merged))
    journals, aliases, merged = tables
    return replace(register, journals=journals, aliases=aliases, merged=merged, ids=ids), new_ids


def with_own_columns_apart(records: Filed) -> Filed:
    """A list of journals may have a column under a name that assembling gives to one of its own."""
    renamed = {name: f"{name} (listed)" for name in ("journal_id", "file")}
    return replace(records, journals=records.journals.rename(renamed, strict=False))


def attributes_of(listed: pl.DataFrame) -> pl.DataFrame:
    """journal_id and the further columns of the lists of journals.

    Of a journal's rows one counts whole: that of the latest year, and then the first. Another list adds only the
    columns that this row's list does not have.
    """
    rows = listed.drop_nulls("journal_id")
    further = rows.drop(*JOURNAL, "file", "journal_id").columns
    years = [name for name in further if YEAR.search(header_key(name))]
    if years:
        rows = rows.sort(years, descending=True, nulls_last=True, maintain_order=True)
    candidates = {name: pl.col(name).filter(pl.col("file").is_in(_files_with(rows, name))) for name in further}
    journals = rows.group_by("journal_id", maintain_order=True)
    _report_choices(journals.agg(**{name: cells.n_unique() > 1 for name, cells in candidates.items()}), bool(years))
    return journals.agg(**{name: cells.first() for name, cells in candidates.items()}).sort("journal_id")


def with_weights(attributes: pl.DataFrame, layer: Records, journal_ids: pl.Series) -> pl.DataFrame:
    """Add the weights of a ready-made layer's nodes, unless their name is taken. They add up as the links do."""
    new = [name for name in layer.weights.columns[1:] if name not in attributes.columns]
    if not new or layer.network is None:
        return attributes
    journal_id = pl.col("journal").replace_strict(list(layer.network.labels), journal_ids)
    rows = layer.weights.select(*new, journal_id=journal_id).drop_nulls("journal_id")
    sums = rows.group_by("journal_id").agg(pl.when(pl.all().count() > 0).then(pl.all().sum()))
    return attributes.join(sums, "journal_id", "full", coalesce=True).sort("journal_id")


def _files_with(rows: pl.DataFrame, column: str) -> list[int]:
    return rows["file"].filter(rows[column].is_not_null()).unique().to_list()


def _report_choices(differs: pl.DataFrame, by_year: bool) -> None:
    differs = differs.drop("journal_id")
    if columns := [column.name for column in differs if column.any()]:
        notify(
            "listed_twice",
            "The list has several rows for {journals:journal|journals}, which differ in: {columns}. {row} counts.",
            "To choose another, delete the rest.",
            journals=differs.select(pl.any_horizontal(pl.all()).sum()).item(),
            columns=columns,
            row="The row of the latest year" if by_year else "The first row",
        )


def relabel(network: Network, journal_ids: pl.Series, titles: Sequence[str]) -> Network:
    """A ready-made layer under the titles of the corpus. Rows that the thesaurus joins are added up."""
    rows = journal_ids.is_not_null().arg_true().to_numpy()
    ids, positions = np.unique(journal_ids.drop_nulls().to_numpy(), return_inverse=True)
    labels = tuple(titles[i] for i in ids)
    if np.array_equal(positions, np.arange(len(network))):
        return Network(labels, network.matrix)
    join = sparse.csr_array((np.ones(len(rows)), (positions, rows)), (len(ids), len(network)))
    return Network(labels, regrouped(network.matrix, join))
