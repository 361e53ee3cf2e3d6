"""Projects as ordinary folders: a folder for each kind of input, the atlas, and the results."""

import filecmp
import json
import os
import shutil
import tempfile
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any

from filelock import FileLock

from jatlas.errors import InputError, JatlasError
from jatlas.runtime.whole_files import checksum, write_whole
from jatlas.web.workbench.names import namesakes, safe_name

NOTES, ATLAS, RESULTS, WORK = "project.json", "atlas", "results", ".work"
ABANDONED = 600
"""Seconds without a write, after which a draft is taken for that of an interface that was killed."""

MAP_KINDS = {
    "records": "Exports and tables",
    "editors": "Editorial boards",
    "citations": "Table of citations",
    "usage": "Usage log",
    "layer": "Ready-made layer",
    "journals": "Journals to map",
    "thesaurus": "Corrections",
}
"""The folders from which the atlas is built. Each but the first is the option of `build` with that name."""
KINDS = MAP_KINDS | {
    "subjects": "List of subjects",
    "facts": "Facts about journals",
    "new": "Articles of new journals",
    "portfolio": "Portfolio",
    "manuscripts": "Manuscripts",
}


@dataclass(frozen=True)
class Entry:
    """A file, or the folder of a download."""

    path: PurePosixPath
    """Within the project, so it starts with its kind."""
    size: int
    changed: int
    is_unfinished: bool

    @property
    def kind(self) -> str:
        return self.path.parts[0]

    @property
    def name(self) -> str:
        return str(self.path.relative_to(self.kind))


@dataclass(frozen=True)
class Project:
    folder: Path

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def has_atlas(self) -> bool:
        return (self.folder / ATLAS / "atlas.json").exists()

    @property
    def work(self) -> Path:
        """For locks and drafts."""
        (self.folder / WORK).mkdir(exist_ok=True)
        return self.folder / WORK

    def locked(self) -> FileLock:
        """Keeps other tabs, and the job's process, from changing the project meanwhile."""
        return FileLock(self.work / "project.lock", is_singleton=True)

    def notes(self, file: str = NOTES) -> dict[str, Any]:
        try:
            return dict(json.loads((self.folder / file).read_bytes()))
        except FileNotFoundError:
            return {}
        except (ValueError, TypeError):
            raise InputError(f"{self.name}/{file}", "this file is damaged. Restore it, or write {} into it.") from None

    @contextmanager
    def noting(self, file: str = NOTES) -> Iterator[dict[str, Any]]:
        """Yields the notes, and saves what the block makes of them."""
        with self.locked():
            yield (notes := self.notes(file))
            write_whole(self.folder / file, json.dumps(notes, indent=2).encode(), self.work)

    def note_step(self, name: str, title: str, command: str, *kinds: str) -> None:
        """Keep the command that repeats a step, and the state of the files that it rests on."""
        with self.noting() as notes:
            step = {"title": title, "command": command, "time": time.time(), "kinds": kinds}
            notes.setdefault("done", {})[name] = step | {"files": self.fingerprint(*kinds)}

    def clear_drafts(self) -> None:
        for draft in (self.folder / WORK).glob("draft-*"):
            with suppress(OSError):
                if time.time() - draft.stat().st_mtime > ABANDONED:
                    _delete(draft)

    def copy_inputs(self, to: "Project") -> None:
        """With the settings. Each kind of file arrives whole or not at all."""
        for kind in filter(self.entries, [*MAP_KINDS, "subjects", "facts"]):
            with tempfile.TemporaryDirectory(prefix="draft-", dir=to.work) as draft:
                shutil.copytree(self.folder / kind, Path(draft, kind), symlinks=True).rename(to.folder / kind)
        with to.noting() as notes:
            notes |= {name: value for name, value in self.notes().items() if name in ("settings", "credit")}

    def entries(self, *kinds: str) -> list[Entry]:
        return [self._entry(path) for kind in kinds for path in _listed(self.folder / kind)]

    def fingerprint(self, *kinds: str) -> str:
        """Changes when any of these files does."""
        return checksum(repr([(str(each.path), each.size, each.changed) for each in self.entries(*kinds)]).encode())

    def take(self, file: Path, kind: str, name: PurePosixPath) -> None:
        """Move a file in. It never replaces another, and one that is there already is not kept twice."""
        with self.locked():
            place = self.folder / kind
            for part in name.parts[:-1]:
                place = next(path for path in namesakes(place / part) if not path.is_file() and not path.is_symlink())
            place.mkdir(parents=True, exist_ok=True)
            for path in namesakes(place / name.name):
                if not os.path.lexists(path):
                    file.replace(path)
                    return
                if path.is_file() and filecmp.cmp(file, path, shallow=False):
                    file.unlink()  # The earlier copy keeps its time, so that what rests on it stays up to date.
                    return

    def move(self, entries: Iterable[Entry], kind: str) -> None:
        for entry in entries:
            self.take(self.folder / entry.path, kind, PurePosixPath(entry.name))
            self._prune(entry)

    def remove(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            _delete(self.folder / entry.path)
            self._prune(entry)

    def _prune(self, entry: Entry) -> None:
        with suppress(OSError):
            for parent in entry.path.parents[:-1]:
                (self.folder / parent).rmdir()

    def _entry(self, path: Path) -> Entry:
        facts = [file.stat() for file in (path.rglob("*") if path.is_dir() else [path]) if file.is_file()]
        within = PurePosixPath(path.relative_to(self.folder).as_posix())
        size, changed = sum(each.st_size for each in facts), max((each.st_mtime_ns for each in facts), default=0)
        return Entry(within, size, changed, (path / "download-incomplete.json").exists())


def _delete(path: Path) -> None:
    shutil.rmtree(path) if path.is_dir() and not path.is_symlink() else path.unlink()


def _listed(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.glob("[!.]*")):
        if path.is_file() or path.is_symlink() or any(path.glob("download*.json")):
            yield path
        else:
            yield from _listed(path)


@dataclass(frozen=True)
class Projects:
    folder: Path

    def all(self) -> list[Project]:
        """The one that was changed last comes first."""
        notes = sorted(self.folder.glob(f"[!.]*/{NOTES}"), key=lambda file: -file.stat().st_mtime)
        return [Project(file.parent) for file in notes]

    def find(self, name: str) -> Project | None:
        return next((project for project in self.all() if project.name.casefold() == name.casefold()), None)

    def create(self, text: str) -> Project:
        """Or the one of that name, so that a double click makes no second one."""
        if not (name := safe_name(" ".join(text.split()))):
            raise JatlasError("A project needs a name with letters or digits.")
        with FileLock(self.folder / ".projects.lock"):
            if project := self.find(name):
                return project
            if os.path.lexists(self.folder / name):
                raise JatlasError(f"“{name}” exists in the folder of projects, and is no project. Choose another name.")
            (self.folder / name).mkdir()
            write_whole(self.folder / name / NOTES, b"{}")
            return Project(self.folder / name)
