"""The files and data frames of a build, each with what the user said it is."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from itertools import chain, count
from pathlib import Path, PurePath

from jatlas.corpus.shards.filing import filed
from jatlas.corpus.shards.shard import Filed
from jatlas.errors import InputError, JatlasError
from jatlas.readers import Records, Role, files_read, find_files, read_all
from jatlas.readers.arguments import Input
from jatlas.readers.in_memory import InMemory
from jatlas.readers.lists import unnamed_lists
from jatlas.readers.records import NOT_READ
from jatlas.runtime.file_names import discreet_names
from jatlas.runtime.watch import notify, tell
from jatlas.runtime.whole_files import file_checksum
from jatlas.runtime.workers import LOCAL, Workers
from jatlas.settings import Mapped


@dataclass(frozen=True)
class Inputs:
    tables: Mapping[Role | None, list[Input]]
    """Under None are those whose content must tell what they are."""
    layers: Mapping[str, Input]
    passed: frozenset[str] = frozenset()
    """The names of those that are not to be read."""

    def __post_init__(self) -> None:
        if not any(self.tables.values()) and not self.layers:
            raise JatlasError("There is no input.", "Name exports or their folder, or give <editors> or <layer>.")

    def checksums(self) -> dict[str, str]:
        inputs = [*chain.from_iterable(self.tables.values()), *self.layers.values()]
        files = files_read(inputs)
        _require_writable_names(files)
        of_files = dict(zip(map(str, files), LOCAL.map(_sha256, files, "Checking files"), strict=True))
        return of_files | {item.name: item.checksum for item in inputs if isinstance(item, InMemory)}

    def records(self, mapped: Mapped, workers: Workers = LOCAL) -> tuple[list[Filed], dict[str, Filed]]:
        """What the files hold, and apart from that the ready-made layers by name."""
        networks = {name: _one_network(given) for name, given in self.layers.items() if str(given) not in self.passed}
        finish = partial(_filed_but, mapped, self._given_twice())
        found = _each_once(
            [read_all(inputs, role, workers, finish, self.passed) for role, inputs in self.tables.items() if inputs]
        )
        named = {Path(name).resolve() for layer in networks.values() for name in (layer.file, layer.partner) if name}
        for records in found:
            if records.network is not None and Path(records.file).resolve() not in named:
                networks[_free_name(records.file, networks)] = records
            if notice := unnamed_lists.notice_of(records):
                tell(notice)
            if len(records.subjects):
                remedy = "Give them to <catalog()> or <evaluate()>."
                notify("unused_subjects", "{file}: subjects play no part in a map.", remedy, file=records.file)
        files = filed([records for records in found if records.network is None], mapped)
        return files, dict(zip(networks, filed([*networks.values()], mapped), strict=True))

    def _given_twice(self) -> tuple[str, ...]:
        roles = [find_files(item for item in inputs if isinstance(item, Path)) for inputs in self.tables.values()]
        uses = Counter(file.resolve() for files in roles for file in files)
        return tuple(str(file) for files in roles for file in files if uses[file.resolve()] > 1)


def names_of(inputs: list[Input]) -> list[str]:
    """As in `Inputs.checksums`."""
    return [*map(str, files_read(inputs)), *(item.name for item in inputs if isinstance(item, InMemory))]


def _filed_but(mapped: Mapped, doubtful: tuple[str, ...], files: list[Records]) -> list[Records]:
    """A reading that may be discarded must not get into a shard, which the atlas keeps."""
    sure = iter(filed([records for records in files if not records.file.startswith(doubtful)], mapped))
    return [records if records.file.startswith(doubtful) else next(sure) for records in files]


def _each_once(by_role: list[list[Records]]) -> list[Records]:
    """A file that lies in an input folder and is named again with its role counts once, in that role."""
    files: dict[Path, list[Records]] = {}
    for found in by_role:
        for file, parts in _by_file(found).items():
            if file not in files or any(records.format != NOT_READ for records in parts):
                files[file] = parts
    found = [records for parts in files.values() for records in parts]
    given = {_book(records) for records in found if len(records.journals)}
    return [records for records in found if not (unnamed_lists.notice_of(records) and _book(records) in given)]


def _by_file(found: list[Records]) -> dict[Path, list[Records]]:
    files: dict[Path, list[Records]] = {}
    for records in found:
        files.setdefault(Path(records.file).resolve(), []).append(records)
    return files


def _book(records: Records) -> Path:
    return Path(records.workbook or records.file).resolve()


def _require_writable_names(files: list[Path]) -> None:
    """An atlas lists its inputs in UTF-8. A name from an old archive may hold bytes of another encoding."""
    for name in discreet_names(map(str, files)).values():
        if (shown := name.encode(errors="replace").decode()) != name:
            raise InputError(shown, 'this name is not valid Unicode where it shows "?". Rename the file or its folder.')


def _sha256(path: Path) -> str:
    try:
        return file_checksum(path)
    except OSError as error:
        raise InputError(str(path), f"cannot be opened ({error.strerror}).") from error


def _one_network(given: Input) -> Records:
    found = [records for records in read_all([given], "layer") if records.network is not None]
    if len(found) != 1:
        raise InputError(str(given), f"holds {len(found)} networks, and a layer is one. Give each its own file.")
    return found[0]


def _free_name(file: str, taken: Mapping[str, Records]) -> str:
    stem = PurePath(file).name.partition(".")[0]
    return next(name for name in chain([stem], (f"{stem}-{number}" for number in count(2))) if name not in taken)
