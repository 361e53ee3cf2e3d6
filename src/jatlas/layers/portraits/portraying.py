"""Learn the portraits of the mapped journals."""

from functools import partial

import numpy as np
import polars as pl
from scipy import sparse

from jatlas.corpus.article_order import journals_of
from jatlas.corpus.shards.texts import Texts
from jatlas.corpus.tables import Corpus
from jatlas.layers.earlier import Earlier
from jatlas.layers.layer import LANGUAGES, PORTRAYED_JOURNALS, PORTRAYED_TERMS, SIGNS_OF_FIT, Portraits, Terms
from jatlas.layers.portraits.belonging import Sample, sampled, signs_of_fit
from jatlas.layers.portraits.likeness import Asked
from jatlas.layers.portraits.phrasing import Phrasing, learn_phrasing, no_phrasing, phrase_vectors, whole_texts
from jatlas.layers.portraits.rations import evenly, ration
from jatlas.layers.text.journal_sums import journal_blocks, term_uses
from jatlas.layers.text.languages import languages_of
from jatlas.layers.text.profiles import articles_of
from jatlas.layers.text.terms import count_known
from jatlas.matrices.blocks import spans, stacked
from jatlas.matrices.entries import Numbers
from jatlas.matrices.network import Floats, Integers
from jatlas.matrices.ranking import strongest
from jatlas.matrices.rows import scale
from jatlas.runtime.deferring import Later
from jatlas.runtime.remembering import remembered
from jatlas.runtime.workers import LOCAL, together

MOST_TERMS, MOST_USES = 5_000, 20_000_000
"""Of one journal, and of all together. The largest journals lose their rarest terms."""
ABSTRACT_TERMS = 30, 400
"""Between these lengths a text is taken for a title with an abstract, whose length journals prescribe."""
PRIOR_ABSTRACTS = 5
TRIAL_ARTICLES = 5_000
"""So many are tried as manuscripts, each on all the others. With fewer, the worst 2% are much a matter of chance."""
LANGUAGE_ARTICLES = 1_000


def portray(corpus: Corpus, terms: Terms, texts: Texts | None, earlier: Earlier | None = None) -> Portraits:
    """An atlas keeps no abstracts. What needs them is taken from the earlier portraits, or else done without."""
    members = articles_of(corpus)[: len(corpus.mapped)]
    before = earlier.layered.portraits if earlier else None
    articles = sampled(corpus)
    places = evenly(len(articles), TRIAL_ARTICLES)
    is_new = texts.is_new[articles] if texts and before else np.ones(len(articles), bool)
    new = places[is_new[places]]

    def learn() -> Phrasing:
        if not texts:
            return no_phrasing(members.shape[0])
        known = _earlier_phrasing(earlier, before, members, texts) if earlier and before else None
        return learn_phrasing(texts, members, known)

    learnt, sample = Later(learn), terms.counts[articles]
    trials, languages = together(learnt.get, partial(_tried, corpus, terms, texts, learnt, sample, new))[1]
    phrasing = learnt.get()
    uses, rarities = _uses(terms.counts, members)
    length, variance = _usual_lengths(lengths_of(terms.counts, terms.vocabulary), members)
    journals = pl.DataFrame(
        {
            "terms": uses.sum(axis=1, dtype=float),
            "norm": np.sqrt(uses.power(2) @ (rarities**2).astype(np.float32)),
            "length": length,
            "length_variance": variance,
            "distance": phrasing.sure_distances,
        }
    ).with_columns(phrasing=pl.Series(phrasing.weights) if len(phrasing.phrases) else [])

    if before:
        old = len(places) - len(new)
        kept = len(before.trials) * old // max(1, min(TRIAL_ARTICLES, int((~is_new).sum())))
        trials = pl.concat([before.trials[evenly(len(before.trials), kept)], trials])
        languages = pl.concat([before.languages.with_columns(pl.col("share") * old), languages])
    languages = languages.group_by("language").sum().with_columns(pl.col("share") / pl.sum("share"))
    return Portraits(
        uses.astype(np.uint32).T.tocsr(),
        sample,
        pl.DataFrame({"rarity": rarities}).cast(PORTRAYED_TERMS),
        journals.cast(PORTRAYED_JOURNALS),
        phrasing.phrases,
        trials,
        languages.filter(pl.col("share") > 0).sort("share", "language", descending=True),
    )


def _earlier_phrasing(earlier: Earlier, before: Portraits, members: sparse.csr_array, texts: Texts) -> Phrasing | None:
    if before.phrases.is_empty():
        return None
    rows = earlier.rows(members.shape[0], len(before.journals))
    weights = before.journals["phrasing"].list.to_array(len(before.phrases)).to_numpy()[rows]
    distances = np.where(rows < 0, 0, before.journals["distance"].to_numpy()[rows])
    sizes = (members @ (texts.had_abstract & ~texts.is_new)).astype(np.int64) * (distances > 0)
    return Phrasing(before.phrases, weights * (sizes > 0)[:, None], distances * (sizes + 1) / sizes.clip(1), sizes)


def _tried(
    corpus: Corpus, terms: Terms, texts: Texts | None, learnt: Later[Phrasing], used: sparse.csr_array, places: Integers
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The signs of fit of these articles of the sample, with and without their abstracts; and their languages.

    `used` are the terms of the whole sample.
    """
    sample, tried = Sample(journals_of(corpus, sampled(corpus)), used), sampled(corpus)[places]
    titles = corpus.articles.select("title")[tried]
    written = texts.take(tried) if texts else titles.with_columns(keywords=None)
    # Taking the headings and keywords from all that an article has is quicker than counting its abstract again.
    counted = count_known(pl.concat([titles, written.select("keywords")], how="diagonal"), terms.vocabulary)
    bare, of_keywords = counted[: len(tried)], counted[len(tried) :]
    whole = (scale(used[places], columns=_is_word(terms.vocabulary)) - of_keywords).maximum(0)
    is_longer = whole.sum(axis=1) > bare.sum(axis=1)
    counts = sparse.vstack([bare, whole[is_longer]], "csr")
    phrases = phrase_vectors(pl.concat([titles, written.filter(is_longer)], how="diagonal"), learnt.get().phrases)
    asked = Asked(counts, counts[:, :0], phrases)
    own = np.append(places, places[is_longer])
    trials = signs_of_fit(sample, asked, own) if counts.nnz else SIGNS_OF_FIT.to_frame()
    return trials.filter(pl.col("terms") > 0), _languages(written)


def _languages(texts: pl.DataFrame) -> pl.DataFrame:
    """About how many of the texts are in each."""
    read = texts[evenly(len(texts), LANGUAGE_ARTICLES)]
    counts = languages_of(whole_texts(read)).drop_nulls().value_counts(name="share")
    return counts.cast(LANGUAGES).with_columns(pl.col("share") * len(texts) / max(1, len(read)))


def lengths_of(counts: sparse.csr_array, vocabulary: pl.DataFrame) -> Floats:
    """The logarithm of each text's number of terms, or NaN where that is not the length of an abstract."""
    lengths = np.concatenate([counts[rows] @ _is_word(vocabulary) for rows in spans(counts.shape[0], counts.nnz)])
    return np.log(
        np.where((lengths >= ABSTRACT_TERMS[0]) & (lengths <= ABSTRACT_TERMS[1]), lengths, np.nan), dtype=float
    )


@remembered
def _is_word(vocabulary: pl.DataFrame) -> Numbers:
    return (~vocabulary["is_mesh"].to_numpy()).astype(np.float32)


def _uses(counts: sparse.csr_array, members: sparse.csr_array) -> tuple[sparse.csr_array, Floats]:
    """Journals by terms, in articles; and each term's rarity."""
    most = min(MOST_TERMS, ration(members @ np.diff(counts.indptr), MOST_USES))

    def count(journals: Integers) -> tuple[sparse.csr_array, Floats]:
        uses = term_uses(members[journals], counts)
        return strongest(uses, most), uses.sum(axis=0, dtype=float)

    blocks, articles = [], np.zeros(counts.shape[1])
    for uses, sums in LOCAL.map(count, journal_blocks(members), "Counting the journals' terms"):
        blocks.append(uses)
        articles += sums
    return stacked(blocks, counts.shape[1], np.float32), np.log((members.nnz + 1) / articles.clip(1))


def _usual_lengths(lengths: Floats, members: sparse.csr_array) -> tuple[Floats, Floats]:
    """Each journal's mean and variance, drawn towards those of all."""
    is_abstract = ~np.isnan(lengths)
    usual, spread = (lengths[is_abstract].mean(), lengths[is_abstract].var() + 1e-3) if is_abstract.any() else (0, 1)
    deviations = np.nan_to_num(lengths - usual)
    abstracts = members @ is_abstract.astype(float)
    means = members @ deviations / (abstracts + 1)
    squares = members @ deviations**2 - abstracts * means**2
    return usual + means, (squares + PRIOR_ABSTRACTS * spread) / (abstracts + PRIOR_ABSTRACTS)
