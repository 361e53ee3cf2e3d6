"""Results that no real export gives. They mean that a column or a separator was misunderstood."""

import re
from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from jatlas.notices import Notice
from jatlas.readers.records import Records
from jatlas.readers.tables.table import quoted
from jatlas.readers.tables.values import DOI_PREFIX

_SAMPLE = 50
_MANY = 20
"""Articles that it takes to judge how much a column varies."""
_SEMICOLONS = "Put a semicolon and a space between them."
_JOURNAL_COLUMN = 'Name the column with the journals\' titles "journal", and rename the other.'

_YEAR = re.compile(r"[ (,](?:1[89]|20)[0-9]{2}[a-z]?(?:[,;)]|\. |\.?$)")
_DOI = re.compile(f"{DOI_PREFIX}/")
_NUMBER = re.compile(r"[\W\d]+$")
_CODE = re.compile(rf"{_NUMBER.pattern}|https?://|{_DOI.pattern}")
_INITIALS = re.compile(r"(?:\w\.[ -]*)*\w\.?")
_GLUED = re.compile(r"\b(?!Mac|Del|Van)[A-Z][a-zà-ÿ]{2,}[A-Z]| (?:and|&|und|et) .* |[/+，、；]")
_PAGES = re.compile(r"[0-9] ?\([0-9]+\)|\b(?:[Vv]ol|pp)\.? ?[0-9]|[0-9][:,] ?[0-9]+[-–][0-9]")
_DATABASE = re.compile("(?i)scopus|web of science.*|wos|pubmed|medline|embase|crossref|openalex|google scholar")
_VENUE = re.compile(
    "(?i)journal|proceedings|conference|symposium|workshop|congress|transactions|annals|bulletin|letters"
    "|revista|revue|zeitschrift|lecture notes"
)


class _Sign(NamedTuple):
    values: Sequence[str | None]
    is_odd: Callable[[str], object]
    finding: str
    remedy: str
    share: float = 0.4
    """Of the values, those that must be odd."""


def implausible(records: Records) -> Iterator[Notice]:
    """At most one notice each for the references, the authors and the articles."""
    for signs in (_references, _people, _articles) if len(records.articles) else ():
        for sign in signs(records):
            odd = [value for value in sign.values if value and sign.is_odd(value)]
            if odd and len(odd) >= sign.share * len(sign.values):
                facts = {"file": records.file, "example": quoted(odd[:1])}
                yield Notice("implausible", f"{{file}}: {sign.finding}, such as {{example}}.", sign.remedy, facts)
                break


def _sample(table: pl.DataFrame, *columns: str) -> Iterator[list[Any]]:
    rows = sorted(Random(0).sample(range(len(table)), min(len(table), _SAMPLE)))
    return (column.to_list() for column in table[list(columns)][np.array(rows, np.uint32)])


def _references(records: Records) -> Iterator[_Sign]:
    def is_list(text: str) -> bool:
        return len(text) > 1500 or len(_YEAR.findall(text)) >= 3 or len(set(_DOI.findall(text))) >= 3

    texts, names = _sample(records.references, "text", "cited_journal")
    finding = "whole lists of references were read as one"
    yield _Sign(texts, is_list, finding, _SEMICOLONS)
    yield _Sign(names, lambda name: name.count(",") >= 2, finding, _SEMICOLONS)


def _people(records: Records) -> Iterator[_Sign]:
    def is_glued(name: str) -> bool:
        return bool(_GLUED.search(name)) or sum(word.istitle() and word.isalpha() for word in name.split()) >= 6

    people = zip(*_sample(records.authors, "is_group", "given", "surname", "name"), strict=True)
    names = [" ".join(filter(None, parts)) for is_group, *parts in people if not is_group]
    yield _Sign(names, _NUMBER.match, "the authors are numbers", "Give their names instead.")
    yield _Sign(names, _INITIALS.fullmatch, "many authors are only initials", 'Write "Varn, T.; Olm, P.".', 0.15)
    if len(records.authors) < 1.2 * len(records.articles):
        yield _Sign(names, is_glued, "several authors seem to be read as one", _SEMICOLONS)


def _articles(records: Records) -> Iterator[_Sign]:
    journals, titles = _sample(records.articles, "journal", "title")
    yield _Sign(journals, _CODE.match, "the journals are numbers or addresses", _JOURNAL_COLUMN)
    yield _Sign(journals, _DATABASE.fullmatch, "the journals are databases", _JOURNAL_COLUMN)
    yield _Sign(journals, _PAGES.search, "the journals' names hold volumes or pages", "Give the name its own column.")
    if len(journals) < _MANY:
        return
    if len(set(journals)) >= 0.9 * len(journals):
        finding = "nearly every article has a journal of its own, named like an article"
        yield _Sign(
            journals, lambda name: name.count(" ") >= 5 and not _VENUE.search(name), finding, _JOURNAL_COLUMN, 0.6
        )
    remedy = 'Name the column with the articles\' titles "title", and rename the other.'
    yield _Sign(
        titles, lambda title: title in journals or _CODE.match(title), "the titles are numbers or journals", remedy
    )
