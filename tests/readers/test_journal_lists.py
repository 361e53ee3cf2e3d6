from pathlib import Path

import polars as pl
import pytest

import jatlas
from jatlas.readers import read_all
from tests.readers.helpers import delimited, filled, one, parse, refusal, workbook, write, zipped
from tests.storage.samples import written_text

CASES = Path(__file__).parents[1] / "cases"
ARTICLES = CASES / "tables/articles.csv"
TITLES = pl.read_csv(ARTICLES)["journal"].unique(maintain_order=True).to_list()

SCIMAGO = """\
Rank;Sourceid;Title;Type;Issn;Publisher;SJR;H index;Total Refs.;Publisher;Categories
1;11;"Moss Studies";journal;"00166731, 19432631";"Press "Fern" Ltd";104,065;12;4000;"Press "Fern" Ltd";"Botany (Q1)"
2;12;"Reed Letters";journal;"-";"Reed";18,500;7;90;"Reed";"Botany (Q2); Ecology (Q3)"
"""
JCR = """\
"Journal Data Filtered By:  Selected Editions: SCIE;SSCI Selected JCR Year: 2023"

Journal name,JCR Abbreviation,ISSN,eISSN,Category,Total Citations,2023 JIF,JIF Quartile,% of OA Gold
"MOSS STUDIES","MOSS STUD","0016-6731","N/A","BOTANY","12,345","2.5","Q1","12.5"%,
"REED LETTERS","REED LETT","N/A","1943-2631","BOTANY","1,002","<0.1","Q4","100"%,
Copyright (c) 2024 Clarivate
By exporting the selected data, you agree to the data usage policy
"""
DOAJ = """\
Journal title,Journal ISSN (print version),Journal EISSN (online version),Keywords,APC,Subjects
Moss Studies,0016-6731,1943-2631,"moss, ferns",No,Botany
"""
COUNTER_4 = """\
Journal Report 1 (R4),Number of Successful Full-Text Article Requests by Month and Journal
Northmoor Library

Journal,Publisher,Platform,Journal DOI,Print ISSN,Online ISSN,Reporting Period Total,Jan-2018
Total for all journals,,Harbour,,,,9,9
Moss Studies,Harbour,Harbour,,0016-6731,,9,9
"""
COUNTER_5 = (CASES / "tables/counter-report.csv").read_text()

LOG = [
    ["kennung", "journal", "secret_header"],
    *([f"S{1000 + number}", TITLES[number % 3], "secret"] for number in range(30)),
]
LIST = [["journal", "impact"], *([title, "2.5"] for title in TITLES[:6])]


def published(atlas, folder):
    """Every text of the saved atlas."""
    atlas.save(folder)
    return written_text(folder)


def kinds(atlas):
    return [notice.kind for notice in atlas.notices]


def test_a_log_in_the_folder_is_not_read_and_the_user_is_told(tmp_path):
    atlas = jatlas.build(CASES / "tables/log-in-folder")
    text = published(atlas, tmp_path / "out")
    assert len(atlas.journals) == 8
    assert not [secret for secret in ("S1000", "192.0.2.", "student_id", "uni.example") if secret in text]
    assert "views.csv" in str(next(notice for notice in atlas.notices if notice.kind == "list_of_journals"))


@pytest.mark.parametrize(
    ("option", "files", "given"),
    [
        ("inputs", {"log.csv": delimited(LOG)}, ""),
        ("inputs", {"log.csv": delimited(LOG)}, "log.csv"),
        ("inputs", {"log.csv": delimited([["user", "secret_header"], ["S1000", "secret"]])}, ""),
        ("inputs", {"a.zip": zipped({"log.csv": delimited(LOG), "b.csv": ARTICLES.read_text()})}, "a.zip"),
        ("journals", {"list.csv": delimited(LIST), "log.csv": delimited(LOG)}, ""),
        ("journals", {"list.csv": delimited(LIST), "log.csv": delimited(LOG[:3])}, ""),
        ("journals", {"list.csv": delimited(LIST), "log.csv": delimited(LOG[1:])}, ""),
        ("journals", {"a.xlsx": workbook(List=LIST, Log=LOG)}, "a.xlsx"),
        ("journals", {"a.zip": zipped({"list.csv": delimited(LIST), "log.csv": delimited(LOG)})}, "a.zip"),
    ],
    ids=["folder", "file", "half a log", "archive", "lists", "short log", "no header", "sheets", "zipped lists"],
)
def test_unknown_columns_stay_out_of_the_atlas_unless_their_file_was_named_as_the_list(tmp_path, option, files, given):
    for name, content in {**files, **({"a.csv": ARTICLES.read_text()} if option == "inputs" else {})}.items():
        write(tmp_path / "in", name, content)
    path = tmp_path / "in" / given
    atlas = jatlas.build([ARTICLES, path] if given else path) if option == "inputs" else None
    atlas = atlas or jatlas.build(ARTICLES, journals=path)
    text = published(atlas, tmp_path / "out")
    assert len(atlas.journals) == (8 if option == "inputs" else 6)
    assert not [secret for secret in ("S1000", "kennung", "secret") if secret in text]
    assert {"list_of_journals", "not_read", "unknown_columns"} & set(kinds(atlas))


@pytest.mark.parametrize("content", [delimited(LIST), workbook(List=LIST, Notes=[["none"]])], ids=["CSV", "Excel"])
def test_a_list_may_lie_among_the_inputs_if_it_is_given_too(tmp_path, content):
    write(tmp_path, "articles.csv", ARTICLES.read_text())
    atlas = jatlas.build(tmp_path, journals=write(tmp_path, "list", content))
    assert atlas.journals["impact"].to_list() == [2.5] * 6
    assert "list_of_journals" not in kinds(atlas)


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("id,journal,title,host", "S{0},Cell,Flies,192.0.2.{0}"),
        ("student_id,accessed,journal,doi", "S{0},2024-03-01,Cell,10.1000/a"),
        ("mail,zeit,journal,title", "s{0}@uni.example,2024-03-01 10:0{0},Cell,Flies"),
        ("name,role,journal,zeit", "Ann Alpha,Student,Cell,2024-03-01 10:0{0}"),
        ("patron,journal,category,when", "S{0},Cell,Staff,2024-03-01"),
        ("source,target", "S{0},Cell"),
    ],
)
def test_a_log_is_not_taken_for_another_table(header, row):
    assert "looks like a log" in refusal("\n".join([header, *map(row.format, range(10))]))


def test_a_workbook_may_hold_the_articles_and_the_list(tmp_path):
    articles = pl.read_csv(ARTICLES)
    book = write(tmp_path, "a.xlsx", workbook(Articles=[articles.columns, *articles.rows()], List=LIST))
    assert jatlas.build(book, journals=book).journals.select("articles", "impact").rows() == [(6, 2.5)] * 6


def test_scimago():
    journals = parse(SCIMAGO, "journals").journals
    assert filled(journals) == {
        "journal": "Moss Studies",
        "issns": ["0016-6731", "1943-2631"],
        "Rank": 1,
        "Sourceid": 11,
        "Type": "journal",
        "Publisher": 'Press "Fern" Ltd',
        "SJR": 104.065,
        "H index": 12,
        "Total Refs.": 4000,
        "Categories": "Botany (Q1)",
    }
    assert parse(SCIMAGO, "subjects").subjects["subjects"].to_list() == [["Botany"], ["Botany", "Ecology"]]


def test_journal_citation_reports():
    journals = parse(JCR, "journals").journals
    assert journals.select("journal", "issns", "Total Citations", "2023 JIF", "% of OA Gold").rows() == [
        ("MOSS STUDIES", ["0016-6731"], 12345, 2.5, 0.125),
        ("REED LETTERS", ["1943-2631"], 1002, 0.1, 1),
    ]
    older = one(CASES / "exports/jcr-not-available.csv", "journals").journals
    assert older.select("Total Cites", "Journal Impact Factor").rows() == [(4105, 2.853), (208, None)]


def test_doaj():
    assert parse(DOAJ, "journals").journals["issns"].to_list() == [["0016-6731", "1943-2631"]]


@pytest.mark.parametrize("text", [SCIMAGO, JCR, DOAJ], ids=["Scimago", "JCR", "DOAJ"])
def test_a_published_list_is_not_taken_for_articles(text):
    assert parse(text, name="list.csv").format == "not read"


def test_other_columns_settle_an_open_decimal_mark():
    assert parse("journal;a;b\nCell;1,234;0,5\n", "journals").journals["a"][0] == 1.234
    assert parse('journal,a,b\nCell,"1,234",0.5\n', "journals").journals["a"][0] == 1234
    assert parse("journal;a\nCell;1,234\n", "journals").notices[0].kind == "column_as_text"


def test_amounts_are_numbers_if_they_have_one_currency():
    journals = parse("journal,price,APC\nCell,$1250.5,500 USD\nGut,$300,900 EUR\n", "journals").journals
    assert journals.select("price", "APC").rows() == [(1250.5, "500 USD"), (300, "900 EUR")]


def test_a_title_is_no_footer():
    assert len(one(CASES / "tables/list-notes.txt", "journals").journals) == 9


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("Cell\nSource: Notes in the History of Art\n", 2),
        ("Cell\n\nSource: Notes in the History of Art\nGut\n", 3),
        ("journal,issn\nCell,0092-8674\nSource: Notes in the History of Art,\n", 2),
        ("Cell\nGut\n\nSource: our catalogue\n", 2),
        ("Cell\nGut\n© 2024 Northmoor Library\n", 2),
    ],
)
def test_a_list_ends_only_at_plain_notes(text, count):
    assert len(parse(text, "journals").journals) == count


def test_of_a_journals_rows_the_latest_counts_whole():
    atlas = jatlas.build(ARTICLES, journals=CASES / "tables/list-twice.csv")
    assert atlas.journals.select("year", "category", "quartile", "impact").unique().rows() == [
        (2023, "Cardiology", "Q1", 2.5)
    ]
    assert "listed_twice" in kinds(atlas)


def test_a_row_is_not_filled_from_another_but_a_second_list_adds_its_columns():
    first = pl.DataFrame(
        {"journal": TITLES * 2, "category": ["A"] * 8 + ["B"] * 8, "quartile": [None] * 8 + ["Q1"] * 8}
    )
    second = pl.DataFrame({"journal": TITLES, "category": "C", "price": 10})
    journals = jatlas.build(ARTICLES, journals=[first, second]).journals
    assert journals.select("category", "quartile", "price").unique().rows() == [("A", None, 10)]


@pytest.mark.parametrize("role", [None, "journals", "publications", "usage"])
@pytest.mark.parametrize(
    "text",
    [COUNTER_4, COUNTER_5, COUNTER_5.replace(",", "\t"), COUNTER_5.partition("\n\n")[2]],
    ids=["4", "5", "tabs", "bare"],
)
def test_a_counter_report_is_named_for_what_it_is(text, role):
    assert "this is a COUNTER report" in refusal(text, role, "report.csv")


@pytest.mark.parametrize("between", [",", ", ", ";", "; ", " ", "\t", ",\n", " OR "])
def test_publications_may_share_a_line(between):
    pmids, dois = [31234567, 29876543, 30111222], ["10.1000/a;2-x,y", "10.1000/b", "10.1000/c(1)"]
    assert parse(between.join(map(str, pmids)), "publications").articles["pmid"].to_list() == pmids
    assert parse(between.join(dois), "publications").articles["doi"].to_list() == dois


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("PMID\n31234567, 29876543\n", [(None, 31234567), (None, 29876543)]),
        ("PMID: 31234567; PMID: 29876543\n", [(None, 31234567), (None, 29876543)]),
        ("31,234,567\n", [(None, 31234567)]),
        ("Varn T. Moss Stud 2020; 12: 34. doi: 10.1000/a\n", [("10.1000/a", None)]),
    ],
)
def test_only_identifiers_are_taken_from_a_line(text, rows):
    assert parse(text, "publications").articles.select("doi", "pmid").rows() == rows


def test_codes_keep_their_leading_zeros():
    listed = pl.DataFrame({"journal": ["Moss Studies", "Fern Review"], "shelf": ["00123", "45678"], "fee": ["0", "50"]})
    [records] = read_all(listed, "journals")
    assert records.journals["shelf", "fee"].rows() == [("00123", 0), ("45678", 50)]
