"""Publish an atlas."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import anyio.to_thread
from fastapi import APIRouter, FastAPI, Request, Response
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.middleware.gzip import GZipMiddleware

import jatlas
from jatlas.api.paging import File
from jatlas.runtime.watch import notify
from jatlas.runtime.workers import cores
from jatlas.settings import whole_number
from jatlas.web.browsing import journals, manuscripts
from jatlas.web.browsing.open_atlas import OpenAtlas, Opened
from jatlas.web.defaults import LOOPBACK, REQUESTS_A_MINUTE, SITE_PORT, SITE_TITLE
from jatlas.web.pages import Pages, application, page
from jatlas.web.running import address_of, listen, run
from jatlas.web.site import json_routes
from jatlas.web.site.gate import LONGEST_REQUEST, Gate
from jatlas.web.site.shelf import Shelf
from jatlas.web.site.wording import FOR_READERS

router = APIRouter(include_in_schema=False)


def serve(
    folder: File,
    *,
    host: str = LOOPBACK,
    port: int = SITE_PORT,
    subjects: File | None = None,
    journals: File | None = None,
    title: str = SITE_TITLE,
    prefix: str = "",
    rate: int = REQUESTS_A_MINUTE,
) -> None:
    """Publish an atlas, read-only, until interrupted: its map, its journals, a box for manuscripts, and JSON.

    Args:
        folder: Of the atlas. One that is saved there later is taken up without a restart.
        host: The address to listen on. By default only this computer can connect, as a proxy on it would.
        port: 0 takes a free one.
        subjects: A table of journals and their subjects, to show on their pages.
        journals: A table of journals with columns such as fees, by which readers can choose.
        title: The name of the site.
        prefix: The path, such as "/journals", if the proxy passes it on.
        rate: The requests that one reader may make in a minute.

    Example:
        >>> import jatlas
        >>> report = jatlas.build_demo("economics").save("economics")
        >>> jatlas.serve("economics", title="Economics journals")  # doctest: +SKIP
    """
    listener = listen(host, whole_number("port", port, 0))
    with listener:
        tables = ([] if file is None else [Path(file).expanduser()] for file in (subjects, journals))
        prefix = f"/{prefix.strip('/')}".rstrip("/")
        app = site(Shelf(Path(folder).expanduser(), *tables), title, prefix, whole_number("rate", rate, 1))
        notify("serving", "The atlas is at {address}", address=f"{address_of(listener)}{prefix}/")
        run(app, listener)


def site(shelf: Shelf, title: str, prefix: str, per_minute: int) -> FastAPI:
    async def current(request: Request) -> OpenAtlas:
        return shelf.current()

    pages = Pages("site", ["map"], FOR_READERS)
    described = {
        "title": title,
        "version": jatlas.__version__,
        "servers": [{"url": "."}],
        "root_path_in_servers": False,
    }
    app = application(pages, lifespan=_in_turn, **described)
    app.state.open_atlas = current
    for each in router, journals.router, manuscripts.router, json_routes.router:
        app.include_router(each)
    app.add_middleware(RequestBodyLimitMiddleware, max_body_size=LONGEST_REQUEST)  # For one that states no length.
    app.add_middleware(GZipMiddleware, compresslevel=1)
    app.add_middleware(Gate, title=title, prefix=prefix, per_minute=per_minute)
    return app


@asynccontextmanager
async def _in_turn(app: FastAPI) -> AsyncIterator[None]:
    """Questions wait their turn. With more threads than cores, all would only hinder each other."""
    anyio.to_thread.current_default_thread_limiter().total_tokens = cores()
    yield


@router.get("/")
def home(request: Request, opened: Opened) -> Response:
    return page(request, "home.html")


@router.get("/map")
def map_page(request: Request) -> Response:
    return page(request, "map.html")


@router.get("/programs")
def programs(request: Request, opened: Opened) -> Response:
    return page(request, "programs.html", description=request.app.openapi())
