"""Readable names: each journal's top terms, and a label for each community."""

import re
from collections.abc import Callable, Sequence

import numpy as np
import polars as pl
from scipy import sparse

from jatlas.analysis.mapping.communities import Communities
from jatlas.analysis.mapping.label_languages import language_notes
from jatlas.analysis.mapping.label_phrases import Phrases
from jatlas.analysis.mapping.label_words import FIELD, fields, is_telling, title_words, varied
from jatlas.identity.journals.title_case import readable_names
from jatlas.layers.layer import LayeredCorpus
from jatlas.layers.text.terms import count_known
from jatlas.matrices.entries import as_sparse, by_entry, with_values
from jatlas.matrices.links import within_groups
from jatlas.matrices.network import Floats, Integers, Network
from jatlas.matrices.ranking import strongest, strongest_names
from jatlas.matrices.rows import column_uses, reciprocal, scale
from jatlas.runtime.workers import LOCAL

Weights = Callable[[Integers], sparse.csr_array]
"""Gives the rows of some journals, by phrases or by terms. Those of all would be too large."""

TERMS, CENTRAL, IN_LABEL = 10, 5, 3
CANDIDATES = 25
OWN_WORDS = 3
JOURNALS_AT_ONCE = 100
COHESION, COHESION_IN_SEARCH = 1.5, 1.2
"""Terms can label a community whose journals write so many times more like each other than like the rest. In a search
for a topic, where most journals have an article or two, all write alike to begin with."""


def journal_terms(layered: LayeredCorpus, phrases: Phrases) -> pl.Series:
    """For each mapped journal, a list of the phrases that set it apart."""
    mapped = len(phrases.articles)
    typical = np.sqrt(_summed_squares(phrases.weights, np.ones(mapped)) / mapped)

    def best(journals: Integers) -> sparse.csr_array:
        scores = phrases.weights(journals)
        # A phrase of a single article says little about a journal.
        trust = (1 - 0.9 / phrases.uses[journals].data.astype(float)).clip(0)
        return strongest(with_values(scores, (scores.data - typical[scores.indices]).clip(0) * trust), CANDIDATES)

    by_phrase = sparse.vstack(list(LOCAL.map(best, _blocks(np.arange(mapped)), "Describing journals")), "csr")
    terms = _named(by_phrase, _telling(layered), layered, phrases)
    return pl.Series("terms", terms, pl.List(pl.String))


def community_table(
    layered: LayeredCorpus, network: Network, communities: Communities, phrases: Phrases
) -> pl.DataFrame:
    """community, label, journals, articles, linked, terms, central, renamed: a row for each community."""
    membership, mapped = communities.membership, len(network)
    members = sparse.csr_array((np.ones(mapped), (membership - 1, np.arange(mapped))))
    centrality = within_groups(network.matrix, membership)
    central = strongest_names(scale(members, columns=centrality + 1e-300), pl.Series(network.labels), CENTRAL)
    journals = pl.DataFrame({"community": membership, "title": network.labels})
    articles, profiles = phrases.articles, _telling(layered)
    by_phrase = _distinctive(phrases.weights, members, articles)
    by_term = _distinctive(profiles.sqrt().__getitem__, members, articles)
    by_phrase += OWN_WORDS * by_phrase * _in_own_words(by_term, layered, phrases)
    terms = _named(by_phrase, by_term, layered, phrases)
    named = fields(title_words(journals), mapped, phrases.given.str.to_lowercase())
    is_cohesive = _cohesion(profiles, members) >= (COHESION_IN_SEARCH if np.median(articles) <= 2 else COHESION)
    parts = [
        varied([*_borne_out(named.get(number, []), own, phrases), *own * cohesive], TERMS)
        for number, (own, cohesive) in enumerate(zip(terms, is_cohesive.tolist(), strict=True), 1)
    ]
    given, short = layered.corpus.journals["journal", "abbreviation"].head(mapped)
    shown = dict(zip(given, readable_names(given.to_list(), short.to_list()), strict=True))
    titles = [[shown[title][0] for title in each] for each in central.to_list()]
    return pl.DataFrame(
        {
            "community": np.arange(1, len(central) + 1),
            "label": _labels(parts, titles, language_notes(layered, journals)),
            "journals": np.bincount(membership)[1:],
            "articles": (members @ layered.corpus.journals["articles"].head(mapped).to_numpy()).astype(np.int64),
            "linked": np.arange(len(central)) < communities.count,
            "terms": pl.Series(terms, dtype=pl.List(pl.String)),
            "central": central,
            "renamed": False,
        }
    )


def _labels(parts: Sequence[list[str]], central: Sequence[list[str]], languages: dict[int, str]) -> list[str]:
    """Each community takes its first label that no earlier one has taken. A journal alone goes by its title."""
    labels: dict[str, None] = {}
    for number, (topics, titles) in enumerate(zip(parts, central, strict=True), 1):
        options = [titles[0]]
        if len(titles) > 1:
            told = [", ".join(topics[:n]) for n in (IN_LABEL, IN_LABEL + 1) if len(topics) > 1]
            opening = f"in {languages[number]}: " if number in languages else ""
            options = [_capitalised(opening + label) for label in (*told, f"around {titles[0]}")]
        labels[next((option for option in options if option not in labels), f"{options[-1]} ({number})")] = None
    return list(labels)


def _borne_out(names: list[str], terms: list[str], phrases: Phrases) -> list[str]:
    """The fields, and of the other words of journals' titles, such as "heart" or "Asia", those that the terms have."""
    in_terms = " ".join(terms).lower()
    kept = (name for name in names if re.search(FIELD, name) or " " in name or name in in_terms)
    # Articles mostly name a field within the name of a society, and so with a capital.
    return [name if re.search(FIELD, name) else phrases.spelled(name) for name in kept]


def _in_own_words(by_term: sparse.csr_array, layered: LayeredCorpus, phrases: Phrases) -> sparse.csr_array:
    """Communities by phrases, up to 1: how far the phrase holds the community's terms, such as "dental"."""
    words = count_known(phrases.given.to_frame("abstract"), layered.terms.vocabulary).sign()
    relative = scale(by_term, reciprocal(by_term.max(axis=1).toarray() if by_term.nnz else np.zeros(by_term.shape[0])))
    return (relative @ words.T).minimum(1)


def _capitalised(label: str) -> str:
    """A first word such as mRNA stays as it is."""
    return label[0].upper() + label[1:] if label.split()[0].islower() else label


def _named(
    by_phrase: sparse.csr_array, by_term: sparse.csr_array, layered: LayeredCorpus, phrases: Phrases
) -> list[list[str]]:
    """The strongest phrases of each row. Bare terms may be verbs or fragments, so they serve only for want of these."""
    best = strongest_names(by_phrase, phrases.given, CANDIDATES).to_list()
    wanting = np.flatnonzero([len(own) < IN_LABEL for own in best])
    spare = strongest_names(by_term[wanting], layered.terms.vocabulary["word"], CANDIDATES).to_list()
    for row, words in zip(wanting, spare, strict=True):
        best[row] += words
    chosen = [varied(own, TERMS) for own in best]
    spellings = {phrase: phrases.spelled(phrase) for phrase in set().union(*chosen)}
    return [[spellings[phrase] for phrase in each] for each in chosen]


def _telling(layered: LayeredCorpus) -> sparse.csr_array:
    """The mapped journals' profiles, without the terms that would tell a reader nothing."""
    profiles = layered.profiles[: len(layered.corpus.mapped)]
    telling = column_uses(profiles) > 0
    telling[telling] = layered.terms.vocabulary.filter(telling).select(is_telling(pl.col("word"))).to_series()
    return scale(profiles, columns=telling)


def _distinctive(weights: Weights, members: sparse.csr_array, articles: Integers) -> sparse.csr_array:
    """Communities by phrases. A phrase counts for its weight in the members, and for being in many and in few others.

    Larger journals weigh more, since what a small one has is partly chance. The journal that has most of a phrase is
    left out, so that none speaks for its community alone.
    """
    sizes = np.sqrt(articles)
    everyones = reciprocal(_summed_squares(weights, sizes))

    def of_community(journals: Integers) -> sparse.csr_array:
        total, largest, squares, holders = np.zeros((4, len(everyones)))
        for block in _blocks(journals):
            rows = weights(block)
            total += sizes[block] @ rows
            np.maximum.at(largest, rows.indices, rows.data * by_entry(rows, sizes[block]))
            squares += sizes[block] @ with_values(rows, rows.data**2)
            holders += sizes[block] @ with_values(rows, np.sign(rows.data))
        size = sizes[journals].sum()
        # What the community has of it, beyond its share of everything.
        excess = (squares * everyones - (size / max(sizes.sum(), 1)) ** 0.8).clip(0)
        return as_sparse(((total - largest).clip(0) * np.sqrt(excess) * holders / (size or 1))[None])

    communities = np.split(members.indices, members.indptr[1:-1])
    return sparse.vstack(list(LOCAL.map(of_community, communities, "Naming communities")), "csr")


def _summed_squares(weights: Weights, factors: Floats) -> Floats:
    """For each column, over all journals, each of which counts by its factor."""

    def of_block(journals: Integers) -> Floats:
        rows = weights(journals)
        return np.asarray(factors[journals] @ with_values(rows, rows.data**2))

    return np.asarray(sum(LOCAL.map(of_block, _blocks(np.arange(len(factors))), "Weighing terms")))


def _blocks(journals: Integers) -> list[Integers]:
    return np.split(journals, range(JOURNALS_AT_ONCE, len(journals), JOURNALS_AT_ONCE))


def _cohesion(profiles: sparse.csr_array, members: sparse.csr_array) -> Floats:
    """The mean likeness of two journals in each community, over that of one in it and one outside."""
    sums, sizes = members @ profiles, members.sum(axis=1)
    squares = sums.power(2).sum(axis=1)
    within = (squares - members @ profiles.power(2).sum(axis=1)) * reciprocal(sizes * (sizes - 1))
    across = (sums @ profiles.sum(axis=0) - squares) * reciprocal(sizes * (sizes.sum() - sizes))
    return np.asarray(within / across.clip(1e-9))
