"""The terms of articles, summed up to their journals. `members` is journals by articles, a block at a time."""

import numpy as np
from scipy import sparse

from jatlas.matrices.entries import Numbers
from jatlas.matrices.kernel_rows import as_matrix, empty_rows, kernel_rows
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
    from jatlas.layers.text.counts_kernel import sum_articles  # It loads Numba.

    members = members.astype(np.float32)
    entries = int((counts.indptr[members.indices + 1] - counts.indptr[members.indices]).sum())
    room = 1 + min(entries, members.shape[0] * counts.shape[1])
    sums = empty_rows(members.shape[0], room, np.float32)
    factors = of_count.astype(np.float32), of_term.astype(np.float32)
    sum_articles(kernel_rows(members), kernel_rows(counts), *factors, unit, sums)
    return as_matrix(sums, counts.shape[1])
