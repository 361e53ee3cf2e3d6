"""The pages of catalog, suggest, portfolio and compare."""

import re
from itertools import pairwise

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import jatlas
from benchmarks.browser import PHONE
from jatlas.report.flow_chart import flow_chart
from jatlas.report.timeline import spans
from tests.report import world
from tests.report.paper import cut_off, on_paper
from tests.report.world import ATTACK, FIELDS

PAGES = ["catalog", "suggest", "portfolio", "compare"]
TITLES = [title for field in FIELDS for title in world.titles_of(field)]
MISFILED, CEASED, FOUNDED = "Sailing Letters 34", "Music Letters 7", "Cadenza"
YEARS = [1890, *range(1975, 2022), 2091, None, None]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("private-folder")


@pytest.fixture(scope="module")
def later(atlas):
    title = pl.when(journal=ATTACK).then(pl.format(FIELDS["Music"] + " {}", pl.int_range(pl.len()))).otherwise("title")
    articles = atlas.articles.select(pl.col("journal").replace(CEASED, FOUNDED), pl.col("year") + 10, title=title)
    return jatlas.build(articles, layers="content", shuffles=0, resolution=0.5)


@pytest.fixture(scope="module")
def written(atlas, later, folder):
    rows = [(title, field) for field in FIELDS for title in world.titles_of(field)[1:] if title != MISFILED]
    subjects = pl.DataFrame([*rows, (MISFILED, "Music")], ["journal", "subjects"], orient="row")
    subjects.write_csv(folder / "subjects.csv")
    own = [(title, YEARS[row] if row < len(YEARS) else 2000, f"Paper {row}") for row, title in enumerate(TITLES)]
    own += [(f"<u>Unknown</u> {row}", 2002, f"Stray {row}") for row in range(60)]
    pl.DataFrame([*own, (None, 2002, "A book")], ["journal", "year", "title"], orient="row").write_csv(
        folder / "own.csv"
    )
    texts = pl.DataFrame({"title": [f"{FIELDS['Music']} {row}" for row in range(201)] + [f"basalt {ATTACK}"]})
    atlas.catalog(folder / "subjects.csv", html=folder / "catalog")
    atlas.suggest(file=texts, n=1, html=folder / "suggest")
    atlas.portfolio(folder.glob("own.*"), subjects=folder / "subjects.csv", html=folder / "portfolio")
    atlas.compare(later, html=folder / "compare")
    return {name: (folder / name).read_text("utf-8") for name in PAGES}


def rows(page, section):
    """The cells of the rows that a reader sees."""
    cells = "rows => rows.map(row => [...row.cells].map(cell => cell.innerText.trim()))"
    return page.locator(f"{section} tbody tr:visible").evaluate_all(cells)


def names(page, section):
    return [row[0].split("\n")[0] for row in rows(page, section)]


@pytest.mark.parametrize("name", PAGES)
def test_a_page_fits_a_phone_and_paper_keeps_text_as_text_and_names_its_atlas_but_no_folder(visit, written, name):
    page = visit(written[name], device=PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert page.locator("img, main script, u").count() == 0
    text = on_paper(page).inner_text("body")
    assert cut_off(page) == []
    assert ATTACK in text
    assert not {"nan", "None", "null"} & set(text.split())
    assert "From a map of 141 journals (2020–2022)" in page.inner_text(".basis")
    basis = page.inner_text("#basis")
    assert all(words in basis for words in ("articles.csv", "boards.csv", "shuffles: 0", "there is no usage log"))
    assert "private-folder" not in written[name]
    assert not re.search(r"--[a-z]|`", page.inner_text(".basis") + basis)  # A reader has neither a terminal nor Python.


def test_a_page_names_its_own_inputs_and_warnings(visit, written):
    opening = visit(written["portfolio"]).inner_text(".basis")
    assert "Publications: own.csv. Subjects: subjects.csv." in opening
    assert "own.csv: skipped 1 of 201 records" in opening
    assert "Paper 48 (2091)" in opening


def test_the_catalogue_has_every_journal_and_those_that_need_a_look_first(visit, written):
    page = visit(written["catalog"])
    assert "subjects.csv gives subjects to 136 of" in page.inner_text(".basis")
    needing = page.locator("#journals tr:has(.flag)")
    assert needing.evaluate_all("rows => rows.map(row => row.sectionRowIndex)") == list(range(needing.count()))
    page.get_by_role("combobox").select_option("Another subject")
    assert names(page, "#journals") == [MISFILED]
    page.get_by_role("combobox").select_option("")
    assert page.locator("#journals tbody tr").first.bounding_box()["y"] < 768
    page.get_by_role("searchbox").fill("2049-3630")
    assert names(page, "#journals") == [world.ORCHIDS]
    page.get_by_role("searchbox").fill("")
    assert sorted(names(on_paper(page), "#journals")) == sorted([*TITLES, world.HERMIT])
    assert "Related to: Sailing" in page.locator("tr[data-group='Another subject']").inner_text()
    assert sum(int(row[1]) for row in rows(page, "#overview")) == 141


def test_on_a_phone_the_evidence_has_the_whole_width(visit, written):
    box = visit(written["catalog"], device=PHONE).locator("#journals td.minor").first.bounding_box()
    assert box["x"] == 12
    assert 350 < box["width"] <= 366  # Firefox keeps room for a scroll bar.


def test_a_portfolio_lists_every_journal_and_every_record_that_was_not_placed(visit, written):
    page = visit(written["portfolio"])
    page.get_by_role("searchbox", name="Search 61 records").fill("stray 59")
    assert names(page, "#unplaced") == ["Stray 59"]
    page.get_by_role("searchbox", name="Search 61 records").fill("")
    assert sorted(names(on_paper(page), "#by-journal")) == sorted(TITLES)
    assert set(names(page, "#unplaced")) == {*(f"Stray {row}" for row in range(60)), "own.csv, row 202"}


def test_a_portfolio_says_how_subjects_count_and_names_a_tie(visit, written):
    page = visit(written["portfolio"])
    assert "4 communities tie for first place, each with 25%" in page.inner_text("#by-community")
    assert [row[:2] for row in rows(page, "#by-subject")] == [
        [field, count] for field, count in (("Music", "35"), ("Botany", "34"), ("Geology", "34"), ("Sailing", "33"))
    ]
    assert "65 publications have no subject" in page.inner_text("#by-subject")


def test_every_year_has_its_column_and_the_undated_are_apart(visit, written):
    page = visit(written["portfolio"])
    chart = [tuple(text.split()) for text in page.locator(".columns li").all_inner_texts()]
    middle = [(str(year), "90" if year == 2000 else "1") for year in range(1975, 2022)]
    assert chart == [("1890", "1"), ("…",), *middle, ("…",), ("2091", "1")]
    assert "2 publications have no year" in page.inner_text("#by-year")
    totals = [sum(int(cell or 0) for cell in column) for column in list(zip(*rows(page, "#by-year"), strict=True))[1:]]
    assert dict(zip(page.locator("#by-year thead th").all_inner_texts()[1:], totals, strict=True)) == {
        "1890": 1,
        "1975–1979": 5,
        "1980–1989": 10,
        "1990–1999": 10,
        "2000–2009": 99,
        "2010–2019": 10,
        "2020–2021": 2,
        "2091": 1,
        "No year": 2,
    }


@given(st.sets(st.integers(1500, 2099), min_size=1), st.sampled_from([12, 52]))
def test_each_year_lies_in_exactly_one_column(years, most):
    columns = spans(years, most)
    assert len(columns) <= most
    assert all(sum(span.first <= year <= span.last for span in columns if span) == 1 for year in years)


def test_a_comparison_names_the_new_and_the_gone_and_where_a_changed_journal_went(visit, atlas, later, written):
    def label(of, journal):
        return of.journals.filter(journal=journal).join(of.communities, on="community")["label"].item()

    page = visit(written["compare"])
    assert [row[:2] for row in rows(page, "#new")] == [[FOUNDED, label(later, FOUNDED)]]
    assert sorted(names(page, "#gone")) == [world.HERMIT, CEASED]
    [changed] = rows(page, "#scope")
    assert changed[0].startswith(ATTACK)
    assert changed[2].split("\n") == [f"Was: {label(atlas, ATTACK)}", f"Now: {label(later, FOUNDED)}", "left its group"]
    assert "resolution: 0.5" in page.inner_text("#basis").split("The later atlas")[1]
    assert "the median of the 139 tested journals" in page.inner_text("#scope")
    assert sorted(names(on_paper(page), "#journals")) == sorted([*TITLES, world.HERMIT, FOUNDED])
    assert page.locator(".flows").bounding_box()["width"] <= page.viewport_size["width"]


def test_every_manuscript_is_on_the_page_and_can_be_found(visit, written):
    page = visit(written["suggest"])
    page.get_by_role("searchbox").fill("basalt")
    page.locator("tbody a").click()
    assert page.locator(":target .note").first.inner_text() == "Manuscript 202"


def test_the_list_of_manuscripts_names_no_journal_where_none_fits(visit, atlas, tmp_path):
    titles = [FIELDS["Music"], "Die Sonata und das Tempo sind nicht mit der Oper zu verwechseln, die auch eine ist"]
    found = atlas.suggest(file=pl.DataFrame({"title": titles}), n=1, html=tmp_path / "page")
    assert found["fit"][1] == "none"
    listed = rows(visit((tmp_path / "page").read_text("utf-8")), ".preface")
    assert [row[2] for row in listed] == [found["journal"][0], ""]


def test_journals_with_equal_chances_share_their_rank(visit, tmp_path):
    titles = {"Alpha": "Tidal marsh birds", "Beta": "Tidal marsh birds", "Gamma": "Desert birds"}
    articles = pl.DataFrame({"journal": titles.keys(), "title": titles.values()})
    jatlas.build(articles, min_articles=1, shuffles=0).suggest("Tidal marsh birds", html=tmp_path / "tied")
    page = visit((tmp_path / "tied").read_text("utf-8"))
    assert page.locator(".offers > li").evaluate_all("items => items.map(item => item.value)") == [1, 1, 3]
    assert page.get_by_text("tied", exact=True).count() == 2


def test_a_large_community_has_a_bar_of_its_own_whatever_its_number():
    rows = [(n, f"E{n}", n, f"L{n}", 100 if n == 25 else 2) for n in range(1, 26)]
    chart = flow_chart(
        pl.DataFrame(rows, ["earlier", "earlier_label", "later", "later_label", "journals"], orient="row")
    )
    assert [(bar["label"], bar["journals"]) for bar in chart.later[::20]] == [("L25", 100), ("Smaller communities", 10)]


community = st.none() | st.integers(1, 25)


@given(st.dictionaries(st.tuples(community, community), st.integers(1, 300), min_size=1, max_size=40))
def test_ribbons_fill_their_bars_without_overlap_and_lose_no_journal_of_both_maps(counts):
    rows = [(a, a and f"E{a}", b, b and f"L{b}", journals) for (a, b), journals in counts.items()]
    schema = {"earlier": int, "earlier_label": str, "later": int, "later_label": str, "journals": int}
    chart = flow_chart(pl.DataFrame(rows, schema, orient="row"))
    for side, bars in ("earlier", chart.earlier), ("later", chart.later):
        assert sum(bar["journals"] for bar in bars) == sum(n for ends, n in counts.items() if None not in ends)
        assert all(upper["top"] + upper["height"] < lower["top"] for upper, lower in pairwise(bars))
        assert all(bar["top"] + bar["height"] <= chart.height for bar in bars)
        for bar in bars:
            ends = sorted((r[f"{side}_top"], r["height"]) for r in chart.ribbons if r[f"{side}_label"] == bar["label"])
            tops, bottoms = [top for top, _ in ends], [top + height for top, height in ends]
            assert [*tops, bar["top"] + bar["height"]] == pytest.approx([bar["top"], *bottoms])
