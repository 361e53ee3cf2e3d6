"""Number the strings of many texts, so that further work is done once for each distinct one."""

import sys

import numpy as np
import polars as pl
from scipy import sparse

from jatlas.matrices.rows import Numbers

FEW_BYTES = 20_000
"""Python numbers so few strings before Polars has made its dictionary."""
MANY_BYTES = 10_000_000
"""For so much text, compiled code is worth loading. Once Numba is loaded, a tenth will do."""


def tally_pieces(texts: pl.Series) -> tuple[pl.Series, sparse.csr_array]:
    """As `tally_strings`, for the pieces between the spaces of each text. They come in no particular order."""
    if texts.estimated_size() < MANY_BYTES / (10 if "numba" in sys.modules else 1):
        return tally_strings(texts.str.split(" "))
    from jatlas.text.pieces_kernel import SPACE, number_pieces

    ended = (texts + " ").fill_null("")
    text = np.frombuffer(ended.str.join("").cast(pl.Binary).item(), np.uint8)
    ends = ended.str.len_bytes().to_numpy().cumsum(dtype=np.int64)
    codes, counts = np.empty(np.count_nonzero(text == SPACE), np.int32), np.zeros(len(texts) + 1, np.int32)
    spelled, slots = np.empty_like(text), 2 ** max(19, (len(codes) // 6).bit_length())
    while (size := number_pieces(text, ends, np.zeros(slots, np.uint32), codes, counts[1:], spelled)) < 0:
        slots *= 4
    pieces = pl.Series(texts.name, [spelled[: size - 1].tobytes().decode()]).str.split(" ").explode(empty_as_null=False)
    return pieces, sparse.csr_array((np.ones(len(codes), np.int32), codes, counts), (len(texts), len(pieces)))


def tally_strings(lists: pl.Series) -> tuple[pl.Series, sparse.csr_array]:
    """The distinct strings in the lists, and a matrix of lists by strings with an entry for each occurrence."""
    strings, codes, lengths = (_numbered if lists.estimated_size() > FEW_BYTES else _few_numbered)(lists)
    entries = np.ones(len(codes), np.int32), codes, np.append(0, lengths.cumsum()).astype(np.int32)
    return strings, sparse.csr_array(entries, (len(lists), len(strings)))


def _numbered(lists: pl.Series) -> tuple[pl.Series, Numbers, Numbers]:
    """The distinct strings, the number of each occurrence among them, and the length of each list."""
    strings = lists.explode(empty_as_null=False, keep_nulls=False).fill_null("")
    codes = strings.cast(pl.Categorical(pl.Categories.random())).to_physical().to_numpy().astype(np.int32)
    examples = np.zeros(codes.max(initial=-1) + 1, np.uint32)
    examples[codes] = np.arange(len(codes), dtype=np.uint32)
    return strings[examples], codes, lists.list.len().fill_null(0).to_numpy()


def _few_numbered(lists: pl.Series) -> tuple[pl.Series, Numbers, Numbers]:
    rows, numbers = [row or () for row in lists.to_list()], dict[str, int]()
    codes = [numbers.setdefault(string or "", len(numbers)) for row in rows for string in row]
    return pl.Series(lists.name, list(numbers), pl.String), np.array(codes, np.int32), np.fromiter(map(len, rows), int)
