"""What pairs of journals have in common, as the reasons for their links."""

import operator

import numpy as np
import polars as pl
from scipy import sparse

from jatlas.matrices.blocks import spans
from jatlas.matrices.ranking import strongest_names
from jatlas.matrices.rows import entrywise

EXAMPLES = 5
PAIR = ["journal_id", "related_id"]
MANY_PAIRS = 500
"""A question about one journal has fewer, and should not wait for compiled code to load."""


def in_common(rows: sparse.csr_array, pairs: pl.DataFrame) -> sparse.csr_array:
    """For each pair, the product of its two rows."""
    own, other = (pairs[name].to_numpy() for name in PAIR)
    entries = sum(int((rows.indptr[ids + 1] - rows.indptr[ids]).sum()) for ids in (own, other))
    multiply = entrywise if len(pairs) > MANY_PAIRS else operator.mul
    products = [multiply(rows[own[part]], rows[other[part]]) for part in spans(len(pairs), entries)]
    return sparse.vstack(products, "csr") if len(products) > 1 else products[0]


def examples_in_common(rows: sparse.csr_array, pairs: pl.DataFrame, names: pl.Series) -> pl.DataFrame:
    """For each pair, a list of the strongest shared columns under the name of `names`, and `shared`, their number."""
    common = in_common(rows, pairs)
    shared = pl.Series("shared", np.diff(common.indptr), pl.Int64)
    return pl.DataFrame([strongest_names(common, names, EXAMPLES).alias(names.name), shared])


def the_examples(found: pl.DataFrame) -> pl.Series:
    return pl.Series(["; ".join(names) or None for names in found.to_series().to_list()], dtype=pl.String)


def the_examples_and_the_rest(found: pl.DataFrame) -> pl.Series:
    rests = (f" and {shared - EXAMPLES} more" if shared > EXAMPLES else "" for shared in found["shared"])
    return the_examples(found) + pl.Series(rests, dtype=pl.String)
