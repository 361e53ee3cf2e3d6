"""The communities that other settings give. An atlas keeps them, so that an update need not seek them from nothing."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, get_args

import polars as pl

from jatlas.analysis.atlas_data import ALTERNATIVES
from jatlas.analysis.mapping.communities import Communities, find_communities, modularity, vos_quality
from jatlas.matrices.links import links_of
from jatlas.matrices.network import Integers, Network
from jatlas.settings import CommunityMethod, Settings

PARTITIONS = pl.Schema(
    {"method": pl.String, "resolution": pl.Float64, "communities": pl.Int64}
    | dict.fromkeys(["modularity", "vos_quality", "agreement"], pl.Float64)
)


class Alternatives:
    def __init__(self, settings: Settings, earlier: Mapping[str, Integers] | None = None) -> None:
        """`earlier` are the partitions to go on from, by their change."""
        self._settings, self._earlier, self._found = settings, earlier or {}, dict[str, Integers]()

    def find(self, network: Network, setting: str, value: Any) -> Communities:
        change, changed = f"{setting}={value}", replace(self._settings, **{setting: value})
        # Louvain takes no start, and another seed is there to show where a search from nothing ends.
        start = None if changed.communities == "louvain" or setting == "seed" else self._earlier.get(change)
        found = find_communities(network, changed, start, anew=start is None)
        self._found[change] = found.membership
        return found

    def table(self) -> pl.DataFrame:
        return pl.DataFrame([list(self._found), [each.tolist() for each in self._found.values()]], ALTERNATIVES)


def partition_table(
    network: Network, chosen: Communities, settings: Settings, alternatives: Alternatives
) -> pl.DataFrame:
    """How the three methods compare on this network. The chosen one comes first."""
    links, resolution = links_of(network.matrix), settings.resolution
    others = [method for method in get_args(CommunityMethod) if method != settings.communities]
    found = {settings.communities: chosen} | {
        method: alternatives.find(network, "communities", method) for method in others
    }
    rows = [
        (
            method,
            resolution,
            each.count,
            modularity(links, each.membership, resolution) if links.nnz else None,
            vos_quality(links, each.membership, resolution) if links.nnz else None,
            chosen.agreement(each),
        )
        for method, each in found.items()
    ]
    return pl.DataFrame(rows, PARTITIONS, orient="row")
