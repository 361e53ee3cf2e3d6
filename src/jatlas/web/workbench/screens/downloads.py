"""The tables, the files for other programs, and the commands that repeat the work."""

from collections.abc import Callable
from typing import Literal

import polars as pl
from fastapi import APIRouter, Request, Response

import jatlas
from jatlas.settings import RELATED
from jatlas.web.browsing.open_atlas import Opened
from jatlas.web.forms import Field, Form, as_choices, options_of
from jatlas.web.pages import listening, page
from jatlas.web.workbench import fields
from jatlas.web.workbench.attachments import Spreadsheet, attached, table_file, written
from jatlas.web.workbench.commands import command
from jatlas.web.workbench.desk import AtDesk, Desk
from jatlas.web.workbench.projects import ATLAS

router = APIRouter()

TABLES: dict[str, Callable[[jatlas.Atlas], pl.DataFrame]] = {
    "communities": lambda atlas: atlas.communities,
    "new journals by year": lambda atlas: atlas.newcomers(),
    "influence of the layers": lambda atlas: atlas.contribution,
    "correlations": lambda atlas: atlas.correlations,
    "articles": lambda atlas: atlas.articles,
}
Program = Literal["vosviewer", "pajek", "gexf", "graphml", "matrix", "xlsx"]


@router.get("/downloads")
def downloads(request: Request, desk: AtDesk, opened: Opened) -> Response:
    atlas = opened.atlas
    forms = {"journals": _of_journals(atlas), "related": _of_related(desk, atlas), "network": _of_network(atlas)}
    return page(request, "downloads.html", tables=TABLES, forms=forms)


@router.get("/export")
def export(request: Request, desk: AtDesk, opened: Opened, form: Form, to: Program) -> Response:
    options = options_of(form, _of_network(opened.atlas))
    with listening(request):
        content, suffix = written(desk, lambda folder: opened.atlas.export(to, folder, **options))
    line = command("export", ATLAS, to=to, **options, output="exports")
    desk.project.note_step(to, "Write the workbook" if to == "xlsx" else "Write the network", line)
    return attached(desk, content, f"{'workbook' if to == 'xlsx' else to}{suffix}")


@router.get("/journals-table")
def journals_table(request: Request, desk: AtDesk, opened: Opened, form: Form, to: Spreadsheet) -> Response:
    options = options_of(form, _of_journals(opened.atlas))
    with listening(request):
        found = opened.atlas.indicators(**options)
    line = command("journals", ATLAS, **options, output=f"journals.{to}")
    desk.project.note_step("journals", "List the journals", line)
    return table_file(desk, {"journals": found}, "journals", to)


@router.get("/related-table")
def related_table(request: Request, desk: AtDesk, opened: Opened, form: Form, to: Spreadsheet) -> Response:
    options = options_of(form, _of_related(desk, opened.atlas))
    has_subjects = options.pop("subjects", False)
    with listening(request):
        found = opened.atlas.related(**options, subjects=desk.project.folder / "subjects" if has_subjects else None)
    line = command("related", ATLAS, **options, subjects="subjects" if has_subjects else None, output=f"related.{to}")
    desk.project.note_step("related", "List the related journals", line)
    return table_file(desk, {"related journals": found}, "related journals", to)


@router.get("/table")
def table(desk: AtDesk, opened: Opened, name: str, to: Spreadsheet) -> Response:
    if name not in TABLES:
        raise jatlas.JatlasError("There is no such table. Choose one on the page “Downloads”.")
    found = TABLES[name](opened.atlas)
    if name == "new journals by year":  # The others are files of the atlas, which the build writes.
        line = command("journals", ATLAS, table="new", output=f"new-journals.{to}")
        desk.project.note_step("newcomers", "List the new journals", line)
    return table_file(desk, {name: found}, name, to)


@router.get("/report-file")
def report_file(desk: AtDesk, opened: Opened) -> Response:
    return attached(desk, opened.report, "report.html")


@router.get("/commands")
def commands(request: Request, desk: AtDesk, opened: Opened) -> Response:
    """In an order in which they can be run. A download is known by its folder, and counts while that is there."""
    done = desk.project.notes().get("done", {})
    if names := opened.atlas.communities.filter("renamed")["community", "label"].rows():
        line = command("rename", ATLAS, *(f"{number}={label}" for number, label in names))
        done["rename"] = {"title": "Name the communities", "command": line}
    downloads = [name for name in done if "/" in name and (desk.project.folder / name).exists()]
    order = [*downloads, "check", "build", "rename", *(name for name in done if "/" not in name)]
    return page(request, "commands.html", steps={name: done[name] for name in order if name in done})


def _of_journals(atlas: jatlas.Atlas) -> list[Field]:
    return [fields.community(atlas), fields.layer(atlas, "Centrality in")]


def _of_related(desk: Desk, atlas: jatlas.Atlas) -> list[Field]:
    subjects = [Field("subjects", "With their subjects", "From your list.", "flag")]
    return [
        Field("n", "For each journal", kind="whole", example=str(RELATED)),
        fields.layer(atlas, "Rank by"),
        Field("explain", "With the evidence", "From every layer. Slow for a large atlas.", "flag"),
        fields.AS_PUBLISHED,
        *(subjects if desk.project.entries("subjects") else []),
    ]


def _of_network(atlas: jatlas.Atlas) -> list[Field]:
    size = Field("size", "Size by", choices=as_choices(atlas.sizes))
    return [fields.layer(atlas, "Links of"), fields.LINKS, fields.community(atlas), size]
