"""The layer meaning, with the real model."""

import shutil

import httpx
import numpy as np
import polars as pl
import pytest
from huggingface_hub.errors import LocalEntryNotFoundError
from polars.testing import assert_frame_equal

import jatlas
from jatlas.layers.embeddings import embedding, journal_meanings, model_files
from jatlas.layers.embeddings.embedding import embed, embed_with_cache
from tests.storage.samples import assert_same, snapshot

# No two journals share a word.
TITLES = {
    "Journal A": ["Myocardial infarction outcomes", "Coronary stenting", "Atrial fibrillation ablation"],
    "Journal B": ["Heart attack survival", "Cardiac bypass surgery", "Irregular heartbeat treatment"],
    "Journal C": ["Inflation expectations", "Monetary policy shocks", "Central bank rates"],
    "Journal D": ["Rising consumer prices", "Federal Reserve tightening", "Currency devaluation"],
}
ARTICLES = pl.DataFrame({"journal": list(TITLES), "title": list(TITLES.values())}).explode("title", empty_as_null=False)


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("JATLAS_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def folder(model, tmp_path):
    (folder := tmp_path / "private-place" / "mini").mkdir(parents=True)
    shutil.copy(model.network, folder / "model.onnx")
    shutil.copy(model.tokenizer, folder)
    return folder


@pytest.fixture
def embedded(monkeypatch):
    """The texts that reach the model."""
    texts, runner = [], embedding._runner
    monkeypatch.setattr(embedding, "_runner", lambda model: lambda part: texts.extend(part) or runner(model)(part))
    return texts


def test_it_relates_journals_that_share_no_word(model):
    atlas = jatlas.build(ARTICLES, layers="meaning", min_articles=1)
    assert atlas.related(n=1)["related"].to_list() == ["Journal B", "Journal A", "Journal D", "Journal C"]


def test_a_model_adds_the_layer_and_without_one_it_is_not_made(model, field):
    usual, with_model = (jatlas.build(field / "articles.csv", model=name, shuffles=0) for name in (None, model.name))
    assert set(with_model.layers) - set(usual.layers) == {"meaning"}
    assert "meaning" not in " ".join(map(str, usual.notices))


def test_a_vector_does_not_depend_on_its_company_or_on_the_cache(model):
    texts = ARTICLES["title"].to_list()
    alone = np.concatenate([embed(model, [text]) for text in texts])
    np.testing.assert_allclose(np.linalg.norm(alone, axis=1), 1, atol=1e-3)
    for _ in range(2):
        np.testing.assert_array_equal(embed_with_cache(model, texts), alone)


def test_each_text_is_embedded_once_and_a_damaged_cache_only_costs_time(model, embedded, cache):
    embed_with_cache(model, ["one", "two"])
    expected = embed_with_cache(model, ["two", "three", "three"])
    assert embedded == ["one", "two", "three"]
    (file,) = (cache / "embeddings").iterdir()
    content = file.read_bytes()
    file.write_bytes(content[:1500] + bytes([content[1500] ^ 1]) + content[1501:])
    np.testing.assert_array_equal(embed_with_cache(model, ["two", "three", "three"]), expected)
    assert embedded[3:] == ["two", "three"]


def test_a_cancelled_build_keeps_what_it_embedded(model, embedded, monkeypatch):
    monkeypatch.setattr(embedding, "TEXTS_AT_ONCE", 2)
    texts = [f"text {number}" for number in range(40)]
    watch = jatlas.Watch(on_progress=lambda step: step.done == 3 and watch.cancel())
    with watch, pytest.raises(jatlas.CancelledError):
        embed_with_cache(model, texts)
    embedded.clear()
    embed_with_cache(model, texts)
    assert sorted(embedded) == sorted(texts[6:])


def test_the_sample_of_each_journal_is_bounded_and_prefers_abstracts(model, embedded, monkeypatch):
    monkeypatch.setattr(journal_meanings, "SAMPLE", 2)
    abstract = pl.when(pl.col("title") == "Coronary stenting").then(pl.lit("A trial."))
    jatlas.build(ARTICLES.with_columns(abstract=abstract), layers="meaning", min_articles=1)
    assert len(embedded) == 8
    assert "Coronary stenting. A trial." in embedded


def test_an_update_embeds_only_the_new_articles_and_gives_the_means_of_a_build(model, embedded, tmp_path):
    is_first = pl.col("journal").is_first_distinct()
    jatlas.build(ARTICLES.filter(~is_first), layers="meaning", min_articles=1).save(tmp_path / "out")
    embedded.clear()
    ours = jatlas.update(tmp_path / "out", ARTICLES.filter(is_first))._data.layered.meanings
    assert sorted(embedded) == sorted(titles[0] for titles in TITLES.values())
    theirs = jatlas.build(ARTICLES, layers="meaning", min_articles=1)._data.layered.meanings
    np.testing.assert_allclose(ours.means, theirs.means, atol=1e-6)


def test_a_mirror_may_answer_an_absent_file_with_a_bare_404(folder, monkeypatch):
    def download(name, file, local_files_only):
        if not local_files_only and (folder / file).is_file():
            return folder / file
        request = httpx.Request("HEAD", "http://127.0.0.1")
        refusal = httpx.HTTPStatusError("", request=request, response=httpx.Response(404))
        raise LocalEntryNotFoundError("") from (None if local_files_only else refusal)

    monkeypatch.setattr("huggingface_hub.hf_hub_download", download)
    assert model_files.find_model("some/model").network == folder / "model.onnx"


def test_a_folder_gives_the_same_atlas_and_its_place_stays_private(model, folder, tmp_path):
    by_name, by_folder = (jatlas.build(ARTICLES, model=each, min_articles=1) for each in (model.name, folder))
    assert_frame_equal(by_folder.related(), by_name.related())
    by_folder.save(tmp_path / "out")
    loaded = jatlas.load(tmp_path / "out")
    assert_same(loaded._data, by_folder._data.discreet())
    assert (loaded.settings.model, loaded._data.layered.meanings.model) == ("mini", "mini")
    assert not any(b"private-place" in content for content in snapshot(tmp_path / "out").values())
    assert journal_meanings.model_at_hand(loaded._data.layered.meanings).checksum == model.checksum


def test_an_atlas_whose_model_has_changed_says_so_and_does_without(folder, caplog):
    meanings = jatlas.build(ARTICLES, model=folder, min_articles=1)._data.layered.meanings
    (folder / "tokenizer.json").write_text("{}")
    assert journal_meanings.model_at_hand(meanings) is None
    assert "does without the layer meaning" in caplog.text


@pytest.mark.parametrize(
    ("file", "content", "message"), [("model.onnx", b"cut", "can run"), ("tokenizer.json", None, "holds no model")]
)
def test_a_broken_folder_is_named(folder, file, content, message):
    (folder / file).write_bytes(content) if content else (folder / file).unlink()
    with pytest.raises(jatlas.InputError, match=f"mini: .*{message}"):
        jatlas.build(ARTICLES, model=folder, min_articles=1)


def test_a_mistyped_folder_is_refused_before_anything_is_read(model, tmp_path):
    with pytest.raises(jatlas.JatlasError, match="is no folder"):
        jatlas.build(pl.DataFrame({"no": ["table"]}), model=tmp_path / "absent")


def test_without_the_extra_the_error_says_what_to_install(monkeypatch):
    monkeypatch.setattr(model_files, "find_spec", lambda name: None)
    with pytest.raises(jatlas.JatlasError, match=r"\[meaning\]"):
        jatlas.build(ARTICLES, layers="meaning")
