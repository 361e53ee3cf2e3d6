"""The account of what was read and matched."""

from collections.abc import Sequence
from dataclasses import replace

import polars as pl

from jatlas.corpus.balance import Fates, balance_of
from jatlas.corpus.shards.shard import Filed
from jatlas.corpus.tables import COUNTS, FILES, UNUSED, Audit
from jatlas.identity.linking import lookup
from jatlas.identity.spelling import initials
from jatlas.readers.records import SKIPPED, Records
from jatlas.runtime.file_names import discreet_names

Counts = list[tuple[str, int, int | None]]
"""What was counted, how many, and out of how many."""

TO_MAPPED = {"published": "references resolved to a mapped journal", "cited": "references resolved to a mapped source"}
UNMATCHED_NAMES = 1000


def write_audit(
    files: Sequence[Filed],
    fates: Fates,
    counts: Counts,
    titles: pl.Series,
    journal_names: pl.DataFrame,
    person_names: pl.DataFrame,
    unmatched: pl.DataFrame,
    dropped: pl.DataFrame,
    types: pl.DataFrame,
    thresholds: pl.DataFrame,
) -> Audit:
    """journal_names (name, journal_id, count) and person_names (name, replacement, count) are the merged spellings."""
    merged = pl.concat(
        [
            journal_names.select("name", "count", replacement=lookup(titles, "journal_id"), kind=pl.lit("journal")),
            person_names.select("name", "count", "replacement", kind=pl.lit("person")),
        ]
    )
    merged = merged.group_by("kind", "name", "replacement").sum()
    names = discreet_names(records.file for records in files)
    files = [replace(records, file=names[records.file]) for records in files]
    skipped = [
        records.skipped.select(pl.lit(records.file).alias("file"), *SKIPPED) for records in (*files, Records("", "", 0))
    ]
    return Audit(
        files=pl.DataFrame(
            [(each.file, each.format, each.found, len(each.skipped), *each.shares) for each in files],
            FILES,
            orient="row",
        ),
        skipped=pl.concat(skipped),
        counts=pl.DataFrame([row for row in counts if row[1] or row[2]], COUNTS, orient="row"),
        merged=merged.sort("count", "kind", "replacement", "name", descending=[True, False, False, False]),
        unmatched=_most_cited(unmatched, titles),
        dropped=dropped,
        types=types,
        thresholds=thresholds,
        balance=balance_of(files, fates),
        unused=pl.DataFrame(
            [(each.file, "; ".join(each.unused)) for each in files if each.unused], UNUSED, orient="row"
        ),
    )


def _most_cited(unmatched: pl.DataFrame, titles: pl.Series) -> pl.DataFrame:
    """With each name as its own replacement, the table is a thesaurus that changes nothing until it is edited."""
    unmatched = unmatched.lazy().sort("citations", "name", descending=[True, False]).head(UNMATCHED_NAMES).collect()
    # An acronym is too short to match, but worth a hint.
    journals = titles.alias("title").to_frame().with_row_index("journal_id")
    hints = journals.group_by(key=initials(pl.col("title"))).agg(hint="journal_id")
    acronym = pl.when(pl.col("name").str.contains("^[A-Z]{3,}$")).then(pl.col("name").str.to_lowercase())
    hinted = unmatched.with_columns(key=acronym).join(hints, on="key", how="left", maintain_order="left")
    journal_ids = hinted.select(pl.coalesce("candidates", "hint")).to_series().to_list()
    candidates = ["; ".join(sorted(titles.gather(ids))) if ids else None for ids in journal_ids]
    return unmatched.select("name", "citations", candidates=pl.Series(candidates, dtype=pl.String), replacement="name")
