"""For each document, the others with the largest dot products. No matrix of documents by documents is ever held."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy import sparse

from jatlas.matrices.kernel_rows import kernel_rows
from jatlas.matrices.rows import column_uses
from jatlas.runtime.workers import LOCAL, Workers

Array = NDArray[Any]
Search = Callable[[Array, Array, Array], None]
"""Given the numbers of the documents that ask (the queries), fills a row of documents and a row of scores for each."""

QUERIES_AT_ONCE = 2_000


def nearest(weights: sparse.csr_array, n: int, workers: Workers = LOCAL) -> pl.DataFrame:
    """The n nearest other rows of each row, exactly, as a table: query, rank (from 1), document, score.

    Weights must not be negative. In a tie the earlier document wins, and one that shares no term is never listed.
    """
    return matches(exact_search(in_shared_terms(weights)), np.arange(weights.shape[0]), n, workers)


def in_shared_terms(weights: sparse.csr_array) -> sparse.csr_array:
    """Without the terms that only one document has. The commonest terms come first, where they share the cache.

    All rows keep their entries in the same old order, so a score is the same to the last bit however it is found.
    """
    weights = weights if weights.has_canonical_format else weights.tocoo().tocsr()
    uses = column_uses(weights)
    return weights[:, np.argsort(-uses, kind="stable")[: np.count_nonzero(uses > 1)]].astype(np.float32, copy=False)


def exact_search(documents: sparse.csr_array) -> Search:
    return partial(_exactly, kernel_rows(documents), kernel_rows(documents.T.tocsr()))


def _exactly(*arguments: Any) -> None:
    """Dask would pickle the kernel itself, and each worker compile it again; this function travels by its name."""
    from jatlas.layers.text.exact_kernel import search

    search(*arguments)


def matches(search: Search, asked: Array, n: int, workers: Workers = LOCAL) -> pl.DataFrame:
    """Run a search for the queries with these numbers."""
    blocks = np.array_split(asked, max(2, len(asked) // QUERIES_AT_ONCE))
    return pl.concat(workers.map(partial(_block, search, n), blocks, "Finding nearest articles"))


def _block(search: Search, n: int, asked: Array) -> pl.DataFrame:
    found, scores = np.zeros((len(asked), n), np.int64), np.zeros((len(asked), n), np.float32)
    search(asked.astype(np.int64), found, scores)
    return as_matches(asked, found, scores)


def as_matches(asked: Array, found: Array, scores: Array) -> pl.DataFrame:
    """From a row of documents and of scores for each query, in which an empty place scores 0."""
    ranks = np.arange(1, found.shape[1] + 1, dtype=np.uint32)
    columns = {"query": asked.astype(np.uint32).repeat(len(ranks)), "rank": np.tile(ranks, len(asked))}
    table = pl.DataFrame(columns | {"document": found.astype(np.uint32).ravel(), "score": scores.ravel()})
    return table.filter(pl.col("score") > 0)
