"""Which words can name a topic, how they are written, and which fields the titles of journals name."""

from collections.abc import Iterable
from functools import lru_cache

import polars as pl

from jatlas.analysis.mapping.label_languages import FUNCTION_WORDS
from jatlas.text.words import STOP_WORDS

_OF_ANY_ARTICLE = """
    abstract address against aim aims analysis approach article articles associated author authors background based case
    cases comment comments compared conclusion conclusions copyright data editorial effect effects elsevier evidence
    findings first following high higher identified impact including increased induced lecture low ltd main method
    methods new non novel objective paper papers part per presidential proposed reply report reserved result results
    role sample samples significant studies study three transl two underwent versus via years
"""
_OF_ANY_SUBJECT = """
    activity addition adolescent adult aged animal application assessment association change characteristic
    characterization comparison concentration consequence context development diagnosis discussion disease evaluation
    example experience factor female form function human implication individual influence insight introduction
    investigation issue journal level literature male man management mechanism model need note observation outcome
    overview participant patient pattern performance period perspective presence problem project properties purpose
    region relation relationship research response review rise site structure system technique time treatment type
    update value view vitro vivo work year
"""
_CHECK_TAGS = (
    "middle aged, young adult, time factors, age factors, sex factors, in vitro techniques, follow-up studies, "
    "retrospective studies, prospective studies, preschool child, differential diagnosis, systematic review, "
    "meta-analysis, case report, case study, risk factors, priority journal, controlled study, major clinical study, "
    "nonhuman, human experiment, clinical article, conference paper, evaluation studies, treatment outcome, "
    "literature review, electronic mail, united states"
)
"""Indexers give these to articles on any subject."""
_PREPOSITIONS = "about across after against around beyond like near off out over towards toward under up versus via vs"
_OF_ANY_JOURNAL = """
    academy acta advanced advances anales annales annals annual applications applied archiv archives association
    bulletin clinical clinics college communications current disease diseases disorders experimental forum frontiers
    general global ieee institute international investigation jama journal journals lancet letters medical medicine
    meeting monthly national official online open opinion perspectives plos practice proceedings progress quarterly
    reports research review reviews revista revue rivista royal science sciences scientific section seminars series
    society state supplement today transactions trends university world zeitschrift
"""
HALVES = frozenset(["age", "area", "early", "east", "late", "middle", "north", "south", "type", "united", "west"])
"""These mean something only in a phrase."""
LINKS = STOP_WORDS | FUNCTION_WORDS | frozenset(_PREPOSITIONS.split())
BREAKS = LINKS | frozenset(_OF_ANY_ARTICLE.split())
"""No phrase of a title runs across these."""
EMPTY = BREAKS | HALVES | frozenset([*_OF_ANY_SUBJECT.split(), *_CHECK_TAGS.split(", ")])
EMPTY_IN_TITLES = BREAKS | HALVES | frozenset(_OF_ANY_JOURNAL.split())

ROOT, ENDING = 4, 11
"""Words that start or end with so many equal letters, such as "surgery" and "surgical", say the same in a label."""
FIELD = r"(gery|ics|logy|nomy|phy|try|\Bscience|nursing|nutrition)$"
ADJECTIVE = r"(al|an|ar|ary|atory|ent|ern|ese|iac|ic|ish|ive|ous)$"
FEWEST_NAMING, SHARE_NAMING = 3, 0.2
"""A field must be in so many titles of a community, and its first three fields together in this share of them."""
SHARE_OF_EACH = 0.075
"""Each of them must by itself be in this share."""
SHARE_OF_MAP = 0.25


def is_telling(word: pl.Expr) -> pl.Expr:
    """Not a word of every article, a number with its unit, a stray letter, or a MeSH heading with a qualifier."""
    return ~word.str.to_lowercase().is_in(BREAKS | HALVES) & word.str.contains(r"^\p{L}[^/]{2,}$|^\p{Han}{2}$")


def words_of(titles: pl.DataFrame) -> pl.DataFrame:
    """A row for each word of `title`: row, word, and its pair with the next, in lower case and as written."""
    adjacent = pl.col("gap").is_in([" ", "-"]) & (pl.col("row") == pl.col("row").shift(-1))
    return (
        titles.with_row_index("row")
        .with_columns(piece=pl.col("title").str.extract_all(r"[\p{L}\p{M}\p{N}]+[^\p{L}\p{N}]*"))
        .with_columns(mixed_case=pl.col("title").str.contains(r"\p{Ll}"))
        .drop("title")
        .explode("piece", empty_as_null=False, keep_nulls=False)
        .with_columns(written=pl.col("piece").str.strip_chars_end().str.replace(r"[^\p{L}\p{M}\p{N}]+", ""))
        .with_columns(
            word=pl.col("written").str.to_lowercase(), gap=pl.col("piece").str.strip_prefix(pl.col("written"))
        )
        .with_columns(written_pair=pl.when(adjacent).then(pl.col("piece") + pl.col("written").shift(-1)))
        .with_columns(pair=pl.col("written_pair").str.to_lowercase())
        .drop("piece", "gap")
    )


def title_words(journals: pl.DataFrame) -> pl.DataFrame:
    """The words of the journals' titles that could name a field. `journals` has community and title."""
    main_title = pl.col("title").str.replace(r" [:=] .*|\(.*", "")
    main_title = main_title.str.replace(r"(?i)veterinar\w+", "veterinary science")  # Titles give it any noun, or none.
    words = words_of(journals.with_columns(main_title, size=pl.len().over("community")))
    next_word = pl.col("word").shift(-1)
    is_noun = next_word.str.contains(FIELD) | next_word.str.contains("^(diseases|health|medicine|research|sciences?)$")
    pair = pl.when(is_noun).then("pair")
    return words.with_columns(pair).filter(
        pl.col("word").str.contains(r"^\p{L}{4}"), ~pl.col("word").is_in(EMPTY_IN_TITLES)
    )


def fields(words: pl.DataFrame, journals: int, known: pl.Series) -> dict[int, list[str]]:
    """By community, the fields that its journals' titles name, such as "cardiology". Articles seldom do.

    A word that does not end like a field must be among the `known`, which keeps out adjectives and other languages.
    """
    words = words.with_columns(root=pl.col("word").str.head(ROOT + 2))
    here, size = pl.col("here"), pl.col("size")
    roots = words.group_by("community", "size", "root").agg(here=pl.col("row").n_unique())
    roots = roots.with_columns(share=here / here.sum().over("root")).filter(
        here >= size.clip(2, FEWEST_NAMING), pl.col("share") > pl.min_horizontal(0.9, 1.5 * size / journals)
    )
    # An adjective needs its noun. Of the forms of one root, the name of a field is preferred.
    word, is_field = pl.col("word"), pl.col("word").str.contains(FIELD)
    is_adjective = word.str.contains(ADJECTIVE)
    forms = (
        words.filter(is_field | is_adjective | word.is_in(known.implode()))
        .group_by("community", "root", form=pl.when(is_adjective).then("pair").otherwise(word))
        .agg(votes=(1 + 3 * is_field).sum())
    )
    forms = forms.drop_nulls().filter(pl.col("votes") > 1).sort("votes", "form", descending=[True, False])
    named = roots.join(forms.unique(["community", "root"], keep="first"), on=["community", "root"])
    named = named.sort(-pl.col("share") * here, "form")
    named = named.filter(here.head(3).sum().over("community") >= SHARE_NAMING * size, here >= SHARE_OF_EACH * size)
    # A field that many communities share is that of the whole map.
    sharing = pl.len().over("root")
    named = named.filter((sharing < FEWEST_NAMING) | (sharing < SHARE_OF_MAP * words["community"].n_unique()))
    return dict(named.group_by("community").agg("form").rows())


def varied(terms: Iterable[str], n: int) -> list[str]:
    """The first n terms, passing over each that repeats the root of an earlier one."""
    kept: list[str] = []
    roots: set[str] = set()
    for term in terms:
        own = _roots(term)
        if not own & roots:
            kept.append(term)
            roots |= own
            if len(kept) == n:
                break
    return kept


@lru_cache(maxsize=50_000)
def _roots(term: str) -> frozenset[str]:
    words = term.lower().replace("ae", "e").replace("-", " ").replace(",", " ").split()
    return frozenset(root for word in words for root in (word.removesuffix("s")[:ROOT], word[-ENDING:]))
