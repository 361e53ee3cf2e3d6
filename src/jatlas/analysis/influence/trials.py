"""The trials of other settings and methods, which a small update of a large map does not repeat."""

from dataclasses import dataclass

import polars as pl

from jatlas.analysis.mapping.communities import Communities
from jatlas.analysis.mapping.continuity import Before
from jatlas.fusion.methods import Fusion
from jatlas.runtime.watch import notify

FEW_JOURNALS = 1_000
"""For so few, the trials take no time."""
STEADY, MOST_GROWTH = 0.97, 0.1
"""The shares of the journals that must stay in their community, and by which the articles may have grown."""


@dataclass(frozen=True, eq=False)
class Trials:
    sensitivity: pl.DataFrame
    partitions: pl.DataFrame
    layers: tuple[str, ...]
    articles: int


def still_standing(earlier: Trials, before: Before, fusion: Fusion, found: Communities, articles: int) -> Trials | None:
    """The earlier trials, if the articles have grown a little since and the communities are as they were."""
    has_grown_little = earlier.articles < articles <= (1 + MOST_GROWTH) * earlier.articles
    is_steady = found.count == earlier.partitions["communities"][0] and before.share_kept(found) >= STEADY
    if len(fusion.network) <= FEW_JOURNALS or fusion.layers != earlier.layers or not (has_grown_little and is_steady):
        return None
    notify(
        "earlier_trials",
        "The communities have hardly changed, so other settings and methods were not tried again. "
        "Their figures are from when the atlas had {articles:,} articles.",
        articles=earlier.articles,
    )
    return earlier
