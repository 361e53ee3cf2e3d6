"""Which journals are of one field, as the people whom they share show."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy import sparse

from jatlas.identity.codes import marked

MOST_BOARDS = 5
"""Whoever sits on more may be a publisher's employee or no name at all, and shows no field."""
SHARED_AUTHORS = 0.02
"""The cosine between two journals' authors that makes a field. Large journals of any fields share a few."""
FEWEST_SHARED_AUTHORS = 3


def in_one_field(asked: pl.Series, person: np.ndarray, journal: np.ndarray, is_seat: np.ndarray) -> pl.DataFrame:
    """journal_id, journal_id_: the different journals, among those asked, that share an editor or many authors."""
    shape = int(journal.max(initial=asked.to_numpy().max())) + 1, int(person.max(initial=0)) + 1
    is_asked = marked(shape[0], asked)[journal]

    def members(rows: np.ndarray) -> sparse.csr_array:
        return sparse.csr_array((np.ones(rows.sum(), bool), (journal[rows], person[rows])), shape).astype(np.int32)

    has_few_boards = np.bincount(members(is_seat).indices, minlength=shape[1]) <= MOST_BOARDS
    editors, authors = members(is_asked & is_seat & has_few_boards[person]), members(is_asked & ~is_seat)
    by_editors, by_authors = (editors @ editors.T).tocoo(), (authors @ authors.T).tocoo()
    sizes = np.diff(authors.indptr).astype(float)
    needed = np.maximum(FEWEST_SHARED_AUTHORS, SHARED_AUTHORS * np.sqrt(sizes[by_authors.row] * sizes[by_authors.col]))
    pairs = np.hstack([by_editors.coords, np.array(by_authors.coords)[:, by_authors.data >= needed]])
    pairs = pairs[:, pairs[0] != pairs[1]]
    return pl.DataFrame({"journal_id": pairs[0], "journal_id_": pairs[1]}).cast(asked.dtype)


@dataclass(frozen=True)
class Fields:
    neighbours: dict[int, list[int]]

    @classmethod
    def of(cls, pairs: pl.DataFrame) -> "Fields":
        """From the result of `in_one_field`."""
        return cls(dict(pairs.group_by("journal_id").agg("journal_id_").iter_rows()))

    def are_one(self, journals: set[int], others: set[int]) -> bool:
        return not self._around(journals).isdisjoint(others)

    def touch(self, journals: set[int], others: set[int]) -> bool:
        """Whether they are of one field, or both of one field with a third journal."""
        return not self._around(journals).isdisjoint(self._around(others))

    def _around(self, journals: set[int]) -> set[int]:
        return journals.union(*(self.neighbours.get(journal, ()) for journal in journals))
