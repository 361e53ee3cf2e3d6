"""A download that is made once: its files get free names in the folder, and are known again by their checksums."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from jatlas.fetch.download_folder import DownloadFolder, Entry, Folder, claim
from jatlas.fetch.job import Job
from jatlas.runtime.watch import notify
from jatlas.runtime.whole_files import file_checksum


@dataclass(frozen=True)
class Download:
    """A finished download.

    Attributes:
        files: All its files of records, in the order in which they apply.
        records: How many they hold. In NLM's bulk files, each revision of a record counts.
        gaps: What was asked for and is not in the files, in sentences.
        new: Those of the files that this call added or replaced.
        removed: The files of an earlier baseline that this call deleted.
        tables: The tables that it wrote beside the records: the journals' facts, or the ids that gave no record.

    Example:
        >>> import jatlas
        >>> download = jatlas.fetch_pubmed("pubmed", journals="Genetics", years=2020)
        >>> all(file.is_file() for file in download.files)
        True
    """

    files: tuple[Path, ...]
    records: int
    gaps: tuple[str, ...]
    new: tuple[Path, ...] = field(default=(), compare=False)
    removed: tuple[Path, ...] = field(default=(), compare=False)
    tables: tuple[Path, ...] = ()


def download(
    folder: Folder, request: Entry, collect: Callable[[Job], int], *, accept_gaps: bool, restart: bool
) -> Download:
    """Run `collect`, which writes the job's files and counts their records, unless the folder has them already."""
    with claim(folder, request, restart) as place:
        earlier = place.earlier()
        entry = None if place.resume() or restart else _if_whole(place.path, earlier)
        is_new = entry is None
        if entry is None:
            with place.job(accept_gaps) as job:
                entry = _publish(place, earlier, job, collect(job))
    announce(place.path, entry)
    tables = tuple(place.path / name for name in entry.get("tables", ()))
    files = tuple(file for name in entry["files"] if (file := place.path / name) not in tables)
    return Download(files, entry["records"], tuple(entry["gaps"]), new=files if is_new else (), tables=tables)


def announce(folder: Path, entry: Entry) -> None:
    for gap in entry["gaps"]:
        notify("download_gap", "{gap}", gap=gap)
    finding = "The download in {folder} is finished: {records:,} records."
    notify("download_finished", finding, folder=str(folder), records=entry["records"])


def _if_whole(folder: Path, entry: Entry | None) -> Entry | None:
    """The manifest's entry if nothing is left to do."""
    if entry is None or len(_unchanged(folder, entry)) < len(entry["files"]):
        return None
    remedy = "Add <restart True> to download it again."
    notify("already_downloaded", "This was downloaded on {date}.", remedy, date=entry["finished"][:10])
    return entry


def _publish(place: DownloadFolder, earlier: Entry | None, job: Job, records: int) -> Entry:
    job.begin()
    if earlier:
        for path in _unchanged(place.path, earlier):
            path.unlink()
    taken = {path.name.lower() for path in place.path.iterdir()}
    taken |= {name for entry in place.entries() if entry != earlier for name in entry["files"]}
    drafts: dict[str, Path] = {}
    for name, draft in job.outputs:
        drafts[_free_name(name, taken | set(drafts))] = draft
    if beside := sorted({name for name, _ in job.outputs if (place.path / name).exists()}):
        finding = "The folder also holds {files} from before, which is read together with the new files."
        notify("earlier_files", finding, "Delete what is out of date.", files=beside)
    checksums = {name: file_checksum(draft) for name, draft in drafts.items()}
    tables = [name for name, draft in drafts.items() if draft in job.tables]
    entry = place.enter(job, records=records, files=checksums, tables=tables)
    for name, draft in drafts.items():
        draft.rename(place.path / name)
    return entry


def _free_name(name: str, taken: set[str]) -> str:
    stem, suffix = name.split(".", 1)
    names = (name if number == 1 else f"{stem}-{number}.{suffix}" for number in count(1))
    return next(name for name in names if name not in taken)


def _unchanged(folder: Path, entry: Entry) -> list[Path]:
    """Those of a download's files that are still as jatlas wrote them."""
    files = entry["files"]
    return [path for path in sorted(folder.iterdir()) if path.name in files and file_checksum(path) == files[path.name]]
