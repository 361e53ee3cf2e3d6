import polars as pl
import pytest

from jatlas.corpus.assemble import assemble
from jatlas.errors import JatlasError
from jatlas.settings import Settings
from tests.corpus.builders import articles, cited, corpus_of, counts, table

TITLE = "Sheep and goats in the early Neolithic"


def pubmed(file, *rows, deleted=()):
    return articles(*({"journal": "Gut", **row} for row in rows), file=file, format="PubMed XML", deleted=deleted)


def test_copies_merge_into_the_richest_article():
    first = {"journal": "GUT", "doi": "10.1/a", "title": TITLE.upper(), "keywords": ["Sheep"], "authors": ["Lee, A"]}
    second = {"journal": "Gut", "doi": "10.1/a", "pmid": 7, "title": TITLE, "authors": ["Ann Lee"], "year": 2001}
    third = {"journal": "Gut", "pmid": 7, "abstract": "Bones.", "keywords": ["sheep", "goats"]}
    corpus, private = assemble([articles(row, file=str(n)) for n, row in enumerate([first, second, third])], Settings())
    assert corpus.articles.select("doi", "pmid", "year", "title").rows() == [("10.1/a", 7, 2001, TITLE)]
    assert private.texts.take([0])["abstract"].item() == "Bones."
    keywords, uses = private.texts.keywords()
    assert sorted(keywords[uses.indices]) == ["Sheep", "goats"]
    assert corpus.people["name"].to_list() == ["Ann Lee"]
    assert counts(corpus)["records that repeat another"] == 2


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ({"title": TITLE}, {"title": TITLE.upper() + "."}, 1),
        ({"title": TITLE, "pmid": 1}, {"title": TITLE, "doi": "10.1/a"}, 1),
        ({"title": TITLE, "doi": "10.1/a"}, {"title": TITLE, "doi": "10.1/b"}, 2),
        ({"title": TITLE, "page": "1"}, {"title": TITLE, "page": "90"}, 2),
        ({"title": TITLE, "year": 2000}, {"title": TITLE, "year": 2005}, 2),
        ({"title": "Editorial"}, {"title": "Editorial"}, 2),
        ({"title": "Editorial", "volume": "3", "page": "1"}, {"title": "Editorial", "volume": "3", "page": "1"}, 1),
        ({"id": "WOS:0001"}, {"id": "WOS:0001"}, 1),
        ({"id": "1", "title": "Sheep"}, {"id": "1", "title": "Goats"}, 2),
        ({"doi": "10.1/meeting", "pmid": 1}, {"doi": "10.1/meeting", "pmid": 2}, 2),
    ],
)
def test_which_records_are_one_article(first, second, expected):
    files = [articles({"journal": "Gut", **row}, file=name) for name, row in (("a", first), ("b", second))]
    assert len(corpus_of(*files).articles) == expected


def test_web_of_science_and_scopus_give_one_set_of_citations():
    science = {"journal": "JOURNAL OF ARCHAEOLOGICAL SCIENCE", "abbreviations": ["J ARCHAEOL SCI"]}
    shared = {"journal": "Antiquity", "doi": "10.1/a"}
    wos = ["Ng A, 2001, J ARCHAEOL SCI, V3, P4", "Ng A, 2002, J ARCHAEOL SCI, V4, P9", "Ng A, 1999, NATURE, V1, P1"]
    scopus = [
        "Ng A., Old bones, Journal of Archaeological Science, 3, 1, pp. 4-8, (2001)",
        "Fox B., New bones, Antiquity, 7, pp. 1-9, (2003)",
    ]
    corpus = corpus_of(
        articles(science, shared | {"references": wos}, file="wos"),
        articles(shared | {"references": scopus}, shared | {"doi": "10.1/b", "references": scopus}, file="scopus"),
    )
    assert cited(corpus) == {"JOURNAL OF ARCHAEOLOGICAL SCIENCE": 3, "Antiquity": 2, "NATURE": 1}
    assert corpus.citations["document_id"].n_unique() == 2


def test_pubmed_updates_apply_by_file_name():
    old = {"pmid": 1, "title": "A long first version", "authors": ["Ann Lee"], "references": ["Gut. 2001;3:4"]}
    files = [
        pubmed("a/n3.xml", {"pmid": 3, "title": "Restored"}),
        pubmed("b/n2.xml", {"pmid": 1, "title": "Second"}, deleted=(2, 3)),
        pubmed("c/n1.xml", old, {"pmid": 2}, {"pmid": 3}),
    ]
    corpus = corpus_of(*files)
    assert corpus.articles.select("pmid", "title").rows() == [(1, "Second"), (3, "Restored")]
    assert corpus.authorships.is_empty()
    assert corpus.citations.is_empty()


@pytest.mark.parametrize(
    ("record", "kind"),
    [
        ({"types": ["Published Erratum"]}, "errata"),
        ({"types": ["Correction"]}, "errata"),
        ({"types": ["Retraction of Publication"]}, "retraction notices"),
        ({"types": ["paratext"]}, "front matter"),
        ({"title": "Corrigendum to “Sheep” [J. Ov. 3 (2001) 4]"}, "errata"),
        ({"title": "Author Correction: Sheep"}, "errata"),
        ({"title": "Correction to: Sheep"}, "errata"),
        ({"title": "Sheep and Goats: Corrigendum"}, "errata"),
        ({"title": "Retraction notice to “Sheep”"}, "retraction notices"),
        ({"title": "Editorial Board"}, "front matter"),
        ({"title": "Frontmatter of Econometrica 91 Iss. 3"}, "front matter"),
        ({"title": "Index to Volume 12"}, "front matter"),
        ({"title": "Correction of myopia in sheep"}, None),
        ({"title": "Correction-free estimators"}, None),
        ({"title": "Retraction of the clot"}, None),
        ({"title": "Index funds and prices"}, None),
        ({"title": "Editorial boards and citations"}, None),
        ({"types": ["Journal Article", "Retracted Publication"]}, None),
    ],
)
def test_notices_are_left_out_and_counted(record, kind):
    corpus = corpus_of(articles({"journal": "Gut", "authors": ["Ann Lee"], **record}))
    assert len(corpus.articles) == len(corpus.authorships) == (kind is None)
    assert kind is None or counts(corpus)[f"{kind} left out"] == 1


def test_years_filter_articles_citing_documents_and_dated_boards():
    corpus = corpus_of(
        articles({"journal": "A", "year": 2000, "id": "old"}, {"journal": "A", "year": 2010, "id": "new"}),
        table(
            "citations",
            *({"citing_id": name, "cited_journal": "A"} for name in ("old", "new")),
            *({"citing_id": str(year), "citing_year": year, "cited_journal": "A"} for year in (2001, 2011)),
        ),
        table("seats", *({"journal": "A", "name": "Ann Lee", "year": year} for year in (2000, 2010, None))),
        years=(2005, 2015),
    )
    assert corpus.articles["id"].to_list() == ["new"]
    assert corpus.citations.select("document_id", "journal_id", "year").rows() == [(0, 0, 2010), (1, None, 2011)]
    assert corpus.seats["year"].to_list() == [None, 2010]


def test_years_need_articles_with_years():
    with pytest.raises(JatlasError, match="no years"):
        corpus_of(articles({"journal": "A"}), years=(2000, 2001))


def test_a_table_of_citations_does_not_double_references():
    corpus = corpus_of(
        articles({"journal": "Gut", "doi": "10.1/a", "references": ["Gut. 2001;3:4", "Gut. 2002;4:5"]}),
        table("citations", {"citing_doi": "10.1/a", "cited_journal": "Gut", "count": 2}),
    )
    assert cited(corpus) == {"Gut": 2}


def test_a_book_cites_without_being_an_article():
    corpus = corpus_of(articles({"title": "A book", "references": ["Gut. 2001;3:4"]}, {"journal": "Gut"}))
    assert len(corpus.articles) == 1
    assert corpus.citations.select("document_id", "journal_id", "source_id").rows() == [(1, None, 0)]


def test_related_articles_lead_to_articles_or_journals():
    related = table(
        "related",
        {"pmid": 1, "rank": 1, "neighbour": 2, "score": 9.0},
        {"pmid": 1, "rank": 2, "neighbour": 50, "score": 8.0, "journal": "Gut"},
        {"pmid": 1, "rank": 3, "neighbour": 51, "score": 7.0, "journal": "Lung"},
        {"pmid": 99, "rank": 1, "neighbour": 1, "score": 7.0},
    )
    _, private = assemble([pubmed("a", {"pmid": 1}, {"pmid": 2}), related], Settings())
    assert private.related.rows() == [(0, 1, 1, 0, 9.0), (0, 2, None, 0, 8.0), (0, 3, None, None, 7.0)]


def test_the_audit_gives_each_files_coverage():
    records = articles(
        {"journal": "A", "abstract": "Text", "authors": ["Ann Lee"]}, {"journal": "A", "authors": ["Bo Ek"]}
    )
    files = corpus_of(records).audit.files
    assert files.select(pl.exclude("file", "format")).rows() == [(2, 0, 0.5, 1.0, 0.0)]
