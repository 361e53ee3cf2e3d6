"""The words and tables of the report, read without a browser. test_findings_in_browser.py has the rest."""

import json
import subprocess
import sys
from dataclasses import replace

import polars as pl
import pytest
from lxml import html

from jatlas.report import map_data
from jatlas.report.atlas_page import render
from tests.report import world


def section(report, name):
    return " ".join(" ".join(html.fromstring(report).get_element_by_id(name).itertext()).split()).replace(" :", ":")


def with_figures(atlas, **columns):
    """The report, if the first three layers had these figures and the others none."""
    table = pl.DataFrame({"layer": atlas.layers[:3], **columns})
    return render(replace(atlas._data, contribution=atlas.contribution.drop(*columns).join(table, "layer", "left")))


def test_layers_are_listed_with_their_weights_and_the_others_with_the_reason(atlas, report):
    text = section(report, "layers")
    for layer, weight, journals in atlas.contribution.select("layer", "weight", "journals").rows():
        assert f"{weight:.0%} {journals}" in text.split(f" {layer} ", 1)[1]
    assert "usage There is no usage log. Give a table of sessions and journals with the option “usage”." in text


def test_the_largest_community_is_named_whatever_its_number(atlas):
    communities = atlas.communities.with_columns(journals=pl.col("journals") + 500 * (pl.col("community") == 2))
    report = render(replace(atlas._data, communities=communities))
    assert f"The largest, {communities['label'][1]} ," in section(report, "communities")


def test_influence_names_a_leader_only_where_there_is_one(atlas):
    first, second, _ = atlas.layers[:3]
    clear = section(with_figures(atlas, change=[0.1, 0.45, 0.2]), "layers")
    assert f"rests most on {second}: without that layer, 45%" in clear
    assert f"Without {first}, 10% would" in clear
    assert f"{first} and {second} matter about equally" in section(with_figures(atlas, change=[0.3, 0.29, 0]), "layers")


def test_agreement_says_what_the_test_can_bear(atlas, report):
    first, second, third = atlas.layers[:3]
    mixed = section(with_figures(atlas, p_value=[0.01, 0.4, 0.05], shuffles=[99] * 3), "layers")
    assert f"For {second} the agreement is no better than chance" in mixed
    assert f"For {first} and {third} it is better" in mixed
    assert "decides nothing" in section(with_figures(atlas, p_value=[0.2] * 3, shuffles=[4] * 3), "layers")
    assert "was not tested" in section(report, "layers")


def test_the_table_of_correlations_has_every_figure_in_its_place(atlas, report):
    tables = html.fromstring(report).xpath("//figure[starts-with(figcaption, 'Fused by')]")
    cells = {
        (table.findtext("figcaption").split()[2].strip(","), row[0].text, layer): cell.text
        for table in tables
        for row in table.xpath(".//tbody/tr")
        for layer, cell in zip(table.xpath(".//thead//th/text()")[1:], row[1:], strict=True)
    }
    for row in atlas.correlations.to_dicts():
        lines = (
            {f"Given {row['given']}": "pdcor"} if row["given"] else {"Classical": "dcor", "Bias-corrected": "bcdcor"}
        )
        for line, figure in lines.items():
            shown = cells[row["fusion"], line, row["layer"]].replace("−", "-")
            assert (None if shown == "–" else float(shown)) == pytest.approx(row[figure], abs=5e-4)


@pytest.mark.parametrize(("agreement", "verdict"), [(0.9, "hardly depend"), (0.7, "mostly hold"), (0.3, "with care")])
def test_the_verdict_on_sensitivity_ignores_the_resolution_and_the_maps_own_rows(atlas, agreement, verdict):
    rows = [("k", 5.0, 4, 1.0), ("k", 10.0, 3, agreement), ("seed", 0.0, 4, 1.0), ("resolution", 2.0, 9, 0.1)]
    table = pl.DataFrame(rows, ["setting", "value", "communities", "agreement"], orient="row")
    text = section(render(replace(atlas._data, sensitivity=table.with_columns(neighbours_kept=0.5))), "sensitivity")
    assert verdict in text
    assert "change most with k = 10" in text


def test_the_methods_give_the_settings_and_cite_only_what_was_used(tmp_path):
    options = {"fusion": "snf", "k": 7, "iterations": 3, "communities": "vos", "resolution": 1.5, "seed": 11}
    text = section(render(world.build(tmp_path, layers="authors,editors", **options)._data), "methods")
    for part in "141 journals", "k = 7 and T = 3", "resolution 1.5", "seed 11", "nmeth.2810", "j.joi.2010.07.002":
        assert part in text
    assert not any(part in text for part in ("Leiden", "pmra", "adaptive", "shuffl"))


def test_the_methods_say_how_adaptive_fusion_weighs_and_compares(report):
    text = section(report, "methods")
    assert all(part in text for part in ("(k = 5)", "agreement with the other layers", "coherence", "cubed cosine"))


def test_a_column_named_like_a_built_in_size_hides_neither(atlas):
    page = render(replace(atlas._data, journals=atlas.journals.with_columns(pl.lit(2).alias("link strength"))))
    sizes = html.fromstring(page).xpath("//select[@id='size']/option/@value")
    assert {"link strength (own)", "link strength", "nothing"} <= set(sizes)


def test_the_page_names_input_files_but_not_their_folders(report):
    assert "articles.csv" in section(report, "audit")
    assert "private-folder" not in report


def test_a_large_map_explains_fewer_links(atlas, monkeypatch):
    monkeypatch.setattr(map_data, "EXPLAINED_PAIRS", 2 * len(atlas.journals))
    related = json.loads(html.fromstring(render(atlas._data)).get_element_by_id("data").text)["related"]
    assert (max(map(len, related["journals"])), max(map(len, related["ranks"][0]))) == (10, 2)


def test_a_saved_atlas_gives_the_same_page_without_numba_or_matplotlib(atlas, report, tmp_path):
    atlas.save(tmp_path / "out")
    code = (
        "import sys, jatlas; from jatlas.report.atlas_page import render;"
        "page = render(jatlas.load(sys.argv[1])._data);"
        "assert not {'numba', 'matplotlib'} & set(sys.modules); sys.stdout.buffer.write(page.encode())"
    )
    written = subprocess.run([sys.executable, "-c", code, tmp_path / "out"], capture_output=True, check=True).stdout
    assert written == report.encode()
