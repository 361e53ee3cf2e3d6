"""XML of any size as batches of the texts at chosen paths."""

import codecs
import re
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import copy_context
from dataclasses import dataclass
from functools import reduce
from itertools import islice
from operator import or_
from typing import NamedTuple, TypeVar
from xml.etree import ElementTree

import numpy as np
import polars as pl
from numpy.typing import NDArray

from jatlas.errors import InputError
from jatlas.readers import limits
from jatlas.readers.bytes import xml_kernel
from jatlas.readers.bytes.decoding import lines_of
from jatlas.readers.bytes.source import UTF16, Source
from jatlas.readers.bytes.xml_kernel import Numbers

T = TypeVar("T")

BLOCK = limits.MB
"""Bytes that are scanned at once: few enough to stay in the processor's cache."""
BATCH = 12 * limits.MB
"""Bytes of text that make a batch: enough to be worth the many steps that turn it into tables."""

_AGAIN = "Download the file again."
_PROBLEMS = {
    xml_kernel.BROKEN: f"the XML is broken here. {_AGAIN}",
    xml_kernel.ENTITY: f"the XML uses an entity of its own, which jatlas does not expand. {_AGAIN}",
    xml_kernel.TOO_DEEP: f"elements are nested more than {limits.XML_DEPTH} deep, which no real record is. {_AGAIN}",
}


class WantedPaths:
    """Named paths whose text is wanted, and paths of the elements that group them.

    A step "@name" is an attribute, and a step "name+" is an element that may nest in itself.
    A path starts at a record, whatever elements are wrapped around that.
    """

    def __init__(self, texts: Mapping[str, str], groups: Mapping[str, str]) -> None:
        self.numbers = {name: number for number, name in enumerate(texts, 1)}
        self.numbers |= {name: -number for number, name in enumerate(groups, 1)}
        self.paths = {re.sub(r"\+|/@.*", "", path) for path in texts.values()}
        edges: list[dict[int, int]] = [{}, {}]  # Node 0 is off every path, and node 1 is the document.
        fields = {}
        for name, path in {**texts, **groups}.items():
            node = xml_kernel.OUTSIDE
            for step in path.split("/"):
                seed = xml_kernel.ATTRIBUTE if step.startswith("@") else xml_kernel.ELEMENT
                key = xml_kernel.name_hash(step.strip("@+"), seed)
                node = edges[node].setdefault(key, len(edges))
                if node == len(edges):
                    edges.append({key: node} if step.endswith("+") else {})
            fields[node] = self.numbers[name]
        self.names, self.children = np.zeros((2, len(edges), max(map(len, edges)) + 1), np.int64)
        for node, out in enumerate(edges):
            self.names[node, : len(out)], self.children[node, : len(out)] = list(out), list(out.values())
        self.fields = np.array([fields.get(node, 0) for node in range(len(edges))])
        self.records = [self.numbers[name] for name, path in groups.items() if "/" not in path]


@dataclass(frozen=True)
class Batch:
    """What some whole records hold. Each thing stands where it ends, so a group follows its members."""

    selection: WantedPaths
    fields: NDArray[np.int8]
    starts: Numbers
    """For each thing, where its element starts in the file."""
    texts: pl.Series
    """The text of each thing, or null; and one more null."""
    lines: Numbers
    """The line on which each record starts."""

    def where(self, *names: str) -> Numbers:
        return _places(self.fields, [self.selection.numbers[name] for name in names])

    @property
    def records(self) -> Numbers:
        return _places(self.fields, self.selection.records)


class _Piece(NamedTuple):
    """The part of a batch that one block holds."""

    fields: NDArray[np.int8]
    starts: Numbers
    text: bytes
    lines: Numbers
    first_line: int


def _places(fields: NDArray[np.int8], numbers: list[int]) -> Numbers:
    return np.flatnonzero(reduce(or_, (fields == number for number in numbers)))


def batches(source: Source, selection: WantedPaths) -> Iterator[Batch]:
    """Scan in one thread while the caller works on the batch before."""
    return _ahead(_gathered(source, selection))


def unused_elements(source: Source, selection: WantedPaths, record: str, most: int) -> tuple[str, ...]:
    """The names of the outermost elements with text that no wanted path leads through, in the first records."""
    on_the_way = {path[: slash.start()] for path in selection.paths for slash in re.finditer("/", path)}

    def unused(element: ElementTree.Element, path: str) -> Iterator[str]:
        if path in on_the_way:
            for child in element:
                yield from unused(child, path if child.tag == element.tag else f"{path}/{child.tag}")
        elif path not in selection.paths and "".join(element.itertext()).strip():
            yield element.tag

    # Each record is parsed on its own, so this parser never meets a document type.
    names: list[str] = []
    for found in islice(re.finditer(rf"(?s)<{record}[\s>].*?(?:</{record}>|\Z)", source.start), most):
        with suppress(ElementTree.ParseError):
            names += unused(ElementTree.fromstring(found[0]), record)
    return tuple(dict.fromkeys(names))


def _gathered(source: Source, selection: WantedPaths) -> Iterator[Batch]:
    def batch() -> Batch:
        fields, starts, texts, lines, first_lines = zip(*pieces, strict=True)
        pieces.clear()
        try:
            column = lines_of(*texts, b"\n").rechunk().replace("", None)
        except pl.exceptions.PolarsError as error:
            raise InputError(source.name, f"the text is not UTF-8. {_AGAIN}", f"after line {first_lines[0]}") from error
        return Batch(selection, np.concatenate(fields), np.concatenate(starts), column, np.concatenate(lines))

    pieces: list[_Piece] = []
    for piece in _scanned(source, selection):
        pieces.append(piece)
        if sum(len(each.text) for each in pieces) >= BATCH:
            yield batch()
    if pieces:
        yield batch()


def _scanned(source: Source, selection: WantedPaths) -> Iterator[_Piece]:
    stack = np.zeros((limits.XML_DEPTH + 1, 3), np.int64)
    stack[0] = 0, xml_kernel.OUTSIDE, 0  # No name, the node of the document, and its start.
    rest, passed, depth, line = b"", 0, 0, 1
    for block in _utf8_blocks(source):
        data = np.frombuffer(rest + block, np.uint8)
        # No field takes under four bytes of XML, and pages that stay untouched cost no memory.
        found, text = np.empty((len(data) // 4 + 1, 2), np.int64), np.empty(len(data) + 1, np.uint8)
        status, end, depth, count, size = xml_kernel.scan(
            data, depth, stack, selection.names, selection.children, selection.fields, found, text
        )
        fields, starts = found[:count, 0].astype(np.int8), found[:count, 1]
        lines = line + xml_kernel.lines_before(data, np.append(starts[_places(fields, selection.records)], end))
        first_line, line = line, int(lines[-1])
        if status != xml_kernel.FINE:
            raise InputError(source.name, _PROBLEMS[status], f"line {line}")
        rest = data[end:].tobytes()
        if len(rest) > limits.RECORD:
            raise limits.too_long(source.name, line)
        yield _Piece(fields, passed + starts, text[:size].tobytes(), lines[:-1], first_line)
        passed += end
    if rest or depth:
        raise InputError(source.name, f"the file is cut off in or after the record here. {_AGAIN}", f"line {line}")


def _utf8_blocks(source: Source) -> Iterator[bytes]:
    """XML states its own encoding, by a byte-order mark or in its declaration."""
    declared = re.match(rb"""<\?xml[^>]*encoding\s*=\s*["']([\w.-]+)""", source.head)
    encoding = declared[1].decode() if declared else "utf-8"
    if source.head.startswith(UTF16):
        encoding = "utf-16"
    if encoding.lower() == "utf-8":
        for number, block in enumerate(source.blocks(BLOCK)):
            yield block if number else block.removeprefix(codecs.BOM_UTF8)
        return
    try:
        "".encode(encoding)  # Refuses the codecs that are not text encodings.
        yield from map(str.encode, codecs.iterdecode(source.blocks(BLOCK), encoding))
    except (LookupError, UnicodeError) as error:
        raise InputError(source.name, f"the text is not in the encoding {encoding}. {_AGAIN}") from error


def _ahead(items: Iterator[T]) -> Iterator[T]:
    context = copy_context()  # So that cancelling the call stops the scan.

    def advance() -> T | None:
        return context.run(lambda: next(items, None))

    with ThreadPoolExecutor(1) as pool:
        coming = pool.submit(advance)
        while (item := coming.result()) is not None:
            coming = pool.submit(advance)
            yield item
