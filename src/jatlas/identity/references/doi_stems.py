"""The source of a DOI. Publishers build DOIs on a stem for each journal, such as 10.1016/j.jfineco."""

import polars as pl

FEWEST_DOIS = 5
PURITY = 0.95
"""A stem counts once it has this many DOIs, and this share of them has one source."""

_STEM = (
    r"^10\.[0-9]+/(?:(?:j\.|s|\(sici\))?[0-9]{4}-[0-9]{3}[0-9x]|s[0-9]{5}(?:-|[0-9]{2}[0-9x])"
    r"|(?:j\.|journal\.|annurev[.-])?[a-z]{3,}|0[0-9]{6}[0-9x](?-u:\B))"
)


def stem_of(doi: pl.Expr) -> pl.Expr:
    return doi.str.extract(_STEM, 0).alias("stem")


def complete_by_doi(source_ids: pl.Series, dois: pl.DataFrame, articles: pl.DataFrame, journals: int) -> pl.Series:
    """Learn the stems from the articles and the resolved references, and apply them to the other references.

    A stem fills in an unknown source, as for a bare DOI, and turns a misspelt name into a journal of the corpus.
    Both tables have key, which stands for a DOI, and stem. `dois` has the index of the reference.
    """
    cited = dois.with_columns(source_ids.gather(dois["index"]))
    known = pl.concat(
        [cited.select("key", "stem", "source_id"), articles.select("key", "stem", source_id="journal_id")]
    )
    votes = known.drop_nulls().group_by("stem", "source_id").agg(dois=pl.col("key").n_unique())
    stems = votes.filter(pl.col("dois") >= FEWEST_DOIS, pl.col("dois") >= PURITY * pl.col("dois").sum().over("stem"))
    source, found = pl.col("source_id"), pl.col("source_id_right")
    better = cited.join(stems, on="stem").filter(source.is_null() | ((source >= journals) & (found < journals)))
    return source_ids.clone().scatter(better["index"], better["source_id_right"])
