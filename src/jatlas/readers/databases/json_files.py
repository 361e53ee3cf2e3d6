"""JSON and JSON Lines: works from OpenAlex, Crossref and reference managers, bare or in the pages of their services."""

import codecs
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from math import ceil
from typing import Any

import msgspec
import polars as pl
from msgspec import Raw, Struct

from jatlas.errors import InputError
from jatlas.readers import limits
from jatlas.readers.bytes.source import ForeignError, Source
from jatlas.readers.databases import crossref_works, openalex_works, publish_or_perish, zotero_items
from jatlas.readers.databases.assembly import assemble, concatenate
from jatlas.readers.records import Records, Role
from jatlas.readers.tables.table import SAMPLED
from jatlas.readers.unused_columns import is_header


@dataclass(frozen=True)
class _Service:
    name: str
    work: type
    tables: Callable[[list[Any]], tuple[pl.DataFrame, pl.DataFrame, pl.DataFrame]]


class _Envelope(Struct):
    """What a service may wrap around its works."""

    results: list[Raw] | None = None
    items: list[Raw] | None = None
    message: Raw = Raw()


_Json = bytes | str | Raw
_EMPTY = (b"null", b'""', b"[]", b"{}")
_BATCH = 2_000
_WRAPPINGS = 5  # A list of pages with a message of items takes three.
_SERVICES = {
    r'"cites"\s*:\s*[0-9]+,\s*"ecc"\s*:': _Service(
        "Publish or Perish", publish_or_perish.Result, publish_or_perish.tables
    ),
    r"openalex\.org\\?/W[0-9]|\"(?:primary_location|authorships)\"\s*:|\"db_response_time_ms\"": _Service(
        "OpenAlex", openalex_works.OpenAlexWork, openalex_works.tables
    ),
    r'"itemType"\s*:|"BetterBibTeX JSON"': _Service("Zotero", zotero_items.Item, zotero_items.tables),
    r'"container-title"\s*:\s*"|"type"\s*:\s*"(?:article-journal|paper-conference)"': _Service(
        "CSL", crossref_works.CrossrefWork, crossref_works.tables
    ),
    r'"(?:DOI|container-title)"\s*:|"message-type"\s*:\s*"work': _Service(
        "Crossref", crossref_works.CrossrefWork, crossref_works.tables
    ),
}


def read_works(source: Source, head: str, role: Role | None) -> Records:
    service = next((service for sign, service in _SERVICES.items() if re.search(sign, head)), None)
    if service is None:
        raise ForeignError(
            source.name,
            "this JSON holds neither works from OpenAlex or Crossref, CSL or Zotero items, nor a VOSviewer network. "
            "Export the records as CSV, RIS or BibTeX.",
        )
    is_lines = _is_lines(source)
    format, unit = (f"{service.name} JSON Lines", "line") if is_lines else (f"{service.name} JSON", "record")
    parts, found = [], 0
    unused: dict[str, None] = {}
    for batch in _batched(_lines(source) if is_lines else _document(source)):
        works = [decoded(source.name, raw, service.work, place if is_lines else None) for place, raw in batch]
        articles, authors, references = (
            table.with_columns(pl.col("record") + found) for table in service.tables(works)
        )
        articles = articles.with_columns(place=pl.Series([place for place, _ in batch]))
        parts.append(assemble(source.name, format, unit, articles, authors, references, role))
        # A reference manager's file joins records of many origins, so its first ones do not speak for the rest.
        unused |= dict.fromkeys(_unused([raw for _, raw in batch[:: ceil(len(batch) / SAMPLED)]], service.work))
        found += len(batch)
    return replace(concatenate(parts), unused=tuple(unused)) if parts else Records(source.name, format, 0)


def decoded(file: str, data: _Json, kind: Any, line: int | None = None) -> Any:
    """JSON as the given type, or an error that says where it is not."""
    place = f"line {line}" if line else None
    try:
        return msgspec.json.decode(data, type=kind, strict=False)
    except msgspec.ValidationError as error:
        raise InputError(file, f"the JSON has an unknown layout ({error}). Download it again.", place) from error
    except (msgspec.DecodeError, UnicodeError) as error:
        if isinstance(data, str):
            byte = re.search(r"\(byte ([0-9]+)\)", str(error))
            lines_before = data.encode()[: int(byte[1]) if byte else None].count(b"\n")
            place = f"line {lines_before + 1}"
        raise InputError(file, "the JSON is cut off or broken here. Download it again.", place) from error
    except RecursionError as error:
        raise InputError(
            file, "the JSON is nested far deeper than any real record. Download it again.", place
        ) from error


def _unused(works: list[_Json], kind: type) -> tuple[str, ...]:
    """The filled fields that the kind has no place for."""
    read = {field.encode_name for field in msgspec.structs.fields(kind)}
    names: dict[str, None] = {}
    for work in works:
        fields = msgspec.json.decode(work, type=dict[str, Raw])
        if "data" in read and bytes(fields.get("data", b"")).startswith(b"{"):  # Zotero's service wraps each item.
            fields = msgspec.json.decode(fields["data"], type=dict[str, Raw])
        names |= {name: None for name, value in fields.items() if name not in read and bytes(value) not in _EMPTY}
    return tuple(filter(is_header, names))


def _works(file: str, data: _Json, line: int | None = None, depth: int = 0) -> list[_Json]:
    value = decoded(file, data, _Envelope | list[Raw], line)
    inner = value if isinstance(value, list) else value.results if value.results is not None else value.items
    if inner is None and len(value.message):
        inner = [value.message]
    if inner is None or depth == _WRAPPINGS:
        return [data]
    return [work for part in inner for work in _works(file, part, line, depth + 1)]


def _document(source: Source) -> Iterator[tuple[int, _Json]]:
    return enumerate(_works(source.name, source.text()), 1)


def _lines(source: Source) -> Iterator[tuple[int, _Json]]:
    for number, line in enumerate(_split(source), 1):
        if line.strip():
            for work in _works(source.name, line.removeprefix(codecs.BOM_UTF8), number):
                yield number, work


def _split(source: Source) -> Iterator[bytes]:
    rest, count = b"", 0
    for block in source.blocks():
        *lines, rest = (rest + block).split(b"\n")
        count += len(lines)
        yield from lines
        if len(rest) > limits.RECORD:
            raise limits.too_long(source.name, count + 1)
    yield rest


def _is_lines(source: Source) -> bool:
    """Whether an object ends with the first line and another begins on the next."""
    start = source.head if b"\n" in source.head.strip() else next(source.blocks(limits.RECORD))
    first, _, rest = start.removeprefix(codecs.BOM_UTF8).lstrip().partition(b"\n")
    return first.startswith(b"{") and first.rstrip().endswith(b"}") and rest.lstrip().startswith(b"{")


def _batched(works: Iterable[tuple[int, Any]]) -> Iterator[list[tuple[int, Any]]]:
    stream = iter(works)
    while batch := list(islice(stream, _BATCH)):
        yield batch
