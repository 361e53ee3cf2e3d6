import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from jatlas.errors import JatlasError
from jatlas.runtime.watch import notify
from jatlas.storage import cache
from jatlas.storage.cache import ENTRIES_KEPT
from tests.storage.samples import assert_same, sample

FIRST, SECOND = sample(0).layered, sample(1).layered


def cached(key, make):
    return cache.cached(key, make, lambda layered: layered)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("JATLAS_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache" / "evidence"


def test_the_layers_are_made_once_for_each_key():
    cached("a", lambda: FIRST)
    assert_same(cached("a", pytest.fail), FIRST)
    assert cached("b", lambda: SECOND) is SECOND


def test_other_code_makes_it_again(monkeypatch):
    cached("a", lambda: FIRST)
    monkeypatch.setattr(cache, "_code_identity", lambda: b"upgraded")
    assert cached("a", lambda: SECOND) is SECOND


def test_the_identity_of_the_code_follows_its_files(tmp_path, monkeypatch):
    (module := tmp_path / "jatlas" / "storage" / "cache.py").parent.mkdir(parents=True)
    monkeypatch.setattr(cache, "__file__", str(module))
    identities = set()
    for text in "old", "new", "new":
        module.write_text(text)
        identities.add(cache._code_identity.__wrapped__())
    assert len(identities) == 2


def test_notices_are_given_again(caplog):
    for _ in range(2):
        cached("a", lambda: notify("skipped", "skipped {n} of 100% of the records", n=3) or FIRST)
    assert caplog.messages == ["skipped 3 of 100% of the records"] * 2


def test_damage_anywhere_never_gives_wrong_layers(folder):
    cached("a", lambda: FIRST)
    (path,) = folder.iterdir()
    whole = path.read_bytes()
    for place in range(0, len(whole), len(whole) // 5):
        for damaged in whole[:place], whole[:place] + bytes([whole[place] ^ 4]) + whole[place + 1 :]:
            path.write_bytes(damaged)
            assert_same(cached("a", lambda: FIRST), FIRST)
    assert_same(cached("a", pytest.fail), FIRST)


def test_an_unusable_folder_does_not_fail_the_build(folder):
    folder.parent.write_text("a file")
    assert cached("a", lambda: FIRST) is FIRST


def test_a_full_disk_does_not_fail_the_build(folder, monkeypatch):
    def pack(*_):
        raise OSError("No space left on device")

    monkeypatch.setattr(cache, "write_parquet", pack)
    assert cached("a", lambda: FIRST) is FIRST
    assert not list(folder.iterdir())


def test_an_error_of_the_build_passes_through(folder):
    def make():
        raise JatlasError("no layer")

    with pytest.raises(JatlasError, match="no layer"):
        cached("a", make)
    assert not list(folder.iterdir())


def test_only_the_user_can_read_it(folder):
    cached("a", lambda: FIRST)
    assert [path.stat().st_mode & 0o077 for path in (folder, *folder.iterdir())] == [0, 0]


def test_the_entries_used_last_are_kept_and_only_own_files_are_cleared(folder):
    for key in range(ENTRIES_KEPT):
        cached(str(key), lambda: FIRST)
    for name in "notes.txt", ".jatlas-killed.part":
        (folder / name).touch()
    for age, path in enumerate(sorted(folder.iterdir(), key=os.path.getmtime)):
        os.utime(path, (age, age))
    cached("0", pytest.fail)
    cached("new", lambda: FIRST)
    assert sorted(path.suffix for path in folder.iterdir()) == [".evidence"] * ENTRIES_KEPT + [".txt"]
    cached("0", pytest.fail)
    assert cached("1", lambda: SECOND) is SECOND


def test_builds_at_once_each_get_their_own():
    def build(number):
        layered = (FIRST, SECOND)[number % 2]
        assert_same(cached(str(number % 6), lambda: layered), layered)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(build, range(12)))


def test_a_disk_that_fills_within_a_table_does_not_fail_the_build(folder, monkeypatch):
    def refuse(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("zipfile._ZipWriteFile.write", refuse)
    assert cached("a", lambda: FIRST) is FIRST
    assert not [*folder.iterdir()]
