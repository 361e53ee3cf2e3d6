"""Compiled passes over the term counts of all articles, which are too large to copy."""

import numpy as np

from jatlas.layers.text.exact_kernel import Array
from jatlas.matrices.kernel_rows import Rows
from jatlas.runtime.compiling import kernel, trailing_zeros
from jatlas.text.counting import MOST_USES


@kernel()
def place_terms(words: Rows, term_of_word: Array, leads: Array, terms: Rows, uses: Array) -> None:
    """Write each row from its start in `terms`, where the words of one term add up. They stand side by side.

    Each word's count also goes to `uses`, whose second row is for the rows that lead.
    """
    for row in range(len(leads)):
        slot, last, tally = terms.starts[row], -1, uses[np.intp(leads[row])]
        for entry in range(words.starts[row], words.starts[row + 1]):
            word, count = words.columns[entry], words.values[entry]
            tally[word] += count
            if last >= 0 and term_of_word[word] != last:
                slot += np.uint64(1)
            last = terms.columns[slot] = term_of_word[word]
            terms.values[slot] = min(np.int64(terms.values[slot]) + count, MOST_USES)


@kernel()
def sum_articles(members: Rows, counts: Rows, of_count: Array, of_term: Array, unit: bool, sums: Rows) -> None:
    """For each row of members, the weighted sum of its articles.

    An entry counts by the product of two factors, and with `unit` each article is scaled to length 1.
    """
    totals, filled = np.zeros(len(of_term), np.float32), 0
    seen = np.zeros(len(of_term) // 64 + 1, np.int64)  # A bit for each term, which gives them in order without sorting.
    for row in range(len(members.starts) - 1):
        for member in range(members.starts[row], members.starts[row + 1]):
            article, weight = members.columns[member], members.values[member]
            entries = range(counts.starts[article], counts.starts[article + 1])
            if unit:
                squares = np.float32(0)
                for entry in entries:
                    squares += (of_count[counts.values[entry]] * of_term[counts.columns[entry]]) ** 2
                weight /= np.sqrt(max(squares, np.float32(1e-30)))
            for entry in entries:
                term = counts.columns[entry]
                value = weight * of_count[counts.values[entry]] * of_term[term]
                seen[term >> 6] |= np.int64(value > 0) << (term & 63)
                totals[term] += value
        for group in range(len(seen)):
            while seen[group]:
                found = 64 * group + trailing_zeros(seen[group])  # type: ignore[call-arg]
                sums.columns[filled], sums.values[filled], totals[found] = found, totals[found], 0
                filled += 1
                seen[group] &= seen[group] - 1
        sums.starts[row + 1] = filled


@kernel()
def add_vectors(counts: Rows, row_of_term: Array, vectors: Array, sums: Array) -> None:
    """Each article's sum of word vectors. A term without a vector has the row -1."""
    rows, times = np.zeros(len(vectors) + 4, np.int32), np.zeros(len(vectors) + 4, np.float32)
    for article in range(len(sums)):
        own, known = sums[article], 0
        for entry in range(counts.starts[article], counts.starts[article + 1]):
            rows[known], times[known] = row_of_term[counts.columns[entry]], counts.values[entry]
            known += rows[known] >= 0
        rows[known : known + 4], times[known : known + 4] = 0, 0
        for at in range(0, known, 4):  # Four at a time take half as long.
            a, b, c, d = vectors[rows[at]], vectors[rows[at + 1]], vectors[rows[at + 2]], vectors[rows[at + 3]]
            of_a, of_b, of_c, of_d = times[at], times[at + 1], times[at + 2], times[at + 3]
            for dimension in range(len(own)):
                own[dimension] += of_a * a[dimension] + of_b * b[dimension] + of_c * c[dimension] + of_d * d[dimension]


@kernel()
def add_contexts(holders: Rows, starts: Array, contexts: Array, first: int, together: Array) -> None:
    """For the terms from the first on: each article that holds one deals a weight of 1 out to its contexts.

    These are in order, and only those before the term get their share.
    """
    for row in range(len(together)):
        own, term = together[row], first + row
        for article in holders.columns[holders.starts[term] : holders.starts[term + 1]]:
            of_article = contexts[starts[article] : starts[article + 1]]
            share = np.float32(1 / max(1, len(of_article)))
            for context in of_article:
                if context >= term:
                    break
                own[context] += share
