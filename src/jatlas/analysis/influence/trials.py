"""The trials of other settings and methods, which a small update of a large map does not repeat."""

from dataclasses import dataclass

import polars as pl

from jatlas.analysis.atlas_data import AtlasData
from jatlas.analysis.mapping.communities import Communities
from jatlas.analysis.mapping.continuity import Before
from jatlas.fusion.methods import Fusion
from jatlas.runtime.watch import notify

FEW_JOURNALS = 1_000
"""For so few, the trials take no time."""
MOST_MOVED, MOST_GROWTH = 0.03, 0.1
"""Since the trials: the shares of the journals that may have moved, and by which the articles may have grown."""


@dataclass(frozen=True, eq=False)
class Trials:
    sensitivity: pl.DataFrame
    partitions: pl.DataFrame
    layers: tuple[str, ...]
    articles: int
    """That the atlas had when they were made."""
    moved: float
    """The share of the journals that the updates since then have moved, added or dropped."""


def trials_of(atlas: AtlasData) -> Trials:
    kept = next((notice.facts for notice in atlas.notices if notice.kind == "earlier_trials"), {})
    articles = kept.get("articles", len(atlas.layered.corpus.articles))
    return Trials(atlas.sensitivity, atlas.partitions, tuple(atlas.layered.layers), articles, kept.get("moved", 0))


def still_standing(earlier: Trials, before: Before, fusion: Fusion, found: Communities, articles: int) -> Trials | None:
    """The earlier trials, if the articles have grown a little since and the communities are as they were."""
    has_grown_little = earlier.articles < articles <= (1 + MOST_GROWTH) * earlier.articles
    moved = earlier.moved + before.share_moved(found)
    is_steady = found.count == earlier.partitions["communities"][0] and moved <= MOST_MOVED
    if len(fusion.network) <= FEW_JOURNALS or fusion.layers != earlier.layers or not (has_grown_little and is_steady):
        return None
    notify(
        "earlier_trials",
        "The communities have hardly changed, so other settings and methods were not tried again. "
        "Their figures are from when the atlas had {articles:,} articles.",
        articles=earlier.articles,
        moved=moved,
    )
    return earlier
