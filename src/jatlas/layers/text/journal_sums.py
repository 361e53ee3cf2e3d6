"""The terms of articles, summed up to their journals. `members` is journals by articles, a block at a time."""

import numpy as np
from scipy import sparse

from jatlas.layers.text.search import kernel_rows
from jatlas.matrices.entries import Numbers
from jatlas.matrices.network import Floats, Integers
from jatlas.text.counting import MOST_USES

ARTICLES_AT_ONCE = 20_000


def journal_blocks(members: sparse.csr_array) -> list[Integers]:
    """Whole journals, with a limited number of articles at a time."""
    ends = np.flatnonzero(np.diff(members.indptr[1:] // ARTICLES_AT_ONCE)) + 1
    return np.split(np.arange(members.shape[0]), ends)


def term_uses(members: sparse.csr_array, counts: sparse.csr_array, terms: Integers | None = None) -> sparse.csr_array:
    """How many of each journal's articles have each of these terms, or of all."""
    wanted = np.ones(counts.shape[1]) if terms is None else np.bincount(terms, minlength=counts.shape[1]) > 0
    uses = _sums(members, counts, np.arange(MOST_USES + 1) > 0, wanted, unit=False)
    return uses if terms is None else uses[:, terms]


def tf_idf_sums(members: sparse.csr_array, counts: sparse.csr_array, rarities: Floats) -> sparse.csr_array:
    """members @ tf_idf(counts, rarities)."""
    return _sums(members, counts, np.append(0, 1 + np.log(np.arange(1, MOST_USES + 1))), rarities, unit=True)


def _sums(
    members: sparse.csr_array, counts: sparse.csr_array, of_count: Numbers, of_term: Numbers, unit: bool
) -> sparse.csr_array:
    from jatlas.layers.text.counts_kernel import sum_articles  # They load Numba.
    from jatlas.layers.text.exact_kernel import Rows

    members = members.astype(np.float32)
    entries = int((counts.indptr[members.indices + 1] - counts.indptr[members.indices]).sum())
    room = 1 + min(entries, members.shape[0] * counts.shape[1])
    sums = Rows(np.zeros(members.shape[0] + 1, np.int32), np.empty(room, np.int32), np.empty(room, np.float32))
    factors = of_count.astype(np.float32), of_term.astype(np.float32)
    sum_articles(kernel_rows(members), kernel_rows(counts), *factors, unit, sums)
    values, columns = sums.values[: sums.starts[-1]].copy(), sums.columns[: sums.starts[-1]].copy()
    return sparse.csr_array((values, columns, sums.starts), (members.shape[0], counts.shape[1]))
