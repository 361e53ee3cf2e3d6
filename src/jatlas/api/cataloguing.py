"""Subjects for the journals of an atlas, and for new ones."""

from dataclasses import replace

import polars as pl
from scipy import sparse

from jatlas.analysis.atlas_data import AtlasData
from jatlas.analysis.catalog.proposals import hear, propose
from jatlas.analysis.catalog.scheme import Scheme
from jatlas.api.related_journals import scores_of, without_layer
from jatlas.api.subject_lists import read_subjects
from jatlas.corpus.assemble import assemble
from jatlas.errors import JatlasError
from jatlas.layers.embeddings.journal_meanings import model_at_hand
from jatlas.layers.embeddings.model_files import ModelFiles
from jatlas.layers.extending import extend
from jatlas.layers.layer import FUSED
from jatlas.pipeline.inputs import Inputs
from jatlas.readers.arguments import Tables, as_inputs
from jatlas.runtime.progress import progress
from jatlas.runtime.watch import notify
from jatlas.settings import PROPOSED, LayerSettings


def catalog(atlas: AtlasData, subjects: Tables, new: Tables | None, n: int) -> pl.DataFrame:
    supplied: list[int] = []
    model, first_new = model_at_hand(atlas.layered.meanings), len(atlas.layered.corpus.journals)
    if new is not None and (inputs := as_inputs(new, "new")):
        atlas, supplied = _with_new_journals(atlas, Inputs({"articles": inputs}, {}), model)
    scheme = read_subjects(atlas.layered.corpus, subjects, by_meaning=model is not None)
    with progress("Cataloguing"):
        table = propose(atlas.layered, _related(atlas), scheme, model, n, supplied, first_new)
    for title in sorted(set(atlas.layered.corpus.titles) - set(table["journal"])):
        notify("no_proposal", "{journal} gets no proposal, since no other journal has a subject.", journal=title)
    return table


def bare_proposals(atlas: AtlasData, scheme: Scheme) -> pl.DataFrame:
    model, related = model_at_hand(atlas.layered.meanings), _related(atlas)
    verdicts, _ = hear(atlas.layered, related, scheme, model, PROPOSED, related.shape[0])
    return verdicts.proposals


def _related(atlas: AtlasData) -> sparse.csr_array:
    """The fused lists of all journals, without the layer of titles, which must not pass for the content."""
    others = {name: layer for name, layer in atlas.layered.layers.items() if name != "names" or layer.ready_made}
    if not others:
        return sparse.csr_array((len(atlas.layered.corpus.journals), len(atlas.network)))
    if len(others) < len(atlas.layered.layers):
        atlas = replace(without_layer(atlas, "names"), layered=replace(atlas.layered, layers=others))
    return scores_of(atlas, FUSED, unmapped=True)


def _with_new_journals(atlas: AtlasData, inputs: Inputs, model: ModelFiles | None) -> tuple[AtlasData, list[int]]:
    files, networks = inputs.records("published")
    corpus, private = assemble(files, LayerSettings(min_articles=0), networks)
    if corpus.articles.is_empty():
        raise JatlasError("The files of new journals hold no articles. Give exports or a table of their articles.")
    if not atlas.layered.profiles.nnz:
        finding = "The atlas was built without texts, so new journals are judged by their titles and references alone."
        notify("atlas_without_texts", finding)
    layered, ids = extend(atlas.layered, corpus, private.texts, model)
    first_new = len(atlas.layered.corpus.journals)
    if known := [layered.corpus.journals["journal"][id_] for id_ in ids if id_ < first_new]:
        finding = "Already in the atlas, so judged by old and new articles together: {journals}."
        notify("not_new", finding, journals=known)
    return replace(atlas, layered=layered), ids
