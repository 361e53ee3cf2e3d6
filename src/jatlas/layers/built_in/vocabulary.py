"""Journals are alike when they use the same terms more than journals do on average."""

import numpy as np
import polars as pl
from scipy import sparse

from jatlas.corpus.tables import Corpus
from jatlas.layers import needs
from jatlas.layers.layer import Layer, LayeredCorpus
from jatlas.layers.layer_kind import LayerKind, Method, Reasons
from jatlas.layers.overlap import examples_in_common, the_examples
from jatlas.layers.similarity import cosine, period
from jatlas.runtime.deferring import field_of


def vocabulary(corpus: Corpus, profiles: sparse.csr_array) -> Layer:
    return Layer(cosine(corpus, profiles), period=period(corpus.articles["year"]))


def _shared_terms(layered: LayeredCorpus, pairs: pl.DataFrame) -> pl.DataFrame:
    profiles = field_of(layered, "profiles").having(np.concatenate(pairs.get_columns()))
    return examples_in_common(profiles, pairs, layered.terms.vocabulary["word"].alias("terms"))


_METHOD = Method(
    "For vocabulary, journals were compared by the cosine of their term profiles: the excess of their articles’ mean "
    "TF-IDF vector over the mean journal’s."
)

KIND = LayerKind(
    meaning="shared distinctive terms",
    source="text",
    coverage=needs.with_text,
    make=lambda given: vocabulary(given.corpus, given.profiles),
    measure=lambda _: "cosine of term profiles",
    method=lambda *_: _METHOD,
    reasons=Reasons(_shared_terms, the_examples),
    remake=lambda layered: vocabulary(layered.corpus, layered.profiles),
)
