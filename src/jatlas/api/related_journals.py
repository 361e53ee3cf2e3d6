"""Related journals, and how good those lists are."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np
import polars as pl
from scipy import sparse

from jatlas.analysis.atlas_data import AtlasData
from jatlas.analysis.catalog.scheme import Scheme
from jatlas.analysis.recommending.explain import explain
from jatlas.analysis.recommending.related import against_mapped, fused_scores, identifiers, layer_scores, lists
from jatlas.corpus.lookup import find_journal, named_journals
from jatlas.errors import JatlasError
from jatlas.layers.layer import FUSED
from jatlas.layers.registry import votes_of
from jatlas.matrices.network import Integers
from jatlas.matrices.ranking import off_diagonal, strongest_names
from jatlas.runtime.remembering import remembered
from jatlas.runtime.watch import notify
from jatlas.runtime.workers import LOCAL

TERMS_SHOWN = 5
LINKS_AT_ONCE = 5_000


def scores_of(atlas: AtlasData, layer: str, as_published: bool = False, unmapped: bool = False) -> sparse.csr_array:
    """Journals by mapped journals. Placing the unmapped ones in the fused network takes time, so it is on request."""
    if layer != FUSED:
        return layer_scores(atlas.layered, layer, as_published)
    return _with_unmapped(atlas).copy() if unmapped else off_diagonal(atlas.network.matrix)


@remembered
def _with_unmapped(atlas: AtlasData) -> sparse.csr_array:
    return fused_scores(atlas.layered, atlas.network, atlas.weights, atlas.settings.k)


def _rows_of(atlas: AtlasData, journals: Integers, layer: str, as_published: bool) -> sparse.csr_array:
    """The rows of `scores_of` for these journals alone."""
    if layer != FUSED:
        return layer_scores(atlas.layered, layer, as_published, journals)
    if journals.max() >= len(atlas.network):
        return _with_unmapped(atlas)[journals]
    return against_mapped(atlas.layered.corpus, atlas.network, journals)


def prepare_related(atlas: AtlasData) -> None:
    """Work out all that `related` remembers."""
    named_journals(atlas.layered.corpus, "No such journal")
    _with_unmapped(atlas)
    _rows_of(atlas, np.array([0]), FUSED, False)
    explain(atlas.layered, pl.DataFrame({"journal_id": [0], "related_id": [0]}))


def related(
    atlas: AtlasData,
    journal: str | None,
    n: int,
    layers: Sequence[str],
    as_published: bool,
    scheme: Scheme | None,
    explained: bool,
) -> pl.DataFrame:
    if not isinstance(journal, str | None):
        raise JatlasError("Name one journal, or none for the lists of all.")
    corpus, mapped = atlas.layered.corpus, len(atlas.network)
    journals = np.arange(mapped) if journal is None else np.array([find_journal(corpus, journal)])
    unmapped = bool(journals[0] >= mapped)
    layers = list(dict.fromkeys(layers)) or [default_layer(as_published)]
    parts = [lists(corpus, _rows_of(atlas, journals, layer, as_published), journals, n) for layer in layers]
    table = pl.concat(parts)
    title, articles = corpus.journals["journal", "articles"].row(int(journals[0]))
    if unmapped:
        cited = corpus.citations.filter(source_id=journals[0])["count"].sum()
        size = "citations: {citations:,}" if atlas.settings.map == "cited" else "articles: {articles:,}"
        finding = f"{{journal}} is not on the map ({size}), so its list rests on little evidence."
        notify("not_mapped", finding, journal=title, articles=articles, citations=cited)
    for layer, part in zip(layers, parts, strict=True):
        if part.is_empty():
            where = "the fused network" if layer == FUSED else "the layer {layer}"
            finding = "No journal has a link in " if journal is None else "{journal} has no link in "
            notify("no_link", finding + where + ".", journal=journal and title, layer=layer)

    related_id = table["related_id"].to_numpy()
    extras = [
        pl.Series("layer", layers)[np.repeat(np.arange(len(parts)), [len(part) for part in parts])],
        pl.Series("little_evidence", np.full(len(table), unmapped)),
        *identifiers(corpus, table["related_id"]),
    ]
    if scheme is not None:
        extras.append(strongest_names(scheme.assigned[related_id], scheme.subjects).alias("subjects"))
    if atlas.journals["terms"].list.len().sum():
        extras.append(atlas.journals["terms"][related_id].list.head(TERMS_SHOWN))
    table = table.hstack(extras)
    return (_explained(atlas, table) if explained else table).drop("journal_id", "related_id")


def _explained(atlas: AtlasData, links: pl.DataFrame) -> pl.DataFrame:
    """The lists of all journals go in parts, which share the cores and need little memory."""
    if len(links) <= LINKS_AT_ONCE:
        return explain(atlas.layered, links)
    parts = list(links.iter_slices(LINKS_AT_ONCE))
    return pl.concat(LOCAL.map(partial(explain, atlas.layered), parts, "Explaining the links"))


def default_layer(as_published: bool) -> str:
    """The fused network has no published form. Mao and Lu's lists are those of content."""
    return "content" if as_published else FUSED


def without_layer(atlas: AtlasData, layer: str) -> AtlasData:
    """The atlas fused again, so that it can be scored against a layer that it does not contain."""
    from importlib.metadata import version

    from jatlas.fusion.methods import fuse_networks

    if layer not in atlas.layered.layers:
        return atlas
    others = {name: made.network for name, made in atlas.layered.layers.items() if name != layer}
    if not others:
        raise JatlasError(f'"{layer}" is the only layer of this atlas, so there is nothing to score against it.')
    if atlas.settings.fusion == "adaptive" and atlas.version != (running := version("jatlas")):
        finding = "The layers were fused again as jatlas {running} does it, and the atlas is from {built}."
        notify(
            "fused_anew", finding, "Build it again to score the map that you see.", running=running, built=atlas.version
        )
    fusion = fuse_networks(others, atlas.network.labels, atlas.settings, votes_of(atlas.layered))
    return replace(atlas, network=fusion.network)
