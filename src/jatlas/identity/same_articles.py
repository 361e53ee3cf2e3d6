"""Which records are one article."""

import polars as pl

from jatlas.identity.linking import components, links
from jatlas.identity.shared_identifiers import MOST_VARIANTS, VENDOR_ID, true_copies
from jatlas.identity.spelling import squash
from jatlas.runtime.parts import Parts

TELLING_TITLE = 20
"""Letters that a title needs to identify an article within its journal and year."""


def same_by_identifier(articles: pl.DataFrame, authors: Parts) -> pl.DataFrame:
    """row, other: pairs of records with one PMID, DOI or vendor's id, unless they are evidently different articles.

    Publishers give one DOI to all abstracts of a meeting, databases slip, and spreadsheets fill a cell down.
    """
    keys = "pmid", "doi", "id"
    rows = articles.with_row_index("row").with_columns(id=_vendor_id())
    rows = rows.filter(pl.any_horizontal(pl.col(key).is_not_null() & pl.col(key).is_duplicated() for key in keys))
    rows = rows.with_columns(title=squash(pl.col("title")).fill_null(""))
    rows = rows.with_columns(short_on=pl.when(~_is_telling()).then("page").fill_null(""))
    pairs = []
    for key in keys:
        repeated = rows.drop_nulls(key).filter(pl.col(key).is_duplicated())
        # A variant is one way in which the records of an identifier describe their article.
        pmid = pl.when(pl.col("pmid").drop_nulls().n_unique().over(key, "title") > 1).then("pmid")
        alike = pl.col("row").min().over(key, "title", "short_on", "rival")
        repeated = repeated.with_columns(rival=pmid).with_columns(variant=alike)
        unsure = repeated.filter(pl.col("variant").n_unique().over(key).is_between(2, MOST_VARIANTS))
        pairs += [links(repeated, "variant"), true_copies(unsure, key, authors)]
    return pl.concat(pairs)


def group_articles(articles: pl.DataFrame, identified: pl.DataFrame) -> pl.Series:
    """A group number for each record. To the pairs known by identifier, add those of one journal, year and title."""
    rows = articles.with_row_index("row").with_columns(pl.col("year").fill_null(0))
    # Records that all have a PMID are told apart by it.
    rows = rows.filter(pl.col("pmid").is_null().any().over("journal_id", "year"))
    facts = "row", "file", "journal_id", "year", "id", "doi", "pmid", "volume", "page", "abstract", "fingerprint"
    rows = rows.select(*facts, title=squash(pl.col("title")).fill_null(""))
    by_title = ["journal_id", "year", "title"]
    by_place, by_own_id = [*by_title, "volume", "page"], [*by_title, "id"]
    pairs = [
        _agreeing(_with_plain_places(rows.filter(_is_telling())), by_title, ["pmid", "doi", "volume", "page"]),
        _agreeing(rows.filter(pl.col("title") != ""), by_place, ["pmid", "doi"]),
        _agreeing(rows, by_own_id, ["pmid", "doi"]),
        _in_overlapping_files(rows),
    ]
    return components(len(articles), [identified, *pairs])


def _vendor_id() -> pl.Expr:
    return pl.when(pl.col("id").str.contains(VENDOR_ID)).then("id")


def _is_telling() -> pl.Expr:
    return pl.col("title").str.len_chars() >= TELLING_TITLE


def _with_plain_places(rows: pl.DataFrame) -> pl.DataFrame:
    """Databases write one volume as "12", "Vol. 12" and "12 Suppl 1", and one page as "e105" and "E105"."""
    volume = pl.col("volume")
    return rows.with_columns(
        pl.coalesce(volume.str.extract("([1-9][0-9]*)"), volume), pl.col("page").str.to_lowercase()
    )


def _agreeing(rows: pl.DataFrame, keys: list[str], facts: list[str]) -> pl.DataFrame:
    """row, other: pairs of rows with equal keys, where no two rows with those keys differ in these facts."""
    repeated = rows.drop_nulls(keys).filter(pl.len().over(keys) > 1)
    consistent = (pl.col(fact).drop_nulls().n_unique().over(keys) <= 1 for fact in facts)
    return links(repeated.filter(consistent), *keys)


def _in_overlapping_files(rows: pl.DataFrame) -> pl.DataFrame:
    """row, other: equal records of different files. A file's second "Editorial" pairs with the other's second."""
    title, content = pl.col("title"), pl.col("content")
    facts = "journal_id", "year", "title", "volume", "page", "doi", "pmid", "abstract", "fingerprint"
    rows = rows.with_columns(
        content=pl.struct(*facts, id=pl.when(title == "").then("id").otherwise(_vendor_id())).hash()
    )
    rows = rows.with_columns(whole=pl.when(pl.len() > 1).then((content // 2**24).sum()).over("file"))
    echoes = rows.filter(content.is_duplicated()).filter(pl.col("file").n_unique().over("content") > 1)
    echoes = echoes.with_columns(turn=pl.int_range(pl.len()).over("file", "content"))
    # One bare title may recur by chance, and a bare journal and year will.
    says_more = pl.col("abstract").is_not_null() | (pl.col("fingerprint") != 0)
    has_company = (title != "") & (title.filter(title != "").n_unique().over("file") > 1)
    return pl.concat(
        [links(echoes.filter(says_more | has_company), "content", "turn"), links(echoes, "whole", "content", "turn")]
    )
