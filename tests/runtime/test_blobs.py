import pickle
import random
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest

from jatlas.errors import JatlasError
from jatlas.runtime import blobs
from jatlas.runtime.blobs import IN_MEMORY, Blob


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("JATLAS_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setattr(blobs, "_SPOOLS", weakref.WeakSet())
    monkeypatch.setattr(blobs, "SPOOL_BYTES", 3 * IN_MEMORY)
    return tmp_path / "cache"


def test_blobs_from_many_threads_keep_their_own_bytes_under_no_name(cache):
    contents = [random.Random(size).randbytes(size) for size in (0, *range(IN_MEMORY - 2, IN_MEMORY + 40))]
    with ThreadPoolExecutor(8) as pool:
        made = list(pool.map(Blob, contents))
        assert list(pool.map(Blob.read, made * 2)) == contents * 2
    assert not [*(cache / "spool").iterdir()]
    assert pickle.loads(pickle.dumps(made[-1])).read() == contents[-1]


def test_blobs_share_a_file_which_is_closed_with_the_last_of_them():
    made = [Blob(bytes(IN_MEMORY)) for _ in range(4)]
    files = [spool.file for spool in sorted(blobs._SPOOLS, key=lambda spool: -spool.size)]
    del made[:2]
    assert [file.closed for file in files] == [False, False]
    del made[0]
    assert [file.closed for file in files] == [True, False]


def test_an_unusable_cache_is_no_obstacle(cache):
    cache.write_text("a file")
    assert Blob(b"x" * IN_MEMORY).read() == b"x" * IN_MEMORY


def test_a_full_disk_is_explained(monkeypatch):
    def refuse(**_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(blobs.tempfile, "TemporaryFile", refuse)
    with pytest.raises(JatlasError, match="No space left on device"):
        Blob(bytes(IN_MEMORY))
