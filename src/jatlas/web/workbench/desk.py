"""What a screen works with: the project of its address, the jobs, and the project's atlas."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Annotated, Any

import polars as pl
from fastapi import Depends, HTTPException, Request, Response

from jatlas import Atlas, JatlasError
from jatlas.web.browsing.open_atlas import OpenAtlas, Stamp, stamp_of
from jatlas.web.pages import go_to
from jatlas.web.workbench.history import added_files, intakes
from jatlas.web.workbench.jobs import Job, Jobs
from jatlas.web.workbench.projects import ATLAS, Project, Projects
from jatlas.web.workbench.results import Result, result_of
from jatlas.web.workbench.wording import said

_loading = threading.Lock()


class NoAtlasError(Exception):
    """The page needs an atlas, and the project has none yet."""


class ProjectAtlas(OpenAtlas):
    """Its pages do without a list of subjects or of facts that cannot be used, and say why."""

    def __init__(self, desk: "Desk", subjects: Sequence[Path], facts: Sequence[Path]) -> None:
        super().__init__(desk.project.folder / ATLAS, subjects, facts)
        self._desk = desk
        self.faults: dict[str, str] = {}
        """By the kind of file. Each is known once its table has been asked for."""

    @property
    def proposals(self) -> pl.DataFrame | None:
        """Those of the last job, since making them here could take all the interface's memory."""
        result = self._desk.result("catalog")
        return result.table("proposals") if result and not self._desk.is_outdated("catalog") else None

    @cached_property
    def subjects(self) -> pl.DataFrame | None:
        try:
            return super().subjects
        except JatlasError as error:
            self.faults["subjects"] = said(error)
            return None

    @cached_property
    def with_facts(self) -> Atlas:
        try:
            return super().with_facts
        except JatlasError as error:
            self.faults["facts"] = said(error)
            return self.atlas


@dataclass(frozen=True)
class Desk:
    project: Project
    projects: Projects
    jobs: Jobs

    def start(self, task: str, options: dict[str, Any], page: str, secrets: dict[str, str] | None = None) -> Response:
        self.jobs.start(self.project, Job(task, options, page), secrets)
        return go_to(page)

    def job(self, task: str) -> Job | None:
        return self.jobs.last(self.project, task)

    def result(self, task: str) -> Result | None:
        return result_of(self.project, task)

    def is_outdated(self, task: str) -> bool:
        """Whether its files have changed since it was done, or the atlas has. A download goes by its folder."""
        done = self.project.notes().get("done", {})
        if task not in done:
            return False
        step, needs_atlas = done[task], task != "check" and "/" not in task
        is_older = needs_atlas and step["time"] < done.get("build", step)["time"]
        return bool(is_older or step["files"] != self.project.fingerprint(*step["kinds"]))

    def added(self) -> list[str]:
        """The files that an update could add to the atlas."""
        return list(added_files(self.project)) if self.is_outdated("build") else []

    def last_update(self) -> Result | None:
        """What it changed, if it ended well and the atlas was not built anew since."""
        job = self.job("update")
        return self.result("update") if job and job.state == "done" and len(intakes(self.project)) > 1 else None

    def open_atlas(self) -> OpenAtlas:
        if not self.project.has_atlas:
            raise NoAtlasError
        folder = self.project.folder
        subjects, facts = (
            [folder / each.path for each in self.project.entries(kind)] for kind in ("subjects", "facts")
        )
        with _loading:
            return _loaded(self, tuple(subjects), tuple(facts), stamp_of(folder / ATLAS, [*subjects, *facts]))


@lru_cache(maxsize=2)
def _loaded(desk: Desk, subjects: tuple[Path, ...], facts: tuple[Path, ...], stamp: Stamp) -> OpenAtlas:
    try:
        return ProjectAtlas(desk, subjects, facts)
    except JatlasError as error:
        raise JatlasError(said(error)) from None


def desk_of(request: Request, project: str) -> Desk:
    projects: Projects = request.app.state.projects
    if not (found := projects.find(project)):
        raise HTTPException(404, f"There is no project “{project}”. It may have been deleted.")
    request.state.desk = desk = Desk(found, projects, request.app.state.jobs)
    return desk


AtDesk = Annotated[Desk, Depends(desk_of)]
