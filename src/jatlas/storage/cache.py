"""Keep the layers of the latest builds, so that other settings for fusion or communities need no new reading.

An entry is one ZIP file. It appears by a rename and carries checksums, so builds need no lock and damage shows.
"""

import hashlib
import os
import re
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, partial
from importlib.metadata import PackageNotFoundError, requires, version
from pathlib import Path
from typing import Any, TypeVar
from zipfile import ZipFile

import polars as pl

from jatlas.corpus.shards.kept import Kept
from jatlas.layers.layer import LayeredCorpus
from jatlas.notices import Notice
from jatlas.runtime.cache_folder import private_folder
from jatlas.runtime.watch import Watch, stop_if_cancelled, tell
from jatlas.runtime.whole_files import DRAFTS, draft_of
from jatlas.runtime.workers import together
from jatlas.storage.current_format import is_layer
from jatlas.storage.packing import pack_layered, unpack_layered, unpack_notices
from jatlas.storage.parquet import from_parquet, write_parquet
from jatlas.storage.records_file import records_in, write_records

Result = TypeVar("Result")

ENTRIES_KEPT = 4
ABANDONED_AFTER_SECONDS = 3600


def cached(key: str, make: Callable[[], LayeredCorpus], use: Callable[[LayeredCorpus], Result]) -> Result:
    """Use what `make` returns, or returned before for this key. Its notices are told either way."""
    try:
        digest = hashlib.sha256(_code_identity() + ascii(key).encode())
        path = private_folder("evidence") / f"{digest.hexdigest()}.evidence"
    except (OSError, PackageNotFoundError):
        return use(make())
    if entry := _recall(path):
        for notice in entry[1]:
            tell(notice)
        return use(entry[0])
    with Watch() as making:
        layered = make()
    return together(partial(use, layered), partial(_keep, layered, making.notices, path))[0]


@cache
def _code_identity() -> bytes:
    """The version number is not enough: an installation from git changes without it."""
    libraries = [re.split(r"[^\w.-]", line)[0] for line in requires("jatlas") or () if ";" not in line]
    digest = hashlib.sha256(str([version(name) for name in libraries]).encode())
    for folder, below, files in os.walk(Path(__file__).parents[1]):
        below[:] = sorted(set(below) - {"__pycache__"})
        for name in sorted(files):
            digest.update(Path(folder, name).read_bytes())
    return digest.digest()


def _recall(path: Path) -> tuple[LayeredCorpus, Sequence[Notice]] | None:
    with suppress(Exception):  # Whatever is wrong with an entry, making it again is right.
        with ZipFile(path) as archive:
            tables = {name: _table(name, archive.read(name)) for name in archive.namelist() if "/" not in name}
            records = records_in(archive, "kept/")
        with suppress(OSError):
            os.utime(path)
        return unpack_layered(tables, Kept(records.copy) if records else None), unpack_notices(tables["notices"])
    return None


def _table(name: str, content: bytes) -> Any:
    """A layer's links become its matrix column by column, and need never be a whole table."""
    return pl.scan_parquet(content) if is_layer(name) else from_parquet(content)


def _keep(layered: LayeredCorpus, notices: Sequence[Notice], path: Path) -> None:
    with suppress(OSError), draft_of(path) as draft:
        _prune(path.parent)
        draft.touch(0o600)
        with ZipFile(draft, "w") as archive:
            if layered.kept:
                write_records(layered.kept, archive, "kept/")
            for name, table in pack_layered(layered, notices):
                stop_if_cancelled()
                with archive.open(name, "w", force_zip64=True) as member:
                    write_parquet(table, member)


def _prune(folder: Path) -> None:
    """Make room for one entry, and clear away the drafts of killed builds."""
    entries = sorted(folder.glob("*.evidence"), key=os.path.getmtime, reverse=True)
    limit = time.time() - ABANDONED_AFTER_SECONDS
    drafts = [path for path in folder.glob(DRAFTS) if path.stat().st_mtime < limit]
    for path in entries[ENTRIES_KEPT - 1 :] + drafts:
        path.unlink(missing_ok=True)
