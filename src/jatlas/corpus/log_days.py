"""An atlas keeps no views. A few sums for each day tell an update which views it has counted before."""

from collections.abc import Sequence

import polars as pl

from jatlas.corpus.balance import REPEATED
from jatlas.corpus.shards.shard import Filed
from jatlas.identity.codes import Coded, lasting_hashes
from jatlas.runtime.file_names import discreet_names
from jatlas.runtime.watch import notify

_TIME = pl.col("time")
CHECKSUMS = 256
"""With the other sums, enough to know a day again. So few leave many guesses open as to who viewed what.

The price: of two logs without times that have equally many views on a day, one in so many passes for a repeat.
"""
_SUMS = {"views": pl.len(), "checksum": pl.col("checksum").sum() % CHECKSUMS}


def days_of(views: pl.DataFrame) -> pl.DataFrame:
    """day (null for the views without one), the times of its first and last view, and the sums."""
    return _dated(views).group_by("day").agg(first=_TIME.min(), last=_TIME.max(), **_SUMS).sort("day")


def with_known_days_marked(views: pl.DataFrame, files: Sequence[Filed]) -> pl.DataFrame:
    """Give a reason to the stacked views that repeat a day of an earlier log, and tell of others that may."""
    if views.is_empty() or not (kept := [each.days for each in files if len(each.days)]):
        return views
    earlier = pl.concat(kept).with_row_index("known")
    beside = _dated(views).join(earlier.select("known", "day", "first", "last"), on="day")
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


def _dated(views: pl.DataFrame) -> pl.DataFrame:
    """With the day, and a checksum of all that each view says."""
    checksums = _TIME.dt.epoch("s").fill_null(0)
    for name in "journal", "session", "user", "article", "doi", "pmid":
        coded = Coded.of(views[name].cast(pl.String))
        checksums += lasting_hashes(coded.values).cast(pl.Int64).gather(coded.codes)
    return views.with_columns(day=_TIME.dt.date(), checksum=checksums)
