"""The language of a text, by its small words."""

import numpy as np
import polars as pl

from jatlas.text.tallies import tally_pieces, tally_strings
from jatlas.text.words import words_in

CHARACTERS = 600
LEAST_WORDS = 2
"""Different small words that a text must have. One alone may belong to a name."""

WESTERN_WORDS = {
    "Spanish": "el los las del y en de la con por para una sobre entre desde su",
    "Portuguese": "da do dos das em na de e com para uma ao sobre entre",
    "French": "le les des du et de la l d une un dans sur au aux pour par chez en",
    "German": "der die das und von bei mit zur zum für im des dem den ein eine einer aus über nach",
    "Italian": "di della delle dei degli nel nella il e la del con per sul sulla dell",
    "Dutch": "het een van voor bij en de naar",
}
_SMALL_WORDS = {
    "English": "the of and in to with for on from by is was were that this are an we at as",
    **WESTERN_WORDS,
    "Polish": "w z na do się oraz dla jest przez od że",
    "Turkish": "ve bir ile bu için olarak olan üzerine",
    "Indonesian": "dan yang dengan pada untuk dalam dari ini terhadap",
    "Russian": "и в на с по при для из что у от",
}
_SETS = [set(words.split()) for words in _SMALL_WORDS.values()]
_ALL_SMALL = sorted(set().union(*_SETS))


def languages_of(texts: pl.Series) -> pl.Series:
    """The language with the most small words in each text, English in a tie. Null where too few tell."""
    pieces, by_piece = tally_pieces(texts.fill_null("").str.head(CHARACTERS))
    words, of_piece = tally_strings(pl.select(words_in(pl.lit(pieces))).to_series())
    small = np.flatnonzero(words.is_in(_ALL_SMALL))
    belongs = np.array([[word in own for word in words[small].to_list()] for own in _SETS], np.int32)
    votes = (by_piece @ of_piece[:, small]).sign() @ belongs.T
    names = pl.Series("language", [*_SMALL_WORDS, None], pl.String)
    return names[np.where(votes.max(axis=1) >= LEAST_WORDS, votes.argmax(axis=1), len(_SETS))]
