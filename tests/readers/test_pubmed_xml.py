import gzip

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from tests.readers.helpers import contents, filled, one, parse, refusal, write
from tests.readers.samples import MEDLINE, pubmed, pubmed_article

BOOK = "<PubmedBookArticle><BookDocument><PMID>5</PMID></BookDocument></PubmedBookArticle>\n"


def test_every_field_is_read_and_no_text_is_lost_at_markup():
    records = parse(pubmed(pubmed_article()))
    assert filled(records.articles) == {
        "doi": "10.1000/abc",
        "pmid": 1,
        "journal": "Genetics",
        "abbreviations": ["Genetics", "Genet."],
        "issns": ["0016-6731", "1943-2631"],
        "nlm_id": "0374636",
        "year": 1998,
        "volume": "12",
        "page": "187",
        "types": ["Journal Article"],
        "title": "Flies",
        "abstract": "AIM: CO2 in Musca. RESULTS: It rose (p < 0.05).",
        "keywords": ["wing"],
        "mesh": ["Animals", "Flies/genetics", "Flies/growth & development"],
    }
    assert [filled(records.authors, row) for row in range(3)] == [
        {"surname": "Ålpha", "given": "Ann B", "orcid": "0000-0002-1825-0097", "affiliation": "Fly Lab, Oslo"},
        {"surname": "Beta", "given": "C"},
        {"name": "The Fly Group", "is_group": True},
    ]
    assert [filled(records.references, row) for row in range(2)] == [
        {"text": "Nature. 1990;1:2", "cited_doi": "10.1000/cited", "cited_pmid": 77},
        {"text": "Gamma D. Cell 3, 4"},
    ]


def test_the_tagged_form_of_a_record_reads_like_its_xml():
    xml, tagged = parse(pubmed(pubmed_article())), parse(MEDLINE)
    assert tagged.articles.drop("abbreviations").equals(xml.articles.drop("abbreviations"))
    assert tagged.authors.equals(xml.authors)


def test_books_are_listed_with_their_line_and_deletions_are_passed_on():
    deleted = '<DeleteCitation><PMID Version="1">8</PMID><PMID>9</PMID></DeleteCitation>'
    records = parse(pubmed(BOOK, pubmed_article(), deleted))
    assert (records.found, records.deleted_pmids, records.articles["pmid"].to_list()) == (2, (8, 9), [1])
    assert records.skipped.rows() == [("line 3", "names no journal")]
    assert set(records.authors["record"]) == set(records.articles["record"])


@pytest.mark.parametrize("size", [257, 1009, 4001])
def test_the_result_does_not_depend_on_where_blocks_end(monkeypatch, size):
    tricky = "<![CDATA[</PubmedArticle> é]]><!-- </PubmedArticle> -->&#x1F41D;"
    text = pubmed(pubmed_article(1, title=tricky), BOOK, pubmed_article(2), "<!-- <PubmedArticle> -->")
    whole = contents(parse(text))
    monkeypatch.setattr("jatlas.readers.bytes.xml_stream.BLOCK", size)
    monkeypatch.setattr("jatlas.readers.bytes.xml_stream.BATCH", size)
    assert contents(parse(text)) == whole


@pytest.mark.parametrize("encoding", ["utf-16", "iso-8859-1"])
def test_the_declared_encoding_counts(encoding):
    text = pubmed(pubmed_article(title="Café"), prologue=f'<?xml version="1.0" encoding="{encoding}"?>')
    assert parse(text.encode(encoding)).articles["title"][0] == "Café"


def test_a_set_without_records_is_empty():
    assert parse("<PubmedArticleSet/>").found == 0


PIECES = [
    *["a", "é", " ", "\n", "\t", ">", '"', "'", "&amp;", "&lt;", "&#233;", "&#x4E2D;", "&#10;", "<b/>", "<?x y?>"],
    *["<i>x</i>", "<b c = 'd>&quot;' e=\"\" >y</b\n>", "<!-- <b> -->", "<![CDATA[<&>]]>"],
]
FAULTS = [
    "<",
    "&",
    "<i>",
    "</i>",
    "&#0;",
    "&#xD800;",
    "&#x;",
    "&nbsp;",
    "<b c>",
    "<b c=d/>",
    "<b c='<'/>",
    "\x01",
    "<!x>",
]


@given(st.lists(st.sampled_from(PIECES), max_size=12))
def test_any_well_formed_text_reads_as_in_libxml2(pieces):
    title = "".join(pieces)
    expected = " ".join(etree.fromstring(f"<t>{title}</t>").xpath("string()").split())
    assert parse(pubmed(pubmed_article(title=title))).articles["title"][0] == (expected or None)


@pytest.mark.parametrize("fault", FAULTS)
def test_what_libxml2_refuses_is_refused_with_its_line(fault):
    text = pubmed(pubmed_article(title=f"a {fault} b"))
    with pytest.raises(etree.XMLSyntaxError):
        etree.fromstring(text.encode())
    assert refusal(text).startswith("file, line 6: the XML")


@pytest.mark.parametrize("kept", [60, 700, -22, -3])
def test_a_file_that_is_cut_anywhere_is_refused(kept):
    assert "cut off" in refusal(pubmed(pubmed_article())[:kept])


def test_entities_read_no_file_and_do_not_multiply(tmp_path):
    private = write(tmp_path, "private.txt", "private words")
    laughs = "".join(f'<!ENTITY e{level + 1} "{f"&e{level};" * 10}">' for level in range(12))
    for declarations in f'<!ENTITY e12 SYSTEM "{private.as_uri()}">', f'<!ENTITY e0 "ha">{laughs}':
        text = pubmed(pubmed_article(title="&e12;"), prologue=f"<!DOCTYPE PubmedArticleSet [{declarations}]>")
        assert "does not expand" in refusal(text)


def test_the_document_type_is_never_loaded(tmp_path):
    dtd = write(tmp_path, "pubmed.dtd", '<!ENTITY known "word">')
    prologue = f'<!DOCTYPE PubmedArticleSet SYSTEM "{dtd.as_uri()}">'
    assert parse(pubmed(pubmed_article(), prologue=prologue)).found == 1
    assert "does not expand" in refusal(pubmed(pubmed_article(title="&known;"), prologue=prologue))


@pytest.mark.parametrize(
    ("name", "counts"), [("pubmed20n0014", (30_000, 30_000, 2_003)), ("pubmed21n1298", (20_788, 20_783, 2_689))]
)
def test_real_files_have_their_counts_and_agree_with_libxml2(data, name, counts):
    path = data / "pubmed" / f"{name}.xml.gz"
    records = one(path)
    assert (records.found, records.articles["pmid"].n_unique(), records.articles["nlm_id"].n_unique()) == counts
    with gzip.open(path) as file:
        start = file.read(20_000_000)  # Past the end of the first block.
    tree = etree.fromstring(start[: start.rindex(b"<PubmedArticle>")] + b"</PubmedArticleSet>")

    def texts(path):
        found = (
            " ".join(filter(None, element.xpath("normalize-space()").split(" "))).strip()
            for element in tree.xpath(path)
        )
        return [text for text in found if text]

    for ours, path in (
        (records.articles["pmid"].cast(pl.String), "*/MedlineCitation/PMID"),
        (records.authors["surname"], "*/*/Article/AuthorList/Author/LastName"),
        (records.references["text"], "descendant::Citation"),
        (
            records.references["cited_pmid"].cast(pl.String),
            "descendant::Reference/ArticleIdList/ArticleId[@IdType='pubmed'][1]",
        ),
    ):
        theirs = texts(path)
        pairs = zip(ours.drop_nulls(), theirs, strict=False)
        assert theirs
        assert [(mine, text) for mine, text in pairs if mine != text and "@" not in text] == []
