"""The terms that set each journal apart: those that it uses more than journals do on average."""

import numpy as np
import polars as pl
from scipy import sparse

from jatlas.corpus.tables import Corpus
from jatlas.layers.layer import Terms
from jatlas.layers.similarity import tally
from jatlas.layers.text.journal_sums import journal_blocks, tf_idf_sums
from jatlas.matrices.network import Floats, Integers
from jatlas.matrices.ranking import strongest
from jatlas.matrices.rows import column_uses, scale, shares, unit_rows
from jatlas.runtime.remembering import remembered
from jatlas.runtime.workers import LOCAL, on_threads

PROFILE_TERMS = 300


holders = remembered(column_uses)
"""For the counts of a corpus: the number of articles that have each term."""


def rarity(counts: sparse.csr_array) -> Floats:
    """Inverse document frequency, kept above 0."""
    rarities: Floats = np.log((counts.shape[0] + 1) / holders(counts).clip(1))
    return rarities


def damped(counts: sparse.csr_array) -> sparse.csr_array:
    """1 + ln(count), the term frequency."""
    return sparse.csr_array((1 + np.log(counts.data, dtype=np.float32), counts.indices, counts.indptr), counts.shape)


def tf_idf(counts: sparse.csr_array, rarities: Floats) -> sparse.csr_array:
    """Rows of length 1."""
    return unit_rows(scale(damped(counts), columns=rarities.astype(np.float32)))


def articles_of(corpus: Corpus) -> sparse.csr_array:
    """Journals by articles: 1 where the article is the journal's."""
    journals = corpus.articles["journal_id"].to_numpy()
    ones = np.ones(len(journals), np.float32)
    return sparse.csr_array((ones, (journals, np.arange(len(journals)))), (len(corpus.journals), len(journals)))


def articles_citing(corpus: Corpus) -> sparse.csr_array:
    """Journals by articles: 1 where the article cites the journal."""
    shape = len(corpus.journals), len(corpus.articles)
    citations = corpus.citations.filter(pl.col("source_id") < shape[0], pl.col("document_id") < shape[1])
    return tally(citations, "source_id", "document_id", shape)


def texts_of(corpus: Corpus) -> sparse.csr_array:
    """Journals by the articles that tell what each is about: its own, or for a mapped cited source those citing it."""
    if corpus.map == "published":
        return articles_of(corpus)
    mapped = len(corpus.mapped)
    return sparse.vstack([articles_citing(corpus)[:mapped], articles_of(corpus)[mapped:]], "csr")


def term_profiles(corpus: Corpus, terms: Terms) -> sparse.csr_array:
    """Journals by terms, rows of length 1: how far each journal's mean TF-IDF vector exceeds the mean mapped journal's.

    The excess is taken between square roots, which keeps a few very frequent terms from deciding everything.
    """
    rarities, averaging = rarity(terms.counts), shares(texts_of(corpus)).astype(np.float32)

    def mean_vectors(journals: Integers) -> sparse.csr_array:
        return tf_idf_sums(averaging[journals], terms.counts, rarities)

    blocks = journal_blocks(averaging)
    means = list(LOCAL.map(mean_vectors, blocks, "Weighing the journals' terms"))
    totals, users, with_terms = np.zeros(len(rarities)), np.zeros(len(rarities)), 0
    for journals, block in zip(blocks, means, strict=True):
        is_mapped = journals < len(corpus.mapped)
        totals += block.T @ is_mapped.astype(np.float32)
        users += column_uses(block)
        with_terms += int(np.count_nonzero(np.diff(block.indptr) * is_mapped))
    typical = np.where(users > 1, np.sqrt(totals / max(1, with_terms)), np.inf).astype(np.float32)

    def profile(block: sparse.csr_array) -> sparse.csr_array:
        block.data = (np.sqrt(block.data) - typical[block.indices]).clip(0)
        block.eliminate_zeros()
        return strongest(block, PROFILE_TERMS)

    return unit_rows(sparse.vstack(list(on_threads(profile, means)), "csr").astype(np.float64))
