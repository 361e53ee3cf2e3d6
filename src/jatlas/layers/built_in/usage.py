"""Journals are alike when readers open them in one session."""

import numpy as np

from jatlas.corpus.tables import Corpus, PrivateData
from jatlas.layers.layer import Layer
from jatlas.layers.layer_kind import Coverage, Ingredients, LayerKind, Method
from jatlas.layers.similarity import labelled, size_corrected, tally
from jatlas.matrices.rows import reciprocal, scale
from jatlas.notices import Notice

_NO_LOG = Notice("no_log", "there is no usage log.", "Give a table of sessions and journals with <usage>.")
_USELESS_LOG = Notice(
    "useless_log", "no session with two views or more opens a mapped journal.", "Check how the log names journals."
)


def _coverage(_: Corpus, private: PrivateData) -> Coverage:
    return Coverage(private.together["journal_id"], _NO_LOG if private.views.is_empty() else _USELESS_LOG)


def _make(given: Ingredients) -> Layer:
    """The published form (Lu, Xie and Wilbur 2009) is P(B | A) = Σᵢ t_A(i) / T_A · t_B(i) / (nᵢ − 1).

    Session i has nᵢ ≥ 2 views, t_A(i) of them in A, and T_A = Σᵢ t_A(i).
    """
    corpus, pairs = given.corpus, given.private.together
    together = tally(pairs, "journal_id", "other_id", (len(corpus.journals),) * 2, "views")
    totals = np.bincount(pairs["journal_id"], pairs["views"], len(corpus.journals))
    return Layer(size_corrected(corpus, together), labelled(corpus, scale(together, reciprocal(totals)), totals > 0))


_METHOD = Method(
    "For usage, the views of two journals within one session were counted, with less weight in long sessions, and "
    "corrected for journal size."
)

KIND = LayerKind(
    meaning="being read in the same sessions",
    source="usage",
    coverage=_coverage,
    make=_make,
    measure=lambda _: "shared sessions corrected for size",
    method=lambda *_: _METHOD,
    maps=("published", "cited"),
)
