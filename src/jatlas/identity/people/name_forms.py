"""The distinct forms of people's names, and how common each is."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from jatlas.identity.codes import Coded, examples, numbered, paired, sizes
from jatlas.identity.people.coded_names import Names
from jatlas.identity.people.person_names import PARTICLES
from jatlas.identity.spelling import fold

SMALL_CORPUS = 3000
"""Fewer names than this say little about how common a name is, so estimates assume at least this many."""

FIRST = pl.col("words").str.splitn(" ", 2).struct[0].str.replace_all("-", "", literal=True)
MIDDLE = pl.col("words").str.splitn(" ", 2).struct[1].fill_null("")

_SYLLABLE = "(?:[zcs]h|[bpmfdtnlgkhjqxrzcsyw])[aeiouy]{1,3}(?:ng?)?"


@dataclass(frozen=True, eq=False)
class Forms:
    givens: pl.DataFrame
    """words, initials: the distinct given names."""
    given: np.ndarray
    """Each form's row among those."""
    block: np.ndarray
    """A number for its surname and first initial."""
    namesakes: np.ndarray
    """How many other people should bear it, if surnames and given names combined freely."""
    is_name: np.ndarray
    """False for the forms of mentions that name nobody."""


def name_forms(names: Names) -> tuple[Forms, np.ndarray]:
    """The forms, and the form of each name."""
    spelled = Names(names.surname.map(_surname_words), _spaced(names).map(_given_words))
    spelled = _with_longest_surname(spelled)
    family, words = spelled.surname.map(_family_key), spelled.given.sorted()
    del spelled
    distinct = Coded(words.values, np.arange(len(words.values)))
    joined = distinct.map(_joined).codes
    form = numbered(paired(family.codes, joined[words.codes]))
    example = examples(form)
    family, given = family[example], words.codes[example]
    np.minimum.at(given, form, words.codes)

    initials = distinct.map(_initials)
    givens = pl.DataFrame({"words": words.values, "initials": initials.decoded()})
    is_initial = givens.select(FIRST.str.len_chars().fill_null(0) <= 1).to_series().to_numpy()
    # Initials are shared by all who have them, whether or not their own names are spelled out.
    same_given = np.where(is_initial[given], sizes(initials.codes[given]), sizes(joined[given]))
    namesakes = (sizes(family.codes) - 1.0) * (same_given - 1.0) / max(len(given), SMALL_CORPUS)
    block = numbered(paired(family.codes, initials.map(lambda initials: initials.str.head(1)).codes[given]))
    return Forms(givens, given, block, namesakes, family.measure(pl.Expr.is_not_null)), form


def _spaced(names: Names) -> Coded:
    """ "JA" is two initials. "WEI" is a name only if the surname is in capitals too."""
    is_run = names.given.measure(lambda given: given.str.contains(r"^(?:\p{Lu}{2}|[B-DF-HJ-NP-TV-XZ]{3,4})$"))
    rows = np.flatnonzero(names.given.measure(lambda given: given.str.contains(r"^\p{Lu}{3}$")))
    is_run[rows] |= names.surname[rows].pruned().measure(lambda surname: surname.str.contains(r"\p{Ll}"))
    rows = np.flatnonzero(is_run)
    return names.given.replaced(rows, names.given[rows].pruned().map(lambda given: given.str.replace_all("", " ")))


def _surname_words(surname: pl.Expr) -> pl.Expr:
    return fold(surname).str.replace_all(r"[^\p{L}\p{N}]+", " ").str.strip_chars()


def _family_key(words: pl.Expr) -> pl.Expr:
    """Without leading particles, which databases move about, and with "Mueller" as "Müller"."""
    key = words.str.replace(rf"^(?:{PARTICLES} )+", "").str.replace_all(r"([aou])e([^aeiou ]\w)", "${1}${2}")
    return key.str.replace_all(" ", "", literal=True)


def _given_words(given: pl.Expr) -> pl.Expr:
    """Words of letters. A hyphen stays only between two spelled-out parts."""
    words = fold(given).str.replace_all(r"\p{Pd}", "-").str.replace_all(r"[^\p{L}\p{N}-]+", " ")
    words = words.str.replace_all(r" -+|-+ ", " ").str.replace_all(r"\b(\w)-", "$1 ").str.replace_all(r"-(\w)\b", " $1")
    words = words.str.strip_chars(" -").str.replace(r"^([cpt])h\b", "$1")
    words = words.str.replace(rf"(?: {PARTICLES})+$", "").str.replace_all(" {2,}", " ")
    # "Yan Fan" is one Chinese name, not Yan with a middle name.
    return words.str.replace(rf"^({_SYLLABLE}) ({_SYLLABLE})$", "$1-$2")


def _joined(words: pl.Expr) -> pl.Expr:
    """ "Xiao-Ming", "Xiao Ming" and "Xiaoming" are one name, but "J. O." is not "Jo"."""
    return words.str.replace_all(r"\b(\w)\b", "${1}.").str.replace_all("[ -]", "")


def _initials(words: pl.Expr) -> pl.Expr:
    return words.str.replace_all(r"\B\w+|[ -]", "")


def _with_longest_surname(names: Names) -> Names:
    """Where "Juan García López" or "García López Juan" was cut in two places, believe the double surname."""
    is_double = names.surname.measure(lambda surname: surname.str.contains(" ", literal=True))
    is_double &= names.given.measure(lambda given: given != "")
    if not len(rows := names.rearranged(is_double)):
        return names
    spelled = names[rows].decoded()
    double = spelled.filter(is_double[rows]).sort(pl.col("given").str.len_bytes())
    for order in ("given", "surname"), ("surname", "given"):
        whole = pl.concat_str(order, separator=" ")
        known = double.with_columns(whole=whole).unique("whole", keep="first")
        found = spelled.with_columns(whole=whole).join(known, on="whole", how="left", maintain_order="left")
        spelled = found.select(pl.coalesce(f"{part}_right", part).alias(part) for part in spelled.columns)
    return names.replaced(rows, Names.of(spelled))
