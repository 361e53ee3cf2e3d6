from itertools import pairwise

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from jatlas.text import tallies


def pieces_by_the_kernel(texts):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(tallies, "MANY_BYTES", 0)
        pieces, tally = tallies.tally_pieces(pl.Series(texts, dtype=pl.String))
    assert pieces.is_unique().all()
    return [pieces[row].to_list() for row in (tally.indices[a:b] for a, b in pairwise(tally.indptr))]


@given(st.lists(st.none() | st.text("ab é漢\n\0", max_size=12), max_size=8))
def test_the_kernel_splits_as_python_does(texts):
    texts = ["a", *texts]
    assert pieces_by_the_kernel(texts) == [[] if text is None else text.split(" ") for text in texts]


def test_more_distinct_pieces_than_the_first_table_holds():
    words = [str(number) for number in range(300_000)]
    assert pieces_by_the_kernel([" ".join(words), "7 x"]) == [words, ["7", "x"]]
