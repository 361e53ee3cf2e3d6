"""Keep compiled templates beside Python's own compiled files. A cache that is damaged or unwritable only costs time."""

import sys
import zlib
from contextlib import suppress
from pathlib import Path

import jinja2
from jinja2.bccache import Bucket, BytecodeCache


class CompiledTemplates(BytecodeCache):
    """Jinja checks a template's text. Its own version and the module that sets it up shape the result as well."""

    def __init__(self, set_up_in: Path) -> None:
        self._folder = set_up_in.parent / "__pycache__"
        self._identity = f"{sys.implementation.cache_tag}-{jinja2.__version__}-{zlib.crc32(set_up_in.read_bytes()):x}"

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(Exception):  # Reading a damaged file can raise anything.
            bucket.bytecode_from_string(zlib.decompress(self._path(bucket).read_bytes()))

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):  # zlib's checksum refuses a file that is written only in part.
            self._path(bucket).write_bytes(zlib.compress(bucket.bytecode_to_string(), 1))

    def _path(self, bucket: Bucket) -> Path:
        return self._folder / f"template-{bucket.key}.{self._identity}.cache"
