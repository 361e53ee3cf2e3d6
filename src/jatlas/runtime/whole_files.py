"""Files that are whole or absent, whatever stops the program, and the checksums by which they are known again."""

import hashlib
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

DRAFTS = ".jatlas-*.part"
"""What a killed program may leave behind."""
BLOCK = 1 << 24


@contextmanager
def draft_of(path: Path, folder: Path | None = None) -> Iterator[Path]:
    """A name to write under, beside the path or in a folder on its disk. It replaces the path if the block succeeds."""
    draft = (folder or path.parent) / DRAFTS.replace("*", secrets.token_hex(8))
    try:
        yield draft
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()


@contextmanager
def durable(path: Path) -> Iterator[BinaryIO]:
    """Open a file for writing. When the block ends, its content will survive a power cut."""
    with path.open("wb") as file:
        yield file
        file.flush()
        os.fsync(file.fileno())


def write_whole(path: Path, content: bytes, folder: Path | None = None) -> None:
    with draft_of(path, folder) as draft, durable(draft) as file:
        file.write(content)


def sync_folder(folder: Path) -> None:
    """Make a folder's entries survive a power cut, on the systems that offer it."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def file_checksum(path: Path) -> str:
    with path.open("rb") as file:
        return checksum_of_rest(file)


def checksum_of_rest(file: BinaryIO) -> str:
    """In large blocks, since after each the thread may wait long for the interpreter."""
    digest = hashlib.sha256()
    while block := file.read(BLOCK):
        digest.update(block)
    return digest.hexdigest()
