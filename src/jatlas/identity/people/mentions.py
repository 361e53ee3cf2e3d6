"""Read the authors and the editors, a batch at a time, into a few numbers for each mention."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain

import numpy as np
import polars as pl

from jatlas.identity.people.coded_names import Names
from jatlas.identity.people.name_rules import ruled_rows, rulings
from jatlas.identity.people.person_names import read_names
from jatlas.runtime.parts import Parts
from jatlas.runtime.watch import stop_if_cancelled

MENTIONS_A_BATCH = 500_000

_TEXTS = "surname", "given", "name", "orcid", "author_id"


@dataclass(frozen=True, eq=False)
class Mentions:
    """The authors and then the seats. A `row` is a position among them."""

    as_written: Names
    is_whole: np.ndarray
    """Whether the input left it open which part is the surname."""
    work: np.ndarray
    """The article. Each seat has a further number of its own."""
    identifiers: pl.DataFrame
    """row, and as numbers scheme and identifier."""
    ruled: pl.DataFrame
    """row, and what the thesaurus says of it."""


def read_mentions(authors: Parts, articles: int, seats: pl.DataFrame, thesaurus: pl.DataFrame) -> Mentions:
    own_work = pl.int_range(articles, articles + pl.len(), dtype=pl.UInt32)
    sitting = seats.with_columns(author_id=pl.lit(None, pl.String), article_id=own_work).select(*_TEXTS, "article_id")
    table = rulings(thesaurus)
    names, is_whole, work, identifiers, ruled = [], [], [], [], []
    for start, batch in batches(chain(authors(*_TEXTS, "article_id"), [sitting])):
        names.append(read_names(batch))
        is_whole.append(batch["surname"].is_null().to_numpy())
        work.append(batch["article_id"].to_numpy().astype(np.int32))
        identifiers.append(_identifiers(batch.with_row_index("row", start)))
        ruled.append(ruled_rows(batch, names[-1], table).with_columns(pl.col("row") + start))
    return Mentions(
        Names.concat(names), np.concatenate(is_whole), np.concatenate(work), pl.concat(identifiers), pl.concat(ruled)
    )


def batches(parts: Iterable[pl.DataFrame]) -> Iterator[tuple[int, pl.DataFrame]]:
    """The rows in tables of one size, however many files they came in, each with the number of its first row."""
    start, waiting = 0, []
    for part in parts:
        waiting.append(part)
        while sum(map(len, waiting)) > MENTIONS_A_BATCH:
            stop_if_cancelled()
            table = pl.concat(waiting)
            yield start, table.head(MENTIONS_A_BATCH)
            start, waiting = start + MENTIONS_A_BATCH, [table.slice(MENTIONS_A_BATCH)]
    yield start, pl.concat(waiting)


def _identifiers(batch: pl.DataFrame) -> pl.DataFrame:
    schemes = {"orcid": pl.lit("orcid"), "author_id": pl.col("author_id").str.splitn(":", 2).struct[0]}
    return pl.concat(
        batch.select("row", column)
        .drop_nulls()
        .select("row", scheme=(scheme.hash() // 2**32).cast(pl.UInt32), identifier=pl.col(column).hash())
        for column, scheme in schemes.items()
    )
