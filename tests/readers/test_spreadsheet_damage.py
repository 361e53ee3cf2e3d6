"""What spreadsheets and word processors do to a table must not change its meaning unseen."""

import io

import pytest
import xlsxwriter

from tests.readers.helpers import contents, links, parse, refusal


@pytest.mark.parametrize("cell", ["2.12345E+13", "2E+13", "8.5E+10", "#REF!"])
@pytest.mark.parametrize(
    ("role", "text"),
    [
        ("usage", "user,time,journal\n7,2024-03-31 14:05,Moss\n{},2024-03-31 14:05,Fern\n"),
        ("usage", "session,journal\n7,Moss\n{},Fern\n"),
        ("usage", "session,journal,article\n7,Moss,1\n7,Moss,{}\n"),
        ("citations", "citing_id,cited_journal\n7,Moss\n{},Fern\n"),
    ],
)
def test_a_spoilt_identifier_is_refused_and_not_shown(role, text, cell):
    message = refusal(text.format(cell), role)
    assert "row 3: a spreadsheet has put" in message
    assert cell not in message


def test_an_identifier_may_look_a_little_like_a_rounded_number():
    sessions = ["1e+05", "2E13", "#12"]
    log = parse("session,journal\n" + "".join(f"{session},Moss\n" for session in sessions), "usage")
    assert log.views["session"].to_list() == sessions


def test_a_log_tells_of_unread_ids_without_showing_them():
    [notice] = parse("session,journal,pmid\n1,Moss,12345678\n1,Fern,kdunn\n", "usage").notices
    assert (notice.kind, notice.facts["place"]) == ("unread_values", "row 3")
    assert "kdunn" not in repr(notice)


def test_points_that_may_part_thousands_are_refused():
    table = "source;target;weight\nA;B;{}\nA;C;2.125\nB;C;{}\n"
    assert "decimal mark or a thousands separator" in refusal(table.format("1.250", "3"), "layer")
    assert links(parse(table.format("1.250", "3.000"), "layer"))["AB"] == 1.25
    assert links(parse(table.format("1.255", "3"), "layer"))["AB"] == 1.255


def test_a_correction_of_an_unknown_kind_is_listed_as_skipped():
    records = parse("kind,name,replacement\nJournal,A,B\n,C,D\neditor,E,F\n", "thesaurus")
    assert (records.thesaurus["name"].to_list(), records.skipped["place"].to_list()) == (["A", "C"], ["row 4"])


def test_a_manuscript_may_have_no_break_spaces():
    text = "Mosses\n\nWe count them.\n\nLiterature cited\nRoe M. Ferns. J Moss Stud. 2020;3:12.\n"
    assert contents(parse(text.replace(" ", "\xa0"), "manuscripts")) == contents(parse(text, "manuscripts"))


def test_hidden_sheets_are_named():
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        for name in "2020", "2010":
            sheet = book.add_worksheet(name)
            sheet.write_row(0, 0, ["journal", "editor"])
            sheet.write_row(1, 0, ["Moss", "Kay Dunn"])
        sheet.hide()
        book.add_worksheet("Empty").hide()
    records = parse(file.getvalue())
    assert records.seats["year"].to_list() == [2020]
    assert [(notice.kind, notice.facts["sheets"]) for notice in records.notices] == [("hidden_sheets", '"2010"')]


def test_a_failed_formula_is_no_journal():
    records = parse("journal,editor\nMoss,Kay Dunn\n#REF!,Bo Ek\n#NV,Ida Lund\n")
    assert (records.seats["journal"].to_list(), records.skipped["place"].to_list()) == (["Moss"], ["row 3", "row 4"])


def test_all_who_did_not_sign_in_are_not_one_reader():
    rows = "".join(f"{user},2024-03-31 14:05,Moss\n" for user in ("guest7", "Anonymous", "guest"))
    log = parse("user,time,journal\n" + rows, "usage")
    assert (log.views["user"].to_list(), len(log.skipped)) == (["guest7"], 2)


def test_the_edges_that_gephi_saves_are_a_layer():
    table = "Source,Target,Type,Id,Label,timeset,Weight\nA,B,Undirected,0,,,5.0\nA,C,Undirected,1,,,2.0\n"
    assert links(parse(table, "layer")) == {"AB": 5, "AC": 2}


def test_a_failed_look_up_neither_drops_nor_retitles_a_journal():
    records = parse("name,replacement\nMoss,#N/A\nFern,#REF!\nReed,\n", "thesaurus")
    assert (records.thesaurus["name", "replacement"].rows(), len(records.skipped)) == ([("Reed", None)], 2)
