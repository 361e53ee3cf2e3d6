"""Tell the language of journals by their commonest words, so that a label can say when language unites them."""

import numpy as np
import polars as pl

from jatlas.layers.layer import LayeredCorpus
from jatlas.layers.similarity import tally
from jatlas.layers.text.journal_sums import ARTICLES_AT_ONCE
from jatlas.layers.text.languages import WESTERN_WORDS
from jatlas.matrices.network import Integers
from jatlas.runtime.workers import LOCAL
from jatlas.text.words import stems

_IN_JOURNAL_TITLES = {
    "Portuguese": "brasileira brasileiros portuguesa arquivos cadernos",
    "Spanish": "revista anales archivos actas boletin gaceta espanola espanolas",
    "German": "zeitschrift archiv wochenschrift zentralblatt monatsschrift fortschritte fur und der die das deutsche",
    "French": "revue annales cahiers presse semaine francais francaise francaises comptes et des du",
    "Italian": "rivista giornale minerva annali archivio bollettino italiana italiano",
    "Dutch": "tijdschrift nederlands",
    "Russian": "zhurnal vestnik voprosy arkhiv biulleten problemy sovetskaia meditsina i",
    "Polish": "polski polska polskie przeglad wiadomosci",
    "Japanese": "zasshi gakkai nihon nippon rinsho",
    "Chinese": "zhonghua zhongguo zhi xue",
}
_SCRIPTS = {"Japanese": r"\p{Hiragana}", "Chinese": r"\p{Han}{2}", "Korean": r"\p{Hangul}"}
"""The first that a title has counts, since Japanese has Han characters too."""
FUNCTION_WORDS = frozenset(" ".join(WESTERN_WORDS.values()).split())
FOREIGN = "languages other than English"
MOST, NEARLY_ALL = 0.6, 0.8
"""The share that one language must have, or several together."""
ARTICLES_READ = 100_000
SIGNS = 2
"""A text needs so many different function words of a language, since English has "de novo" and "et al."."""


def language_notes(layered: LayeredCorpus, journals: pl.DataFrame) -> dict[int, str]:
    """By community, the language of most of its journals, where that is neither English nor that of the whole map.

    `journals` has the community and title of the mapped ones.
    """
    language, title, share = pl.col("language"), pl.col("title"), pl.col("share")
    journals = journals.select("community", hinted=_hinted(title)).with_row_index("journal_id")
    step = 1 + len(layered.corpus.articles) // ARTICLES_READ
    articles = layered.corpus.articles[::step].select("journal_id", "title", language=_of_texts(layered, step))
    # PubMed puts a translated title into brackets. Only the journal's own title then hints at the language.
    translated = pl.when(title.str.contains(r"^\[.*\]\.?$")).then("hinted")
    scripts = (pl.when(title.str.contains(script)).then(pl.lit(name)) for name, script in _SCRIPTS.items())
    shares = (
        articles.lazy()
        .join(journals.lazy(), on="journal_id")
        .group_by("community", "journal_id", language=pl.coalesce(translated, *scripts, language))
        .len("share")
        .collect(engine="streaming")
        .with_columns(share / share.sum().over("journal_id"))
        .with_columns(is_usual=share.sum().over("language") > share.sum() / 2)
        .with_columns(share / share.sum().over("community"))
        .filter(language != "English", ~pl.col("is_usual"))
        .group_by("community", "language")
        .agg(share.sum())
    )
    note = pl.when(share.max() > MOST).then(language.sort_by(share).last())
    notes = shares.group_by("community").agg(note.when(share.sum() > NEARLY_ALL).then(pl.lit(FOREIGN)))
    return dict(notes.drop_nulls().rows())


def _of_texts(layered: LayeredCorpus, step: int) -> pl.Series:
    """For one in so many articles, the language of which it has most function words."""
    signs = [(term, n) for n, listed in enumerate(WESTERN_WORDS.values()) for term in stems(listed.split())]
    table = pl.DataFrame(signs, ["term", "language"], orient="row").filter(pl.col("term").str.len_chars() > 1)
    vocabulary = layered.terms.vocabulary.with_row_index("term_id")
    table = vocabulary.filter(~pl.col("is_mesh")).join(table.unique(), on="term").with_row_index("sign")
    counts, terms = layered.terms.counts, table["term_id"].to_numpy()
    of_languages = tally(table, "sign", "language", (len(table), len(WESTERN_WORDS)))

    def told(start: int) -> Integers:
        found = (counts[start : start + step * ARTICLES_AT_ONCE : step][:, terms].sign() @ of_languages).toarray()
        return np.where(found.max(1) >= SIGNS, found.argmax(1), -1)

    blocks = LOCAL.map(told, range(0, max(1, counts.shape[0]), step * ARTICLES_AT_ONCE), "Telling languages")
    return pl.Series([*WESTERN_WORDS, "English"]).gather(np.concatenate(list(blocks)))


def _hinted(title: pl.Expr) -> pl.Expr:
    plain = title.str.normalize("NFD").str.replace_all(r"\p{M}", "").str.to_lowercase()
    hints = (
        pl.when(plain.str.contains(rf"\b({'|'.join(words.split())})\b")).then(pl.lit(language))
        for language, words in _IN_JOURNAL_TITLES.items()
    )
    return pl.coalesce(*hints, pl.lit(FOREIGN))
