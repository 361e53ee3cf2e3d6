"""A cell of a board may name several editors, and must not become one person who exists nowhere."""

import pytest

from tests.readers.helpers import delimited, parse

ORCID = "0000-0002-1825-0097"


def board(cell):
    return parse(delimited([["journal", "editor", "orcid"], ["Moss", cell, ORCID], ["Fern", "", ""]]), "editors")


@pytest.mark.parametrize("between", ["; ", ";", "\n", " and ", " & "])
def test_each_editor_in_a_cell_gets_a_seat_but_not_the_id(between):
    records = board(f"Kay B. Dunn{between}Émile van der Ek")
    assert records.seats["journal", "name", "orcid"].rows() == [
        ("Moss", "Kay B. Dunn", None),
        ("Moss", "Émile van der Ek", None),
    ]
    assert (records.found, records.skipped["place"].to_list()) == (3, ["row 3"])


def test_surnames_may_come_first():
    assert board("Dunn, Kay; García López, Juan;").seats["name"].to_list() == ["Dunn, Kay", "García López, Juan"]


@pytest.mark.parametrize(
    "cell",
    [
        "Kay Dunn; PhD",
        "Kay Dunn, Leeds University",
        "Kay Dunn, MS I/O Psychology",
        "Kay Dunn, Brigham and Women's Hospital",
        "Kay Dunn (Bone and Cartilage Biology)",
        "Zden&ecaron;k Holm",
    ],
)
def test_one_editor_stays_whole(cell):
    records = board(cell)
    assert (records.seats["name", "orcid"].rows(), records.notices) == ([(cell, ORCID)], ())


def test_a_cell_that_may_list_journals_is_named():
    [notice] = parse("editor,journal\nKay Dunn,Moss; Fern\nBo Ek,Fern\n").notices
    assert (notice.kind, notice.facts["titles"]) == ("listed_journals", '"Moss; Fern"')


@pytest.mark.parametrize("cell", ["Kay B. Dunn, Bo Ek", "Kay Dunn / Bo Ek", "K. Dunn, B. Ek, Ida Holm"])
def test_a_cell_that_may_list_editors_is_named(cell):
    [notice] = board(cell).notices
    assert (notice.kind, notice.facts["names"]) == ("listed_editors", f'"{cell}"')


def test_a_double_surname_is_no_list_where_surnames_come_first():
    names = ["García López, Juan Carlos", "Dunn, Kay", "Ek, Bo"]
    assert not parse(delimited([["journal", "editor"], *(["Moss", name] for name in names)]), "editors").notices


def test_a_pivot_tables_blank_is_no_journal():
    assert parse("editor,journal\nKay Dunn,(blank)\nBo Ek,Fern\n").seats["journal"].to_list() == ["Fern"]
