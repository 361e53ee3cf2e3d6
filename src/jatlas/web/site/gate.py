"""What every request to a site passes: the limits of rate and size, and the guard of the log."""

import logging
import traceback

from fastapi import Request, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from jatlas.web.pages import go_to, problem
from jatlas.web.site.rate import Rate

LONGEST_REQUEST = 300_000


class Gate:
    def __init__(self, app: ASGIApp, title: str, prefix: str, per_minute: int) -> None:
        self._app, self._title, self._prefix = app, title, prefix
        self._per_minute, self._rate = per_minute, Rate(per_minute)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        request = Request(scope)
        request.state.title, scope["root_path"] = self._title, self._prefix
        try:
            await (self._refusal(request) or self._app)(scope, receive, send)
        except Exception as error:  # Its message may quote a manuscript, so the log gets only its kind and place.
            place = "".join(traceback.format_tb(error.__traceback__))
            logging.getLogger("jatlas").error("Traceback:\n%s%s", place, type(error).__name__)
            fault = problem(request, 500, "The site met a fault of its own. Please tell those who run it.")
            await fault(scope, receive, send)

    def _refusal(self, request: Request) -> Response | None:
        if request.url.path == self._prefix:  # Relative links need the last slash.
            return go_to(f"{self._prefix}/")
        if seconds := self._rate.wait(request.client.host if request.client else ""):
            message = f"You have made over {self._per_minute:,} requests in a minute. Try again in {seconds} s."
            return problem(request, 429, message, {"Retry-After": str(seconds)})
        if int(request.headers.get("content-length", 0)) > LONGEST_REQUEST:
            limit = f"{LONGEST_REQUEST // 1000} kB"
            return problem(request, 413, f"This is longer than {limit}. The title, abstract and references are enough.")
        return None
