"""The kept records as one ZIP file, since an open atlas could not hold the files of a thousand shards."""

import hashlib
import os
import weakref
from functools import partial
from io import BufferedReader
from pathlib import Path
from zipfile import ZipFile, ZipInfo

from jatlas.corpus.shards.kept import Kept
from jatlas.errors import InputError
from jatlas.runtime.blobs import Blob
from jatlas.runtime.deferring import Later
from jatlas.storage.parquet import SUFFIX
from jatlas.storage.table_files import AGAIN

RECORDS = "records.zip"


def write_records(kept: Kept, archive: ZipFile, prefix: str = "") -> None:
    for name, blob in sorted(kept.tables().items()):
        archive.writestr(ZipInfo(prefix + name + SUFFIX), blob.read())  # Without a date, so that it repeats.


def records_in(archive: ZipFile, prefix: str = "") -> dict[str, Blob]:
    names = (name for name in archive.namelist() if name.startswith(prefix))
    return {name.removeprefix(prefix).removesuffix(SUFFIX): Blob(archive.read(name)) for name in names}


def open_records(path: Path, expected: str) -> Kept:
    """The file is held open until it is needed, as large tables are. Not so on Windows, which could not replace it."""
    if os.name == "nt":
        return Kept(Later(partial(_from_path, path, expected)).get)
    file = path.open("rb")
    checked = Later(partial(_checked, file, path, expected))
    weakref.finalize(checked, file.close)
    return Kept(checked.get)


def _from_path(path: Path, expected: str) -> dict[str, Blob]:
    with path.open("rb") as file:
        return _checked(file, path, expected)


def _checked(file: BufferedReader, path: Path, expected: str) -> dict[str, Blob]:
    file.seek(0)
    if hashlib.file_digest(file, "sha256").hexdigest() != expected:
        raise InputError(str(path), f"the atlas is damaged: this file has changed since it was saved. {AGAIN}")
    with ZipFile(file) as archive:
        return records_in(archive)
