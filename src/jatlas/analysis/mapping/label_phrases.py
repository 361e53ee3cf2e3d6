"""The phrases that can name a subject: keywords, MeSH headings, and what stands by itself in the titles of articles."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl
from scipy import sparse

from jatlas.analysis.mapping.label_spelling import Spelling
from jatlas.analysis.mapping.label_words import ADJECTIVE, BREAKS, EMPTY, HALVES, LINKS, words_of
from jatlas.layers.layer import LayeredCorpus
from jatlas.layers.similarity import tally
from jatlas.layers.text.journal_sums import journal_blocks, term_uses
from jatlas.layers.text.profiles import texts_of
from jatlas.matrices.blocks import stacked
from jatlas.matrices.entries import by_entry, with_values
from jatlas.matrices.network import Floats, Integers
from jatlas.runtime.workers import LOCAL
from jatlas.text.boilerplate import bare_title

TITLES_READ = 50_000
"""Article titles enough to learn which phrases there are, and how they are written."""
LONGEST = 3
ALONE = 0.1
"""A phrase of titles must stand by itself in this share of its uses, as "monetary policy" does and "monetary" not."""
ENDING = 0.25
"""What ends a phrase of the titles less often than this only qualifies other words, as "bronze" does "age"."""
IN_ABSTRACT = 0.2
"""What a mention anywhere in the text counts, against one in the title, keywords or headings."""
PAIR_BONUS = 0.3
_OPENERS = "of in on for with from and de del en des der von".split()  # noqa: SIM905
_CLOSERS = "of in on for with from by at during after among en".split()  # noqa: SIM905


@dataclass(frozen=True, eq=False)
class Phrases:
    given: pl.Series
    uses: sparse.csr_array
    """Mapped journals by phrases: about how many articles have the phrase."""
    articles: Integers
    """For each mapped journal, the number of articles that tell what it is about."""
    spelled: Spelling

    def weights(self, journals: Integers) -> sparse.csr_array:
        """These journals by phrases: the root of the share of articles. The entries stand as in `uses[journals]`."""
        uses = self.uses[journals]
        shares = uses.data * by_entry(uses, 1 / self.articles[journals].clip(1))
        return with_values(uses, np.sqrt(shares) * self._bonus[uses.indices])

    @cached_property
    def _bonus(self) -> Floats:
        """Two words say more than one, and three are narrow."""
        return np.asarray(1 + PAIR_BONUS * (self.given.str.count_matches(" ") == 1).to_numpy())


def find_phrases(layered: LayeredCorpus) -> Phrases:
    members = texts_of(layered.corpus)[: len(layered.corpus.mapped)]
    read = np.flatnonzero(np.bincount(members.indices))
    read = read[:: 1 + len(read) // TITLES_READ]
    words = words_of(layered.corpus.articles[read].select("journal_id", bare_title(pl.col("title"))))
    keywords = _distinct(layered.keywords)
    # A keyword such as "Climate change" shows its capitals as a title in sentence case does.
    capitalised = keywords.select(title=pl.col("given").unique()).filter(pl.col("title").str.contains(r"^\p{Lu}.* "))
    spelled, runs = Spelling(words, words_of(capitalised.sort("title"))), _runs(words)
    terms = layered.terms.vocabulary.with_row_index("term_id").with_columns(given=_uninverted(pl.col("word")))
    terms = terms.with_columns(key=_key(pl.col("given")))
    phrases = _chosen(runs, keywords, terms)

    def numbered(table: pl.DataFrame, *columns: str) -> pl.DataFrame:
        return table.select("key", *columns).join(phrases.select("key", "phrase"), on="key").drop("key")

    in_titles = members[:, read] @ tally(numbered(runs, "row"), "row", "phrase", (len(read), len(phrases))).sign()
    in_keywords = layered.keywords.lazy().join(numbered(keywords, "keyword").lazy(), on="keyword").drop("keyword")
    written_out = in_titles.maximum(tally(in_keywords.collect(), "journal_id", "phrase", in_titles.shape, "articles"))
    uses = _uses(members, layered.terms.counts, numbered(terms, "term_id", "is_mesh"), written_out)
    return Phrases(phrases["given"], uses, np.diff(members.indptr).astype(np.int64), spelled)


def _distinct(keywords: pl.DataFrame) -> pl.DataFrame:
    """keyword, articles, first and last (of the journals that have it), given, key."""
    journal = pl.col("journal_id")
    distinct = keywords.lazy().group_by("keyword").agg(pl.sum("articles"), first=journal.min(), last=journal.max())
    distinct = distinct.with_columns(given=pl.col("keyword").str.replace(r" \(.*\)$", ""))
    return distinct.with_columns(key=_key(pl.col("given"))).collect()


def _chosen(runs: pl.DataFrame, keywords: pl.DataFrame, terms: pl.DataFrame) -> pl.DataFrame:
    """The phrases, each in its usual form: phrase (a number), key, given."""
    journal = pl.col("journal_id")
    # A keyword may be an adjective, while a heading or a phrase that stands by itself seldom is.
    in_titles = runs.group_by("key").agg(pl.len(), pl.mean("ends", "alone"))
    modifiers = in_titles.filter(pl.col("len") > 2, pl.col("ends") < ENDING)
    nouns = keywords.filter(~pl.col("key").str.contains(rf"{ADJECTIVE}|[^e]ed$")).join(modifiers, on="key", how="anti")
    nouns = nouns.filter(((pl.min("first") < pl.max("last")) | (pl.sum("articles") > 2)).over("key"))
    headings = terms.filter("is_mesh").with_columns(articles=1)
    alone = runs.filter("alone").join(in_titles.filter(pl.col("alone") >= ALONE), on="key", how="semi")
    alone = alone.filter((journal.min() < journal.max()).over("key")).join(modifiers, on="key", how="anti")
    columns = pl.col("key", "given"), pl.col("articles").cast(pl.Int64)
    forms = pl.concat(each.select(columns) for each in (nouns, headings, alone.with_columns(articles=1)))
    forms = forms.group_by("key", "given").sum().filter(_is_fit(pl.col("given")))
    # Web of Science's own keywords come in capitals, and with hyphens where nobody writes one.
    is_written = pl.col("given").str.contains(r"\p{Ll}")
    forms = forms.sort("key", is_written, "articles", "given", descending=[False, True, True, True])
    return forms.unique("key", keep="first", maintain_order=True).with_row_index("phrase")


def _uses(
    members: sparse.csr_array, counts: sparse.csr_array, terms: pl.DataFrame, written_out: sparse.csr_array
) -> sparse.csr_array:
    """Journals by phrases: those `written_out` in titles or keywords, or else what the terms that are phrases tell."""
    weighted = terms.with_row_index("place").with_columns(weight=pl.when("is_mesh").then(1).otherwise(IN_ABSTRACT))
    to_phrases = tally(weighted, "place", "phrase", (len(terms), written_out.shape[1]), "weight")

    def of_block(journals: Integers) -> sparse.csr_array:
        in_terms = term_uses(members[journals], counts, terms["term_id"].to_numpy()) @ to_phrases
        in_terms.sort_indices()
        return written_out[journals].sorted_indices().maximum(in_terms)

    blocks = LOCAL.map(of_block, journal_blocks(members), "Counting phrases")
    return stacked(blocks, written_out.shape[1], np.float32)


def _runs(words: pl.DataFrame) -> pl.DataFrame:
    """The runs of up to three words between stop words: row, journal_id, given, key, ends (a phrase), alone."""
    word, joined = pl.col("word"), pl.col("pair").is_not_null()
    is_first = pl.col("row").ne_missing(pl.col("row").shift())
    before = pl.when(word.shift().is_in(["the", "a", "an"])).then(word.shift(2)).otherwise(word.shift())
    hyphened = pl.col("pair").str.contains("-", literal=True).fill_null(False)
    words = words.with_columns(
        usable=~word.is_in(BREAKS),
        opens=(is_first | before.is_in(_OPENERS)) & ~hyphened.shift(fill_value=False),
        closes=(~joined & word.shift(-1).ne_missing("s")) | (word.shift(-1).is_in(_CLOSERS) & ~hyphened),
        piece=pl.col("written") + pl.when(hyphened).then(pl.lit("-")).otherwise(pl.lit(" ")),
        joined=joined,
    )
    words = words.with_columns(ends=pl.col("closes") | word.shift(-1).is_in(LINKS - {"s"}))
    runs = []
    for length in range(1, LONGEST + 1):
        whole = [pl.col("usable").shift(-i) for i in range(length)]
        whole += [pl.col("joined").shift(-i) for i in range(length - 1)]
        given = pl.concat_str(pl.col("piece").shift(-i) for i in range(length)).str.strip_chars_end(" -")
        alone = (pl.col("opens") & pl.col("closes").shift(1 - length)).fill_null(False)
        run = words.select("row", "journal_id", pl.col("ends").shift(1 - length), given=given, alone=alone)
        runs.append(run.filter(words.select(pl.all_horizontal(whole)).to_series()))
    found = pl.concat(runs).with_columns(key=_key(pl.col("given")))
    return found.with_columns(pl.col("alone") & ~pl.col("key").str.contains(r"[^e]ed$|^\w+ing .*|^\w+ly$"))


def _key(phrase: pl.Expr) -> pl.Expr:
    """The same for singular and plural, and with or without hyphens."""
    return phrase.str.to_lowercase().str.replace_all("-", " ", literal=True).str.strip_suffix("s")


def _uninverted(heading: pl.Expr) -> pl.Expr:
    """MeSH writes "Carcinoma, Squamous Cell"."""
    return heading.str.replace(r"^([^,]+), ([^,]+)$", "$2 $1").str.strip_suffix(" as Topic")


def _is_fit(phrase: pl.Expr) -> pl.Expr:
    """Not a word of every article, a number, a list, a heading with its qualifier, or a sentence."""
    lower = phrase.str.to_lowercase()
    is_plain = phrase.str.contains(r"^\p{L}[\p{L}\p{M}\p{N}' -]+$") & (phrase.str.count_matches(" ") <= LONGEST)
    is_empty = lower.is_in(EMPTY | HALVES | BREAKS) | (lower + "s").is_in(EMPTY) | _key(phrase).is_in(EMPTY | HALVES)
    return is_plain & ~is_empty & (phrase.str.len_bytes() > 2)
