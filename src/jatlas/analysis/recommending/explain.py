"""Why two journals are related: their rank in each layer, and the people, terms or articles behind it."""

from functools import partial

import numpy as np
import polars as pl
from scipy import sparse

from jatlas.analysis.recommending.related import against_mapped
from jatlas.layers.layer import LayeredCorpus
from jatlas.layers.overlap import PAIR
from jatlas.layers.registry import fused_kinds
from jatlas.matrices.network import Integers
from jatlas.matrices.ranking import at_least, first_with, in_order
from jatlas.runtime.deferring import field_of
from jatlas.runtime.workers import LOCAL, together

JOURNALS_AT_ONCE = 250
MANY_PAIRS = 2_000
"""For more, or while large tables are still on disk, the layers are searched side by side."""


def explain(layered: LayeredCorpus, pairs: pl.DataFrame) -> pl.DataFrame:
    """Add `<layer>_rank` and, where a layer has any, `<layer>_evidence` to pairs of journal_id and related_id.

    The rank is the related journal's place in that layer's list, and null where the layer does not link the two.
    The evidence is a struct, with the fields that the kind of layer gives it.
    """
    ids, kinds = pl.DataFrame(pairs[name].cast(pl.UInt32) for name in PAIR), fused_kinds(layered)
    finders = {name: reasons.find for name, kind in kinds.items() if (reasons := kind.reasons) and len(ids)}

    def evidence(name: str) -> pl.Series:
        return finders[name](layered, ids).to_struct(f"{name}_evidence")

    names, columns = list(finders), []
    rank = partial(_ranks, layered, *(own.to_numpy() for own in ids))
    if len(ids) > MANY_PAIRS or field_of(layered.corpus, "articles").comes_in_parts:
        found, all_ranks = together(lambda: list(LOCAL.map(evidence, names, "Finding evidence")), rank)
    else:
        found, all_ranks = list(map(evidence, names)), rank()
    by_layer = dict(zip(names, found, strict=True))
    for name, ranks in zip(layered.layers, all_ranks.tolist(), strict=True):
        columns.append(pl.Series(f"{name}_rank", [rank or None for rank in ranks], pl.Int64))
        columns += [by_layer[name]] if name in by_layer else []
    return pairs.hstack(columns)


def _ranks(layered: LayeredCorpus, journals: Integers, related: Integers) -> Integers:
    """Layers by pairs, with 0 where there is no link."""
    blocks = np.unique(journals, return_inverse=True)[1] // JOURNALS_AT_ONCE
    ranks = np.zeros((len(layered.layers), len(journals)), np.int64)
    for block in range(blocks.max(initial=-1) + 1):
        pairs = blocks == block
        ranks[:, pairs] = _ranks_in_block(layered, journals[pairs], related[pairs])
    return ranks


def _ranks_in_block(layered: LayeredCorpus, journals: Integers, related: Integers) -> Integers:
    """All layers are ranked in one go, and each row only as far down as it is asked about."""
    distinct, rows = np.unique(journals, return_inverse=True)
    layers = [against_mapped(layered.corpus, layer.network, distinct) for layer in layered.layers.values()]
    scores, width = sparse.vstack(layers, "csr"), len(layered.corpus.mapped)
    rows, columns = (rows + len(distinct) * np.arange(len(layers))[:, None]).ravel(), np.tile(related, len(layers))
    asked, floors = scores[rows, columns.clip(max=width - 1)], np.full(scores.shape[0], np.inf)
    np.minimum.at(floors, rows[asked > 0], asked[asked > 0])
    in_row, ranks, in_column, _ = in_order(at_least(scores, floors), width)
    found = np.append(ranks, 0)[first_with(in_row * width + in_column, rows * width + columns)]
    return np.where(columns < width, found, 0).reshape(len(layers), -1)
