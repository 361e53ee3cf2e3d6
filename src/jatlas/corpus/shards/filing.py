"""All the work that a record needs only once, and no other file for."""

from collections.abc import Sequence
from dataclasses import fields
from itertools import accumulate, pairwise

import numpy as np
import polars as pl

from jatlas.corpus.people import kept_of_authors
from jatlas.corpus.shards.shard import ABSTRACTS, Filed, Shard, packed
from jatlas.corpus.stacking import stack, stack_details
from jatlas.identity.codes import lasting_hashes
from jatlas.identity.non_articles import notice_kind
from jatlas.identity.references.phrases import with_phrases, without_texts
from jatlas.readers.records import ARTICLES, AUTHORS, REFERENCES, Records
from jatlas.runtime.blobs import Blob
from jatlas.runtime.workers import together
from jatlas.settings import Mapped
from jatlas.text.counting import count_words

_MOVED = "articles", "authors", "references"


def filed(files: Sequence[Records], mapped: Mapped) -> list[Filed]:
    """Those that are not yet filed go into one shard together."""
    new = [records for records in files if not isinstance(records, Filed)]
    sizes = [len(records.articles) for records in new]
    shard = _shard_of(new, mapped) if any(sizes) else None
    rows = (range(*ends) for ends in pairwise(accumulate(sizes, initial=0)))
    return [records if isinstance(records, Filed) else _moved(records, shard, next(rows)) for records in files]


def _moved(records: Records, shard: Shard | None, rows: range) -> Filed:
    rest = {field.name: getattr(records, field.name) for field in fields(records) if field.name not in _MOVED}
    if not rows:
        return Filed(**rest)
    details = (table["record"].n_unique() for table in (records.authors, records.references))
    shares = tuple(having / len(rows) for having in (records.articles["abstract"].count(), *details))
    return Filed(**rest, shard=shard, rows=rows, shares=shares)


def _shard_of(files: Sequence[Records], mapped: Mapped) -> Shard:
    def details(table: str, schema: pl.Schema) -> pl.DataFrame:
        return stack_details(files, table).rename({"copy": "record"}).drop_nulls("record").select(schema.names())

    def of_details() -> dict[str, Blob]:
        authors = packed(kept_of_authors(details("authors", AUTHORS)).rename({"record": "row"}))
        references = with_phrases(details("references", REFERENCES)).rename({"record": "row"})
        if mapped != "cited":  # There, volumes and years tell which names are one source.
            references = without_texts(references)
        return {"authors": authors, "references": packed(references)}

    first, second = together(lambda: _of_articles(stack(files, "articles").select(ARTICLES.names())), of_details)
    return Shard(first | second)


def _of_articles(articles: pl.DataFrame) -> dict[str, Blob]:
    words, counts = count_words(articles)
    indexing = pl.concat_str(pl.col("keywords", "mesh").list.join(";"), ignore_nulls=True).replace("", None)
    digested = articles.drop("mesh").with_columns(
        abstract=_digests(articles["abstract"]),
        indexing=_digests(articles.select(indexing).to_series()),
        notice=notice_kind(articles),
        words=pl.Series(np.diff(counts.indptr), dtype=pl.UInt32),
    )
    return {
        "articles": packed(digested),
        ABSTRACTS: packed(articles.select("abstract"), "lz4"),
        "words": packed(words),
        "counts": packed(pl.DataFrame({"word": counts.indices.astype(np.int32, copy=False), "count": counts.data})),
    }


def _digests(texts: pl.Series) -> pl.Series:
    """Numbers that are equal where the texts are, larger for longer ones, and the same in every release."""
    return texts.str.len_chars().cast(pl.UInt64) * 2**32 + lasting_hashes(texts)
