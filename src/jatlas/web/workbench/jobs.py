"""Long work runs in a process of its own, one at a time in each project, and reports through a file.

So it outlives a closed browser, and neither its crash nor its memory can take the interface down.
"""

import os
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal
from urllib.parse import urlsplit

import msgspec
from filelock import FileLock, Timeout

from jatlas.errors import JatlasError
from jatlas.runtime.whole_files import write_whole
from jatlas.web.workbench.projects import Project

State = Literal["running", "done", "failed", "cancelled"]

TITLES = {
    "check": "Reading the files",
    "build": "Building the atlas",
    "update": "Adding to the map",
    "rename": "Saving your names",
    "fetch": "Downloading",
    "catalog": "Proposing subjects",
    "suggest": "Finding journals",
    "portfolio": "Placing the portfolio",
    "compare": "Comparing",
    "evaluate": "Evaluating",
}
_DIED = (
    "This was cut short, perhaps for lack of memory or because jatlas was closed. Your files and earlier results are "
    "as they were. Start it again; if it stops again, close other programs or give it fewer records."
)


class Step(msgspec.Struct):
    name: str
    share: float | None
    """That is done; None if the step does not count."""


class Job(msgspec.Struct):
    task: str
    options: dict[str, Any]
    page: str
    """Where it was started, and where its outcome is shown."""
    state: State = "running"
    steps: list[Step] = []
    notices: list[str] = []
    error: str = ""

    @property
    def title(self) -> str:
        return TITLES[self.task]

    @property
    def screen(self) -> str:
        return urlsplit(self.page).path


def record(project: Project, job: Job) -> None:
    write_whole(project.work / f"{job.task}.json", msgspec.json.encode(job))


def recorded(project: Project, task: str) -> Job | None:
    try:
        return msgspec.json.decode((project.work / f"{task}.json").read_bytes(), type=Job)
    except (FileNotFoundError, msgspec.DecodeError):
        return None


def life(project: Project) -> FileLock:
    """The job's process holds this, and the system frees it however that ends."""
    return FileLock(project.work / "job.lock")


def cancelling(project: Project) -> Path:
    return project.work / "cancel"


class Jobs:
    def __init__(self) -> None:
        self._processes: dict[Project, subprocess.Popen[bytes]] = {}

    def start(self, project: Project, job: Job, secrets: Mapping[str, str] | None = None) -> None:
        """Secrets go into the process's environment alone. A double click starts nothing more."""
        with project.locked():
            if (running := self.running(project)) and (running.task, running.options) == (job.task, job.options):
                return
            self.require_idle(project)
            cancelling(project).unlink(missing_ok=True)
            record(project, job)
            # -P keeps the project's files from being imported as code.
            command = [sys.executable, "-P", "-m", "jatlas.web.workbench.worker", job.task]
            environment = os.environ | dict(secrets or {})
            # In a session of its own, Ctrl-C reaches it only as a request to cancel.
            self._processes[project] = subprocess.Popen(
                command, cwd=project.folder, env=environment, stdin=subprocess.DEVNULL, start_new_session=True
            )

    def last(self, project: Project, task: str) -> Job | None:
        with project.locked():
            is_alive = self._is_alive(project)  # Asked first: a job may finish between the two.
            job = recorded(project, task)
            if job and job.state == "running" and not is_alive:
                job.state, job.error = ("cancelled", "") if cancelling(project).exists() else ("failed", _DIED)
                record(project, job)
            return job

    def running(self, project: Project) -> Job | None:
        return next((job for task in TITLES if (job := self.last(project, task)) and job.state == "running"), None)

    def require_idle(self, project: Project) -> None:
        if job := self.running(project):
            raise JatlasError(f"The project is busy: {job.title.lower()}. Wait for that, or cancel it, and try again.")

    def stop_all(self) -> None:
        for project, process in self._processes.items():
            if process.poll() is None:
                cancelling(project).touch()
        for process in self._processes.values():
            process.wait()

    def _is_alive(self, project: Project) -> bool:
        if project in self._processes and self._processes[project].poll() is None:
            return True
        try:  # It may have been started before the interface was.
            with life(project).acquire(timeout=0):
                return False
        except Timeout:
            return True
