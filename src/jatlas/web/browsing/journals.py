"""The map, the list of journals, and a page for each."""

from typing import Any

import polars as pl
from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse

from jatlas.web.browsing.open_atlas import OpenAtlas, Opened
from jatlas.web.pages import HEADERS, listening, page

router = APIRouter(include_in_schema=False)

LONGEST_NAME = 300


@router.get("/report")
def report(opened: Opened) -> Response:
    return HTMLResponse(opened.report, headers=HEADERS)


@router.get("/journals")
def journals(request: Request, opened: Opened) -> Response:
    return page(request, "journals.html", journals=opened.journals)


@router.get("/journal")
def journal(request: Request, opened: Opened, name: str = "", layer: str = "") -> Response:
    found = opened.atlas.find(name[:LONGEST_NAME])
    if not found["exact"].any():
        return page(request, "no_journal.html", 404, name=name, near=found.to_dicts())
    with listening(request) as notices:
        facts = journal_facts(opened, found.row(0, named=True))
        related = opened.related(facts["journal"], layer)
    links = _links(related, opened.atlas.layer_meanings)
    return page(request, "journal.html", journal=facts, links=links, layer=layer, notices=notices)


def _links(related: pl.DataFrame, meanings: dict[str, str]) -> list[tuple[Any, ...]]:
    """Rank, title, score, terms and reasons: for each layer that has the link, its name, rank and evidence."""

    def reasons(link: dict[str, Any]) -> list[tuple[str, int, str]]:
        ranks = {name: link.get(f"{name}_rank") for name in meanings}
        return [(name, rank, link.get(f"{name}_evidence") or meanings[name]) for name, rank in ranks.items() if rank]

    return [(row["rank"], row["related"], row["score"], row.get("terms"), reasons(row)) for row in related.to_dicts()]


def journal_facts(opened: OpenAtlas, found: dict[str, Any]) -> dict[str, Any]:
    """A row of `Atlas.find` with all else that is known of the journal. One that is not mapped has no indicators."""
    title = found["journal"]
    known = dict.fromkeys(opened.journals.columns) | {name: fact for name, fact in found.items() if name != "exact"}
    for row in _rows_of(title, opened.journals):
        known |= row
    own, proposals = _rows_of(title, opened.facts), _rows_of(title, opened.proposals)
    return known | {
        "facts": {name: fact for row in own for name, fact in row.items() if fact is not None and name not in known},
        "subjects": [subject for row in _rows_of(title, opened.subjects) for subject in row["subjects"]],
        "proposed": [
            {name: row[name] for name in ("subject", "confidence", "flag")} for row in proposals if row["subject"]
        ],
    }


def _rows_of(title: str, table: pl.DataFrame | None) -> list[dict[str, Any]]:
    return [] if table is None else [table.row(row, named=True) for row in (table["journal"] == title).arg_true()]
