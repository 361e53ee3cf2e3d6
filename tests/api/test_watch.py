"""Notices, progress and cancelling belong to the call, and not to the process."""

import logging
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import polars as pl
import pytest

import jatlas
from tests.storage.samples import assert_same


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("JATLAS_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache"


def links(path, seed):
    """So little structure that the communities hang on every random draw. The links have directions, for a notice."""
    ends = np.random.default_rng(seed).integers(0, 150, (2, 900))
    pl.DataFrame({"source": [f"J{n}" for n in ends[0]], "target": [f"J{n}" for n in ends[1]]}).write_csv(path)
    return path


def watched_build(path):
    steps = []
    with jatlas.Watch(on_progress=steps.append) as watch:
        return jatlas.build(path, communities="louvain"), watch.notices, [step.name for step in steps]


def test_builds_on_threads_equal_builds_alone(tmp_path, monkeypatch):
    files = [links(tmp_path / f"links-{seed}.csv", seed) for seed in range(3)]
    alone = [watched_build(file) for file in files]
    monkeypatch.setenv("JATLAS_CACHE_DIR", str(tmp_path / "another cache"))
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(len(files)) as pool:
            together = list(pool.map(watched_build, files))
    finally:
        sys.setswitchinterval(interval)
    for file, (atlas, notices, steps), (expected, _, expected_steps) in zip(files, together, alone, strict=True):
        assert_same(atlas._data, expected._data)
        assert {notice.facts["file"] for notice in notices if "file" in notice.facts} == {str(file)}
        assert steps == expected_steps


def test_a_silenced_build_does_not_silence_the_next(field, tmp_path, caplog):
    (tmp_path / "boards.csv").write_text((field / "boards.csv").read_text("utf-8") + ",Ann Nobody\n", "utf-8")
    with caplog.at_level(logging.ERROR, "jatlas"):
        silenced = jatlas.build(editors=tmp_path / "boards.csv")
    assert not caplog.messages
    again = jatlas.build(editors=tmp_path / "boards.csv")
    assert "skipped 1 of" in caplog.text
    assert again.notices == silenced.notices
    assert caplog.messages == [str(notice) for notice in again.notices]


def test_a_listener_takes_the_place_of_the_logger(field, caplog):
    heard = []
    with jatlas.Watch(on_notice=heard.append):
        atlas = jatlas.build(field / "articles.csv", shuffles=0)
    assert not caplog.messages
    assert tuple(heard) == atlas.notices
    small = next(notice for notice in heard if notice.kind == "small_journals")
    assert (small.facts["journals"], small.options) == (1, ("min_articles",))


def test_every_step_that_begins_also_ends(field):
    steps = []
    with jatlas.Watch(on_progress=steps.append):
        jatlas.build(field / "articles.csv", shuffles=0)
    last = {step.number: step for step in steps}.values()
    assert all(step.ended and step.total in (None, step.done) for step in last)
    assert {"Reading", "Finding nearest articles", "Drawing the map"} < {step.name for step in last}


@pytest.mark.parametrize(
    "during", ["Reading", "Matching people and references", "Finding nearest articles", "Finding communities"]
)
def test_another_thread_cancels_a_build_and_the_next_one_is_whole(field, during, cache):
    reached, cancelled, begun = threading.Event(), threading.Event(), []

    def on_progress(step):
        begun.append(step.number)
        if step.name == during and not reached.is_set():
            reached.set()
            cancelled.wait(60)
            begun.clear()
            begun.append(step.number)

    watch = jatlas.Watch(on_progress=on_progress)

    def build():
        with watch:
            return jatlas.build(field / "articles.csv", shuffles=0)

    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(build)
        assert reached.wait(60)
        watch.cancel()
        other = jatlas.build(editors=field / "boards.csv")
        cancelled.set()
        with pytest.raises(jatlas.CancelledError):
            running.result()
    assert max(begun) == begun[0]  # No further step began.
    assert not list(cache.rglob(".*"))
    assert len(jatlas.build(field / "articles.csv", shuffles=0).journals) == len(other.journals)


def test_an_outer_watch_hears_and_cancels_what_an_inner_one_follows(field):
    with jatlas.Watch() as outer, jatlas.Watch(on_notice=lambda _: None) as inner:
        jatlas.build(editors=field / "boards.csv")
        outer.cancel()
        with pytest.raises(jatlas.CancelledError):
            jatlas.build(editors=field / "boards.csv")
    assert outer.notices == inner.notices != []
    assert jatlas.build(editors=field / "boards.csv").layers == ("editors",)


def test_a_saved_atlas_keeps_its_notices_but_not_the_folders_in_them(tmp_path):
    atlas = jatlas.build(links(tmp_path / "links.csv", 0))
    atlas.save(tmp_path / "out")
    saved = jatlas.load(tmp_path / "out").notices
    assert [notice.kind for notice in saved] == [notice.kind for notice in atlas.notices]
    assert str(saved[0]).startswith("links.csv: the links have directions")
