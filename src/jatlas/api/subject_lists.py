"""The user's list of subjects, read and joined to the journals of an atlas."""

import numpy as np
import polars as pl

from jatlas.analysis.catalog.scheme import Scheme, join_subjects
from jatlas.corpus.tables import Corpus
from jatlas.errors import InputError, JatlasError
from jatlas.layers.embeddings.model_files import DEFAULT_MODEL
from jatlas.layers.layer import LayeredCorpus
from jatlas.matrices.ranking import strongest_names
from jatlas.readers import read_all
from jatlas.readers.arguments import Tables, as_inputs
from jatlas.runtime.watch import notify

FEW_CATALOGUED = 50


def read_subjects(corpus: Corpus, subjects: Tables, by_meaning: bool = False) -> Scheme:
    """With `by_meaning`, a model can judge by the subjects' names, so no journal of the atlas needs to have one."""
    inputs = as_inputs(subjects, "subjects")
    if not inputs:
        raise JatlasError("The list of subjects is empty. Give a table of journals and their subjects.")
    scheme = join_subjects(corpus, pl.concat(records.subjects for records in read_all(inputs, "subjects")))
    if scheme.subjects.is_empty():
        raise InputError(str(inputs[0]), "no journal has a subject here. Fill in the subjects of some journals.")
    catalogued = np.count_nonzero(scheme.catalogued[: len(corpus.journals)])
    others = scheme.titles[len(corpus.journals) :]
    if not catalogued and by_meaning:
        finding = "{file} gives no journal of the atlas a subject, so its {subjects:,} subjects are judged by their "
        finding += "meaning, and confidences are rough."
        notify("subjects_by_meaning", finding, file=str(inputs[0]), subjects=len(scheme.subjects))
        return scheme
    if not scheme.assigned.nnz:
        remedy = "Add a column of journals that have these subjects. Names alone will do only for <catalog()>, "
        remedy += f"on an atlas built with <model {DEFAULT_MODEL}> or another, and only where that model is at hand."
        raise InputError(str(inputs[0]), "it names subjects, but no journals that have them.", remedy=remedy)
    if not catalogued:
        problem = f'none of its journals is in the atlas (the first is "{others[0]}").'
        raise InputError(str(inputs[0]), f"{problem} Name them as the atlas does, or give their ISSNs.")
    finding = "{file} gives subjects to {catalogued:,} of the atlas's {journals:,} journals."
    if catalogued < FEW_CATALOGUED:
        finding += " That is too few for firm confidences or scores."
    if len(others):
        finding += ' Not in the atlas: {others:,} of the list, such as "{example}".'
    counts = {"catalogued": int(catalogued), "journals": len(corpus.journals), "others": len(others)}
    notify("subjects_matched", finding, file=str(inputs[0]), example=others.first(), **counts)
    return scheme


def assigned_subjects(layered: LayeredCorpus, subjects: Tables) -> pl.DataFrame:
    scheme = read_subjects(layered.corpus, subjects, by_meaning=layered.meanings is not None)
    titles = layered.corpus.journals["journal"]
    return pl.DataFrame(
        {"journal": titles, "subjects": strongest_names(scheme.assigned[: len(titles)], scheme.subjects)}
    )
