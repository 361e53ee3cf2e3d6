"""Whether records that share an identifier, but not their title, are one article."""

import re
from collections.abc import Set
from dataclasses import dataclass
from itertools import combinations

import polars as pl
from rapidfuzz import fuzz

from jatlas.identity.spelling import fold, initials
from jatlas.runtime.parts import Parts

VENDOR_ID = r"^(WOS:|ISI:|MEDLINE:|2-s2\.0-|W\d{5,}$|pub\.\d|\d{3}-\d{3}-\d{3}-\d{3}-\d\d[\dX]$)"
"""Ids that mean the same in every file. A user's own "17" does not."""
MOST_VARIANTS = 8
"""An identifier with more titles than this belongs to no single article."""
_ALIKE_TITLES, _ALIKE_NAMES = 90, 80
"""Out of 100."""


@dataclass(frozen=True)
class _Variant:
    """What the records with one identifier and one title say."""

    row: int
    title: str
    files: set[int]
    pmids: set[int]
    dois: set[str]
    ids: set[str]
    pages: set[str]
    journals: set[str]
    names: set[str]


def true_copies(records: pl.DataFrame, key: str, authors: Parts) -> pl.DataFrame:
    """row, other: the pairs of variants that are one article. The titles are squashed, and `copy` leads to authors."""
    pairs: list[tuple[int, int]] = []
    for variants in _variants(records, key, authors) if len(records) else ():
        same = {(a.row, b.row): _is_one_article(a, b) for a, b in combinations(variants, 2)}
        # Where the identifier stands for several articles, a record without a like title could be any of them.
        pairs += [
            (a.row, b.row)
            for a, b in combinations(variants, 2)
            if same[a.row, b.row] and (all(same.values()) or _have_like_titles(a, b))
        ]
    return pl.DataFrame(pairs, {"row": pl.UInt32, "other": pl.UInt32}, orient="row")


def _variants(records: pl.DataFrame, key: str, authors: Parts) -> list[list[_Variant]]:
    # Only Latin letters, so that a name in another script says nothing against its transliteration.
    words = fold(pl.coalesce("surname", "name")).str.extract_all("[a-z]{2,}")
    own = pl.concat(part.join(records, on="copy", how="semi") for part in authors("copy", "surname", "name"))
    names = own.group_by("copy").agg(names=words.explode())
    journals = pl.concat_list(initials(pl.col("journal")), pl.col("issns").fill_null([]))
    facts = {
        "files": pl.col("file"),
        "pmids": pl.col("pmid"),
        "dois": pl.col("doi"),
        "ids": pl.col("id"),
        "pages": pl.col("page").str.extract("([1-9][0-9]*)"),
        "journals": pl.col("journals").explode(),
        "names": pl.col("names").explode(),
    }
    records = records.with_columns(journals=journals).join(names, on="copy", how="left")
    table = records.group_by(key, "variant", "title").agg(**{name: fact.drop_nulls() for name, fact in facts.items()})
    variants: dict[object, list[_Variant]] = {}
    for identifier, row, title, *lists in table.iter_rows():
        variants.setdefault(identifier, []).append(_Variant(row, title, *map(set, lists)))
    return list(variants.values())


def _is_one_article(a: _Variant, b: _Variant) -> bool:
    if _agree(a.pmids, b.pmids) is False:
        return False
    page, authors = _agree(a.pages, b.pages), _share_authors(a.names, b.names)
    vendors = ({id[:2].rstrip("0123456789") for id in each.ids} for each in (a, b))
    has_other_id = _agree(a.dois, b.dois) is False or bool(_agree(*vendors) and not a.ids & b.ids)
    in_one_file = bool(a.files & b.files)
    if _have_like_titles(a, b):
        # Databases differ on pages and on names, but hardly on both.
        doubts = (page is False) + (authors is False) + has_other_id + (in_one_file and not authors)
        return doubts < 2
    if not (a.title and b.title):
        return not has_other_id and [page, authors].count(False) + in_one_file < 2
    # Either one title is a translation, or the identifier is wrong.
    if has_other_id or False in (page, authors):
        return False
    return bool(page and authors) if in_one_file else bool(page or authors or a.journals & b.journals)


def _have_like_titles(a: _Variant, b: _Variant) -> bool:
    """Spelled otherwise, cut short, or with a translation added."""
    short, long = sorted((a.title, b.title), key=len)
    if not short or short in long:
        return bool(short) and (long.startswith(short) or len(short) >= len(long) / 3)
    return fuzz.ratio(short, long) >= _ALIKE_TITLES and re.findall(r"\d", short) == re.findall(r"\d", long)


def _agree(ours: Set[object], theirs: Set[object]) -> bool | None:
    """None where either says nothing."""
    return bool(ours & theirs) if ours and theirs else None


def _share_authors(ours: set[str], theirs: set[str]) -> bool | None:
    if not (ours and theirs):
        return None
    return bool(ours & theirs) or any(fuzz.ratio(one, other) >= _ALIKE_NAMES for one in ours for other in theirs)
