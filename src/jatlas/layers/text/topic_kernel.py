"""The compiled sum of each article's word vectors."""

import numpy as np

from jatlas.layers.text.exact_kernel import Array, Rows
from jatlas.runtime.compiling import kernel


@kernel()
def add_vectors(counts: Rows, row_of_term: Array, vectors: Array, sums: Array) -> None:
    """A term without a vector has the row -1."""
    for article in range(len(sums)):
        own = sums[article]
        for entry in range(counts.starts[article], counts.starts[article + 1]):
            row = row_of_term[counts.columns[entry]]
            if row >= 0:
                vector, count = vectors[row], np.float32(counts.values[entry])
                for dimension in range(len(own)):
                    own[dimension] += count * vector[dimension]
