"""export: figures, and files for other programs."""

from typing import Annotated, get_args

from typer import Option

import jatlas
from jatlas.cli.help import Commands
from jatlas.cli.options import Folder
from jatlas.cli.output import Overwrite, say
from jatlas.export.targets import Target

app = Commands()


@app.command()
def export(
    folder: Folder,
    to: Annotated[Target, Option(metavar="FORMAT", help=f"One of {', '.join(get_args(Target))}.")],
    output: Annotated[str, Option("--output", "-o", metavar="PATH", help="The file, or a folder for it.")],
    layer: Annotated[str | None, Option(metavar="NAME", help="A layer in place of the fused network.")] = None,
    size: Annotated[str | None, Option(metavar="COLUMN", help="Size journals by a column of journals.csv.")] = None,
    links: Annotated[int | None, Option(metavar="N", help="Keep each journal's N strongest links.")] = None,
    colour: Annotated[
        str | None, Option("--colour", "--color", metavar="COLUMN", help="Colour journals by a column, or by year.")
    ] = None,
    community: Annotated[str | None, Option(metavar="N", help="Only this community: its number or name.")] = None,
    label: Annotated[
        list[str] | None, Option(metavar="TITLE", help="Name this journal in the figure. Repeatable.")
    ] = None,
    label_file: Annotated[str | None, Option(metavar="FILE", help="Name the journals of this list.")] = None,
    labels: Annotated[int | None, Option(metavar="N", help="Name the N largest journals; 0 for none.")] = None,
    journal: Annotated[
        list[str] | None, Option(metavar="TITLE", help="Draw these journals across the layers. Repeatable.")
    ] = None,
    overwrite: Overwrite = False,
) -> None:
    """Write a figure, or a file for VOSviewer, Pajek, Gephi or Excel."""
    atlas = jatlas.load(folder)
    for path in atlas.export(
        to,
        output,
        layer=layer,
        size=size,
        links=links,
        colour=colour,
        community=community,
        label=label or (),
        label_file=label_file,
        labels=labels,
        journals=journal or (),
        overwrite=overwrite,
    ):
        say(str(path))
