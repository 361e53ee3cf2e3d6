"""related, catalog and suggest: questions about journals."""

from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import jatlas
from jatlas.cli import views
from jatlas.cli.help import Commands
from jatlas.cli.options import AsPublished, Count, Folder, Page, Subjects
from jatlas.cli.output import FormatOption, Output, Overwrite, present
from jatlas.cli.process import load_numpy_alone
from jatlas.settings import PROPOSED, RELATED, SUGGESTED

app = Commands()


@app.command()
def related(
    folder: Folder,
    journal: Annotated[str | None, Argument(help="A title, an abbreviation or an ISSN. By default, all.")] = None,
    layer: Annotated[
        list[str] | None, Option(metavar="NAME", help="Rank by a layer. Repeat it to see lists side by side.")
    ] = None,
    as_published: AsPublished = False,
    subjects: Subjects = None,
    n: Count = RELATED,
    explain: Annotated[bool, Option("--explain", help="Give the evidence for every link.")] = False,
    form: FormatOption = "table",
    output: Output = None,
    overwrite: Overwrite = False,
) -> None:
    """List the journals related to one, and why."""
    load_numpy_alone()
    ask = partial(jatlas.load(folder).related, journal, layer=layer or (), as_published=as_published)
    if explain or output or form != "table":
        table = explained = ask(n, subjects=subjects, explain=explain or None)
    else:  # The evidence takes most of the time, and the screen shows that of a few links.
        table = ask(n, subjects=subjects, explain=False)
        with jatlas.Watch(on_notice=lambda repeated: None):
            explained = ask(min(n, views.LINKS_EXPLAINED))
    present(table, table, form, partial(views.related, explained=explained), output, overwrite)


@app.command()
def catalog(
    folder: Folder,
    subjects: Annotated[Path, Option(metavar="FILE", help="Journals and their subjects; with meaning, bare names do.")],
    new: Annotated[
        list[Path] | None, Option(metavar="INPUT", help="Articles of journals outside the atlas. Repeatable.")
    ] = None,
    n: Count = PROPOSED,
    html: Page = None,
    form: FormatOption = "table",
    output: Output = None,
    overwrite: Overwrite = False,
) -> None:
    """Propose subjects for every journal, the new and uncatalogued ones first."""
    table = jatlas.load(folder).catalog(subjects, n, new=new, html=html, structured=form == "table" and not output)
    present(table, table, form, views.catalog, output, overwrite)


@app.command()
def suggest(
    folder: Folder,
    text: Annotated[str | None, Option("--text", metavar="TEXT", help="A title and an abstract.")] = None,
    file: Annotated[Path | None, Option(metavar="MANUSCRIPTS", help="A text file, or a table of manuscripts.")] = None,
    journals: Annotated[
        list[Path] | None, Option(metavar="FILE", help="A table of journals with columns such as fees. Repeatable.")
    ] = None,
    where: Annotated[
        list[str] | None, Option(metavar="CONDITION", help='Such as "fee <= 2000" or "open access = yes". Repeatable.')
    ] = None,
    n: Count = SUGGESTED,
    html: Page = None,
    form: FormatOption = "table",
    output: Output = None,
    overwrite: Overwrite = False,
) -> None:
    """Suggest journals for a manuscript. Nothing leaves this computer."""
    load_numpy_alone()
    table = jatlas.load(folder).suggest(text, n, file=file, journals=journals or None, where=where or (), html=html)
    present(table, table, form, views.suggestions, output, overwrite)
