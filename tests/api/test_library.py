"""What a notebook expects of the library."""

import dataclasses
import gzip
import json
import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest
from polars.testing import assert_frame_equal

import jatlas
from jatlas.pipeline import stages
from jatlas.settings import LayerSettings
from tests.field import JOURNALS


def test_numpy_numbers_are_settings_like_any_other(field, tmp_path):
    plain = {
        "k": 4,
        "seed": 1,
        "min_articles": 2,
        "resolution": 0.5,
        "exact": True,
        "years": (2006, 2010),
        "shuffles": 0,
    }
    atlas = jatlas.build(field / "articles.csv", **{name: np.array(value)[()] for name, value in plain.items()})
    atlas.save(tmp_path)
    assert repr(jatlas.load(tmp_path).settings) == repr(atlas.settings) == repr(jatlas.Settings(**plain))
    assert len(atlas.related("Pulse", np.int64(2))) == 2


@pytest.mark.parametrize(
    "settings", [{"k": True}, {"k": "5"}, {"resolution": "high"}, {"layers": {"a": "a.csv"}}, {"k": None}]
)
def test_a_setting_of_the_wrong_kind_is_named(field, settings):
    with pytest.raises(jatlas.JatlasError, match=f"^{next(iter(settings))} "):
        jatlas.build(field / "articles.csv", **settings)


def test_the_layers_see_only_the_settings_that_are_in_the_key_of_the_cache(field, monkeypatch):
    calls, gather = [], stages.gather
    monkeypatch.setattr(stages, "cached", lambda key, make, use: calls.append(key) or use(make()))
    monkeypatch.setattr(stages, "gather", lambda *given: calls.append(given[2]) or gather(*given))
    jatlas.build(editors=field / "boards.csv", min_articles=7, k=3)
    key, settings = calls
    assert type(settings) is LayerSettings
    assert all(f"{name}={value!r}" in key for name, value in dataclasses.asdict(settings).items())


def test_fused_names_the_fused_network_in_every_call(field, field_atlas, tmp_path):
    atlas = field_atlas
    assert_frame_equal(atlas.related(layer="fused"), atlas.related(layer=None))
    assert (atlas.to_scipy("fused")[0] != atlas.network.matrix).nnz == 0
    assert atlas.to_igraph("fused").es["weight"] == atlas.to_igraph().es["weight"]
    assert atlas.evaluate(field / "subjects.csv", layer="fused")["layer"][0] == "fused"
    assert_frame_equal(
        atlas.evaluate_against("usage", layer="fused").journals, atlas.evaluate_against("usage").journals
    )
    assert len(atlas.evaluate_against("fused", layer="usage").journals) == len(JOURNALS)
    for to in "gexf", "xlsx", "matrix", "svg":
        named, default = (atlas.export(to, tmp_path / f"{to}-{layer}", layer=layer)[0] for layer in ("fused", None))
        assert named.read_bytes() == default.read_bytes()


def test_the_articles_and_citations_are_those_of_the_files(field):
    atlas = jatlas.build(field / "articles.csv", citations=field / "citations.csv", layers="citation")
    articles, citations = pl.read_csv(field / "articles.csv"), pl.read_csv(field / "citations.csv")
    columns = ["journal", "year", "title"]
    assert sorted(atlas.articles[columns].rows()) == sorted(articles[columns].rows())
    assert set(atlas.articles.filter("mapped")["journal"]) == set(JOURNALS)
    citations = citations.join(articles, left_on="citing_doi", right_on="doi").rename({"journal": "citing_journal"})
    ours, theirs = (
        table.group_by("citing_journal", "cited_journal").agg(pl.sum("count")) for table in (atlas.citations, citations)
    )
    assert sorted(ours.rows()) == sorted(theirs.rows())
    cited_by = atlas.citations.join(atlas.articles, on="article_id")
    assert len(cited_by) == len(atlas.citations)
    assert (cited_by["citing_journal"] == cited_by["journal"]).all()


def test_evidence_comes_as_lists_and_numbers_on_request(field, field_atlas):
    text, facts = (field_atlas.related("Pulse", structured=form).row(0, named=True) for form in (False, True))
    assert text["editors_evidence"].startswith("; ".join(facts["editors_evidence"]["people"]))
    assert text["citation_evidence"] == "{to_it} citations to it, {from_it} from it".format(
        **facts["citation_evidence"]
    )
    text, facts = (field_atlas.suggest("heart valve", structured=form)["articles"][0][0] for form in (False, True))
    assert text.startswith(f"{facts['title']} ({facts['year']}")


def test_changing_a_table_in_place_does_not_change_the_atlas(field_atlas):
    field_atlas.journals.drop_in_place("x")
    field_atlas.audit.files.drop_in_place("file")
    field_atlas.network.matrix.data *= 0
    assert "x" in field_atlas.journals.columns
    assert "file" in field_atlas.audit.files.columns
    assert field_atlas.network.matrix.sum() > 0


def test_the_citations_of_an_atlas_can_go_into_another(field_atlas):
    again = jatlas.build(citations=field_atlas.citations, journals=field_atlas.journals["journal"], layers="cocitation")
    assert_frame_equal(again.related(layer="cocitation")[:, :4], field_atlas.related(layer="cocitation")[:, :4])


@pytest.mark.parametrize("file", ["crossref/works.jsonl.gz", "openalex/works.jsonl.gz"])
@pytest.mark.parametrize("library", ["pandas", "normalised", "polars"])
def test_a_frame_of_a_services_json_gives_what_the_file_gives(data, tmp_path, file, library):
    lines = gzip.decompress((data / "exports" / file).read_bytes()).splitlines()[:60]
    (path := tmp_path / "works.jsonl").write_bytes(b"\n".join(lines))
    frame = {
        "pandas": lambda: pd.read_json(path, lines=True),
        "normalised": lambda: pd.json_normalize([json.loads(line) for line in lines]),
        "polars": lambda: pl.read_ndjson(path, infer_schema_length=None),
    }[library]()
    ours, theirs = jatlas.inspect(frame), jatlas.inspect(path)
    assert_frame_equal(ours.records.drop("file"), theirs.records.drop("file"))
    assert_frame_equal(ours.files.drop("file"), theirs.files.drop("file"))


def test_an_atlas_can_be_sent_to_another_process(field_atlas):
    assert_frame_equal(pickle.loads(pickle.dumps(field_atlas)).related("Pulse"), field_atlas.related("Pulse"))
