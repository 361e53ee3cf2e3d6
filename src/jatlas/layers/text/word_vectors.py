"""A vector for each term, learned from the corpus itself: terms that keep the same company get like vectors.

The company of a term is its positive pointwise mutual information with the commonest terms, over articles. Its vector
is that row, cut down to the main directions of all rows (Levy and Goldberg 2014).
"""

import zlib

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from jatlas.layers.layer import Terms
from jatlas.matrices.kernel_rows import kernel_rows
from jatlas.matrices.network import Integers
from jatlas.matrices.rows import column_uses, reciprocal
from jatlas.runtime.remembering import remembered
from jatlas.runtime.workers import LOCAL

Vectors = NDArray[np.float32]

DIMENSIONS = 128
LEAST_USES = 4
MOST_TERMS, CONTEXTS, MOST_ARTICLES = 20_000, 2_500, 40_000
"""Beyond these the vectors get no better, so a large corpus takes no longer."""
TERMS_AT_ONCE, MIRRORED_AT_ONCE = 1_000, 64
PASSES = 2


@remembered
def word_vectors(terms: Terms) -> tuple[Integers, Vectors]:
    """The columns of the terms that are used often enough, and a vector for each."""
    sample = terms.counts[:: 1 + terms.counts.shape[0] // MOST_ARTICLES]
    uses = column_uses(sample)
    columns = np.argsort(-uses, kind="stable")[: min(MOST_TERMS, np.count_nonzero(uses >= LEAST_USES))]
    if len(columns) < 2:
        return columns, np.zeros((len(columns), 1), np.float32)
    company = _company(sample[:, columns].sign().astype(np.float32))
    contexts = terms.vocabulary["term"].gather(columns[:CONTEXTS])
    # Each context has a start of its own, so that a few more records change the vectors only a little.
    seeds = (np.random.default_rng(zlib.crc32(term.encode())) for term in contexts)
    vectors = company @ np.stack([seed.standard_normal(DIMENSIONS, np.float32) for seed in seeds])
    for _ in range(PASSES):
        vectors = company @ _orthonormal(company.T @ vectors)
    vectors = unit_vectors(vectors)
    return columns, vectors - vectors.mean(axis=0)


def unit_vectors(vectors: Vectors) -> Vectors:
    return (vectors * reciprocal(np.linalg.norm(vectors, axis=1, keepdims=True))).astype(np.float32)


def _company(used: sparse.csr_array) -> Vectors:
    """Terms by contexts, which are the first terms. None is its own.

    A long article counts no more for a term than a short one.
    """
    from jatlas.layers.text.counts_kernel import add_contexts  # It loads Numba.

    holders, by_article = kernel_rows(used.T.tocsr()), kernel_rows(used[:, :CONTEXTS].sorted_indices())
    contexts = by_article.columns.astype(np.min_scalar_type(CONTEXTS))  # So they stay in the processor's cache.
    together = np.zeros((used.shape[1], min(used.shape[1], CONTEXTS)), np.float32)

    def count(start: int) -> None:
        add_contexts(holders, by_article.starts, contexts, start, together[start : start + TERMS_AT_ONCE])

    list(LOCAL.map(count, range(0, len(together), TERMS_AT_ONCE), "Learning topics"))
    square = together[:CONTEXTS]
    for start in range(0, len(square), MIRRORED_AT_ONCE):  # Two contexts keep each other the same company.
        strip = slice(start, start + MIRRORED_AT_ONCE)
        square[strip, start:] += square[start:, strip].T.copy()
    of_terms, of_contexts = together.sum(axis=1, keepdims=True), together.sum(axis=0)
    together *= (of_terms.sum() * reciprocal(of_terms)).astype(np.float32)
    together *= reciprocal(of_contexts).astype(np.float32)
    return np.log(np.maximum(together, 1, out=together), out=together)


def _orthonormal(columns: Vectors) -> Vectors:
    """The basis of their span that lies closest to them. Several times quicker than QR."""
    lengths, directions = np.linalg.eigh(columns.T.astype(np.float64) @ columns)
    kept = lengths > 1e-12 * lengths[-1]
    turn = directions[:, kept] / np.sqrt(lengths[kept]) @ directions[:, kept].T
    return np.asarray(columns @ turn, np.float32)
