import csv
import dataclasses
import hashlib
import json
import subprocess
import sys

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jatlas.errors import InputError
from jatlas.storage.current_format import FORMAT_VERSION
from jatlas.storage.store import load
from tests.storage.samples import HOSTILE, assert_same, put, sample, save, snapshot


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    save(sample(), folder := tmp_path_factory.mktemp("saved"))
    return snapshot(folder)


@pytest.fixture
def out(tmp_path, saved):
    put(tmp_path / "out", saved)
    return tmp_path / "out"


def rewrite_manifest(folder, **changes):
    path = folder / "atlas.json"
    path.write_text(json.dumps(json.loads(path.read_bytes()) | changes))


def test_what_is_saved_is_loaded(tmp_path):
    contents = sample(titles=HOSTILE)
    save(contents, str(tmp_path / "résultats 2020" / "out"))
    assert_same(load(tmp_path / "résultats 2020" / "out"), contents)


@settings(max_examples=6)
@given(st.lists(st.text(min_size=1) | st.sampled_from(["../up", "CON", "a", "A"]), min_size=1, max_size=3, unique=True))
def test_layer_names_are_text_and_never_paths(tmp_path_factory, names):
    parent, contents = tmp_path_factory.mktemp("names"), sample(layers=names)
    save(contents, parent / "out")
    assert_same(load(parent / "out"), contents)
    assert list(parent.iterdir()) == [parent / "out"]


def test_the_same_contents_give_the_same_bytes(out, tmp_path):
    loaded = load(out)
    in_pieces = pl.concat([loaded.journals[:3], loaded.journals[3:]], rechunk=False)
    save(dataclasses.replace(loaded, journals=in_pieces), tmp_path / "again")
    assert snapshot(tmp_path / "again") == snapshot(out)


def test_the_manifest_says_what_made_the_atlas_and_lists_every_file(out):
    manifest, files = json.loads((out / "atlas.json").read_bytes()), snapshot(out)
    del files["atlas.json"]
    assert manifest.pop("files") == {name: hashlib.sha256(content).hexdigest() for name, content in files.items()}
    assert manifest.pop("settings")["years"] == [2001, 2005]
    facts = {"jatlas_version": "0.1.0", "seed": 0, "inputs": {"exports/é.txt": "0" * 64}, "sampled_recall": 0.97}
    assert manifest == {"format_version": 2, **facts}
    assert {name.rpartition(".")[2] for name in files} == {"parquet", "csv", "html"}


def test_the_csv_files_hold_the_journals_and_their_strongest_links(out):
    journals, related = (
        list(csv.DictReader((out / name).read_text("utf-8").splitlines())) for name in ("journals.csv", "related.csv")
    )
    network = sample().network
    assert tuple(row["journal"] for row in journals) == network.labels
    assert journals[2]["issns"] == "0002-0019;1234-5679"
    assert {"abbreviation", "articles", "community", "x", "y"} < journals[0].keys()
    scores = network.matrix.toarray()[0, 1:]
    assert (related[0]["related"], related[0]["score"]) == (network.labels[1 + scores.argmax()], f"{scores.max():.4}")


def test_files_for_people_may_be_edited_or_deleted(out):
    (out / "journals.csv").write_text("mine")
    (out / "related.csv").unlink()
    (out / "report.html").unlink()
    assert_same(load(out), sample())


@pytest.mark.parametrize("harm", [lambda b: b[: len(b) // 2], lambda b: b[:20] + bytes([b[20] ^ 1]) + b[21:], None])
def test_damage_to_any_table_is_named_and_a_new_build_repairs_it(out, harm):
    for path in sorted((out / "atlas-data").iterdir())[::12]:
        whole = path.read_bytes()
        path.write_bytes(harm(whole)) if harm else path.unlink()
        with pytest.raises(InputError, match=rf"{path.name}: the atlas is damaged.*Build"):
            load(out)
        save(sample(), out)
        assert path.read_bytes() == whole


@pytest.mark.parametrize(
    "text", ["", '{"format_ver', "[]", '{"name": "a sprite sheet"}', "[" * 5000, "\udcff"], ids=len
)
def test_a_damaged_or_foreign_manifest_is_named_and_kept(out, text):
    (out / "atlas.json").write_text(text, errors="surrogateescape")
    before = snapshot(out)
    for action in load, lambda folder: save(sample(), folder):
        with pytest.raises(InputError, match=r"atlas\.json: the file is damaged, or jatlas did not write it"):
            action(out)
    assert snapshot(out) == before


@pytest.mark.parametrize("name", ["../thesis.txt", "atlas-data/../../thesis.txt", "..", "/thesis.txt", "C:thesis"])
def test_a_manifest_cannot_claim_files_outside_its_folder(out, name):
    (out.parent / "thesis.txt").write_bytes(b"mine")
    rewrite_manifest(out, files={name: hashlib.sha256(b"mine").hexdigest()})
    with pytest.raises(InputError, match="damaged"):
        save(sample(), out)
    assert (out.parent / "thesis.txt").exists()


def test_a_manifest_that_lacks_a_table_is_damage(out):
    rewrite_manifest(out, files={"report.html": ""})
    with pytest.raises(InputError, match='"all_journals": it is missing'):
        load(out)


def rewrite_table(folder, name, table):
    """As another program would, checksum and all."""
    table.write_parquet(path := folder / "atlas-data" / f"{name}.parquet")
    files = json.loads((folder / "atlas.json").read_bytes())["files"]
    rewrite_manifest(folder, files=files | {f"atlas-data/{path.name}": hashlib.sha256(path.read_bytes()).hexdigest()})


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("layers", lambda table: table.rename({"has_published": "published"})),
        ("articles", lambda table: table.with_columns(abstract=pl.lit("text"))),
        ("weights", lambda table: table.drop("weight")),
        ("journals", lambda table: table.cast({"x": pl.String})),
        ("layer_1_links", lambda table: table.select("column", "row", "score")),
    ],
)
def test_a_table_with_other_columns_is_refused(out, name, change):
    rewrite_table(out, name, change(pl.read_parquet(out / "atlas-data" / f"{name}.parquet")))
    with pytest.raises(InputError, match=f'does not follow format 2: the table "{name}": its columns are'):
        load(out)


@pytest.mark.parametrize("change", [pl.col("row") + 8, pl.col("column") + 8, pl.col("row").reverse()])
def test_links_that_lead_nowhere_are_refused(out, change):
    rewrite_table(out, "fused_links", pl.read_parquet(out / "atlas-data" / "fused_links.parquet").with_columns(change))
    with pytest.raises(InputError, match="Build the atlas again"):
        _ = load(out).network.matrix


@pytest.mark.parametrize("name", ["extra", "layer_0_published_links", "layer_2_links"])
def test_an_unknown_table_is_refused(out, name):
    rewrite_table(out, name, pl.read_parquet(out / "atlas-data" / "fused_links.parquet"))
    with pytest.raises(InputError, match=f'"{name}" is unknown'):
        load(out)


@pytest.mark.parametrize(
    ("change", "named"),
    [
        (lambda settings: {"colour": "red"}, "colour"),
        (lambda settings: {"settings": settings | {"alpha": 0.5}}, "alpha"),
        (lambda settings: {"settings": settings | {"k": "5"}}, "settings.k"),
        (lambda settings: {"settings": settings | {"k": 0}}, "k is 0"),
        (lambda settings: {"settings": {name: settings[name] for name in settings if name != "fusion"}}, "fusion"),
    ],
)
def test_unknown_absent_and_wrong_keys_are_refused(out, change, named):
    rewrite_manifest(out, **change(json.loads((out / "atlas.json").read_bytes())["settings"]))
    with pytest.raises(InputError, match=rf"does not follow format 2: atlas\.json: .*{named}"):
        load(out)


def test_what_does_not_follow_the_format_is_never_written(tmp_path):
    atlas = sample()
    with pytest.raises(ValueError, match='"weights"'):
        save(dataclasses.replace(atlas, weights=atlas.weights.rename({"weight": "share"})), tmp_path / "out")
    assert not list(tmp_path.iterdir())


def test_a_newer_format_asks_for_an_upgrade(out):
    rewrite_manifest(out, format_version=FORMAT_VERSION + 1, files="anything")
    with pytest.raises(InputError, match=r"newer format.*Upgrade jatlas"):
        load(out)


@pytest.mark.parametrize(
    ("name", "message"), [("absent", "no such folder"), ("out/report.html", "is a file"), (".", "not an atlas")]
)
def test_what_is_no_atlas_is_told_apart(out, name, message):
    with pytest.raises(InputError, match=message):
        load(out.parent / name)
    assert list(out.parent.iterdir()) == [out]


def test_loading_imports_no_heavy_library(out):
    code = "import sys; from jatlas.storage.store import load; load(sys.argv[1]); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code, out], text=True).split()
    assert not {"numba", "matplotlib", "igraph", "scipy.stats", "filelock"} & set(modules)
