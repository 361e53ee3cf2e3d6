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


def boards(*further, name="Kay Dunn", others=STRANGERS, years=(None, None)):
    """The name at two places, the further pairs of journal and editor, and a long board of others."""
    posts = zip(PLACES.items(), years, strict=True)
    rows = [{"journal": journal, "name": name, "affiliation": place, "year": year} for (journal, place), year in posts]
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


def named(*files, kind="board_namesakes"):
    with Watch(on_notice=lambda notice: None) as watch:
        corpus_of(*files)
    return [list(notice.facts["names"]) for notice in watch.notices if notice.kind == kind]


def test_namesakes_are_named_until_the_thesaurus_joins_them():
    assert named(boards()) == [["Kay Dunn"]]
    assert named(boards(), thesaurus(("Kay Dunn", "Kay Dunn"))) == []
    assert (
        named(table("seats", *({"journal": journal, "name": "Kay Dunn", "orcid": journal} for journal in PLACES))) == []
    )


YEARS = 2020, 2022
MANY = [f"{a}{b}n {b}{c}t".title() for a, b, c in product(SYLLABLES, SYLLABLES, SYLLABLES[:5])]
DUNNS = [f"{given}n Dunn".title() for given in SYLLABLES]
BY_A_THIRD = [*sitting("Ada Holm", "Moss", "Ash"), *sitting("Bo Ek", "Ash", "Fern")]


@pytest.mark.parametrize(
    ("further", "others", "people", "assumed"),
    [
        pytest.param([], MANY + DUNNS, 2, False, id="unrelated fields"),
        pytest.param(COLLEAGUE, MANY + DUNNS, 1, False, id="one field"),
        pytest.param(BY_A_THIRD, MANY + DUNNS, 1, True, id="fields that touch"),
        pytest.param([], MANY, 1, True, id="a distinctive name"),
        pytest.param([], DUNNS, 1, True, id="a short list"),
    ],
)
def test_a_move_between_years_needs_evidence_where_there_can_be_any(further, others, people, assumed):
    seats = boards(*further, others=others, years=YEARS)
    assert bearers(corpus_of(seats)) == people
    assert named(seats, kind="board_moves") == [["Kay Dunn"]] * assumed
    assert named(seats) == [["Kay Dunn"]] * (people - 1)


def test_fields_that_only_touch_do_not_explain_two_posts_at_once():
    assert bearers(corpus_of(boards(*BY_A_THIRD, others=MANY + DUNNS))) == 2


def test_the_thesaurus_confirms_a_move():
    assert named(boards(years=YEARS), thesaurus(("Kay Dunn", "Kay Dunn")), kind="board_moves") == []


def post(name, year, journal="Elm", affiliation="Eastmere University"):
    return table("seats", {"journal": journal, "name": name, "affiliation": affiliation, "year": year}, file="b.csv")


def test_a_move_is_no_bridge_between_namesakes():
    assert bearers(corpus_of(boards(years=(2022, 2022)), post("Kay Dunn", 2010))) == 3


def test_a_seat_without_an_affiliation_does_not_undo_a_move():
    assert bearers(corpus_of(boards(years=YEARS), post("Kay Dunn", 2022, affiliation=None))) == 1


@pytest.mark.parametrize(("journal", "people"), [("Elm", 2), ("Ash", 1)])
def test_a_seat_without_an_affiliation_is_no_bridge_to_another_field(journal, people):
    seats = boards(*COLLEAGUE, *sitting("Bo Ek", "Moss", "Ash"), *sitting("Kay Dunn", journal), others=MANY + DUNNS)
    assert bearers(corpus_of(seats)) == people


@pytest.mark.parametrize("year", [2010, 2020])
@pytest.mark.parametrize(("further", "people"), [([], 1), (list(sitting("Ada Holm", "Moss", "Elm")), 0)])
def test_initials_elsewhere_join_a_distinctive_name_only_near_its_field(year, further, people):
    corpus = corpus_of(boards(*further, others=MANY, years=YEARS), post("K Dunn", year))
    assert bearers(corpus, "K Dunn") == people


def journals_by_person(*files):
    corpus = corpus_of(*files)
    seats = corpus.seats.join(corpus.people, on="person_id").join(corpus.journals, on="journal_id")
    seats = seats.filter(pl.col("name").str.ends_with("Dunn")).group_by("person_id").agg(pl.col("journal").sort())
    return sorted(seats["journal"].to_list())


@pytest.mark.parametrize(
    ("name", "year", "place", "people"),
    [
        ("Kay Dunn Jr.", 2020, "Eastmere University, UK", 2),
        ("Dunn, Kay, Jr.", 2010, "Eastmere University, UK", 2),
        ("Kay Dunn Jr.", 2020, "University of Northmoor", 1),
        ("Kay Dunn Jr.", 2020, None, 1),
        ("Kay J Dunn", 2020, "Eastmere University, UK", 1),
        ("Kay J Dunn", 2020, "Southvale University, Canada", 2),
        ("Kay Dunn", 2020, "Southvale University, Canada", 1),
    ],
)
def test_a_distinctive_name_with_an_addition_elsewhere_may_be_another_person(name, year, place, people):
    rows = ({"journal": "Reed", "name": other} for other in MANY)
    seats = table("seats", {"journal": "Moss", "name": "Kay Dunn", "affiliation": PLACES["Moss"], "year": 2020}, *rows)
    files = seats, post(name, year, affiliation=place)
    assert len(journals_by_person(*files)) == people
    assert bool(named(*files)) == (people == 2)


def test_a_junior_keeps_the_seats_at_their_own_institution_and_the_thesaurus_can_overrule():
    rows = [("Moss", "", "Northmoor"), ("Fern", " Jr", "Southvale"), ("Reed", "", "Southvale")]
    held = ({"journal": j, "name": f"Kay Dunn{jr}", "affiliation": f"{town} University"} for j, jr, town in rows)
    seats = table("seats", *held, *({"journal": "Elm", "name": other} for other in MANY))
    assert journals_by_person(seats) == [["Fern", "Reed"], ["Moss"]]
    assert journals_by_person(seats, thesaurus(("Kay Dunn Jr", "Kay Dunn"))) == [["Fern", "Moss", "Reed"]]


@pytest.mark.parametrize("file", ["economics/editors.csv", "editors/economics-boards.xlsx"])
def test_economists_who_moved_are_one_person(data, file):
    corpus = corpus_of(*read_all([data / file]))
    moved = corpus.people.filter(pl.col("name").is_in(["Charles Sprenger", "Robert Johnson"]))
    seats = corpus.seats.join(moved, on="person_id").group_by("person_id", "name").len()
    assert sorted(seats.select("name", "len").rows()) == [("Charles Sprenger", 3), ("Robert Johnson", 2)]


def test_pooled_boards_of_two_years_keep_namesakes_of_unrelated_fields_apart(data):
    corpus = corpus_of(*read_all([data / "editors"]))
    seats = corpus.seats.join(corpus.people, on="person_id")
    in_both = seats.filter(pl.col("year").n_unique().over("person_id") > 1)["name"]
    surnames = set(in_both.str.extract(r"(\w+)$"))
    assert surnames >= {"Riedl", "Brouwer", "Villeval", "Spencer"}
    assert surnames.isdisjoint({"Li", "Hansen", "Levine", "Guarino", "Kerr"})
    # A neuroscientist in Florida and a microbiologist in Hamburg; and two doctors, in Houston and in Philadelphia.
    for name in "^Wolfgang .*Streit$", "^Bert .*O'Malley$":
        assert seats.filter(pl.col("name").str.contains(name))["person_id"].n_unique() == 2
