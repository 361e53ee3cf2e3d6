"""The journals of a figure: which are drawn, where, and how large."""

import numpy as np
import polars as pl

from jatlas.analysis.atlas_data import AtlasData
from jatlas.display.sizes import is_linked, radii
from jatlas.display.titles import readable_journals
from jatlas.export.figures.sheet import WIDTH
from jatlas.export.view import View
from jatlas.matrices.network import Floats

TALLEST = 440
MOST_STRETCH = 1.35
"""A wide map grows taller by up to this factor, which gives its names room."""
LARGEST_RADIUS, TYPICAL_RADIUS, SMALLEST_RADIUS = 12, 5.5, 0.75


def drawn_journals(atlas: AtlasData, view: View) -> pl.Series:
    """For each mapped journal, whether it is drawn. Those without a link are not, unless there are no others."""
    linked = is_linked(atlas)
    return view.members(atlas) & (linked | (not linked.any()))


def nodes_of(atlas: AtlasData, view: View, drawn: pl.Series, measure: pl.Series) -> tuple[pl.DataFrame, float]:
    """journal, title, abbreviation, community, measure, and x, y and size in points; and the height of the map."""
    nodes = atlas.journals.select("journal", "abbreviation", "community", "x", "y", measure=measure).filter(drawn)
    values = nodes["measure"].to_numpy()
    points = nodes.select("x", "y").to_numpy() if view.community is None else _laid_out_alone(atlas, nodes)
    sizes = radii(values, points)
    span = np.ptp(points, axis=0) + 2 * sizes.max()
    border = np.array([np.interp(len(nodes), [80, 300], [42, 20]), 30])
    scales = np.minimum(((WIDTH, TALLEST) - 2 * border) / span, 5 * LARGEST_RADIUS / sizes.max())
    scales = np.minimum(scales, MOST_STRETCH * scales.min())
    height = span[1] * scales[1] + 2 * border[1]
    x, y = (scales * (points - (points.min(axis=0) + points.max(axis=0)) / 2) + (WIDTH / 2, height / 2)).T
    sizes *= min(scales.min(), LARGEST_RADIUS / sizes.max(), TYPICAL_RADIUS / np.median(sizes))
    return readable_journals(nodes).with_columns(x=x, y=y, size=sizes.clip(SMALLEST_RADIUS)), height


def _laid_out_alone(atlas: AtlasData, nodes: pl.DataFrame) -> Floats:
    """On the whole map a community is packed tight, and a few of its journals are drawn far off by other ones."""
    from jatlas.analysis.mapping.layout import layout

    network = atlas.network.within(nodes["journal"].to_list())
    return layout(network, np.ones(len(nodes), int), atlas.settings.seed, sizes=nodes["measure"].to_numpy())
