"""Read an affiliation as a place, and tell whether two places may be one."""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

import polars as pl
from rapidfuzz.fuzz import ratio

from jatlas.identity.people.countries import COUNTRIES, COUNTRY
from jatlas.identity.spelling import fold

ALIKE = 83
"""From this similarity, in per cent, two words are spellings of one: Milan and Milano."""

ACADEMIC = (
    r"(?:univ|uniw|hosp|hopit|osped|[ie]n?stitu|colleg|school|ecole|escuela|scuola|\w*hochschul|facul|fakul|a[ck]adem"
    r"|cent(?:er|re|ro|rum)|zentrum|laborat|\w*[ck]lini[ckq]|pol[iy]te|museum|\w*krankenhaus|\w*spital|универ|инстит)\w*"
)
SUBJECTS = (
    r"(?:\w+olog(?:y|ies?|ical)|\w*(?:iatr|nom|genet|phys|metr|eut|informat|mechan)ics|mathematics|statistics|ethics"
    r"|politics|linguistics|orthopa?edics|electronics|\w*medic(?:ine|al)|\w*sciences?|\w*chemistry|\w*surgery|\w*therapy"
    r"|psychiatry|health|engineering|research|studies|education|nursing|management|business|finance|marketing|accounting"
    r"|history|philosophy|geography|nutrition|pharmacy|dentistry|diseases?|clinical|social|public|applied|molecular"
    r"|environmental|computer|policy|theory|methods|humanities)"
)
_SMALL_WORDS = r"(?:of|the|and|amp|for|in|at|to|on|de[lrs]?|della|degli|d[aiou]|l[ae]|et|und|fur|zu|y|e)"

# Words that many institutions share, and what programs write for a missing value.
_GENERAL = re.compile(
    rf"{ACADEMIC}|{SUBJECTS}|{_SMALL_WORDS}|\w|\d+|dep(?:t|art\w*)?|division|unit|section|inst|tech|med|sci|studi|state"
    r"|national|nacional|federal|international|royal|general|central|normal|first|second|affiliated|graduate|city|new"
    r"|north|south|east|west|st|saint|san|technical|technische|agricultural|chinese|childrens|peoples|foundation|campus"
    r"|law|arts|cancer|medicina|\w+ologia|life|care|prof\w*|emerit\w+|retired|independent|researcher|scholar|consultant|ltd|inc|gmbh"
    r"|character|na|none|null|unknown"
)
_DEPARTMENT = re.compile(r"(?:dep(?:t|art\w*)?|division|section|unit|faculty)\b(?!.*univ)")
# The patterns are long, and the same words come up again and again.
_is_general = lru_cache(maxsize=50_000)(_GENERAL.fullmatch)
_is_small = lru_cache(maxsize=50_000)(re.compile(_SMALL_WORDS).fullmatch)
_is_academic_word = lru_cache(maxsize=50_000)(re.compile(ACADEMIC).match)
# Any gap but a single space.
_UNTIDY_GAP = r"[^\p{L}\p{N},;()/ ][^\p{L}\p{N},;()/]*| [^\p{L}\p{N},;()/]+"
_IN_ENGLISH = {
    "munchen": "munich",
    "koln": "cologne",
    "wien": "vienna",
    "firenze": "florence",
    "roma": "rome",
    "napoli": "naples",
    "torino": "turin",
    "padova": "padua",
    "venezia": "venice",
    "lisboa": "lisbon",
    "praha": "prague",
    "warszawski": "warsaw",
    "goteborgs": "gothenburg",
    "kobenhavns": "copenhagen",
    "bruxelles": "brussels",
}


def in_parts(text: pl.Expr) -> pl.Expr:
    """Folded words, with a comma between the parts of an address."""
    parts = fold(text).str.replace_all(r"<[^<>]*>|&amp;", " ").str.replace_all(_UNTIDY_GAP, " ")
    return parts.str.replace_all(r" ?[,;()/][ ,;()/]*", ",").str.strip_chars(" ,")


def is_place(affiliation: pl.Expr) -> pl.Expr:
    """Whether an affiliation that `in_parts` has prepared says more than a country."""
    return ~affiliation.str.contains(rf"^(?:{COUNTRY}|character,0|n,?a|none|null|unknown|[0-9 ,]*)$").fill_null(True)


@dataclass(frozen=True)
class Place:
    name: tuple[str, ...]
    """The words that set the institution's name apart from others."""
    words: frozenset[str]
    """Those, and the telling words of the rest of the address. Empty if at most a country is given."""
    acronyms: frozenset[str]
    countries: frozenset[str]
    is_university: bool

    @classmethod
    def read(cls, affiliation: str) -> "Place":
        """From an affiliation that `in_parts` has prepared."""
        parts = [part for part in affiliation.split(",") if part and not _DEPARTMENT.match(part)]
        countries = {COUNTRIES[part] for part in parts if part in COUNTRIES}
        parts = [part for part in parts if part not in COUNTRIES]
        if parts and not countries and (last := _closing_country(parts[-1])) and not _is_academic(parts[-1]):
            countries, parts[-1] = {COUNTRIES[last]}, parts[-1].removesuffix(last)
        universities = [part for part in parts if "univ" in part]
        named = universities or [part for part in parts if _is_academic(part)] or parts[:1]
        initials = ("".join(word[0] for word in part.split() if not _is_small(word)) for part in parts)
        return cls(
            _telling(named) or _telling(parts),
            frozenset(_telling(parts)),
            frozenset(letters[:length] for letters in initials for length in range(3, len(letters) + 1)),
            frozenset(countries if len(universities) < 2 else ()),  # The country may be that of the last only.
            bool(universities),
        )

    def is_abroad_from(self, other: "Place") -> bool:
        return bool(self.countries and other.countries) and self.countries.isdisjoint(other.countries)

    def resembles(self, other: "Place") -> bool:
        if self.is_abroad_from(other):
            return False
        if self.acronyms & other.words or other.acronyms & self.words:
            return True
        # A university and a hospital in one town often share their staff. Two universities seldom do.
        are_rivals = self.is_university and other.is_university
        return any(
            (not are_rivals or ours in self.name or theirs in other.name) and _are_alike(ours, theirs)
            for ours, theirs in product(self.words, other.words)
        )


def _is_academic(part: str) -> bool:
    return any(map(_is_academic_word, part.split()))


def _closing_country(part: str) -> str | None:
    words = part.split()
    return next((name for start in range(len(words)) if (name := " ".join(words[start:])) in COUNTRIES), None)


def _telling(parts: list[str]) -> tuple[str, ...]:
    return tuple(_IN_ENGLISH.get(word, word) for part in parts for word in part.split() if not _is_general(word))


def _are_alike(one: str, other: str) -> bool:
    short, long = (one, other) if len(one) < len(other) else (other, one)
    return ratio(one, other) >= ALIKE or (len(short) > 3 and long.startswith(short))
