import csv
import gzip
from dataclasses import replace
from xml.etree import ElementTree

import polars as pl
import pytest
import xlsxwriter

from jatlas import CancelledError, InputError, JatlasError, Watch, fetch_pubmed
from tests.fetch.helpers import GENETICS, assert_complete, assert_unfinished, many, numbers
from tests.fetch.standins.eutils import Article
from tests.fetch.standins.server import ALWAYS, Reply
from tests.fetch.standins.world import Paper

SICI = "10.5555/(SICI)1234-5678(199701)15:1<3::AID-X2>3.0.CO;2-#"
PAPERS = [
    *many(9),
    Paper(10, GENETICS, odd_doi=SICI),
    Paper(11, GENETICS, odd_doi="10.5555/twice"),
    Paper(12, GENETICS, odd_doi="10.5555/twice"),
    Paper(13, GENETICS, odd_doi="10.5555/p1.suppl"),
    Paper(14, GENETICS, odd_doi='10.5555/a[1]"OR"*b'),
    Paper(31234567, GENETICS),
]


@pytest.fixture(autouse=True)
def loaded(services):
    services.load(PAPERS)


def to_check(download):
    with download.tables[0].open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))[1:]


@pytest.mark.parametrize(
    "text",
    [
        "1\n2\n\n31234567\n2\n",
        "PMID\r\n1\r\n2\r\n31234567.0\r\n",
        "1, 2, 31234567",
        "PMID: 1\nhttps://doi.org/10.5555/P2\nhttps://pubmed.ncbi.nlm.nih.gov/31234567/\n",
        "doi:10.5555/p1.\nhttps://www.example.org/doi/10.5555/p2/full?from=mail\n10.5555%2Fp31234567\n",
        "Grant;PMID;DOI\nA-1;1;\nA-1;;10.5555/p2\nB-7;31234567;10.5555/p31234567\nB-8;1;\n",
        'Report of 2020\nGrant,PMID/DOI\nA-1,1\nA-2,10.5555/p2\nA-3,"31,234,567"\n',
        "Grant,Year,Publication\nA-1,5,10.5555/p1\nA-2,6,Genetics 7 8. doi: 10.5555/p2\nA-3,9,PMID: 31234567\n",
        "Grant,PMID\nA-1,1; 31234567\nA-2,10.5555/p2\n",
        "Grant,DOI,Publications\nA-1,10.5555/p1; 10.5555/p2;10.5555/p31234567,3\n",
        "Grant,Link\nA,https://doi.org/10.5555/p1\nB,10.5555/p2\nC,https://pubmed.ncbi.nlm.nih.gov/31234567/?from=7\n",
        "Test A. On cells. Genetics. 2020;1:1. doi: 10.5555/p1.\nhttp://dx.doi.org/10.5555/p2\n31234567\n",
    ],
)
def test_lists_as_people_save_them(tmp_path, out, text):
    encoding = "utf-16" if "\r" in text else "utf-8-sig"
    (listed := tmp_path / "list.csv").write_bytes(text.encode(encoding))
    download = fetch_pubmed(out, ids=listed)
    assert (numbers(out), download.gaps, download.tables) == ([1, 2, 31234567], (), ())


def test_a_workbook_a_frame_and_single_ids(tmp_path, out):
    pl.DataFrame({"Grant": ["A", "B"], "PubMed ID": [31234567.0, 1]}).write_excel(book := tmp_path / "funded.xlsx")
    fetch_pubmed(out, ids=[str(book), pl.DataFrame({"doi": ["10.5555/p2"]}), 3, " 4", "https://doi.org/10.5555/p5"])
    assert numbers(out) == [1, 2, 3, 4, 5, 31234567]


def test_a_workbook_of_grants_with_several_ids_in_a_cell(tmp_path, out):
    grants = {"Grant": ["A", "B", "C"], "PMIDs": ["1\n2", "in press", "3"], "DOI": [None, None, "10.5555/p4"]}
    pl.DataFrame(grants).write_excel(book := tmp_path / "grants.xlsx")
    download = fetch_pubmed(out, ids=book)
    assert numbers(out) == [1, 2]
    assert [(entry[-5:], problem) for entry, problem, _ in to_check(download)] == [
        ("55/p4", "ambiguous"),
        ("row 3", "no id"),
    ]


def test_no_sheet_and_no_stray_number_is_passed_over_in_silence(tmp_path, out):
    sheets = {"Grants": {"Grant": ["A", "B"], "DOI": ["10.5555/p1 10.5555/p2", "7"]}, "More": {"PMID": [3]}}
    with xlsxwriter.Workbook(book := tmp_path / "grants.xlsx") as workbook:
        for name, columns in (sheets | {"Notes": {"To do": ["Ask again"]}}).items():
            pl.DataFrame(columns).write_excel(workbook, name)
    with Watch() as watch:
        [stray] = to_check(fetch_pubmed(out, ids=book))
    assert (numbers(out), stray[0][-5:]) == ([1, 2, 3], "row 3")
    assert [each.facts["sheets"] for each in watch.notices if each.kind == "unused_sheets"] == ['"Notes"']


def test_another_kind_of_id_among_typed_ones_is_listed(out):
    download = fetch_pubmed(out, ids="1, 2, 3, 4, PMC5")
    assert (numbers(out), [row[:2] for row in to_check(download)]) == ([1, 2, 3, 4], [["PMC5", "no id"]])


def test_an_entry_of_a_bare_list_is_shown_where_it_has_no_id(tmp_path, out):
    (listed := tmp_path / "list.txt").write_text("1\nPMC7654321\n\n2\nin press\n3\n")
    entries = [entry for entry, _, _ in to_check(fetch_pubmed(out, ids=listed))]
    assert entries == [f'{listed}, row 2: "PMC7654321"', f'{listed}, row 5: "in press"']


@pytest.mark.parametrize("header", ["PMCID", "PMC ID", "Scopus ID", "Grant No."])
def test_numbers_of_another_kind_are_not_fetched_as_pmids(tmp_path, out, header):
    (listed := tmp_path / "list.csv").write_text(f"{header}\n1\n2\n")
    with pytest.raises(JatlasError, match="are no PMIDs"):
        fetch_pubmed(out, ids=listed)


def test_a_count_of_publications_is_no_pmid(tmp_path, out):
    (listed := tmp_path / "list.csv").write_text("Grant,Publications\nA,3\nB,1\n")
    with pytest.raises(JatlasError, match="PMID"):
        fetch_pubmed(out, ids=listed)


def test_real_dois_with_odd_signs_find_their_records(services, data, tmp_path, out):
    text = gzip.decompress((data / "pubmed/pubmed20n0014.xml.gz").read_bytes()).decode()
    odd = [xml for xml in text.split("<PubmedArticle>")[1:] if "::aid-" in xml or "10.1093/ajcn/32.2.277<" in xml]
    records = [f"<PubmedArticle>{xml.partition('</PubmedArticle>')[0]}</PubmedArticle>" for xml in odd]
    roots = list(map(ElementTree.fromstring, records))
    pmids = [int(root.findtext("*/PMID")) for root in roots]
    dois = [root.findtext("PubmedData/ArticleIdList/ArticleId[@IdType='doi']") or "" for root in roots]
    services.eutils.load([Article(pmid, "", 0, "", "", xml) for pmid, xml in zip(pmids, records, strict=True)])
    (listed := tmp_path / "list.txt").write_text("\n".join(dois))
    download = fetch_pubmed(out, ids=listed)
    single = sorted(pmid for pmid, doi in zip(pmids, dois, strict=True) if doi and dois.count(doi) == 1)
    assert numbers(out) == single
    assert len(single) > 150
    assert [row[:2] for row in to_check(download)] == [["10.1093/ajcn/32.2.277", "ambiguous"]]


def test_signs_in_a_doi_are_no_syntax(out):
    link = "https://doi.org/" + SICI.replace("<", "%3C").replace(">", "%3E").replace("#", "%23")
    assert fetch_pubmed(out, ids=[SICI, link, PAPERS[13].doi]).gaps == ()
    assert numbers(out) == [10, 14]


def test_every_entry_without_a_single_record_is_listed(tmp_path, out):
    rows = [
        ("1", "", ""),
        ("999", "", ""),
        ("", "10.5555/absent", ""),
        ("", "10.5555/p2-", ""),  # The search finds paper 2.
        ("", "10.5555/twice", ""),
        ("3", "10.5555/p4", ""),
        ("998", "10.5555/p5", ""),
        ("6", "10.5555/mistyped", ""),
        ("11", "10.5555/twice", ""),
        ("", "", "=Genetics"),
        ("PMC7", "", ""),
    ]
    (listed := tmp_path / "list.csv").write_text("\n".join(map(",".join, [("PMID", "DOI", "Journal"), *rows])))
    download = fetch_pubmed(out, ids=listed)
    assert numbers(out) == [1, 5, 6, 11]
    expected = [
        ["999", "not found", ""],
        ["10.5555/absent", "not found", ""],
        ["10.5555/p2-", "not found", ""],
        ["10.5555/twice", "ambiguous", "11; 12"],
        ["3 with 10.5555/p4", "ambiguous", "3; 4"],
        ["6 with 10.5555/mistyped", "other DOI", "6"],
        ["'=Genetics", "no id", ""],
        [f"{listed}, row 12", "no id", ""],
    ]
    assert to_check(download) == expected
    assert all(entry.lstrip("'") in " ".join(download.gaps) for entry, *_ in expected)
    again = fetch_pubmed(out, ids=listed)
    assert (again, again.new, download.new) == (download, (), download.files)


def test_a_mended_list_points_to_the_records_of_the_earlier_one(out):
    fetch_pubmed(out, ids=[1, 2])
    with Watch() as watch:
        fetch_pubmed(out, ids=[1, 3])
    assert [each.facts["files"] for each in watch.notices if each.kind == "earlier_files"] == [["pubmed.xml.gz"]]


def test_a_doi_that_is_cited_or_marked_as_wrong_names_no_record(services, out):
    right = '<ArticleIdList><ArticleId IdType="doi">10.5555/p1</ArticleId></ArticleIdList>'
    wrong = PAPERS[1].pubmed.xml.replace("10.5555/p2", "10.5555/p1")
    wrong = wrong.replace("</Article>", '<ELocationID EIdType="doi" ValidYN="N">10.5555/p1</ELocationID></Article>')
    citing = PAPERS[2].pubmed.xml.replace("<ReferenceList>", f"<ReferenceList><Reference>{right}</Reference>")
    changed = replace(PAPERS[1].pubmed, xml=wrong), replace(PAPERS[2].pubmed, xml=citing)
    services.eutils.load([PAPERS[0].pubmed, *changed])
    assert fetch_pubmed(out, ids=["10.5555/p1", 3]).gaps == ()
    assert numbers(out) == [1, 3]


def test_a_doi_that_matches_a_whole_journal_spoils_no_other(services, out):
    services.load([Paper(number, GENETICS, odd_doi=f"10.5555/j.{number}") for number in range(1, 1003)])
    download = fetch_pubmed(out, ids=["10.5555/j.1", "10.5555/j", "10.5555/j.2"])
    assert (numbers(out), to_check(download)) == ([1, 2], [["10.5555/j", "not found", ""]])


def test_a_long_list_is_resumed(services, out):
    services.load(many(450))
    watch = Watch(on_progress=lambda step: step.name == "Fetching records" and step.done and watch.cancel())
    with watch, pytest.raises(CancelledError):
        fetch_pubmed(out, ids=range(1, 451))
    assert_unfinished(out)
    services.eutils.calls.clear()
    fetch_pubmed(out, ids=range(1, 451))
    assert [call.path for call in services.eutils.calls] == ["efetch.fcgi"] * 2
    assert_complete(out, 450)


def test_a_record_that_is_withheld_is_not_called_absent(services, out):
    services.eutils.fail(Reply("<PubmedArticleSet/>"), "efetch", times=ALWAYS)
    with pytest.raises(JatlasError, match="did not deliver 2 records"):
        fetch_pubmed(out, ids=[1, 2])


@pytest.mark.parametrize(
    ("options", "error", "said"),
    [
        ({"ids": "absent.txt"}, InputError, "no such file"),
        ({"ids": []}, JatlasError, "no PMID or DOI"),
        ({"ids": pl.DataFrame({"journal": ["Genetics"]})}, JatlasError, "no PMID or DOI"),
        ({"ids": [999, "10.5555/absent"]}, JatlasError, "2 of 2 entries: 999; 10.5555/absent"),
        ({"ids": 1, "years": 2020}, JatlasError, "fetched whole"),
    ],
)
def test_a_list_that_cannot_serve_leaves_nothing(out, options, error, said):
    with pytest.raises(error, match=said):
        fetch_pubmed(out, **options)
    assert not list(out.glob("*"))
