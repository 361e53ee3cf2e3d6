"""The calls that start from files and data frames."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from os import PathLike, fspath
from typing import Any

import polars as pl

from jatlas.api.atlas import Atlas
from jatlas.corpus.assemble import assemble
from jatlas.corpus.record_list import list_records
from jatlas.corpus.tables import Audit
from jatlas.errors import JatlasError
from jatlas.layers.coverage import support
from jatlas.pipeline.inputs import Inputs
from jatlas.readers import Role
from jatlas.readers.arguments import ReadyLayer, Tables, as_inputs, as_layer
from jatlas.runtime.watch import current_wording
from jatlas.runtime.workers import Workers
from jatlas.settings import (
    DEFAULTS,
    CommunityMethod,
    Counting,
    Distance,
    FusionMethod,
    Mapped,
    Normalisation,
    Settings,
    Years,
    require_compatible,
)

Layers = Mapping[str, ReadyLayer]

_LAYERS = pl.Schema({"layer": pl.String, "journals": pl.Int64, "problem": pl.String})


def build(
    inputs: Tables = (),
    *,
    editors: Tables | None = None,
    citations: Tables | None = None,
    usage: Tables | None = None,
    layer: Layers | None = None,
    journals: Tables | None = None,
    thesaurus: Tables | None = None,
    map: Mapped = DEFAULTS.map,
    years: Years | None = None,
    types: str | Iterable[str] | None = None,
    min_articles: int | None = None,
    min_citations: int | None = None,
    layers: str | Iterable[str] | None = None,
    normalisation: Normalisation = DEFAULTS.normalisation,
    counting: Counting = DEFAULTS.counting,
    weights: str | Mapping[str, float] | None = None,
    fusion: FusionMethod = DEFAULTS.fusion,
    k: int = DEFAULTS.k,
    iterations: int = DEFAULTS.iterations,
    communities: CommunityMethod = DEFAULTS.communities,
    resolution: float = DEFAULTS.resolution,
    seed: int = DEFAULTS.seed,
    distance: Distance = DEFAULTS.distance,
    shuffles: int | None = DEFAULTS.shuffles,
    exact: bool = DEFAULTS.exact,
    estimate_pmra: bool = DEFAULTS.estimate_pmra,
    model: str | PathLike[str] | None = None,
    scheduler: str | None = None,
) -> Atlas:
    """Read exports and tables, make the layers, fuse them, and find the communities and the map.

    Wherever a table goes in, it may be a file, a folder, a Polars or pandas data frame, or a list of these.

    Args:
        inputs: Exports and tables of any known format. Their content tells what they are.
        editors: Editorial boards, with the columns journal and editor.
        citations: A table of citations, with the columns citing_id, citing_journal and cited_journal.
        usage: A usage log, with the columns session and journal.
        layer: Ready-made layers by name. Each is a file, a `Network`, a labelled square frame, a frame of links,
            or a graph of NetworkX or igraph.
        journals: The journals to map, whatever their size, with any columns of your own.
        thesaurus: Corrections to the matching of names, with the columns name and replacement.
        map: "published" maps the journals of the records, and "cited" the sources that they cite.
        years: Keep only the articles, citing documents and dated boards of 2024, (2006, 2010) or "2006-2010".
        types: Keep only the records of these types of document, such as ["article", "review"].
        min_articles: Map the journals that have this many. By default 5, or fewer if that would lose many records.
        min_citations: On a map of cited sources, map those that have this many. By default it follows from the data.
        layers: The names of the layers to fuse. By default all that the input supports, but "names" and "meaning".
        normalisation: Of the layers that count co-occurrences: "jaccard", or VOSviewer's "association" strength.
        counting: In those layers: "full", or "fractional", where a document or person with many journals counts less.
        weights: Of the layers, such as {"cocitation": 2}, in place of those that "adaptive" finds. The others have 1.
        fusion: "adaptive", or the published "snf" or "cdp".
        k: The size of neighbourhoods in the fusion.
        iterations: Of "snf" and "cdp".
        communities: "leiden", "louvain" or "vos".
        resolution: Higher gives more and smaller communities.
        seed: For communities, layout and shuffles.
        distance: "similarity", "complement" or "rows": how similarities become distances in the table of correlations.
        shuffles: Of each layer in the agreement test; 0 skips it. By default, as many as take a few seconds.
        exact: Find the nearest articles of every article, and never prune that search.
        estimate_pmra: Estimate pmra's two rates from the MeSH headings, in place of the published ones.
        model: Adds the layer "meaning" by this language model: its name on the Hugging Face hub, or its folder.
        scheduler: The address of a Dask scheduler, whose workers then do the heavy work.

    Example:
        >>> import jatlas, polars as pl
        >>> boards = pl.DataFrame({
        ...     "journal": ["Moss Studies", "Fern Review", "Fern Review", "Palm Letters"],
        ...     "editor": ["Tilda Varn", "Tilda Varn", "Per Olm", "Per Olm"],
        ... })
        >>> jatlas.build(editors=boards).related("Moss Studies")["editors_evidence"].item()
        'Tilda Varn'
    """
    from jatlas.pipeline.stages import build_atlas

    settings = _settings(
        map=map,
        years=years,
        types=types,
        min_articles=min_articles,
        min_citations=min_citations,
        layers=layers,
        normalisation=normalisation,
        counting=counting,
        weights=weights,
        exact=exact,
        estimate_pmra=estimate_pmra,
        model=None if model is None else fspath(model),
        fusion=fusion,
        k=k,
        iterations=iterations,
        distance=distance,
        shuffles=shuffles,
        communities=communities,
        resolution=resolution,
        seed=seed,
    )
    files = given_inputs(inputs, editors, citations, usage, journals, thesaurus, layer)
    return Atlas(build_atlas(files, settings, Workers(scheduler)))


@dataclass(frozen=True, eq=False)
class Inspection(Audit):
    """The tables of an `Audit`, and two more.

    Attributes:
        layers: layer, journals (the mapped ones that it covers), problem (null where a build would use the layer).
        records: journal, year, title, doi, authors (joined by ";") and references (their number) of each record of
            an article, as they were read; with its file, and the outcome and reason that `balance` counts.

    Example:
        >>> import jatlas, polars as pl
        >>> boards = pl.DataFrame({"journal": ["Moss Studies", "Fern Review"], "editor": "Tilda Varn"})
        >>> jatlas.inspect(boards).layers.filter(layer="editors")["journals"].item()
        2
    """

    layers: pl.DataFrame
    records: pl.DataFrame


def inspect(
    inputs: Tables = (),
    *,
    editors: Tables | None = None,
    citations: Tables | None = None,
    usage: Tables | None = None,
    layer: Layers | None = None,
    journals: Tables | None = None,
    thesaurus: Tables | None = None,
    map: Mapped = DEFAULTS.map,
    years: Years | None = None,
    types: str | Iterable[str] | None = None,
    min_articles: int | None = None,
    min_citations: int | None = None,
) -> Inspection:
    """What a build would read and match, and which layers it could make, without building.

    Args:
        inputs: Exports and tables: files, folders or data frames.
        editors: Editorial boards.
        citations: A table of citations.
        usage: A usage log.
        layer: Ready-made layers by name.
        journals: The journals to map, whatever their size.
        thesaurus: Corrections to the matching of names.
        map: "published" or "cited", as in `build`.
        years: Keep only these years.
        types: Keep only these types of document. The table `types` shows which there are.
        min_articles: Map the journals that have this many. The table `thresholds` shows what each value would keep.
        min_citations: Map the cited sources that have this many.

    Example:
        >>> import jatlas, polars as pl
        >>> boards = pl.DataFrame({"journal": ["Moss Studies", "Fern Review"], "editor": "Tilda Varn"})
        >>> jatlas.inspect(boards).files["records"].item()
        2
    """
    settings = _settings(map=map, years=years, types=types, min_articles=min_articles, min_citations=min_citations)
    files, networks = given_inputs(inputs, editors, citations, usage, journals, thesaurus, layer).records(settings.map)
    corpus, private = assemble(files, settings, networks)
    rows = [
        (name, found.journals, found.problem and found.problem.worded(current_wording()))
        for name, found in support(corpus, private, settings).items()
    ]
    layers = pl.DataFrame(rows, _LAYERS, orient="row")
    return Inspection(**vars(corpus.audit), layers=layers, records=list_records(files, private.reasons))


def _settings(**given: Any) -> Settings:
    settings = Settings(**given)
    require_compatible(settings)
    return settings


def given_inputs(
    inputs: Tables,
    editors: Tables | None,
    citations: Tables | None,
    usage: Tables | None,
    journals: Tables | None,
    thesaurus: Tables | None,
    layers: Layers | None,
) -> Inputs:
    tables: dict[Role | None, Tables | None] = {None: inputs, "editors": editors, "citations": citations}
    tables |= {"usage": usage, "journals": journals, "thesaurus": thesaurus}
    layers = {} if layers is None else layers
    if not (isinstance(layers, Mapping) and all(isinstance(name, str) for name in layers)):
        raise JatlasError('Each ready-made layer needs a name. Write layer={"name": ...}.')
    by_role = {role: as_inputs(given, role or "inputs") for role, given in tables.items() if given is not None}
    return Inputs(by_role, {name: as_layer(name, given) for name, given in layers.items()})
