"""A search for large corpora that reads only the most telling postings, with as much effort as a sample asks for."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
import polars as pl
from scipy import sparse

from jatlas.layers.text import pruned_kernel as kernel
from jatlas.layers.text.earlier_links import unsettled, with_found
from jatlas.layers.text.exact_kernel import Array
from jatlas.layers.text.search import Search, exact_search, in_shared_terms, matches
from jatlas.matrices.kernel_rows import Rows, kernel_rows, unsigned
from jatlas.matrices.rows import column_uses
from jatlas.runtime.workers import LOCAL, Workers

TOP = 5
"""Recall is that of this many nearest documents."""
AIM = 0.975
"""The recall to reach on a sample. It leaves room for sampling error above 0.95."""
SAMPLE = 500
FIRST_BUDGET = 3_000
GROWTH = 1.3
ENTRIES_AT_ONCE = 1_000_000
MOST_UNSETTLED = 0.25
"""An update that has changed a larger share of the lists searches for all."""


@dataclass(frozen=True, eq=False)
class Pruned:
    matches: pl.DataFrame
    """As from search.nearest. Scores are exact, but a document may be missing."""
    recall: float
    """On a sample of queries whose lists did not set the budget."""
    budget: int
    """About how many postings each query read."""


def nearest_pruned(
    weights: sparse.csr_array, n: int, workers: Workers = LOCAL, kept: pl.DataFrame | None = None
) -> Pruned:
    """Like search.nearest, with the least effort at which a sample of queries finds nearly all its nearest.

    `kept` are links that still hold from an earlier search.
    """
    documents = in_shared_terms(weights)
    everything = np.arange(documents.shape[0])
    asked = everything if kept is None else unsettled(kept, len(everything), n)
    if len(asked) > MOST_UNSETTLED * len(everything):
        kept = None
    sample = np.random.default_rng(0).permutation(np.flatnonzero(np.diff(documents.indptr)))[: 2 * SAMPLE]
    # Where most lists stay as they were, the budget has no say in them, and a small sample can set it and check them.
    tuning, checking = (sample[::2], sample[1::2]) if kept is None else (sample[1::4],) * 2
    truth = matches(exact_search(documents), np.union1d(tuning, checking), min(n, TOP))

    def recall_for(found: pl.DataFrame, queries: Array) -> float:
        return recall(found, truth.filter(pl.col("query").is_in(queries.tolist())))

    search, budget = pruned_search(documents), FIRST_BUDGET
    while budget < documents.nnz and recall_for(matches(search(budget), tuning, n), tuning) < AIM:
        budget = int(budget * GROWTH)
    if kept is not None:
        found = with_found(kept, matches(search(budget), asked, 2 * n, workers), len(everything), n)
    else:
        found = matches(search(budget), everything, n, workers)
    return Pruned(found, recall_for(found, checking), budget)


def pruned_search(documents: sparse.csr_array) -> Callable[[int], Search]:
    """Index the documents, and return what gives the search for a budget of postings."""
    rows, index = kernel_rows(documents), _index(documents)
    return lambda budget: partial(_search, rows, index, budget)


def recall(found: pl.DataFrame, truth: pl.DataFrame) -> float:
    """The share of the true nearest that were found, for the queries in truth. Documents that tie count alike."""
    if truth.is_empty():
        return 1.0
    cuts = truth.group_by("query").agg(cut=pl.col("score").min(), places=pl.len())
    first = found.filter(pl.col("rank") <= truth["rank"].max()).join(cuts, "query")
    return len(first.filter(pl.col("rank") <= pl.col("places"), pl.col("score") >= pl.col("cut"))) / len(truth)


def _index(documents: sparse.csr_array) -> kernel.Index:
    size, terms = documents.shape
    heaviest = np.zeros(terms, np.float32)
    np.maximum.at(heaviest, documents.indices, documents.data)
    tiers = np.empty_like(documents.indices)
    for start in range(0, documents.nnz, ENTRIES_AT_ONCE):
        part = slice(start, start + ENTRIES_AT_ONCE)
        term, weight = documents.indices[part], documents.data[part]
        share = (weight / heaviest[term].clip(np.finfo(np.float32).tiny)).clip(kernel.STEP ** (0.5 - kernel.TIERS))
        tiers[part] = term * kernel.TIERS + (np.log(share) / -float(np.log(kernel.STEP))).astype(np.int32)
    marks = np.ones(documents.nnz, bool), tiers, documents.indptr
    postings = sparse.csr_array(marks, (size, terms * kernel.TIERS)).tocsc()
    # A posting of a common term adds as much to a score as its weight says, but tells fewer documents apart.
    worth = (heaviest / np.cbrt(column_uses(documents))).astype(np.float32)
    return kernel.Index(unsigned(postings.indptr), unsigned(postings.indices), heaviest, worth)


def _search(documents: Rows, index: kernel.Index, budget: int, asked: Array, found: Array, scores: Array) -> None:
    leaders = 3 * found.shape[1] + budget // 200  # Scoring one leader costs about as much as reading 100 postings.
    scratch = kernel.scratch_for(len(documents.starts) - 1, len(index.worth))
    kernel.search(documents, index, budget, leaders, scratch, asked, found, scores)
