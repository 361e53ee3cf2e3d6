"""Proposed subjects as a queue, and the decisions on them."""

from typing import Any
from urllib.parse import urlencode

import polars as pl
from fastapi import APIRouter, Request, Response

from jatlas.errors import JatlasError
from jatlas.settings import PROPOSED
from jatlas.web.browsing.open_atlas import Opened
from jatlas.web.forms import Field, Form, options_of
from jatlas.web.pages import go_to, page
from jatlas.web.workbench.attachments import Spreadsheet, table_file
from jatlas.web.workbench.desk import AtDesk, Desk

router = APIRouter()

DECISIONS = "decisions.json"
_HOW_MANY = Field("n", "Proposals for each journal", kind="whole", example=str(PROPOSED))
_TEXTS = pl.List(pl.String)
_COLUMNS = pl.Schema(
    {"journal": pl.String(), "issns": _TEXTS, "nlm_id": pl.String(), "subjects": _TEXTS, "decision": pl.String()}
    | {"proposed": pl.String(), "confidence": pl.Float64()}
)


@router.get("/subjects")
def subjects(request: Request, desk: AtDesk, opened: Opened) -> Response:
    journals = _proposals(desk).unique("journal", maintain_order=True) if desk.result("catalog") else None
    decisions = desk.project.notes(DECISIONS)
    return page(request, "subjects.html", journals=journals, decisions=decisions, how_many=_HOW_MANY)


@router.post("/subjects")
def propose(desk: AtDesk, opened: Opened, form: Form) -> Response:
    return desk.start("catalog", options_of(form, [_HOW_MANY]), "subjects")


@router.get("/review")
def review(request: Request, desk: AtDesk, journal: str = "", after: str = "") -> Response:
    """One journal: the one that is named, or else the next without a decision."""
    proposals, decisions = _proposals(desk), desk.project.notes(DECISIONS)
    queue = proposals["journal"].unique(maintain_order=True).to_list()
    if journal not in queue:
        start = queue.index(after) + 1 if after in queue else 0
        following = next((each for each in queue[start:] + queue[:start] if each not in decisions), None)
        return go_to(f"review?{urlencode({'journal': following, 'after': after})}" if following else "subjects")
    known = pl.concat([proposals["subject"], proposals["assigned"].str.split("; ").explode(empty_as_null=False)])
    return page(
        request,
        "review.html",
        rows=proposals.filter(journal=journal).to_dicts(),
        decisions=decisions,
        queue=queue,
        after=after,
        known=known.drop_nulls().unique().sort(),
    )


@router.post("/review")
def decide(desk: AtDesk, form: Form) -> Response:
    journal = form.get("journal", "")
    if (rows := _proposals(desk).filter(journal=journal)).is_empty():
        raise JatlasError(f"The proposals no longer have “{journal}”. Open the page “Subjects” again.")
    others = [name.strip() for name in form.get("others", "").split(";")]
    chosen = list(dict.fromkeys(filter(None, [*form.getlist("subject"), *others])))
    with desk.project.noting(DECISIONS) as decisions:
        if "undo" in form:
            decisions.pop(journal, None)
        else:
            decisions[journal] = _decision(rows.row(0, named=True), chosen)
    return go_to(f"review?{urlencode({'journal' if 'undo' in form else 'after': journal})}")


@router.get("/decisions")
def download_decisions(desk: AtDesk, to: Spreadsheet) -> Response:
    table = pl.DataFrame(list(desk.project.notes(DECISIONS).values()), _COLUMNS)
    return table_file(desk, {"decisions": table}, "decisions", to)


def _proposals(desk: Desk) -> pl.DataFrame:
    if not (result := desk.result("catalog")):
        raise JatlasError("There are no proposals yet. Make them on the page “Subjects”.")
    return result.table("proposals")


def _decision(first: dict[str, Any], chosen: list[str]) -> dict[str, Any]:
    """It holds all that its row of the download needs, so it outlasts the proposals."""
    assigned = (first["assigned"] or "").split("; ")
    verdict = "accepted" if chosen == [first["subject"]] else "kept" if set(chosen) == set(assigned) else "changed"
    return {name: first[name] for name in ("journal", "issns", "nlm_id", "confidence")} | {
        "subjects": chosen,
        "decision": verdict if chosen else "no subject",
        "proposed": first["subject"],
    }
