import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from jatlas.identity.journals.abbreviations import abbreviated_pairs
from jatlas.identity.references.citation_styles import cited_phrases
from tests.corpus.builders import articles, cited, corpus_of, thesaurus

BONE = "Journal of bone research"
JOURNALS = [
    {
        "journal": BONE,
        "abbreviations": ["J Bone Res"],
        "doi": "10.1000/a",
        "pmid": 5,
        "id": "W123456",
        "issns": ["1111-1111"],
    },
    {"journal": "Cancer"},
    {"journal": "Bone research"},
    {"journal": "Environmental Archaeology"},
    {"journal": "Journal of Nerves, Brains, and Minds"},
    {"journal": "Science (New York, N.Y.)"},
]
STYLES = {
    "NLM": "{short}. 2011 Feb 3;46(2):308-14",
    "NLM without pages": "{short}. 2011 Feb 03;6:",
    "Vancouver": "Ng AB, Fox C, et al. Old bones of 1,200 sheep. {short}. 2011;46(2):308-14. doi: 10.9999/x.",
    "Vancouver with a question": "Ng AB. Are bones old? {short} 2011; 46: e308.",
    "Springer": "Ng AB, Fox C (2011) Old bones: a review. {short} 46(2):308–314. https://doi.org/10.9999/x",
    "Springer online": "Ng AB (2011) Old bones. {short}. https://doi.org/10.9999/x",
    "Nature": "Ng, A. B. & Fox, C. Old bones of sheep. {dotted} 46, 308–314 (2011).",
    "Nature without title": "Ng, A. B. et al. {dotted} 46, 308 (2011).",
    "APA": "Ng, A. B., & Fox, C. (2011). Old bones. {full}, 46(2), 308-314.",
    "Harvard": "Ng, A. and Fox, C., 2011. 'Old bones', {full}, vol. 46, no. 2, pp. 308-314.",
    "Chicago": "Ng, Ann, and Carl Fox. 2011. “Old Bones.” {full} 46 (2): 308–14.",
    "Chicago notes": 'Ng, Ann, "Old Bones," {full} 46, no. 2 (March 2011): 308-314.',
    "Econometrica": "Ng, A. (2011): “Old Bones,” {full}, 46, 308–314.",
    "IEEE": 'A. B. Ng and C. Fox, "Old bones," {dotted}, vol. 46, no. 2, pp. 308-314, Feb. 2011.',
    "ACS": "Ng, A. B.; Fox, C. Old Bones of Sheep. {dotted} 2011, 46, 308−314.",
    "Angewandte": "A. B. Ng, C. Fox, {dotted} 2011, 46, 308-314;",
    "Elsevier": "A.B. Ng, C. Fox, Old bones, {dotted} 46 (2) (2011) 308–314.",
    "Scopus 2016": "Ng, A.B., Fox, C., Old bones (2011) {full}, 46 (2), pp. 308-314. , https://doi.org/10.9999/x",
    "Scopus 2023": "Ng A.B., Fox C., Old bones, {dotted}, 46, 2, pp. 308-314, (2011)",
    "Web of Science": "Ng AB, 2011, {capitals}, V46, P308, DOI 10.9999/x",
}


def resolve(*references):
    return cited(corpus_of(articles(*JOURNALS, {"journal": "Citing", "references": references})))


def in_all_styles(full, short):
    dotted = short.replace(" ", ". ") + "."
    return [style.format(full=full, short=short, dotted=dotted, capitals=short.upper()) for style in STYLES.values()]


@pytest.mark.parametrize("reference", in_all_styles("The Journal of Bone Research", "J Bone Res"), ids=STYLES)
def test_each_style_names_its_journal(reference):
    assert resolve(reference) == {BONE: 1}


def test_spellings_of_a_source_outside_the_corpus_are_one_source():
    assert resolve(*in_all_styles("Animal Health Review", "Anim Health Rev")) == {"Animal Health Review": len(STYLES)}


@pytest.mark.parametrize(
    "reference",
    [
        {"cited_doi": "10.1000/a", "text": "Cancer. 2001;3:4"},
        {"cited_pmid": 5},
        {"cited_id": "W123456"},
        {"cited_issn": "1111-1111"},
        {"cited_journal": "J. Bone Res.", "text": "Something else"},
    ],
)
def test_identifiers_and_fields_come_before_text(reference):
    assert resolve(reference) == {BONE: 1}


@pytest.mark.parametrize(
    ("reference", "journal"),
    [
        ("Ng A. Old bones. Science 2001;3:4", "Science (New York, N.Y.)"),
        (
            "Ng, A. (2001). Old bones. Journal of Nerves, Brains, and Minds, 3, 4.",
            "Journal of Nerves, Brains, and Minds",
        ),
        (
            "Ng, A. (2001). Old bones. Journal of Nerves, Brains and Minds, 3, 4.",
            "Journal of Nerves, Brains, and Minds",
        ),
        ("Ng A, 2001, ENVIRON ARCHAEOL, V3, P4", "Environmental Archaeology"),
        ("Ng A. Bone Disease. Cancer. 2001;3:4", "Cancer"),
    ],
)
def test_awkward_names_are_found(reference, journal):
    assert resolve(reference) == {journal: 1}


@pytest.mark.parametrize(
    "reference",
    [
        "Ng, A. Old bones. Nat. Rev. Cancer 3, 4 (2001).",
        "Ng A. Old bones. Nature reviews. Cancer. 2001;3:4",
        "Ng, A. Old bones. Eur. J. Bone Res. 3, 4 (2001).",
        "Ng A. Cancer. Oncol Lett. 2001;3:4",
        "Ng A. Old bones. J Bone Res B. 2001;3:4",
        "Ng A, 2000, Environmental Archaeology",
        "Ng, A. (2000). Environmental Archaeology. London: Spade Press.",
        "Ng A. The journal of bone research at fifty. Lancet. 2001;3:4",
    ],
)
def test_no_match_is_better_than_a_wrong_one(reference):
    assert not resolve(reference).keys() & {journal["journal"] for journal in JOURNALS}


def test_a_bare_doi_takes_the_source_of_its_stem():
    def told(stem, journal, times):
        return [{"cited_doi": f"{stem}.{journal[0]}{n}", "cited_journal": journal} for n in range(times)]

    bare = {"cited_doi": "10.1000/j.bone.2001.99"}
    assert resolve(*told("10.1000/j.bone", BONE, 5), bare) == {BONE: 6}
    assert resolve(*told("10.1000/j.bone", BONE, 4), bare) == {BONE: 4, None: 1}
    assert resolve(*told("10.1000/j.boneres", BONE, 5), bare) == {BONE: 5, None: 1}
    assert resolve(*told("10.1000/j.bone", BONE, 5), *told("10.1000/j.bone", "Cancer", 1), bare)[None] == 1


def test_cited_identifiers_teach_an_alias():
    references = [{"text": "JBR. 2001;3:4", "cited_pmid": 5}, {"text": "JBR. 2001;3:4", "cited_doi": "10.1000/a"}]
    assert resolve(*references, "JBR. 1990;1:1") == {BONE: 3}
    assert resolve("JBR. 1990;1:1") == {"JBR": 1}


@pytest.mark.parametrize(
    ("name", "title", "expected"),
    [
        ("Am J Physiol", "American Journal of Physiology", True),
        ("Am J Phys", "American Journal of Physics", True),
        ("Am J Phys", "American Journal of Physiology", False),
        ("P NATL ACAD SCI", "Proceedings of the National Academy of Sciences", True),
        ("Q. J. Econ.", "The Quarterly Journal of Economics", True),
        ("MEDITERR ARCHAEOL AR", "Mediterranean Archaeology & Archaeometry", True),
        ("ENERG ECON", "Energy Economics", True),
        ("GAME ECON BEHAV", "Games and Economic Behavior", True),
        ("Environment and Archaeology", "Environmental Archaeology", False),
        ("Mol Cell", "Molecules and Cells", False),
        ("Gene Res", "General Research", False),
        ("Phys Rev A", "Physical Review Applied", False),
        ("Genet", "Genetics", False),
    ],
)
def test_what_abbreviates_what(name, title, expected):
    assert len(abbreviated_pairs(pl.Series([name]), pl.Series([title]))) == expected


@given(st.lists(st.text("AJaj é王.,;:()“”12909 ", max_size=60) | st.text(), max_size=20))
def test_any_text_gives_a_part_of_itself_or_nothing(texts):
    phrases = cited_phrases(pl.Series(texts, dtype=pl.String), {})["phrase"]
    assert all(phrase is None or phrase in text for phrase, text in zip(phrases, texts, strict=True))


def test_readings_of_one_length_go_by_their_order():
    editors = [f"{surname} {initial}" for surname in ("Lee", "Ott", "Roy", "Abe") for initial in "BDEFGHK"]
    references = [f"Ng A. Old bones. In Bone Days, {editor}, et al. (eds), 2015; 28: 262-270." for editor in editors]
    assert resolve(*references, "Ng A. Cancer. 2001;3:4") == {None: len(editors), "Cancer": 1}


def test_a_journal_field_without_a_volume_is_a_book_among_references_of_any_kind():
    def with_field(ending):
        return {"text": f"Ng A, 2000, Environmental Archaeology{ending}", "cited_journal": "Environmental Archaeology"}

    mixed = with_field(""), "Ng A. Cancer. 2001;3:4", with_field(", V3"), {"cited_pmid": 5}, with_field(", P7")
    assert resolve(*mixed) == {None: 2, "Cancer": 1, "Environmental Archaeology": 1, BONE: 1}


@pytest.mark.parametrize("names", [("JMR", "J Moss Res"), ("J Moss Res", "JMR")])
def test_a_name_keeps_its_candidates_where_the_thesaurus_gives_it_too(names):
    journals = ({"journal": f"Journal of Moss {word}"} for word in ("Research", "Resources"))
    citing = {"journal": "Citing", "references": [f"Ng A. {name}. 2001;3:4" for name in names]}
    corpus = corpus_of(articles(*journals, citing), thesaurus(("JMR", "J Moss Res")))
    assert corpus.audit.unmatched["candidates"].to_list() == ["Journal of Moss Research; Journal of Moss Resources"]
