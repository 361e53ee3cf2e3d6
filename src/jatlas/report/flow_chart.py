"""The geometry of the chart of flows between the communities of two atlases."""

from dataclasses import dataclass
from typing import Any

import polars as pl

from jatlas.display.style import INK, PALETTE, UNLINKED

NAMED = 20
"""The largest communities of each side get a bar of their own. The others share one."""
OTHERS = NAMED + 1
INK_HEIGHT, GAP, TEXT_HEIGHT = 440, 6, 14


@dataclass(frozen=True)
class FlowChart:
    earlier: list[dict[str, Any]]
    """label, journals, top, height, colour: the bars on the left."""
    later: list[dict[str, Any]]
    ribbons: list[dict[str, Any]]
    """earlier_label, later_label, journals, earlier_top and later_top (of its two ends), height, colour."""
    height: float


def flow_chart(flows: pl.DataFrame) -> FlowChart:
    """Lay out the flows of the journals that both atlases map, so that few ribbons cross."""
    flows = _by_size(_by_size(flows, "earlier"), "later").drop_nulls(["earlier", "later"])
    flows = flows.group_by("earlier", "earlier_label", "later", "later_label").agg(pl.sum("journals"))
    earlier, later = pl.col("earlier"), pl.col("later")
    main_source = earlier.sort_by("journals", "earlier", descending=[True, False]).first().over("later")
    colour = pl.lit(pl.Series(PALETTE)).gather((earlier - 1) % len(PALETTE))
    flows = flows.with_columns(
        earlier_order=earlier.rank("dense"),
        later_order=pl.struct(last=later == OTHERS, source=main_source, later=later).rank("dense"),
        height=pl.col("journals") / pl.sum("journals") * INK_HEIGHT,
        colour=pl.when(earlier < OTHERS).then(colour).otherwise(pl.lit(UNLINKED)),
    )
    left, flows = _stack(flows, "earlier", "later")
    right, flows = _stack(flows, "later", "earlier")
    height = max((bar["bottom"] for bar in pl.concat([left, right]).to_dicts()), default=0)
    ribbons = flows.sort("journals", "earlier", "later").to_dicts()
    return FlowChart(left.to_dicts(), right.with_columns(colour=pl.lit(INK)).to_dicts(), ribbons, height)


def _by_size(flows: pl.DataFrame, side: str) -> pl.DataFrame:
    """Number one side's communities from the largest, as an updated atlas does not. The small ones become one."""
    is_known = pl.col(side).is_not_null()
    order = pl.struct(size=-pl.sum("journals").over(side).cast(pl.Int64), number=side)
    place = pl.when(is_known).then(order).rank("dense")
    label = pl.when(place > NAMED).then(pl.lit("Smaller communities")).otherwise(f"{side}_label")
    return flows.with_columns(place.clip(upper_bound=OTHERS).alias(side), label.alias(f"{side}_label"))


def _stack(flows: pl.DataFrame, side: str, other: str) -> tuple[pl.DataFrame, pl.DataFrame]:
    """One side's bars, each with room for its name; and the flows with the top of their end on that side."""
    order, height = f"{side}_order", pl.col("height")
    room = height.clip(TEXT_HEIGHT) + GAP
    bars = (
        flows.sort(order, f"{other}_order")
        .group_by(order, maintain_order=True)
        .agg(pl.sum("journals", "height"), pl.first("colour"), label=pl.first(f"{side}_label"))
        .with_columns(top=room.cum_sum() - (room + height) / 2, bottom=room.cum_sum())
    )
    flows = flows.join(bars.select(order, "top"), on=order).sort(order, f"{other}_order")
    top = pl.col("top") + height.cum_sum().over(order) - height
    return bars.drop(order), flows.with_columns(top.alias(f"{side}_top")).drop("top")
