"""demo, inspect, build and update: the commands that start from files."""

import sys
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option, confirm

import jatlas
from jatlas.cli import build_overviews
from jatlas.cli.flags import FLAGS, UPDATE_FLAGS
from jatlas.cli.help import Commands
from jatlas.cli.options import TABLE, Journals, Map, MinArticles, MinCitations, Thesaurus, Types, Years
from jatlas.cli.output import FormatOption, present, say
from jatlas.cli.process import prepare_to_build
from jatlas.demo.samples import CREDITS, Sample
from jatlas.settings import DEFAULTS, CommunityMethod, Counting, Distance, FusionMethod, Normalisation

if TYPE_CHECKING:
    from jatlas import Atlas

app = Commands()

Output = Annotated[Path, Option("--output", "-o", metavar="DIR", help="The folder for the atlas.")]
AnyInputs = Annotated[list[Path] | None, Argument(metavar="INPUT...", help="Exports, tables, or folders.")]
Editors = Annotated[list[Path] | None, Option(metavar="FILE", help="Editorial boards. Repeatable.")]
Citations = Annotated[list[Path] | None, Option(metavar="FILE", help="A table of citations. Repeatable.")]
Usage = Annotated[list[Path] | None, Option(metavar="FILE", help="A usage log. Repeatable.")]
Layers = Annotated[list[str] | None, Option(metavar="NAME=FILE", help="A ready-made layer. Repeatable.")]
Scheduler = Annotated[str | None, Option(metavar="ADDRESS", help="A Dask scheduler to do the heavy work.")]
AuditTable = Literal[
    "files",
    "records",
    "balance",
    "unused",
    "types",
    "thresholds",
    "layers",
    "counts",
    "skipped",
    "merged",
    "unmatched",
    "dropped",
]


@app.command()
def demo(
    sample: Annotated[Sample, Argument(help="pubmed or economics.")] = "pubmed",
    output: Output = Path("jatlas-demo"),
    inputs: Annotated[bool, Option("--inputs", help="Write its input files there instead, to practise on.")] = False,
) -> None:
    """Map a real sample that comes with jatlas. Works offline."""
    if inputs:
        jatlas.write_sample(sample, output)
        say(f"{CREDITS[sample]}\n\nThe input files are in: {output}")
        return
    prepare_to_build()
    _check(output, [])
    _finish(jatlas.build_demo(sample), output, CREDITS[sample] + "\n\n")


@app.command()
def inspect(
    inputs: AnyInputs = None,
    editors: Editors = None,
    citations: Citations = None,
    usage: Usage = None,
    layer: Layers = None,
    journals: Journals = None,
    thesaurus: Thesaurus = None,
    map: Map = DEFAULTS.map,
    years: Years = None,
    types: Types = None,
    min_articles: MinArticles = None,
    min_citations: MinCitations = None,
    table: Annotated[AuditTable | None, TABLE] = None,
    form: FormatOption = "table",
) -> None:
    """Show what is in the files, what was matched, and which layers they support."""
    found = jatlas.inspect(
        inputs or (),
        editors=editors,
        citations=citations,
        usage=usage,
        layer=_named_files(layer or []),
        journals=journals,
        thesaurus=thesaurus,
        map=map,
        years=years,
        types=types,
        min_articles=min_articles,
        min_citations=min_citations,
    )
    present(found, getattr(found, table or "files"), form, None if table else build_overviews.inspection)


@app.command()
def build(
    output: Output,
    inputs: AnyInputs = None,
    editors: Editors = None,
    citations: Citations = None,
    usage: Usage = None,
    layer: Layers = None,
    journals: Journals = None,
    thesaurus: Thesaurus = None,
    map: Map = DEFAULTS.map,
    years: Years = None,
    types: Types = None,
    min_articles: MinArticles = None,
    min_citations: MinCitations = None,
    layers: Annotated[str | None, Option(metavar="A,B,C", help="The layers to fuse.")] = None,
    normalisation: Annotated[
        Normalisation, Option(help="Of shared citing documents, authors and editors.")
    ] = DEFAULTS.normalisation,
    counting: Annotated[Counting, Option(help="Fractional: long reference lists count less.")] = DEFAULTS.counting,
    weights: Annotated[str | None, Option(metavar="A=2,B=1", help="The layers' weights, by hand.")] = None,
    fusion: Annotated[FusionMethod, Option(help="How to fuse the layers.")] = DEFAULTS.fusion,
    k: Annotated[int, Option("-k", metavar="N", help="The size of neighbourhoods in the fusion.")] = DEFAULTS.k,
    iterations: Annotated[int, Option("-t", metavar="N", help="Iterations of snf and cdp.")] = DEFAULTS.iterations,
    communities: Annotated[CommunityMethod, Option(help="How to find communities.")] = DEFAULTS.communities,
    resolution: Annotated[float, Option(metavar="X", help="Higher gives smaller communities.")] = DEFAULTS.resolution,
    seed: Annotated[int, Option(metavar="N", help="For communities, layout and shuffles.")] = DEFAULTS.seed,
    distance: Annotated[Distance, Option(help="Distances in the table of correlations.")] = DEFAULTS.distance,
    shuffles: Annotated[int | None, Option(metavar="N", help="Shuffles per layer in the agreement test.")] = None,
    exact: Annotated[bool, Option("--exact", help="Search all articles in full for their nearest.")] = False,
    estimate_pmra: Annotated[bool, Option("--estimate-pmra", help="Estimate pmra's rates from MeSH.")] = False,
    model: Annotated[
        str | None, Option(metavar="NAME_OR_FOLDER", help="A language model, for the layer meaning.")
    ] = None,
    scheduler: Scheduler = None,
) -> None:
    """Build an atlas: the map, its communities, related journals and a report."""
    prepare_to_build()
    _check(output, inputs or [])
    atlas = jatlas.build(
        inputs or (),
        editors=editors,
        citations=citations,
        usage=usage,
        layer=_named_files(layer or []),
        journals=journals,
        thesaurus=thesaurus,
        map=map,
        years=years,
        types=types,
        min_articles=min_articles,
        min_citations=min_citations,
        layers=layers,
        normalisation=normalisation,
        counting=counting,
        weights=weights,
        fusion=fusion,
        k=k,
        iterations=iterations,
        communities=communities,
        resolution=resolution,
        seed=seed,
        distance=distance,
        shuffles=shuffles,
        exact=exact,
        estimate_pmra=estimate_pmra,
        model=model,
        scheduler=scheduler,
    )
    _finish(atlas, output)


@app.command()
def update(
    atlas: Annotated[Path, Argument(metavar="DIR", help="The atlas to update.")],
    inputs: AnyInputs = None,
    editors: Editors = None,
    citations: Citations = None,
    usage: Usage = None,
    layer: Layers = None,
    journals: Journals = None,
    thesaurus: Thesaurus = None,
    scheduler: Scheduler = None,
) -> None:
    """Add, revise and delete records in an atlas. Its communities keep their numbers, names and places.

    The earlier files are not needed, and do no harm. The settings stay too: for other years or thresholds, build anew.
    """
    prepare_to_build()
    with jatlas.Watch(wording=UPDATE_FLAGS):
        updated = jatlas.update(
            atlas,
            inputs or (),
            editors=editors,
            citations=citations,
            usage=usage,
            layer=_named_files(layer or []),
            journals=journals,
            thesaurus=thesaurus,
            scheduler=scheduler,
        )
    build_overviews.updated(updated, atlas)
    say(f"\nOpen the report in a browser: {atlas / 'report.html'}")


def _named_files(pairs: list[str]) -> dict[str, str]:
    named: dict[str, str] = {}
    for pair in pairs:
        name, _, file = pair.partition("=")
        if not file or name in named:
            raise jatlas.JatlasError(
                f'--layer is "{pair}". Give each a name of its own, as in --layer boards=boards.csv'
            )
        named[name] = file
    return named


def _check(output: Path, inputs: list[Path]) -> None:
    from jatlas.storage.store import check_target

    if output.is_dir() and output.resolve() in map(Path.resolve, inputs):
        raise jatlas.InputError(
            str(output), f"this folder holds your input. Give the atlas its own: -o {output / 'atlas'}"
        )
    check_target(output)


def _at_terminal() -> bool:
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr))


def _confirm(notice: "jatlas.Notice") -> None:
    """At a terminal there is someone to ask before a large atlas is lost."""
    say(notice.worded(FLAGS))
    if notice.kind == "far_smaller" and not confirm("Replace it?"):
        raise jatlas.JatlasError("The atlas stays as it was.")


def _finish(atlas: "Atlas", output: Path, credit: str = "") -> None:
    with jatlas.Watch(on_notice=_confirm) if _at_terminal() else nullcontext():
        atlas = atlas.with_names_from(output)
        report = atlas.save(output)
    build_overviews.atlas(atlas)
    say(f"\n{credit}Open the report in a browser: {report}")
