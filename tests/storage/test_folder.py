"""An atlas is replaced whole, and nothing of the user's is touched."""

import errno
import itertools
import multiprocessing
import os
import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import pytest

from jatlas import CancelledError, Watch
from jatlas.errors import InputError
from jatlas.storage import folder as folders
from jatlas.storage.store import check_target, load
from tests.storage.samples import assert_same, put, sample, save, snapshot

ATLASES = sample(0, layers=("a", "b", "c")), sample(1, layers=("a",))
NOTES = {"notes.txt": b"mine", "figures/map.svg": b"mine too"}


def save_one(number, folder):
    save(ATLASES[number], folder, bytes(number))


def visible(folder):
    return {name: content for name, content in snapshot(folder).items() if not name.startswith(".")}


@pytest.fixture(scope="module")
def wholes(tmp_path_factory):
    """The files of each atlas."""
    folders = [tmp_path_factory.mktemp("whole") for _ in ATLASES]
    for number, folder in enumerate(folders):
        save_one(number, folder)
    return [snapshot(folder) for folder in folders]


@pytest.fixture
def out(tmp_path, wholes):
    put(tmp_path / "out", wholes[0])
    return tmp_path / "out"


@pytest.mark.parametrize("own", [{}, NOTES, {"atlas-data/notes.txt": b"mine"}])
def test_a_new_atlas_replaces_all_of_the_old_one_and_nothing_else(out, wholes, own):
    put(out, own)
    save_one(1, out)
    assert snapshot(out) == wholes[1] | own
    assert list(out.parent.iterdir()) == [out]


def test_the_current_folder_stays_the_current_folder(out, wholes, monkeypatch):
    monkeypatch.chdir(out)
    save_one(1, ".")
    assert snapshot(Path()) == wholes[1]


def test_a_link_to_the_folder_stays_a_link(out, wholes):
    (link := out.with_name("link")).symlink_to(out)
    save_one(1, link)
    assert link.is_symlink()
    assert snapshot(out) == wholes[1]


def test_a_private_folder_stays_private(out):
    out.chmod(0o700)
    save_one(1, out)
    assert out.stat().st_mode & 0o777 == 0o700


@pytest.mark.parametrize("name", ["journals.csv", "report.html", "audit-files.csv", "atlas-data/x", "related.csv/x"])
def test_a_file_of_the_users_in_the_way_is_refused_before_the_build(tmp_path, name):
    put(tmp_path, {name: b"mine"})
    for action in check_target, lambda folder: save_one(0, folder):
        with pytest.raises(InputError, match=rf"{name.partition('/')[0]}: .* no part of an atlas"):
            action(tmp_path)
    assert snapshot(tmp_path) == {name: b"mine"}


def test_an_edited_file_is_the_users(out, wholes):
    put(out, {"journals.csv": b"edited"})
    with pytest.raises(InputError, match=r"journals\.csv: .* changed after jatlas wrote it\. Rename"):
        save_one(1, out)
    assert snapshot(out) == wholes[0] | {"journals.csv": b"edited"}


def test_a_file_edited_during_the_save_is_the_users(out, wholes, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: put(out, {"journals.csv": b"edited"}))
    with pytest.raises(InputError, match="changed after"):
        save_one(1, out)
    assert snapshot(out) == wholes[0] | {"journals.csv": b"edited"}


def test_a_link_in_place_of_a_file_is_the_users(out):
    (out / "report.html").rename(out.parent / "published.html")
    (out / "report.html").symlink_to(out.parent / "published.html")
    with pytest.raises(InputError, match=r"report\.html"):
        save_one(1, out)


@pytest.mark.parametrize("target", ["notes.txt", "notes.txt/out"])
def test_a_file_is_no_folder(tmp_path, target):
    put(tmp_path, NOTES)
    with pytest.raises(InputError, match=r"notes\.txt: this is a file"):
        check_target(tmp_path / target)


def test_checking_makes_nothing(tmp_path):
    check_target(tmp_path / "new" / "out")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("files_written", [0, 7, 40])
def test_a_full_disk_leaves_the_old_atlas_and_no_draft(out, wholes, monkeypatch, files_written):
    calls = itertools.count()

    def fsync(_):
        if next(calls) >= files_written:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", fsync)
    for folder in out, out.with_name("new"):
        with pytest.raises(InputError, match="could not be saved: No space left"):
            save_one(1, folder)
    assert snapshot(out) == wholes[0]
    assert list(out.parent.iterdir()) == [out]


@pytest.mark.parametrize("own", [{}, NOTES])
def test_a_stop_between_renames_leaves_one_whole_atlas(out, wholes, monkeypatch, own):
    """A copy of the disk after a rename stands for a kill at that moment."""
    put(out, own)
    moments = []
    with monkeypatch.context() as patch:
        for name in "rename", "replace":

            def spy(first, second, call=getattr(os, name)):  # noqa: B008
                result = call(first, second)
                if first != second:
                    moments.append(snapshot(out.parent))
                return result

            patch.setattr(os, name, spy)
        save_one(1, out)
    assert moments
    for number, files in enumerate(moments[:2] + moments[2:-2:8] + moments[2:][-2:]):
        put(copy := out.parent / str(number), files)
        found = load(copy / "out").settings.seed
        assert visible(copy / "out") == wholes[found] | own


def test_an_edit_after_a_stop_is_not_overwritten_when_the_move_is_finished(out, wholes):
    put(out / folders.READY, wholes[1])
    put(out, {"journals.csv": b"edited"})
    with pytest.raises(InputError, match="changed after"):
        load(out)
    (out / "journals.csv").rename(out / "mine.csv")
    assert_same(load(out), ATLASES[1])
    assert snapshot(out) == wholes[1] | {"mine.csv": b"edited"}


@pytest.mark.parametrize("files_written", [0, 5, 30])
def test_cancelling_leaves_the_old_atlas_and_no_draft(out, wholes, files_written):
    watch = Watch(on_progress=lambda step: step.done == files_written and watch.cancel())
    with watch, pytest.raises(CancelledError):
        save_one(1, out)
    assert snapshot(out) == wholes[0]
    assert list(out.parent.iterdir()) == [out]


def save_in_turn(turns, folder, started):
    started.release()
    for turn in turns:
        save_one(turn % 2, folder)


@contextmanager
def saving(turns, folder):
    """Another process saves one atlas after the other, and is killed at the end of the block."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["filelock", "pytest", "jatlas.storage.store"])
    process = context.Process(target=save_in_turn, args=(turns, folder, started := context.Semaphore(0)))
    process.start()
    try:
        assert started.acquire(timeout=120)
        yield process
        assert not process.exitcode
    finally:
        process.kill()
        process.join()


def test_kills_at_fifty_random_moments_leave_one_whole_atlas(out, wholes):
    began = time.monotonic()
    save_one(0, out)
    duration, moments, number, found = time.monotonic() - began, random.Random(0), 0, set()
    for kill in range(50):
        own = NOTES if kill >= 25 else {}
        put(out, own)
        with saving(range(1 - number, 1000), out):
            time.sleep(moments.uniform(0, 2 * duration))
        found.add(number := load(out).settings.seed)
        assert visible(out) == wholes[number] | own
        duration *= 1 if len(found) == 2 else 1.2  # Until a save is seen to finish, on a busy machine.
    assert found == {0, 1}
    save_one(0, out)
    assert snapshot(out) == wholes[0] | NOTES
    assert list(out.parent.iterdir()) == [out]


@pytest.mark.parametrize("own", [{}, NOTES])
def test_a_reader_sees_only_whole_atlases_while_two_builds_save(out, wholes, own):
    put(out, own)
    with saving(range(4), out) as first, saving(range(1, 4), out) as second:
        while first.is_alive() or second.is_alive():
            loaded = load(out)
            assert_same(loaded, ATLASES[loaded.settings.seed])
    assert snapshot(out) == wholes[1] | own


def test_first_builds_at_once_leave_one_of_them(tmp_path, wholes):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(save_one, [0, 1, 0, 1], [tmp_path / "out"] * 4))
    assert snapshot(tmp_path / "out") in wholes
    assert list(tmp_path.iterdir()) == [tmp_path / "out"]
