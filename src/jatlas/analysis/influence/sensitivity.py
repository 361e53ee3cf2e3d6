"""How much the result depends on the settings: each is changed in turn, and the work is done again."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import polars as pl

from jatlas.analysis.influence.contribution import neighbour_lists, neighbours_kept
from jatlas.analysis.mapping.communities import Communities, find_communities
from jatlas.fusion.methods import Fusion, fuse_again
from jatlas.matrices.network import Network
from jatlas.runtime.progress import track
from jatlas.settings import Settings

MANY_JOURNALS = 500
"""Above this, each setting is only halved and doubled, and one other seed is tried."""

SENSITIVITY = pl.Schema(
    {"setting": pl.String, "value": pl.Float64, "communities": pl.Int64}
    | dict.fromkeys(["agreement", "neighbours_kept"], pl.Float64)
)


def sensitivity_table(
    layers: Mapping[str, Network], fusion: Fusion, chosen: Communities, settings: Settings
) -> pl.DataFrame:
    """A row for each value tried, the atlas's own among them."""
    labels = fusion.network.labels
    layers = {name: layer.within(labels) for name, layer in layers.items()}
    nearest = neighbour_lists(fusion.network)
    trials = [(name, value) for name, values in _values(settings, len(labels), len(layers)).items() for value in values]
    rows = []
    for name, value in track(trials, "Trying other settings", len(trials)):
        changed = replace(settings, **{name: value})
        lists, network = nearest, fusion.network
        if changed != settings and name in ("k", "iterations"):
            network = fuse_again(layers, fusion, changed)
            lists = neighbour_lists(network)
        found = chosen if changed == settings else find_communities(network, changed)
        rows.append((name, value, found.count, chosen.agreement(found), neighbours_kept(nearest, lists)))
    return pl.DataFrame(rows, SENSITIVITY, orient="row")


def _values(settings: Settings, journals: int, layers: int) -> dict[str, list[Any]]:
    """The values to try for each setting that has a say. One layer is not fused, and adaptive does not iterate."""
    thorough = journals <= MANY_JOURNALS
    values: dict[str, list[Any]] = {}

    def around(value: int) -> list[int]:
        return sorted({(value + 1) // 2, value, 2 * value, *([4 * value] if thorough else [])})

    if layers > 1:
        values["k"] = [k for k in around(settings.k) if k < journals or k == settings.k]
    if layers > 1 and settings.fusion != "adaptive":
        values["iterations"] = around(settings.iterations)
    factors = (0.5, 0.75, 1, 1.5, 2) if thorough else (0.5, 1, 2)
    values["resolution"] = [factor * settings.resolution for factor in factors]
    values["seed"] = [settings.seed + step for step in range(4 if thorough else 2)]
    return values
