"""Journals are alike when they cite each other."""

import numpy as np
import polars as pl
from scipy import sparse

from jatlas.corpus.tables import Corpus
from jatlas.layers import needs
from jatlas.layers.layer import Layer, LayeredCorpus
from jatlas.layers.layer_kind import Ingredients, LayerKind, Method, Reasons
from jatlas.layers.similarity import labelled, period, size_corrected
from jatlas.matrices.rows import reciprocal, scale
from jatlas.notices import counted
from jatlas.runtime.remembering import remembered


@remembered
def sources_cited(corpus: Corpus) -> sparse.csr_array:
    """Journals by sources: the number of references. The first columns are the journals themselves."""
    citations, sizes = corpus.citations, {"source_id": len(corpus.sources), "journal_id": len(corpus.journals)}
    # Unknown ids get a last row and column, since leaving their lines out would copy all the others.
    ids = tuple(citations[name].fill_null(size).to_numpy().view(np.int32) for name, size in sizes.items())
    # Citations come journal by journal, so those of each source are in order, and nothing is left to sort.
    by_source = sparse.csr_array((citations["count"].to_numpy(), ids), tuple(size + 1 for size in sizes.values()))
    by_source.resize(*sizes.values())
    return by_source.T.tocsr().astype(np.float64)


def _make(given: Ingredients) -> Layer:
    """Citations in both directions, and Pudovkin and Garfield's relatedness factor as the published form."""
    corpus, journals = given.corpus, len(given.corpus.journals)
    flows = sources_cited(corpus)[:, :journals]
    citing = corpus.citations.drop_nulls("journal_id")
    references = np.bincount(citing["journal_id"], citing["count"], journals)
    papers = corpus.journals["articles"].to_numpy().astype(np.float64)
    relatedness = scale(flows, 1e6 * reciprocal(references), reciprocal(papers))
    # Without a journal's own references, its row would show only which of the others cite it.
    cites = references > 0
    network = size_corrected(corpus, flows).within(corpus.journals["journal"].filter(cites).to_list())
    published = labelled(corpus, relatedness.maximum(relatedness.T).tocsr(), papers > 0)
    return Layer(network, published, period(citing["year"]))


def _both_ways(layered: LayeredCorpus, pairs: pl.DataFrame) -> pl.DataFrame:
    flows = sources_cited(layered.corpus)
    journal, related = (ids.to_numpy() for ids in pairs)
    counts = flows[np.append(journal, related), np.append(related, journal)].astype(np.int64)
    return pl.DataFrame({"to_it": counts[: len(pairs)], "from_it": counts[len(pairs) :]})


def _phrase(found: pl.DataFrame) -> pl.Series:
    texts = [f"{counted(to, 'citation')} to it, {back:,} from it" if to or back else None for to, back in found.rows()]
    return pl.Series(texts, dtype=pl.String)


_METHOD = Method(
    "For citation, the citations between two journals in both directions were divided by the geometric mean of all "
    "that each gave and received."
)

KIND = LayerKind(
    meaning="citations from one to the other",
    source="references",
    coverage=needs.citing,
    make=_make,
    measure=lambda _: "citations corrected for size",
    method=lambda *_: _METHOD,
    reasons=Reasons(_both_ways, _phrase),
)
