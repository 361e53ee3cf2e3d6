"""From paths and data frames to records."""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, groupby, islice
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from jatlas.errors import InputError
from jatlas.readers.arguments import Input, Tables, as_inputs
from jatlas.readers.finding import find_files
from jatlas.readers.in_memory import InMemory
from jatlas.readers.records import NOT_READ, Records, Role
from jatlas.runtime.watch import notify, tell
from jatlas.runtime.workers import LOCAL, Workers, cores, on_threads

BATCH_BYTES, PACKING = 100_000_000, 8
"""Small files are read together, up to about this size unpacked."""
FILES_AT_ONCE = 8
"""Of Web of Science's text. More would save little time."""
BATCHES_AT_ONCE = 6
"""On one machine, however many cores it has. Each takes some hundred MB."""

Finish = Callable[[list[Records]], Sequence[Records]]


class _Task(NamedTuple):
    shown: Path
    path: Path
    """Absolute, since a worker may have another current folder."""
    role: Role | None
    is_named: bool


def read(path: str | PathLike[str], role: Role | None = None) -> list[Records]:
    """All that a file holds: one entry, or one for each member of an archive and each sheet of a workbook.

    The content tells the format and the kind of table. A role says what the file must be.
    """
    return read_all([path], role)


def read_all(
    tables: Tables | Iterable[Input],
    role: Role | None = None,
    workers: Workers = LOCAL,
    finish: Finish = list,
    passed: Container[str] = (),
) -> list[Records]:
    """Read files and folders, in the order of the file names, and then what is in memory.

    A foreign file is an error where it is named, and comes back with the format "not read" where a folder holds it.
    `finish` is applied to a few files at a time, as soon as they are read and on the worker that read them.
    Those whose names are in `passed` are passed over.
    """
    from jatlas.readers.detection import nothing_read  # Commands that read no file should not wait for the readers.

    inputs = as_inputs(tables, role or "inputs")
    given = _paths(inputs)
    present = find_files(given)
    files = [file for file in present if str(file) not in passed]
    named = {path.resolve() for path in given}
    tasks = [
        [_Task(file, file.absolute(), role, file.resolve() in named) for file in batch] for batch in _batches(files)
    ]
    batches = workers.map(partial(_read_batch, finish), tasks, "Reading", BATCHES_AT_ONCE)
    by_file = dict(zip(files, chain.from_iterable(batches), strict=True))
    for folder in filter(Path.is_dir, given) if files == present else ():
        inside = [records for file in files if file.is_relative_to(folder) for records in by_file[file]]
        if inside and all(records.format == NOT_READ for records in inside):
            raise InputError(str(folder), nothing_read(inside))
    found = _each_network_once([records for file in files for records in by_file[file]])
    frames = [item for item in inputs if isinstance(item, InMemory) and item.name not in passed]
    found += finish([_checked(item.read(role)) for item in frames])
    for records in found:
        _report(records, role)
    return found


def files_read(tables: Tables | Iterable[Input]) -> list[Path]:
    """Every file that read_all would open for its data: also the unnamed half of a pair of VOSviewer files."""
    from jatlas.readers.bytes.source import Source
    from jatlas.readers.networks.vosviewer_files import partners

    files = find_files(_paths(as_inputs(tables, "inputs")))
    beside = [Path(partner.name) for file in files for partner in partners(Source.of(file, file))]
    return find_files([*files, *beside])


def _paths(inputs: list[Input]) -> list[Path]:
    return [item for item in inputs if isinstance(item, Path)]


def _batches(files: list[Path]) -> Iterator[list[Path]]:
    batch: list[Path] = []
    filled = 0
    for file in files:
        size = file.stat().st_size * (PACKING if file.suffix in (".gz", ".zip", ".parquet") else 1)
        if batch and filled + size > BATCH_BYTES:
            yield batch
            batch, filled = [], 0
        batch.append(file)
        filled += size
    if batch:
        yield batch


def _read_batch(finish: Finish, tasks: list[_Task]) -> list[list[Records]]:
    by_file = list(chain.from_iterable(on_threads(_read_run, _runs(tasks))))
    finished = iter(finish([_checked(records) for found in by_file for records in found]))
    return [list(islice(finished, len(found))) for found in by_file]


def _checked(records: Records) -> Records:
    from jatlas.readers.plausibility import implausible

    return replace(records, notices=(*records.notices, *implausible(records)))


def _runs(tasks: list[_Task]) -> Iterator[list[_Task]]:
    """The files that are read at a time: one, or several of Web of Science's, if that leaves no core idle."""
    from jatlas.readers.bytes.source import Source
    from jatlas.readers.detection import is_web_of_science_text

    sizes = {task: task.path.stat().st_size for task in tasks}
    share = sum(sizes.values()) / cores()

    def joins_others(task: _Task) -> bool:
        return len(tasks) > cores() and is_web_of_science_text(Source.of(task.path, task.shown), task.role)

    for joins, files in groupby(tasks, joins_others):
        run, filled = list[_Task](), 0
        for task in files:
            # A file goes to the core in whose share most of it falls.
            if run and (not joins or len(run) == FILES_AT_ONCE or filled + sizes[task] / 2 > share):
                yield run
                run, filled = [], 0
            run.append(task)
            filled += sizes[task]
        yield run


def _read_run(run: list[_Task]) -> list[list[Records]]:
    from jatlas.readers.bytes.source import Source
    from jatlas.readers.detection import read_together

    if len(run) == 1:
        return [_read_file(run[0])]
    return [[records] for records in read_together([Source.of(task.path, task.shown) for task in run], run[0].role)]


def _read_file(task: _Task) -> list[Records]:
    from jatlas.readers.bytes.source import Source
    from jatlas.readers.detection import read_or_pass, read_source
    from jatlas.readers.lists.unnamed_lists import as_far_as_named

    found = (read_source if task.is_named else read_or_pass)(Source.of(task.path, task.shown), task.role)
    return as_far_as_named(found, task.is_named)


def _each_network_once(found: list[Records]) -> list[Records]:
    """Where both files of a VOSviewer pair were read, the network file keeps the network."""
    kept = {(records.file, records.partner) for records in found if records.format == "VOSviewer network"}
    return [
        replace(records, network=None, notices=()) if (records.partner, records.file) in kept else records
        for records in found
    ]


def _report(records: Records, role: Role | None) -> None:
    for notice in records.notices:
        # A manuscript or a publication needs few fields.
        if notice.kind not in ("field_not_read", "implausible") or role not in ("manuscripts", "publications"):
            tell(notice)
    if not (records.found or records.deleted_pmids or records.partner or records.network or records.format == NOT_READ):
        notify("no_records", "{file} holds no records.", "If it should, export it again.", file=records.file)
    if len(records.skipped) and records.format != NOT_READ:
        place, reason = records.skipped.row(0)
        notify(
            "skipped_records",
            "{file}: skipped {skipped:,} of {records:,} records, such as one that {reason} ({place}).",
            'The table "skipped" of <inspect()> lists them.' if role in (None, "articles") else "",
            file=records.file,
            skipped=len(records.skipped),
            records=records.found,
            reason=reason,
            place=place,
        )
