"""The institutions in an affiliation, which are a clue to who bears a common name."""

import numpy as np
import polars as pl

from jatlas.identity.codes import Coded
from jatlas.identity.people.affiliations import Place, in_parts
from jatlas.identity.people.mentions import batches
from jatlas.runtime.parts import Parts

_INSTITUTION = r"[^,;.()]*(?i-u:univ|hosp|instit|college|school|cent(?:er|re)|academ|laborator|[ck]lini)[^,;.()]*"


def only_institutions(affiliations: pl.Series) -> pl.Series:
    """The pieces that name an institution, as written, between semicolons. Doing this twice changes nothing."""
    coded = Coded.of(affiliations)
    return coded.values.str.extract_all(_INSTITUTION).list.join(";").gather(coded.codes).alias(affiliations.name)


def institutions_of(authors: Parts, seats: pl.Series, is_asked: np.ndarray) -> pl.Series:
    """For each asked mention, a list of numbers. seats are the affiliations of the last mentions.

    Those of the authors have been through `only_institutions`.
    """
    lists = [
        _institutions(batch["affiliation"].filter(is_asked[start : start + len(batch)]))
        for start, batch in batches(authors("affiliation"))
    ]
    if len(seats := seats.filter(is_asked[len(is_asked) - len(seats) :])):
        both = pl.DataFrame({"long": _institutions(only_institutions(seats)), "brief": _workplaces(seats)})
        lists.append(both.select(value=pl.concat_list(pl.col("long").fill_null([]), "brief")).to_series())
    return pl.concat(lists, rechunk=True)


def _institutions(pieces: pl.Series) -> pl.Series:
    coded = Coded.of(pieces)
    key = pl.element().str.to_lowercase().str.strip_chars().str.strip_prefix("the ").hash()
    return coded.values.replace("", None).str.split(";").list.eval(key).gather(coded.codes)


def _workplaces(affiliations: pl.Series) -> pl.Series:
    """Boards write an institution briefly, as in "UC Irvine". Reading that would take too long for all authors."""
    parts = Coded.of(affiliations).map(in_parts)
    names = pl.Series(["".join(Place.read(each or "").name) for each in parts.values], dtype=pl.String)
    return names.hash().set(names == "", None).gather(parts.codes)
