"""Authors give the same people however they are divided, ordered and shrunk."""

import random

import polars as pl
import pytest

from jatlas.corpus.people import gather_people, kept_of_authors
from jatlas.identity import codes
from jatlas.identity.people import fullest_names, mentions
from jatlas.readers.records import AUTHORS, SEATS, THESAURUS
from tests.corpus.builders import articles, corpus_of

ARTICLES = 150
SURNAMES = [
    *["Wang", "Li"] * 8,
    "Müller",
    "Mueller",
    "García López",
    "van Dam",
    *(f"Holm{c}" for c in "abcdefghijklmn"),
]
GIVEN = ["Wei", "W", "Wen", "Xin", "X", "Xiao Ming", "XM", "Ann", "Ann B.", *(f"Ka{c}" for c in "abcdefghijklmnopqrs")]
PLACES = [None, "Leeds", *(f"Dept of Botany, {town} University, {n} High St" for town in "ABCD" for n in (1, 2))]


def authors_of(*rows):
    return pl.DataFrame(rows, {**AUTHORS, "copy": pl.UInt32, "article_id": pl.UInt32})


def people_of(*parts):
    journals = pl.int_range(ARTICLES, dtype=pl.UInt32, eager=True) % 7
    boards = SEATS.to_frame().with_columns(journal_id=pl.lit(0, pl.UInt32), number=pl.lit(0, pl.UInt32))
    parts = list(map(kept_of_authors, parts))
    found = gather_people(
        lambda *names: (part.select(names) for part in parts),
        journals,
        boards,
        THESAURUS.to_frame(),
        None,
    )
    return found.people.rows(), found.authorships.rows(), sorted(found.merged.rows())


@pytest.fixture(scope="module")
def authors():
    """Some articles have two copies, and some copies do not count."""
    pick = random.Random(0).choice
    rows = []
    for copy in range(ARTICLES + 60):
        article = copy % ARTICLES if copy % 20 else None
        for _ in range(pick(range(1, 7))):
            surname, given = pick(SURNAMES), pick(GIVEN)
            name = pick([{"surname": surname, "given": given}] * 4 + [{"name": f"{given} {surname}"}])
            orcid = pick([None] * 9 + [f"{given} {surname} {pick('12')}"])
            rows.append({**name, "orcid": orcid, "affiliation": pick(PLACES), "copy": copy, "article_id": article})
    return authors_of(*rows)


def test_parts_and_batches_change_nothing(authors, monkeypatch):
    whole = people_of(authors)
    assert len(whole[0]) < len(whole[1])
    monkeypatch.setattr(mentions, "MENTIONS_A_BATCH", 97)
    for module in codes, fullest_names:
        monkeypatch.setattr(module, "ROWS_A_BATCH", 13)
    parts = [authors.filter(pl.col("copy") % 4 == part).reverse() for part in (3, 1, 4, 0, 2)]
    assert people_of(*parts) == whole


def test_what_a_shard_keeps_gives_the_same_people(authors):
    assert people_of(kept_of_authors(authors)) == people_of(authors)


def test_a_shard_keeps_institutions_as_written_and_no_address():
    places = "Dept of Botany, The Moss Institute, 4 High St, Leeds; Quay Hospital (Hull)", "4 High St", None
    kept = kept_of_authors(authors_of(*({"name": "Kay DUNN", "affiliation": place} for place in places)))
    assert kept.select("name", "affiliation").rows() == [
        ("Kay DUNN", place) for place in (" The Moss Institute; Quay Hospital ", "", None)
    ]


def test_the_fullest_copy_counts_in_whichever_part_it_lies():
    brief = authors_of({"name": "Dunn K", "copy": 0, "article_id": 5})
    full = authors_of(*({"name": name, "copy": 1, "article_id": 5} for name in ("Kay Dunn", "Bo Ek")))
    expected = [(0, "Bo Ek"), (1, "Kay Dunn")], [(5, 0), (5, 1)], []
    assert people_of(brief, full) == people_of(full, brief) == expected


def test_the_user_hears_when_many_lists_of_authors_are_too_long_to_count(caplog):
    crowd = [f"Ann {first}{second}son" for first in "BCDFGHJKLMN" for second in "aeiouyrlwh"]
    corpus = corpus_of(articles({"journal": "Gut", "authors": crowd}, {"journal": "Gut", "authors": ["Bo Ek"]}))
    assert corpus.people["name"].to_list() == ["Bo Ek"]
    assert "Left out the authors of 1 of 2 articles" in caplog.text
