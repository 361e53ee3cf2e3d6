"""Which seats on the boards count, and the account of those that do not."""

import polars as pl

from jatlas.corpus.articles import within
from jatlas.corpus.strays import notify_of
from jatlas.corpus.tables import DROPPED
from jatlas.identity.people.affiliations import in_parts
from jatlas.identity.people.placeholders import is_placeholder
from jatlas.identity.people.staff import why_staff
from jatlas.identity.spelling import on_distinct
from jatlas.readers.records import EARLIEST_YEAR
from jatlas.runtime.watch import notify

NOTABLE_SHARE = 0.02
"""From this share of the seats, the build itself says that they were left out."""
NAME_SHOWN = 60
"""In characters. A whole biography may stand in the place of a name."""

_ADDRESS = r"(?i)\S*(?:@|\s*[\[({]at[\])}]\s*)\S*"


def is_held(years: tuple[int, int] | None) -> pl.Expr:
    """Whether a seat was held at any time in the period. One without a date was."""
    return pl.coalesce(
        pl.col("term").list.eval(within(pl.element(), years)).list.any(), within(pl.col("year"), years), True
    )


def with_years(seats: pl.DataFrame, years: tuple[int, int] | None) -> pl.DataFrame:
    """The `year` of a term is its first known one in the period, and the `term` of any other seat is its year."""
    held = pl.col("term").list.filter(within(pl.element(), years))
    first = pl.when(held.list.first() > EARLIEST_YEAR).then(held.list.first()).otherwise(held.list.last())
    return seats.with_columns(year=pl.coalesce("year", first), term=pl.coalesce(held, pl.concat_list("year")))


def judge_seats(seats: pl.DataFrame) -> pl.DataFrame:
    """Add `reason`, which is null for a seat that counts. `written` is the name as the list has it."""
    if seats.is_empty():  # Compiling the long patterns would be all the work.
        return seats.with_columns(reason=pl.lit(None, pl.String))
    is_ruled, is_nobody = pl.col("rule").is_not_null(), pl.col("person").is_null()
    seats = seats.with_columns(name=pl.coalesce("name", "written"))
    evidence = seats.with_columns(on_distinct(seats["affiliation"], in_parts))
    reason = (
        pl.when(is_ruled & is_nobody)
        .then(pl.lit("the thesaurus"))
        .when("vouched")
        .then(None)
        .when(is_nobody | (~is_ruled & is_placeholder(evidence)))
        .then(pl.lit("not a name"))
        .otherwise(why_staff(evidence))
    )
    return seats.with_columns(reason=reason)


def report_namesakes(seats: pl.DataFrame) -> None:
    """Name the editors who were taken for several people, the rarest names first: those are likeliest to be one.

    seats has name, person, orcid, and the columns of `Grouped.alike`.
    """
    person = pl.col("person")
    is_parted = pl.any_horizontal(
        ((person.min() != person.max()) & pl.col("orcid").is_null().any()).over(key) for key in ("form", "group")
    )
    parted = seats.filter(pl.col("form").is_duplicated() | pl.col("group").is_duplicated()).filter(is_parted)
    parted = parted.group_by("form").agg(pl.col("name", "bearers").min())
    notify_of(
        parted.sort("bearers", "name")["name"].unique(maintain_order=True),
        "board_namesakes",
        "Editors of one name were taken for different people, since nothing shows that they are one",
        "If someone has only moved, give their name as both name and replacement in <thesaurus>.",
    )


def report_moves(seats: pl.DataFrame) -> None:
    """Name the editors who were only assumed to have moved, the commonest names first: those may be namesakes."""
    is_sure = (pl.col("vouched").any() | pl.col("orcid").is_not_null().all()).over("person")
    moved = seats.filter("moved").filter(pl.col("person").is_duplicated(), ~is_sure)
    moved = moved.group_by("person").agg(pl.col("name").max(), pl.col("bearers").min())
    notify_of(
        moved.sort("bearers", "name", descending=[True, False])["name"].unique(maintain_order=True),
        "board_moves",
        "Editors of one name, listed at different places in different years, were taken to have moved",
        "If they are namesakes, give each an ORCID or write their names differently in the boards.",
    )


def list_dropped(seats: pl.DataFrame) -> pl.DataFrame:
    """A row for each name and reason, with the most seats first. Tell the user if they are many."""
    dropped = seats.drop_nulls("reason").with_columns(
        pl.col("name", "role", "affiliation")
        .str.replace_all(_ADDRESS, "")
        .str.replace_all(r"\s+", " ")
        .str.strip_chars()
    )
    details = pl.col("role", "affiliation").replace("", None).drop_nulls().unique().sort().str.join("; ")
    table = dropped.group_by("name", "reason").agg(details, seats=pl.len())
    table = table.with_columns(pl.col("role", "affiliation").replace("", None))
    table = table.sort("seats", "name", "reason", descending=[True, False, False]).select(DROPPED.names())
    unasked = table.filter(pl.col("reason") != "the thesaurus")
    if (count := int(unasked["seats"].sum())) and count >= NOTABLE_SHARE * len(seats):
        notify(
            "dropped_seats",
            "Left out {count:,} of {seats:board seat|board seats}, as staff or as naming nobody: {names}.",
            "<inspect()> lists them with the reasons. To keep someone, give their name as both name "
            "and replacement in <thesaurus>.",
            count=count,
            seats=len(seats),
            names=unasked["name"].drop_nulls().str.head(NAME_SHOWN).unique(maintain_order=True).to_list(),
        )
    return table
