"""Pages from the report's templates and styles and the interface's own, and the application that shows them."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse, RedirectResponse, Response
from jinja2 import ChoiceLoader, PackageLoader
from markupsafe import Markup
from starlette.exceptions import HTTPException

import jatlas
from jatlas.notices import Wording
from jatlas.report.page import environment, joined, script_source
from jatlas.web.mishaps import NO_MEMORY, UNEXPECTED

HEADERS = {"X-Content-Type-Options": "nosniff", "Referrer-Policy": "same-origin", "Cache-Control": "no-store"}
_JSON_WANTED = 'Send an object such as {"text": "A title and an abstract"}, with Content-Type: application/json.'


class Pages:
    def __init__(self, frame: str, scripts: Sequence[str], wording: Wording, policy: str = "") -> None:
        """`frame` is the folder of templates that has frame.html, which every page extends."""
        own = (PackageLoader("jatlas.web", folder) for folder in (f"templates/{frame}", "templates"))
        self.wording = wording
        self._templates = environment().overlay(loader=ChoiceLoader([*own, PackageLoader("jatlas.report")]))
        script = joined("scripts", ["tables"], "js") + joined("scripts", scripts, "js", "jatlas.web")
        style = joined("styles", ["page", "tables", "charts", "suggestions"], "css")
        style += joined("styles", ["frame", "forms"], "css", "jatlas.web")
        self._inline = {"script": Markup(script), "style": Markup(style)}
        self._policy = (
            f"default-src 'none'; script-src {script_source(script)}; style-src 'unsafe-inline'; img-src 'self' data:; "
            f"connect-src 'self'; frame-src 'self'; form-action 'self'; base-uri 'none'; {policy}"
        ).strip()

    def page(self, request: Request, template: str, status: int, values: Mapping[str, Any]) -> HTMLResponse:
        # Addresses are relative, so that the pages work under any prefix.
        path = request.url.path.removeprefix(request.scope.get("root_path", ""))
        place = {"root": "../" * (path.count("/") - 1) or "./", "here": path.rpartition("/")[2]}
        html = self._templates.get_template(template).render(self._inline | place, state=request.state, **values)
        return HTMLResponse(html, status, HEADERS | {"Content-Security-Policy": self._policy})


def page(request: Request, template: str, status: int = 200, /, **values: Any) -> HTMLResponse:
    pages: Pages = request.app.state.pages
    return pages.page(request, template, status, values)


def go_to(address: str) -> RedirectResponse:
    """After a change, so that neither a reload nor Back repeats it."""
    return RedirectResponse(address, 303, HEADERS)


def worded(request: Request, message: jatlas.JatlasError | jatlas.Notice) -> str:
    return message.worded(request.app.state.pages.wording)


@contextmanager
def listening(request: Request) -> Iterator[list[str]]:
    """Yields the notices of the block's calls, in the interface's words. None of them reaches a log."""
    said: list[str] = []
    with jatlas.Watch(lambda notice: said.append(worded(request, notice)), lambda step: None):
        yield said


def problem(request: Request, status: int, message: str, headers: Mapping[str, str] | None = None) -> Response:
    """A page for people, and JSON for programs."""
    wants_json = "/api/" in request.url.path or request.headers.get("accept") == "application/json"
    if wants_json:
        response: Response = JSONResponse({"detail": message}, status, HEADERS)
    else:
        response = page(request, "problem.html", status, message=message, is_absent=status == 404)
    response.headers.update(headers or {})
    return response


def _misfit(error: Mapping[str, Any]) -> str:
    """What is wrong with a value of a request."""
    if error["type"] == "json_invalid":
        return f"This is not valid JSON at character {error['loc'][-1] + 1}: {error['ctx']['error']}. {_JSON_WANTED}"
    return _JSON_WANTED if error["loc"] == ("body",) else f"{error['loc'][-1]}: {error['msg']}."


def application(pages: Pages, **options: Any) -> FastAPI:
    """An application whose every failure is answered in words."""
    silent = {"tracing": False, "metrics": False, "logs": False, "auto_configure": False}
    app = FastAPI(docs_url=None, redoc_url=None, redirect_slashes=False, telemetry=silent, **options)  # type: ignore[arg-type]
    app.state.pages = pages

    @app.exception_handler(jatlas.JatlasError)
    def _refused(request: Request, error: jatlas.JatlasError) -> Response:
        return problem(request, 400, worded(request, error))

    @app.exception_handler(HTTPException)
    def _declined(request: Request, error: HTTPException) -> Response:
        plain = {
            "Not Found": "There is no such page. Check the address.",
            "Method Not Allowed": "This page cannot do that.",
        }
        return problem(request, error.status_code, plain.get(error.detail, error.detail), error.headers)

    @app.exception_handler(RequestValidationError)
    def _invalid(request: Request, error: RequestValidationError) -> Response:
        return problem(request, 422, " ".join(map(_misfit, error.errors())))

    @app.exception_handler(OSError)
    def _unwritable(request: Request, error: OSError) -> Response:
        return problem(request, 507, f"The disk refused: {error.strerror}. Check the free space and the permissions.")

    @app.exception_handler(Exception)
    def _failed(request: Request, error: Exception) -> Response:
        return problem(request, 500, NO_MEMORY if isinstance(error, MemoryError) else UNEXPECTED)

    return app
