"""The tables of an atlas on disk. Each is decoded when it is first needed, and only ever from bytes that were checked.

A large file is held open until then. A build replaces files by renaming others over them, which leaves an open one as
it was; and where a program writes into the file itself, the checksum refuses it. So an answer is never mixed.
"""

import os
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import BinaryIO, TypeVar

import polars as pl

from jatlas.errors import InputError
from jatlas.matrices.network import Integers
from jatlas.runtime.deferring import Later
from jatlas.runtime.whole_files import checksum
from jatlas.storage.current_format import FORMAT_VERSION, MisfitError, check_table

Result = TypeVar("Result")

AGAIN = "Build the atlas again, or restore it from a copy."
LARGE = float("inf") if os.name == "nt" else 8_000_000
"""Bytes. A smaller file is read and checked at once. Windows cannot replace a file that is open, so there all are."""
HEADER_AT_MOST = 100_000
"""Bytes. A larger file has rows, and need not be read to tell."""


class TableFile:
    def __init__(self, path: Path, expected: str) -> None:
        file = path.open("rb", buffering=0)
        weakref.finalize(self, file.close)
        self._path, self._content = path, Later(partial(_checked_table, file, path, expected))
        self.size = os.fstat(file.fileno()).st_size
        if self.size <= LARGE:
            self._content.get()

    def __len__(self) -> int:
        return int(self.query(lambda table: table.select(pl.len()).collect().item()))

    def is_empty(self) -> bool:
        return self.size <= HEADER_AT_MOST and not len(self)

    def query(self, ask: Callable[[pl.LazyFrame], Result]) -> Result:
        """What `ask` makes of the table. Polars decodes only the rows and columns that it needs."""
        with as_damage(self._path.parents[1], FORMAT_VERSION):
            return ask(pl.scan_parquet(self._content.get()))

    def query_rows(self, ask: Callable[[pl.LazyFrame], Result], ids: Integers) -> Result:
        """The same for the rows that have one of the ids in their first column, which is sorted."""
        is_wanted = pl.first().is_in(pl.Series(ids, dtype=pl.UInt32).implode())
        return self.query(lambda table: ask(table.filter(is_wanted).collect().lazy()))


def checked(content: bytes, path: Path, expected: str) -> bytes:
    if checksum(content) != expected:
        raise changed(path)
    return content


def changed(path: Path) -> InputError:
    return InputError(str(path), f"the atlas is damaged: this file has changed since it was saved. {AGAIN}")


@contextmanager
def as_damage(folder: Path, version: int) -> Iterator[None]:
    try:
        yield
    except MisfitError as error:
        raise InputError(str(folder), f"the atlas does not follow format {version}: {error}. {AGAIN}") from None
    except (ValueError, TypeError, LookupError, AttributeError, pl.exceptions.PolarsError) as error:
        raise InputError(str(folder), f"the atlas is damaged: its files do not fit together. {AGAIN}") from error


def _checked_table(file: BinaryIO, path: Path, expected: str) -> bytes:
    try:
        file.seek(0)
        content = checked(file.read(), path, expected)
    except OSError as error:  # On a shared drive, another machine may have replaced it.
        raise InputError(str(path), f"this file could not be read: {error.strerror}. Open the atlas again.") from error
    check_table(path.stem, pl.scan_parquet(content).collect_schema())
    file.close()
    return content
