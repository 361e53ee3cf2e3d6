"""Articles as the sums of their terms' vectors, and journals as the means of articles."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from jatlas.corpus.tables import Corpus
from jatlas.layers.layer import Terms
from jatlas.layers.spaces import journal_points, whitening
from jatlas.layers.text.profiles import articles_citing, articles_of, rarity
from jatlas.layers.text.word_vectors import Vectors, unit_vectors, word_vectors
from jatlas.matrices.entries import Numbers
from jatlas.matrices.kernel_rows import kernel_rows
from jatlas.matrices.network import Floats, Integers
from jatlas.matrices.rows import reciprocal
from jatlas.runtime.workers import LOCAL

SHRINKAGE = 0.1
ARTICLES_AT_ONCE = 10_000


@dataclass(frozen=True, eq=False)
class TopicSpace:
    """Journals by sums of article vectors. The last column counts the articles, leaving out those without one."""

    own: Floats
    citing: Floats
    whitened: Floats

    def points(self, corpus: Corpus, sums: Floats) -> Vectors:
        return journal_points(corpus, _means(sums).astype(np.float32), self.whitened)


def topic_space(corpus: Corpus, terms: Terms) -> TopicSpace:
    from jatlas.layers.text.counts_kernel import add_vectors  # It loads Numba.

    columns, vectors = word_vectors(terms)
    row_of_term = np.full(terms.counts.shape[1], -1, np.int32)
    row_of_term[columns] = np.arange(len(columns))
    vectors = vectors * rarity(terms.counts)[columns, None].astype(np.float32)
    members = sparse.hstack([articles_of(corpus).T.tocsr(), articles_citing(corpus).T.tocsr()], "csr", np.float32)
    counts = kernel_rows(terms.counts)

    def block(start: int) -> tuple[Integers, Numbers, Numbers]:
        rows = slice(start, start + ARTICLES_AT_ONCE)
        citing_or_own = members[rows]
        articles = np.zeros((citing_or_own.shape[0], vectors.shape[1]), np.float32)
        add_vectors(counts._replace(starts=counts.starts[start:]), row_of_term, vectors, articles)
        articles = unit_vectors(articles)
        journals = np.unique(citing_or_own.indices)
        sums = citing_or_own[:, journals].T @ np.column_stack([articles, articles.any(axis=1)])
        return journals, sums, articles.T @ articles

    sums, squares = np.zeros((members.shape[1], vectors.shape[1] + 1)), np.zeros((vectors.shape[1],) * 2)
    starts = range(0, members.shape[0], ARTICLES_AT_ONCE)
    for journals, more_sums, more_squares in LOCAL.map(block, starts, "Placing articles"):
        sums[journals] += more_sums
        squares += more_squares
    own, citing = np.split(sums, 2)
    return TopicSpace(own, citing, whitening(_spread(squares, _means(own), own[:, -1]), SHRINKAGE))


def _means(sums: Floats) -> Floats:
    return sums[:, :-1] * reciprocal(sums[:, -1:])


def mean_vectors(members: sparse.csr_array, articles: Vectors) -> Vectors:
    """The mean of each row's articles, leaving out those without a vector."""
    members = members.astype(np.float32)
    return np.asarray((members @ articles) * reciprocal(members @ articles.any(axis=1))[:, None], np.float32)


def spread_within(members: sparse.csr_array, articles: Vectors) -> Floats:
    """The covariance of the articles around the means of their journals. Each article belongs to one journal."""
    means = mean_vectors(members, articles).astype(np.float64)
    return _spread(articles.T @ articles, means, members @ articles.any(axis=1))


def _spread(squares: Numbers, means: Floats, sizes: Floats) -> Floats:
    return np.asarray((squares - (means.T * sizes) @ means) / max(1, sizes.sum()))
