"""Bytes that wait on disk, in files without a name: nobody else can open those, and no kill leaves one behind."""

import os
import tempfile
import threading
import weakref
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from jatlas.errors import JatlasError
from jatlas.runtime.cache_folder import private_folder

IN_MEMORY = 100_000
"""Bytes. A smaller blob needs no file."""
SPOOL_BYTES = 1_000_000_000
"""Blobs share files, since a program may hold only a few open. A file's room is freed with its last blob."""


class Blob:
    def __init__(self, content: bytes | Callable[[], bytes]) -> None:
        """From the bytes, or from a function that reads them where they wait already."""
        self._content = content if callable(content) or len(content) < IN_MEMORY else _put(content)

    def read(self) -> bytes:
        return self._content() if callable(self._content) else self._content

    def __reduce__(self) -> tuple[type["Blob"], tuple[bytes]]:
        return Blob, (self.read(),)


class _Spool:
    def __init__(self) -> None:
        # The system's folder for temporary files comes second, since it is often held in memory.
        self.folder = None
        with suppress(OSError):
            self.folder = private_folder("spool")
        self.file, self.size, self.process = tempfile.TemporaryFile(dir=self.folder), 0, os.getpid()  # noqa: SIM115
        self.lock = threading.Lock()
        weakref.finalize(self, self.file.close)

    def append(self, content: bytes) -> int:
        with self.lock:
            start = self.file.seek(self.size)
            self.size += self.file.write(content)
            self.file.flush()
        return start

    def read(self, start: int, size: int) -> bytes:
        with self.lock:
            self.file.seek(start)
            return self.file.read(size)


_SPOOLS: weakref.WeakSet[_Spool] = weakref.WeakSet()
_CHOOSING = threading.Lock()


def _put(content: bytes) -> Callable[[], bytes]:
    try:
        with _CHOOSING:
            with_room = (spool for spool in _SPOOLS if spool.size < SPOOL_BYTES and spool.process == os.getpid())
            _SPOOLS.add(spool := next(with_room, None) or _Spool())
        return partial(spool.read, spool.append(content), len(content))
    except OSError as error:
        raise JatlasError(
            f"The records could not be put aside on disk ({error.strerror}).",
            "Make room on the disk of the cache, or name a folder on another disk in JATLAS_CACHE_DIR.",
        ) from error
