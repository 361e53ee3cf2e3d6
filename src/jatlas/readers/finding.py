"""From the paths that a user names to the files that hold data."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from jatlas.errors import InputError

_DOWNLOADS = "download.json"
_CLUTTER = {"__MACOSX", "Thumbs.db", "desktop.ini", _DOWNLOADS, "pubmed-ids-to-check.csv"}
_UNFINISHED = "this download is not finished. Start the same download again to complete it."


def find_files(paths: Iterable[Path]) -> list[Path]:
    """Every file among the paths and in their folders, once each, ordered by file name."""
    found: dict[Path, Path] = {}
    for path in paths:
        try:
            files = list(_files_in(path, ()))
        except OSError as error:
            raise InputError(str(error.filename or path), f"cannot be opened ({error.strerror}).") from error
        if not files:
            raise InputError(str(path), "this folder holds no files. Name the folder with your exports.")
        for file in files:
            found.setdefault(file.resolve(), file)
    return [file for _, file in sorted(found.items(), key=lambda pair: (pair[1].name, pair[0]))]


def fetched_years(files: Iterable[Path]) -> list[list[int]]:
    """The first and last year of each download in the files' folders that has skipped what other years need."""
    spans = []
    for folder in dict.fromkeys(file.parent for file in files if file.name.startswith("pubmed")):
        with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):  # It may be anybody's file.
            spans += [entry.get("only_years") for entry in json.loads((folder / _DOWNLOADS).read_bytes())["downloads"]]
    return list(filter(None, spans))


def is_clutter(name: str) -> bool:
    """Hidden files, Office's lock files, what file managers leave behind, and the notes of a download."""
    return name.startswith((".", "~$")) or name in _CLUTTER


def _files_in(path: Path, above: tuple[Path, ...]) -> Iterator[Path]:
    if not path.exists():
        raise InputError(str(path), "there is no such file or folder. Check the spelling and the current folder.")
    if path.suffix == ".part" or (path / "download-incomplete.json").exists():
        raise InputError(str(path), _UNFINISHED)
    if not path.is_dir():
        if not path.is_file():
            raise InputError(str(path), "this is a pipe or a device. Save the data as a file, and name that.")
        yield path
    elif (path / "atlas.json").exists():
        # An atlas written beside the exports must not become input to the next build.
        if not above:
            raise InputError(str(path), "this folder is an atlas. Name the exports that it was built from.")
    elif path.resolve() not in above:  # A link may lead back up.
        for entry in sorted(path.iterdir()):
            if not is_clutter(entry.name):
                yield from _files_in(entry, (*above, path.resolve()))
