"""Journals compared by what they share: citing documents, authors or editors."""

from collections.abc import Callable

import numpy as np
from scipy import sparse

from jatlas.corpus.tables import Corpus
from jatlas.layers.layer import LayeredCorpus
from jatlas.layers.layer_kind import Method, Publication
from jatlas.layers.similarity import jaccard, links_kept, symmetric
from jatlas.matrices.network import Floats, Network
from jatlas.matrices.ranking import off_diagonal
from jatlas.matrices.rows import reciprocal, row_products, scale
from jatlas.settings import LayerSettings

_ASSOCIATION = Publication(
    "van Eck & Waltman, 2009",
    "van Eck, N. J., & Waltman, L. (2009). How to normalize cooccurrence data? An analysis of some well-known "
    "similarity measures. Journal of the American Society for Information Science and Technology, 60(8), 1635–1651.",
    "10.1002/asi.21075",
)
_FRACTIONAL = Publication(
    "Perianes-Rodriguez et al., 2016",
    "Perianes-Rodriguez, A., Waltman, L., & van Eck, N. J. (2016). Constructing bibliometric networks: A comparison "
    "between full and fractional counting. Journal of Informetrics, 10(4), 1178–1195.",
    "10.1016/j.joi.2016.10.006",
)


def cooccurrence(corpus: Corpus, counts: sparse.csr_array, settings: LayerSettings) -> Network:
    """counts has a row for each journal. Jaccard asks only whether an entry is there, association how large it is."""
    is_jaccard = settings.normalisation == "jaccard"
    weights = None
    if settings.counting == "fractional":
        weights = 1 / ((counts.sign() if is_jaccard else counts)[: len(corpus.mapped)].sum(axis=0) - 1).clip(1)
    return (jaccard if is_jaccard else _association)(corpus, counts, weights)


def measure(settings: LayerSettings) -> str:
    name = "Jaccard index" if settings.normalisation == "jaccard" else "association strength"
    return name + " with fractional counting" * (settings.counting == "fractional")


def method(layer: str, shared: str) -> Callable[[LayeredCorpus, LayerSettings], Method]:
    """shared completes "journals were compared by the Jaccard index of …"."""

    def sentence(layered: LayeredCorpus, settings: LayerSettings) -> Method:
        compared = "sources" if layered.corpus.map == "cited" else "journals"
        text, works = f"For {layer}, {compared} were compared by the Jaccard index of {shared}", []
        if settings.normalisation == "association":
            text = text.replace("Jaccard index", f"association strength ({_ASSOCIATION.cited_as})")
            works.append(_ASSOCIATION)
        if settings.counting == "fractional":
            text += f", counted fractionally ({_FRACTIONAL.cited_as})"
            works.append(_FRACTIONAL)
        return Method(f"{text}.", tuple(works))

    return sentence


def _association(corpus: Corpus, counts: sparse.csr_array, weights: Floats | None) -> Network:
    """2m · c[A,B] / (k_A · k_B): c are the co-occurrences, k_A those of A with other mapped journals, 2m all k."""
    mapped, weighted = len(corpus.mapped), scale(counts, columns=weights)
    with_itself = (weighted * counts).sum(axis=1) * (np.arange(counts.shape[0]) < mapped)
    strengths = weighted @ counts[:mapped].sum(axis=0) - with_itself
    inverse = reciprocal(np.where(strengths > 1e-9, strengths, 0))
    left, right = scale(weighted, inverse * strengths[:mapped].sum()), scale(counts, inverse)[:mapped]
    scores = row_products(left, right, links_kept(mapped) + 1)
    scores.resize(len(inverse), len(inverse))
    return symmetric(corpus, off_diagonal(scores), np.diff(counts.indptr) > 0)
