"""How many of each journal's articles have a term. The counts of all articles are too large to copy."""

import operator
from functools import reduce

import numpy as np
from scipy import sparse

from jatlas.matrices.entries import with_values
from jatlas.matrices.network import Integers
from jatlas.matrices.rows import column_uses

ARTICLES_AT_ONCE = 10_000


def term_uses(members: sparse.csr_array, counts: sparse.csr_array, terms: Integers) -> sparse.csr_array:
    """Journals by these terms, from journals by articles. It is meant for a block of journals at a time."""
    articles = np.flatnonzero(column_uses(members))

    def among(part: Integers) -> sparse.csr_array:
        used = counts[part][:, terms]
        return members[:, part].astype(np.float32) @ with_values(used, (used.data > 0).astype(np.float32))

    # One journal alone may have many more articles than a block should.
    return reduce(operator.add, map(among, np.array_split(articles, 1 + len(articles) // (2 * ARTICLES_AT_ONCE))))
