"""Write the files of an atlas into an empty folder, the manifest last."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import BinaryIO
from zipfile import ZipFile

import polars as pl

from jatlas.analysis.atlas_data import AtlasData, Unfinished
from jatlas.corpus.shards.kept import Kept
from jatlas.runtime.deferring import Later
from jatlas.runtime.watch import stop_if_cancelled
from jatlas.runtime.whole_files import durable, file_checksum
from jatlas.runtime.workers import LOCAL, together
from jatlas.storage import sheets
from jatlas.storage.current_format import LARGE_TABLES
from jatlas.storage.manifest import DATA, MANIFEST, Manifest
from jatlas.storage.packing import pack, pack_layered
from jatlas.storage.parquet import SUFFIX, write_parquet
from jatlas.storage.records_file import RECORDS, write_records
from jatlas.storage.spreadsheet import csv_file

Writer = Callable[[BinaryIO], object]

_RECORDS = f"{DATA}/{RECORDS}"


def write_files(unfinished: Unfinished, pages: Mapping[str, Callable[[AtlasData], bytes]], folder: Path) -> None:
    """The large tables do not depend on the findings, so they are written while those are worked out."""
    checksums: dict[str, Later[str]] = {}

    def once(name: str, writer: Writer) -> str:
        return checksums.setdefault(name, Later(partial(_written, folder / name, writer))).get()

    def large_tables() -> None:
        for name, table in pack_layered(unfinished.layered, ()):
            if name.startswith("portrait_"):  # These are left for the core that the pages do not need.
                break
            stop_if_cancelled()
            if name in LARGE_TABLES:
                once(_file_of(name), partial(write_parquet, table))
        # Only now: unlike the tables it needs the interpreter, which the search for communities holds.
        if kept := unfinished.layered.kept:
            once(_RECORDS, partial(_write_zip, kept))

    def everything() -> Manifest:
        atlas = unfinished.finished()
        stored = pack(discreet := atlas.discreet())
        shown = sheets.sheets(discreet) | ({"changes": atlas.changes} if len(atlas.changes) else {})
        writers: dict[str, Writer] = {_RECORDS: partial(_write_zip, stored.kept)} if stored.kept else {}
        writers |= {_file_of(name): partial(write_parquet, table) for name, table in stored.tables.items()}
        writers |= {f"{name}.csv": partial(_write_csv, table) for name, table in shown.items()}
        # From the other end than `large_tables`, so that neither waits for the other.
        names = list(reversed(writers))
        together(
            lambda: list(LOCAL.map(lambda name: once(name, writers[name]), names, "Saving the atlas")),
            lambda: [once(name, partial(_write_page, page, atlas)) for name, page in pages.items()],
        )
        return Manifest(stored.header, {name: checksum.get() for name, checksum in checksums.items()})

    manifest, _ = together(everything, large_tables)
    with durable(folder / MANIFEST) as file:
        file.write(manifest.as_json())


def _file_of(table: str) -> str:
    return f"{DATA}/{table}{SUFFIX}"


def _written(path: Path, writer: Writer) -> str:
    with durable(path) as file:
        writer(file)
    return file_checksum(path)


def _write_zip(kept: Kept, file: BinaryIO) -> None:
    with ZipFile(file, "w") as archive:
        write_records(kept, archive)


def _write_csv(table: pl.DataFrame, file: BinaryIO) -> None:
    file.write(csv_file(table))


def _write_page(page: Callable[[AtlasData], bytes], atlas: AtlasData, file: BinaryIO) -> None:
    file.write(page(atlas))
