"""References, authors, fit, conditions and the page of `suggest`."""

import random
from dataclasses import replace

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from polars.testing import assert_frame_equal

import jatlas
from jatlas.layers.portraits.phrasing import phrase_vectors
from jatlas.layers.text.headings import headings_in
from jatlas.layers.text.languages import languages_of
from jatlas.readers.plain_manuscripts import read_manuscript
from tests.field import JOURNALS, Field, issn

TEXT = "Coronary stents and the rhythm of the heart"
REFERENCES = [
    "Abara A, Hollis B. Stents in winter. Pulse. 2019;12(3):45-9.",
    "Imhof, C. (2011). Valves and wages. Heart Notes, 4(2), 11-19.",
]
FEES = """Journal title,APC amount,open access,fee,Languages
Pulse,1500 EUR; 1800 USD,Yes,1500,"English, Spanish"
Cardiology,2500 USD,No,2500,English
Heart Notes,,yes,0,French
Unheard Of,10 EUR,Yes,10,English
"""


@pytest.fixture(scope="module")
def twins():
    """Two journals with the same texts, which differ in their authors and in what they cite."""
    rows = Field(random.Random(2)).articles("", "Cardiology")
    ties = {"East": ("Abara, Ada", "East; Moss Letters"), "West": ("Hollis, Bruno", "West; Fern Letters")}
    articles = [
        row | {"journal": name, "doi": f"10.5555/{name}<{number}>#", "authors": author, "cited_journals": cited}
        for name, (author, cited) in ties.items()
        for number, row in enumerate(rows)
    ]
    return jatlas.build(pl.DataFrame(articles), shuffles=0)


@pytest.fixture
def fees(tmp_path):
    (tmp_path / "fees.csv").write_text(FEES)
    return tmp_path / "fees.csv"


@pytest.mark.parametrize(
    ("column", "east", "west"),
    [
        ("authors", "A. Abara", "Bruno Hollis; Nemo Nobody"),
        ("cited_journals", "East", "West"),
        ("cited_journals", "MOSS LETTERS", "Fern Letters"),
        ("references", "Imhof C. Stents. East. 2019;12(3):45-9.", "Imhof C. Stents. West. 2019;12(3):45-9."),
    ],
)
def test_references_and_authors_decide_between_equal_journals(twins, column, east, west):
    first = twins.suggest(file=pl.DataFrame({"title": [TEXT] * 3, column: [east, west, None]}), n=1)
    assert first["journal"].to_list()[:2] == ["East", "West"]
    assert first["score"].head(2).min() > 0.52
    assert first["score"][2] == pytest.approx(0.5, abs=0.01)


def test_an_atlas_with_a_model_finds_a_journal_by_meaning(model):
    titles = {"Pets": "Report on puppies, kennels and terriers", "Cars": "Report on engines, tyres and gearboxes"}
    rows = [(journal, f"{title}, part {part}") for journal, title in titles.items() for part in range(10)]
    atlas = jatlas.build(pl.DataFrame(rows, ["journal", "title"], orient="row"), model=model.name, shuffles=0)
    asked = pl.DataFrame({"title": ["Report on a barking dog", "Report on a motor vehicle"]})
    assert atlas.suggest(file=asked, n=1)["journal"].to_list() == ["Pets", "Cars"]


def test_a_namesake_with_another_given_name_counts_for_nothing(twins):
    assert twins.suggest(f"{TEXT}\nAuthors: Bettina Hollis")["score"][0] == pytest.approx(0.5, abs=0.01)
    assert twins.suggest(f"{TEXT}\nAuthors: Bruno Hollis")["journal"][0] == "West"


def test_a_text_file_gives_its_references(twins, tmp_path):
    (tmp_path / "m.txt").write_text(f"{TEXT}\n\nReferences\n1. Imhof C. Stents. West. 2019;12(3):45-9.\n")
    assert twins.suggest(file=tmp_path / "m.txt")["journal"][0] == "West"


@given(
    heading=st.sampled_from(["", "References", "## Bibliography", "7. REFERENCES:", "**Literature cited**"]),
    number=st.sampled_from(["", "{}. ", "[{}] ", "- "]),
    gap=st.sampled_from(["\n", "\n\n", "\r\n"]),
)
def test_references_are_never_taken_for_the_abstract(heading, number, gap):
    abstract = "References to stents rose in 2019, 12 times. We ask why."
    listed = [number.format(place) + entry for place, entry in enumerate(REFERENCES, 1)]
    records = read_manuscript(
        "m.txt", "m", gap.join([TEXT, "Authors: Ada Abara; Hollis, B.", abstract, heading, *listed])
    )
    assert records.articles["title", "abstract"].rows() == [(TEXT, abstract)]
    assert records.references["text"].to_list() == REFERENCES
    assert len(records.authors) == 2


@pytest.mark.parametrize(
    "front",
    [
        "{}\nAda Abara¹*, Bruno Hollis1,2\n1 Department of Cardiology\n\nAbstract\n",
        "Title: {}\nAuthors: Ada Abara; Bruno Hollis\nAbstract: ",
        "# **{}**\n\nAda Abara and Bruno Hollis\n\n## Abstract\n\n",
    ],
)
def test_a_title_page_is_taken_apart(front):
    records = read_manuscript("m", "m", front.format(TEXT) + "Abstract art calms the pulse.")
    assert records.articles["title", "abstract"].rows() == [(TEXT, "Abstract art calms the pulse.")]
    assert records.authors.select(pl.coalesce("surname", "name").str.extract(r"\w+$", 0)).rows() == [
        ("Abara",),
        ("Hollis",),
    ]


@pytest.mark.parametrize("number", ["", "1. "])
def test_a_reference_may_run_over_two_lines(number):
    lines = [number + entry.replace(". ", ".\n", 1) for entry in REFERENCES]
    assert read_manuscript("m", "m", "\n".join([TEXT, "References", *lines])).references["text"].to_list() == REFERENCES


def test_languages_are_told_by_their_small_words():
    texts = {
        "The burials of La Venta and El Mirador in the Preclassic": "English",
        "La cerámica de los valles del norte y su cronología": "Spanish",
        "Zur Behandlung der Herzinsuffizienz bei Kindern": "German",
        "Лечение аритмии у детей и подростков": "Russian",
        "De novo mutations": None,
    }
    assert languages_of(pl.Series(list(texts))).to_list() == list(texts.values())


def test_headings_are_found_as_whole_words():
    terms = ["Placebos", "Cardiomyopathy, Dilated", "Ear", "Heart", "Heart Failure", "Heart/surgery"]
    vocabulary = pl.DataFrame({"term": terms, "is_mesh": True})
    found = headings_in(pl.Series(["Placebo in dilated cardiomyopathy and heart failure.", None]), vocabulary)
    assert found.list.sort().to_list() == [["Cardiomyopathy, Dilated", "Heart", "Heart Failure", "Placebos"], []]


def test_phrases_are_counted_within_each_text():
    phrases = pl.DataFrame({"phrase": ["we", "we show", "0 %", "show we"], "rarity": 1.0})
    texts = pl.DataFrame({"title": ["We  SHOW 12%", "we", "", "show"], "abstract": [None, "never show", None, None]})
    assert (phrase_vectors(texts, phrases).toarray() > 0).tolist() == [[1, 1, 1, 0], [1, 0, 0, 0], [0] * 4, [0] * 4]


def test_a_foreign_text_has_no_fit_and_no_favourite(field_atlas, caplog):
    table = field_atlas.suggest("Tithes, tenants and serfs at the manorial court of Norfolk: evidence")
    assert set(table["fit"]) == {"none"}
    assert table["score"].max() < 0.25
    assert "No journal of this atlas fits" in caplog.text


def test_rows_have_issns_years_and_links(field, twins):
    row = jatlas.build(field / "exports", shuffles=0).suggest(TEXT, n=1).row(0, named=True)
    assert (row["issns"], row["first_year"], row["last_year"]) == ([issn(row["journal"])], 2006, 2020)
    assert all(link.startswith("https://doi.org/10.5555/") for link in row["links"])
    assert len(row["links"]) == 3
    assert not {"<", "#"} & set(twins.suggest(TEXT)["links"][0][0])


def test_an_answer_does_not_depend_on_the_other_manuscripts(field, field_atlas):
    manuscripts = pl.read_csv(field / "articles.csv").gather_every(60)
    together = field_atlas.suggest(file=manuscripts)
    assert_frame_equal(together.tail(10), field_atlas.suggest(file=manuscripts.tail(1)), rel_tol=1e-4)


def test_an_atlas_without_portraits_learns_them_when_asked(field_atlas):
    data = field_atlas._data
    earlier = jatlas.Atlas(replace(data, layered=replace(data.layered, portraits=None)))
    assert_frame_equal(earlier.suggest(TEXT), field_atlas.suggest(TEXT))


@pytest.mark.parametrize(
    ("where", "journals"),
    [
        ("fee <= 1,500", {"Pulse", "Heart Notes"}),
        ("FEE=0", {"Heart Notes"}),
        ("Open_Access = YES", {"Pulse", "Heart Notes"}),
        ("open access != true", {"Cardiology"}),
        ("APC amount <= 2000", {"Pulse"}),
        ("APC amount > 1700 usd", {"Pulse", "Cardiology"}),
        ("languages = spanish", {"Pulse"}),
        ("languages contains engl", {"Pulse", "Cardiology"}),
        (["open access = yes", "fee > 0"], {"Pulse"}),
    ],
)
def test_conditions_choose_journals_and_leave_their_scores(field_atlas, fees, where, journals):
    table = field_atlas.suggest(TEXT, journals=fees, where=where)
    assert table["rank"].to_list() == list(range(1, len(journals) + 1))
    every = field_atlas.suggest(TEXT, n=len(JOURNALS)).filter(pl.col("journal").is_in(journals))
    assert table["journal", "score"].equals(every["journal", "score"])


def test_journals_without_a_value_are_counted(field_atlas, fees, caplog):
    table = field_atlas.suggest(TEXT, journals=fees, where="APC amount <= 2000")
    assert table["APC amount"].to_list() == ["1500 EUR; 1800 USD"]
    assert "lack of a value: 16 journals" in caplog.text
    assert "not converted" in caplog.text


@pytest.mark.parametrize(
    ("where", "journals"),
    [
        ("APC amount <= 2000 EUR", {"Pulse", "Wealth"}),
        ("APC amount <= 2000 GBP", {"Wealth"}),
        ("open access = yes", {"Pulse", "Wealth", "Cardiology"}),
    ],
)
def test_doaj_lists_open_journals_and_no_amount_for_free_ones(field_atlas, tmp_path, where, journals):
    (tmp_path / "doaj.csv").write_text(
        "Journal title,URL in DOAJ,APC,APC amount\n"
        "Pulse,https://example.org/1,Yes,900 EUR\n"
        "Cardiology,https://example.org/2,Yes,1000 USD; 2100 EUR\n"
        "Wealth,https://example.org/3,No,\n"
    )
    assert set(field_atlas.suggest(TEXT, journals=tmp_path / "doaj.csv", where=where)["journal"]) == journals


def test_conditions_may_name_the_indicators(field_atlas):
    journals = field_atlas.journals
    least = journals["local_citations"].median()
    table = field_atlas.suggest(TEXT, 18, where=[f"Local citations > {least}", "community != 1", "articles >= 30"])
    wanted = journals.filter(pl.col("local_citations") > least, pl.col("community") != 1)
    assert dict(table["journal", "local_citations"].rows()) == dict(wanted["journal", "local_citations"].rows())
    assert table["articles (computed)"].unique().to_list() == [30]


@pytest.mark.parametrize(
    ("where", "found"), [("mean_year < 2000", {"Pulse"}), ("mean year (computed) > 2000", set(JOURNALS))]
)
def test_a_users_column_goes_before_an_indicator_of_a_like_name(field_atlas, where, found):
    own = pl.DataFrame({"journal": ["Pulse", "Wealth"], "Mean Year": [1990, 2010]})
    assert set(field_atlas.suggest(TEXT, 18, journals=own, where=where)["journal"]) == found


def test_the_atlas_own_list_serves_too(field):
    atlas = jatlas.build(field / "articles.csv", journals=field / "journals.csv", shuffles=0)
    listed = pl.read_csv(field / "journals.csv").filter(pl.col("impact factor") > 6)
    assert set(atlas.suggest(TEXT, n=18, where="impact factor > 6")["journal"]) == set(listed["journal"])


@pytest.mark.parametrize(
    ("where", "message"),
    [
        ("price < 3", 'no column "price".*APC amount; open access; fee'),
        ("h-index > 3", 'No mapped journal has a value in the column "h_index"'),
        ("cheap", "no condition.*APC amount"),
        ("fee =< 3", "no condition"),
        ("fee < much", '"much" is no number'),
        ("fee < 5 EUR", "plain numbers"),
        ("languages > 3", "has no number"),
        ("open access = maybe", "commonest values are: No; Yes; yes"),
        (["fee > 2000", "open access = yes"], "No mapped journal meets"),
    ],
)
def test_a_bad_condition_is_explained(field_atlas, fees, where, message):
    with pytest.raises(jatlas.JatlasError, match=message):
        field_atlas.suggest(TEXT, journals=fees, where=where)


def test_the_page_shows_the_answer_but_not_the_abstract(field_atlas, fees, tmp_path):
    text = f"{TEXT} <script>alert(1)</script>\nAn unpublished pacemaker."
    table = field_atlas.suggest(text, journals=fees, where="fee < 2000", html=tmp_path / "page.html")
    page = (tmp_path / "page.html").read_text("utf-8")
    assert f'href="{table["links"][0][0]}"' in page
    assert "fee: 1500<" in page
    assert "<script>" not in page
    assert "unpublished" not in page


def test_a_copy_with_facts_needs_their_file_no_more_and_leaves_the_atlas_without(field_atlas, fees):
    knowing = field_atlas.with_facts(fees)
    fees.unlink()
    assert knowing.suggest(TEXT, where="fee = 1500")["journal", "open access"].rows() == [("Pulse", "Yes")]
    further = pl.DataFrame({"journal": ["Pulse", "Genetics"], "fee": [1, 2]})
    known = dict(knowing.facts(further)["journal", "fee"].rows())
    assert (known["Pulse"], known["Genetics"]) == (1500, 2)
    assert "fee" not in field_atlas.facts()


@pytest.mark.parametrize(
    ("printed", "asked"),
    [("van Dam, Émile", "Emile Van Dam"), ("Øst-Lund, Åse", "A. Ost-Lund"), ("Li, Wei", "Li W"), ("Sutomo", "Sutomo")],
)
def test_an_author_is_known_whatever_the_spelling(printed, asked):
    rows = Field(random.Random(2)).articles("", "Cardiology")
    authors = {"East": "Ali, Wei", "West": printed}
    atlas = jatlas.build(
        pl.DataFrame(
            row | {"journal": name, "doi": f"10.5555/{name}{number}", "authors": author}
            for name, author in authors.items()
            for number, row in enumerate(rows)
        ),
        shuffles=0,
    )
    scores = dict(atlas.suggest(file=pl.DataFrame({"title": [TEXT], "authors": [asked]}))["journal", "score"].rows())
    assert scores["West"] > 1.5 * scores["East"]
