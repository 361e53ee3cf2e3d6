"""A folder that keeps up with NLM's bulk files of PubMed.

New files gather in the workshop. Only when all are whole do the files of an earlier baseline go and the new ones move
in. They keep NLM's names, whose order is the one in which they apply.
"""

import shutil
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TypedDict

from isal import igzip, isal_zlib

from jatlas.errors import InputError, JatlasError
from jatlas.fetch.bulk_server import BASELINE, COPIES, BulkServer, Listed, file_md5
from jatlas.fetch.bulk_years import needless_files
from jatlas.fetch.client import RefusedError, ServiceError
from jatlas.fetch.download import Download, announce
from jatlas.fetch.download_folder import DownloadFolder, Folder, claim
from jatlas.fetch.job import Job, some
from jatlas.fetch.saved_steps import PART, digest
from jatlas.notices import Notice, counted
from jatlas.runtime.progress import track
from jatlas.runtime.watch import notify, tell
from jatlas.runtime.whole_files import sync_folder

ROUNDS = 4
"""How often the server's list may change during one download."""
FAILURES = 5
"""So many bad files are a fault of the connection or the server, which would spoil the others too."""
ROUNDING = 1.03
"""By how much files of NLM's usual sizes can exceed what the list says."""
_NAMES = "pubmed[0-9][0-9]n[0-9][0-9][0-9][0-9]*.xml"


class Checked(TypedDict):
    """A file that had NLM's md5."""

    md5: str
    stamp: str
    on_disk: list[int]
    """Its size and time. While they stay, it is not read again."""
    records: int


def fetch_bulk(folder: Folder, years: tuple[int, int] | None, accept_gaps: bool, restart: bool) -> Download:
    # The years are no part of the request: whatever they are, a folder has one set of files, and they serve again.
    with BulkServer() as server, claim(folder, {"command": "pubmed bulk"}, restart) as place:
        place.resume()
        with place.job(accept_gaps) as job:
            known: dict[str, Checked] = (place.earlier() or {"files": {}})["files"]
            mirror, offer = _Mirror(server, place, job, years, known), server.offer()
            for _ in range(ROUNDS):
                gathered = mirror.gather(offer)
                offer, before = server.offer(), offer
                if offer == before:
                    return mirror.publish(offer, gathered)
            raise ServiceError("NLM's list of files keeps changing.")


@dataclass(frozen=True)
class _Gathered:
    kept: dict[str, Checked]
    """What stays in the folder."""
    fetched: dict[str, Checked]
    failed: list[str]
    """Sentences."""


@dataclass(frozen=True)
class _Mirror:
    server: BulkServer
    place: DownloadFolder
    job: Job
    years: tuple[int, int] | None
    known: dict[str, Checked]
    """The files that an earlier download left."""

    def gather(self, offer: list[Listed]) -> _Gathered:
        """Bring into the workshop what the folder lacks. Nothing in the folder is touched."""
        self._refuse_a_mixture(offer)
        present = [file for file in offer if self._path(file).exists()]
        checks = {file.name: self._check(file) for file in track(present, "Checking files", len(present))}
        kept = {name: checked for name, checked in checks.items() if checked}
        if foreign := sorted(checks.keys() - kept.keys() - self.known.keys()):
            problem = f"jatlas did not write these files, and they differ from NLM's: {some(foreign)}."
            raise InputError(str(self.place.path), f"{problem} Delete or move them, and they will be fetched.")
        lacking, needless = [file for file in offer if file.name not in kept], set[str]()
        self._clear_workshop(lacking)
        if self.years:
            self._make_sure_of_room([file for file in lacking if file.directory != BASELINE])  # Before the long search.
            needless = needless_files(self.server, offer, self.years) - checks.keys()
        if lacking := [file for file in lacking if file.name not in needless]:
            self._state_size(lacking, len(needless))
            self._make_sure_of_room(lacking)
        numbers = {file.number for file in offer}
        failed = [f"NLM does not list update file {n}." for n in range(1, offer[-1].number) if n not in numbers]
        fetched = {}
        with self.job.counting("files", len(lacking)) as advance:
            for file in lacking:
                if isinstance(outcome := self._fetch(file), str):
                    failed.append(outcome)
                    if self.server.offer() != offer or (len(failed) >= FAILURES and not self.job.accept_gaps):
                        break
                else:
                    fetched[file.name] = outcome
                    advance(1)
        return _Gathered(kept, fetched, failed)

    def publish(self, offer: list[Listed], gathered: _Gathered) -> Download:
        folder, files = self.place.path, gathered.kept | gathered.fetched
        new = sorted(name for name, checked in files.items() if self._has_changed(name, checked))
        unlisted = sorted(self.known.keys() - {file.name for file in offer})
        # A list can lag behind, so what it lacks goes only with its baseline.
        is_issued_again = any(f.directory == BASELINE and f.name in self.known and f.name in new for f in offer)
        removed = [name for name in unlisted if is_issued_again or _year(name) != offer[0].year]
        if gathered.failed:
            if removed:
                raise ServiceError(
                    f"{' '.join(gathered.failed[:10])} The old baseline stays until the new one is whole."
                )
            self.job.fall_short(" ".join(gathered.failed))

        self.job.begin()
        for name in removed:  # First, so that not even a crash leaves two baselines side by side.
            (folder / name).unlink(missing_ok=True)
        for file in offer:
            if file.name in gathered.fetched:
                self._draft(file).replace(self._path(file))
        sync_folder(folder)
        files = {name: checked for name, checked in sorted((self.known | files).items()) if (folder / name).exists()}
        records = sum(each["records"] for each in files.values())
        only_years = self.years if any(file.name not in files for file in offer) else None
        entry = self.place.enter(self.job, records=records, only_years=only_years, files=files)
        announce(folder, entry)
        new = sorted({*new, *gathered.fetched})
        tell(self._news(new, removed, offer[-1]))
        paths = [tuple(folder / name for name in names) for names in (files, new, removed)]
        return Download(paths[0], entry["records"], tuple(entry["gaps"]), new=paths[1], removed=paths[2])

    def _news(self, new: list[str], removed: list[str], latest: Listed) -> Notice:
        facts = {
            "new": new,
            "removed": removed,
            "files": len(new),
            "old": len(removed),
            "date": latest.stamp.split()[0],
        }
        finding = "New in the folder: {files:file|files}. NLM's latest is of {date}."
        if removed:
            finding += " A new baseline has replaced {old:file|files}."
            return Notice("new_baseline", finding, "Give the whole folder to <update()>.", facts)
        if self.known:
            remedy = "Add them to an atlas with <update()>."
        else:
            remedy = "The files hold other years too, so give <years> to <build()> as well." * bool(self.years)
        return Notice("new_files", finding, remedy if new else "", facts)

    def _has_changed(self, name: str, checked: Checked) -> bool:
        return name not in self.known or self.known[name]["md5"] != checked["md5"]

    def _refuse_a_mixture(self, offer: list[Listed]) -> None:
        folder = self.place.path
        if any(_year(name) > offer[0].year for name in self.known):
            raise ServiceError(f"NLM lists an older baseline than the one in {folder}, which stays as it is.")
        accounted = {folder / name for name in (*self.known, *(file.name for file in offer))}
        if strays := sorted({*folder.rglob(_NAMES), *folder.rglob(f"{_NAMES}.gz")} - accounted):
            names = some([str(path.relative_to(folder)) for path in strays])
            problem = f"these files of PubMed would be read together with the new ones: {names}."
            raise InputError(str(folder), f"{problem} jatlas did not write them. Move them, or choose another folder.")

    def _check(self, file: Listed) -> Checked | None:
        """None if the folder's file of that name is not the one that NLM has now."""
        path, known = self._path(file), self.known.get(file.name)
        if known and known["on_disk"] == _on_disk(path) and not self.place.restart:
            is_current = known["stamp"] == file.stamp or known["md5"] == self.server.md5(file)
            return {**known, "stamp": file.stamp} if is_current else None
        return _checked(path, file, md5) if (md5 := file_md5(path)) == self.server.md5(file) else None

    def _clear_workshop(self, lacking: list[Listed]) -> None:
        """Of drafts of files that NLM has replaced meanwhile."""
        for stale in set(self.job.workshop.glob("pubmed*")) - set(map(self._draft, lacking)):
            stale.unlink()

    def _bytes_to_come(self, files: list[Listed]) -> int:
        held = {draft: draft.stat().st_size for draft in self.job.workshop.glob("pubmed*")}
        return sum(max(0, file.size - held.get(self._draft(file), 0)) for file in files)

    def _state_size(self, files: list[Listed], skipped: int) -> None:
        finding = "To fetch from NLM's baseline of {year} and its updates: {files:file|files}, about {size}."
        finding += " These years do not need another {skipped:,}." * bool(skipped)
        size = self._bytes_to_come(files)
        facts = {"year": 2000 + files[0].year, "files": len(files), "skipped": skipped, "bytes": size}
        notify("download_size", finding, size=_amount(size), **facts)

    def _make_sure_of_room(self, files: list[Listed]) -> None:
        needed, free = self._bytes_to_come(files) * ROUNDING, shutil.disk_usage(self.place.path).free
        if needed > free:
            problem = f"{counted(len(files), 'file')} of NLM would take {_amount(needed)}"
            problem += f", and the disk of {self.place.path} has {_amount(free)} free."
            if any(_year(name) < files[0].year for name in self.known):
                problem += " The old baseline stays until the new one is whole, unless you delete its files."
            fewer = " Fewer <years> need fewer baseline files." * (files[0].directory == BASELINE)
            raise JatlasError(problem, f"Make room, or choose a folder on another disk.{fewer}")

    def _fetch(self, file: Listed) -> Checked | str:
        """The file's facts, or a sentence that says why it cannot be had."""
        self.job.begin()
        draft, key = self._draft(file), [file.name, file.stamp]

        def fetched() -> Checked | None:
            md5 = self.server.fetch(file, draft)
            return _checked(draft, file, md5) if md5 else None

        try:
            checked = self.job.step(key, fetched)
            if checked and not (draft.exists() and checked["on_disk"] == _on_disk(draft)):
                self.job.forget(key)
                checked = self.job.step(key, fetched)
        except RefusedError:
            return f"NLM lists {file.name}, but does not deliver it whole, or not its checksum."
        return checked or f"{file.name} arrived {COPIES} times with a wrong checksum."

    def _path(self, file: Listed) -> Path:
        return self.place.path / file.name

    def _draft(self, file: Listed) -> Path:
        return self.job.workshop / f"{file.name}-{digest(file.stamp)}{PART}"


def _checked(path: Path, file: Listed, md5: str) -> Checked:
    return Checked(md5=md5, stamp=file.stamp, on_disk=_on_disk(path), records=_count_records(path, file))


def _count_records(path: Path, file: Listed) -> int:
    end, records, tail = b"</PubmedArticle>", 0, b""
    try:
        with igzip.IGzipFile(path) as text:  # type: ignore[no-untyped-call]
            for block in iter(partial(text.read, 1 << 20), b""):
                records += (tail + block).count(end)
                tail = block[1 - len(end) :]
    except (EOFError, igzip.BadGzipFile, isal_zlib.error):  # type: ignore[misc]
        raise RefusedError(f"{file.name} has the checksum that NLM states, but cannot be unpacked.") from None
    return records


def _on_disk(path: Path) -> list[int]:
    facts = path.stat()
    return [facts.st_size, facts.st_mtime_ns]


def _year(name: str) -> int:
    return int(name.removeprefix("pubmed")[:2])


def _amount(size: float) -> str:
    unit, bytes_in_it = ("GB", 1e9) if size >= 1e9 else ("MB", 1e6) if size >= 1e6 else ("kB", 1e3)
    return f"{size / bytes_in_it:,.1f} {unit}"
