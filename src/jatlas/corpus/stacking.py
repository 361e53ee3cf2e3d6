"""Put the tables of all files on top of each other, in an order that does not depend on how they were given."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePath
from typing import TypeVar

import numpy as np
import polars as pl

from jatlas.corpus.balance import DELETED, REPEATED, REPLACED
from jatlas.identity.linking import lookup
from jatlas.identity.shared_identifiers import VENDOR_ID
from jatlas.readers.records import Records
from jatlas.runtime.parts import Parts, whole

File = TypeVar("File", bound=Records)

_PUBMED_XML = re.compile(r"(?i)pubmed.*xml")


def in_name_order(files: Sequence[File]) -> list[File]:
    """By turn and then by file name, wherever the file lies. This is the order in which PubMed's updates apply."""
    return sorted(files, key=lambda records: (records.turn, PurePath(records.file).name, records.file))


def stack(files: Sequence[Records], table: str) -> pl.DataFrame:
    """One table of all files, with the position of each row's file."""
    parts: list[pl.DataFrame] = [getattr(records, table) for records in (*files, Records("", "", 0))]
    numbered = [part.with_columns(file=pl.lit(number, pl.UInt32)) for number, part in enumerate(parts)]
    return pl.concat(numbered, how="diagonal_relaxed")


def stack_details(files: Sequence[Records], table: str) -> pl.DataFrame:
    """The authors or references of all files. `copy` is the row of their record among the stacked articles."""
    parts: list[pl.DataFrame] = []
    start = 0
    for records in (*files, Records("", "", 0)):
        details, numbers = getattr(records, table), records.articles["record"]
        copy = pl.col("record").replace_strict(numbers, np.arange(start, start + len(numbers)), default=None)
        parts.append(details.with_columns(copy=copy.cast(pl.UInt32)).drop("record"))
        start += len(numbers)
    return pl.concat(parts, how="diagonal_relaxed")


@dataclass(frozen=True, eq=False)
class Stacked:
    """The articles of all files, with their `file` and their `copy`, a number that their details have too."""

    files: Sequence[Records]
    articles: pl.DataFrame
    authors: Parts
    references: Parts


def stacked(files: Sequence[Records]) -> Stacked:
    details = (whole(stack_details(files, table)) for table in ("authors", "references"))
    return Stacked(files, stack(files, "articles").with_row_index("copy"), *details)


def current_records(given: Stacked) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The articles after PubMed's updates, each with a `fingerprint`.

    Also file and reason of all articles, where the reason says what an update did to the record.
    """
    records = given.articles
    fate = _pubmed_fate(given.files, records)
    reason = pl.coalesce(REPLACED(pl.lit(fate == "replaced")), DELETED(pl.lit(fate == "deleted")))
    current = records.with_columns(fingerprint=_fingerprints(given)).filter(fate.is_null())
    return current, records.select("file", reason=reason)


def _fingerprints(given: Stacked) -> pl.Series:
    """Their authors and references tell apart, and put in order, records that no identifier does."""
    pmid, doi, own_id = given.articles.select("pmid", "doi", "id")
    is_telling = own_id.str.contains(VENDOR_ID).fill_null(False) & own_id.is_unique()
    is_bare = pmid.is_null() & doi.is_null() & ~is_telling
    sums = np.zeros(len(is_bare), np.uint64)
    for parts in (given.authors, given.references) if is_bare.any() else ():
        for part in parts():
            found = content_sums(part.filter(lookup(is_bare, "copy")), "copy")
            sums[found["copy"].to_numpy()] += found["content"].to_numpy()
    return pl.Series(sums)


def mark_repeats(rows: pl.DataFrame) -> pl.DataFrame:
    """Add a reason to the stacked rows that an earlier file has too. What one file says twice, counts twice."""
    if rows["file"].n_unique() < 2:
        return rows.with_columns(reason=pl.lit(None, pl.String))
    hashed = rows.select("file", content=pl.struct(pl.exclude("file")).hash())
    turns = hashed.select("content", turn=pl.int_range(pl.len()).over("file", "content"))
    return rows.hstack(turns.select(reason=REPEATED(~pl.struct(pl.all()).is_first_distinct())))


def content_sums(table: pl.DataFrame, key: str) -> pl.DataFrame:
    """key, content: a number that depends on the rows with that key but not on their order. It settles ties."""
    return table.select(key, content=pl.struct(pl.exclude(key)).hash() // 2**24).group_by(key).sum()


def _pubmed_fate(files: Sequence[Records], articles: pl.DataFrame) -> pl.Series:
    """For each stacked record: "deleted" or "replaced" by a PubMed update, or null."""
    versioned = [number for number, records in enumerate(files) if _PUBMED_XML.search(records.format)]
    deletions = {pmid: number for number, records in enumerate(files) for pmid in records.deleted_pmids}
    deleted_in = pl.col("pmid").replace_strict(
        list(deletions), list(deletions.values()), default=None, return_dtype=pl.Int64
    )
    is_version = pl.col("file").is_in(versioned) & pl.col("pmid").is_not_null()
    is_deleted = (is_version & (deleted_in >= pl.col("file"))).fill_null(False)
    # The highest version counts, and of that the latest copy.
    order = pl.col("version").fill_null(1).cast(pl.Int64) * 2**54 + pl.col("file").cast(pl.Int64) * 2**32
    version = pl.when(is_version & ~is_deleted).then(order + pl.col("record"))
    fate = pl.when(is_deleted).then(pl.lit("deleted"))
    return articles.select(
        fate.when(version < version.max().over("pmid")).then(pl.lit("replaced")).alias("fate")
    ).to_series()
