"""Boards name no co-authors, so editors of one name are told apart by where they work, and in which field."""

import math
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from itertools import combinations, product

import numpy as np
import polars as pl

from jatlas.identity.codes import examples, marked, numbered, paired, sizes
from jatlas.identity.linking import connected
from jatlas.identity.people.affiliations import Place, in_parts
from jatlas.identity.people.coded_names import Names
from jatlas.identity.people.fields import in_one_field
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
    years: set[int | None]
    bearers: float
    bearers_in_field: float


def by_workplace(people: np.ndarray, journal: np.ndarray, seats: pl.DataFrame) -> np.ndarray:
    """Each mention's person, after a look at the seats' affiliations and fields. journal is that of each mention.

    seats has row (the mention), form, affiliation, term and the columns of `expected_bearers`.
    """
    rows = seats["row"].to_numpy()
    seats = seats.with_columns(person=people[rows], journal_id=journal[rows], mentions=sizes(people)[rows])
    read = cache(Place.read)
    parted = [person for person, posts in _posts(seats, read).items() if _namesakes(posts, _is_one_career)]
    scattered = _scattered(seats)
    in_doubt = marked(len(people), np.array(parted, int), scattered["person"])
    if not len(seats := seats.filter(in_doubt[people[rows]])):
        return people
    # Only those of whom there is no doubt can show a field.
    is_sure = ~in_doubt[people]
    fields = in_one_field(seats["journal_id"], people[is_sure], journal[is_sure], marked(len(people), rows)[is_sure])

    pairs = scattered.join(scattered, on="form", suffix="_").join(fields, on=fields.columns, how="semi")
    people = connected(len(people), [(pairs["person"].to_numpy(), pairs["person_"].to_numpy())]).take(people)
    is_one = partial(_is_one_career_in_fields, set(fields.iter_rows()))
    posts = _posts(seats.with_columns(person=people[seats["row"].to_numpy()]), read)
    leaving = (group for held in posts.values() for group in _namesakes(held, is_one))
    for number, group in enumerate(leaving, len(people)):
        people[[row for post in group for row in post.rows]] = number
    return people


def _scattered(seats: pl.DataFrame) -> pl.DataFrame:
    """The seats of names that are rare among editors, but so common among authors that the name did not join them."""
    person = pl.col("person")
    seats = seats.filter((person.min() != person.max()).over("form"), pl.col("bearers_in_field") < DISTINCTIVE_IN_FIELD)
    # Seats must not become a bridge between two people who are known by articles or by fuller names.
    known = person.filter(pl.col("is_known")).n_unique().over("form")
    seats = seats.with_columns(is_known=pl.col("mentions") > pl.len().over("form", "person"))
    return seats.filter(known <= 1).select("form", "person", "journal_id")


def _posts(seats: pl.DataFrame, read: Callable[[str], Place]) -> dict[int, list[Post]]:
    """Of each person who has several, and whose name leaves room for a namesake."""
    seats = seats.filter(pl.col("person").is_duplicated())
    seats = seats.with_columns(pl.col("bearers", "bearers_in_field").min().over("person"))
    seats = seats.filter(pl.col("bearers") >= DISTINCTIVE_ABROAD)
    seats = seats.with_columns(in_parts(pl.col("affiliation")).fill_null(""))
    seats = seats.filter(pl.col("affiliation").n_unique().over("person") > 1)
    listed = seats.group_by("person", "affiliation", "bearers", "bearers_in_field").agg("row", "journal_id", "term")
    posts = defaultdict(list)
    for person, affiliation, *bearers, rows, journals, terms in listed.sort("affiliation").iter_rows():
        posts[person].append(Post(read(affiliation), rows, set(journals), set().union(*terms), *bearers))
    return posts


def expected_bearers(names: Names) -> pl.DataFrame:
    """How many other editors should bear each name. Names count as written, so that a thesaurus moves no estimate."""
    surname, given = names.surname.map(squash), names.given.map(_first_name)
    name = numbered(paired(surname.codes, given.codes))
    distinct = examples(name)
    bearers = (sizes(surname.codes[distinct]) - 1 + UNSEEN) * sizes(given.codes[distinct]) / len(distinct)
    bearers = np.where(given.measure(pl.Expr.is_not_null), bearers[name], math.inf)
    shortest = {"bearers": SHORT_LIST, "bearers_in_field": SHORT_LIST_IN_FIELD}
    return pl.DataFrame({key: np.where(len(distinct) >= least, bearers, math.inf) for key, least in shortest.items()})


def _first_name(given: pl.Expr) -> pl.Expr:
    initials = r"^\p{Lu}{2}$|^[B-DF-HJ-NP-TV-XZ]+$"  # Such as "ST".
    return fold(given.str.replace(initials, "")).str.extract(r"\w\w[\w-]*", 0)


def _namesakes(posts: list[Post], is_one: Callable[[Post, Post], bool]) -> list[list[Post]]:
    """The groups of posts that are people of their own. The name's articles stay with whoever holds most seats."""
    groups: list[list[Post]] = []
    for post in (post for post in posts if post.place.words):
        near = [group for group in groups if any(is_one(post, other) for other in group)]
        groups = [group for group in groups if group not in near] + [[post, *(p for group in near for p in group)]]
    # A bare country comes before no affiliation at all, since it may show a further person.
    for post in sorted((post for post in posts if not post.place.words), key=lambda post: not post.place.countries):
        fitting = [group for group in groups if not all(post.place.is_abroad_from(other.place) for other in group)]
        if owner := _holder_of_most(fitting):
            owner.append(post)
        else:
            groups.append([post])
    if not any(_are_concurrent(*pair) for one, other in combinations(groups, 2) for pair in product(one, other)):
        return []
    main = _holder_of_most(groups)
    return [group for group in groups if group is not main]


def _is_one_career(one: Post, other: Post) -> bool:
    stayed_on_a_board = bool(one.journals & other.journals) and one.years != other.years
    is_distinctive = one.bearers < DISTINCTIVE and not one.place.is_abroad_from(other.place)
    return stayed_on_a_board or is_distinctive or one.place.resembles(other.place)


def _is_one_career_in_fields(fields: set[tuple[int, int]], one: Post, other: Post) -> bool:
    """A board that lists a name twice, at two places, means two people."""
    is_in_field = not fields.isdisjoint(product(one.journals, other.journals)) and not one.journals & other.journals
    return (is_in_field and one.bearers_in_field < DISTINCTIVE_IN_FIELD) or _is_one_career(one, other)


def _are_concurrent(one: Post, other: Post) -> bool:
    """Whether both are known places, and no move between the years explains them."""
    are_known = all(post.place.words or post.place.countries for post in (one, other))
    return are_known and (bool(one.years & other.years) or None in one.years | other.years)


def _holder_of_most(groups: list[list[Post]]) -> list[Post] | None:
    seats = [sum(len(post.rows) for post in group) for group in groups]
    return next((group for group, held in zip(groups, seats, strict=True) if 2 * held > sum(seats)), None)
