"""evaluate: how good an atlas is."""

from typing import Annotated, Literal, get_args

from typer import Option

import jatlas
from jatlas.cli import evaluation_overviews as overviews
from jatlas.cli.help import Commands
from jatlas.cli.options import TABLE, AsPublished, Folder, Page, Subjects
from jatlas.cli.output import FormatOption, Output, Overwrite, present

app = Commands()

OfSubjects = Literal["scores", "communities", "cross_table", "overlaps"]
OfLayer = Literal["by_size", "lengths", "journals"]


@app.command()
def evaluate(
    folder: Folder,
    subjects: Subjects = None,
    against: Annotated[str | None, Option(metavar="LAYER", help="Take this layer's lists as the truth.")] = None,
    layer: Annotated[str | None, Option(metavar="NAME", help="Score only this layer.")] = None,
    as_published: AsPublished = False,
    table: Annotated[Literal[OfSubjects, OfLayer] | None, TABLE] = None,
    html: Page = None,
    form: FormatOption = "table",
    output: Output = None,
    overwrite: Overwrite = False,
) -> None:
    """Score related journals and communities against subjects, or related journals against a layer."""
    if (subjects is None) == (against is None):
        raise jatlas.JatlasError("Give either --subjects FILE or --against LAYER.")
    if table in get_args(OfLayer if subjects else OfSubjects):
        raise jatlas.JatlasError(f"--table {table} goes with {'--against LAYER' if subjects else '--subjects FILE'}.")
    atlas = jatlas.load(folder)
    if subjects is not None:
        scored = atlas.evaluate_subjects(subjects, layer=layer, as_published=as_published, html=html)
        view = None if table else overviews.subject_metrics
        present(scored, getattr(scored, table or "scores"), form, view, output, overwrite)
    elif against is not None:
        metrics = atlas.evaluate_against(against, layer=layer, as_published=as_published, html=html)
        overview = None if table else overviews.list_metrics
        present(metrics, getattr(metrics, table or "by_size"), form, overview, output, overwrite)
