import numpy as np
import pytest

from jatlas.identity.codes import numbered


@pytest.mark.parametrize("largest", [1, 300, 2**64 - 1])
def test_hashes_are_ranked_even_where_only_their_last_bits_differ(largest):
    keys = np.random.default_rng(0).integers(largest, size=500, dtype=np.uint64, endpoint=True).repeat(2)
    assert np.array_equal(numbered(keys), np.unique(keys, return_inverse=True)[1])
