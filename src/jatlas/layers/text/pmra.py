"""PubMed's model of related articles (Lin and Wilbur 2007, doi:10.1186/1471-2105-8-423)."""

import numpy as np
import polars as pl
from scipy import sparse

from jatlas.errors import JatlasError
from jatlas.layers.layer import Terms
from jatlas.layers.text.profiles import holders
from jatlas.layers.text.terms import count_known
from jatlas.matrices.network import Integers

PUBLISHED_RATES = 0.022, 0.013
"""λ and μ: how often a term occurs, for each word of an article that is about it and of one that is not."""

LEAST_LOG_ODDS = -30
"""Below this, the product of two weights would vanish in single precision."""

ARTICLES_AT_ONCE = 4_000


def weights(
    counts: sparse.csr_array, rates: tuple[float, float] = PUBLISHED_RATES, articles: Integers | None = None
) -> sparse.csr_array:
    """√idf / (1 + (μ/λ)^(k−1) · exp((λ−μ) · l)) for a term that occurs k times in an article of length l.

    idf is ln(N / df), and the similarity of two articles is the dot product of their rows. The formula falls
    exponentially with length, so it is held at a floor for texts of thousands of words. Given `articles`, only
    their rows are made.
    """
    about, otherwise = rates
    roots = np.sqrt(np.log(max(1, counts.shape[0]) / holders(counts).clip(1)))
    counts = counts if articles is None else counts[articles]
    values = np.empty(counts.nnz, np.float32)
    for start in range(0, counts.shape[0], ARTICLES_AT_ONCE):
        part = counts[start : start + ARTICLES_AT_ONCE]
        lengths = np.repeat(part.sum(axis=1), np.diff(part.indptr))
        log_odds = (part.data - 1.0) * np.log(about / otherwise) - (about - otherwise) * lengths
        first = counts.indptr[start]
        values[first : first + part.nnz] = roots[part.indices] / (1 + np.exp(-log_odds.clip(LEAST_LOG_ODDS)))
    return sparse.csr_array((values, counts.indices, counts.indptr), counts.shape)


def estimate_rates(terms: Terms) -> tuple[float, float]:
    """λ from the words of each article that also occur in its MeSH headings, and μ from its other words.

    A rate is Σ k / Σ l over those pairs of article and word. Articles without headings say nothing and are left out.
    """
    is_mesh = terms.vocabulary["is_mesh"].to_numpy()
    headings = terms.vocabulary.select(title=pl.when("is_mesh").then("term"))
    words_of_heading = count_known(headings, terms.vocabulary).astype(bool)
    uses, lengths = np.zeros(2), np.zeros(2)
    for start in range(0, terms.counts.shape[0], ARTICLES_AT_ONCE):
        part = terms.counts[start : start + ARTICLES_AT_ONCE].astype(np.int64)
        part = part[part @ is_mesh > 0]
        words = part.multiply(~is_mesh).tocsr()
        elite = words.multiply(part.astype(bool) @ words_of_heading)
        for kind, chosen in enumerate((elite, words - elite)):
            uses[kind] += chosen.sum()
            lengths[kind] += (chosen > 0).sum(axis=1) @ part.sum(axis=1)
    if not lengths.all():
        raise JatlasError(
            "pmra's rates cannot be estimated: that needs articles with MeSH headings and with words both in and "
            "outside them. Use indexed PubMed records, or keep the published rates."
        )
    about, otherwise = (uses / lengths).tolist()
    if about <= otherwise:
        raise JatlasError(
            f"pmra's rates cannot be estimated: words from MeSH headings are no more frequent than others (λ = "
            f"{about:.4f}, μ = {otherwise:.4f}). Use more records with abstracts, or keep the published rates."
        )
    return about, otherwise
