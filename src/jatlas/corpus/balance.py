"""The books: each record found is kept, merged, skipped or left out. The user hears of a rule that takes many."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import polars as pl

from jatlas.corpus.shards.shard import Filed
from jatlas.corpus.tables import BALANCE
from jatlas.readers.records import NOT_READ
from jatlas.runtime.file_names import discreet_names
from jatlas.runtime.watch import notify

REAL_SHARE = 0.05
"""Of all records of a kind."""
MOST_OF_A_FILE = 0.9


@dataclass(frozen=True)
class Rule:
    """Why a record does not count by itself."""

    reason: str
    remedy: str = ""
    outcome: str = "left out"
    least: int = 1
    """Fewer records than this are not worth a notice."""

    def __call__(self, applies: pl.Expr) -> pl.Expr:
        """The reason in the rows to which the rule applies, and null in the others."""
        return pl.when(applies).then(pl.lit(self.reason))


_LISTED = 'The table "records" of <inspect()> lists them.'

REPEATED = Rule("repeats of other records", "Each counts once.", "merged")
REPLACED = Rule("replaced by a PubMed update", outcome="merged")
DELETED = Rule("deleted by a PubMed update")
NOTICES = [Rule(kind, _LISTED, least=3) for kind in ("errata", "retraction notices", "front matter")]
DROPPED_JOURNAL = Rule("of journals that the thesaurus drops")
NO_JOURNAL = Rule("without a journal", "Give their journal in a column journal.")
NO_YEAR = Rule("without a year", "Fill in their years, or leave out <years>.")
OTHER_YEARS = Rule("outside the years", "To keep them, widen <years>.")
NO_TYPE = Rule("without a type of document", "Export them with that field, or leave out <types>.")
OTHER_TYPES = Rule("of other types of document", "To keep them, add to <types>.")
CITED_BY_LEFT_OUT = Rule(
    "cited by errata, notices or front matter, or by other years or types",
    "Check <years> and <types>, if you set them.",
)
NO_SCHOLAR = Rule("staff, naming nobody, or dropped by the thesaurus")
VIEWED_AGAIN = Rule("repeated views of an article in one session", outcome="merged")
ROBOT = Rule(
    "in sessions so long that they are taken for robots",
    "If many readers share one user, as behind a proxy, add a column session that tells them apart.",
)
UNKNOWN_JOURNAL = Rule("of no known journal", "Add a column journal, or the records of the articles that were viewed.")

_RULES = {
    rule.reason: rule
    for rule in (
        *(REPEATED, REPLACED, DELETED, *NOTICES, DROPPED_JOURNAL, NO_JOURNAL, NO_YEAR, OTHER_YEARS),
        *(NO_TYPE, OTHER_TYPES, CITED_BY_LEFT_OUT, NO_SCHOLAR, VIEWED_AGAIN, ROBOT, UNKNOWN_JOURNAL),
    )
}
_UNITS = {"articles": "records", "citations": "rows of citations", "seats": "board seats", "views": "views"}

Fates = Mapping[str, pl.DataFrame]
"""For each table of `Records` that rules apply to, file and reason of each stacked row. Kept rows have no reason."""


def outcome_of(reason: pl.Expr) -> pl.Expr:
    return reason.replace_strict({reason: rule.outcome for reason, rule in _RULES.items()}, default="kept")


def balance_of(files: Sequence[Filed], fates: Fates) -> pl.DataFrame:
    """For each file, the number of its records with each outcome and reason."""
    tallies = pl.concat(map(_tally, fates.values())).with_columns(outcome=outcome_of(pl.col("reason")))
    rows = list(tallies.select(BALANCE.names()).iter_rows())
    for number, records in enumerate(files):
        rows += [(number, *row) for row in records.settled.rows()]
        if records.format == NOT_READ or len(records.settled):
            continue
        reasons = records.skipped["reason"].value_counts().rows() if len(records.skipped) else []
        rows += [(number, "skipped", reason, count) for reason, count in reasons]
        # No rule applies to lists and networks.
        if not (records.rows or any(len(getattr(records, table)) for table in fates)):
            rows.append((number, "kept", None, records.found - len(records.skipped)))
    rows.sort(key=lambda row: (row[0], row[1] != "kept", -row[3], row[2]))
    return pl.DataFrame([(files[file].file, *rest) for file, *rest in rows if rest[-1]], BALANCE, orient="row")


def with_logs_settled(files: Sequence[Filed], fates: Fates) -> list[Filed]:
    """The views of a log are not kept, so its books are closed now."""
    files = list(files)
    for (number,), views in fates["views"].group_by("file"):
        log = files[number]
        own = balance_of([replace(log, file="")], {"views": views.with_columns(file=pl.lit(0, pl.UInt32))})
        files[number] = replace(log, settled=own.drop("file"))
    return files


def report_losses(files: Sequence[Filed], fates: Fates) -> None:
    """Tell of each rule that left out a real share of the new input, or that took nearly a whole file."""
    names = discreet_names(records.file for records in files)
    new = [number for number, records in enumerate(files) if records.is_new]
    for table, fate in fates.items():
        rows = fate.filter(pl.col("file").is_in(new))
        tally = _tally(rows).with_columns(share=pl.col("records") / pl.col("records").sum().over("file"))
        for (reason,), taken in tally.drop_nulls("reason").group_by("reason", maintain_order=True):
            rule, count = _RULES[reason], int(taken["records"].sum())
            is_much = rule.outcome == "left out" and count >= REAL_SHARE * len(rows)
            # A rule without a remedy is routine, is the user's own, or has a notice of its own.
            if rule.remedy and count >= rule.least and (is_much or (taken["share"] >= MOST_OF_A_FILE).any()):
                notify(
                    "records_" + rule.outcome.replace(" ", "_"),
                    rule.outcome.capitalize() + " {count:,} of {of:,} {unit} ({share:.0%}): {reason}. In {files}.",
                    rule.remedy,
                    count=count,
                    of=len(rows),
                    unit=_UNITS[table],
                    share=count / len(rows),
                    reason=reason,
                    files=[names[files[file].file] for file in taken.sort(-pl.col("share"), "file")["file"]],
                )


def _tally(rows: pl.DataFrame) -> pl.DataFrame:
    return rows.group_by("file", "reason").len("records").sort("reason", "file")
