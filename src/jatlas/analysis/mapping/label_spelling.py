"""Give capitals to proper names and acronyms only, as the titles of the articles do."""

import re

import polars as pl

from jatlas.identity.journals.acronyms import is_acronym

KIN = 6
"""A word that no title has is an ordinary one if an ordinary one starts with so many of its letters."""
ORDINARY_ENDING = (
    r"(ase|cy|graphy|ial|ical|ics|ide|ing|ity|ive|i[sz]ed|logy|ment|ness|nomic|opy|ship|sis|sm|tion|ture)s?$"
)
NAME_ENDING = r"(a|an|i)s?$"
"""Places and peoples have plurals too, such as "Americas" and "Romans"."""
ACRONYM = 5
"""A longer word in capitals is taken for an ordinary one."""


class Spelling:
    """Indexers write keywords in capitals, or capitalise each word. A call writes such a phrase for running text."""

    def __init__(self, words: pl.DataFrame, of_keywords: pl.DataFrame) -> None:
        """Both tables come from `words_of`."""
        is_lower, in_capitals = pl.col("written") == pl.col("word"), pl.col("written").str.contains(r".\p{Lu}")
        mixed = words.lazy().filter("mixed_case")
        inner = mixed.filter(pl.col("pair").shift().is_not_null()).with_columns(
            # In Title Case a capital says nothing, unless the word has more of them.
            sentence_case=pl.when(pl.col("word").str.len_chars() > 4).then(is_lower).mean().over("row") >= 0.5
        )
        # Nor does that of "Basin" in "Great Basin".
        after_capital = pl.col("written_pair").shift().str.contains(r"^\p{Lu}").fill_null(False)
        says = pl.col("sentence_case") & (is_lower | ~after_capital)
        # "Castle Hill" does not tell how to write "castle" by itself.
        opens_name = ~is_lower & pl.col("written_pair").str.contains(r" \p{Lu}").fill_null(False)
        uses = _counted(inner.with_columns(says=says, says_alone=says & ~opens_name), "says", "says_alone")
        self._words = _usual(uses.filter(pl.col("says") | in_capitals))
        self._alone = _usual(uses.filter(pl.col("says_alone") | in_capitals))
        self._ordinary = {word[:KIN] for word, written in self._words.items() if word == written}
        pairs = inner.filter("sentence_case").select(word="pair", written="written_pair").drop_nulls()
        self._pairs = _usual(_counted(pairs.join(pairs.filter(~is_lower), "word", "semi")))
        # The second capital of "mRNA" or "LDPC" counts wherever it stands, also in a keyword.
        forms, in_keywords = _counted(mixed), _counted(of_keywords.lazy(), "mixed_case")
        short = pl.concat([forms, in_keywords.filter("mixed_case").drop("mixed_case")])
        short = short.filter(pl.col("word").str.len_chars() <= ACRONYM)
        self._marked = _usual(short.join(short.filter(~in_capitals), "word", "anti"))
        self._no_acronyms = set(forms["word"].to_list()) - set(forms.filter(in_capitals)["word"].to_list())
        in_lower_case = {word for word, written in _usual(in_keywords).items() if word == written}
        self._nouns = _common_nouns(words) | in_lower_case

    def __call__(self, phrase: str) -> str:
        given = re.split(r"([ -])", phrase)
        pieces = re.split(r"([ -])", self._alone.get(phrase.lower()) or self._by_words(given))
        return "".join(old if self._stays(old, new, phrase) else new for old, new in zip(given, pieces, strict=True))

    def _stays(self, given: str, learnt: str, phrase: str) -> bool:
        """Whether the capitals of a word were meant, though a title lacks them: "LDPC codes", "SOX2", "C-14"."""
        if len(given) == 1:
            return given.isupper() and given != "A"
        if not (given.isupper() and given.isalpha()):
            return _has_inner_capital(given) and not (given.isupper() and _has_inner_capital(learnt))
        if _has_inner_capital(learnt) or len(given) > ACRONYM:
            return False
        return not phrase.isupper() or (is_acronym(given) and given.lower() not in self._words)

    def _by_words(self, given: list[str]) -> str:
        # "BOSE BASIN" has a word that shows its capitals to be the indexer's, and "MALDI-TOF" has none.
        is_shouted = "".join(given).isupper() and any(len(word) > 3 and self._is_word(word) for word in given)
        pieces = given.copy()
        pieces[::2] = [self._word(word, not i, is_shouted) for i, word in enumerate(given[::2])]
        for i in range(0, len(pieces) - 2, 2):
            if pair := self._pairs.get("".join(pieces[i : i + 3]).lower()):
                pieces[i : i + 3] = re.split(r"([ -])", pair)
        return "".join(pieces)

    def _word(self, word: str, is_first: bool, in_shouted_phrase: bool) -> str:
        lower = word.lower()
        if lower in self._words:
            return self._words[lower]
        if lower in self._marked and not word.istitle():
            return self._marked[lower]
        is_shouted = word.isupper() and (in_shouted_phrase or self._is_word(word))
        if not (word.isalpha() and len(word) > 1 and (word.istitle() or is_shouted)):
            return word
        is_ordinary = lower in self._nouns or lower[:KIN] in self._ordinary or re.search(ORDINARY_ENDING, lower)
        return word.capitalize() if is_first and not is_ordinary else lower

    def _is_word(self, capitals: str) -> bool:
        return capitals.isalpha() and (len(capitals) > ACRONYM or capitals.lower() in self._no_acronyms)


def _has_inner_capital(word: str) -> bool:
    return word[1:] != word[1:].lower()


def _common_nouns(words: pl.DataFrame) -> set[str]:
    """Where capitals say nothing, grammar does: a name has no plural, and seldom stands in "the … of"."""
    word = pl.col("word")
    is_framed = word.shift().is_in(["the", "a", "an"]) & (word.shift(-1) == "of")
    distinct = words.select(word, is_framed=is_framed).group_by("word").agg(pl.col("is_framed").any())
    has_both_numbers = (word + "s").is_in(word.implode()) | word.str.extract("(.+)s$").is_in(word.implode())
    nouns = distinct.filter(has_both_numbers | pl.col("is_framed"), ~word.str.contains(NAME_ENDING))
    return set(nouns["word"].to_list())


def _counted(words: pl.LazyFrame, *by: str) -> pl.DataFrame:
    """word, written, these columns, and len: the number of such rows."""
    return words.group_by("word", "written", *by).len().collect(engine="streaming")


def _usual(uses: pl.DataFrame) -> dict[str, str]:
    """Each word's commonest form. Lower case counts double, since some capitals are only a matter of style."""
    votes = uses.group_by("word", "written").agg(pl.sum("len"))
    votes = votes.with_columns(votes=pl.col("len") * (1 + (pl.col("word") == pl.col("written"))))
    votes = votes.sort("votes", "written")  # Of each word, the last stays.
    return dict(zip(votes["word"].to_list(), votes["written"].to_list(), strict=True))
