"""A portfolio, a comparison, an evaluation and a batch of manuscripts: each a job that leaves a page and tables."""

from typing import Literal

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse

from jatlas.errors import JatlasError
from jatlas.settings import SUGGESTED
from jatlas.web.browsing.open_atlas import Opened
from jatlas.web.forms import Field, Form, options_of
from jatlas.web.pages import HEADERS, listening, page
from jatlas.web.workbench.attachments import Spreadsheet, attached, table_file
from jatlas.web.workbench.commands import command
from jatlas.web.workbench.desk import AtDesk, Desk
from jatlas.web.workbench.fields import AS_PUBLISHED
from jatlas.web.workbench.projects import ATLAS
from jatlas.web.workbench.results import Result

router = APIRouter()

Study = Literal["portfolio", "compare", "evaluate", "catalog", "suggest", "check", "update"]
TITLES = {
    "portfolio": "Portfolio",
    "compare": "Two periods",
    "evaluate": "Evaluation",
    "catalog": "Proposed subjects",
    "suggest": "Journals for manuscripts",
    "check": "Check",
    "update": "Changes",
}
_OF_SUGGEST = (
    Field("n", "Journals for each manuscript", kind="whole", example=str(SUGGESTED)),
    Field("where", "Only some journals", "One condition on each line.", "lines", example="such as articles >= 50"),
)


@router.get("/studies")
def studies(request: Request, desk: AtDesk, opened: Opened) -> Response:
    others = [each.name for each in desk.projects.all() if each.has_atlas and each != desk.project]
    return page(request, "studies.html", others=others, as_published=AS_PUBLISHED, of_suggest=_OF_SUGGEST)


@router.post("/portfolio")
def portfolio(desk: AtDesk, opened: Opened) -> Response:
    return desk.start("portfolio", {}, "studies#portfolio")


@router.post("/suggest")
def suggest(desk: AtDesk, opened: Opened, form: Form) -> Response:
    return desk.start("suggest", options_of(form, _OF_SUGGEST), "studies#suggest")


@router.post("/compare")
def compare(desk: AtDesk, opened: Opened, form: Form) -> Response:
    if not (other := desk.projects.find(form.get("other", ""))):
        raise JatlasError("That project is gone. Choose another.")
    return desk.start(
        "compare", {"other": other.name, "is_earlier": form.get("period") == "earlier"}, "studies#compare"
    )


@router.post("/evaluate")
def evaluate(desk: AtDesk, opened: Opened, form: Form) -> Response:
    options = options_of(form, [Field("against", "Truth"), Field("layer", "Layer"), AS_PUBLISHED])
    return desk.start("evaluate", options, "studies#evaluate")


@router.get("/query")
def query(request: Request, desk: AtDesk, opened: Opened, community: str = "", subject: str = "") -> Response:
    with listening(request) as notices:
        if subject:
            text = opened.atlas.pubmed_query(subject=subject, subjects=desk.project.folder / "subjects")
        else:
            text = opened.atlas.pubmed_query(community)
    about = {"subject": subject, "subjects": "subjects"} if subject else {"community": community}
    desk.project.note_step("query", "Write a search of PubMed", command("query", ATLAS, **about))
    return page(request, "query.html", text=text, notices=notices[-1:], about=subject or community)


@router.get("/result")
def result(request: Request, desk: AtDesk, study: Study) -> Response:
    _result(desk, study)
    return page(request, "result.html", study=study, title=TITLES[study])


@router.get("/result-page")
def result_page(desk: AtDesk, study: Study, save: bool = False) -> Response:
    content = _result(desk, study).page.read_bytes()
    return attached(desk, content, f"{study}.html") if save else HTMLResponse(content, headers=HEADERS)


@router.get("/result-tables")
def result_tables(desk: AtDesk, study: Study, to: Spreadsheet = "xlsx", table: str = "") -> Response:
    found = _result(desk, study)
    tables = {name: found.table(name) for name in found.names if table in ("", name)}
    return table_file(desk, tables, f"{study} {table}".strip(), to)


def _result(desk: Desk, study: str) -> Result:
    if not (found := desk.result(study)):
        raise JatlasError("There is no such result yet. Start it on the page “Studies”.")
    return found
