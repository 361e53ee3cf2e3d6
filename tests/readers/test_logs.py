"""A log under other headers must not pass for a table whose people or ids are published."""

from pathlib import Path

import polars as pl
import pytest

import jatlas
from jatlas.readers import read
from tests.readers.helpers import delimited, parse, refusal, workbook, write, zipped
from tests.storage.samples import written_text

ARTICLES = Path(__file__).parents[1] / "cases" / "tables" / "articles.csv"
JOURNALS = pl.read_csv(ARTICLES)["journal"].unique().sort().to_list()


def rows(header, row):
    """In the row, {n} and {letter} count on, {few} recurs, and {journal} goes round."""
    filled = (row.format(n=n + 10, few=n % 3, letter=chr(97 + n), journal=JOURNALS[n % 8]) for n in range(16))
    return [line.split(",") for line in (header, *filled)]


LOGS = [
    ("ID,Journal,DOI,Date", "quux{few},{journal},10.1000/a{n},2024-03-{n}"),
    ("uid,journal,title,accessed", "quux{few},{journal},Flies,17000000{n}"),
    ("Name,Role,Journal,Datum", "Ann Quux,Biologist,{journal},{n}.03.2024"),
    ("Last name,First name,Journal title,Request date", "Quux,Ann,{journal},March"),
    ("Member,Journal,Downloads", "Ann Quux,{journal},{n}"),
    ("Full name,Journal,Article title", "Ann Quux,{journal},Flies"),
    ("Person,Journal", "quux{few},{journal}"),
    ("Full name,Journal,Institution", "Ann Quux,{journal},Moss University"),
    ("Library card,Full name,Journal", "{n},Ann Quux,{journal}"),
]


@pytest.mark.parametrize(("header", "row"), LOGS)
def test_a_log_is_refused(header, row):
    assert "looks like a log" in refusal(delimited(rows(header, row)))


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("Full name,Journal", "Ann Quux{letter},{journal}"),
        ("Member,Journal", "Ann Quux{letter},Gut"),
        ("First name,Last name,Journal", "Ann,Quux{letter},{journal}"),
        ("journal,first name,surname", "Gut,Ann,Quux{letter}"),
        ("journal,first name,surname,year", "Gut,Ann,Quux{letter},2024"),
        ("journal,first name,surname,institution", "Gut,Ann,Quux{letter},Moss University"),
    ],
)
def test_bare_names_are_a_board_only_if_the_user_says_so(header, row):
    table = delimited(rows(header, row))
    assert "whether they are editors or readers" in refusal(table, name="dashboard.csv")
    assert len(parse(table, "editors").seats) == len(parse(table, name="editorial_boards.csv").seats) == 16


@pytest.mark.parametrize(
    ("header", "row", "is_log"),
    [
        (
            "Timestamp,Email,Title,Journal,Year",
            "2024-03-01 10:{n},quux{few}@example.org,Flies {n},{journal},2020",
            False,
        ),
        ("Added,Author email,Title,Journal", "2024-03-01 10:{n},quux{n}@example.org,Flies {n},{journal}", False),
        (
            "Timestamp,Email,Title,Journal,Year",
            "2024-03-01 10:{n},quux{n}@example.org,Flies {few},{journal},2020",
            True,
        ),
        ("Timestamp,Email,Title,Journal", "2024-03-01 10:{n},quux{few}@example.org,Flies {n},{journal}", True),
    ],
)
def test_addresses_and_times_make_no_log_of_a_bibliography(header, row, is_log):
    table = delimited(rows(header, row))
    if is_log:
        assert "looks like a log" in refusal(table)
    else:
        articles = parse(table).articles
        assert len(articles) == 16
        assert "quux" not in articles.write_json()


def test_students_and_faculty_are_no_board():
    assert "looks like a log" in refusal("name,role,journal\nAnn Quux,Student,Cell\nCy Quux,Faculty,Gut\n")


def test_no_reader_reaches_an_atlas_from_a_folder_an_archive_or_a_second_sheet(tmp_path):
    logs = {f"log{number}": rows(*log) for number, log in enumerate(LOGS)}
    logs["people"] = [
        ["journal", "first name", "surname"],
        *([each, "Ann", name] for each in JOURNALS for name in ("Quux", "Quuxa")),
    ]
    for name, log in logs.items():
        write(tmp_path, f"in/{name}.csv", delimited(log))
    articles = pl.read_csv(ARTICLES)
    write(tmp_path, "in/book.xlsx", workbook(Articles=[articles.columns, *articles.rows()], **logs))
    write(tmp_path, "in/logs.zip", zipped({name: delimited(log) for name, log in logs.items()}))
    jatlas.build(tmp_path / "in").save(tmp_path / "atlas")
    assert "quux" not in written_text(tmp_path / "atlas").lower()


def test_a_log_beside_the_boards_is_not_read_as_one(tmp_path):
    log = rows("Name,Journal,Accessed,IP", "Ann Quux,{journal},2024-03-01 10:{n},192.0.2.{n}")
    book = workbook(Board=rows("journal,name", "{journal},Tilda Varn"), Use=log)
    [board] = read(write(tmp_path, "book.xlsx", book), "editors")
    assert set(board.seats["name"]) == {"Tilda Varn"}


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("journal,editor", "{journal},Tilda Varn"),
        ("journal,first name,surname,role", "Gut,Tilda,Varn{letter},Member"),
        ("journal,first name,surname,orcid", "Gut,Tilda,Varn{letter},0000-0002-1825-00{n}"),
        ("journal,person,affiliation", "{journal},Tilda Varn{letter},University {few}"),
        ("journal,name,role,date", "{journal},Tilda Varn,Associate Editor,2024-03-{n}"),
        ("journal,name,role,date", "{journal},Tilda Varn,EIC,2024-03-1{few}"),
        ("journal,name,role,scraped at", "{journal},Tilda Varn,AE,2024-03-01 10:{n}"),
        ("journal,name,role,date", "{journal},Tilda Varn,Consejo asesor,2024-03-{n}"),
        ("journal,name,role,date", "{journal},Tilda Varn,Reviewer,2024-03-{n}"),
        ("journal,name,position,appointed", "{journal},Tilda Varn,Member,20{n}-03-01"),
        ("journal,editor,downloads", "{journal},E{few},{n}"),
    ],
)
def test_a_board_needs_no_option(header, row):
    assert len(parse(delimited(rows(header, row))).seats) == 16


def test_a_citing_paper_comes_back_as_a_reader_does():
    table = rows("id,citing_id,cited_journal,date", "{few},p{few},{journal},2024-03-{n}")
    assert len(parse(delimited(table)).citations) == 16


def test_the_option_vouches_for_a_board_of_pseudonyms():
    assert len(parse(delimited(rows("journal,person", "{journal},P{few}")), "editors").seats) == 16


@pytest.mark.parametrize("id", ["id", "uid"])
def test_articles_may_have_ids_and_times(id):
    table = rows(f"{id},journal,title,year,timestamp", "{n},{journal},Flies,2020,2024-03-01 10:{n}")
    assert len(parse(delimited(table)).articles) == 16


@pytest.mark.parametrize(
    ("source", "journal"), [("192.0.2.{n}", None), ("pc{few}", None), ("Am. J. Bot.", "Am. J. Bot."), ("Gut", "Gut")]
)
def test_where_a_reader_came_from_is_no_journal(source, journal):
    views = parse(delimited(rows("session,source,doi", f"s,{source},10.1000/a"))).views
    assert set(views["journal"]) == {journal}


PEOPLE = [("Gut", "Tilda", "Varn"), ("Gut", "Per", "Olm"), ("Cell", "Kay", "Dunn"), ("Cell", "Per", "Olm")]


def test_names_that_go_journal_by_journal_are_passed_over_with_advice(tmp_path):
    write(tmp_path, "in/articles.csv", ARTICLES.read_bytes())
    write(tmp_path, "in/people.csv", delimited([["Journal", "First name", "Last name"], *PEOPLE]))
    _, people = read(tmp_path / "in")
    [notice] = people.notices
    assert people.seats.is_empty()
    assert "editors or readers" in notice.facts["problem"]
    assert "<editors>" in notice.remedy


def test_a_sheet_that_is_named_for_boards_holds_one(tmp_path):
    [board] = read(write(tmp_path, "book.xlsx", workbook(Editors=[["Journal", "First name", "Last name"], *PEOPLE])))
    assert len(board.seats) == 4


def test_a_routing_list_is_no_board():
    text = delimited([["Journal", "First name", "Last name"], *PEOPLE])
    assert "looks like a log" in refusal(text, name="routing list.csv")
    assert len(parse(text, name="boards 2020.csv").seats) == 4


def test_jobs_on_a_campus_are_no_roles_on_a_board():
    jobs = "Librarian", "Associate Professor", "Postdoc", "PhD candidate"
    rows = [[journal, f"{given} {surname}", job] for (journal, given, surname), job in zip(PEOPLE, jobs, strict=True)]
    text = delimited([["Journal", "Name", "Position"], *rows])
    assert "looks like a log" in refusal(text, name="data.csv")
    assert len(parse(text, name="boards.csv").seats) == 4


@pytest.mark.parametrize("further", ["Affiliation", "Country"])
def test_the_name_of_a_file_tells_whose_names_it_holds(further):
    text = delimited([["Journal", "Name", further], ["Gut", "Tilda Varn", "Northmoor"]])
    assert parse(text, name="editors.csv").seats["name"].to_list() == ["Tilda Varn"]
