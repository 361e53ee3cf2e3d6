"""The box for a manuscript. Its text is neither stored nor logged."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import polars as pl
from fastapi import APIRouter, Request, Response

from jatlas import JatlasError, Notice, Watch
from jatlas.settings import SUGGESTED
from jatlas.web.browsing.open_atlas import OpenAtlas, Opened
from jatlas.web.forms import Form
from jatlas.web.pages import page, worded

router = APIRouter(include_in_schema=False)

RELATIONS = {"=": "is", "!=": "is not", "<=": "is at most", ">=": "is at least", "contains": "contains"}
FILTERS = 3

_OF_ONE_TEXT = {
    "few_words": "The answer rests on under {words} words.",
    "foreign_language": "The text seems to be in {language}, but the atlas is mostly in {usual}.",
    "no_fit": "No journal of this atlas fits the text.",
}
"""In the place of the findings that tell manuscripts apart by number."""


@router.api_route("/manuscript", methods=["GET", "POST"])
def manuscript(request: Request, opened: Opened, form: Form) -> Response:
    text = form.get("text", "") if request.method == "POST" else ""
    filters = [each for each in zip(*map(form.getlist, ("column", "relation", "value")), strict=False) if each[0]]
    values: dict[str, Any] = {"offers": None, "error": None}
    heard: list[Notice] = []
    try:
        if request.method == "POST":
            with Watch(heard.append, lambda step: None):
                where = [_condition(*each) for each in filters[:FILTERS]]
                values["offers"] = suggestions(opened, text, SUGGESTED, where, structured=True)
    except JatlasError as error:
        values["error"] = worded(request, error)
    notices = [worded(request, replace(each, finding=_OF_ONE_TEXT.get(each.kind, each.finding))) for each in heard]
    values |= {"text": text, "filters": [*filters, *[("", "", "")] * FILTERS][:FILTERS], "relations": RELATIONS}
    response = page(request, "manuscript.html", 400 if values["error"] else 200, notices=notices, **values)
    response.headers["Cache-Control"] = "private, no-cache"  # So that Back shows the answer without sending again.
    return response


def _condition(column: str, relation: str, value: str) -> str:
    if not value.strip():
        raise JatlasError(f"The filter on “{column.replace('_', ' ')}” has no value. Give one, or choose “No filter”.")
    return f"{column} {relation} {value}"


def suggestions(opened: OpenAtlas, text: str, n: int, where: Sequence[str], structured: bool) -> pl.DataFrame:
    # `suggest` tells of a text that is the name of a file, and readers must not learn which files there are.
    return opened.with_facts.suggest(f"{text}\n", n, where=where, structured=structured)
