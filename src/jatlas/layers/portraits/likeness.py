"""How like each journal a text is."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy import sparse

from jatlas.corpus.article_order import first_articles
from jatlas.corpus.tables import Corpus
from jatlas.layers.layer import Portraits, Terms
from jatlas.layers.portraits.phrasing import phrase_vectors
from jatlas.layers.text.profiles import tf_idf
from jatlas.layers.text.terms import count_known_and_new
from jatlas.matrices.entries import Numbers
from jatlas.matrices.network import Floats, Integers
from jatlas.matrices.ranking import leading
from jatlas.matrices.rows import reciprocal, rows_of, runs
from jatlas.runtime.deferring import field_of
from jatlas.runtime.remembering import remembered

PRIOR_TERMS = 1000
"""A journal's terms are blended with this many of the whole corpus, which matters for small journals."""
SEARCHED_JOURNALS = 30
"""Only in the likeliest journals are single articles compared, so that a large atlas answers as soon as a small one."""
WEIGHT_OF_SCOPE = 20
"""Against naive Bayes, in choosing those."""
ARTICLES_AT_ONCE = 10_000


@dataclass(frozen=True, eq=False)
class Asked:
    """Texts as counts of terms, and as vectors of phrases."""

    known: sparse.csr_array
    """In the columns of the atlas."""
    unknown: sparse.csr_array
    phrases: sparse.csr_array

    def __getitem__(self, rows: NDArray[np.intp]) -> "Asked":
        return Asked(self.known[rows], self.unknown[rows], self.phrases[rows])

    @property
    def terms(self) -> Integers:
        """The number of different terms in each text."""
        return np.asarray(np.diff(self.known.indptr) + np.diff(self.unknown.indptr))


@dataclass(frozen=True, eq=False)
class Likeness:
    """The arrays are texts by mapped journals."""

    scope: Floats
    """The cosine with the journal's terms."""
    terms: Floats
    """Naive Bayes: how much likelier the text's terms are in the journal than in the corpus."""
    closest: Floats
    """The cosine with the journal's closest article."""
    phrasing: Floats


def counted(texts: pl.DataFrame, vocabulary: pl.DataFrame, portraits: Portraits) -> Asked:
    return Asked(*count_known_and_new(texts, vocabulary), phrase_vectors(texts, portraits.phrases))


class Gallery:
    """The portraits and the articles, arranged so that a text touches only the rows of its own terms and journals."""

    def __init__(self, corpus: Corpus, terms: Terms, portraits: Portraits) -> None:
        journals = portraits.journals
        self._uses, self._counts = portraits.uses, field_of(terms, "counts")
        self._rarities = portraits.terms["rarity"].to_numpy()
        self._totals, self._inverse_norms = journals["terms"].to_numpy(), reciprocal(journals["norm"].to_numpy())
        self._size_penalties = np.log1p(self._totals / PRIOR_TERMS)
        self._firsts = first_articles(corpus)[: len(journals) + 1]
        self._vectors: dict[int, sparse.csr_array] = {}
        self._rarest = np.log(first_articles(corpus)[-1] + 1)
        weights = journals["phrasing"].explode(empty_as_null=False).to_numpy()
        self._phrasing = weights.reshape(len(journals), len(portraits.phrases)).T.astype(np.float32, order="C")
        # Not by einsum, which reads stray memory when there are no phrases, and may then give NaN.
        self._usual_phrasing = portraits.phrases["usual"].to_numpy() @ self._phrasing
        self.is_portrayed = np.diff(portraits.uses.indptr) > 0

    def weigh_articles(self) -> None:
        """Make the vectors of all articles, which are otherwise made for each journal when it is first searched."""
        for journals in np.array_split(np.arange(len(self._totals)), 1 + self._firsts[-1] // ARTICLES_AT_ONCE):
            self._weigh(journals)

    def likeness(self, asked: Asked) -> Likeness:
        texts = zip(rows_of(asked.known), rows_of(asked.unknown), strict=True)
        rows = [self._likeness(*known, unknown) for known, (_, unknown) in texts]
        scope, bayes, closest = map(np.array, zip(*rows, strict=True))
        phrasing = asked.phrases.astype(np.float32) @ self._phrasing - self._usual_phrasing
        return Likeness(scope, bayes, closest, phrasing.astype(float))

    def cosines(self, terms: Integers, counts: Numbers, journals: Integers) -> list[Floats]:
        """For each of the journals, the cosines of its articles with a text."""
        vector = (1 + np.log(counts, dtype=float)) * np.sqrt(self._rarities[terms])
        query = np.zeros(len(self._rarities), np.float32)
        query[terms] = vector / (np.linalg.norm(vector) or 1)
        self._weigh(journals)
        return [self._vectors[journal] @ query for journal in journals.tolist()]

    def closest_articles(self, terms: Integers, counts: Numbers, journals: Integers, n: int) -> list[Integers]:
        """For each of the journals, up to n articles that share a term with a text, the closest first."""
        cosines = zip(self._firsts[journals], self.cosines(terms, counts, journals), strict=True)
        return [first + leading(own, n) for first, own in cosines]

    def _likeness(self, terms: Integers, counts: Numbers, unknown: Numbers) -> tuple[Floats, Floats, Floats]:
        """One text's scope, terms and closest."""
        is_portrayed = self.is_portrayed[terms]
        terms, counts, others = terms[is_portrayed], counts[is_portrayed], np.append(counts[~is_portrayed], unknown)
        uses, rarities = self._uses[terms], self._rarities[terms]
        uses.data = uses.data.astype(np.float32)
        vector = (1 + np.log(counts, dtype=float)) * rarities
        # Words that the atlas lacks are the rarest of all, and lower every cosine.
        norm = np.linalg.norm(np.append(vector, (1 + np.log(others, dtype=float)) * self._rarest))
        scope = (uses.T @ (vector * rarities / norm).astype(np.float32)) * self._inverse_norms
        bayes = self._naive_bayes(uses)

        likeliest = leading(bayes + WEIGHT_OF_SCOPE * scope, SEARCHED_JOURNALS, above=-np.inf)
        found, is_searched = np.zeros(len(likeliest)), scope[likeliest] > 0
        found[is_searched] = [own.max() for own in self.cosines(terms, counts, likeliest[is_searched])]
        closest = np.full(len(scope), found.min())
        closest[likeliest] = found
        return scope, bayes, closest

    def _naive_bayes(self, uses: sparse.csr_array) -> Floats:
        """For each journal, from a text's terms by journals.

        Terms are far from independent, so their sum is divided by the root of their number.
        """
        terms, priors = uses.shape[0], PRIOR_TERMS * np.add.reduceat(uses.data, uses.indptr[:-1]) / self._totals.sum()
        ratios = 1 + uses.data / np.repeat(priors.astype(np.float32), np.diff(uses.indptr))
        gains = sparse.csc_array((np.log(ratios), uses.indices, uses.indptr), uses.shape[::-1])
        return np.asarray((gains @ np.ones(terms, np.float32) - terms * self._size_penalties) / np.sqrt(terms or 1))

    def _weigh(self, journals: Integers) -> None:
        """Keep the vectors of these journals' articles. Threads that meet here make the same ones."""
        if not (new := [journal for journal in journals.tolist() if journal not in self._vectors]):
            return
        starts, ends = self._firsts[new], self._firsts[1:][new]
        _, articles = runs(starts, ends)
        vectors = tf_idf(self._counts.having(articles)[articles], np.sqrt(self._rarities)).astype(np.float32)
        for journal, (start, end) in zip(new, pairwise(np.append(0, np.cumsum(ends - starts))), strict=True):
            self._vectors[journal] = vectors[start:end]


gallery_of = remembered(Gallery)
