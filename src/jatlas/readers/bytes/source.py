"""The bytes of a file, or of a member of an archive, unpacked within the limits."""

import codecs
import io
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from functools import cached_property, partial
from lzma import LZMAError
from pathlib import Path, PurePosixPath
from typing import IO, Any

import polars as pl
from isal import igzip, isal_zlib

from jatlas.errors import InputError
from jatlas.notices import Notice, Wording
from jatlas.readers import limits
from jatlas.readers.bytes.decoding import (
    HEAD,
    UTF8,
    encoding_notice,
    encoding_of,
    has_plain_lines,
    lines_of,
    plain_lines,
    sound_text,
)
from jatlas.readers.finding import is_clutter
from jatlas.runtime.watch import stop_if_cancelled

BLOCK = 16 * limits.MB
UTF16 = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
ZIP = b"PK\x03\x04"

_DAMAGE: tuple[Any, ...] = (
    EOFError,
    igzip.BadGzipFile,
    isal_zlib.error,
    zlib.error,
    LZMAError,
    zipfile.BadZipFile,
)


class ForeignError(InputError):
    """The file is sound, but not of a kind that was asked for. Inside a folder or an archive it is passed over."""

    in_full: str = ""
    """The problem with what the file holds. It shows only where it stops the work, since an atlas keeps the others."""

    def worded(self, wording: Wording) -> str:
        return InputError(self.file, self.in_full or self.problem, self.place, self.remedy).worded(wording)


@dataclass(frozen=True)
class Source:
    name: str
    packed_size: int
    open_packed: Callable[[], IO[bytes]]
    siblings: Callable[[], Sequence["Source"]]
    """The files beside this one, and this one."""
    depth: int = 0
    """Archives around this file."""
    allowance: int = limits.FREE_EXPANSION
    """The size up to which any expansion passes. The members of an archive share it."""
    notices: list[Notice] = field(default_factory=list, compare=False)
    """What reading it as text has shown."""

    @classmethod
    def of(cls, path: Path, shown: Path) -> "Source":
        def siblings() -> list[Source]:
            return [
                cls.of(file, shown.with_name(file.name)) for file in sorted(path.parent.iterdir()) if file.is_file()
            ]

        return cls(str(shown), path.stat().st_size, lambda: path.open("rb"), siblings)

    def blocks(self, size: int = BLOCK) -> Iterator[bytes]:
        """The unpacked bytes, piece by piece."""
        unpacked = 0
        with self._explained(), ExitStack() as stack:
            stream = stack.enter_context(self.open_packed())
            is_gzip = stream.read(2) == b"\x1f\x8b"
            stream.seek(0)
            reader = stack.enter_context(igzip.open(stream)) if is_gzip else stream  # type: ignore[no-untyped-call]
            while block := reader.read(size):
                stop_if_cancelled()
                unpacked += len(block)
                self._check_expansion(unpacked, min(stream.tell(), self.packed_size))
                yield block

    def _check_expansion(self, unpacked: int, packed: int) -> None:
        if unpacked > max(self.allowance, limits.EXPANSION * packed):
            problem = f"it unpacks to over {limits.EXPANSION} times its size, which no real export does."
            raise InputError(self.name, f"{problem} If you trust it, unpack it yourself and name the result.")

    @cached_property
    def head(self) -> bytes:
        """Enough of the start to tell the format."""
        return next(self.blocks(HEAD), b"")

    def content(self) -> bytes:
        blocks, size = [], 0
        for block in self.blocks():
            blocks.append(block)
            size += len(block)
            if max(size, self.packed_size) > limits.WHOLE_FILE:
                problem = f"it holds over {limits.WHOLE_FILE // limits.MB:,} MB, the limit for one file of this format."
                raise InputError(self.name, f"{problem} Split it into several files.")
        return b"".join(blocks)

    @cached_property
    def start(self) -> str:
        """The head as text."""
        return plain_lines(self.head.decode(encoding_of(self.head), "replace"))

    def text(self) -> str:
        return self._decoded(self.content())

    def lines(self) -> pl.Series:
        """The lines of the text, with any byte-order marks. Sound UTF-8 is not decoded only to be encoded again."""
        content = self.content()
        if encoding_of(content) == UTF8 and has_plain_lines(content):
            with suppress(pl.exceptions.PolarsError):
                return lines_of(content)
        return lines_of(self._decoded(content))

    def _decoded(self, content: bytes) -> str:
        encoding = encoding_of(content)
        text = sound_text(self.name, content, encoding)
        if encoding != UTF8:
            self.notices[:] = [encoding_notice(self.name, text, encoding)]
        return text

    @contextmanager
    def archive(self) -> Iterator[zipfile.ZipFile]:
        """This file as a zip archive. Its stated sizes are checked here, and zipfile never reads past them."""
        with self._explained(), self.open_packed() as packed:
            is_plain_file = self.depth == 0 and packed.read(len(ZIP)) == ZIP
            with zipfile.ZipFile(packed if is_plain_file else io.BytesIO(self.content())) as archive:
                self._check_expansion(sum(member.file_size for member in archive.infolist()), self.packed_size)
                yield archive

    def members(self, archive: zipfile.ZipFile) -> list["Source"]:
        entries = [entry for entry in archive.infolist() if not entry.filename.endswith("/")]
        entries = [entry for entry in entries if not any(map(is_clutter, PurePosixPath(entry.filename).parts))]
        if self.depth >= limits.ARCHIVE_DEPTH:
            raise InputError(self.name, f"archives are nested more than {limits.ARCHIVE_DEPTH} deep. Unpack them.")
        if len(entries) > limits.ARCHIVE_MEMBERS:
            raise InputError(self.name, f"it holds over {limits.ARCHIVE_MEMBERS:,} files. Unpack it.")
        if any(entry.flag_bits & 1 for entry in entries):
            raise InputError(self.name, "it is protected by a password. Unpack it and name the folder.")
        members: list[Source] = []
        for entry in sorted(entries, key=lambda entry: (PurePosixPath(entry.filename).name, entry.filename)):
            name, size = f"{self.name}/{entry.filename}", min(entry.compress_size, self.packed_size)
            opened, allowance = partial(archive.open, entry), self.allowance // len(entries)
            members.append(Source(name, size, opened, lambda: members, self.depth + 1, allowance))
        return members

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except _DAMAGE as error:
            raise InputError(self.name, "the archive is cut off or damaged. Download or copy it again.") from error
        except (NotImplementedError, ValueError) as error:
            raise InputError(self.name, "jatlas cannot unpack it. Unpack it yourself and name the result.") from error
        except OSError as error:
            raise InputError(self.name, f"cannot be read ({error.strerror or error}).") from error
