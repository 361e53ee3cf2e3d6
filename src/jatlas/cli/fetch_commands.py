"""jatlas fetch: downloads from PubMed, OpenAlex and Crossref."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from jatlas.cli.help import Commands

if TYPE_CHECKING:
    from jatlas.fetch.download import Download

app = Commands(
    help="Download records from PubMed, OpenAlex or Crossref. Run a command again to resume it.", no_args_is_help=True
)

_JOURNALS = typer.Option(
    "--journals", metavar="FILE|TITLE|ISSN", help="A list of journals, or one journal. Repeatable."
)
_YEARS = typer.Option("--years", metavar="FIRST-LAST", help="Years of publication, such as 2006-2010 or 2024.")

Output = Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="The folder to write to.")]
References = Annotated[bool, typer.Option(help="Find the journals of cited works, which the citation layers need.")]
Skip = Annotated[bool, typer.Option("--skip-unmatched", help="Leave out the journals that have no single match.")]
Gaps = Annotated[bool, typer.Option("--accept-gaps", help="Finish without records that the service fails to deliver.")]
Restart = Annotated[bool, typer.Option("--restart", help="Discard an unfinished download, or renew a finished one.")]


@app.command()
def pubmed(
    output: Output,
    query: Annotated[str | None, typer.Option(metavar="TEXT", help="A search in PubMed's own syntax.")] = None,
    journals: Annotated[list[str] | None, _JOURNALS] = None,
    years: Annotated[str | None, _YEARS] = None,
    ids: Annotated[
        list[str] | None,
        typer.Option("--ids", metavar="FILE|PMID|DOI", help="A list of PMIDs and DOIs, or one of them. Repeatable."),
    ] = None,
    bulk: Annotated[
        bool,
        typer.Option("--bulk", help="NLM's baseline and daily files. Run it again to fetch and print the new ones."),
    ] = False,
    skip_unmatched: Skip = False,
    accept_gaps: Gaps = False,
    restart: Restart = False,
) -> None:
    """PubMed's records for a query, for journals and years, for a list of ids, or all of them."""
    from jatlas.fetch.pubmed import fetch_pubmed

    flags = {"skip_unmatched": skip_unmatched, "accept_gaps": accept_gaps, "restart": restart}
    download = fetch_pubmed(output, query=query, journals=journals, years=years, ids=ids, bulk=bulk, **flags)
    _list(download, only_new=bulk)


@app.command()
def related(
    output: Output,
    inputs: Annotated[
        list[Path] | None, typer.Argument(metavar="INPUT...", help="Files or folders of records. By default, DIR.")
    ] = None,
    accept_gaps: Gaps = False,
    restart: Restart = False,
) -> None:
    """PubMed's own related articles for a corpus, with their journals."""
    from jatlas.fetch.related_articles import fetch_related

    _list(fetch_related(output, inputs=inputs, accept_gaps=accept_gaps, restart=restart))


@app.command()
def subjects(output: Output, accept_gaps: Gaps = False, restart: Restart = False) -> None:
    """NLM's broad subject terms, titles and ISSNs."""
    from jatlas.fetch.nlm_subjects import fetch_subjects

    _list(fetch_subjects(output, accept_gaps=accept_gaps, restart=restart))


@app.command()
def openalex(
    output: Output,
    journals: Annotated[list[str], _JOURNALS],
    years: Annotated[str, _YEARS],
    sample: Annotated[
        int | None,
        typer.Option(metavar="N", help="At most N works of each journal, and a table of open access and fees."),
    ] = None,
    seed: Annotated[int, typer.Option(metavar="N", help="The same seed draws the same sample.")] = 0,
    references: References = True,
    skip_unmatched: Skip = False,
    accept_gaps: Gaps = False,
    restart: Restart = False,
) -> None:
    """OpenAlex's works for journals and years, or a sample of them."""
    from jatlas.fetch.openalex import fetch_openalex

    flags = {"references": references, "skip_unmatched": skip_unmatched, "accept_gaps": accept_gaps, "restart": restart}
    _list(fetch_openalex(output, journals=journals, years=years, sample=sample, seed=seed, **flags))


@app.command()
def crossref(
    output: Output,
    journals: Annotated[list[str], _JOURNALS],
    years: Annotated[str, _YEARS],
    references: References = True,
    skip_unmatched: Skip = False,
    accept_gaps: Gaps = False,
    restart: Restart = False,
) -> None:
    """Crossref's works for journals and years."""
    from jatlas.fetch.crossref import fetch_crossref

    flags = {"skip_unmatched": skip_unmatched, "accept_gaps": accept_gaps, "restart": restart}
    _list(fetch_crossref(output, journals=journals, years=years, references=references, **flags))


def _list(download: "Download", only_new: bool = False) -> None:
    for file in (*(download.new if only_new else download.files), *download.tables):
        typer.echo(file)
