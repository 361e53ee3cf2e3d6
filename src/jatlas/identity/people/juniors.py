"""Names are compared without "Jr.", which lists often leave out. But a list that has both forms may mean two people."""

import numpy as np
import polars as pl

from jatlas.identity.people.affiliations import Place, in_parts
from jatlas.identity.people.person_names import WRITTEN

IS_JUNIOR = WRITTEN.str.contains("[, ](?:Jr|JR|III|2nd|3rd)(?:[., ]|$)").fill_null(False)


def juniors_apart(people: np.ndarray, seats: pl.DataFrame) -> np.ndarray:
    """Each mention's person, where a junior is not whoever bears the bare name at another institution.

    seats has row (the mention), affiliation and is_junior.
    """
    is_junior = pl.col("is_junior")
    seats = seats.with_columns(person=people[seats["row"].to_numpy()])
    if (seats := seats.filter(is_junior.n_unique().over("person") > 1)).is_empty():
        return people
    seats = seats.with_columns(in_parts(pl.col("affiliation")).fill_null(""))
    people, number = people.copy(), int(people.max()) + 1
    for own in seats.partition_by("person"):
        places = list(map(Place.read, own["affiliation"]))
        juniors = [place for place, junior in zip(places, own["is_junior"], strict=True) if junior and place.words]
        is_theirs = own["is_junior"] | pl.Series(any(map(place.resembles, juniors)) for place in places)
        if juniors and any(place.words and not theirs for place, theirs in zip(places, is_theirs, strict=True)):
            people[own["row"].filter(is_theirs).to_numpy()] = number
            number += 1
    return people
