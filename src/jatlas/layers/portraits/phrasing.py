"""How journals phrase things: a linear discriminant over the commonest words, small ones too, and their pairs."""

from dataclasses import dataclass
from itertools import chain

import numpy as np
import polars as pl
from scipy import sparse

from jatlas.corpus.shards.texts import Texts
from jatlas.layers.layer import PHRASES
from jatlas.layers.portraits.rations import evenly, rationed
from jatlas.layers.text.profiles import tf_idf
from jatlas.layers.text.word_vectors import Vectors
from jatlas.matrices.entries import Numbers
from jatlas.matrices.network import Floats, Integers
from jatlas.matrices.rows import column_uses, reciprocal, scale
from jatlas.runtime.progress import progress
from jatlas.runtime.remembering import remembered
from jatlas.text.tallies import tally_pieces, tally_strings

MOST_PHRASES = 1_500
LEAST_ARTICLES = 10
"""A rarer phrase, or the pairs of words in a smaller journal, could give away the wording of one abstract."""
WORDS_IN_PAIRS = 1_000
SAMPLE = 6_000
"""Articles that choose the phrases and give their covariance."""
MOST_ARTICLES = 150_000
"""Beyond these, the largest journals are learned from a part of their articles."""
JOURNALS_AT_ONCE = 2_000
DECIMALS = 3
_WORDS = pl.col("piece").str.to_lowercase().str.replace_all(r"\d+", "0").str.extract_all(r"\w+|[^\w\s]")


def whole_texts(texts: pl.DataFrame) -> pl.Series:
    parts = [name for name in texts.columns if name in ("title", "abstract")]
    return texts.select(text=pl.concat_str(parts, separator=" ", ignore_nulls=True)).to_series()


@dataclass(frozen=True, eq=False)
class Phrasing:
    phrases: pl.DataFrame
    weights: Vectors
    """Journals by phrases."""
    distances: Floats
    """How far each journal lies from the mean article, by its weights."""
    sizes: Integers
    """The abstracts that were learned from."""

    @property
    def sure_distances(self) -> Floats:
        """Much of a small journal's distance is chance, and would keep it from ever being suggested."""
        return self.distances * self.sizes / (self.sizes + 1)


def no_phrasing(journals: int) -> Phrasing:
    return Phrasing(PHRASES.to_frame(), np.zeros((journals, 0), np.float32), *np.zeros((2, journals)))


def learn_phrasing(texts: Texts, members: sparse.csr_array, earlier: Phrasing | None = None) -> Phrasing:
    """`members` is journals by articles. Only the abstracts at hand are learned from; `earlier` speaks for the rest."""
    members = rationed(scale(members, columns=texts.has_abstract), MOST_ARTICLES)
    articles, sizes = members.indices, np.diff(members.indptr)
    if len(articles) < LEAST_ARTICLES:
        return earlier or no_phrasing(len(sizes))
    journals, sample = np.repeat(np.arange(len(sizes)), sizes), evenly(len(articles), SAMPLE)
    if earlier:
        phrases, vectors = earlier.phrases, phrase_vectors(texts.take(articles[sample]), earlier.phrases)
    else:
        phrases, counts = _commonest(whole_texts(texts.take(articles[sample])))
        vectors = tf_idf(counts, phrases["rarity"].to_numpy())

    def sums(places: Integers, vectors: sparse.csr_array) -> tuple[Integers, Vectors]:
        own, rows = np.unique(journals[places], return_inverse=True)
        averaging = sparse.csr_array((1 / sizes[journals[places]], (rows, np.arange(len(places)))))
        return own, (averaging @ vectors).astype(np.float32).toarray()

    rest, means = np.delete(np.arange(len(articles)), sample), np.zeros((len(sizes), len(phrases)), np.float32)
    further = texts.map(lambda places, part: sums(rest[places], phrase_vectors(part, phrases)), articles[rest])
    with progress("Counting phrases"):
        for own, more in chain([sums(sample, vectors)], further):
            means[own] += more
    within = vectors.astype(np.float32).toarray()
    usual = phrases["usual"].to_numpy() if earlier else within.mean(axis=0)
    within -= means[journals[sample]]
    means[sizes == 0] = usual
    is_pair = phrases["phrase"].str.contains(" ").to_numpy()
    means[np.ix_(sizes < LEAST_ARTICLES, is_pair)] = usual[is_pair]
    means -= usual
    overlaps = (earlier.weights * means).sum(axis=1) if earlier else None
    distances = _discriminate(means, within.T @ within / len(sample))
    learned = Phrasing(phrases.with_columns(usual=usual).cast(PHRASES), means, distances, sizes)
    return _blended(earlier, learned, overlaps) if earlier and overlaps is not None else learned


def _blended(old: Phrasing, new: Phrasing, overlaps: Floats) -> Phrasing:
    """As if learned from the abstracts of both. `overlaps` are the old weights times the new differences.

    The few abstracts of an update misjudge how far articles spread, so the new weights are scaled to the old.
    """
    lengths = [np.linalg.norm(each.weights[each.distances > 0], axis=1) for each in (old, new)]
    factor = np.median(lengths[0]) / np.median(lengths[1]) if all(map(len, lengths)) else 1
    sizes = old.sizes + new.sizes
    of_old, share = old.distances * old.sizes * reciprocal(sizes), new.sizes * reciprocal(sizes)
    of_new = factor * new.distances * share
    distances = np.sqrt((of_old**2 + of_new**2 + 2 * of_old * share * overlaps).clip(0))
    shares = (np.array([of_old, factor * of_new]) * reciprocal(distances)).astype(np.float32)[..., None]
    return Phrasing(old.phrases, (old.weights * shares[0] + new.weights * shares[1]).round(DECIMALS), distances, sizes)


def _discriminate(differences: Vectors, spread: Vectors) -> Floats:
    """Turn each journal's difference from the mean article into its weights, in place, and give its distance."""
    from scipy import linalg  # Slow to import, and a question needs none of it.

    # The mean variance is added to each, since the smallest are the least certain.
    factor = linalg.cho_factor(spread + np.eye(len(spread), dtype=np.float32) * (spread.diagonal().mean() + 1e-4))
    distances = np.zeros(len(differences))
    for start in range(0, len(differences), JOURNALS_AT_ONCE):
        rows = slice(start, start + JOURNALS_AT_ONCE)
        weights = linalg.cho_solve(factor, differences[rows].T).T
        distances[rows] = np.sqrt((weights * differences[rows]).sum(axis=1).clip(0))
        differences[rows] = (weights * reciprocal(distances[rows])[:, None]).round(DECIMALS)
    return distances


def phrase_vectors(texts: pl.DataFrame, phrases: pl.DataFrame) -> sparse.csr_array:
    """Texts by phrases, in rows of length 1."""
    if phrases.is_empty():
        return sparse.csr_array((len(texts), 0))
    words, running = _running_words(whole_texts(texts))
    known, columns = _phrasebook(phrases)
    counts = _counted(running, _codes(words, running, known), columns, len(phrases))
    return tf_idf(counts, phrases["rarity"].to_numpy())


@remembered
def _phrasebook(phrases: pl.DataFrame) -> tuple[dict[str, int], Integers]:
    known = _numbered(phrases["phrase"].str.split(" ").explode(empty_as_null=False).unique().sort())
    return known, _columns(phrases, known)


def _numbered(words: pl.Series) -> dict[str, int]:
    return {word: number for number, word in enumerate(words.to_list())}


def _commonest(texts: pl.Series) -> tuple[pl.DataFrame, sparse.csr_array]:
    """phrase and rarity, and the texts by those phrases."""
    words, running = _running_words(texts)
    ranked = pl.DataFrame({"word": words, "uses": column_uses(running)}).sort("uses", "word", descending=True)
    known = _numbered(ranked["word"].head(WORDS_IN_PAIRS))
    codes, base = _codes(words, running, known), len(known) + 2
    uses = np.bincount(codes.ravel(), minlength=base * base).reshape(base, base)
    uses[len(known)] = uses[:, len(known)] = 0
    frequent = np.flatnonzero(uses >= LEAST_ARTICLES)
    frequent = frequent[np.argsort(-uses.ravel()[frequent], kind="stable")[:MOST_PHRASES]]
    spelled = pl.Series([*known, None, None], dtype=pl.String)
    names = pl.concat_str(spelled[frequent // base], spelled[frequent % base], separator=" ", ignore_nulls=True)
    phrases = pl.select(phrase=names)
    counts = _counted(running, codes, _columns(phrases, known), len(phrases))
    articles = column_uses(counts)
    phrases = phrases.with_columns(rarity=np.sqrt(np.log(len(texts) / articles)) + 0.5)
    return phrases.filter(articles >= LEAST_ARTICLES), counts[:, articles >= LEAST_ARTICLES]


def _running_words(texts: pl.Series) -> tuple[pl.Series, sparse.csr_array]:
    """The distinct words and marks, and each text's in their order. All numbers are one word."""
    pieces, by_piece = tally_pieces(texts)
    words, of_piece = tally_strings(pieces.to_frame("piece").select(_WORDS).to_series())
    running = of_piece[by_piece.indices]
    return words, sparse.csr_array(
        (running.data, running.indices, running.indptr[by_piece.indptr]), (len(texts), len(words))
    )


def _codes(words: pl.Series, running: sparse.csr_array, known: dict[str, int]) -> Integers:
    """For each running word, the codes of it alone and with the next. After the known come any other word, and none."""
    other = len(known)
    numbers = np.array([known.get(word, other) for word in words.to_list()], np.int32)[running.indices]
    following = np.roll(numbers, -1)
    following[running.indptr[1:][np.diff(running.indptr) > 0] - 1] = other
    first = numbers * (other + 2)
    return np.column_stack([first + (other + 1), first + following])


def _columns(phrases: pl.DataFrame, known: dict[str, int]) -> Numbers:
    """The column of each code, or -1."""
    columns = np.full((len(known) + 2, len(known) + 2), -1, np.int32)
    for column, phrase in enumerate(phrases["phrase"]):
        first, _, second = phrase.partition(" ")
        columns[known[first], known.get(second, -1)] = column
    return columns.ravel()


def _counted(running: sparse.csr_array, codes: Integers, columns: Integers, phrases: int) -> sparse.csr_array:
    found = columns[codes.ravel()] + 1
    shape = running.shape[0], phrases + 1
    counts = sparse.csr_array((np.ones(len(found), np.int32), found, 2 * running.indptr), shape)[:, 1:].tocsc()
    counts.sum_duplicates()  # Quick, since turning the matrix has sorted it.
    return counts.tocsr()
