"""Sessions from a log of views. Nothing that identifies a reader or a session leaves this module."""

from datetime import timedelta

import polars as pl

from jatlas.corpus.audit import Counts
from jatlas.corpus.balance import ROBOT, UNKNOWN_JOURNAL, VIEWED_AGAIN

IDLE = timedelta(minutes=30)
ROBOT_VIEWS = 100


def gather_views(views: pl.DataFrame, records: pl.DataFrame) -> tuple[pl.DataFrame, Counts, pl.DataFrame]:
    """session, journal_id for each counted view; the counts; and file, reason for each view.

    A view without a journal takes that of the record it names. Views that come with a reason do not count.
    """
    records = records if len(views) else records.clear()  # Without a log, spare the work.
    for kind in "pmid", "doi":
        known = records.drop_nulls(kind).group_by(kind).agg(known=pl.col("journal_id").min())
        views = views.join(known, on=kind, how="left").with_columns(pl.coalesce("journal_id", "known")).drop("known")
    reason = pl.col("reason")
    judged = _in_sessions(views.filter(reason.is_null()))
    counted = _anonymous(judged.filter(reason.is_null()))
    counts: Counts = [
        ("views counted", len(counted), len(views)),
        ("counted views of a known journal", counted["journal_id"].count(), len(counted)),
        ("sessions", counted["session"].n_unique(), None),
        ("sessions left out as robots", judged.filter(reason=ROBOT.reason)["session"].n_unique(), None),
    ]
    judged = judged.select("file", pl.coalesce(reason, UNKNOWN_JOURNAL(pl.col("journal_id").is_null())))
    return counted, counts, pl.concat([judged, views.select("file", reason).drop_nulls()])


def _in_sessions(views: pl.DataFrame) -> pl.DataFrame:
    """file, journal_id, session, and the reason why a view does not count."""
    session, user = pl.col("session"), pl.col("user")
    views = views.filter(session.is_not_null() | user.is_not_null()).sort("session", "user", "time", "file")
    starts = (
        session.ne_missing(session.shift())
        | user.ne_missing(user.shift())
        | (session.is_null() & (pl.col("time").diff() > IDLE)).fill_null(False)
    )
    article = pl.coalesce("article", "doi", pl.col("pmid").cast(pl.String))
    views = views.select("file", "journal_id", session=starts.cum_sum(), article=article)
    views = views.with_columns(is_new=pl.col("article").is_null() | pl.struct(pl.exclude("file")).is_first_distinct())
    is_robot = pl.col("is_new").sum().over("session") > ROBOT_VIEWS
    return views.select(
        "file", "journal_id", "session", reason=pl.coalesce(ROBOT(is_robot), VIEWED_AGAIN(~pl.col("is_new")))
    )


def _anonymous(views: pl.DataFrame) -> pl.DataFrame:
    """Sessions are numbered by what was viewed, so that a number says nothing of who viewed it, or when."""
    visits = views.group_by("session").agg(pl.col("journal_id").sort())
    content = pl.col("journal_id").cast(pl.List(pl.String)).list.eval(pl.element().fill_null("")).list.join(" ")
    return visits.sort(content).select("journal_id").with_row_index("session").explode("journal_id")
