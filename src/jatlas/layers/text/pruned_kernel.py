"""The compiled pruned search: plan which postings to read, sum them roughly, and score the leaders exactly."""

from typing import Any, NamedTuple

import numpy as np
from llvmlite import ir  # type: ignore[import-untyped]
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from jatlas.layers.text.exact_kernel import Array, Number, offer
from jatlas.matrices.kernel_rows import Rows
from jatlas.runtime.compiling import kernel

TIERS = 24
"""The documents of a term lie in tiers by weight, the heaviest first. The last tier takes all that are lighter."""
STEP = 1.2
"""The ratio of the weights in one tier to those in the next."""
GRADES = 96
"""Postings are graded by their worth to a query, in the same steps, from 0 for the best."""
MOST_TERMS = 500
POINTS = 128
"""Rough sums take 16 bits so that they stay in the cache: at most this many points for each of MOST_TERMS terms."""


class Index(NamedTuple):
    starts: Array
    """Where tier j of term t begins in documents, at t · TIERS + j."""
    documents: Array
    heaviest: Array
    """The largest weight of each term."""
    worth: Array
    """How well a posting in the first tier of each term points to a near document."""


class Scratch(NamedTuple):
    """Arrays that one thread uses again for each query."""

    sums: Array
    leaders: Array
    query: Array
    entries: Array
    worths: Array
    grades: Array
    tally: Array


def scratch_for(documents: int, terms: int) -> Scratch:
    return Scratch(
        sums=np.zeros(documents, np.uint16),
        leaders=np.empty(documents, np.uint32),
        query=np.zeros(terms, np.float32),
        entries=np.zeros(MOST_TERMS, np.int64),
        worths=np.zeros(MOST_TERMS, np.float32),
        grades=np.zeros(MOST_TERMS, np.int64),
        tally=np.zeros(256, np.int64),
    )


def _define_prefetch(_: Any, array: Any, index: Any) -> Any:
    """Start to load array[index] into the cache. Past the end of the array it does no harm."""

    def emit(context: Any, builder: Any, _: Any, arguments: Any) -> None:
        start = context.make_array(array)(context, builder, arguments[0]).data
        address = builder.gep(start, [context.cast(builder, arguments[1], index, types.intp)])
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, *[cgutils.int32_t] * 3])
        for_reading, in_all_caches, as_data = map(cgutils.int32_t, (0, 3, 1))
        prefetch = builder.module.globals.get("llvm.prefetch.p0") or ir.Function(
            builder.module, kind, "llvm.prefetch.p0"
        )
        builder.call(prefetch, [builder.bitcast(address, cgutils.voidptr_t), for_reading, in_all_caches, as_data])

    return types.void(array, index), emit


_prefetch: Any = intrinsic(_define_prefetch)


@kernel()
def _plan(documents: Rows, query: int, index: Index, budget: int, scratch: Scratch) -> tuple[int, int]:
    """Rank and grade the query's entries. Return how many to use, and how many grades fill the budget of postings."""
    entries, worths, grades, postings = scratch.entries, scratch.worths, scratch.grades, scratch.tally
    terms = 0
    for entry in range(documents.starts[query], documents.starts[query + 1]):
        term = documents.columns[entry]
        _prefetch(index.starts, term * TIERS)
        _prefetch(index.starts, term * TIERS + TIERS)
        if terms < MOST_TERMS:
            worths[terms] = -1
            terms += 1
        offer(np.int64(entry), documents.values[entry] * index.worth[term], entries, worths, terms)
    postings[:GRADES] = 0
    for i in range(terms):
        grade = grades[i] = int(
            min(np.log((worths[0] + 1e-300) / (worths[i] + 1e-300)) / np.log(STEP) + 0.5, GRADES - TIERS)
        )
        first = documents.columns[entries[i]] * TIERS
        _prefetch(index.documents, index.starts[first])
        for tier in range(TIERS):
            postings[np.uint64(grade + tier)] += (
                index.starts[np.uint64(first + tier + 1)] - index.starts[np.uint64(first + tier)]
            )
    cut = 0
    while budget > 0 and cut < GRADES:
        budget -= postings[cut]
        cut += 1
    while terms and grades[terms - 1] >= cut:
        terms -= 1
    return terms, cut


@kernel()
def _raise_bar(count: Number, bar: int, wanted: int, keep_ties: bool, scratch: Scratch) -> tuple[Number, int]:
    """Raise the bar to the sum in the wanted-th place, and drop the leaders below it. Return the new count and bar."""
    sums, leaders, tally = scratch.sums, scratch.leaders, scratch.tally
    rise = last = len(tally) - 1
    above = 0
    while rise == last:
        tally[:] = 0
        for i in range(count):
            if sums[leaders[i]] >= bar:
                tally[min(sums[leaders[i]] - bar, last)] += 1
        rise, above = last, 0
        while rise and above + tally[rise] < wanted:
            above += tally[rise]
            rise -= 1
        bar += rise
    kept, ties = 0, count if keep_ties else wanted - above
    for i in range(count):
        document = leaders[np.uint64(kept)] = leaders[i]
        ties -= sums[document] == bar
        kept += sums[document] >= bar + (ties < 0)
    return kept, bar


@kernel()
def _gather(documents: Rows, index: Index, terms: int, cut: int, floor: Number, wanted: int, scratch: Scratch) -> int:
    """Sum the planned postings, and return how many leaders there are. Sums below the floor are an earlier query's.

    The leaders are all documents at or above a bar that only rises, so the sums never need to be scanned.
    """
    sums, leaders = scratch.sums, scratch.leaders
    most = 1e-300
    for i in range(terms):
        entry = scratch.entries[i]
        most += np.float64(documents.values[entry]) * index.heaviest[documents.columns[entry]]
    count, bar, limit = np.int64(0), floor + 1, 2 * wanted
    for i in range(terms):
        entry = scratch.entries[i]
        term = documents.columns[entry]
        points = np.float64(documents.values[entry]) * index.heaviest[term] / most * (POINTS - 1) * terms
        for tier in range(term * TIERS, term * TIERS + min(TIERS, cut - scratch.grades[i])):
            gain = 1 + int(points)
            points *= 1 / STEP
            for posting in range(index.starts[tier], index.starts[tier + 1]):
                document = index.documents[posting]
                before: Number = max(np.int64(sums[document]), floor)
                sums[document] = before + gain
                if np.uint64(bar - 1 - before) < np.uint64(gain):  # In one test: before < bar ≤ before + gain.
                    leaders[count] = document
                    count += 1
        if count > limit or i == terms - 1:
            count, bar = _raise_bar(count, bar, wanted, i < terms - 1, scratch)
            limit = count + 2 * wanted
    return int(count)


@kernel()
def _rescore(documents: Rows, count: int, itself: int, scratch: Scratch, found: Array, scores: Array) -> None:
    """Rank the leaders by their exact scores."""
    starts, leaders, ahead = documents.starts, scratch.leaders, 4
    for i in range(count):
        _prefetch(starts, leaders[i])
    for i in range(-ahead, count):
        if i + ahead < count:
            for entry in range(starts[leaders[i + ahead]], starts[leaders[i + ahead] + 1] + 15, 16):
                _prefetch(documents.columns, entry)
                _prefetch(documents.values, entry)
        if i >= 0 and leaders[i] != itself:
            score = np.float32(0)
            for entry in range(starts[leaders[i]], starts[leaders[i] + 1]):
                score += scratch.query[documents.columns[entry]] * documents.values[entry]
            if score >= scores[-1]:
                offer(np.int64(leaders[i]), score, found, scores, len(found))


@kernel()
def search(
    documents: Rows,
    index: Index,
    budget: int,
    wanted: int,
    scratch: Scratch,
    asked: Array,
    found: Array,
    scores: Array,
) -> None:
    """Fill a row of found and scores for each asked query, from about budget postings and the wanted leaders."""
    floor = np.int64(0)
    for row, query in enumerate(asked):
        terms, cut = _plan(documents, query, index, budget, scratch)
        if floor + terms * POINTS >= 2**16:
            scratch.sums[:] = 0
            floor = np.int64(0)
        count = _gather(documents, index, terms, cut, floor, wanted, scratch)
        floor += terms * POINTS
        for entry in range(documents.starts[query], documents.starts[query + 1]):
            scratch.query[documents.columns[entry]] = documents.values[entry]
        _rescore(documents, count, query, scratch, found[row], scores[row])
        for entry in range(documents.starts[query], documents.starts[query + 1]):
            scratch.query[documents.columns[entry]] = 0
