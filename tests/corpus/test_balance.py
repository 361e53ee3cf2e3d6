"""No record vanishes or doubles without a word."""

import shutil
from collections import Counter
from pathlib import Path

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import jatlas
from jatlas.corpus.assemble import assemble
from jatlas.settings import Settings
from tests.corpus.builders import articles, cited, corpus_of, table

CASES = Path(__file__).parents[1] / "cases"
TABLES = CASES / "tables"
MOSS, SPORES = "Cushions of moss on old walls", "Spores in the cold rain of autumn"


def inspected(*inputs, **options):
    """The inspection, and the facts of its notices about records by their reason."""
    with jatlas.Watch(on_notice=lambda notice: None) as watch:
        found = jatlas.inspect(list(inputs), **options)
    totals = dict(found.balance.group_by("file").agg(pl.sum("records")).rows())
    assert totals == dict(found.files.filter(pl.col("records") > 0)["file", "records"].rows())
    return found, {notice.facts["reason"]: notice for notice in watch.notices if notice.kind.startswith("records_")}


def outcomes(audit):
    return dict(audit.balance.group_by("outcome").agg(pl.sum("records")).rows())


@pytest.mark.parametrize(
    ("file", "expected"),
    [
        ("exports/shared-doi.ris", {"kept": 2}),
        ("tables/shared-doi.csv", {"kept": 48}),
        ("exports/scopus-conference-review.csv", {"kept": 1, "left out": 1}),
    ],
)
def test_cases(file, expected):
    assert outcomes(inspected(CASES / file)[0]) == expected


VARN, OLM = {"authors": ["Tilda Varn"]}, {"authors": ["Per Olm"]}


@pytest.mark.parametrize("identifier", [{"doi": "10.1/a"}, {"pmid": 7}, {"id": "WOS:0001"}])
@pytest.mark.parametrize(
    ("first", "second", "in_one_file", "in_two_files"),
    [
        ({"title": MOSS}, {"title": MOSS.upper() + "."}, 1, 1),
        ({"title": "Colour of CO2-rich mosses"}, {"title": "Color of CO(2) rich mosses"}, 1, 1),
        ({"title": MOSS}, {"title": f"{MOSS}; [Moospolster auf alten Mauern]"}, 1, 1),
        ({"title": MOSS, "page": "1"} | VARN, {"title": f"{MOSS}: a survey", "page": "e4711"} | VARN, 1, 1),
        ({"title": MOSS}, {}, 1, 1),
        ({"title": MOSS} | VARN, {"title": "Moospolster auf alten Mauern", "authors": ["Varn T"]}, 2, 1),
        ({"title": MOSS} | VARN, {"title": "Мох на старых стенах", "authors": ["Варн Т"]}, 2, 1),
        ({"title": MOSS, "page": "4"} | VARN, {"title": "Moospolster", "page": "4"} | VARN, 1, 1),
        ({"title": MOSS} | VARN, {"title": SPORES} | OLM, 2, 2),
        ({"title": MOSS, "page": "S4"} | VARN, {"title": SPORES, "page": "S4"} | OLM, 2, 2),
        ({"title": MOSS, "page": "1"} | VARN, {"title": SPORES, "page": "9"} | VARN, 2, 2),
        ({"title": MOSS}, {"title": SPORES, "journal": "Fern Review"}, 2, 2),
        ({"title": f"{MOSS} 1"}, {"title": f"{MOSS} 2"}, 2, 1),
    ],
)
def test_an_identifier_joins_copies_and_no_others(identifier, first, second, in_one_file, in_two_files):
    first, second = ({"journal": "Gut", **identifier, **row} for row in (first, second))
    assert len(corpus_of(articles(first, second)).articles) == in_one_file
    assert len(corpus_of(articles(first, file="a"), articles(second, file="b")).articles) == in_two_files


def test_replies_under_one_doi_stay_apart():
    reply = {"journal": "Gut", "doi": "10.1/a", "title": "Reply"}
    assert len(corpus_of(articles(reply | VARN | {"page": "1"}, reply | OLM | {"page": "9"})).articles) == 2


def test_one_database_does_not_give_an_article_two_ids():
    def count(*ids):
        rows = [
            {"journal": "Gut", "doi": "10.1/a", "title": title, "id": id}
            for title, id in zip((MOSS, SPORES), ids, strict=True)
        ]
        return len(corpus_of(*(articles(row, file=row["id"]) for row in rows)).articles)

    assert (count("WOS:0001", "WOS:0002"), count("WOS:0001", "2-s2.0-1")) == (2, 1)


def test_a_record_without_a_title_joins_no_two_articles():
    moss, spores, bare = ({"journal": "Gut", "doi": "10.1/a", "title": title} for title in (MOSS, SPORES, None))
    titles = corpus_of(articles(moss, spores, file="a"), articles(bare, moss, file="b")).articles["title"]
    assert sorted(titles.drop_nulls()) == [MOSS, SPORES]


def test_a_doi_that_was_filled_down_merges_nothing():
    rows = [{"journal": "Gut", "doi": "10.1/a", "title": f"{MOSS} {number}"} for number in range(3000)]
    assert len(corpus_of(articles(*rows, file="a"), articles(*rows, file="b")).articles) == 3000


def test_a_copied_file_counts_once_and_is_named(tmp_path):
    copy = shutil.copy(TABLES / "short-titles.csv", tmp_path / "the-copy.csv")
    found, notices = inspected(TABLES / "short-titles.csv", copy)
    assert outcomes(found) == {"kept": 48, "merged": 48}
    assert notices["repeats of other records"].facts["files"] == ["the-copy.csv"]


@settings(max_examples=15)
@given(st.lists(st.sampled_from(["Editorial", "Preface", "News"]), max_size=8), st.integers(0, 8))
def test_overlapping_files_keep_the_repeats_within_each(titles, start):
    whole = [*titles, "Moss", "Fern"]
    files = (
        articles(*({"journal": "Gut", "year": 2020, "title": title} for title in part), file=name)
        for name, part in (("a", whole), ("b", [*titles[start:], "Moss", "Fern", "Palm"]))
    )
    assert Counter(corpus_of(*files).articles["title"]) == Counter([*whole, "Palm"])


def test_editorials_of_other_authors_are_no_repeats_even_where_files_number_their_rows():
    def file(name, author):
        rows = ({"id": name + title, "title": title, "authors": [author]} for title in ("Editorial", "Book review"))
        return articles(*(row | {"journal": "Gut", "year": 2020} for row in rows), file=name)

    assert len(corpus_of(file("a", "Varn, Tilda"), file("b", "Ek, Bo")).articles) == 4


def test_rows_of_journal_and_year_alone_repeat_only_in_a_whole_copy():
    def count(*years):
        return len(
            corpus_of(
                *(articles(*({"journal": "Gut", "year": y} for y in part), file=str(n)) for n, part in enumerate(years))
            ).articles
        )

    assert count([2020, 2020, 2021], [2021, 2020, 2020]) == 3
    assert count([2020, 2020, 2021], [2020, 2021, 2022]) == 6


def test_copied_citations_boards_and_logs_count_once():
    citations = [{"citing_id": "1", "citing_journal": "Gut", "cited_journal": name} for name in ("Gut", "Gut", "Lung")]
    views = [{"session": "s", "journal": "Gut"}] * 60
    seats = [{"journal": "Gut", "name": "Tilda Varn"}]
    parts = {"citations": citations, "views": views, "seats": seats}
    files = [table(kind, *rows, file=kind + copy) for kind, rows in parts.items() for copy in "12"]
    corpus, private = assemble(files, Settings())
    assert (cited(corpus), len(private.views), len(corpus.seats)) == ({"Gut": 2, "Lung": 1}, 60, 1)
    assert outcomes(corpus.audit) == {"kept": 64, "merged": 64}


def test_a_rule_that_drops_a_real_share_says_so():
    _, notices = inspected(TABLES / "half-no-year.csv", TABLES / "proxy-user.csv", years=(2000, 2030))
    years = pl.read_csv(TABLES / "half-no-year.csv")["year"]
    undated, robots = notices.values()
    assert (undated.facts["count"], undated.facts["of"], undated.options) == (
        years.null_count(),
        len(years),
        ("years",),
    )
    assert "robots" in str(robots)
    assert robots.facts["count"] == len(pl.read_csv(TABLES / "proxy-user.csv").filter(user="campus-proxy"))


def test_years_are_accounted_for_in_citations_and_boards():
    citations = pl.DataFrame({"citing_id": ["1", "2"], "citing_year": [1990, 2020], "cited_journal": "Gut"})
    boards = pl.DataFrame({"journal": "Gut", "editor": "Tilda Varn", "year": [1990, 1991, 2020]})
    found, notices = inspected(citations, boards, years=2020)
    assert outcomes(found) == {"kept": 2, "left out": 3}
    assert {notice.facts["unit"]: notice.facts["count"] for notice in notices.values()} == {
        "rows of citations": 1,
        "board seats": 2,
    }


def test_an_ordinary_file_gives_no_notice():
    assert inspected(TABLES / "articles.csv", years=(2000, 2030))[1] == {}


@pytest.mark.parametrize(
    "text", ["FN Clarivate Analytics Web of Science\nVR 1.0\nEF\n", "<PubmedArticleSet></PubmedArticleSet>"]
)
def test_an_empty_export_is_named(tmp_path, caplog, text):
    (tmp_path / "empty.txt").write_text(text)
    jatlas.inspect([TABLES / "articles.csv", tmp_path / "empty.txt"])
    assert "empty.txt holds no records" in caplog.text


def test_the_records_are_shown_as_they_were_read():
    papers = pl.DataFrame(
        {
            "journal": ["GUT", "Gut", "Gut"],
            "year": [2020, 2020, None],
            "title": [MOSS, MOSS, "Erratum"],
            "doi": ["10.1234/A", None, None],
            "authors": ["Varn, Tilda; Per Olm", None, None],
            "cited journals": ["Gut; Lung", None, None],
        }
    )
    records = inspected(papers)[0].records
    assert records.columns[:6] == ["journal", "year", "title", "doi", "authors", "references"]
    assert records.drop("file").rows() == [
        ("GUT", 2020, MOSS, "10.1234/a", "Tilda Varn;Per Olm", 2, "kept", None),
        ("Gut", 2020, MOSS, None, None, 0, "merged", "repeats of other records"),
        ("Gut", None, "Erratum", None, None, 0, "left out", "errata"),
    ]


def test_merged_names_are_counted_and_still_serve_as_a_thesaurus(tmp_path):
    papers = pl.DataFrame(
        {
            "journal": ["Moss Studies"] * 4 + ["Moss Stud"] * 3,
            "authors": ["Varn, Tilda"] * 5 + ["Varn, T"] * 2,
            "cited journals": ["MOSS ST"] * 6 + [None],
        }
    )
    merged = jatlas.inspect(papers).merged
    assert merged["name", "count"].rows() == [("MOSS ST", 6), ("Moss Stud", 3), ("T Varn", 2)]
    merged.write_csv(tmp_path / "merged.csv")
    assert jatlas.inspect(papers, thesaurus=tmp_path / "merged.csv").files["format"].str.contains("thesaurus").any()


@pytest.mark.parametrize("folder", ["exports", "archaeology", "economics", "usage", "editors", "networks", "pubmed"])
def test_the_books_of_real_files_balance_without_a_false_alarm(data, folder):
    with jatlas.Watch() as watch:
        found, notices = inspected(data / folder)
    assert not {notice.kind for notice in watch.notices} & {"implausible", "field_not_read", "no_records"}
    assert notices.keys() <= {"repeats of other records"}
    counted = found.counts.filter(what="articles")["count"].sum()
    assert len(found.records.filter(outcome="kept")) == counted
    if folder == "archaeology":  # Each has its own accession number, though two DOIs are given twice.
        assert counted == 6000
