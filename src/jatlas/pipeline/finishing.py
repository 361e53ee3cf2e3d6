"""From the layers to the data of an atlas: fusion, communities, the map, and what each layer contributes."""

from functools import partial
from importlib.metadata import version

import polars as pl

from jatlas.analysis.atlas_data import CHANGES, AtlasData
from jatlas.analysis.influence.contribution import contribution_table, correlation_table
from jatlas.analysis.influence.sensitivity import sensitivity_table
from jatlas.analysis.influence.trials import Trials, still_standing
from jatlas.analysis.mapping.communities import Communities, find_communities
from jatlas.analysis.mapping.community_labels import community_table, journal_terms
from jatlas.analysis.mapping.continuity import Before, change_table, renumbered, report_changes, with_labels
from jatlas.analysis.mapping.journal_table import journal_table
from jatlas.analysis.mapping.label_phrases import Phrases, find_phrases
from jatlas.analysis.mapping.other_methods import partition_table
from jatlas.fusion.methods import Fusion, fuse_networks
from jatlas.layers.gathering import weighted
from jatlas.layers.layer import LayeredCorpus
from jatlas.layers.registry import votes_of
from jatlas.matrices.network import Network
from jatlas.pipeline.outcome import report_left_out, report_threshold, with_threshold
from jatlas.runtime.deferring import Later
from jatlas.runtime.memory import release_memory
from jatlas.runtime.progress import progress
from jatlas.runtime.watch import Watch
from jatlas.runtime.workers import together
from jatlas.settings import Settings

Described = tuple[Phrases, pl.Series]
"""The phrases of the corpus, and each journal's terms."""


def finish_atlas(
    layered: LayeredCorpus,
    settings: Settings,
    checksums: dict[str, str],
    watch: Watch,
    before: Before | None = None,
    tried: Trials | None = None,
) -> AtlasData:
    """All that follows from the layers. `watch` has heard the notices so far. An update gives the other two."""
    return together(partial(_mapped, layered, settings, checksums, watch, before, tried), lambda: layered.portraits)[0]


def _mapped(
    layered: LayeredCorpus,
    settings: Settings,
    checksums: dict[str, str],
    watch: Watch,
    before: Before | None,
    tried: Trials | None,
) -> AtlasData:
    release_memory()
    layered = weighted(layered, settings.weights or {})
    report_threshold(layered.corpus, settings)
    report_left_out(layered)
    settings, mapped = with_threshold(settings, layered.corpus), layered.corpus.mapped
    layers = {name: layer.network.within(mapped) for name, layer in layered.layers.items()}

    described = Later(partial(_described, layered))

    def analyse() -> tuple[Fusion, Communities, dict[str, pl.DataFrame], tuple[pl.DataFrame, pl.DataFrame]]:
        with progress("Fusing the layers"):
            fusion = fuse_networks(layers, mapped, settings, votes_of(layered))
        found = find_communities(fusion.network, settings, before.membership if before else None)
        found = renumbered(found, before) if before else found
        articles = len(layered.corpus.articles)
        standing = still_standing(tried, before, fusion, found, articles) if before and tried else None
        with progress("Drawing the map"):
            findings, tables = together(
                partial(_findings, layers, fusion, found, settings, standing),
                partial(_tables, layered, fusion.network, found, described, settings, before),
            )
        return fusion, found, findings, tables

    fusion, found, findings, (journals, communities) = together(analyse, described.get)[0]
    changes = CHANGES.to_frame()
    if before:
        communities, changes = with_labels(communities, found, before), change_table(journals, found, before)
        report_changes(changes, found, before)
    return AtlasData(
        version=version("jatlas"),
        settings=settings,
        inputs=checksums,
        notices=tuple(watch.notices),
        layered=layered,
        network=fusion.network,
        journals=journals,
        communities=communities,
        changes=changes,
        **findings,
    )


def _described(layered: LayeredCorpus) -> Described:
    phrases = find_phrases(layered)
    return phrases, journal_terms(layered, phrases)


def _tables(
    layered: LayeredCorpus,
    network: Network,
    found: Communities,
    described: Later[Described],
    settings: Settings,
    before: Before | None,
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Of the journals and of the communities."""
    (phrases, terms), places = described.get(), before.places(found) if before else None
    journals = partial(journal_table, layered, network, found, terms, settings, places)
    return together(journals, partial(community_table, layered, network, found, phrases))


def _findings(
    layers: dict[str, Network], fusion: Fusion, found: Communities, settings: Settings, standing: Trials | None
) -> dict[str, pl.DataFrame]:
    return {
        "sensitivity": standing.sensitivity if standing else sensitivity_table(layers, fusion, found, settings),
        "partitions": standing.partitions if standing else partition_table(fusion.network, found, settings),
        "weights": _weight_table(fusion, list(layers)),
        "correlations": correlation_table(layers, fusion, settings),
        "contribution": contribution_table(layers, fusion, settings),
    }


def _weight_table(fusion: Fusion, layers: list[str]) -> pl.DataFrame:
    journals = [journal for journal in fusion.network.labels for _ in layers]
    return pl.DataFrame({"journal": journals, "layer": layers * len(fusion.network), "weight": fusion.weights.ravel()})
