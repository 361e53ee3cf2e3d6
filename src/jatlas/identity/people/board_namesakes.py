"""Boards name no co-authors, so editors of one name are told apart by where they work."""

import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, product
from typing import NamedTuple

import numpy as np
import polars as pl

from jatlas.identity.people.affiliations import Place, in_parts
from jatlas.identity.spelling import factorise, fold, squash

DISTINCTIVE = 0.002
"""Below this number of expected bearers, a second institution is likelier a move or a second post than a namesake."""
DISTINCTIVE_ABROAD = 0.0003
"""The same for an institution in another country."""
SHORT_LIST = 1000
"""Among fewer names than this, none is known to be distinctive."""
UNSEEN = 0.1
"""The other bearers to assume of a surname that nobody else in the list has."""


class Post(NamedTuple):
    """The seats that give one affiliation."""

    place: Place
    rows: list[int]
    journals: set[int]
    years: set[int | None]
    bearers: float


def by_workplace(people: np.ndarray, seats: pl.DataFrame) -> np.ndarray:
    """Each mention's person, after a look at the affiliations of the seats.

    seats has row (the mention), surname, given, affiliation, journal_id and term.
    """
    seats = seats.with_columns(person=people[seats["row"].to_numpy()], bearers=_bearers(seats))
    seats = seats.with_columns(pl.col("bearers").min().over("person"))
    seats = seats.filter(pl.col("person").is_duplicated(), pl.col("bearers") >= DISTINCTIVE_ABROAD)
    seats = seats.with_columns(in_parts(pl.col("affiliation")).fill_null(""))
    seats = seats.filter(pl.col("affiliation").n_unique().over("person") > 1)
    listed = seats.group_by("person", "bearers", "affiliation").agg("row", "journal_id", "term").sort("affiliation")
    posts = defaultdict(list)
    for person, bearers, affiliation, rows, journals, terms in listed.iter_rows():
        posts[person].append(Post(Place.read(affiliation), rows, set(journals), set().union(*terms), bearers))
    numbers = people.copy()
    leaving = (group for held in posts.values() for group in _namesakes(held))
    for number, group in enumerate(leaving, len(people)):
        numbers[[row for post in group for row in post.rows]] = number
    return numbers


def _bearers(seats: pl.DataFrame) -> pl.Series:
    """How many other editors should bear each name. Names count as written, so that a thesaurus moves no estimate."""
    given = pl.col("given").str.replace(r"^\p{Lu}{2}$|^[B-DF-HJ-NP-TV-XZ]+$", "")  # "ST" is initials.
    names, positions = factorise(seats.select(squash(pl.col("surname")), fold(given).str.extract(r"\w\w[\w-]*", 0)))
    bearers = (pl.len().over("surname") - 1 + UNSEEN) * pl.len().over("given") / pl.len()
    is_known = pl.col("given").is_not_null() & (pl.len() >= SHORT_LIST)
    return names.select(pl.when(is_known).then(bearers).otherwise(math.inf)).to_series().gather(positions)


def _namesakes(posts: list[Post]) -> Iterator[list[Post]]:
    """The groups of posts that are people of their own. The name's articles stay with whoever holds most seats."""
    groups: list[list[Post]] = []
    for post in (post for post in posts if post.place.words):
        near = [group for group in groups if any(_is_one_career(post, other) for other in group)]
        groups = [group for group in groups if group not in near] + [[post, *(p for group in near for p in group)]]
    # A bare country comes before no affiliation at all, since it may show a further person.
    for post in sorted((post for post in posts if not post.place.words), key=lambda post: not post.place.countries):
        fitting = [group for group in groups if not all(post.place.is_abroad_from(other.place) for other in group)]
        if owner := _holder_of_most(fitting):
            owner.append(post)
        else:
            groups.append([post])
    if any(_are_concurrent(*pair) for one, other in combinations(groups, 2) for pair in product(one, other)):
        main = _holder_of_most(groups)
        yield from (group for group in groups if group is not main)


def _is_one_career(one: Post, other: Post) -> bool:
    stayed_on_a_board = bool(one.journals & other.journals) and one.years != other.years
    is_distinctive = one.bearers < DISTINCTIVE and not one.place.is_abroad_from(other.place)
    return stayed_on_a_board or is_distinctive or one.place.resembles(other.place)


def _are_concurrent(one: Post, other: Post) -> bool:
    """Whether both are known places, and no move between the years explains them."""
    are_known = all(post.place.words or post.place.countries for post in (one, other))
    return are_known and (bool(one.years & other.years) or None in one.years | other.years)


def _holder_of_most(groups: list[list[Post]]) -> list[Post] | None:
    seats = [sum(len(post.rows) for post in group) for group in groups]
    return next((group for group, held in zip(groups, seats, strict=True) if 2 * held > sum(seats)), None)
