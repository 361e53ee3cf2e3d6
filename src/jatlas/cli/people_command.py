"""people: who sits on several boards or writes for several journals, and which journals share them."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Option

import jatlas
from jatlas.cli.help import Commands
from jatlas.cli.options import TABLE, Folder
from jatlas.cli.output import FormatOption, Overwrite, say, section, show
from jatlas.notices import counted

if TYPE_CHECKING:
    from jatlas.analysis.interlocking.interlocks import Interlocks

Table = Literal["people", "links", "journals", "summary", "by_seats", "by_weight", "by_degree", "seats"]

app = Commands()


@app.command()
def people(
    folder: Folder,
    role: Annotated[Literal["editors", "authors"] | None, Option(help="By default editors, if there are any.")] = None,
    mapped: Annotated[bool, Option("--mapped", help="Count only the mapped journals.")] = False,
    table: Annotated[Table | None, TABLE] = None,
    form: FormatOption = "table",
    output: Annotated[
        Path | None,
        Option(
            "--output", "-o", metavar="FILE", help="Write tables (.xlsx, .csv) or a network (.net, .gexf, .graphml)."
        ),
    ] = None,
    overwrite: Overwrite = False,
) -> None:
    """List the editors or authors with their journals, and count the people that journals share."""
    atlas = jatlas.load(folder)
    if output is not None:
        say(str(atlas.export_people(output, role, table=table, mapped=mapped, overwrite=overwrite)))
    elif table or form != "table":
        show(getattr(atlas.interlocks(role, mapped=mapped), table or "people"), form)
    else:
        _overview(atlas.interlocks(role, mapped=mapped))


def _overview(found: Interlocks) -> None:
    figures = found.summary.row(0, named=True)
    journals, links = counted(figures["journals"], "journal"), counted(figures["links"], "link")
    say(f"{found.role.title()}: {figures['people']:,}, with {counted(figures['seats'], 'seat')} at {journals}.")
    say(f"With more than one seat: {figures['interlockers']:,}.")
    if figures["density"] is not None:
        say(
            f"They make {links} between journals (density {figures['density']:.3g}). Isolated: {figures['isolated']:,}."
        )
    section("The most seats", found.people, "people")
    section("People by their number of seats", found.by_seats, "by_seats")
    section("Links by the number of people shared", found.by_weight, "by_weight")
    say("\nAdd --table links or --table journals for those, or -o FILE.xlsx for all tables.")
