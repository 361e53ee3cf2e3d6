"""The language of a text, by its small words."""

import numpy as np
import polars as pl

from jatlas.text.tallies import tally_strings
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


def languages_of(texts: pl.Series) -> pl.Series:
    """The language with the most small words in each text, English in a tie. Null where too few tell."""
    words, uses = tally_strings(pl.select(words_in(pl.lit(texts).fill_null("").str.head(CHARACTERS))).to_series())
    spelled = words.to_list()
    belongs = np.array([[word in small for word in spelled] for small in _SETS], np.int32)
    uses.sum_duplicates()
    votes = uses.sign() @ belongs.T
    names = pl.Series("language", [*_SMALL_WORDS, None], pl.String)
    return names[np.where(votes.max(axis=1) >= LEAST_WORDS, votes.argmax(axis=1), len(_SETS))]
