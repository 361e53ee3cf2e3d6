"""Start the interface."""

import threading
import webbrowser
from contextlib import suppress
from pathlib import Path

from fastapi import Depends, FastAPI, Request, Response
from fastapi.concurrency import run_in_threadpool

from jatlas.api.paging import File
from jatlas.errors import InputError, JatlasError
from jatlas.runtime.watch import notify
from jatlas.settings import whole_number
from jatlas.web.browsing import journals, manuscripts
from jatlas.web.defaults import APP_PORT, LOOPBACK, PROJECTS
from jatlas.web.pages import Pages, application, page
from jatlas.web.running import address_of, listen, run
from jatlas.web.workbench.desk import NoAtlasError, desk_of
from jatlas.web.workbench.guard import Guard
from jatlas.web.workbench.jobs import Jobs
from jatlas.web.workbench.projects import MAP_KINDS, Projects
from jatlas.web.workbench.screens import (
    building,
    checking,
    downloads,
    fetching,
    figure,
    files,
    home,
    people,
    studies,
    subjects,
)
from jatlas.web.workbench.wording import BUTTONS


def app(folder: File = PROJECTS, *, port: int | None = None, browser: bool = True) -> None:
    """Open the web interface, for you alone on this computer, until interrupted.

    Args:
        folder: Where the projects lie, each in a folder of its own. It is made if need be.
        port: By default 8642, or a free one if that is taken.
        browser: Open the interface in your browser.

    Example:
        >>> import jatlas
        >>> jatlas.app("projects")  # doctest: +SKIP
    """
    path = Path(folder).expanduser().resolve()
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(str(folder), f"this cannot hold projects ({error.strerror}). Name another folder.") from None
    listener = None
    if port is None:
        with suppress(JatlasError):
            listener = listen(LOOPBACK, APP_PORT)
    listener = listener or listen(LOOPBACK, whole_number("port", port or 0, 0))
    guard, jobs, address = Guard(listener.getsockname()[1]), Jobs(), f"{address_of(listener)}/?token="
    finding = "Your projects are in {folder}. Keep this window open while you work; Ctrl-C ends jatlas.\n{address}"
    notify("app_running", finding, folder=str(path), address=address + guard.secret)
    if browser:
        threading.Thread(target=webbrowser.open, args=[address + guard.ticket()], daemon=True).start()
    try:
        run(workbench(Projects(path), jobs, guard), listener)
    finally:
        jobs.stop_all()


def workbench(projects: Projects, jobs: Jobs, guard: Guard) -> FastAPI:
    pages = Pages("workbench", ["map", "uploads", "jobs", "drafts", "live"], BUTTONS, "frame-ancestors 'self'")
    for project in projects.all():
        project.clear_drafts()
    made = application(pages, openapi_url=None)
    made.state.projects, made.state.jobs = projects, jobs
    made.state.open_atlas = lambda request: run_in_threadpool(request.state.desk.open_atlas)
    made.middleware("http")(guard)
    made.include_router(home.router)
    making = files, fetching, checking, building
    for screens in *making, figure, journals, manuscripts, subjects, studies, people, downloads:
        made.include_router(screens.router, prefix="/projects/{project}", dependencies=[Depends(desk_of)])

    @made.exception_handler(NoAtlasError)
    def _unbuilt(request: Request, error: NoAtlasError) -> Response:
        return page(request, "no_atlas.html", kinds=MAP_KINDS)

    return made
