"""List the people under their fullest names, and say which other names they go by."""

import numpy as np
import polars as pl

from jatlas.identity.codes import ROWS_A_BATCH, examples, in_batches, in_mixed_group
from jatlas.identity.people.coded_names import Names
from jatlas.identity.spelling import squash
from jatlas.runtime.workers import LOCAL

_NAME = pl.col("name")


def list_people(
    person: np.ndarray, names: Names, place: np.ndarray, left_out: pl.Series
) -> tuple[pl.Series, np.ndarray, pl.DataFrame]:
    """The people's names in order; each mention's position among them; and the other names, as rows of a thesaurus.

    Namesakes are put in order by the sum of `place`, a number for where each mention appears.
    """
    is_varied = in_mixed_group(person, names.keys())
    spellings = _spellings(np.flatnonzero(is_varied), person, names, place)
    fullness = _NAME.str.len_bytes() + 1000 * _NAME.str.contains(r"\p{Ll}").cast(pl.UInt32)
    fullest = spellings.filter(fullness == fullness.max().over("person"))
    fullest = fullest.filter(_NAME.max().over("person") == _NAME)

    example = examples(person)
    places = np.zeros(len(example), np.uint64)
    np.add.at(places, person, place)
    example[fullest["person"].to_numpy()], places[fullest["person"].to_numpy()] = fullest["row"], fullest["place"]
    people = np.flatnonzero(example >= 0).astype(np.int32)
    example, places = example[people], places[people]
    merged = _other_names(spellings, fullest, names[example[~is_varied[example]]], left_out)

    listed, order = _in_order(names[example], places)
    return listed, examples(people[order])[person], merged


def _spellings(rows: np.ndarray, person: np.ndarray, names: Names, place: np.ndarray) -> pl.DataFrame:
    """person, name, place, count and one row: each way in which the people of these rows are written."""
    table = pl.DataFrame({"person": person[rows], "key": names[rows].keys(), "place": place[rows], "row": rows})
    sums = pl.col("place", "count").sum(), pl.col("row").first()
    table = table.with_columns(count=pl.lit(1, pl.UInt32)).group_by("person", "key").agg(*sums)
    return table.with_columns(names[table["row"].to_numpy()].displayed()).group_by("person", "name").agg(*sums)


def _other_names(spellings: pl.DataFrame, fullest: pl.DataFrame, others: Names, left_out: pl.Series) -> pl.DataFrame:
    """A thesaurus speaks of names, so it can only restate a merge in which each name means one person."""
    bearers = spellings.with_columns(key=squash(_NAME).hash())
    if len(bearers):
        squashed, key = others.map(squash), pl.concat_str("given", "surname").hash()
        slices = (squashed[start : start + ROWS_A_BATCH] for start in range(0, len(others), ROWS_A_BATCH))
        taken = [left_out.to_frame("name").select(key=squash(_NAME).hash())]
        taken += [part.decoded().select(key=key) for part in slices]
        bearers = bearers.join(pl.concat(taken).join(bearers, on="key", how="semi"), on="key", how="anti")
    bearers = bearers.filter(pl.col("person").min().over("key") == pl.col("person").max().over("key"))
    replacements = fullest.join(bearers, on="row", how="semi").select("person", replacement="name")
    merged = bearers.join(replacements, on="person").filter(pl.col("replacement") != _NAME)
    return merged.select("name", "replacement", "count")


def _in_order(names: Names, places: np.ndarray) -> tuple[pl.Series, np.ndarray]:
    """The names as displayed and sorted, and the row of each. A few initials at a time need little memory."""
    initials = names.map(lambda name: name.str.head(1))
    bare = np.flatnonzero(initials.given.measure(lambda given: given == ""))
    beginnings = initials.given.replaced(bare, initials.surname[bare]).sorted()

    def sort(rows: np.ndarray) -> pl.DataFrame:
        table = pl.DataFrame({"name": names[rows].displayed(), "place": places[rows], "row": rows})
        return table.sort(pl.struct("name", "place")).drop("place")

    table = pl.concat(LOCAL.map(sort, in_batches(beginnings.codes), "Listing people"))
    return table["name"], table["row"].to_numpy()
