"""An editor who is listed at two institutions is one person if the name is fairly rare and the journals are close."""

from itertools import product

import polars as pl
import pytest

from jatlas import Watch
from jatlas.readers import read_all
from tests.corpus.builders import articles, corpus_of, table, thesaurus
from tests.identity.test_people import CROWD

SYLLABLES = ["".join(letters) for letters in product("bdfg", "aiou")]
STRANGERS = [f"{a}{b}n {b}{a}t".title() for a, b in product(SYLLABLES, repeat=2)]
PLACES = {"Moss": "Northmoor University, UK", "Fern": "Southvale University, Canada"}


def boards(*further, name="Kay Dunn", others=STRANGERS):
    """The name at two places, the further pairs of journal and editor, and a long board of others."""
    rows = [{"journal": journal, "name": name, "affiliation": place} for journal, place in PLACES.items()]
    rows += [{"journal": journal, "name": name} for journal, name in (*further, *product(["Reed"], others))]
    return table("seats", *rows)


def sitting(name, *journals):
    return product(journals, [name])


def bearers(corpus, name="Kay Dunn"):
    return corpus.seats.join(corpus.people.filter(name=name), on="person_id")["person_id"].n_unique()


COLLEAGUE = list(sitting("Ada Holm", *PLACES))


def test_a_shared_editor_shows_one_field():
    assert (bearers(corpus_of(boards(*COLLEAGUE))), bearers(corpus_of(boards()))) == (1, 2)


@pytest.mark.parametrize(("shared", "people"), [(3, 1), (2, 2)])
def test_shared_authors_show_one_field(shared, people):
    papers = articles(*({"journal": journal, "authors": STRANGERS[:shared]} for journal in PLACES))
    assert bearers(corpus_of(boards(), papers)) == people


def test_someone_on_every_board_shows_no_field():
    assert bearers(corpus_of(boards(*sitting("Tom Brisk", *PLACES, "Ash", "Elm", "Oak", "Yew")))) == 2


def test_two_pairs_of_namesakes_do_not_vouch_for_each_other():
    more = table("seats", *({"journal": j, "name": "Bo Ek", "affiliation": a} for j, a in PLACES.items()), file="b.csv")
    corpus = corpus_of(boards(), more)
    assert (bearers(corpus), bearers(corpus, "Bo Ek")) == (2, 2)


def test_a_common_name_stays_two_people_in_one_field():
    assert bearers(corpus_of(boards(*COLLEAGUE, name="Wei Wang", others=STRANGERS + CROWD)), "Wei Wang") == 2


def test_a_short_list_cannot_show_that_a_name_is_rare():
    assert bearers(corpus_of(boards(*COLLEAGUE, others=STRANGERS[:20]))) == 2


def test_a_name_that_is_common_only_among_authors_is_one_editor():
    papers = articles(*({"journal": "Gut", "authors": [name]} for name in CROWD))
    found = [bearers(corpus_of(boards(*seats, name="Wei Wang"), papers), "Wei Wang") for seats in (COLLEAGUE, [])]
    assert found == [1, 2]


def test_namesakes_are_named_until_the_thesaurus_joins_them():
    def named(*files):
        with Watch(on_notice=lambda notice: None) as watch:
            corpus_of(*files)
        return [list(notice.facts["names"]) for notice in watch.notices if notice.kind == "board_namesakes"]

    assert named(boards()) == [["Kay Dunn"]]
    assert named(boards(), thesaurus(("Kay Dunn", "Kay Dunn"))) == []
    assert (
        named(table("seats", *({"journal": journal, "name": "Kay Dunn", "orcid": journal} for journal in PLACES))) == []
    )


@pytest.mark.parametrize("file", ["economics/editors.csv", "editors/economics-boards.xlsx"])
def test_economists_who_moved_are_one_person(data, file):
    corpus = corpus_of(*read_all([data / file]))
    moved = corpus.people.filter(pl.col("name").is_in(["Charles Sprenger", "Robert Johnson"]))
    seats = corpus.seats.join(moved, on="person_id").group_by("person_id", "name").len()
    assert sorted(seats.select("name", "len").rows()) == [("Charles Sprenger", 3), ("Robert Johnson", 2)]
