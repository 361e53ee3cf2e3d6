"""How many of each journal's articles have a term. The counts of all articles are too large to copy."""

import numpy as np
from scipy import sparse

from jatlas.matrices.entries import with_values
from jatlas.matrices.network import Integers

ARTICLES_AT_ONCE = 10_000


def term_uses(members: sparse.csr_array, counts: sparse.csr_array, terms: Integers) -> sparse.csr_array:
    """Journals by these terms, from journals by articles. It is meant for a block of journals at a time."""
    is_member = np.zeros(members.shape[1], bool)
    is_member[members.indices] = True
    uses = None
    for articles in np.array_split(np.flatnonzero(is_member), 1 + is_member.sum() // (2 * ARTICLES_AT_ONCE)):
        used = counts[articles][:, terms]
        part = members[:, articles].astype(np.float32) @ with_values(used, (used.data > 0).astype(np.float32))
        uses = part if uses is None else uses + part
    return uses
