"""Keys under which spellings compare equal, whatever their case, accents and punctuation."""

from collections.abc import Callable

import polars as pl

from jatlas.identity.codes import examples, numbered

LETTERS = {"ß": "ss", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
SMALL_WORDS = (
    "the of and for in on to at its de la le les du des et der die das und fur fuer di del della y van voor"
    " en da do e i with from against"
)
# Any gap but a single space. Replacing those too would double the time.
_UNTIDY_GAP = r"[^\p{L}\p{N} ][^\p{L}\p{N}]*| [^\p{L}\p{N}]+"


def fold(text: pl.Expr) -> pl.Expr:
    """Lower case, without accents and apostrophes."""
    return _plain(_decomposed(text))


def _decomposed(text: pl.Expr) -> pl.Expr:
    """Passing over plain ASCII is ten times as quick, as long as the text takes little work to come by."""
    is_ascii = text.str.len_bytes() == text.str.len_chars()
    return pl.when(~is_ascii).then(text).str.normalize("NFKD").fill_null(text)


def _plain(decomposed: pl.Expr) -> pl.Expr:
    return decomposed.str.to_lowercase().str.replace_all(r"[\p{M}'’ʼ`]", "").str.replace_many(LETTERS)


def squash(text: pl.Expr) -> pl.Expr:
    """Only the letters and digits, folded."""
    return fold(text).str.replace_all(r"[^\p{L}\p{N}]+", "")


def title_words(name: pl.Expr) -> pl.Expr:
    """The words of a journal's name that an abbreviation keeps, separated by single spaces."""
    words = _plain(_decomposed(name).str.replace_all(r"&amp;|\b[lLdD]['’]", " "))
    words = words.str.replace_all(_UNTIDY_GAP, " ")
    # Only before another word, so that the "Y" or "LA" that ends a name stays.
    small = rf"(?-u:\b)(?:{'|'.join(SMALL_WORDS.split())}) "
    numbered = words.str.replace_all(r" (?:part|pt|section|sect|series|ser)( \w\b)", "$1")
    return numbered.str.strip_chars().str.replace_all(small, "")


def title_key(name: pl.Expr, words: pl.Expr | None = None) -> pl.Expr:
    """Equal for "The Journal of Law & Economics" and "JOURNAL OF LAW AND ECONOMICS". words: its `title_words`."""
    key = (title_words(name) if words is None else words).str.replace_all(" ", "", literal=True)
    return key.replace("", None).fill_null(name)


def initials(name: pl.Expr) -> pl.Expr:
    """The first letters of a journal's words, which its abbreviation shares."""
    return title_words(name).str.replace_all(r"\B\w+| ", "")


def factorise(table: pl.DataFrame) -> tuple[pl.DataFrame, pl.Series]:
    """The distinct rows, in no particular order, and each row's position among them."""
    positions = numbered(table.hash_rows().to_numpy())
    return table[examples(positions)], pl.Series("position", positions, pl.UInt32)


def on_distinct(values: pl.Series, compute: Callable[[pl.Expr], pl.Expr]) -> pl.Series:
    """Compute something costly once for each distinct value."""
    distinct, positions = factorise(values.alias("value").to_frame())
    return distinct.select(compute(pl.col("value"))).to_series().gather(positions).alias(values.name)


def is_mixed_case(name: pl.Expr) -> pl.Expr:
    return name.str.contains(r"\p{Lu}") & name.str.contains(r"\p{Ll}")
