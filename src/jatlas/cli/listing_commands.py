"""journals, rename and query: the journals and communities of an atlas, for a paper."""

from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option

import jatlas
from jatlas.cli.help import Commands
from jatlas.cli.options import Folder, Subjects
from jatlas.cli.output import FormatOption, Output, Overwrite, present, say, show

if TYPE_CHECKING:
    import polars as pl

app = Commands()

_OTHER_TABLE = Option(help="Their most frequent MeSH headings, or the journals that are new in each year.")
Community = Annotated[str | None, Option(metavar="NUMBER_OR_LABEL", help="Only the journals of this community.")]


@app.command()
def journals(
    folder: Folder,
    layer: Annotated[str | None, Option(metavar="NAME", help="Measure centrality in this layer.")] = None,
    community: Community = None,
    table: Annotated[Literal["mesh", "new"] | None, _OTHER_TABLE] = None,
    form: FormatOption = "table",
    output: Output = None,
    overwrite: Overwrite = False,
) -> None:
    """List the journals with their citations, mean year, h-index and centrality."""
    if table == "new" and (layer or community):
        raise jatlas.JatlasError("--table new covers all journals. Leave out --layer and --community.")
    atlas = jatlas.load(folder)
    found = atlas.newcomers() if table == "new" else atlas.indicators(layer=layer, community=community)
    if table == "mesh":
        if not found["mesh"].list.len().sum():
            raise jatlas.JatlasError("These journals have no MeSH headings. Only records from PubMed carry them.")
        found = found.select("journal", "issns", "nlm_id", "mesh")
    present(found, found, form, None if table else _figures, output, overwrite)


def _figures(indicators: "pl.DataFrame") -> None:
    table = indicators.with_columns(journal="title").drop("issns", "nlm_id", "label", "mesh", "title")
    if not table["articles"].sum():
        table = table.drop("articles")
    if table["citations"].equals(table["local_citations"]):
        table = table.drop("local_citations")
    show(table.select(column for column in table if column.count()), "table")


@app.command()
def rename(
    folder: Folder,
    names: Annotated[list[str], Argument(metavar="NUMBER=NAME...", help='Such as "1=Archaeometry" "2=Heritage".')],
) -> None:
    """Give communities your own names. The atlas keeps them, for every page and figure."""
    pairs = [pair.partition("=") for pair in names]
    if bare := [community for community, sign, _ in pairs if not sign]:
        raise jatlas.JatlasError(f'"{bare[0]}" lacks a community or a name. Put each pair in quotes: "1=Stone tools"')
    earlier = jatlas.load(folder)
    atlas = earlier.rename({community: name for community, _, name in pairs})
    atlas.save(folder)
    table = atlas.communities.select("community", "journals", "label", was=earlier.communities["label"])
    show(table.filter(table["label"] != table["was"]), "table")


@app.command()
def query(
    folder: Folder,
    community: Community = None,
    subject: Annotated[str | None, Option(metavar="NAME", help="The journals of this subject in --subjects.")] = None,
    subjects: Subjects = None,
) -> None:
    """Print a PubMed search for the journals of a community or a subject."""
    say(jatlas.load(folder).pubmed_query(community, subject=subject, subjects=subjects))
