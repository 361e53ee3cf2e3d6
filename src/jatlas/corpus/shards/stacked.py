"""The shards of all files as if they were three tables, of which only the articles are held whole."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np
import polars as pl

from jatlas.corpus.shards.shard import Copies, Filed, Shard
from jatlas.corpus.stacking import Stacked
from jatlas.identity.linking import lookup
from jatlas.identity.references.phrases import PHRASES
from jatlas.readers.records import ARTICLES, AUTHORS, REFERENCES
from jatlas.runtime.workers import on_threads

_FIELDS = pl.Schema({name: kind for name, kind in ARTICLES.items() if name not in ("keywords", "mesh")})
_FIELDS.update(abstract=pl.UInt64(), indexing=pl.UInt64(), notice=pl.String(), words=pl.UInt32())
_DETAILS = {"authors": AUTHORS, "references": pl.Schema(REFERENCES | PHRASES)}


def from_shards(files: Sequence[Filed]) -> tuple[Stacked, Copies]:
    shards = list(dict.fromkeys(records.shard for records in files if records.shard))
    tables = dict(zip(shards, on_threads(lambda shard: shard.table("articles", *_FIELDS), shards), strict=True))
    copies = {shard: pl.repeat(None, len(table), dtype=pl.UInt32, eager=True) for shard, table in tables.items()}
    parts, start = [_FIELDS.to_frame().with_columns(file=pl.lit(0, pl.UInt32))], 0
    for number, records in enumerate(files):
        if records.shard:
            rows = np.array(records.rows)
            parts.append(tables[records.shard][rows[0] : rows[-1] + 1].with_columns(file=pl.lit(number, pl.UInt32)))
            copies[records.shard].scatter(rows, pl.int_range(start, start + len(rows), dtype=pl.UInt32, eager=True))
            start += len(rows)
    articles = pl.concat(parts).with_row_index("copy")
    return Stacked(files, articles, *(partial(_parts, copies, table) for table in _DETAILS)), copies


def _parts(copies: Copies, table: str, *columns: str) -> Iterator[pl.DataFrame]:
    columns = columns or ("copy", *_DETAILS[table].names()[1:])

    def part(shard: Shard) -> pl.DataFrame:
        rows = shard.table(table, "row", *(name for name in columns if name != "copy"))
        return rows.with_columns(copy=lookup(copies[shard], "row")).drop_nulls("copy").select(columns)

    if not copies:
        return iter([_DETAILS[table].to_frame().rename({"record": "copy"}).select(columns)])
    return on_threads(part, copies)
