"""The records of articles as they were read, for the user to look at."""

from collections.abc import Sequence

import polars as pl

from jatlas.corpus.balance import outcome_of
from jatlas.corpus.shards.shard import Filed
from jatlas.corpus.shards.stacked import from_shards
from jatlas.corpus.stacking import in_name_order
from jatlas.runtime.file_names import discreet_names


def list_records(files: Sequence[Filed], reasons: pl.Series) -> pl.DataFrame:
    """reasons say of each stacked record why it does not count by itself."""
    files = in_name_order(files)
    names = discreet_names(records.file for records in files)
    name = pl.coalesce("name", pl.concat_str("given", "surname", separator=" ", ignore_nulls=True))
    given, _ = from_shards(files)
    people = given.authors("copy", "name", "given", "surname")
    authors = pl.concat(
        part.group_by("copy").agg(authors=name.str.replace_all(";", ",").str.join(";")) for part in people
    )
    references = pl.concat(part.group_by("copy").len("references") for part in given.references("copy"))
    records = given.articles.with_columns(reason=reasons)
    for details in authors, references:
        records = records.join(details, on="copy", how="left", maintain_order="left")
    return records.select(
        pl.coalesce("journal", pl.col("abbreviations").list.first(), pl.col("issns").list.first()),
        "year",
        "title",
        "doi",
        "authors",
        pl.col("references").fill_null(0),
        file=pl.Series([names[each.file] for each in files], dtype=pl.String).gather(records["file"]),
        outcome=outcome_of(pl.col("reason")),
        reason="reason",
    )
