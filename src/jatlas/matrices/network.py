"""A similarity matrix that carries its labels, so that matrices align by label and never by position."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from jatlas.errors import JatlasError
from jatlas.matrices.blocks import spans, stacked
from jatlas.runtime.deferring import Deferring

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]


@dataclass(frozen=True, eq=False)
class Network(Deferring):
    """Square, sparse, non-negative similarities.

    A node without data is *missing*: it is not among the labels. A node that has data and shares
    nothing is there with an empty row.

    Args:
        labels: The name of each row and column.
        matrix: A SciPy sparse matrix or an array. It is kept as a `scipy.sparse.csr_array`.

    Example:
        >>> import jatlas
        >>> network = jatlas.Network(["Moss Studies", "Fern Review"], [[0, 0.5], [0.5, 0]])
        >>> len(network), network.matrix.nnz
        (2, 2)
    """

    labels: tuple[str, ...]
    matrix: sparse.csr_array

    def __post_init__(self) -> None:
        object.__setattr__(self, "labels", tuple(self.labels))
        if not isinstance(self.matrix, sparse.csr_array):
            try:
                values = self.matrix if sparse.issparse(self.matrix) else np.asarray(self.matrix)
                object.__setattr__(self, "matrix", sparse.csr_array(values))
            except (TypeError, ValueError):
                raise JatlasError("A Network needs a matrix of numbers. Give an array or a sparse matrix.") from None

    def __len__(self) -> int:
        return len(self.labels)

    @cached_property
    def index(self) -> dict[str, int]:
        """The position of each label."""
        return {label: position for position, label in enumerate(self.labels)}

    def positions(self, labels: Sequence[str]) -> Integers:
        """Where each label stands here, or -1 where it is missing.

        Args:
            labels: The labels to look for.

        Example:
            >>> import jatlas
            >>> network = jatlas.Network(["Moss Studies", "Fern Review"], [[0, 0.5], [0.5, 0]])
            >>> network.positions(["Fern Review", "Palm Letters"]).tolist()
            [1, -1]
        """
        return np.array([self.index.get(label, -1) for label in labels], dtype=np.int64)

    def covered(self, labels: Sequence[str]) -> int:
        """How many of these labels are not missing.

        Args:
            labels: The labels to look for.

        Example:
            >>> import jatlas
            >>> network = jatlas.Network(["Moss Studies", "Fern Review"], [[0, 0.5], [0.5, 0]])
            >>> network.covered(["Fern Review", "Palm Letters"])
            1
        """
        return sum(label in self.index for label in labels)

    def on(self, labels: Sequence[str]) -> "Network":
        """The same similarities for exactly these labels, in their order. Missing ones get empty rows.

        Args:
            labels: Those of the result.

        Example:
            >>> import jatlas
            >>> network = jatlas.Network(["Moss Studies", "Fern Review"], [[0, 0.5], [0.5, 0]])
            >>> network.on(["Fern Review", "Palm Letters"]).labels
            ('Fern Review', 'Palm Letters')
        """
        if tuple(labels) == self.labels:
            return self
        positions = self.positions(labels)
        found = np.flatnonzero(positions >= 0)
        taken = positions[found]
        blocks = (self.matrix[taken[rows]][:, taken] for rows in spans(len(taken), self.matrix.nnz))
        part = stacked(blocks, len(taken), expected=min(self.matrix.nnz, len(taken) ** 2))
        starts = part.indptr[np.searchsorted(found, np.arange(len(labels) + 1))]
        columns = found.astype(part.indices.dtype)[part.indices] if len(found) < len(labels) else part.indices
        return Network(tuple(labels), sparse.csr_array((part.data, columns, starts), (len(labels), len(labels))))

    def within(self, labels: Sequence[str]) -> "Network":
        """The part on these labels. Missing ones stay missing.

        Args:
            labels: Those to keep, in the order of the result.

        Example:
            >>> import jatlas
            >>> network = jatlas.Network(["Moss Studies", "Fern Review"], [[0, 0.5], [0.5, 0]])
            >>> network.within(["Fern Review", "Palm Letters"]).labels
            ('Fern Review',)
        """
        return self.on([label for label in labels if label in self.index])
