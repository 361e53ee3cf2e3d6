"""Save an atlas to a folder, and load it again."""

import json
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any

import polars as pl

from jatlas.analysis.atlas_data import AtlasData, Unfinished
from jatlas.errors import InputError
from jatlas.notices import Notice
from jatlas.runtime.workers import LOCAL
from jatlas.storage import sheets
from jatlas.storage.current_format import FORMAT_VERSION, Stored, may_wait
from jatlas.storage.folder import READY, refuse_clashes, replace, settled
from jatlas.storage.manifest import DATA, MANIFEST, Manifest, read_manifest
from jatlas.storage.packing import unpack
from jatlas.storage.parquet import SUFFIX, from_parquet
from jatlas.storage.records_file import RECORDS, open_records
from jatlas.storage.table_files import AGAIN, TableFile, as_damage, checked
from jatlas.storage.upgrades import upgraded
from jatlas.storage.writing import write_files

Folder = str | os.PathLike[str]

REPORT = "report.html"
FAR_SMALLER = 1 / 3


def save(
    atlas: Unfinished, folder: Folder, report: Callable[[AtlasData], bytes], expected: Manifest | None = None
) -> None:
    """Finish the atlas and write it with its report. It replaces an atlas that is there, and nothing else.

    With `expected`, it replaces only that atlas.
    """

    def fill(draft: Path) -> None:
        if expected and manifest_of(folder) != expected:
            raise InputError(str(folder), "the atlas was saved anew while this update ran. Start the update again.")
        write_files(atlas, {REPORT: report}, draft)

    check_target(folder)
    with _explained(folder, "saved"):
        _resolved(folder).parent.mkdir(parents=True, exist_ok=True)
        replace(_resolved(folder), fill)


def manifest_of(folder: Folder) -> Manifest:
    return read_manifest(_resolved(folder))


def check_target(folder: Folder) -> None:
    """Raise at once what `save` would raise after a long build."""
    with _explained(folder, "saved"):
        path = _resolved(folder)
        nearest = next(place for place in (path, *path.parents) if place.exists())
        if not nearest.is_dir():
            raise InputError(str(nearest), "this is a file, and an atlas needs a folder. Choose another name.")
        if not os.access(nearest, os.W_OK | os.X_OK):
            raise InputError(str(nearest), "you may not write here. Choose another folder.")
        if path.exists():
            with settled(path):
                refuse_clashes(path, [MANIFEST, DATA, REPORT, *(f"{name}.csv" for name in sheets.NAMES)])


def load(folder: Folder) -> AtlasData:
    """Read an atlas. The CSV files and the report play no part, so they may be edited or deleted."""
    return load_with_manifest(folder)[0]


def load_with_manifest(folder: Folder) -> tuple[AtlasData, Manifest]:
    with _explained(folder, "read"):
        path = _resolved(folder)
        try:
            with settled(path) if (path / READY).exists() else nullcontext():
                return _read(Path(folder).expanduser())
        except (InputError, FileNotFoundError):
            if not (path / DATA).is_dir() or not os.access(path, os.W_OK):
                raise
        with settled(path):  # What looks like damage may be a build that is replacing the atlas.
            return _read(Path(folder).expanduser())


def grouping(folder: Folder) -> tuple[pl.DataFrame, pl.DataFrame] | None:
    """The tables of journals and communities alone, if the folder has an atlas whose communities could be named."""
    path, wanted = _resolved(folder), [f"{DATA}/{name}{SUFFIX}" for name in ("journals", "communities")]
    with suppress(InputError, OSError, KeyError):
        manifest = read_manifest(path)
        tables = _stored(path, Manifest(files={name: manifest.files[name] for name in wanted})).tables
        if "renamed" in tables["communities"]:
            return tables["journals"], tables["communities"]
    return None


def shrinking(atlas: AtlasData, folder: Folder) -> Notice | None:
    """What to say if the atlas would replace a far larger one, whose files it was not built from."""
    earlier = grouping(folder)
    if earlier is None or set(manifest_of(folder).header["inputs"].values()) <= set(atlas.inputs.values()):
        return None
    now, before = (int(table["articles"].sum()) for table in (atlas.journals, earlier[0]))
    if now >= FAR_SMALLER * before:
        return None
    return Notice(
        "far_smaller",
        "The atlas in {folder} maps {before:,} articles, and the one that replaces it only {now:,}.",
        "To add records to an atlas and keep those that it has, use <update()>.",
        {"folder": str(folder), "before": before, "now": now},
    )


def _read(folder: Path) -> tuple[AtlasData, Manifest]:
    if not folder.is_dir():
        found = "this is a file" if folder.exists() else "there is no such folder"
        raise InputError(str(folder), f"{found}. Name the folder in which the atlas was saved.")
    manifest = read_manifest(folder)
    if not manifest.files:
        raise InputError(str(folder), f"this is not an atlas: it has no {MANIFEST}.", remedy="Make one with <build()>.")
    with as_damage(folder, manifest.version):
        stored = _stored(folder, manifest)
        # Large files are checked later. Those that were opened must belong to this manifest.
        if (folder / READY / MANIFEST).exists() or read_manifest(folder) != manifest:
            raise InputError(str(folder), "the atlas was being replaced. Open it again.")
        return unpack(upgraded(stored, manifest.version)), manifest


def _stored(folder: Path, manifest: Manifest) -> Stored:
    def read(name: str) -> Any:
        if not (path := folder / DATA / name).is_file():
            raise InputError(str(path), f"the atlas is damaged: this file is missing. {AGAIN}")
        expected = manifest.files[f"{DATA}/{name}"]
        if name == RECORDS:
            return open_records(path, expected)
        if manifest.version == FORMAT_VERSION and may_wait(path.stem):
            return TableFile(path, expected)
        content = checked(path.read_bytes(), path, expected)
        return from_parquet(content) if name.endswith(SUFFIX) else json.loads(content)

    names = [name.removeprefix(f"{DATA}/") for name in manifest.files if name.startswith(f"{DATA}/")]
    parts = dict(zip(names, LOCAL.map(read, names, "Opening the atlas"), strict=True))
    tables = {name.removesuffix(SUFFIX): parts.pop(name) for name in names if name.endswith(SUFFIX)}
    kept = parts.pop(RECORDS, None)
    return Stored(manifest.header, tables, parts, kept)


def _resolved(folder: Folder) -> Path:
    return Path(os.path.realpath(Path(folder).expanduser()))


@contextmanager
def _explained(folder: Folder, done: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = f"{error.strerror or error}" + (f" ({error.filename2 or error.filename})" if error.filename else "")
        remedy = "Check the free space and your permissions, and close programs that hold its files open."
        raise InputError(str(folder), f"the atlas could not be {done}: {cause}. {remedy}") from error
