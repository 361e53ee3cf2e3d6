"""The signals that speak for each journal, and the chances that they add up to."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy import sparse

from jatlas.analysis.recommending.suggest_fit import TITLE_TERMS, judges_abstracts
from jatlas.analysis.recommending.suggest_ties import citing_alike
from jatlas.corpus.tables import Corpus
from jatlas.layers.layer import LayeredCorpus, Meanings, Portraits
from jatlas.layers.portraits.likeness import Asked, Likeness
from jatlas.layers.portraits.portraying import lengths_of
from jatlas.layers.spaces import mean_journal, points_around, whitening
from jatlas.layers.text.word_vectors import Vectors
from jatlas.matrices.links import strongest_links
from jatlas.matrices.network import Floats, Integers, Network
from jatlas.matrices.rows import shares
from jatlas.runtime.remembering import remembered

# Conditional logits, fitted on PubMed abstracts of 1976-80 and of 2020-21, and on archaeology.
WEIGHTS = {  # For a title or an atlas of format 1; for an abstract; for an abstract in an atlas of titles.
    "scope": (15, 0, 27),
    "related": (15, 0, 30),
    "closest": (5.5, 6, 6.5),
    "terms": (0.54, 0.48, 0.3),
    "length": (1, 0.85, 0),
    "size": (0.75, 0.24, 0.8),
    "phrasing": (0, 0.7, 0),
    "distance": (0, -0.32, 0),
}
FURTHER = {"cited": 0.35, "citing_alike": 15, "authors": 1.2, "meaning": 5}
BESIDE_MEANING = 0.85
"""The meaning repeats some of what the words say, which then count less."""
SHORTEST = 0.05
SHRINKAGE = 0.5
RELATED_JOURNALS = 10


@dataclass(frozen=True, eq=False)
class Manuscripts:
    texts: pl.DataFrame
    """id, title, abstract, keywords, mesh."""
    asked: Asked
    cited: sparse.csr_array
    """By sources."""
    published: sparse.csr_array
    """By mapped journals: the authors who have published there."""
    meanings: Vectors | None

    def part(self, rows: Integers) -> "Manuscripts":
        """The rows are in rising order."""
        if len(rows) == len(self.texts):
            return self
        meanings = None if self.meanings is None else self.meanings[rows]
        return Manuscripts(self.texts[rows], self.asked[rows], self.cited[rows], self.published[rows], meanings)


def log_odds(
    layered: LayeredCorpus, network: Network, portraits: Portraits, manuscripts: Manuscripts, alike: Likeness
) -> Floats:
    """Manuscripts by mapped journals."""
    found = _signals(layered, network, portraits, manuscripts, alike)
    of_abstracts = 2 if not judges_abstracts(portraits) else 1 if len(portraits.phrases) else 0
    kinds = np.where(manuscripts.asked.terms >= TITLE_TERMS, of_abstracts, 0)[:, None]
    by_words = sum(np.take(weights, kinds) * found[name] for name, weights in WEIGHTS.items())
    further = sum(weight * found[name] for name, weight in FURTHER.items())
    return np.asarray(by_words * (1 if manuscripts.meanings is None else BESIDE_MEANING) + further)


def _signals(
    layered: LayeredCorpus, network: Network, portraits: Portraits, manuscripts: Manuscripts, alike: Likeness
) -> dict[str, Floats]:
    """Each is manuscripts by mapped journals, or one row for all manuscripts."""
    journals, mapped = portraits.journals, len(portraits.journals)
    variances = journals["length_variance"].to_numpy()
    lengths = lengths_of(manuscripts.asked.known, layered.terms.vocabulary)
    distances = (lengths[:, None] - journals["length"].to_numpy()) ** 2 / variances
    # A text that is shorter than nearly every journal's abstracts is likelier a summary than meant for those few.
    is_telling = lengths >= _shortest(portraits)
    by_length = np.nan_to_num(-2.5 * np.log1p(distances / 4) - np.log(variances) / 2)  # By Student's t.
    return {
        "scope": alike.scope,
        "related": (_related(network) @ alike.scope.T).T,
        "closest": alike.closest,
        "terms": alike.terms,
        "length": by_length * is_telling[:, None],
        "size": np.log(layered.corpus.journals["articles"].to_numpy()[:mapped].clip(1)),
        "phrasing": alike.phrasing,
        "distance": journals["distance"].to_numpy(),
        "cited": np.log1p(manuscripts.cited[:, :mapped].toarray()),
        "citing_alike": citing_alike(layered.corpus, manuscripts.cited),
        "authors": np.log1p(manuscripts.published.toarray()),
        "meaning": _meaning(layered, layered.meanings, manuscripts.meanings),
    }


@remembered
def _shortest(portraits: Portraits) -> float:
    return float(np.nanquantile(np.append(portraits.journals["length"].to_numpy(), np.inf), SHORTEST, method="lower"))


@remembered
def _related(network: Network) -> sparse.csr_array:
    """Averages over each journal's closest on the map, which steadies what few articles say."""
    return shares(strongest_links(network.matrix, RELATED_JOURNALS))


def _meaning(layered: LayeredCorpus, meanings: Meanings | None, vectors: Vectors | None) -> Floats:
    """The cosine with each journal, in the space of the layer."""
    if meanings is None or vectors is None:
        return np.zeros(1)
    whitened, typical, points = _space(layered.corpus, meanings)
    return np.asarray(points_around(typical, vectors, whitened) @ points.T, float)


@remembered
def _space(corpus: Corpus, meanings: Meanings) -> tuple[Floats, Vectors, Vectors]:
    """The whitening, the mean journal, and the points of the mapped journals."""
    whitened, typical = whitening(meanings.spread, SHRINKAGE), mean_journal(corpus, meanings.means)
    return whitened, typical, points_around(typical, meanings.means[: len(corpus.mapped)], whitened)
