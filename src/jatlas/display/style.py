"""How a map looks, on the page and in print: its colours and the links that it shows."""

import numpy as np
import polars as pl
from scipy import sparse

from jatlas.matrices.links import strongest_links

PALETTE = ("#2f5cb9", "#ee8f13", "#1c9599", "#cd4c29", "#7cbcfc", "#8d2d70", "#dbaba9", "#340f68", "#dcdc3c", "#164f29")
"""Colours that stay apart for readers with any of the three kinds of dichromacy."""
UNLINKED = "#b4b8bf"
INK = "#1c2430"


def community_colours(journals: pl.DataFrame, communities: pl.DataFrame) -> list[str]:
    """A colour for each row of `communities`.

    No eye tells thirty colours apart. So the first communities get one each, and every further one takes the colour
    that is in use farthest from it. Journals without a link are grey.
    """
    linked = communities.filter("linked").select("community")
    centres = journals.group_by("community").agg(pl.col("x", "y").median())
    points = linked.join(centres, on="community", maintain_order="left").select("x", "y").to_numpy()
    clearance = np.full((len(points), len(PALETTE)), np.inf)
    colours = {}
    for row, community in enumerate(linked["community"]):
        choice = int(clearance[row].argmax())
        clearance[:, choice] = np.minimum(clearance[:, choice], np.hypot(*(points - points[row]).T))
        colours[community] = PALETTE[choice]
    return [colours.get(community, UNLINKED) for community in communities["community"]]


def links_per_journal(journals: int) -> int:
    """How many links of each journal a map of this size can show without turning grey."""
    return 5 if journals <= 200 else 4 if journals <= 2_000 else 3 if journals <= 10_000 else 2


def drawn_links(matrix: sparse.csr_array) -> pl.DataFrame:
    """source, target, strength: each journal's strongest links, each pair once, the strongest last.

    The strength is the similarity as a share of one that few links exceed, cut off at 1. Width should follow it.
    """
    kept = strongest_links(matrix, links_per_journal(matrix.shape[0]))
    pairs = sparse.triu(kept.maximum(kept.T), format="coo")
    links = pl.DataFrame({"source": pairs.row, "target": pairs.col, "strength": pairs.data.astype(np.float64)})
    strength = (pl.col("strength") / pl.col("strength").quantile(0.97, "higher")).clip(upper_bound=1)
    return links.sort("strength", "source", "target").with_columns(strength)
