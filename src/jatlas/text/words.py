"""What counts as a word, and its stem."""

from collections.abc import Sequence

import polars as pl
import Stemmer

_STOP_WORDS = """
    a about after again all almost also although always among an and another any are as at be because been before being
    between both but by can could did do does done due during each either enough especially etc for found from further
    had has have having he her here his how however i if in into is it its itself just kg km made mainly make may mg
    might ml mm more most mostly must nearly neither no nor not obtained of often on only or other our overall perhaps
    pmid quite rather really regarding s seem seen several she should show showed shown shows significantly since so
    some such than that the their theirs them then there therefore these they this those through thus to upon use used
    using various very was we were what when where whether which while who will with within without would
"""
STOP_WORDS = frozenset(_STOP_WORDS.split())
"""Nearly PubMed's list, with a few more pronouns and particles."""

_LETTER = r"[\p{L}--[\p{Han}\p{Hiragana}\p{Katakana}ー]]"
_SPACED = rf"\p{{N}}*{_LETTER}[{_LETTER}\p{{M}}\p{{N}}]*"
_UNSPACED = r"[\p{Han}--[的与與和及或在了是对對为為于於等]]{1,2}|\p{Katakana}[\p{Katakana}ー]+"
"""Chinese and Japanese have no spaces, but most of their words are two characters long, or a run of katakana.

Pairs start anew after each particle. They must not overlap, or they could be chained into the text again.
"""


def words_in(text: pl.Expr) -> pl.Expr:
    """The runs of letters and digits that hold a letter, as a list in lower case. Stop words are still among them."""
    return text.str.normalize("NFKC").str.to_lowercase().str.extract_all(f"{_SPACED}|{_UNSPACED}")


def stems(words: Sequence[str]) -> list[str]:
    """The English stem of each word, which must be in lower case."""
    # A stemmer is not safe to share between threads, and its cache only slows down a list of distinct words.
    return list(Stemmer.Stemmer("english", 0).stemWords(words))
