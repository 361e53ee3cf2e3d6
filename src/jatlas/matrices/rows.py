"""Arithmetic on the rows of sparse matrices."""

from collections.abc import Callable, Iterator
from itertools import pairwise

import numpy as np
from numpy.typing import DTypeLike
from scipy import sparse

from jatlas.matrices.entries import Numbers as Numbers
from jatlas.matrices.entries import by_entry
from jatlas.matrices.kernel_rows import as_matrix, empty_rows, kernel_rows
from jatlas.matrices.network import Floats
from jatlas.matrices.ranking import strongest
from jatlas.runtime.workers import LOCAL

Adjustment = Callable[[sparse.csr_array, int], sparse.csr_array]
"""Turns a block of products, given the number of its first row, into scores."""

MANY_ENTRIES = 50_000
"""For so many, compiled code is worth loading."""
PRODUCTS_AT_ONCE = 2_000_000


def reciprocal(values: Numbers) -> Floats:
    """1 / x, and 0 where x is 0."""
    return np.divide(1, values, out=np.zeros(values.shape), where=values != 0)


def column_uses(matrix: sparse.csr_array) -> Numbers:
    """The number of entries in each column. np.bincount would first copy all indices to 64 bits."""
    uses = np.zeros(matrix.shape[1], np.int64)
    np.add.at(uses, matrix.indices, 1)
    return uses


def runs(starts: Numbers, ends: Numbers) -> tuple[Numbers, Numbers]:
    """The numbers from each start up to its end, one run after another; and before them, which run each is in."""
    lengths = ends - starts
    owners = np.repeat(np.arange(len(starts)), lengths)
    return owners, np.arange(len(owners)) + (starts - (lengths.cumsum() - lengths))[owners]


def rows_of(matrix: sparse.csr_array) -> Iterator[tuple[Numbers, Numbers]]:
    """The columns and the values of each row."""
    return ((matrix.indices[start:end], matrix.data[start:end]) for start, end in pairwise(matrix.indptr))


def scale(matrix: sparse.csr_array, rows: Numbers | None = None, columns: Numbers | None = None) -> sparse.csr_array:
    """Multiply each row and each column by a factor of its own."""
    values = matrix.data * (1 if rows is None else by_entry(matrix, rows))
    if columns is not None:
        values = values * columns[matrix.indices]
    scaled = sparse.csr_array((values, matrix.indices.copy(), matrix.indptr.copy()), matrix.shape)
    scaled.eliminate_zeros()
    return scaled


def shares(matrix: sparse.csr_array) -> sparse.csr_array:
    """Scale each row to sum to 1."""
    return scale(matrix, reciprocal(matrix.sum(axis=1)))


def unit_rows(matrix: sparse.csr_array) -> sparse.csr_array:
    """Scale each row to length 1."""
    return scale(matrix, reciprocal(np.sqrt(matrix.power(2).sum(axis=1))))


def balanced(matrix: sparse.csr_array) -> sparse.csr_array:
    """Take the size out of a symmetric matrix: divide each entry by the root of its two row sums."""
    factors = reciprocal(np.sqrt(matrix.sum(axis=1)))
    return scale(matrix, factors, factors)


def entrywise(left: sparse.csr_array, right: sparse.csr_array) -> sparse.csr_array:
    """left * right. SciPy merges the two rows, which takes several times as long as looking the entries up."""
    if right.nnz < MANY_ENTRIES:
        return left * right
    from jatlas.matrices.products_kernel import shared_entries

    out = empty_rows(right.shape[0], right.nnz + 1, np.float64)
    shared_entries(kernel_rows(left, np.float64), kernel_rows(right, np.float64), np.zeros(left.shape[1]), out)
    return as_matrix(out, right.shape[1])


def row_products(
    left: sparse.csr_array, right: sparse.csr_array, n: int, adjust: Adjustment | None = None, compiled: bool = True
) -> sparse.csr_array:
    """The n largest entries in each row of left · rightᵀ, a block of rows at a time so that memory stays small.

    Several blocks are multiplied by compiled code. A question, which should not wait for that to load, can decline.
    """
    columns = right.T.tocsr()
    step = max(1, PRODUCTS_AT_ONCE // max(1, right.shape[0]))
    is_large = left.shape[0] > step and right.shape[0] > 0
    # An adjustment may lift any product to the top.
    multiply = _multiplier(columns, left.dtype, right.shape[0] if adjust else n) if is_large and compiled else None

    def block(start: int) -> sparse.csr_array:
        rows = left[start : start + step]
        products = multiply(rows) if multiply else rows @ columns
        return strongest(adjust(products, start) if adjust else products, n)

    if left.shape[0] <= step:
        return block(0)
    return sparse.vstack(list(LOCAL.map(block, range(0, left.shape[0], step), "Comparing journals")), "csr")


def _multiplier(
    right: sparse.csr_array, left_type: DTypeLike, n: int
) -> Callable[[sparse.csr_array], sparse.csr_array]:
    """A function that gives left · right, but leaves out most of what is not among the n largest of a row."""
    from jatlas.matrices.products_kernel import contenders

    width, number = right.shape[1], np.result_type(left_type, right.dtype, np.float32)
    n, right_rows = min(n, width), kernel_rows(right, number)

    def multiply(left: sparse.csr_array) -> sparse.csr_array:
        out, sums = empty_rows(left.shape[0], left.shape[0] * width, number), np.zeros(width + -width % n, number)
        contenders(kernel_rows(left, number), right_rows, n, sums, np.empty(n, number), out)
        return as_matrix(out, width)

    return multiply
