"""portfolio and compare: an atlas beside a set of publications, or beside another period."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument

import jatlas
from jatlas.cli import overviews
from jatlas.cli.help import Commands
from jatlas.cli.options import TABLE, Folder, Inputs, Page, Subjects
from jatlas.cli.output import FormatOption, Output, Overwrite, present

app = Commands()


@app.command()
def portfolio(
    folder: Folder,
    inputs: Inputs,
    subjects: Subjects = None,
    table: Annotated[Literal["communities", "subjects", "years", "journals", "unplaced"] | None, TABLE] = None,
    html: Page = None,
    form: FormatOption = "table",
    output: Output = None,
    overwrite: Overwrite = False,
) -> None:
    """Count a set of publications by community, by year and by subject."""
    if table == "subjects" and not subjects:
        raise jatlas.JatlasError("That table needs a list of journals and their subjects.", "Give one with <subjects>.")
    counted = jatlas.load(folder).portfolio(inputs, subjects=subjects, html=html)
    present(
        counted,
        getattr(counted, table or "communities"),
        form,
        None if table else overviews.portfolio,
        output,
        overwrite,
    )


@app.command()
def compare(
    earlier: Annotated[Path, Argument(metavar="EARLIER_DIR", help="The atlas of the earlier period.")],
    later: Annotated[Path, Argument(metavar="LATER_DIR", help="The atlas of the later period.")],
    table: Annotated[Literal["journals", "events", "flows", "trends"] | None, TABLE] = None,
    html: Page = None,
    form: FormatOption = "table",
    output: Output = None,
    overwrite: Overwrite = False,
) -> None:
    """Show which journals are new or changed scope, and which communities split or merged."""
    comparison = jatlas.load(earlier).compare(jatlas.load(later), html=html)
    present(
        comparison,
        getattr(comparison, table or "journals"),
        form,
        None if table else overviews.comparison,
        output,
        overwrite,
    )
