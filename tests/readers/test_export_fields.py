"""Each field under the names and separators that vendors give it."""

import json
from pathlib import Path

import pytest

from jatlas.corpus.stacking import current_records, stacked
from tests.readers.helpers import delimited, filled, one, parse, refusal

CASES = Path(__file__).parents[1] / "cases"
MOSS, WALLS, SLOWLY = "Journal of Moss Studies", "Cushions on old walls", "Cushions grow slowly."
NUMBERED = [f"Growth of cushions on old walls number {number}" for number in (1, 2)]


def people(records):
    rows = records.authors.select("surname", "given", "name").rows()
    return [name or f"{surname}/{given}" for surname, given, name in rows]


def table(**cells):
    return delimited([list(cells), list(cells.values())])


def ris(**tags):
    return "".join(f"{tag}  - {value}\n" for tag, value in tags.items()) + "ER  - \n"


ARTICLES = {
    "springer.csv": {"title": NUMBERED, "doi": ["10.1234/m1", "10.1234/m2"]},
    "covidence-year.csv": {"year": [2020]},
    "ebsco-doi.ris": {"doi": ["10.1234/m1"]},
    "ris-fields-before-ty.ris": {"abstract": [SLOWLY], "year": [2020]},
    "latex-symbols.bib": {"title": ["Equilibria of 2×2 games with ±1 payoffs"]},
    "wos-series-title.txt": {"journal": ["Lecture Notes in Bryology"] * 3, "abbreviations": [["LECT NOTES BRYOL"]] * 3},
    "publish-or-perish.csv": {"journal": []},
    "csl.json": {"journal": [MOSS], "title": [WALLS]},
    "zotero-better-bibtex.json": {"journal": [MOSS], "title": [WALLS], "year": [2020], "abstract": [SLOWLY]},
    "ris-special-issue.ris": {"journal": [MOSS]},
    "wos-bibtex-wrapped-brace.bib": {"abstract": ["We measure the set {wet walls} over ten years.", None]},
    "endnote.enw": {"journal": [MOSS], "title": [WALLS], "year": [2020]},
    "endnote.xml": {"journal": [MOSS], "title": [WALLS], "year": [2020]},
    "refworks.tsv": {"journal": [MOSS], "title": [WALLS], "year": [2020]},
    "ads-journal-macro.bib": {"journal": ["jmoss", MOSS]},
    "scopus-plain-text.txt": {"journal": [MOSS], "title": [WALLS], "abstract": [SLOWLY], "volume": ["9"]},
    "cochrane.txt": {"journal": [MOSS], "title": [WALLS], "abstract": [SLOWLY]},
    "embase-one-field-per-row.csv": {"journal": [MOSS] * 2, "title": [f"{WALLS} 1", f"{WALLS} 2"]},
    "../tables/xml-folder/wrapped.xml": {"pmid": [1, 2]},
}
PEOPLE = {
    "springer.csv": ["Tilda Varn", "Per A. Olm", "Kay Dunn", "Per A. Olm"],
    "scopus-comma-authors.csv": ["Varn/T.N.", "Olm/P.A.", "Dunn/K.", "Eck/R.", "Fell/S."],
    "wos-bibtex-initial.bib": ["Varn/Tilda V", "Olm/Per I"],
    "ampersand-last-author.csv": ["Varn/Tilda", "Dunn/Kay", "Eck/Rolf"],
    "bibtex-comma-authors.bib": ["Varn/T", "Olm/P", "Dunn/KL"],
    "zotero-better-bibtex.json": ["Varn/Tilda"],
    "refworks.tsv": ["Varn/T.", "Olm/P."],
}


@pytest.mark.parametrize("name", ARTICLES)
def test_the_articles_of_each_case(name):
    articles = one(CASES / "exports" / name).articles
    assert articles.select(list(ARTICLES[name])).to_dict(as_series=False) == ARTICLES[name]


@pytest.mark.parametrize("name", PEOPLE)
def test_the_people_of_each_case(name):
    assert people(one(CASES / "exports" / name)) == PEOPLE[name]


def test_namesakes_in_openalex_keep_their_own_ids():
    authors = one(CASES / "exports/openalex-2026-headers.csv").authors
    assert authors["author_id"].to_list() == [f"openalex:A{number}" for number in (1, 2, 3, 4)]


def test_bibliometrix_parts_references_without_a_space():
    cited = one(CASES / "exports/bibliometrix-table.csv").references
    assert cited["cited_journal"].to_list() == ["LICHEN REV", "J MOSS STUD", "FERN LETT", "J MOSS STUD", "FERN LETT"]
    assert cited["cited_doi"][1].endswith("3.0.co;2-8")


def test_bibliometrix_keeps_the_references_of_other_databases():
    scopus = ["OLM P., WET WALLS, LICHEN REVIEW, 3, PP. 4-9, (2001)", "ECK R., RAIN, FERN LETTERS, 5, (2019)"]
    rows = [["SO", "CR", "DB"], [MOSS, ";".join(scopus), "SCOPUS"], [MOSS, "W12345;W23456", "OPENALEX"]]
    cited = parse(delimited(rows)).references
    assert cited["text"].to_list() == [*scopus, None, None]
    assert cited["cited_id"].to_list() == [None, None, "W12345", "W23456"]
    assert cited["cited_journal"].count() == 0


def test_a_semicolon_before_the_volume_parts_no_references():
    cited = ["Olm P. Walls. Gut. 2001;3:4-9.", "Eck R. Rain. Cell. 2002; 14(2):1"]
    assert parse(table(journal=MOSS, title=WALLS, references="; ".join(cited))).references["text"].to_list() == cited


@pytest.mark.parametrize(
    "header",
    [
        "Document Title,Publication Title,Publication Year,DOI,Authors,IEEE Terms",
        "Title,pubtitle,pubdate,digitalObjectIdentifier,Authors,identifierKeywords",
        "title,source,publicationDate,doi,contributors,subjects,longDBName",
        "TI,JN,YR,DO,AU,keywords",
        "Title,Source title,Date of Publication,DOI,Author Names,Emtree Medical Index Terms",
        "dc:title,prism:publicationName,prism:coverDate,prism:doi,dc:creator,authkeywords",
    ],
)
def test_the_headers_of_vendors(header):
    records = parse(delimited([header.split(","), [WALLS, MOSS, "2020-03-01", "10.1234/m1", "Varn, T.", "moss, wall"]]))
    expected = {"title": WALLS, "journal": MOSS, "year": 2020, "doi": "10.1234/m1", "keywords": ["moss", "wall"]}
    assert (filled(records.articles), people(records)) == (expected, ["Varn/T."])


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("T Varn, P Olm", ["T Varn", "P Olm"]),
        ("T Varn, PA Olm, K Dunn…", ["T Varn", "PA Olm", "K Dunn"]),
        ("T Varn, P Olm, ...", ["T Varn", "P Olm"]),
        ("Varn T, Olm PA, et al.", ["Varn T", "Olm PA"]),
        ("Varn, Tilda, Olm, Per", ["Varn/Tilda", "Olm/Per"]),
        ("Varn,T.,Olm,P.", ["Varn/T.", "Olm/P."]),
        ("Varn, Tilda and Olm, Per", ["Varn/Tilda", "Olm/Per"]),
        ("Varn, T., Jr., Olm, P., and Eck, R.", ["Varn/T.", "Olm/P.", "Eck/R."]),
        ("Varn, T.; Olm, P.; and Eck, R.", ["Varn/T.", "Olm/P.", "Eck/R."]),
        ("Tilda Varn; Per Olm and Rolf Eck", ["Tilda Varn", "Per Olm", "Rolf Eck"]),
        ("Varn, T.; Moss and Fern Study Group", ["Varn/T.", "Moss and Fern Study Group"]),
        ("Varn, Tilda (Dept of Moss, Oslo; Bergen); Olm, Per", ["Varn/Tilda", "Olm/Per"]),
        ("Varn Olm, Tilda Kay", ["Varn Olm/Tilda Kay"]),
        ("Varn Olm, Tilda K.", ["Varn Olm/Tilda K."]),
        ("Varn Jr., Per A.", ["Varn/Per A."]),
        ("Varn O., Tilda K.; Eck, R.", ["Varn O./Tilda K.", "Eck/R."]),
        ("Varn, III, Per; Olm, V, T.", ["Varn/Per", "Olm/T. V"]),
        ("VAN ECK, KAY LEE; OLM, PER", ["VAN ECK/KAY LEE", "OLM/PER"]),
    ],
)
def test_lists_of_authors(cell, expected):
    assert people(parse(table(journal=MOSS, authors=cell))) == expected


def test_the_column_tells_two_people_from_a_double_surname():
    def count(*cells):
        return len(parse(delimited([["journal", "authors"], *([MOSS, cell] for cell in cells)])).authors)

    assert count("Tilda Varn, Per Olm", "Kay Dunn, Rolf Eck, Per Olm") == 5
    assert count("Varn Olm, Tilda Kay", "Dunn, Kay and Eck, Rolf", "Dunn, K., Eck, R.") == 5


def test_glued_names_keep_their_prefixes():
    names = ["XiaoMing Du", "Kay McDunn", "Per DeOlm", "Éva Le", "Rolf MacEck"]
    cells = {"Item Title": WALLS, "Item DOI": "", "Publication Title": MOSS, "Authors": "".join(names)}
    assert people(parse(table(**cells))) == names


def chapter_in_each_format(series):
    item = {"title": WALLS, "type": "chapter", "container-title": "Stones", "collection-title": series}
    return [
        ris(TY="CHAP", TI=WALLS, T2="Stones", T3=series),
        f"@incollection{{a,\n title = {{x}}, booktitle = {{Stones}}, series = {{{series}}}}}",
        f"%0 Book Section\n%T x\n%B Stones\n%S {series}\n",
        f"RT Book, Section\nT1 x\nT2 Stones\nT3 {series}\n",
        f"PT B\nTI x\nSO Stones\nSE {series}\nDT Article; Book Chapter\nER\n",
        table(**{"Item Type": "bookSection", "Publication Title": "Stones", "Series": series}),
        table(
            **{"Item Title": "x", "Publication Title": "Stones", "Book Series Title": series, "Content Type": "Chapter"}
        ),
        json.dumps([item]),
        json.dumps(
            {"DOI": "10.1234/a", "type": "book-chapter", "container-title": [*filter(None, [series]), "Stones"]}
        ),
        json.dumps([{"data": {"itemType": "bookSection", "bookTitle": "Stones", "series": series}}]),
    ]


def test_a_chapter_belongs_to_its_series_and_never_to_its_book():
    for text in chapter_in_each_format("Wall Notes"):
        assert parse(text).articles["journal"].to_list() == ["Wall Notes"], text
    for text in chapter_in_each_format(""):
        assert parse(text).skipped["reason"].to_list() == ["names no journal, only a book or a site"], text


@pytest.mark.parametrize(
    ("text", "journal"),
    [
        (ris(TY="JOUR", T2=MOSS, JO="J. Moss Stud."), MOSS),
        (ris(TY="JOUR", JO="Moss", T2="Moss and lichen on city walls"), "Moss"),
        (ris(TY="JOUR", JO=MOSS, T3="Special Issue on Walls", SN="1234-5679"), MOSS),
        (ris(TY="CONF", BT="Meeting on Moss", T3="MM '23"), "Meeting on Moss"),
        (ris(TY="CONF", T2="Meeting on Moss", T3="Wall Notes", SN="1234-5679"), "Wall Notes"),
        ("@article{a,\n journal = {\\apj}}", "Astrophysical Journal"),
        (table(journal=MOSS, title=WALLS, type="Book Review"), MOSS),
        (table(journal=MOSS, title=WALLS, type="Report"), MOSS),
        (table(journal=MOSS, title=WALLS, SE="0.12"), MOSS),
        (table(journal="", booktitle="Meeting on Moss", title=WALLS), "Meeting on Moss"),
        (table(source=f"{MOSS} (2020) 9:2 (1-7). Date of Publication: 2020", abstract=SLOWLY), MOSS),
        (table(SO=f"{MOSS}. 9(2):1-7, 2020 Mar.", TI=WALLS), MOSS),
        (
            table(journal="Proceedings of the ... Meeting on Moss", title=WALLS),
            "Proceedings of the ... Meeting on Moss",
        ),
        (table(journal="… of Moss Studies", title=WALLS, issn="1234-5679"), None),
        (table(journal="moss.de", title=WALLS, issn="1234-5679"), "moss.de"),
    ],
)
def test_which_field_is_the_journal(text, journal):
    assert parse(text).articles["journal"].to_list() == [journal]


def test_cut_titles_and_hosts_are_skipped_with_their_reason():
    assert one(CASES / "exports/publish-or-perish.csv").skipped["reason"].to_list() == [
        *["has only a part of its journal's title"] * 2,
        "names a web host in place of a journal",
    ]


def test_fields_before_the_type_stay_with_their_own_record():
    records = parse("".join(ris(PY=year, TY="JOUR", JO=MOSS, VL=year) for year in (2001, 2002)))
    assert records.articles.select("year", "volume").rows() == [(2001, "2001"), (2002, "2002")]


@pytest.mark.parametrize(
    "text",
    [
        "PMID- 1\nTI  - a\nJT  - Gut\nSO  - Gut.PMID- 2\nTI  - b\nJT  - Gut\nSO  - Gut.\n",
        "%0 Journal Article\n%T a\n%J Gut%0 Journal Article\n%T b\n%J Gut\n",
        "TITLE,a\nSOURCE TITLE,Gut\nABSTRACT,x\nSOURCE TITLE,Cell\n",
        "Olm P.\na\n(2020) Gut\nSOURCE: Scopus\n\nEck R.\nb\nSOURCE: Scopus\n",
    ],
)
def test_records_that_run_together_are_refused(text):
    assert "this record lacks its" in refusal(text)


def article(pmid=1, version=1, inner="", after=""):
    return (
        f'<PubmedArticle><MedlineCitation><PMID Version="{version}">{pmid}</PMID><Article><Journal><Title>Gut</Title>'
        f"</Journal><ArticleTitle>v{version}</ArticleTitle>{inner}</Article>{after}</MedlineCitation></PubmedArticle>"
    )


@pytest.mark.parametrize(
    "layout", ["{}{}", "<a><b>{}</b><c/><b>{}</b></a>", "<a><PubmedArticleSet>{}{}</PubmedArticleSet></a>"]
)
def test_pubmed_records_are_found_in_any_wrapping(layout):
    assert parse(layout.format(article(1), article(2))).articles["pmid"].to_list() == [1, 2]


def test_what_pubmed_marks_as_wrong_or_absent_is_left_out():
    inner = (
        '<ELocationID EIdType="doi" ValidYN="N">10.1234/wrong</ELocationID>'
        '<ELocationID ValidYN="Y" EIdType="doi">10.1234/right</ELocationID><AuthorList>'
        '<Author ValidYN="N"><LastName>Vran</LastName></Author><Author><LastName>Varn</LastName></Author></AuthorList>'
    )
    other = "<OtherAbstract><AbstractText>Abstract available from the publisher.</AbstractText></OtherAbstract>"
    records = parse(article(inner=inner, after=other * 2))
    assert records.articles.select("doi", "abstract").rows() == [("10.1234/right", None)]
    assert records.authors["surname"].to_list() == ["Varn"]


@pytest.mark.parametrize("files", [[[3, 2]], [[3], [1]], [[1], [3], [2]]])
def test_the_highest_version_counts_in_whichever_file(files):
    read = [parse("".join(article(version=version) for version in versions)) for versions in files]
    assert current_records(stacked(read))[0]["title"].to_list() == ["v3"]


@pytest.mark.parametrize(
    ("pages", "first"), [("127‐129", "127"), ("Article 14", "14"), ("pp. 3-9", "3"), ("N.PAG", None)]
)
def test_the_first_page(pages, first):
    assert parse(ris(TY="JOUR", JO=MOSS, SP=pages)).articles["page"].item() == first


def test_the_type_in_the_bibtex_of_scopus():
    entry = f"@conference{{a,\njournal={{{MOSS}}},\ndocument_type={{Conference Review}},\nsource={{Scopus}},\n}}"
    assert parse(entry).articles["types"].to_list() == [["Conference Review"]]


def test_the_older_table_of_ebsco():
    header = "Article Title,Journal Title,ISSN,Accession Number,Doctype,Subjects,PLink\n"
    article = filled(parse(f'{header}"{WALLS}","{MOSS}",="00166731","17","Erratum","MOSSES; WALLS","x"\n').articles)
    assert (article["types"], article["keywords"], article["issns"]) == (
        ["Erratum"],
        ["MOSSES", "WALLS"],
        ["0016-6731"],
    )


@pytest.mark.parametrize(("database", "count"), [("APA PsycInfo <2021>", 2), ("Embase", 0)])
def test_ovid_gives_the_references_of_psycinfo_in_m1(database, count):
    cited = "Varn, T. (2001). Roofs. Fern Rev., 4(6), 13-14\nM1  - Olm P. Spores. Reed Lett. 1998 Jan;5(1):56-64."
    assert len(parse(ris(TY="JOUR", DB=database, JF=MOSS, M1=cited)).references) == count


def test_endnote_text_with_the_title_before_the_type():
    text = "".join(f"%T {title}\n%0 Journal Article\n%A Varn, Tilda\n%B {MOSS}\n\n" for title in NUMBERED)
    assert parse(text).articles.select("title", "journal").rows() == [(title, MOSS) for title in NUMBERED]


def test_articles_with_nothing_but_references():
    assert len(parse(table(journal=MOSS, year="2020", references="Varn T, 2001, FERN REV, V3, P4")).references) == 1


def test_an_editors_middle_name():
    board = "JOURNAL,FIRST_NAME,MIDDLE_NAME,LAST_NAME\nGut,T,N,Varn\nGut,Per,,Olm\n"
    assert parse(board, "editors").seats["given"].to_list() == ["T N", "Per"]
