"""The MeSH headings that a text spells out."""

import polars as pl

from jatlas.text.words import words_in


def headings_in(texts: pl.Series, vocabulary: pl.DataFrame) -> pl.Series:
    """For each text, a list of the vocabulary's headings. "Cardiomyopathy, Dilated" is sought the other way round."""
    term = pl.col("term")
    headings = vocabulary.filter("is_mesh", ~term.str.contains("/", literal=True))
    keys = headings.select(term, key=_key(term.str.split(", ").list.reverse().list.join(" "))).unique(
        "key", keep="first"
    )
    found = _key(pl.lit(texts).fill_null("")).str.extract_many(pl.lit(keys["key"]).implode(), overlapping=True)
    named = pl.element().replace_strict(keys["key"], keys["term"], return_dtype=pl.String)
    return pl.select(mesh=found.list.unique().list.eval(named)).to_series()


def _key(text: pl.Expr) -> pl.Expr:
    """Whole words, without a plural s."""
    return (" " + words_in(text).list.join(" ") + " ").str.replace_all("s ", " ", literal=True)
