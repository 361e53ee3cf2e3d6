"""How often journals are viewed together, in this build's logs and in those that an atlas had before."""

import numpy as np
import polars as pl
from scipy import sparse

from jatlas.corpus.audit import Counts
from jatlas.corpus.shards.kept import TOGETHER, Usage
from jatlas.corpus.tables import COUNTS
from jatlas.identity.linking import lookup

_IDS = "journal_id", "other_id"


def viewed_together(views: pl.DataFrame, journals: int, earlier: Usage, earlier_ids: pl.Series) -> pl.DataFrame:
    """Each view is shared out evenly among the other views of its session. Of an unknown journal, other_id is null."""
    views = views.filter(pl.len().over("session") >= 2).with_columns(pl.col("session").rank("dense") - 1)
    sessions, ids = views["session"].to_numpy(), views["journal_id"].fill_null(journals).to_numpy()
    lengths = np.bincount(sessions)
    shared, viewed = (
        sparse.csr_array((values, (ids, sessions)), (journals + 1, len(lengths)))
        for values in (1 / (lengths[sessions] - 1), np.ones(len(ids)))
    )
    # A view is not paired with itself.
    pairs = (shared @ viewed.T - sparse.diags_array(shared.sum(axis=1))).tocsr()[:journals].tocoo()
    new = pl.DataFrame([pairs.row, pairs.col, pairs.data], TOGETHER).filter(pl.col("views") >= 1e-9)
    new = new.with_columns(pl.col("other_id").replace(journals, None))
    old = earlier.together.with_columns(lookup(earlier_ids, name).alias(name) for name in _IDS)
    return pl.concat([new, old.drop_nulls("journal_id")]).group_by(_IDS).sum().sort(_IDS)


def with_earlier(counts: Counts, earlier: Usage) -> Counts:
    table = pl.concat([pl.DataFrame(counts, COUNTS, orient="row"), earlier.counts])
    of = pl.when(pl.col("of").count() > 0).then(pl.sum("of"))
    return table.group_by("what", maintain_order=True).agg(pl.sum("count"), of).rows()


def as_usage(together: pl.DataFrame, journals: pl.DataFrame, viewed: pl.Series, counts: Counts) -> Usage:
    """`viewed` are the ids of all journals that any log names."""
    ids = viewed.drop_nulls().unique().sort()
    if ids.is_empty() and not any(of for *_, of in counts):
        return Usage()
    rows = (pl.col(name).replace_strict(ids, range(len(ids)), return_dtype=pl.UInt32) for name in _IDS)
    named = journals.select("journal", "issns", "nlm_id")[ids]
    return Usage(named, together.with_columns(rows), pl.DataFrame(counts, COUNTS, orient="row"))
