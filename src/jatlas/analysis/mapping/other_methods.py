"""The communities that the other methods give."""

from dataclasses import replace
from typing import get_args

import polars as pl

from jatlas.analysis.mapping.communities import Communities, find_communities, modularity, vos_quality
from jatlas.matrices.links import links_of
from jatlas.matrices.network import Network
from jatlas.settings import CommunityMethod, Settings

PARTITIONS = pl.Schema(
    {"method": pl.String, "resolution": pl.Float64, "communities": pl.Int64}
    | dict.fromkeys(["modularity", "vos_quality", "agreement"], pl.Float64)
)


def partition_table(network: Network, chosen: Communities, settings: Settings) -> pl.DataFrame:
    """How the three methods compare on this network. The chosen one comes first."""
    links, resolution = links_of(network.matrix), settings.resolution
    others = [method for method in get_args(CommunityMethod) if method != settings.communities]
    found = {settings.communities: chosen} | {
        method: find_communities(network, replace(settings, communities=method)) for method in others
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
