"""Millions of texts as small numbers, and the few ways of grouping that such numbers need."""

import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl

Compute = Callable[[pl.Expr], pl.Expr]

ROWS_A_BATCH = 100_000


@dataclass(frozen=True, eq=False)
class Coded:
    """A column as its distinct values, and each row's position among them. Work is done once for each value."""

    values: pl.Series
    codes: np.ndarray

    @classmethod
    def of(cls, column: pl.Series) -> Self:
        codes = numbered(column.hash().to_numpy())
        return cls(column.gather(examples(codes)).alias("value"), codes)

    @classmethod
    def concat(cls, columns: Sequence["Coded"]) -> Self:
        joint = cls.of(pl.concat(column.values for column in columns))
        moves = np.split(joint.codes, np.cumsum([len(column.values) for column in columns])[:-1])
        return cls(joint.values, np.concatenate([to[column.codes] for to, column in zip(moves, columns, strict=True)]))

    def __getitem__(self, rows: np.ndarray | slice) -> "Coded":
        return Coded(self.values, self.codes[rows])

    def pruned(self) -> "Coded":
        """Without the values that no row has, which a selection of rows keeps."""
        is_used = marked(len(self.values), self.codes)
        return Coded(self.values.filter(is_used), (np.cumsum(is_used, dtype=np.int32) - 1)[self.codes])

    def decoded(self) -> pl.Series:
        return self.values.gather(self.codes)

    def map(self, compute: Compute) -> "Coded":
        return Coded.of(self._computed(compute))[self.codes]

    def measure(self, compute: Compute) -> np.ndarray:
        """A number or a truth value for each row. Null counts as zero."""
        return np.asarray(self._computed(compute).fill_null(strategy="zero").to_numpy()[self.codes])

    def replaced(self, rows: np.ndarray, others: "Coded") -> "Coded":
        if not len(rows):
            return self
        both = Coded.concat([self, others])
        both.codes[rows] = both.codes[len(self.codes) :]
        return both[: len(self.codes)]

    def sorted(self) -> "Coded":
        """With codes that compare as the values do."""
        order = self.values.arg_sort().to_numpy()
        return Coded(self.values.gather(order), examples(order)[self.codes])

    def _computed(self, compute: Compute) -> pl.Series:
        return self.values.to_frame().select(compute(pl.col("value"))).to_series()


def numbered(keys: np.ndarray) -> np.ndarray:
    """The rank of each key among the distinct ones."""
    order = _order_of_hashes(keys) if keys.dtype == np.uint64 else np.argsort(keys)
    codes = np.empty(len(keys), np.int32)
    codes[order] = np.cumsum(starts_a_run(keys[order]), dtype=np.int32) - 1
    return codes


def _order_of_hashes(keys: np.ndarray) -> np.ndarray:
    """Sorting is far quicker than argsort, so the row takes the place of the last bits. Those seldom decide."""
    last_bits = np.uint64(2 ** len(keys).bit_length() - 1)
    order = (np.sort(keys & ~last_bits | np.arange(len(keys), dtype=np.uint64)) & last_bits).view(np.int64)
    return np.take(order, np.argsort(keys[order], kind="stable"))


def starts_a_run(keys: np.ndarray) -> np.ndarray:
    starts = np.ones(len(keys), bool)
    starts[1:] = keys[1:] != keys[:-1]
    return starts


def paired(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """One key for two codes, which sorts by the first."""
    keys = first.astype(np.int64)
    keys <<= 32
    keys |= second
    return keys


def examples(groups: np.ndarray) -> np.ndarray:
    """For each group, one of its rows; -1 if it has none."""
    rows = np.full(_count(groups), -1, np.int32)
    rows[groups] = np.arange(len(groups), dtype=np.int32)
    return rows


def sizes(groups: np.ndarray) -> np.ndarray:
    """For each row, the number of rows in its group."""
    return np.asarray(np.bincount(groups).astype(np.int32)[groups])


def in_mixed_group(groups: np.ndarray, values: np.ndarray) -> np.ndarray:
    """For each row, whether its group holds several values."""
    is_mixed = np.zeros(_count(groups), bool)
    is_mixed[groups[values != values[examples(groups)[groups]]]] = True
    return np.asarray(is_mixed[groups])


def marked(size: int, *positions: np.ndarray | pl.Series) -> np.ndarray:
    marks = np.zeros(size, bool)
    for each in positions:
        marks[np.asarray(each)] = True
    return marks


def in_batches(groups: np.ndarray) -> list[np.ndarray]:
    """The rows in the order of their groups, cut so that no group is divided. There is at least one batch."""
    order = np.sort(paired(groups, np.arange(len(groups), dtype=np.int32)))
    cuts = np.unique(np.searchsorted(order, order[ROWS_A_BATCH::ROWS_A_BATCH] >> 32 << 32))
    return np.split(order.astype(np.int32), cuts[cuts > 0])


def _count(groups: np.ndarray) -> int:
    return int(groups.max()) + 1 if len(groups) else 0


def lasting_hashes(texts: pl.Series) -> pl.Series:
    """32 bits for each text, and 0 for none. Unlike Polars's hashes, they are the same in every release."""
    return pl.Series(list(map(zlib.crc32, texts.fill_null("").cast(pl.Binary).to_list())), dtype=pl.UInt64)
