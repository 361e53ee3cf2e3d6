"""Tables of grants and tallies, whose rows are not single publications."""

import pytest

from jatlas.readers import read
from tests.readers.helpers import parse, refusal, write


def ids(text):
    return parse(text, "publications", "list.csv").articles["doi", "pmid"].rows()


@pytest.mark.parametrize("header", ["DOI", "DOIs", "PMID/DOI", "Links", "Publication"])
@pytest.mark.parametrize("between", ["; ", ";", ", ", "\n", " and "])
def test_every_id_of_a_cell_is_read(header, between):
    cell = between.join(["10.5555/a", "https://doi.org/10.5555/b", "10.5555/c"])
    assert ids(f'Grant,{header}\nA-1,"{cell}"\nA-2,10.5555/d\n') == [(f"10.5555/{end}", None) for end in "abcd"]


def test_a_doi_beside_a_pmid_is_one_publication():
    text = "Title,PMID,DOI\nOn moss,11,10.5555/a\nA grant,12; 13,\nOn ferns,10.5555/b,\n"
    assert parse(text, "publications").articles["title", "doi", "pmid"].rows() == [
        ("On moss", "10.5555/a", 11),
        (None, None, 12),
        (None, None, 13),
        ("On ferns", "10.5555/b", None),
    ]


def test_every_doi_of_a_line_of_references_is_read():
    text = "Varn T. On moss. Gut 2020 7 8. doi: 10.5555/a. See also Olm P, 2021, doi:10.5555/b\n10.5555/c\n"
    assert ids(text) == [(f"10.5555/{end}", None) for end in "abc"]


@pytest.mark.parametrize("end", ["/?from_term=moss", "?dopt=Abstract", "/#affiliation-1"])
def test_a_link_to_pubmed_may_go_on(end):
    assert ids(f"Grant,PMID\nA-1,https://pubmed.ncbi.nlm.nih.gov/31234567{end}\n") == [(None, 31234567)]


@pytest.mark.parametrize("header", ["count", "Publications", "Record Count", "Number of articles"])
def test_a_count_repeats_its_row(header):
    records = parse(f"journal,year,{header}\nGut,2020,3\nCell,2020,0\nGut,2021,1\n", "publications")
    assert records.articles["journal", "year"].rows() == [("Gut", 2020)] * 3 + [("Gut", 2021)]
    assert not records.notices


def test_a_count_beside_an_article_is_of_something_else():
    assert ids("doi,count\n10.5555/a,3\n") == [("10.5555/a", None)]


@pytest.mark.parametrize(
    ("cell", "said"), [("", "row 4: the number"), ("1.5", "row 4: "), ("-1", "row 4: "), ("3000000", "add up")]
)
def test_a_wrong_count_is_refused(cell, said):
    assert said in refusal(f"journal,count\nGut,1\nBrain,2\nCell,{cell}\n", "publications")


def test_numbers_under_other_headers_are_pointed_out():
    [notice] = parse("journal,2019,2020\nGut,3,4\nCell,1,0\n", "publications").notices
    assert 'the numbers under "2019", "2020" were not read' in str(notice)


@pytest.mark.parametrize("beside", ["authors", "title"])
def test_a_count_that_is_not_taken_for_publications_is_pointed_out(beside):
    records = parse(f"journal,{beside},Count\nGut,Tilda Varn,4\nCell,Per Olm,2\n", "publications")
    assert len(records.articles) == 2
    assert any('the numbers under "Count" were not read' in str(notice) for notice in records.notices)


def test_the_ids_that_a_download_did_not_find_are_no_input(tmp_path):
    write(tmp_path, "pubmed-ids-to-check.csv", "entry,problem,pmids\n999,not found,\n")
    write(tmp_path, "articles.csv", "journal,title,year\nGut,On moss,2020\n")
    assert len(read(tmp_path)) == 1


def test_web_of_sciences_analysis_of_results_is_a_tally():
    text = "Publication Titles\tRecord Count\t% of 3\nGUT\t2\t66.667\nCELL\t1\t33.333\n"
    assert parse(text, "publications").articles["journal"].to_list() == ["GUT", "GUT", "CELL"]
