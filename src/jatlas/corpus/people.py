"""People, and the articles and boards that they stand on."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

import numpy as np
import polars as pl

from jatlas.corpus.audit import Counts
from jatlas.corpus.balance import REAL_SHARE
from jatlas.corpus.boards import is_held, judge_seats, list_dropped, report_moves, report_namesakes, with_years
from jatlas.corpus.stacking import content_sums
from jatlas.corpus.tables import AUTHORSHIPS, DROPPED, PEOPLE, SEATS
from jatlas.identity.codes import marked, paired, starts_a_run
from jatlas.identity.linking import lookup
from jatlas.identity.people.fullest_names import list_people
from jatlas.identity.people.institutions import only_institutions
from jatlas.identity.people.mentions import batches
from jatlas.identity.people.person_groups import group_people
from jatlas.identity.people.person_names import WRITTEN
from jatlas.identity.people.placeholders import without_trimmings
from jatlas.runtime.parts import Parts
from jatlas.runtime.schemas import CheckedTables, columns
from jatlas.runtime.watch import notify

MOST_AUTHORS = 100
"""Longer lists are consortia, whose members need share no field."""

OTHER_NAMES = columns(name=pl.String, replacement=pl.String, count=pl.UInt32)

_IS_PERSON = ~pl.col("is_group").fill_null(False)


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
    """What a shard keeps of the authors of its records: of an affiliation, only the institutions."""
    return authors.with_columns(only_institutions(authors["affiliation"]))


def gather_people(
    parts: Parts,
    journal_ids: pl.Series,
    boards: pl.DataFrame,
    thesaurus: pl.DataFrame,
    years: tuple[int, int] | None,
) -> People:
    """The parts are `kept_of_authors`, with copy and article_id.

    journal_ids are the articles', and the boards have journal_id.
    """
    lists = _fullest_lists(parts, len(journal_ids))
    short = lists.filter(pl.col("authors") <= MOST_AUTHORS)["copy"].to_numpy()
    if (long := len(lists) - len(short)) >= max(1, REAL_SHARE * len(lists)):
        finding = "Left out the authors of {long:,} of {of:,} articles, since a list of over {most} spans many fields."
        notify("long_author_lists", finding, long=long, of=len(lists), most=MOST_AUTHORS)
    seats = with_years(boards.drop_nulls("journal_id").filter(is_held(years)), years)
    seats = seats.with_columns(without_trimmings(pl.col("name")))
    found = group_people(_authors_of(short, parts), journal_ids, seats, thesaurus)

    first_seat = len(found.person) - len(seats)
    details = seats.select("journal_id", "year", "role", "affiliation", "publisher", "orcid", written=WRITTEN)
    details = details.with_columns(found.names[first_seat:].displayed(), person=found.person[first_seat:])
    details = details.with_row_index("row", first_seat).join(found.ruled, on="row", how="left", maintain_order="left")
    judged = judge_seats(details.with_columns(pl.col("person").replace(-1, None)))
    seated = judged.filter(pl.col("reason").is_null())
    alike = seated.join(found.alike, on="row")
    report_namesakes(alike)
    report_moves(alike)
    left_out = judged.drop_nulls(["reason", "person"])["name"]

    is_counted = np.concatenate([found.person[:first_seat] >= 0, judged["reason"].is_null().to_numpy()])
    ruled = found.ruled["rule"].drop_nulls().unique()
    person, names, work = found.person[is_counted], found.names[is_counted], found.work[is_counted]
    del found
    listed, person, merged = list_people(person, names, _places(journal_ids, seats)[work], left_out)
    people = listed.to_frame().with_row_index("person_id")
    written = len(person) - len(seated)
    seated = seated.select("journal_id", pl.Series("person_id", person[written:], pl.UInt32), "year")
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
        _authorships(work[:written], person[:written]),
        seated.unique().sort(pl.all()),
        merged,
        list_dropped(judged),
        counts,
        ruled,
        seats["number"].filter(judged["reason"].is_null()),
    )


def _fullest_lists(parts: Parts, articles: int) -> pl.DataFrame:
    """copy, authors (their number): of each article's copies, the one that says most about its authors."""
    lists = pl.concat(
        part.filter(_IS_PERSON, pl.col("article_id") < articles)
        .group_by("copy")
        .agg(pl.col("article_id").first(), authors=pl.len())
        for part in parts("copy", "article_id", "is_group")
    )
    has_rival = pl.col("article_id").is_duplicated()
    if (rivals := lists.filter(has_rival)).is_empty():
        return lists
    texts = "surname", "given", "name", "orcid", "author_id", "affiliation"
    letters = pl.sum_horizontal(pl.col("surname", "given", "name").str.len_bytes())
    identifiers = pl.sum_horizontal(pl.col("orcid", "author_id").is_not_null())
    detail = letters + 10 * identifiers + pl.col("affiliation").is_not_null()
    sums = []
    for _, batch in batches(_authors_of(rivals["copy"].to_numpy(), parts)(*texts, "copy")):
        sums.append(batch.group_by("copy").agg(detail=detail.sum()).join(content_sums(batch, "copy"), on="copy"))
    rivals = rivals.join(pl.concat(sums).group_by("copy").sum(), on="copy").sort("detail", "content")
    return pl.concat([lists.filter(~has_rival), rivals.unique("article_id", keep="last").select(lists.columns)])


def _authors_of(copies: np.ndarray, parts: Parts) -> Parts:
    """The people on these copies, without groups."""
    beyond = int(copies.max(initial=0)) + 1
    is_wanted = lookup(pl.Series(marked(beyond + 1, copies)), pl.col("copy").clip(upper_bound=beyond))

    def chosen(*names: str) -> Iterator[pl.DataFrame]:
        for part in parts(*dict.fromkeys([*names, "copy", "is_group"])):
            yield part.filter(_IS_PERSON, is_wanted).select(names)

    return chosen


def _places(journal_ids: pl.Series, seats: pl.DataFrame) -> np.ndarray:
    """A number for each article and then each seat, which does not depend on the order of the input."""
    articles = journal_ids.to_frame("journal_id").with_row_index("article_id")
    places = pl.concat([articles, seats.select("journal_id", "year")], how="diagonal")
    return places.select(pl.struct(pl.all()).hash() // 2**24).to_series().to_numpy()


def _authorships(article: np.ndarray, person: np.ndarray) -> pl.DataFrame:
    pairs = np.sort(paired(article, person))
    pairs = pairs[starts_a_run(pairs)]
    return pl.DataFrame({"article_id": (pairs >> 32).astype(np.uint32), "person_id": pairs.astype(np.uint32)})
