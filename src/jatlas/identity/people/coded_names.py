"""The names of many mentions. Surnames and given names are far fewer than their pairs, so each is coded alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl

from jatlas.identity.codes import Coded, Compute, in_mixed_group, numbered, paired

DISPLAY = pl.concat_str("given", "surname", separator=" ").str.strip_chars()


@dataclass(frozen=True, eq=False)
class Names:
    surname: Coded
    """Null where no person is named."""
    given: Coded

    @classmethod
    def of(cls, table: pl.DataFrame) -> Self:
        return cls(Coded.of(table["surname"]), Coded.of(table["given"]))

    @classmethod
    def concat(cls, parts: Sequence["Names"]) -> Self:
        return cls(Coded.concat([part.surname for part in parts]), Coded.concat([part.given for part in parts]))

    def __len__(self) -> int:
        return len(self.surname.codes)

    def __getitem__(self, rows: np.ndarray | slice) -> "Names":
        return Names(self.surname[rows], self.given[rows])

    def pruned(self) -> "Names":
        return Names(self.surname.pruned(), self.given.pruned())

    def decoded(self) -> pl.DataFrame:
        return pl.DataFrame({"surname": self.surname.decoded(), "given": self.given.decoded()})

    def displayed(self) -> pl.Series:
        return self.decoded().select(name=DISPLAY).to_series()

    def map(self, compute: Compute) -> "Names":
        return Names(self.surname.map(compute), self.given.map(compute))

    def replaced(self, rows: np.ndarray, others: "Names") -> "Names":
        return Names(self.surname.replaced(rows, others.surname), self.given.replaced(rows, others.given))

    def keys(self) -> np.ndarray:
        """Equal for equal names."""
        return paired(self.surname.codes, self.given.codes)

    def rearranged(self, is_asked: np.ndarray) -> np.ndarray:
        """The rows that have the words of an asked one, where those words are cut or ordered in several ways."""
        bags = pl.Series(self.surname.measure(_bag_of_words) + self.given.measure(_bag_of_words))
        rows = np.flatnonzero(bags.is_in(bags.filter(is_asked).implode()))
        return rows.compress(in_mixed_group(numbered(bags.to_numpy()[rows]), self[rows].keys()))


def _bag_of_words(text: pl.Expr) -> pl.Expr:
    return text.str.split(" ").list.eval(pl.element().hash() // 2**16).list.sum()
