"""What an update takes from the atlas that it starts from, for want of the abstracts."""

from dataclasses import dataclass, replace

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy import sparse

from jatlas.corpus.lookup import match_journals
from jatlas.corpus.tables import Corpus
from jatlas.layers.layer import LayeredCorpus, Meanings
from jatlas.matrices.network import Integers
from jatlas.matrices.rows import reciprocal


@dataclass(frozen=True, eq=False)
class Earlier:
    layered: LayeredCorpus
    ids: Integers
    """For each of its journals, the id that it has now, or -1. Two may have become one."""
    is_new: NDArray[np.bool_]
    """For each article now, whether it was read just now."""

    def rows(self, now: int, before: int) -> Integers:
        """For each of the first journals now, its id among the first ones before, or -1."""
        rows, kept = np.full(now, -1), np.flatnonzero((self.ids[:before] >= 0) & (self.ids[:before] < now))
        kept = kept[np.argsort(self.layered.corpus.journals["articles"].to_numpy()[kept], kind="stable")]
        rows[self.ids[kept]] = kept  # Of two, the larger comes last.
        return rows

    def meanings(self, journals: int) -> Meanings | None:
        if (known := self.layered.meanings) is None:
            return None
        kept = np.flatnonzero(self.ids >= 0)
        members = sparse.csr_array((known.sizes[kept], (self.ids[kept], kept)), (journals, len(self.ids)))
        sizes = members.sum(axis=1)
        return replace(
            known, means=(members @ known.means * reciprocal(sizes)[:, None]).astype(np.float32), sizes=sizes
        )


def as_earlier(layered: LayeredCorpus, corpus: Corpus, is_new: NDArray[np.bool_]) -> Earlier:
    """A journal may have got another title since, from records that spell it otherwise."""
    before, now = layered.corpus.journals, corpus.journals
    ids = before["journal"].replace_strict(now["journal"], now["journal_id"], default=None)
    others = before.filter(ids.is_null()).with_columns(abbreviations=pl.concat_list("abbreviation").list.drop_nulls())
    ids.scatter(others["journal_id"], match_journals(corpus, others))
    return Earlier(layered, ids.cast(pl.Int64).fill_null(-1).to_numpy(), is_new)
