import csv
import gzip
import re
from collections import Counter

import polars as pl
import pytest

import jatlas
from jatlas import JatlasError
from jatlas.cli import main
from jatlas.report.pages import portfolio_page
from tests.analysis.writing import articles, atlas, titled

PAPERS = """doi,journal,year,title
10.9000/1,Amber Heart Letters,2020,A valve for every season of the year
10.9000/1,AMBER HEART LETTERS,2020,A valve for every season of the year
,Amber Heart Letters,2020,A Valve for Every Season of the Year
10.9000/2,Birch Heart Letters,2021,Pulse
10.9000/3,Amber Eye Letters,,Lens
10.9000/4,Tiny,2021,Retina
10.9000/5,Elsewhere,2021,Something that is quite different
,Elsewhere,2021,Something that is quite different
10.9000/6,Birch Heart Letters,2021,Erratum: Pulse
10.9000/7,,2021,A book
10.1000/0.0,Unrecognisable,,
10.9000/8,Aloof,2019,Silence
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("portfolio")


@pytest.fixture(scope="module")
def mapped(folder):
    aloof = pl.DataFrame({"doi": ["10.1000/x"], "journal": "Aloof", "year": 2000, "title": "Xyzzy"}).cast(
        {"year": pl.Int64}
    )
    tables = articles(titled("heart", 6) | titled("eye", 4), 2000, 0), articles({"Tiny": "eye"}, 2000, 1, each=3), aloof
    return atlas(folder, "atlas", pl.concat(tables))


@pytest.fixture(scope="module")
def found(folder, mapped):
    (folder / "papers.csv").write_text(PAPERS)
    return mapped.portfolio(folder / "papers.csv")


def test_each_publication_is_counted_once_or_listed(found):
    assert found.communities.select("community", "publications", "share", "atlas_share").rows() == [
        pytest.approx((1, 3, 0.6, 0.6)),
        pytest.approx((2, 2, 0.4, 0.4)),
    ]
    assert found.communities["publications"].sum() + len(found.unplaced) + found.duplicates == 12
    assert found.duplicates == 3


def test_years_come_from_the_record_or_the_atlas_or_are_null(found):
    assert found.years.drop("label").rows() == [(2000, 1, 1), (2020, 1, 1), (2021, 1, 1), (2021, 2, 1), (None, 2, 1)]


def test_a_small_journal_is_placed_by_its_related_journals(found):
    assert found.journals.filter(~pl.col("mapped")).select("journal", "community").rows() == [("Tiny", 2)]


def test_a_bare_list_is_placed_by_the_articles_that_the_atlas_holds(folder, mapped):
    (folder / "list.txt").write_text("10.1000/0.0\n10.9000/1\n10.9000/2\nto follow\n")
    found = mapped.portfolio(folder / "list.txt")
    assert (found.communities["publications"].sum(), len(found.unplaced), found.duplicates) == (1, 3, 0)
    assert found.unplaced["id"][-1].endswith('list.txt, row 4: "to follow"')


def test_what_is_not_placed_has_its_reason(found):
    assert dict(found.unplaced.select("id", "reason").rows()) == {
        "10.9000/5": "the journal is not in the atlas",
        "10.9000/6": "not a publication: errata",
        "10.9000/7": "it is not among the atlas's articles; give its journal in a column journal",
        "10.9000/8": "the journal is related to no mapped journal",
    }


def test_the_order_of_the_records_changes_nothing(folder, mapped, found):
    pl.read_csv(folder / "papers.csv").reverse().write_csv(folder / "reversed.csv")
    again = mapped.portfolio(folder / "reversed.csv")
    assert all(getattr(again, name).equals(getattr(found, name)) for name in ("communities", "years", "journals"))
    assert again.unplaced[:-1].equals(found.unplaced[:-1])


def test_a_portfolio_wholly_outside_the_atlas_is_all_listed(folder, mapped):
    (folder / "outside.csv").write_text("journal,title\nElsewhere,One\n")
    found = mapped.portfolio(folder / "outside.csv")
    assert (len(found.communities), len(found.unplaced)) == (0, 1)


def test_a_file_without_publications_is_refused(folder, mapped):
    (folder / "empty.csv").write_text("journal,title\n")
    with pytest.raises(JatlasError):
        mapped.portfolio(folder / "empty.csv")


def test_a_journal_without_a_link_is_no_community_and_boards_have_no_share_of_articles(tmp_path):
    (tmp_path / "boards.csv").write_text("journal,editor\nAlpha,Ann Lee\nBeta,Ann Lee\nHermit,Bo Quist\n")
    (tmp_path / "papers.csv").write_text("journal,title\nAlpha,One\nHermit,Two\n")
    found = jatlas.build(editors=tmp_path / "boards.csv").portfolio(tmp_path / "papers.csv")
    assert found.communities.drop("label").to_dicts() == [{"community": 1, "publications": 1, "share": 1}]
    assert found.unplaced.select("journal", "reason").rows() == [
        ("Hermit", "the journal is related to no mapped journal")
    ]
    page = portfolio_page(found)
    assert "Share of those placed" in page
    assert "Share of the atlas" not in page


SUBJECTS = """journal,issn,subjects
Amber Heart Letters,,Cardiology; Surgery
Birch Heart Letters,,Cardiology
Cedar Eye Letters,,Optics
Elsewhere,0028-0836,Surgery
"""


def test_by_subject_a_publication_counts_in_full_and_in_parts_even_outside_the_atlas(folder, mapped, found):
    (folder / "subjects.csv").write_text(SUBJECTS)
    counted = mapped.portfolio(folder / "papers.csv", subjects=folder / "subjects.csv")
    assert counted.subjects.rows() == [  # Of 8 publications, for one is an erratum. The atlas has 254 articles.
        ("Cardiology", 3, 3 / 8, 2, 2, 50 / 254),
        ("Surgery", 3, 3 / 8, 2, 2, 25 / 254),
        (None, 4, 4 / 8, 4, 3, 179 / 254),
    ]
    assert counted.journals.row(0, named=True)["subjects"] == ["Cardiology", "Surgery"]
    assert counted.unplaced.filter(journal="Elsewhere")["subjects"].to_list() == [["Surgery"]]
    assert counted.communities.equals(found.communities)
    assert found.subjects is None


def test_a_list_without_any_journal_of_the_atlas_counts_by_issn(mapped):
    subjects = pl.DataFrame({"journal": ["Elsewhere"], "issn": ["0028-0836"], "subjects": ["Surgery"]})
    papers = pl.DataFrame({"journal": ["Under another name"], "issn": ["0028-0836"], "title": ["One"]})
    assert mapped.portfolio(papers, subjects=subjects).subjects["subject", "publications"].rows() == [("Surgery", 1)]
    with pytest.raises(JatlasError, match="gives no journal a subject"):
        mapped.portfolio(papers, subjects=subjects.select(subject="subjects"))


def test_the_command_prints_the_subjects_and_asks_for_their_list(field, field_atlas, tmp_path, capfd):
    def run(*options):
        with pytest.raises(SystemExit):
            main(["portfolio", str(tmp_path), str(field / "articles.csv"), *options])
        return capfd.readouterr()

    field_atlas.save(tmp_path)
    assert "Give one with --subjects" in run("--table", "subjects").err
    listed = "--subjects", str(field / "subjects.csv")
    assert "By subject" in run(*listed).out
    table = pl.read_csv(run(*listed, "--table", "subjects", "--format", "csv").out.encode())
    assert table["fractional"].sum() == pytest.approx(542)


def test_on_real_data_journals_outside_the_atlas_get_the_subjects_of_their_nlm_ids(data, mapped):
    with gzip.open(data / "pubmed" / "pubmed21n1298.xml.gz", "rt", encoding="utf-8") as file:
        journals = re.findall(
            r"<MedlineTA>(.*?)<.*\s*<NlmUniqueID>(.*?)<.*\s*<ISSNLinking>(.*?)<", file.read(10_000_000)
        )
    listed = data / "subjects" / "nlm-broad-subjects.tsv"
    with listed.open(encoding="utf-8") as file:
        subjects = {row["nlm_id"]: row["broad_subjects"].split("|") for row in csv.DictReader(file, delimiter="\t")}
    expected = Counter(subject for _, nlm_id, _ in journals for subject in subjects.get(nlm_id, [None]))
    papers = (
        pl.DataFrame(journals, ["journal", "nlm_id", "issn"], orient="row").drop("nlm_id").with_row_index("pmid", 1)
    )
    assert len(expected) > 50
    assert dict(mapped.portfolio(papers, subjects=listed).subjects["subject", "publications"].rows()) == expected


def test_a_tally_counts_in_full(mapped):
    tally = pl.DataFrame({"journal": ["Amber Heart Letters", "Amber Eye Letters"], "year": 2020, "count": [30, 12]})
    counted = mapped.portfolio(tally)
    assert (counted.communities["publications"].to_list(), counted.duplicates) == ([30, 12], 0)


def test_the_doi_and_the_pmid_of_an_article_count_once(tmp_path):
    known = articles(titled("heart", 3), 2000, 0).with_columns(pmid=pl.int_range(pl.len()) + 31_000_000)
    dois, pmids = ("; ".join(map(str, known[key][:2])) for key in ("doi", "pmid"))
    counted = atlas(tmp_path, "atlas", known).portfolio(pl.DataFrame({"Grant": ["A"], "DOI": dois, "PMID": pmids}))
    assert (counted.journals["publications"].sum(), counted.duplicates) == (2, 2)
