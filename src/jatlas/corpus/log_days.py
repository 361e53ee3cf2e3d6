"""An atlas keeps no views. A few sums for each day tell an update which views it has counted before."""

from collections.abc import Sequence

import polars as pl

from jatlas.corpus.balance import REPEATED
from jatlas.corpus.shards.shard import Filed
from jatlas.runtime.file_names import discreet_names
from jatlas.runtime.watch import notify

_TIME = pl.col("time")
_SUMS = {
    "views": pl.len(),
    "readers": pl.struct("session", "user").n_unique(),
    "seconds": (_TIME.dt.epoch("s") % 86_400).sum(),
    "letters": pl.sum_horizontal(pl.col("journal", "article", "doi").str.len_chars()).sum(),
}


def days_of(views: pl.DataFrame) -> pl.DataFrame:
    """day (null for the views without one), the times of its first and last view, and the sums."""
    return views.group_by(day=_TIME.dt.date()).agg(first=_TIME.min(), last=_TIME.max(), **_SUMS).sort("day")


def with_known_days_marked(views: pl.DataFrame, files: Sequence[Filed]) -> pl.DataFrame:
    """Give a reason to the stacked views that repeat a day of an earlier log, and tell of others that may."""
    if views.is_empty() or not (kept := [each.days for each in files if len(each.days)]):
        return views
    earlier = pl.concat(kept).with_row_index("known")
    beside = views.with_columns(day=_TIME.dt.date()).join(earlier.select("known", "day", "first", "last"), on="day")
    beside = beside.filter(_TIME.is_between("first", "last"))
    same = beside.group_by("file", "known").agg(**_SUMS).join(earlier, on=["known", *_SUMS], how="semi")

    def among(rows: pl.DataFrame) -> pl.Expr:
        return pl.col("number").is_in(rows["number"].implode())

    repeats = among(beside.join(same, on=["file", "known"], how="semi"))
    views = views.with_columns(pl.coalesce("reason", REPEATED(repeats)))
    may_repeat = among(beside) | _TIME.is_null() | earlier["day"].has_nulls()
    if len(doubtful := views.filter(may_repeat, pl.col("reason").is_null())):
        notify(
            "overlapping_logs",
            "{count:,} of {of:new view|new views} may be in the atlas already, since no time sets them apart from "
            "its earlier logs. Any that are now count twice. In {files}.",
            "If the logs overlap, give them all to <build()>, which counts each view once.",
            count=len(doubtful),
            of=len(views),
            files=list(discreet_names(files[file].file for file in doubtful["file"].unique().sort()).values()),
        )
    return views
