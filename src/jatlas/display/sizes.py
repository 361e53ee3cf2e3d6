"""What can size the journals of a map, and how large each then is."""

import numpy as np
import polars as pl
from polars import selectors
from scipy.spatial import KDTree

from jatlas.analysis.atlas_data import COMPUTED, AtlasData
from jatlas.analysis.mapping.layout_spacing import circle_radii
from jatlas.display.columns import (
    LINK_STRENGTH,
    MEAN_YEAR,
    NOTHING,
    column_meant,
    legend_number,
    plain_columns,
    remedy_for,
)
from jatlas.errors import JatlasError
from jatlas.matrices.network import Floats


def sizes_of(atlas: AtlasData) -> pl.DataFrame:
    """A column for each measure that has a positive value, the default first. An unknown value is null, not 0.

    `NOTHING` makes all journals alike.
    """
    columns = plain_columns(atlas).select(selectors.numeric().cast(pl.Float64))
    measures = [column for column in columns if (column > 0).any() and not column.name.startswith(MEAN_YEAR)]
    table = pl.DataFrame([*measures, pl.Series(NOTHING, np.ones(len(columns)))])
    cited = (COMPUTED.format("citations"), "citations") if atlas.settings.map == "cited" else ()
    default = next(name for name in (*cited, "articles", LINK_STRENGTH, NOTHING) if name in table.columns)
    return table[[default, *(name for name in table.columns if name != default)]]


def size_by(atlas: AtlasData, wanted: str | None) -> pl.Series:
    """The measure of this name, or the default."""
    sizes = sizes_of(atlas)
    if (name := column_meant(wanted, sizes.columns) if wanted else sizes.columns[0]) is None:
        raise JatlasError(
            f'The journals cannot be sized by "{wanted}". Choose from {", ".join(sizes.columns)},',
            remedy_for(atlas, wanted, "such a column of positive numbers"),
        )
    return sizes[name]


def size_scale(measure: pl.Series, drawn_radii: pl.Series) -> list[tuple[str, float]]:
    """For a legend: up to three round values, each with its radius. Empty if all circles are alike."""
    sized = pl.DataFrame({"value": measure, "radius": drawn_radii}).filter(pl.col("value") > 0).sort("value")
    values, radii = sized["value"].to_numpy(), sized["radius"].to_numpy()
    if not len(radii) or radii[-1] < 1.15 * radii[0]:
        return []
    # The smallest and the largest circles may be held to a limit, where area no longer follows the value.
    units = radii / np.sqrt(values)
    free = units[(radii > radii[0]) & (radii < radii[-1])]
    unit = free[len(free) // 2] if len(free) else units[-1]
    true = values[np.isclose(units, unit, rtol=0.05, atol=0)]
    steps = np.geomspace(true[0], true[-1], 3)
    steps = steps.round() if (values == values.round()).all() else steps
    digits = 1 if true[-1] > 3 * true[0] else 2
    # The last is rounded down, so that no circle of the legend is larger than the map's.
    place = 10 ** (np.floor(np.log10(steps[-1])) - digits + 1)
    steps[-1] = np.floor(steps[-1] / place + 1e-9) * place
    rounded = sorted({float(f"{step:.{digits}g}") for step in steps})
    scale = [(legend_number(value), float(np.clip(unit * np.sqrt(value), radii[0], radii[-1]))) for value in rounded]
    if values[0] < true[0] and scale[0][1] < 1.25 * radii[0]:
        scale[0] = f"≤ {scale[0][0]}", scale[0][1]
    return scale


def is_linked(atlas: AtlasData) -> pl.Series:
    """For each journal, whether it has a link. The others are left off the map."""
    return atlas.journals["community"].is_in(atlas.communities.filter("linked")["community"].implode())


def journal_radii(atlas: AtlasData, measure: pl.Series) -> pl.Series:
    """In the units of x and y. Journals without a link get the smallest."""
    linked = is_linked(atlas).to_numpy()
    drawn = radii(measure.to_numpy()[linked], atlas.journals.select("x", "y").to_numpy()[linked])
    every = np.full(len(linked), drawn.min(initial=0.5))
    every[linked] = drawn
    return pl.Series(every)


def radii(values: Floats, points: Floats) -> Floats:
    """The radius of each journal in the units of these points. Area follows the value; NaN is drawn smallest."""
    gap = np.quantile(KDTree(points).query(points, 2)[0][:, 1], 0.1) if len(points) > 1 else 1
    return circle_radii(values) * float(gap or 1)
