"""Sparse matrices as tables of their entries, row by row."""

from functools import partial

import numpy as np
import polars as pl
from scipy import sparse

from jatlas.matrices.blocks import spans
from jatlas.storage.current_format import MisfitError


def entries(matrix: sparse.csr_array, schema: pl.Schema) -> pl.LazyFrame:
    """Made in blocks, as they are written. They stay in their order, on which the last digit of a sum depends."""

    def block(span: slice) -> pl.DataFrame:
        starts = matrix.indptr[span.start : span.stop + 1]
        rows, own = np.arange(span.start, span.stop, dtype=np.uint32).repeat(np.diff(starts)), slice(*starts[[0, -1]])
        columns = matrix.indices[own].astype(np.int32, copy=False).view(np.uint32)
        return pl.DataFrame(dict(zip(schema, (rows, columns, matrix.data[own]), strict=True))).cast(schema)

    return pl.concat(pl.defer(partial(block, span), schema=schema) for span in spans(matrix.shape[0], matrix.nnz))


def matrix_of(table: pl.LazyFrame, shape: tuple[int, int]) -> sparse.csr_array:
    """One column at a time, which halves the memory."""
    rows = _column(table, 0)
    starts = rows.search_sorted(pl.int_range(shape[0] + 1, dtype=pl.UInt32, eager=True))
    if not rows.is_sorted() or starts[-1] != len(rows):
        raise MisfitError("the rows of a matrix are out of order, or do not exist")
    del rows
    indices, starts_of_rows = (part.to_numpy(writable=True).view(np.int32) for part in (_column(table, 1), starts))
    matrix = sparse.csr_array((_column(table, 2).to_numpy(writable=True), indices, starts_of_rows), shape)
    matrix.check_format()  # Compiled code trusts the indices.
    return matrix


def _column(table: pl.LazyFrame, place: int) -> pl.Series:
    return table.select(pl.nth(place)).collect().to_series()
