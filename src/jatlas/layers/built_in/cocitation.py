"""Journals are alike when the same documents cite them."""

import numpy as np
import polars as pl
from scipy import sparse

from jatlas.corpus.tables import Corpus
from jatlas.layers import needs
from jatlas.layers.cooccurrence import cooccurrence, measure, method
from jatlas.layers.layer import Layer, LayeredCorpus
from jatlas.layers.layer_kind import Ingredients, LayerKind, Reasons
from jatlas.layers.overlap import in_common
from jatlas.layers.similarity import period, tally
from jatlas.notices import counted
from jatlas.runtime.remembering import remembered


@remembered
def documents_citing(corpus: Corpus) -> sparse.csr_array:
    """Journals by citing documents: the number of references."""
    cited = corpus.citations["source_id", "document_id", "count"].filter(pl.col("source_id") < len(corpus.journals))
    documents = int(cited["document_id"].to_numpy().max(initial=0)) + 1
    return tally(cited, "source_id", "document_id", (len(corpus.journals), documents), "count")


def _make(given: Ingredients) -> Layer:
    network = cooccurrence(given.corpus, documents_citing(given.corpus), given.settings)
    return Layer(network, period=period(given.corpus.citations["year"]))


def _citing_both(layered: LayeredCorpus, pairs: pl.DataFrame) -> pl.DataFrame:
    counts = np.diff(in_common(documents_citing(layered.corpus), pairs).indptr)
    return pl.Series("documents", counts, pl.Int64).to_frame()


def _phrase(found: pl.DataFrame) -> pl.Series:
    texts = [f"cited together by {counted(count, 'document')}" if count else None for count in found["documents"]]
    return pl.Series(texts, dtype=pl.String)


KIND = LayerKind(
    meaning="being cited by the same documents",
    source="references",
    coverage=needs.cited,
    make=_make,
    measure=measure,
    method=method("cocitation", "the documents that cite them"),
    reasons=Reasons(_citing_both, _phrase),
    maps=("published", "cited"),
)
