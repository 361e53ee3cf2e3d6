"""How often each document cites each source, when its references may have come in several copies."""

import numpy as np
import polars as pl

from jatlas.corpus.stacking import content_sums
from jatlas.identity.linking import lookup
from jatlas.runtime.parts import Parts


def without_equal_copies(article_ids: pl.Series, references: Parts, copies: pl.DataFrame) -> pl.Series:
    """A record that was exported twice teaches nothing new, and must not make a name look twice as common."""
    repeated = copies.filter(pl.col("group").is_duplicated()).select("copy", "group")
    if repeated.is_empty():
        return article_ids
    parts = (part.join(repeated, on="copy", how="semi") for part in references())
    lists = pl.concat(content_sums(part, "copy") for part in parts).join(repeated, on="copy")
    return article_ids.clone().scatter(lists.filter(~pl.struct("group", "content").is_first_distinct())["copy"], None)


def by_copy(copies: pl.Series, source_ids: pl.Series, article_ids: pl.Series) -> pl.DataFrame:
    """document_id, copy, source_id, count, from the copy and the source of each reference."""
    keys = copies.to_numpy().astype(np.uint64)
    keys <<= 32
    keys += (source_ids + 1).fill_null(0).to_numpy()
    keys.sort()  # Grouping would take several times the memory.
    firsts = np.flatnonzero(np.append(True, keys[1:] != keys[:-1])[: len(keys)])
    counts, keys = np.diff(firsts, append=len(keys)).astype(np.uint32), keys[firsts]
    table = pl.DataFrame({"copy": (keys >> 32).astype(np.uint32), "source_id": keys.astype(np.uint32), "count": counts})
    source_id = pl.when(pl.col("source_id") > 0).then(pl.col("source_id") - 1)
    return table.select(lookup(article_ids, "copy").alias("document_id"), "copy", source_id, "count")


def count_once(counts: pl.DataFrame, journals: int) -> pl.DataFrame:
    """document_id, source_id, count, in that order, from counts for each `copy` of a document.

    A journal counts as often as the copy that cites it most. Other sources are spelled differently from one database
    to the next, so they all come from the copy with the most references.
    """
    documents, copy = counts["document_id"].to_numpy(), counts["copy"].to_numpy()
    some_copy, has_several = (
        np.zeros(documents.max(initial=0) + 1, np.uint32),
        np.zeros(documents.max(initial=0) + 1, bool),
    )
    some_copy[documents] = copy
    has_several[documents[some_copy[documents] != copy]] = True
    several, kept = pl.Series(has_several[documents]), ["document_id", "source_id", "count"]
    parts = [counts.select(kept).filter(~several), *_of_several(counts.filter(several), journals)]
    counts = pl.concat(part.select(kept) for part in parts).filter(pl.col("count") > 0)
    order = counts["document_id"].cast(pl.UInt64) * 2**32 + (counts["source_id"] + 1).fill_null(0)
    return counts[np.argsort(order.to_numpy(), kind="stable")]


def _of_several(repeated: pl.DataFrame, journals: int) -> list[pl.DataFrame]:
    content = pl.struct("source_id", "count").hash() // 2**20
    copies = repeated.group_by("document_id", "copy").agg(
        total=pl.col("count").sum(), known=pl.col("source_id").count(), content=content.sum()
    )
    fullest = copies.sort("total", "known", "content").unique("document_id", keep="last")
    is_journal = (pl.col("source_id") < journals).fill_null(False)
    to_journals = repeated.filter(is_journal).group_by("document_id", "source_id").agg(pl.col("count").max())
    # What the fullest copy could not resolve, another copy may have.
    own = repeated.join(fullest, on=["document_id", "copy"])
    gained = to_journals.group_by("document_id").agg(resolved=pl.col("count").sum())
    own = own.join(gained, on="document_id", how="left").with_columns(
        gain=pl.col("resolved").fill_null(0).cast(pl.Int64) - (pl.col("count") * is_journal).sum().over("document_id")
    )
    rest = own.filter(~is_journal).with_columns(
        count=(pl.col("count") - pl.col("gain") * pl.col("source_id").is_null()).clip(0).cast(pl.UInt32)
    )
    return [to_journals, rest]
