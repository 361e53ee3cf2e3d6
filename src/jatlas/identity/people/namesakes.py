"""Group mentions by their names. A rare name is proof enough; a common one needs a co-author or a place in common."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy import sparse

from jatlas.identity.codes import examples, in_batches, marked, numbered, paired, starts_a_run
from jatlas.identity.linking import connected, links
from jatlas.identity.people.fuller_forms import fuller_forms
from jatlas.identity.people.name_forms import Forms
from jatlas.runtime.workers import LOCAL

COMMON = 0.1
"""From this number of expected namesakes, a name proves nothing by itself."""
VERY_COMMON = 1.0
"""From this number, even a shared journal proves nothing."""


@dataclass(frozen=True, eq=False)
class Evidence:
    work: np.ndarray
    """Of each mention."""
    journal: np.ndarray
    """Of each work."""
    institutions: Callable[[np.ndarray], pl.Series]
    """A list for each of the marked mentions."""


def group_by_name(
    form: np.ndarray, forms: Forms, evidence: Evidence, is_torn: np.ndarray, is_apart: np.ndarray
) -> np.ndarray:
    """A number for each mention's group. A mention is torn if identifiers show that several people bear its form."""
    count = len(forms.block)
    is_common = (forms.namesakes >= COMMON) | marked(count, form[is_torn])
    pairs = fuller_forms(forms, marked(count, form) & forms.is_name)
    pairs = pairs.filter(~marked(count, form[is_apart])[pairs["form"].to_numpy()])

    # A rare name with initials joins the one fuller name that it fits.
    short = pairs["form"].to_numpy()
    is_plain = pairs["covered"].to_numpy() & (np.bincount(short) == 1)[short] & ~is_common[short]
    plain, doubtful = pairs.filter(is_plain), pairs.filter(~is_plain).drop("covered")
    fullest = np.arange(count, dtype=np.int32)
    fullest[plain["form"].to_numpy()] = plain["fuller"].to_numpy()
    form = fullest[form]
    del pairs, short, fullest

    is_repeated = (np.bincount(form, minlength=count) > 1) & forms.is_name
    is_asking = (marked(count, doubtful["form"], doubtful["fuller"]) | (is_common & is_repeated))[form]
    groups = np.where((is_repeated & ~is_common)[form], examples(form)[form], np.arange(len(form), dtype=np.int32))
    if not is_asking.any():
        return groups
    rows = np.flatnonzero(is_asking).astype(np.int32)
    authors = _authors(form, evidence, is_repeated[form], count)
    asking = _Asking(form[rows], evidence.work[rows], evidence.journal, evidence.institutions(is_asking), authors)

    def joined(batch: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        clues = asking.shared_clues(batch, forms, is_common)
        blocks = forms.block[asking.form[batch[[0, -1]]]].tolist()
        found = links(clues.filter("common"), "form", "clue"), _link_to_fuller(clues, doubtful, *blocks)
        local = connected(len(batch), [(each["row"].to_numpy(), each["other"].to_numpy()) for each in found])
        ours, theirs = groups[rows[batch]], groups[rows[batch[examples(local)[local]]]]
        return ours[ours != theirs], theirs[ours != theirs]

    batches = in_batches(forms.block[asking.form])
    return connected(len(form), list(LOCAL.map(joined, batches, "Telling namesakes apart")))[groups]


def _authors(form: np.ndarray, evidence: Evidence, is_repeated: np.ndarray, forms: int) -> sparse.csr_array:
    """Works by the forms of their authors. A name that occurs once is no clue."""
    cells = evidence.work[is_repeated], form[is_repeated]
    return sparse.csr_array((np.ones(len(cells[0]), bool), cells), (len(evidence.journal), forms))


@dataclass(frozen=True, eq=False)
class _Asking:
    """The mentions that their name does not settle."""

    form: np.ndarray
    work: np.ndarray
    journal_of_work: np.ndarray
    institutions: pl.Series
    authors_of_work: sparse.csr_array

    def shared_clues(self, batch: np.ndarray, forms: Forms, is_common: np.ndarray) -> pl.DataFrame:
        """row (in the batch, which is in the order of blocks), form, common, and a number for each clue."""
        form, work = self.form[batch], self.work[batch]
        authors = self.authors_of_work[work].tocoo()
        is_other = authors.col != form[authors.row]
        places = self.institutions.gather(batch).to_frame("place").with_row_index("row").explode("place").drop_nulls()
        with_journal = np.flatnonzero(forms.namesakes[form] < VERY_COMMON)
        # The three kinds of clue are numbered one after the other.
        first_place, first_journal = len(forms.block), len(forms.block) + len(places)
        keys = [
            paired(authors.col[is_other], authors.row[is_other]),
            paired(first_place + numbered(places["place"].to_numpy()), places["row"].to_numpy()),
            paired(first_journal + self.journal_of_work[work[with_journal]], with_journal),
        ]
        ordered = np.sort(np.concatenate(keys))
        row = ordered.astype(np.int32)
        # Only a clue that two mentions of one surname and initial share is worth anything.
        starts = starts_a_run(ordered >> 32) | starts_a_run(forms.block[form][row])
        is_shared = ~(starts & np.roll(starts, -1))
        row, clue = row[is_shared], np.cumsum(starts[is_shared], dtype=np.int32)
        return pl.DataFrame({"row": row, "form": form[row], "common": is_common[form][row], "clue": clue})


def _link_to_fuller(clues: pl.DataFrame, doubtful: pl.DataFrame, first_block: int, last_block: int) -> pl.DataFrame:
    """A name in doubt takes the fuller name that its clues point to, if there is just one."""
    doubtful = doubtful.filter(pl.col("block").is_between(first_block, last_block))
    seekers = clues.join(doubtful, on="form", how="semi")
    holders = clues.join(seekers, on="clue", how="semi").group_by("clue", fuller="form").agg(other=pl.col("row").min())
    pointed = seekers.join(holders, on="clue").join(doubtful, on=["form", "fuller"], how="semi")
    # All mentions of a rare form are one person, and so answer together.
    seeker = pl.when("common").then("row")
    return pointed.filter(pl.col("fuller").n_unique().over("form", seeker) == 1).select("row", "other")
