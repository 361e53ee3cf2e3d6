"""Join rows that share a key, and through those rows the rows that share another."""

from collections.abc import Iterable, Sequence

import numpy as np
import polars as pl
from scipy import sparse


def links(table: pl.DataFrame, *keys: str) -> pl.DataFrame:
    """row, other: enough pairs to connect the rows with equal keys. Null equals nothing."""
    pairs = table.drop_nulls(keys).select("row", other=pl.col("row").min().over(keys))
    return pairs.filter(pl.col("row") != pl.col("other"))


def components(rows: int, pairs: Iterable[pl.DataFrame]) -> pl.Series:
    """For each row, the number of its connected group."""
    edges = pl.concat(pairs)
    return pl.Series(connected(rows, [(edges["row"].to_numpy(), edges["other"].to_numpy())]), dtype=pl.UInt32)


def connected(rows: int, pairs: Sequence[tuple[np.ndarray, np.ndarray]]) -> np.ndarray:
    """The same for arrays of rows and of the others that they are joined to."""
    from scipy.sparse.csgraph import connected_components  # Slow to import, and a question needs none of it.

    ours, theirs = (np.concatenate(side, dtype=np.int32) for side in zip(*pairs, strict=True))
    graph = sparse.coo_array((np.ones(len(ours), bool), (ours, theirs)), (rows, rows))
    groups: np.ndarray = connected_components(graph, directed=False)[1]
    return groups


def lookup(values: pl.Series, position: str | pl.Expr) -> pl.Expr:
    """The value at each position; null where the position is null."""
    return pl.lit(values).gather(pl.col(position) if isinstance(position, str) else position)
