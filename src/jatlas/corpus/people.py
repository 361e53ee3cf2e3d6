"""People, and the articles and boards that they stand on."""

from dataclasses import dataclass
from typing import Annotated

import polars as pl

from jatlas.corpus.audit import Counts
from jatlas.corpus.boards import is_held, judge_seats, list_dropped, with_years
from jatlas.corpus.stacking import content_sums
from jatlas.corpus.tables import AUTHORSHIPS, DROPPED, PEOPLE, SEATS
from jatlas.identity.linking import lookup
from jatlas.identity.people.person_groups import WRITTEN, group_people
from jatlas.identity.people.placeholders import without_trimmings
from jatlas.identity.spelling import squash
from jatlas.runtime.parts import Parts
from jatlas.runtime.schemas import CheckedTables, columns

MOST_AUTHORS = 100
"""Longer lists are consortia, whose members need share no field."""

OTHER_NAMES = columns(name=pl.String, replacement=pl.String, count=pl.UInt32)

_PERSON = "surname", "given", "name", "orcid", "affiliation"


@dataclass(frozen=True, eq=False)
class People(CheckedTables):
    people: Annotated[pl.DataFrame, PEOPLE]
    authorships: Annotated[pl.DataFrame, AUTHORSHIPS]
    seats: Annotated[pl.DataFrame, SEATS]
    merged: Annotated[pl.DataFrame, OTHER_NAMES]
    dropped: Annotated[pl.DataFrame, DROPPED]
    counts: Counts
    ruled: pl.Series
    """The keys of the names that the thesaurus spoke of."""
    kept: pl.Series
    """The `number` of each seat that counts."""


def kept_of_authors(authors: pl.DataFrame) -> pl.DataFrame:
    """What a shard keeps of the authors of its records."""
    return authors


def gather_people(
    parts: Parts,
    journal_ids: pl.Series,
    boards: pl.DataFrame,
    thesaurus: pl.DataFrame,
    years: tuple[int, int] | None,
) -> People:
    """The parts are of authors, with `copy` and `article_id`; journal_ids are the articles'; boards have journal_id."""
    authors = pl.concat(parts(*_PERSON, "is_group", "author_id", "copy", "article_id"))
    is_person = ~pl.col("is_group").fill_null(False)
    lists = _fullest_lists(
        authors.with_columns(pl.when(is_person, pl.col("article_id") < len(journal_ids)).then("article_id"))
    )
    short = lists.filter(pl.col("authors") <= MOST_AUTHORS)
    authors = authors.filter(is_person, pl.col("copy").is_in(short["copy"].implode()))
    seats = with_years(boards.drop_nulls("journal_id").filter(is_held(years)), years)
    seats = seats.with_columns(without_trimmings(pl.col("name")))

    writing = authors.select(*_PERSON, "author_id", "article_id", journal_id=lookup(journal_ids, "article_id"))
    sitting = seats.select(*_PERSON, "journal_id", "term")
    found = group_people(pl.concat([writing, sitting], how="diagonal"), thesaurus)
    ruled = found["rule"].drop_nulls().unique()
    written = found.head(len(writing)).select("name", "person").hstack(writing.select("article_id", "journal_id"))
    written = written.drop_nulls("person")
    details = seats.select("journal_id", "year", "role", "affiliation", "publisher", written=WRITTEN)
    judged = judge_seats(found.tail(len(seats)).hstack(details))
    seated = judged.filter(pl.col("reason").is_null()).select("name", "person", "journal_id", "year")
    left_out = judged.drop_nulls(["reason", "person"]).select("name")
    people, person_ids, merged = _number(pl.concat([written, seated], how="diagonal"), left_out)

    person_id = lookup(person_ids, "person").alias("person_id")
    counts: Counts = [
        ("articles with too many authors to count them", len(lists) - len(short), None),
        ("people", len(people), None),
        (
            "board seats of dropped journals" + (", or outside the years" if years else ""),
            len(boards) - len(seats),
            None,
        ),
        ("board seats left out as staff, or as naming nobody", len(seats) - len(seated), len(seats)),
    ]
    return People(
        people,
        written.select("article_id", person_id).unique().sort(pl.all()),
        seated.select("journal_id", person_id, "year").unique().sort(pl.all()),
        merged,
        list_dropped(judged),
        counts,
        ruled,
        seats["number"].filter(judged["reason"].is_null()),
    )


def _fullest_lists(authors: pl.DataFrame) -> pl.DataFrame:
    """copy, authors (their number): of each article's copies, the one that says most about its authors."""
    letters = pl.sum_horizontal(pl.col("surname", "given", "name").str.len_bytes())
    identifiers = pl.sum_horizontal(pl.col("orcid", "author_id").is_not_null())
    details = authors.select(
        "article_id", "copy", detail=letters + 10 * identifiers + pl.col("affiliation").is_not_null()
    )
    lists = (
        details.drop_nulls("article_id").group_by("article_id", "copy").agg(pl.col("detail").sum(), authors=pl.len())
    )
    rivals = authors.join(lists.filter(pl.col("article_id").is_duplicated()), on="copy", how="semi")
    lists = lists.join(content_sums(rivals.drop("article_id"), "copy"), on="copy", how="left")
    return lists.sort("detail", "content").unique("article_id", keep="last")


def _number(places: pl.DataFrame, left_out: pl.DataFrame) -> tuple[pl.DataFrame, pl.Series, pl.DataFrame]:
    """The people under their fullest names; each person's id; and the other names, as rows of a thesaurus."""
    name = pl.col("name")
    fullness = name.str.len_bytes() + 1000 * name.str.contains(r"\p{Ll}").cast(pl.UInt32)
    # Namesakes are put in order by where they appear.
    place = pl.struct("article_id", "journal_id", "year").hash() // 2**24
    spellings = (
        places.select("person", "name", place=place).group_by("person", "name").sum().with_columns(fullness=fullness)
    )
    several = pl.col("person").is_duplicated()
    varied = spellings.filter(several).sort("fullness", "name")
    fullest = varied.unique("person", keep="last")
    people = pl.concat([spellings.filter(~several), fullest]).sort("name", "place").with_row_index("person_id")
    ids = pl.zeros(int(people["person"].to_numpy().max(initial=0)) + 1, pl.UInt32, eager=True)

    # A thesaurus speaks of names, so it can only restate a merge in which each name means one person.
    bearers = spellings.select("person", "name", key=squash(name))
    bearers = bearers.filter(pl.col("key").is_in(varied.select(squash(name)).to_series().implode()))
    bearers = bearers.join(left_out.select(key=squash(name)), on="key", how="anti")
    bearers = bearers.filter(pl.col("person").n_unique().over("key") == 1).select("person", "name")
    merged = bearers.join(
        fullest.join(bearers, on="name", how="semi").select("person", replacement="name"), on="person"
    )
    merged = merged.filter(name != pl.col("replacement")).drop("person")
    merged = merged.join(places.join(merged, on="name", how="semi").group_by("name").len("count"), on="name")
    return people.select("person_id", "name"), ids.scatter(people["person"], people["person_id"]), merged
