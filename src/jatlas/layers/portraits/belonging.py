"""The signs that a text belongs in an atlas at all. They are read from a sample of articles, whatever its size."""

import numpy as np
import polars as pl
from scipy import sparse

from jatlas.corpus.article_order import first_articles, journals_of
from jatlas.corpus.tables import Corpus
from jatlas.layers.layer import MOST_SAMPLED, Portraits
from jatlas.layers.portraits.likeness import Asked
from jatlas.layers.portraits.rations import evenly
from jatlas.layers.text.profiles import damped
from jatlas.matrices.entries import Numbers, by_entry
from jatlas.matrices.network import Floats, Integers
from jatlas.matrices.ranking import in_order
from jatlas.matrices.rows import reciprocal, row_products
from jatlas.runtime.remembering import remembered

NEAREST, VOTERS = 10, 30
COMMON = 0.25
"""A term that a larger share of the articles use makes no two of them close, and would take most of the time."""
LEAST_COMMON = 100
STRESSED, SUBJECT = 2, 3
"""An article that uses a term so often stresses it, or is about it. The title counts twice."""
RARE = 0.001
"""The atlas has hardly seen a term that no larger share of the articles use."""
PRIOR_TERMS = 3_000
"""A journal's terms are blended with this many of the whole sample."""


class Sample:
    """What the signs need of some articles, given the journal of each and its terms."""

    def __init__(self, journals: Integers, counts: sparse.csr_array) -> None:
        self.journals, self.counts, self.sizes = journals, counts, np.bincount(journals)
        by_term = counts.T.tocsr()
        self.holders = {least: _holders(by_term, least) for least in (1, STRESSED, SUBJECT)}
        """For each term, the articles that use it at least so often."""
        weights = np.sqrt(np.log((len(journals) + 1) / self.holders[1].clip(1))).astype(np.float32)
        self.vectors = damped(by_term)
        """Terms by articles, in columns of length 1."""
        self.vectors.data *= np.repeat(weights, self.holders[1])
        norms = np.sqrt(self.vectors.power(2).sum(axis=0))
        self.vectors.data *= reciprocal(norms).astype(np.float32)[by_term.indices]
        uses = (
            np.ones(by_term.nnz, np.int32),
            journals.astype(by_term.indices.dtype)[by_term.indices],
            by_term.indptr.copy(),
        )
        self.uses = sparse.csr_array(uses, (counts.shape[1], len(self.sizes)))
        """Terms by journals: the number of articles."""
        self.uses.sum_duplicates()
        self.totals = np.bincount(journals, np.diff(counts.indptr))
        """Each journal's uses of all terms."""


def sampled(corpus: Corpus) -> Integers:
    """Articles from all mapped journals alike."""
    return evenly(first_articles(corpus)[len(corpus.mapped)], MOST_SAMPLED)


@remembered
def sample_of(corpus: Corpus, portraits: Portraits) -> Sample:
    return Sample(journals_of(corpus, sampled(corpus)), portraits.sample)


def signs_of_fit(sample: Sample, asked: Asked, places: Integers | None = None) -> pl.DataFrame:
    """Texts that are in the sample give their `places` there, and are judged as if they were not."""
    trial = _Trial(sample, asked, places)
    cosines, nearest = trial.nearest()
    journals = sample.journals[nearest]
    words = trial.total(trial.uses) + asked.unknown.sum(axis=1)
    familiar = trial.total(trial.using > RARE * len(sample.journals))
    signs = {
        "terms": asked.terms.astype(float),
        "closeness": np.log(cosines[:, :NEAREST].mean(axis=1) + 0.02),
        "agreement": np.log(_agreement(journals, (cosines > 0) / sample.sizes[journals] ** 0.25) + 1),
        "hallmarks": np.log(trial.hallmarks() + 0.005),
        "stress": trial.stress() * reciprocal(words),
        "phrases": np.diff(asked.phrases.indptr) * reciprocal(words**0.7),
        "likelihood": trial.likelihood(journals[:, :NEAREST]) * reciprocal(asked.terms),
        "novelty": np.sqrt((asked.terms - familiar) * reciprocal(asked.terms)),
    }
    return pl.DataFrame(signs)


class _Trial:
    """Texts beside a sample. The arrays have an entry for each known term of each text."""

    def __init__(self, sample: Sample, asked: Asked, places: Integers | None) -> None:
        self.sample, self.asked, self.places = sample, asked, places
        self.texts, self.terms = (
            np.repeat(np.arange(len(asked.terms)), np.diff(asked.known.indptr)),
            asked.known.indices,
        )
        self.uses = asked.known.data.astype(float)
        self.own = np.zeros(len(self.terms)) if places is None else sample.counts[places[self.texts], self.terms]
        self.using = self.holders(1)

    def holders(self, least: int) -> Floats:
        return np.asarray(self.sample.holders[least][self.terms] - (self.own >= least), float)

    def total(self, values: Numbers) -> Floats:
        """For each text."""
        return np.asarray(np.bincount(self.texts, values, self.asked.known.shape[0]), float)

    def nearest(self) -> tuple[Floats, Integers]:
        """For each text, the cosines with its nearest articles, the largest first, and their places in the sample."""
        known, size = self.asked.known, len(self.sample.journals)
        weights = (1 + np.log(self.uses)) * np.sqrt(np.log((size + 1) / self.using.clip(1)))
        # Words that the atlas lacks are the rarest of all, and lower every cosine.
        unknown = damped(self.asked.unknown).power(2).sum(axis=1) * np.log(size + 1)
        weights *= reciprocal(np.sqrt(self.total(weights**2) + unknown))[self.texts]
        weights *= self.using <= max(LEAST_COMMON, COMMON * size)
        queries = sparse.csr_array((weights.astype(np.float32), known.indices, known.indptr), known.shape, copy=True)
        queries.eliminate_zeros()
        voters = min(VOTERS, size)
        found = row_products(queries, self.sample.vectors.T, voters + 1)
        if self.places is not None:
            found.data[found.indices == by_entry(found, self.places)] = 0
        texts, ranks, articles, values = in_order(found, voters)
        cosines, nearest = np.zeros((known.shape[0], voters)), np.zeros((known.shape[0], voters), np.int64)
        cosines[texts, ranks - 1], nearest[texts, ranks - 1] = values, articles
        return cosines, np.where(cosines > 0, nearest, nearest[:, :1])

    def hallmarks(self) -> Floats:
        """All fields share words like "result", which an article uses in passing. A field's own are repeated."""
        commonness = (1 + np.log(self.uses)) * np.sqrt(self.using / len(self.sample.journals))
        repeated = (self.holders(SUBJECT) + 0.5) / (self.using + 5)
        return self.total(commonness * repeated**2) / (self.total(commonness) + 0.2)

    def stress(self) -> Floats:
        return self.total(self.uses * np.log(3 * (self.holders(STRESSED) + 1) / (self.using + 3)))

    def likelihood(self, journals: Integers) -> Floats:
        """Naive Bayes: how much likelier each text's terms are in the best of its journals than in the sample."""
        sample, used = self.sample, np.flatnonzero(self.using > 0)
        texts, priors = self.texts[used], PRIOR_TERMS * (self.using + 0.5) / max(1, sample.counts.nnz)
        penalties = np.log1p(sample.totals / PRIOR_TERMS)
        places = np.zeros(len(journals), int) if self.places is None else self.places
        homes = np.where(self.own > 0, sample.journals[places][self.texts], -1)
        best = np.full(len(journals), -np.inf)
        for rank, of_texts in enumerate(journals.T):
            is_untried = (journals[:, :rank] != of_texts[:, None]).all(axis=1)
            entries = used[is_untried[texts]]
            journal = of_texts[self.texts[entries]]
            holders = _cells(sample.uses, self.terms[entries], journal) - (journal == homes[entries])
            gains = np.log1p(holders / priors[entries]) - penalties[journal]
            np.maximum(best, np.bincount(self.texts[entries], gains, len(best)), out=best, where=is_untried)
        return best


def _cells(matrix: sparse.csr_array, rows: Integers, columns: Integers) -> Numbers:
    """SciPy answers an empty question with a sparse matrix."""
    return np.asarray(matrix[rows, columns]) if len(rows) else np.zeros(0)


def _holders(by_term: sparse.csr_array, least: int) -> Numbers:
    return np.asarray(np.diff(np.searchsorted(np.flatnonzero(by_term.data >= least), by_term.indptr)), np.int32)


def _agreement(journals: Integers, votes: Floats) -> Floats:
    """The pairs of a text's nearest articles that are in one journal. A large journal's votes count less."""
    return np.asarray(np.einsum("ti,tij,tj->t", votes, journals[:, :, None] == journals[:, None, :], votes))
