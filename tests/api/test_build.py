import shutil

import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal

import jatlas
from jatlas.pipeline import inputs
from tests.field import JOURNALS, TOPIC_OF
from tests.reference.matrices import FOLDER as REFERENCE
from tests.storage.samples import written_text

TABLES = "journals", "communities", "weights", "partitions", "correlations", "contribution", "sensitivity"


def topics_by_community(atlas):
    topics = atlas.journals.group_by("community").agg(pl.col("journal").replace_strict(TOPIC_OF).unique())
    return sorted(topics["journal"].to_list())


@pytest.mark.parametrize("fusion", ["adaptive", "snf", "cdp"])
@pytest.mark.parametrize("communities", ["leiden", "louvain", "vos"])
def test_every_method_finds_the_planted_topics(field, fusion, communities):
    atlas = jatlas.build(field / "exports", fusion=fusion, communities=communities, shuffles=0)
    assert topics_by_community(atlas) == [["Cardiology"], ["Economics"], ["Genetics"]]


@pytest.mark.parametrize(
    ("role", "file"), [("editors", "boards.csv"), ("citations", "citations.csv"), ("usage", "views.tsv")]
)
def test_one_table_alone_gives_an_atlas(field, tmp_path, role, file):
    atlas = jatlas.build(**{role: field / file})
    assert len(atlas.layers) == 1
    assert sorted(atlas.journals["journal"]) == sorted(JOURNALS)
    assert TOPIC_OF[atlas.related("Pulse", 1)["related"].item()] == "Cardiology"
    assert atlas.save(tmp_path / "out").stat().st_size > 10_000


def test_shuffled_rows_and_files_change_nothing(field, field_atlas, tmp_path):
    for name, other in (
        ("articles.csv", "z.csv"),
        ("citations.csv", "y.csv"),
        ("boards.csv", "x.csv"),
        ("views.tsv", "w.tsv"),
    ):
        header, *lines = (field / name).read_text("utf-8").splitlines()
        lines = np.random.default_rng(0).permutation(lines)
        for half in (0, 1) if name != "views.tsv" else ():
            (tmp_path / f"{half}{other}").write_text("\n".join([header, *lines[half::2]]), "utf-8")
        if name == "views.tsv":
            (tmp_path / other).write_text("\n".join([header, *lines]), "utf-8")
    shuffled = jatlas.build(tmp_path, shuffles=0)
    for table in TABLES:
        assert_frame_equal(getattr(shuffled, table), getattr(field_atlas, table), check_exact=True)
    assert_frame_equal(shuffled.related(explain=True), field_atlas.related(explain=True), check_exact=True)


def test_ready_made_layers_fuse_to_the_matrix_of_snftool():
    folder = REFERENCE / "economics"
    atlas = jatlas.build(
        layer={name: folder / f"{name}.csv" for name in ("editors", "authors", "cocitation")}, fusion="snf", shuffles=0
    )
    expected = pl.read_csv(folder / "snf-k5-t10.csv")
    found = atlas.network.on(expected["journal"].to_list()).matrix.toarray()
    np.testing.assert_allclose(found, expected.drop("journal").to_numpy(), rtol=0, atol=1e-12)


def test_a_network_among_the_inputs_is_a_layer_named_after_its_file():
    assert jatlas.build(REFERENCE / "economics" / "editors.csv").layers == ("editors",)
    both = jatlas.build([REFERENCE / case / "editors.csv" for case in ("economics", "ties")], shuffles=0)
    assert both.layers == ("editors", "editors-2")


def test_a_file_in_an_input_folder_that_is_named_again_counts_once(field, tmp_path, monkeypatch):
    for name in "articles.csv", "citations.csv":
        shutil.copy(field / name, tmp_path)
    monkeypatch.chdir(tmp_path)
    once = jatlas.build(tmp_path, layers="citation")
    twice = jatlas.build(tmp_path, citations="citations.csv", layers="citation")
    assert_frame_equal(twice._data.layered.corpus.citations, once._data.layered.corpus.citations)


def test_other_settings_for_fusion_read_nothing_again_and_an_edit_does(field, tmp_path, monkeypatch):
    boards = shutil.copy(field / "boards.csv", tmp_path)
    reads, read = [], inputs.Inputs.records
    monkeypatch.setattr(inputs.Inputs, "records", lambda *arguments: reads.append(1) or read(*arguments))
    jatlas.build(editors=boards)
    jatlas.build(editors=boards, fusion="snf", k=3, resolution=2, seed=4)
    assert len(reads) == 1
    pl.read_csv(boards).filter(pl.col("journal") != "Pulse").write_csv(boards)
    assert len(jatlas.build(editors=boards).journals) == len(JOURNALS) - 1


def test_years_and_listed_journals_are_applied(field):
    atlas = jatlas.build(field / "articles.csv", journals=field / "journals.csv", years="2006-2007", shuffles=0)
    assert atlas.journals["articles"].to_list() == [4] * len(JOURNALS)
    listed = pl.read_csv(field / "journals.csv").sort("journal")
    assert_frame_equal(atlas.journals.select("journal", "impact factor").sort("journal"), listed)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"min_articles": 31}, "lower `min_articles` to 30"),
        ({"years": 1990}, "Widen `years`"),
        ({"years": "2010-2006"}, "earlier one first"),
        ({"years": "recent"}, "such as 2006-2010"),
        ({"fusion": "mean"}, "Choose from adaptive, snf, cdp"),
        ({"k": 0}, "1 or more"),
        ({"k": 2.5}, "whole number"),
        ({"resolution": float("nan")}, "above 0"),
    ],
)
def test_impossible_settings_name_the_remedy(field, settings, message):
    with pytest.raises(jatlas.JatlasError, match=message):
        jatlas.build(field / "articles.csv", **settings)


def test_a_saved_atlas_answers_as_the_built_one_and_keeps_no_private_text(field, field_atlas, tmp_path):
    field_atlas.save(tmp_path)
    loaded = jatlas.load(tmp_path)
    assert_frame_equal(loaded.related("Tiny Bulletin"), field_atlas.related("Tiny Bulletin"))
    assert_frame_equal(loaded.suggest("heart valve"), field_atlas.suggest("heart valve"))
    abstract = pl.read_csv(field / "articles.csv")["abstract"][0]
    assert "reader-" not in (text := written_text(tmp_path))
    assert abstract not in text


def test_the_notebook_summary_keeps_titles_as_text(tmp_path):
    (tmp_path / "boards.csv").write_text("journal,editor\n<img src=x>,Ada Abara\n<b>Two</b>,Ada Abara\n")
    atlas = jatlas.build(editors=tmp_path / "boards.csv")
    assert "<img" not in atlas._repr_html_()
    assert repr(atlas).startswith("<Atlas of 2 journals in 1 community")
