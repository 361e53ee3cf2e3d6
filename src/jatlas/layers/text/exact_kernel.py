"""The compiled exact search."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from jatlas.matrices.kernel_rows import Rows
from jatlas.runtime.compiling import kernel

Array = NDArray[Any]
Number = Any
"""Python's or NumPy's, which to Numba are the same."""


@kernel()
def offer(item: Number, score: Number, items: Array, scores: Array, length: int) -> None:
    """Put an item among the first places of a ranked list if it belongs there. In a tie the smaller item wins."""
    place = length
    while place and (score > scores[place - 1] or (score == scores[place - 1] and item < items[place - 1])):
        place -= 1
        if place + 1 < length:
            items[place + 1], scores[place + 1] = items[place], scores[place]
    if place < length:
        items[place], scores[place] = item, score


@kernel()
def offer_each(queries: Array, items: Array, values: Array, found: Array, scores: Array) -> None:
    """Offer each item to the list of its query."""
    for query, item, value in zip(queries, items, values):  # noqa: B905
        offer(item, value, found[query], scores[query], found.shape[1])


@kernel()
def search(documents: Rows, postings: Rows, asked: Array, found: Array, scores: Array) -> None:
    """Fill a row of found and scores for each asked query."""
    size = len(documents.starts) - 1
    sums = np.zeros(size, np.float32)
    for row, query in enumerate(asked):
        for entry in range(documents.starts[query], documents.starts[query + 1]):
            term, weight = documents.columns[entry], documents.values[entry]
            for posting in range(postings.starts[term], postings.starts[term + 1]):
                sums[postings.columns[posting]] += weight * postings.values[posting]
        sums[query] = 0
        best, best_scores, least = found[row], scores[row], scores[row, -1]
        for document in range(size):
            if sums[document] > least:
                offer(document, sums[document], best, best_scores, len(best))
                least = best_scores[-1]
            sums[document] = 0
