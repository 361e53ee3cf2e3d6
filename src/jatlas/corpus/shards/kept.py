"""What an atlas keeps of its inputs, so that an update needs none of them. The tables are part of its format."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from scipy import sparse

from jatlas.corpus.shards.shard import ABSTRACTS, Filed, Shard, packed, unpacked
from jatlas.matrices.blocks import spans
from jatlas.matrices.network import Network
from jatlas.runtime.blobs import Blob
from jatlas.runtime.file_names import discreet_parts
from jatlas.runtime.schemas import columns

_FILES = columns(
    file=pl.String,
    format=pl.String,
    found=pl.Int64,
    unused=pl.List(pl.String),
    deleted_pmids=pl.List(pl.Int64),
    shares=pl.List(pl.Float64),
    shard=pl.Int64,
    first_row=pl.Int64,
    rows=pl.Int64,
    layer=pl.String,  # The name of its network.
)
_OF_A_FILE = "skipped", "citations", "seats", "journals", "thesaurus", "related", "weights", "settled", "days"
"""Never the views of a usage log."""
TOGETHER = columns(journal_id=pl.UInt32, other_id=pl.UInt32, views=pl.Float64)
_VIEWED = columns(journal=pl.String, issns=pl.List(pl.String), nlm_id=pl.String)


@dataclass(frozen=True, eq=False)
class Usage:
    """All that is kept of usage logs: sums for whole journals."""

    journals: pl.DataFrame = field(default_factory=_VIEWED.to_frame)
    together: pl.DataFrame = field(default_factory=TOGETHER.to_frame)
    """The ids are rows of `journals`."""
    counts: pl.DataFrame = field(default_factory=columns(what=pl.String, count=pl.Int64, of=pl.Int64).to_frame)


class Opened(NamedTuple):
    files: list[Filed]
    """In the order in which they apply."""
    networks: dict[str, Filed]
    """The ready-made layers by name."""
    usage: Usage


@dataclass(frozen=True, eq=False)
class Kept:
    tables: Callable[[], dict[str, Blob]]
    """Parquet files by name. They are opened only to be saved or updated."""

    def __reduce__(self) -> tuple[Any, ...]:
        return Kept, (self.tables().copy,)

    def opened(self) -> Opened:
        tables = self.tables()

        def group(prefix: str) -> dict[str, Blob]:
            return {name.removeprefix(prefix): blob for name, blob in tables.items() if name.startswith(prefix)}

        rows = unpacked(tables["files"]).to_dicts()
        shards = {number: Shard(group(f"shard-{number}/")) for number in {row["shard"] for row in rows} - {None}}
        files = [_file(turn, row, group(f"file-{turn}/"), shards.get(row["shard"])) for turn, row in enumerate(rows)]
        layers = {row["layer"]: records for row, records in zip(rows, files, strict=True) if row["layer"] is not None}
        usage = Usage(**{name: unpacked(blob) for name, blob in group("usage/").items()})
        return Opened([records for records in files if records.network is None], layers, usage)


def keep(files: Sequence[Filed], layers: Mapping[str, Filed], usage: Usage, inputs: Collection[str]) -> Kept:
    everything = [*((None, records) for records in files), *layers.items()]
    names = discreet_parts([records.file for _, records in everything], inputs)
    shards = list(dict.fromkeys(records.shard for records in files if records.shard))
    tables, rows = {f"usage/{name}": packed(table) for name, table in vars(usage).items() if len(table)}, []
    for number, shard in enumerate(shards):
        tables |= {f"shard-{number}/{name}": blob for name, blob in shard.tables.items() if name != ABSTRACTS}
    for turn, (layer, each) in enumerate(everything):
        own = {name: getattr(each, name) for name in _OF_A_FILE} | _network_tables(each.network)
        tables |= {f"file-{turn}/{name}": packed(table) for name, table in own.items() if len(table)}
        place = shards.index(each.shard) if each.shard else None, each.rows.start, len(each.rows)
        lists = map(list, (each.unused, each.deleted_pmids, each.shares))
        rows.append((names[each.file], each.format, each.found, *lists, *place, layer))
    return Kept((tables | {"files": packed(pl.DataFrame(rows, _FILES, orient="row"))}).copy)


def _file(turn: int, row: dict[str, Any], own: dict[str, Blob], shard: Shard | None) -> Filed:
    tables: dict[str, Any] = {name: unpacked(own[name]) for name in _OF_A_FILE if name in own}
    tables |= {name: tuple(row[name]) for name in ("unused", "deleted_pmids", "shares")}
    rows = range(row["first_row"], row["first_row"] + row["rows"])
    records = Filed(row["file"], row["format"], row["found"], turn=turn, shard=shard, rows=rows, is_new=False, **tables)
    return replace(records, network=_network(own)) if "nodes" in own else records


def _network_tables(network: Network | None) -> dict[str, pl.DataFrame]:
    """The links are in parts, since a table is held whole whenever it is packed or copied."""
    if network is None:
        return {}
    matrix = network.matrix
    links = pl.DataFrame({"column": matrix.indices, "score": matrix.data})
    parts = {_links_from(part.start): links[part] for part in spans(len(links), len(links))}
    return {"nodes": pl.DataFrame({"label": network.labels, "end": matrix.indptr[1:]}), **parts}


def _network(own: dict[str, Blob]) -> Network:
    labels, ends = unpacked(own["nodes"])
    columns, scores, filled = np.empty(ends[-1], np.int32), np.empty(ends[-1]), 0
    while filled < len(scores):
        links = unpacked(own[_links_from(filled)])
        part, filled = slice(filled, filled + len(links)), filled + len(links)
        columns[part], scores[part] = links["column"], links["score"]
    starts = np.array([0, *ends], np.int32)  # With wider ones, SciPy would widen the columns too.
    return Network(tuple(labels), sparse.csr_array((scores, columns, starts), (len(labels), len(labels))))


def _links_from(start: int) -> str:
    return f"links-{start}" if start else "links"
