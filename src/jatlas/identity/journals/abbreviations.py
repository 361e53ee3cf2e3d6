"""Whether a name can be an abbreviation of a title. "Am J Phys" is none of "American Journal of Physiology"."""

import re

import numpy as np
import polars as pl
from numpy.typing import NDArray

from jatlas.identity.spelling import title_words

WOS_WIDTH = 20
"""Web of Science cuts its abbreviations here, even inside a word."""

SPELLED_OUT = r"(?i)\b(of|and|journal)\b"
ABBREVIATED = r"(?i-u)\b(j|int|natl|proc|res|sci|rev)\b"
_SMALL_STEM, _MARK = r"(?-u:\b)(?:(DES|E|I) ([A-Z]{2})|(Des)\.)", "0stem"
# Customary forms that the rules below would refuse: single letters and contractions.
CUSTOMARY = {
    "j": "journal jornal jahrbuch",
    "z": "zeitschrift",
    "q": "quarterly",
    "b": "bulletin boletin boletim bollettino",
    "p": "proceedings",
    "t": "transactions",
    "r": "royal roy",
    "roy": "royal",
    "n": "new north",
    "s": "south",
    "e": "east eastern",
    "w": "west western",
    "se": "southeast southeastern",
    "sw": "southwest southwestern",
    "i": "institute institution institut instituto istituto",
    "dept": "department",
    "natl": "national",
    "intl": "international",
    "jpn": "japan japanese",
    "jt": "joint",
    "manage": "management",
    "mgmt": "management",
    "mgt": "management",
    "jb": "jahrbuch",
    "zh": "zhurnal",
}
# A word that ends in a vowel is mostly whole: "Gene" is not short for "General".
STEM = re.compile(r"[^\W\d]+(?<![aeioy])(?<=..)|.*sci")
# A stem that drops one of these roots whole would as well stand for another word.
ROOT = re.compile("olog|^.?ol$|metr|graph|chem|phys|iatr|therap|scien|surg|path|bio|gene|econom|pharm|onom")


def abbreviated_pairs(
    names: pl.Series, titles: pl.Series | None = None, words: pl.Series | None = None
) -> pl.DataFrame:
    """name, title: the positions of all pairs in which the name abbreviates the title, word for word.

    Without titles, the names are compared with each other. words are the names' `title_words`, if at hand.
    """
    text, words = pl.col("text"), _title_words(names) if words is None else words
    titles, of_titles = (names, words) if titles is None else (titles, _title_words(titles))
    # A name that spells out "of", "and" or "journal" abbreviates nothing. Nor is a short abbreviation abbreviated.
    short = _words(names, _with_small_stems(names, words), ~text.str.contains(SPELLED_OUT))
    is_full = ~text.str.contains(ABBREVIATED) | (text.str.count_matches(" ", literal=True) >= 3)
    full = _words(titles, of_titles, is_full)
    if short.is_empty() or full.is_empty():
        return pl.DataFrame(schema={"name": pl.UInt32, "title": pl.UInt32})
    compared = _side_by_side(short, full)
    spelled_out = full.filter(titles.str.contains(SPELLED_OUT)[full["index"]], pl.col("word").str.len_chars() > 3)
    fitting = _fitting(compared.with_columns(text=names[compared["name"]]), spelled_out["word"])
    return fitting.select("name", "title")


def _title_words(names: pl.Series) -> pl.Series:
    return names.to_frame("name").select(title_words(pl.col("name"))).to_series()


def _with_small_stems(names: pl.Series, words: pl.Series) -> pl.Series:
    """In an abbreviation, "Des." is design and "I" an institute. A mark keeps them from passing for small words."""
    rows = names.str.contains(_SMALL_STEM).arg_true()
    marked = _title_words(names[rows].str.replace_all(_SMALL_STEM, f"${{1}}${{3}}{_MARK} ${{2}}"))
    return words.clone().scatter(rows, marked.str.replace_all(_MARK, "", literal=True))


def _words(texts: pl.Series, words: pl.Series, wanted: pl.Expr) -> pl.DataFrame:
    """index, count, place, word: the words of each text that has several. A title of one word is never abbreviated."""
    table = pl.DataFrame({"text": texts, "word": words}).with_row_index().filter(wanted)
    table = table.select("index", pl.col("word").str.split(" "))
    table = table.with_columns(count=pl.col("word").list.len()).filter(pl.col("count") > 1)
    return table.explode("word", empty_as_null=False).with_columns(place=_places(table["count"].to_numpy()))


def _places(counts: NDArray[np.uint32]) -> NDArray[np.int64]:
    """0, 1, 2 and so on, anew for each count."""
    firsts: NDArray[np.int64] = counts.cumsum(dtype=np.int64) - counts
    return np.subtract(np.arange(counts.sum(), dtype=np.int64), np.repeat(firsts, counts))


def _side_by_side(short: pl.DataFrame, full: pl.DataFrame) -> pl.DataFrame:
    """name, title, count, place, stem, word: the pairs that are worth comparing, with a row for each of their words.

    Such a title has the name's initials, and the rarest of the beginnings of its words.
    """
    starts = _starts(full)
    sizes = _starts(short).join(starts.group_by("start").len(), on="start", how="left", maintain_order="left")
    size, first = pl.col("len").fill_null(0), pl.col("first")
    rarest = sizes.filter(size == size.min().over(first)).drop_nulls().unique("first", keep="first")
    pairs = rarest.join(starts, on="start")
    ours, theirs = pairs["first"].to_numpy(), pairs["first_right"].to_numpy()
    counts = short["count"].to_numpy()[ours]
    places = _places(counts)
    stems: pl.DataFrame = short[np.repeat(ours, counts) + places]
    words = full[np.repeat(theirs, counts) + places]
    return stems.rename({"index": "name", "word": "stem"}).with_columns(words["word"], title=words["index"])


def _starts(words: pl.DataFrame) -> pl.DataFrame:
    """first, start: for each telling word, the row where its text begins, and a hash of start, place and initials."""
    word, places = pl.col("word"), words["place"].to_numpy()
    # An odd number for each place makes the sum of the letters' hashes depend on their order.
    weights = words["place"].hash().to_numpy() | 1
    firsts = np.flatnonzero(places == 0)
    initials = np.add.reduceat(words["word"].str.head(1).hash().to_numpy() * weights, firsts)
    words = words.with_columns(
        first=np.arange(len(words)) - places,
        setting=np.repeat(initials, words["count"].to_numpy()[firsts]) + weights,
        is_number=word.str.contains("[0-9]"),
    )
    words = words.filter(pl.col("is_number") | (word.str.len_chars() >= 3), ~word.is_in(list(CUSTOMARY)))
    start = pl.when("is_number").then(word).otherwise(word.str.head(3))
    return words.select("first", start=start.hash() ^ pl.col("setting"))


def _fitting(compared: pl.DataFrame, whole_words: pl.Series) -> pl.DataFrame:
    """A row for each pair in which every stem stands for its word."""
    stem, word, text = pl.col("stem"), pl.col("word"), pl.col("text")
    compared = compared.with_columns(
        pair=(pl.col("place") == 0).cum_sum(), is_last=pl.col("place") + 1 == pl.col("count")
    )
    changed = compared.filter(stem != word)
    is_plural = (pl.col("count") > 2) & (word == stem + "s")
    is_cut = pl.col("is_last") & (text.str.len_chars() == WOS_WIDTH) & ~text.str.contains(r"\p{Ll}")
    is_cut &= text.str.contains(r"\p{Lu}") & word.str.starts_with(stem)
    doubtful = changed.filter(~is_plural, ~is_cut)
    forms = doubtful.select(stem, word).filter(word.str.starts_with(stem) | stem.is_in(list(CUSTOMARY))).unique()
    forms = forms.filter(pl.Series([_stands_for(*form) for form in forms.iter_rows()], dtype=pl.Boolean))
    unlike = doubtful.join(forms, on=["stem", "word"], how="anti")
    # "Cell Biology" is a title of its own beside "Cellular Biology".
    clipped = changed.filter(~stem.is_in(whole_words.implode()))
    clipped = clipped.join(compared, left_on=["pair", "stem"], right_on=["pair", "word"], how="anti")

    def among(rows: pl.DataFrame) -> pl.Expr:
        return pl.col("pair").is_in(rows["pair"].implode())

    is_own_title = among(changed) & ~among(clipped) & (stem.str.len_chars() > 6)
    return compared.filter("is_last").filter(~among(unlike), ~is_own_title)


def _stands_for(stem: str, word: str) -> bool:
    if word in CUSTOMARY.get(stem, "").split():
        return True
    rest = word.removeprefix(stem)
    if rest in (word, "s") or not STEM.fullmatch(stem):
        return False
    return len(stem) >= 7 or not ROOT.search(rest)
