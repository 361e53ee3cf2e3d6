"""Boards name no co-authors, so editors of one name are told apart by where they work, and in which field."""

import math
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from itertools import chain, combinations, count, product, starmap
from typing import TypeVar

import numpy as np
import polars as pl

from jatlas.identity.codes import examples, marked, numbered, paired, sizes
from jatlas.identity.linking import connected
from jatlas.identity.people.affiliations import Place, in_parts
from jatlas.identity.people.coded_names import Names
from jatlas.identity.people.fields import Fields, in_one_field
from jatlas.identity.spelling import fold, squash

DISTINCTIVE = 0.002
"""Below this number of expected bearers, a second institution is likelier a move or a second post than a namesake."""
DISTINCTIVE_ABROAD = 0.0003
"""The same for an institution in another country."""
DISTINCTIVE_IN_FIELD = 0.05
"""The same, in any country, for two journals of one field. Few namesakes would be in that field."""
SHORT_LIST = 1000
"""Among fewer names than this, none is known to be distinctive by itself."""
SHORT_LIST_IN_FIELD = 200
"""Among fewer than this, not even within a field."""
UNSEEN = 0.1
"""The other bearers to assume of a surname that nobody else in the list has."""


@dataclass(frozen=True, eq=False)
class Post:
    """The seats that give one affiliation."""

    place: Place
    rows: list[int]
    journals: set[int]
    forms: set[int]
    years: set[int | None]
    bearers: float
    bearers_in_field: float


Relation = Callable[[Post, Post], bool]
T = TypeVar("T")


def by_workplace(people: np.ndarray, journal: np.ndarray, seats: pl.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    """Each mention's person after a look at places and fields, and whether each seat's holder is assumed to have moved.

    journal is that of each mention. seats has row (the mention), form, affiliation, term and the columns of
    `expected_bearers`.
    """
    rows = seats["row"].to_numpy()
    seats = seats.with_columns(person=people[rows], journal_id=journal[rows], mentions=sizes(people)[rows])
    read, in_short_list = cache(Place.read), seats["in_short_list"][0]
    parted = [person for person, posts in _posts(seats, read).items() if _is_in_doubt(posts, in_short_list)]
    scattered = _scattered(seats)
    in_doubt = marked(len(people), np.array(parted, int), scattered["person"])
    if not len(asking := seats.filter(in_doubt[people[rows]])):
        return people, np.zeros(len(rows), bool)
    # Only those of whom there is no doubt can show a field.
    is_sure = ~in_doubt[people]
    close = in_one_field(seats["journal_id"], people[is_sure], journal[is_sure], marked(len(people), rows)[is_sure])

    pairs = scattered.join(scattered, on="form", suffix="_").join(close, on=close.columns, how="semi")
    people = connected(len(people), [(pairs["person"].to_numpy(), pairs["person_"].to_numpy())]).take(people)
    fields = Fields.of(close)
    is_one = partial(_is_one_career_in_fields, fields)
    may_be_one = partial(_may_be_one, fields, in_short_list)
    numbers, has_moved = count(len(people)), np.zeros(len(people), bool)
    for posts in _posts(asking.with_columns(person=people[asking["row"].to_numpy()]), read).values():
        careers = _careers(posts, is_one)
        lives = _after_moves(careers, may_be_one)
        has_moved[[row for life in lives if life not in careers for row in _rows(life)]] = True
        lives = _with_vague(lives, _unplaced(posts), may_be_one)
        main = _holder_of_most(lives)  # The name's articles stay with them.
        for life in lives:
            if life is not main:
                people[_rows(life)] = next(numbers)
    return people, has_moved[rows]


def _scattered(seats: pl.DataFrame) -> pl.DataFrame:
    """The seats of names that are rare among editors, but so common among authors that the name did not join them."""
    person = pl.col("person")
    seats = seats.filter((person.min() != person.max()).over("form"), pl.col("bearers_in_field") < DISTINCTIVE_IN_FIELD)
    # Seats must not become a bridge between two people who are known by articles or by fuller names.
    known = person.filter(pl.col("is_known")).n_unique().over("form")
    seats = seats.with_columns(is_known=pl.col("mentions") > pl.len().over("form", "person"))
    return seats.filter(known <= 1).select("form", "person", "journal_id")


def _posts(seats: pl.DataFrame, read: Callable[[str], Place]) -> dict[int, list[Post]]:
    """Of each person who has several, unless they are of one time and one name, which leaves no room for a namesake."""
    seats = seats.filter(pl.col("person").is_duplicated())
    is_varied = pl.struct("term", "form").hash().n_unique().over("person") > 1
    seats = seats.filter(is_varied | (pl.col("bearers").max().over("person") >= DISTINCTIVE_ABROAD))
    seats = seats.with_columns(in_parts(pl.col("affiliation")).fill_null(""))
    seats = seats.filter(pl.col("affiliation").n_unique().over("person") > 1)
    seats = seats.with_columns(
        pl.col("bearers").min().over("person", "affiliation"), pl.col("bearers_in_field").min().over("person")
    )
    keys = "person", "affiliation", "bearers", "bearers_in_field"
    listed = seats.group_by(keys).agg("row", "journal_id", "form", "term").sort("affiliation")
    posts = defaultdict(list)
    for person, affiliation, *bearers, rows, journals, forms, terms in listed.iter_rows():
        posts[person].append(Post(read(affiliation), rows, set(journals), set(forms), set().union(*terms), *bearers))
    return posts


def expected_bearers(names: Names) -> pl.DataFrame:
    """How many other editors should bear each name. Names count as written, so that a thesaurus moves no estimate."""
    surname, given = names.surname.map(squash), names.given.map(_first_name)
    name = numbered(paired(surname.codes, given.codes))
    distinct = examples(name)
    bearers = (sizes(surname.codes[distinct]) - 1 + UNSEEN) * sizes(given.codes[distinct]) / len(distinct)
    bearers = np.where(given.measure(pl.Expr.is_not_null), bearers[name], math.inf)
    shortest = {"bearers": SHORT_LIST, "bearers_in_field": SHORT_LIST_IN_FIELD}
    known = {key: np.where(len(distinct) >= least, bearers, math.inf) for key, least in shortest.items()}
    return pl.DataFrame(known).with_columns(in_short_list=len(distinct) < SHORT_LIST)


def _first_name(given: pl.Expr) -> pl.Expr:
    initials = r"^\p{Lu}{2}$|^[B-DF-HJ-NP-TV-XZ]+$"  # Such as "ST".
    return fold(given.str.replace(initials, "")).str.extract(r"\w\w[\w-]*", 0)


def _is_in_doubt(posts: list[Post], in_short_list: bool) -> bool:
    """Whether it would take a field to show that the posts are one person's."""
    careers = _careers(posts, _is_one_career)
    if len(careers) != 1:
        return bool(careers)
    return len(_with_vague(careers, _unplaced(posts), partial(_may_be_one, Fields({}), in_short_list))) > 1


def _unplaced(posts: list[Post]) -> list[Post]:
    return [post for post in posts if not (post.place.words or post.place.countries)]


def _careers(posts: list[Post], is_one: Relation) -> list[list[Post]]:
    """The posts at known places, in groups that something shows to be one person's."""
    groups = _linked([post for post in posts if post.place.words], is_one)
    in_countries = [post for post in posts if post.place.countries and not post.place.words]
    return _with_vague(groups, in_countries, lambda one, other: not one.place.is_abroad_from(other.place))


def _with_vague(groups: list[list[Post]], posts: list[Post], fits: Relation) -> list[list[Post]]:
    """A post without an institution goes to whoever holds most seats, of those whom it fits."""
    for post in posts:
        fitting = [group for group in groups if any(fits(post, other) for other in group)]
        if owner := _holder_of_most(fitting):
            owner.append(post)
        else:
            groups.append([post])
    return groups


def _after_moves(careers: list[list[Post]], may_be_one: Relation) -> list[list[Post]]:
    """Careers that follow each other are joined, unless that would put someone in two places at once."""

    def overlap(one: list[Post], other: list[Post]) -> bool:
        return any(starmap(_are_concurrent, product(one, other)))

    def follow(one: list[Post], other: list[Post]) -> bool:
        return not overlap(one, other) and any(starmap(may_be_one, product(one, other)))

    lives = []
    for linked in _linked(careers, follow):
        lives += linked if any(starmap(overlap, combinations(linked, 2))) else [list(chain(*linked))]
    return lives


def _linked(items: list[T], are_linked: Callable[[T, T], bool]) -> list[list[T]]:
    groups: list[list[T]] = []
    for item in items:
        near = [group for group in groups if any(are_linked(item, other) for other in group)]
        groups = [group for group in groups if group not in near] + [[item, *chain(*near)]]
    return groups


def _is_one_career(one: Post, other: Post) -> bool:
    stayed_on_a_board = bool(one.journals & other.journals) and one.years != other.years
    # In two countries, a middle initial that only one of them has is reason enough for doubt.
    is_alike = bool(one.forms & other.forms) or not one.place.is_abroad_from(other.place)
    is_distinctive = is_alike and _holds_both(max(one.bearers, other.bearers), one, other)
    return stayed_on_a_board or is_distinctive or one.place.resembles(other.place)


def _is_one_career_in_fields(fields: Fields, one: Post, other: Post) -> bool:
    """A board that lists a name twice, at two places, means two people."""
    is_in_field = fields.are_one(one.journals, other.journals) and not one.journals & other.journals
    return (
        (is_in_field and one.bearers_in_field < DISTINCTIVE_IN_FIELD)
        # Initials are as distinctive as the full name only near its field.
        or (_holds_both(min(one.bearers, other.bearers), one, other) and fields.touch(one.journals, other.journals))
        or _is_one_career(one, other)
    )


def _holds_both(bearers: float, one: Post, other: Post) -> bool:
    most = DISTINCTIVE_ABROAD if one.place.is_abroad_from(other.place) else DISTINCTIVE
    return bearers < most and _are_concurrent(one, other)


def _may_be_one(fields: Fields, in_short_list: bool, one: Post, other: Post) -> bool:
    """For posts that do not contradict each other, being of different years or without a place, less evidence will do.

    A short list can show neither fields nor how common a name is, but it holds few namesakes.
    """
    return (
        in_short_list
        or max(one.bearers, other.bearers) < DISTINCTIVE
        or (one.bearers_in_field < DISTINCTIVE_IN_FIELD and fields.touch(one.journals, other.journals))
        or fields.are_one(one.journals, other.journals)
    )


def _are_concurrent(one: Post, other: Post) -> bool:
    return bool(one.years & other.years) or None in one.years | other.years


def _holder_of_most(groups: list[list[Post]]) -> list[Post] | None:
    seats = [len(_rows(group)) for group in groups]
    return next((group for group, held in zip(groups, seats, strict=True) if 2 * held > sum(seats)), None)


def _rows(posts: list[Post]) -> list[int]:
    return [row for post in posts for row in post.rows]
