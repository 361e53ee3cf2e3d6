"""The kept records as one ZIP file, since an open atlas could not hold the files of a thousand shards."""

import os
import weakref
from functools import partial
from pathlib import Path
from zipfile import BadZipFile, ZipFile, ZipInfo

from jatlas.corpus.shards.kept import Kept
from jatlas.runtime.blobs import Blob
from jatlas.runtime.deferring import Later
from jatlas.runtime.whole_files import checksum_of_rest
from jatlas.storage.parquet import SUFFIX
from jatlas.storage.table_files import changed

RECORDS = "records.zip"


def write_records(kept: Kept, archive: ZipFile, prefix: str = "") -> None:
    for name, blob in sorted(kept.tables().items()):
        archive.writestr(ZipInfo(prefix + name + SUFFIX), blob.read())  # Without a date, so that it repeats.


def records_in(archive: ZipFile, prefix: str = "") -> dict[str, Blob]:
    return {name: Blob(archive.read(member)) for name, member in _members(archive, prefix).items()}


def open_records(path: Path, expected: str) -> Kept:
    """The file is held open, as large tables are. Not so on Windows, which could not replace it."""
    if os.name == "nt":
        return Kept(Later(partial(_copied, path, expected)).get)
    return Kept(Later(partial(_RecordsFile(path).checked, expected)).get)


class _RecordsFile:
    """Its members are read when they are needed. ZIP's own checksums then refuse what has changed since."""

    def __init__(self, path: Path) -> None:
        self._path, self._file = path, path.open("rb")
        weakref.finalize(self, self._file.close)

    def checked(self, expected: str) -> dict[str, Blob]:
        self._file.seek(0)
        if checksum_of_rest(self._file) != expected:
            raise changed(self._path)
        archive = ZipFile(self._file)
        return {name: Blob(partial(self._read, archive, member)) for name, member in _members(archive).items()}

    def _read(self, archive: ZipFile, member: str) -> bytes:
        try:
            return archive.read(member)
        except (BadZipFile, EOFError, OSError) as error:
            raise changed(self._path) from error


def _copied(path: Path, expected: str) -> dict[str, Blob]:
    return {name: Blob(blob.read()) for name, blob in _RecordsFile(path).checked(expected).items()}


def _members(archive: ZipFile, prefix: str = "") -> dict[str, str]:
    members = (member for member in archive.namelist() if member.startswith(prefix))
    return {member.removeprefix(prefix).removesuffix(SUFFIX): member for member in members}
