"""A shard holds the articles of a few files, or of one large one. Its tables are part of the format of an atlas."""

import io
from dataclasses import dataclass, field
from typing import Literal

import polars as pl

from jatlas.readers.records import Records
from jatlas.runtime.blobs import Blob

ABSTRACTS = "abstracts"
"""The one table that no atlas keeps."""


@dataclass(frozen=True, eq=False)
class Shard:
    """Its tables, in Parquet:

    articles: a record's fields, with a digest for its abstract and one (indexing) for its keywords and headings;
        notice, its kind if it is no article; and words, the number of its rows in counts.
    abstracts: abstract, in the same rows.
    words: term, word, is_mesh, sorted by term.
    counts: word (a row of words) and count, article by article.
    authors, references: as they were read, with `row`, that of their article. A reference also has its phrase.
    """

    tables: dict[str, Blob]

    def table(self, name: str, *columns: str) -> pl.DataFrame:
        return unpacked(self.tables[name], *columns)

    @property
    def is_new(self) -> bool:
        """Whether its files were read just now."""
        return ABSTRACTS in self.tables


Copies = dict[Shard, pl.Series]
"""For each row of a shard's articles, its row among all. Null where its file is no longer among the inputs."""


@dataclass(frozen=True, eq=False)
class Filed(Records):
    """A file whose articles, authors and references have moved to a shard."""

    shard: Shard | None = None
    rows: range = range(0)
    """Of its articles there."""
    shares: tuple[float | None, ...] = (None, None, None)
    """Of those that have an abstract, authors and references."""
    settled: pl.DataFrame = field(default_factory=pl.DataFrame)
    """outcome, reason, records: what became of the views of a usage log, once they are gone."""
    days: pl.DataFrame = field(default_factory=pl.DataFrame)
    """Of such a log: day, first, last, views and checksum, by which an update knows a day again."""
    is_new: bool = True
    """Otherwise an atlas has kept it."""


def packed(table: pl.DataFrame, compression: Literal["zstd", "lz4"] = "zstd") -> Blob:
    buffer = io.BytesIO()
    level = 1 if compression == "zstd" else None
    table.rechunk().write_parquet(buffer, compression=compression, compression_level=level, statistics=False)
    return Blob(buffer.getvalue())


def unpacked(blob: Blob, *columns: str) -> pl.DataFrame:
    return pl.read_parquet(blob.read(), columns=list(columns) or None)
