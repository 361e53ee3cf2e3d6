"""One row for each article, with the richest fields of all its copies."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import polars as pl

from jatlas.corpus.audit import Counts
from jatlas.corpus.balance import DROPPED_JOURNAL, NO_JOURNAL, NO_TYPE, NO_YEAR, OTHER_TYPES, OTHER_YEARS, REPEATED
from jatlas.corpus.document_types import among, count_types, usual_types
from jatlas.errors import JatlasError
from jatlas.identity.linking import lookup
from jatlas.identity.same_articles import group_articles
from jatlas.identity.shared_identifiers import VENDOR_ID
from jatlas.readers.records import JOURNAL
from jatlas.runtime.parts import Parts
from jatlas.settings import LayerSettings

_FACTS = ["journal_id", "year", "pmid", "doi", "id", "title", "abstract", "indexing", "times_cited"]


@dataclass(frozen=True, eq=False)
class MergedArticles:
    documents: pl.DataFrame
    """The merged records that count. Those without a journal, such as books, come last: they only cite.

    `copy` is the record that leads: that with the longest abstract.
    """
    copies: pl.DataFrame
    """copy, group, id, doi, pmid, and the group's journal_id, year and is_article: every record, counted or not.

    `reason` says why the record does not count by itself.
    """
    counts: Counts
    types: pl.DataFrame

    @property
    def articles(self) -> pl.DataFrame:
        return self.documents.drop_nulls("journal_id")

    def renumbered(self, journal_ids: pl.Series) -> "MergedArticles":
        """With the journals' final ids, and with an article_id in canonical order."""
        merged = self.relabelled(journal_ids)
        # Hashes order as well as the titles, which sorting would copy.
        texts = pl.col("title").hash(), "abstract", "indexing"
        order = "journal_id", "year", "pmid", "doi", "id", *texts, "fingerprint", "times_cited"
        documents = merged.documents.sort(*order, nulls_last=True).with_row_index("article_id")
        copies = merged.copies.join(documents.select("group", "article_id"), on="group", how="left")
        return replace(self, documents=documents, copies=copies)

    def relabelled(self, journal_ids: pl.Series) -> "MergedArticles":
        """With other ids for the journals."""
        other = lookup(journal_ids, "journal_id").alias("journal_id")
        return replace(self, documents=self.documents.with_columns(other), copies=self.copies.with_columns(other))

    def article_ids(self, records: int) -> pl.Series:
        """For each of all records by its `copy`. Null if it does not count."""
        ids = pl.repeat(None, records, dtype=pl.UInt32, eager=True)
        return ids.scatter(self.copies["copy"], self.copies["article_id"])


def attached(details: Parts, article_ids: pl.Series) -> Parts:
    """Authors or references with one more column, article_id."""

    def parts(*columns: str) -> Iterator[pl.DataFrame]:
        for part in details(*{"copy", *columns} - {"article_id"}):
            yield part.with_columns(article_id=lookup(article_ids, "copy")).select(columns)

    return parts


def select_articles(records: pl.DataFrame, same_article: pl.DataFrame, settings: LayerSettings) -> MergedArticles:
    """Merge copies, and leave out notices and what is of other years or types."""
    years = settings.years
    is_named = pl.any_horizontal(
        pl.col(c).list.len() > 0 if t == pl.List else pl.col(c).is_not_null() for c, t in JOURNAL.items()
    )
    ignored = DROPPED_JOURNAL(is_named & pl.col("journal_id").is_null())
    records = records.with_columns(group=group_articles(records, same_article), notice=pl.coalesce("notice", ignored))
    merged = _merge(records.select("group", "copy", *_FACTS, "types", "notice", "fingerprint"))
    merged = merged.with_columns(usual_types(merged["types"]))
    if years and len(merged) and merged["year"].is_null().all():
        raise JatlasError("The articles have no years to filter by.", "Add a column year, or leave out <years>.")
    articles = merged.filter(pl.col("notice").is_null())
    types = count_types(articles["types"])
    in_years, of_type = within(pl.col("year"), years), among(settings.types, types)
    in_period = articles.filter(in_years)
    documents = in_period.filter(of_type).drop("types")
    undated = articles["year"].null_count() if years else 0
    counts: Counts = [
        ("records that repeat another", len(records) - len(merged), None),
        *(
            (f"{'articles ' * (kind == DROPPED_JOURNAL.reason)}{kind} left out", count, None)
            for kind, count in merged["notice"].drop_nulls().value_counts().sort("notice").rows()
        ),
        ("articles outside the years", len(articles) - len(in_period) - undated, None),
        ("articles left out for want of a year", undated, None),
        ("records of other types, or of none", len(in_period) - len(documents), None),
        ("records without a journal", documents["journal_id"].null_count(), None),
        ("articles", documents["journal_id"].count(), None),
    ]
    left_out = pl.coalesce(
        "notice",
        NO_YEAR(in_years.is_null()),
        OTHER_YEARS(~in_years),
        NO_TYPE(of_type.is_null()),
        OTHER_TYPES(~of_type),
        NO_JOURNAL(pl.col("journal_id").is_null()),
    )
    is_article = pl.col("notice").is_null() & of_type.fill_null(False)
    facts = merged.select("group", "journal_id", "year", is_article=is_article, reason=left_out)
    copies = records.select("copy", "group", "id", "doi", "pmid").join(facts, on="group", maintain_order="left")
    reason = pl.coalesce(REPEATED(~pl.col("group").is_first_distinct()), "reason")
    return MergedArticles(documents, copies.with_columns(reason=reason), counts, types)


def within(year: pl.Expr, years: tuple[int, int] | None) -> pl.Expr:
    """Whether a year lies in the period; null where there is a period and no year."""
    return year.is_between(*years) if years else year.is_null() | True


def _merge(records: pl.DataFrame) -> pl.DataFrame:
    repeated = pl.col("group").is_duplicated()
    journal, title = pl.col("journal_id"), pl.col("title")
    merged = (
        records.filter(repeated)
        .group_by("group")
        .agg(
            pl.col("copy").sort_by("abstract", "indexing", title.hash(), "copy").last(),
            journal.sort_by(journal.is_null(), pl.col("pmid").is_null(), journal).first(),
            pl.col("year").max(),  # The year of the issue, where another database has the year online.
            pl.col("pmid", "doi").min(),
            pl.col("id").sort_by(pl.col("id").str.contains(VENDOR_ID), "id", nulls_last=True).first(),
            title.sort_by(title.str.contains(r"\p{Ll}"), title.str.len_chars(), title).last(),
            pl.col("abstract", "indexing", "times_cited").max(),
            pl.col("types").explode().drop_nulls().unique().sort(),
            pl.col("notice", "fingerprint").min(),
        )
    )
    return pl.concat([records.filter(~repeated), merged])
