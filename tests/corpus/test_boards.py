import random
from itertools import combinations, product
from pathlib import Path

import polars as pl
import pytest

from jatlas.identity.people.staff import is_staff
from jatlas.readers import read_all
from tests.corpus.builders import articles, corpus_of, table, thesaurus
from tests.identity.test_people import CROWD

CASES = Path(__file__).parents[1] / "cases/boards"
UNIVERSITY = "University of Northmoor, UK"
NO_NAMES = """
    TBA; T.B.A.; To be announced; Vacant; Vacante; N.N.; Poste à pourvoir; 待定; 编委会; 편집위원;
    Редакционная коллегия;
    M.D., Ph.D.; Prof. Dr.; Associate Professor; Editor-in-Chief; Co-Chairs; Advisory Board;
    Wissenschaftlicher Beirat; Consejo Editorial; Comité de rédaction; Rédacteur en chef; New Zealand;
    The Netherlands; Deutschland; North America; Northmoor University; Universidad de Sevilla;
    Clinical Psychology; see above; Wetland Birds:; <b>Members</b>; 2019-2021
"""
NAMES = """
    Simon Board; Jordan West; A. Senior; Na Du; Di Ma; Ann Press; Are Holm; Eva Kredics; Ann Read; Israel Moss;
    王伟; Editor 17; Sukarno; Chair: Kay Dunn; Kay Dunn, Editor-in-Chief; Kay Dunn, School of Nursing;
    <b>Kay Dunn</b>
"""


def boards(*seats, name="Kay Dunn"):
    """Each seat, an affiliation or a dictionary, is on a journal of its own."""
    rows = [seat if isinstance(seat, dict) else {"affiliation": seat} for seat in seats]
    return table("seats", *({"journal": f"Journal {n}", "name": name, **row} for n, row in enumerate(rows)))


def ties(corpus):
    held = corpus.seats.group_by("person_id").agg(pl.col("journal_id").unique().sort())["journal_id"]
    return {(corpus.titles[a], corpus.titles[b]) for ids in held for a, b in combinations(ids, 2)}


def reasons(corpus):
    return dict(corpus.audit.dropped.select("name", "reason").rows())


def case(name):
    return read_all([CASES / f"{name}.csv"])[0]


def test_a_busy_scholar_keeps_every_seat():
    corpus = corpus_of(case("busy-scholar"))
    assert (len(ties(corpus)), reasons(corpus)) == (20 * 19 // 2, {})


def test_placeholders_tie_nothing():
    corpus = corpus_of(case("placeholders"))
    names = ["Senior Editor:", "United States:", "Senior Book Review Editor", "PhD", "Members:"]
    assert (ties(corpus), len(corpus.seats), reasons(corpus)) == (set(), 20, dict.fromkeys(names, "not a name"))


def test_staff_tie_nothing_and_are_named(caplog):
    corpus = corpus_of(case("publishers-staff"))
    assert ties(corpus) == set()
    assert corpus.audit.dropped.rows() == [
        ("Kay Dunn", 3, "Commissioning Editor", "Harbour Publishing, UK", "staff, by role"),
        ("Tom Brisk", 3, "Supplier Project Manager", "Harbour Publishing", "staff, by role"),
    ]
    assert "Left out 6 of 18 board seats" in caplog.text


def test_namesakes_tie_only_their_own_journals():
    assert ties(corpus_of(case("namesakes"))) == {("Journal of Moss Studies", "Journal of Reed Studies")}


@pytest.mark.parametrize("name", [name.strip() for name in NO_NAMES.split(";")])
def test_what_is_no_name(name):
    corpus = corpus_of(boards(None, None, name=name))
    assert (len(corpus.seats), corpus.audit.dropped["seats"].to_list()) == (0, [2])


@pytest.mark.parametrize("name", [name.strip() for name in NAMES.split(";")])
def test_what_is_a_name(name):
    assert len(corpus_of(boards(None, None, name=name)).seats) == 2


def test_a_town_in_the_addresses_of_others_is_no_name():
    others = [{"name": f"{given} Moss", "affiliation": "Harbour College, Port Ellen"} for given in ("Ada", "Bo", "Cy")]
    assert reasons(corpus_of(boards(*others, {"name": "Port Ellen"}))) == {"Port Ellen": "not a name"}


@pytest.mark.parametrize(
    ("role", "expected"),
    [
        ("Editorial Assistant", True),
        ("Assistant to the Editor", True),
        ("Editorial Office", True),
        ("Production Editor", True),
        ("Peer Review Coordinator", True),
        ("Secrétaire de rédaction", True),
        ("Redaktionsassistenz", True),
        ("Assistant Editor", False),
        ("Joint managing editor", False),
        ("Section Editor, Reproduction", False),
        ("Section Editor, Administrative Law", False),
        ("Associate Editor for Animal Production", False),
        (None, False),
    ],
)
def test_roles_of_staff(role, expected):
    assert pl.select(is_staff(pl.lit(role, pl.String))).item() == expected


@pytest.mark.parametrize(
    ("seat", "is_kept"),
    [
        ({"affiliation": "Harbour Publishing, UK", "role": "Editorial Board"}, False),
        ({"affiliation": "Northmoor University Press"}, False),
        ({"affiliation": "Elsevier B.V., Amsterdam"}, False),
        ({"affiliation": "Quay Editorial Services"}, False),
        ({"affiliation": "Pier House Ltd, UK", "publisher": "Pier House", "role": "Editorial Board"}, False),
        ({"affiliation": "Pier House, London", "publisher": "Pier House", "role": "Senior Editor"}, False),
        ({"affiliation": "Quay Solutions Pvt Ltd", "role": "Managing Editor"}, False),
        ({"role": "Managing Editor"}, False),
        ({"affiliation": UNIVERSITY, "role": "Managing Editor"}, True),
        ({"affiliation": "Northmoor", "role": "Joint managing editor"}, True),
        ({"affiliation": UNIVERSITY, "publisher": "University of Northmoor"}, True),
        ({"affiliation": "Moss Society", "publisher": "Moss Society", "role": "Advisory Board"}, True),
        ({"affiliation": "Department of Publishing, Northmoor University"}, True),
        ({"affiliation": "Quay Pharma Ltd", "role": "Editorial Board"}, True),
        ({"affiliation": "NA", "publisher": "NA"}, True),
    ],
)
def test_staff_are_known_by_evidence(seat, is_kept):
    assert len(corpus_of(boards(seat, seat)).seats) == 2 * is_kept


def test_seats_without_an_affiliation_follow_the_others():
    assert corpus_of(boards("Harbour Publishing", None, "UK")).seats.is_empty()
    assert len(ties(corpus_of(boards({"role": "Managing Editor"}, UNIVERSITY)))) == 1
    assert len(corpus_of(boards("Harbour Publishing", UNIVERSITY)).seats) == 1


@pytest.mark.parametrize(
    ("one", "other", "people"),
    [
        (UNIVERSITY, None, 1),
        (UNIVERSITY, "United Kingdom", 1),
        (UNIVERSITY, "Dept. of Botany, Northmoor Univ.", 1),
        ("MIT", "Massachusetts Institute of Technology, USA", 1),
        ("Universität zu Köln", "University of Cologne, Germany", 1),
        ("Università di Milano", "University of Milan", 1),
        ("Harbour Hospital, Leeds", "Southvale University, Leeds", 1),
        (UNIVERSITY, "Southvale University, UK", 2),
        (UNIVERSITY, "University of Northmoor, Australia", 2),
        ("Peking University, Beijing", "Tsinghua University, Beijing", 2),
        ("Department of Botany, Northmoor University", "Department of Botany, Southvale University", 2),
        ("China", "USA", 2),
    ],
)
def test_places_tell_namesakes_apart(one, other, people):
    assert len(corpus_of(boards(one, other)).people) == people


def test_a_namesake_takes_no_seats_from_a_busy_scholar():
    corpus = corpus_of(boards(*[UNIVERSITY] * 30, *[None] * 8, "Southvale University, China"))
    assert sorted(corpus.seats["person_id"].value_counts()["count"]) == [1, 38]


def test_people_move():
    places = {2010: UNIVERSITY, 2020: "Southvale University, China"}
    assert len(corpus_of(boards(*({"year": year, "affiliation": place} for year, place in places.items()))).people) == 1
    papers = [{"journal": "A", "authors": [{"name": "Kay Dunn", "affiliation": place}]} for place in places.values()]
    assert len(corpus_of(articles(*papers), boards(UNIVERSITY)).people) == 1


def test_a_common_name_is_joined_by_one_institution_in_two_spellings():
    seats = boards("Shanghai Jiaotong University", "Shanghai Jiao Tong Univ.", "Fudan University", name="Wei Wang")
    crowd = articles(*({"journal": "B", "authors": [name]} for name in CROWD))
    assert ties(corpus_of(seats, crowd)) == {("Journal 0", "Journal 1")}


def test_a_distinctive_name_in_a_long_list_may_hold_two_posts():
    syllables = ["".join(letters) for letters in product("bdfgklmnprs", "aiou")]
    names = [f"{a}{b}n {b}{a}t".title() for a, b in product(syllables, repeat=2)]
    crowd = table("seats", *({"journal": "B", "name": name} for name in names), file="more.csv")
    assert len(ties(corpus_of(boards(UNIVERSITY, "Southvale University, UK"), crowd))) == 1


def test_an_orcid_or_the_thesaurus_joins_namesakes():
    places = UNIVERSITY, "Southvale University, China"
    assert len(corpus_of(boards(*({"affiliation": place, "orcid": "1"} for place in places))).people) == 1
    assert len(corpus_of(boards(*places), thesaurus(("Kay Dunn", "Kay Dunn"))).people) == 1


def test_the_thesaurus_keeps_and_drops():
    corpus = corpus_of(case("publishers-staff"), thesaurus(("Kay Dunn", "Kay Dunn"), ("Mossberg, Ada", None)))
    assert len(ties(corpus)) == 3
    assert reasons(corpus) == {"Tom Brisk": "staff, by role", "Ada Mossberg": "the thesaurus"}


@pytest.mark.parametrize("name", ["Ann Hospital", "Jordan", "Ann Clinic"])
def test_the_thesaurus_keeps_what_was_taken_for_no_name(name):
    seats = boards(None, None, name=name)
    assert (len(corpus_of(seats).seats), len(corpus_of(seats, thesaurus((name, name))).seats)) == (0, 2)


def test_a_new_spelling_does_not_keep_staff():
    assert ties(corpus_of(case("publishers-staff"), thesaurus(("Kay Dunn", "Kay Dünn")))) == set()


def test_a_misspelled_row_that_keeps_someone_is_reported(caplog):
    corpus_of(case("publishers-staff"), thesaurus(("Kay Dun", "Kay Dun"), ("Tom Brisk", "Tom Brisk"), kind="person"))
    assert "found in no input: Kay Dun." in caplog.text


def test_no_address_reaches_the_audit(caplog):
    seat = {"role": "Editorial Office (kay@example.org)", "affiliation": "Harbour, kay [at] example.org"}
    corpus = corpus_of(boards(seat, {"name": "tom@example.org"}, {"name": "Contact: office@example.org"}))
    assert corpus.audit.dropped["seats"].sum() == 3
    assert "example" not in corpus.audit.dropped.write_csv() + caplog.text


@pytest.mark.parametrize("file", ["economics/editors.csv", "editors/economics-boards.xlsx"])
def test_economists_keep_their_seats(data, file):
    assert reasons(corpus_of(*read_all([data / file]))) == {}


@pytest.mark.parametrize("files", ["economics/editors.csv", "editors/*.tsv.gz"])
def test_neither_order_nor_the_merged_names_change_real_boards(data, files):
    records = read_all(sorted(data.glob(files)))
    first = corpus_of(*records)
    rows = [row for each in records for row in each.seats.to_dicts()]
    random.Random(0).shuffle(rows)
    second = corpus_of(table("seats", *rows), table("thesaurus", *first.audit.merged.to_dicts()))
    assert first.people.equals(second.people)
    assert first.seats.equals(second.seats)
    assert first.audit.dropped.equals(second.audit.dropped)


def test_a_real_publishers_editors_are_known_without_its_column(data):
    (records,) = read_all([data / "editors/open-editors-biomedcentral.tsv.gz"])
    office = records.seats.filter(pl.col("affiliation").str.contains("(?i)^(biomed central|bmc series)"))
    corpus = corpus_of(table("seats", *records.seats.drop("publisher").to_dicts()))
    assert len(office) > 20
    assert {"BMC Surgery", "Research Integrity and Peer Review"} <= set(records.seats["journal"])
    assert set(office["name"].str.strip_chars(",")) <= set(reasons(corpus))


@pytest.mark.parametrize(("place", "people"), [("UC Irvine", 1), ("Northmoor", 2)])
def test_an_institution_tells_whose_initial_a_seat_bears(place, people):
    seats = boards({"name": "K Dunn", "affiliation": place}, "UC Irvine")
    others = articles({"journal": "Gut", "title": "On moss", "authors": ["Karl Dunn"]})
    assert corpus_of(seats, others).seats["person_id"].n_unique() == people


def test_the_articles_of_economists_part_few_of_their_seats(data):
    files = read_all([data / "economics/editors.csv", data / "economics/articles.csv"])
    corpus = corpus_of(*files)
    seats = dict(corpus.seats.join(corpus.people, on="person_id").group_by("name").len().rows())
    assert [seats[name] for name in ("Nancy Qian", "John Duffy", "Rebecca Diamond")] == [2, 2, 3]


def test_two_initials_are_no_distinctive_name(data):
    """S Anderson is in Vancouver, and ST Anderson in East Lansing."""
    corpus = corpus_of(*read_all([data / "economics/editors.csv"]))
    assert {"S Anderson", "ST Anderson"} <= set(corpus.people["name"])
