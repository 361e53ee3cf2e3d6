"""Share a fixed amount of work among journals, so that a large corpus takes little longer than a small one."""

import numpy as np
from scipy import sparse

from jatlas.matrices.entries import Numbers
from jatlas.matrices.network import Integers


def evenly(total: int, most: int) -> Integers:
    """The places of at most so many, spread over the total."""
    taken = min(total, most)
    return np.arange(taken) * total // max(1, taken)


def ration(needs: Numbers, budget: int) -> int:
    """The most that each may have, if those that need less leave the rest to the others. At least 1."""
    needs = np.sort(needs)
    offers = (budget - (needs.cumsum() - needs)) // np.arange(len(needs), 0, -1)
    return max(1, int(offers.max(initial=0)))


def rationed(members: sparse.csr_array, budget: int) -> sparse.csr_array:
    """Journals by articles, of which each journal keeps its ration, spread evenly."""
    sizes = np.diff(members.indptr)
    kept = sizes.clip(max=min(ration(sizes, budget), members.nnz))
    starts, journals = np.append(0, kept.cumsum()), np.repeat(np.arange(len(sizes)), kept)
    places = members.indptr[journals] + (np.arange(starts[-1]) - starts[journals]) * sizes[journals] // kept[journals]
    return sparse.csr_array((members.data[places], members.indices[places], starts), members.shape)
