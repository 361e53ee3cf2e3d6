"""Building the atlas, adding to it, following a job, and naming the communities."""

from typing import Any

from fastapi import APIRouter, Request, Response
from starlette.datastructures import QueryParams

from jatlas.errors import JatlasError
from jatlas.layers.registry import KINDS
from jatlas.settings import parse_layers, parse_weights
from jatlas.web.browsing.open_atlas import Opened
from jatlas.web.forms import Form, options_of
from jatlas.web.pages import go_to, page
from jatlas.web.workbench import fields
from jatlas.web.workbench.desk import AtDesk, Desk
from jatlas.web.workbench.jobs import TITLES, cancelling
from jatlas.web.workbench.projects import MAP_KINDS

router = APIRouter()


@router.get("/build")
def build(request: Request, desk: AtDesk) -> Response:
    settings = desk.project.notes().get("settings", {})
    ticked, weights = parse_layers(settings.get("layers", ())) or (), parse_weights(settings.get("weights", {})) or {}
    layers = meanings(desk)
    layers |= {name: "" for name in (*ticked, *weights) if name not in layers}
    values = {"settings": settings, "layers": layers, "ticked": ticked, "weights": weights}
    return page(request, "build.html", fields=fields, kinds=MAP_KINDS, **values)


@router.post("/build")
def start_build(desk: AtDesk, form: Form) -> Response:
    settings = options_of(form, (*fields.READING, *fields.METHODS)) | _layers_of(form)
    return desk.start("build", adopt(desk, settings), "build")


@router.get("/update")
def update(request: Request, desk: AtDesk) -> Response:
    return page(request, "update.html", result=desk.last_update())


@router.post("/update")
def start_update(desk: AtDesk) -> Response:
    """From a page that was left open, there may be nothing to add any more."""
    if desk.added():
        return desk.start("update", {}, "update")
    return go_to("build" if desk.is_outdated("build") else "update")


@router.get("/job")
def progress(request: Request, desk: AtDesk, task: str) -> Response:
    """The part of a page that shows a job."""
    return page(request, "progress.html", job=desk.job(task) if task in TITLES else None)


@router.post("/cancel")
def cancel(desk: AtDesk) -> Response:
    with desk.project.locked():
        if job := desk.jobs.running(desk.project):
            cancelling(desk.project).touch()
    return go_to(job.page if job else "./")


@router.get("/map")
def map_page(request: Request, opened: Opened) -> Response:
    return page(request, "map.html")


@router.get("/communities")
def communities(request: Request, opened: Opened) -> Response:
    return page(request, "communities.html", communities=opened.atlas.communities.filter("linked"))


@router.post("/communities")
def rename(desk: AtDesk, opened: Opened, form: Form) -> Response:
    """Each goes by the label that the page showed, which another tab or a new build may have changed since."""
    pairs = zip(form.getlist("was"), form.getlist("label"), strict=False)
    names = {was: label.strip() for was, label in pairs if label.strip() not in ("", was)}
    labels = opened.atlas.communities["label"].to_list()
    names = {was: label for was, label in names.items() if was in labels or label not in labels}
    if gone := [was for was in names if was not in labels]:
        raise JatlasError(f"No community is called “{gone[0]}” any more. Go back, and reload the page.")
    opened.atlas.rename(dict(names.items()))  # Refuses a name twice, while the form is still at hand.
    return desk.start("rename", {"names": names}, "communities") if names else go_to("communities")


def adopt(desk: Desk, settings: dict[str, Any]) -> dict[str, Any]:
    """Make them the project's, and return those that apply to its kind of map."""
    with desk.project.noting() as notes:
        notes["settings"] = settings
    idle = "min_articles" if settings.get("map") == "cited" else "min_citations"
    return {name: value for name, value in settings.items() if name != idle}


def meanings(desk: Desk) -> dict[str, str]:
    """What links journals in each layer. Ready-made ones are known from the last check."""
    result = desk.result("check")
    known = result.table("layers")["layer"].to_list() if result else []
    ready_made = {name: "similarities that you supplied" for name in known if name not in KINDS}
    return {name: kind.meaning for name, kind in KINDS.items()} | ready_made


def _layers_of(form: QueryParams) -> dict[str, str]:
    """The table of layers, as the command has it."""
    weights = zip(form.getlist("weighed"), form.getlist("weight"), strict=False)
    given = {"layers": form.getlist("layers"), "weights": [f"{name}={weight}" for name, weight in weights if weight]}
    options = {name: ",".join(parts) for name, parts in given.items() if parts}
    parse_weights(options.get("weights", {}))  # The page could not show faulty ones again.
    return options
