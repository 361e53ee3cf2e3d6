"""The map as a figure."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import polars as pl
from matplotlib.colors import to_rgba_array

from jatlas.analysis.atlas_data import AtlasData
from jatlas.display import style
from jatlas.display.colouring import COMMUNITY, Colouring, Key, colouring_by
from jatlas.display.sizes import size_by, size_scale
from jatlas.export.figures import legend
from jatlas.export.figures.community_names import name_communities
from jatlas.export.figures.labels import CROWD, name_journals, wanted_names
from jatlas.export.figures.nodes import drawn_journals, nodes_of
from jatlas.export.figures.sheet import GREY, MARGIN, Sheet
from jatlas.export.graph import link_table, network_of, thinned
from jatlas.export.view import View
from jatlas.runtime.watch import notify

MOST_COMMUNITIES = 45
"""The legend sums up the smaller ones, unless the author has named them."""
HEADROOM, ABOVE_LEGEND = 14, 10


def draw_map(atlas: AtlasData, view: View) -> Sheet:
    drawn, measure = drawn_journals(atlas, view), size_by(atlas, view.size)
    colouring, network = colouring_by(atlas, view.colour, drawn), network_of(atlas, view)
    nodes, height = nodes_of(atlas, view, drawn, measure)
    titles = nodes["journal"].to_list()
    nodes = nodes.with_columns(colour=pl.Series(colouring.colours), in_layer=network.positions(titles) >= 0)
    links = view.links or style.links_per_journal(len(nodes))

    sheet, wanted = Sheet(height), wanted_names(nodes, view)
    _draw_links(sheet, nodes, link_table(thinned(network.on(titles).matrix, links)), colouring.name == COMMUNITY)
    communities = atlas.communities["linked"].sum() if view.community is None else 1
    if communities > 1 and (len(nodes) > CROWD or communities > len(style.PALETTE)):
        keys = _mark_communities(sheet, atlas, nodes, colouring, wanted.needed)
        colouring = replace(colouring, keys=keys)
    named = name_journals(sheet, nodes, wanted)
    _draw_nodes(sheet, nodes, list(named))
    _report_unnamed(view.label or [], titles, [titles[row] for row in wanted.needed if row not in named])

    edges = np.concatenate([nodes["y"] - nodes["size"], nodes["y"] + nodes["size"], sheet.taken[:, 1::2].ravel()])
    scale = size_scale(nodes["measure"], nodes["size"])
    y = legend.draw_legend(sheet, colouring, measure.name, scale, edges.min() - ABOVE_LEGEND)
    y = legend.draw_letters(sheet, {letter: nodes["title"][row] for row, letter in named.items() if letter}, y)
    y = legend.draw_note(sheet, _caption(atlas, view, nodes, links, measure.name), y)
    sheet.crop(y - MARGIN, edges.max() + HEADROOM)
    return sheet


def _mark_communities(
    sheet: Sheet, atlas: AtlasData, nodes: pl.DataFrame, colouring: Colouring, spared: list[int]
) -> list[Key]:
    """Return the legend's keys. If they are communities they get numbers, since colours repeat."""
    communities = atlas.communities.filter("linked")
    is_large = pl.col("journals").rank("ordinal", descending=True) <= MOST_COMMUNITIES
    is_listed = is_large | pl.col("renamed").fill_null(False)
    listed, rest = communities.filter(is_listed), communities.filter(~is_listed)
    if colouring.name != COMMUNITY:
        name_communities(sheet, nodes, listed.with_columns(colour=pl.lit(GREY), number=None), spared)
        return colouring.keys
    listed = listed.join(nodes.select("community", "colour").unique(), on="community", maintain_order="left")
    listed = listed.with_columns(number=pl.col("community").cast(pl.String))
    name_communities(sheet, nodes, listed, spared)
    keys = [Key(*row) for row in listed.select(pl.format("{}. {}", "number", "label"), "colour", "journals").rows()]
    smaller = Key(f"and {len(rest):,} smaller, in the same colours", "#ffffff", int(rest["journals"].sum()))
    return keys + [smaller] * (len(rest) > 0)


def _draw_links(sheet: Sheet, nodes: pl.DataFrame, links: pl.DataFrame, by_community: bool) -> None:
    """A link within a community may have its colour. The others are grey, and fainter on a large map."""
    weight = pl.col("weight")
    links = links.sort("weight", maintain_order=True).select(
        pl.col("source", "target") - 1, (weight / weight.quantile(0.97, "higher")).clip(upper_bound=1)
    )
    source, target, strength = (column.to_numpy() for column in links)
    points, community = nodes.select("x", "y").to_numpy(), nodes["community"].to_numpy()
    within, boldness = by_community & (community[source] == community[target]), min(1, (60 / len(nodes)) ** 0.3)
    colours = np.where(within[:, None], to_rgba_array(nodes["colour"].to_list())[source], to_rgba_array(GREY))
    colours[:, 3] = (0.25 + 0.25 * strength) * np.where(within, 1, 0.7 * np.sqrt(boldness))
    sheet.lines(points[source], points[target], 0.15 + boldness * (0.1 + 1.3 * strength), colours)


def _draw_nodes(sheet: Sheet, nodes: pl.DataFrame, named: list[int]) -> None:
    """Small ones lie on top. Where only some journals are named, those have a dark rim."""
    is_marked = pl.int_range(pl.len()).is_in(named) & (len(named) < len(nodes))
    nodes = nodes.with_columns(is_marked=is_marked, has_data=pl.col("in_layer") & pl.col("measure").is_not_null())
    nodes = nodes.sort("size", descending=True, maintain_order=True)
    shades = {colour: legend.rim_of(colour) for colour in nodes["colour"].unique()}
    looks = nodes.select("colour", "is_marked", "has_data").rows()
    fills = [colour if has_data else "white" for colour, _, has_data in looks]
    rims = [colour if not has_data else style.INK if marked else shades[colour] for colour, marked, has_data in looks]
    sheet.discs(nodes.select("x", "y").to_numpy(), nodes["size"].to_numpy(), fills, rims)


def _report_unnamed(chosen: Sequence[str], drawn: list[str], crowded_out: list[str]) -> None:
    if absent := sorted(set(chosen) - set(drawn)):
        finding = "Not named, for being unmapped, without a link or in another community: {titles}."
        notify("labels_absent", finding, titles=absent)
    if crowded_out:
        finding = "The figure has no room to name {count:journal|journals}: {titles}."
        remedy = "Name fewer with <labels>, or draw one <community> at a time."
        notify("labels_crowded", finding, remedy, count=len(crowded_out), titles=crowded_out)


def _caption(atlas: AtlasData, view: View, nodes: pl.DataFrame, links: int, measure: str) -> str:
    names = list(atlas.layered.layers)
    fused = f"the {atlas.settings.fusion} fusion of {', '.join(names)}" if len(names) > 1 else f"the layer {names[0]}"
    source = fused if view.layer is None else f"the layer {view.layer}"
    what = f"{len(nodes):,} {'cited sources' if atlas.settings.map == 'cited' else 'journals'}"
    strongest = "strongest link" if links == 1 else f"{links} strongest links"
    if view.community is None:
        parts = [f"{what}. Lines: each one's {strongest} in {source}."]
    else:
        number, label = atlas.communities.filter(community=nodes["community"][0])["community", "label"].row(0)
        parts = [f"The {what} of community {number} ({label}), laid out by themselves."]
        parts.append(f"Lines: each one's {strongest} among them in {source}.")
    if view.layer is not None and names != [view.layer]:
        parts.append(f"Places and communities: {fused}.")
    gaps = {"no data in this layer": ~nodes["in_layer"], f"no value for {measure}": nodes["measure"].is_null()}
    if hollow := [gap for gap, journals in gaps.items() if journals.any()]:
        parts.append(f"Hollow: {', or '.join(hollow)}.")
    if unlinked := view.members(atlas).sum() - len(nodes):
        parts.append(f"Not shown: {unlinked:,} without a link.")
    return " ".join(parts)
