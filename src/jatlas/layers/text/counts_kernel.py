"""Compiled passes over the term counts of all articles, which are too large to copy."""

import numpy as np

from jatlas.layers.text.exact_kernel import Array, Rows
from jatlas.runtime.compiling import kernel
from jatlas.text.counting import MOST_USES


@kernel()
def place_terms(words: Rows, term_of_word: Array, leads: Array, terms: Rows, votes: Array, uses: Array) -> None:
    """Write each row from its start in `terms`, where the words of one term add up. They stand side by side.

    Each word's count also goes to its uses, and to its votes if the row leads.
    """
    for row in range(len(leads)):
        slot, last = terms.starts[row], -1
        for entry in range(words.starts[row], words.starts[row + 1]):
            word, count = words.columns[entry], words.values[entry]
            uses[word] += count
            votes[word] += count * leads[row]
            if last >= 0 and term_of_word[word] != last:
                slot += np.uint64(1)
            last = terms.columns[slot] = term_of_word[word]
            terms.values[slot] = min(np.int64(terms.values[slot]) + count, MOST_USES)


@kernel()
def sum_articles(members: Rows, counts: Rows, of_count: Array, of_term: Array, unit: bool, sums: Rows) -> None:
    """For each row of members, the weighted sum of its articles, in no order of terms.

    An entry counts by the product of two factors, and with `unit` each article is scaled to length 1.
    """
    totals, filled = np.zeros(len(of_term), np.float32), 0
    for row in range(len(members.starts) - 1):
        first = filled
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
                sums.columns[filled] = term
                filled += (totals[term] == 0) & (value > 0)
                totals[term] += value
        for place in range(first, filled):
            sums.values[place], totals[sums.columns[place]] = totals[sums.columns[place]], 0
        sums.starts[row + 1] = filled


@kernel()
def add_vectors(counts: Rows, row_of_term: Array, vectors: Array, sums: Array) -> None:
    """Each article's sum of word vectors. A term without a vector has the row -1."""
    for article in range(len(sums)):
        own = sums[article]
        for entry in range(counts.starts[article], counts.starts[article + 1]):
            row = row_of_term[counts.columns[entry]]
            if row >= 0:
                vector, count = vectors[row], np.float32(counts.values[entry])
                for dimension in range(len(own)):
                    own[dimension] += count * vector[dimension]


@kernel()
def add_contexts(holders: Rows, contexts: Rows, first: int, together: Array) -> None:
    """For the terms from the first on, the sum of the contexts of the articles that hold each."""
    for row in range(len(together)):
        own = together[row]
        for holder in range(holders.starts[first + row], holders.starts[first + row + 1]):
            article = holders.columns[holder]
            for entry in range(contexts.starts[article], contexts.starts[article + 1]):
                own[contexts.columns[entry]] += contexts.values[entry]
