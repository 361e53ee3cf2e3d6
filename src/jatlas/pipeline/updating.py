"""An update is a build from the records that an atlas keeps and from those of further files."""

from dataclasses import replace
from functools import partial
from importlib import import_module

import polars as pl

from jatlas.analysis.atlas_data import AtlasData, Unfinished
from jatlas.analysis.influence.trials import trials_of
from jatlas.analysis.mapping.continuity import Before
from jatlas.corpus.assemble import assemble
from jatlas.corpus.tables import Corpus
from jatlas.layers.earlier import as_earlier
from jatlas.layers.embeddings.model_files import find_again
from jatlas.layers.gathering import begin_on_texts, gather
from jatlas.pipeline.holdings import Holdings, joined, known_inputs, pmids_in
from jatlas.pipeline.inputs import Inputs
from jatlas.pipeline.outcome import report_unfetched_years
from jatlas.pipeline.stages import require_mappable
from jatlas.readers.records import NOT_READ
from jatlas.runtime.deferring import Later, deferred
from jatlas.runtime.watch import Watch, notify
from jatlas.runtime.workers import Workers, together
from jatlas.settings import Settings, for_layers


def update_atlas(atlas: AtlasData, inputs: Inputs, workers: Workers) -> Unfinished | None:
    """None if the atlas has all the files already."""
    assert atlas.layered.kept is not None
    settings, meanings = atlas.settings, atlas.layered.meanings
    if atlas.has_threshold_from_data:
        settings = replace(settings, min_articles=None, min_citations=None)
    with Watch() as watch:
        given, kept = inputs.checksums(), Later(atlas.layered.kept.opened)
        files, networks = Later(lambda: kept.get().files), Later(lambda: kept.get().networks)
        held = deferred(Holdings, checksums=dict(atlas.inputs), files=files, networks=networks)
        inputs = replace(inputs, passed=known_inputs(held, inputs, given))
        if not (checksums := {name: checksum for name, checksum in given.items() if name not in inputs.passed}):
            notify("nothing_new", "The atlas has all these files already, and stays as it is.")
            return None
        report_unfetched_years(checksums, settings)
        model = find_again(meanings.model, meanings.model_checksum) if meanings else None
        reading = partial(inputs.records, settings.map, workers)
        read = together(reading, lambda: (atlas.layered.corpus.articles, kept.get()))[0]
        new, pmids = Holdings(checksums, *read), atlas.layered.corpus.articles["pmid"]
        held = joined(held, new, pmids, {given[name] for name in inputs.passed})

        early = for_layers(settings)
        assembled = partial(
            assemble, held.files, early, held.networks, kept.get().usage, partial(begin_on_texts, early), held.checksums
        )
        corpus, private = together(assembled, partial(_load_the_rest, atlas))[0]
        require_mappable(corpus, settings)
        _report_records(pmids, pmids_in(new.files), corpus, settings)
        earlier = as_earlier(atlas.layered, corpus, private.texts.is_new)
        layered = gather(corpus, private, early, workers, model, earlier)
    rows = earlier.rows(len(corpus.mapped), len(atlas.journals))
    before = Before(atlas.journals, atlas.communities, rows)
    tried = None
    if not new.networks and all(each.shard or each.deleted_pmids or each.format == NOT_READ for each in new.files):
        tried = trials_of(atlas)
    checksums = held.checksums

    def finish() -> AtlasData:
        from jatlas.pipeline.finishing import finish_atlas

        with watch:
            return finish_atlas(layered, settings, checksums, watch, before, tried)

    return Unfinished(layered, Later(finish).get)


def _load_the_rest(atlas: AtlasData) -> None:
    """What the later stages need. Matching the journals leaves a core free for this."""
    _ = atlas.layered.neighbours.links, atlas.layered.portraits and atlas.layered.portraits.journals
    import_module("jatlas.pipeline.finishing")


def _report_records(before: pl.Series, given: pl.Series, corpus: Corpus, settings: Settings) -> None:
    """The PMIDs are those of the earlier articles, and of the new records. Only PubMed revises and deletes."""
    stays = before.is_in(corpus.articles["pmid"].implode())
    deleted, revised = int((~stays).sum()), int((stays & before.is_in(given.implode())).sum())
    now = len(corpus.articles)
    finding = "The atlas has {now:article|articles}: {added:,} added"
    finding += ", {revised:,} renewed and {deleted:,} deleted." if revised or deleted else "."
    is_limited = now and (settings.years or settings.types)
    notify(
        "updated",
        finding if now or len(before) else "The atlas was updated.",
        "It keeps its years and types. For others, give all the files to <build()>." if is_limited else "",
        now=now,
        added=max(0, now - len(before) + deleted),
        revised=revised,
        deleted=deleted,
    )
