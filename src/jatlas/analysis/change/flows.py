"""How journals flowed from the communities of one atlas to those of the next, and what that did to them."""

from collections.abc import Sequence

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy import sparse

from jatlas.matrices.links import within_groups
from jatlas.matrices.network import Integers

LEAST_SHARED = 0.25
"""Two communities are no kin if both have less than this share of their journals in the other atlas."""
LEAST_PART = 1 / 3
"""Of a community's largest part: the size from which another part counts."""
CLEAR_FACTOR, CLEAR_GAP = 2, 0.05
"""How far the share of the links that join the parts must change for a split or a merger to be clear."""

COMMUNITIES = pl.List(pl.Int64)
EVENTS = pl.Schema(
    {
        "event": pl.String(),
        "earlier": COMMUNITIES,
        "later": COMMUNITIES,
        "clear": pl.Boolean(),
        "description": pl.String(),
    }
)
SENTENCES = {
    "split": "{earlier} split into {later}.",
    "merged": "{earlier} merged into {later}.",
    "new": "{later} has no predecessor.",
    "dissolved": "{earlier} has no successor.",
    "continued": "{earlier} continues as {later}.",
}


def community_flows(journals: pl.DataFrame, earlier: pl.DataFrame, later: pl.DataFrame) -> pl.DataFrame:
    """Count the journals by community_earlier and community_later. The other tables give the labels."""
    flows = journals.group_by(earlier="community_earlier", later="community_later").agg(
        journals=pl.len().cast(pl.Int64)
    )
    for side, communities in ("earlier", earlier), ("later", later):
        labels = communities.select(
            pl.col("community").cast(pl.Int64).alias(side), pl.col("label").alias(f"{side}_label")
        )
        flows = flows.join(labels, on=side, how="left")
    flows = flows.select("earlier", "earlier_label", "later", "later_label", "journals")
    return flows.sort("earlier", -pl.col("journals"), "later", nulls_last=True)


def community_events(flows: pl.DataFrame, journals: pl.DataFrame, links: Sequence[sparse.csr_array]) -> pl.DataFrame:
    """What became of the communities of two or more journals. `links` are both networks, in the order of `journals`."""
    old, new = (dict(flows.select(side, f"{side}_label").drop_nulls().rows()) for side in ("earlier", "later"))
    earlier, later = (journals[f"community_{side}"].fill_null(0).to_numpy() for side in ("earlier", "later"))
    rows = []
    for event, sources, targets in _events(flows):
        involved, on_both = np.isin(earlier, sources) & np.isin(later, targets), (earlier > 0) & (later > 0)
        told = SENTENCES[event].format(
            earlier=_named(old, sources, earlier[on_both], involved[on_both] | (event != "merged")),
            later=_named(new, targets, later[on_both], involved[on_both] | (event != "split")),
        )
        clear = None
        if event in ("split", "merged"):
            parts = (later if event == "split" else earlier) * involved
            before, after = (_between(network, parts) for network in links)
            together, apart = (before, after) if event == "split" else (after, before)
            clear = together >= max(CLEAR_FACTOR * apart, apart + CLEAR_GAP)
            told += f" The share of their links that join the parts went from {before:.0%} to {after:.0%}"
            told += "." if clear else ", so the line between them may be a matter of chance."
        rows.append((event, sources, targets, clear, told[0].upper() + told[1:]))
    return pl.DataFrame(rows, EVENTS, orient="row")


def _events(flows: pl.DataFrame) -> list[tuple[str, list[int], list[int]]]:
    """A community continues only if it is the one source of its one heir."""
    heirs, sources = _parts(flows, "earlier", "later"), _parts(flows, "later", "earlier")
    changes = [("split", [a], parts) for a, parts in heirs.items() if len(parts) > 1]
    changes += [("merged", parts, [b]) for b, parts in sources.items() if len(parts) > 1]
    same = [("continued", [a], parts) for a, parts in heirs.items() if [sources[b] for b in parts] == [[a]]]
    told_earlier = {a for _, earlier, _ in changes + same for a in earlier}
    told_later = {b for _, _, later in changes + same for b in later}
    changes += [("new", [], [b]) for b in sources if b not in told_later]
    changes += [("dissolved", [a], []) for a in heirs if a not in told_earlier]
    return changes + same


def _parts(flows: pl.DataFrame, side: str, other: str) -> dict[int, list[int]]:
    """For each community of one side, those of the other that share its journals. None if these are scattered.

    A part has two journals or more, and is either large for this community or most of the other one.
    """
    journals = pl.col("journals")
    on_both = journals * (pl.col(side).is_not_null() & pl.col(other).is_not_null())
    known = pl.any_horizontal(on_both.sum().over(s) >= LEAST_SHARED * journals.sum().over(s) for s in (side, other))
    large = (on_both >= LEAST_PART * on_both.max().over(side)) | (2 * on_both > on_both.sum().over(other))
    marked = flows.with_columns(on_both=on_both, is_part=known & large & (on_both > 1))
    hold_most = 2 * pl.col("on_both").filter("is_part").sum() > pl.col("on_both").sum()
    communities = marked.drop_nulls(side).filter(journals.sum().over(side) > 1).group_by(side)
    return dict(communities.agg(pl.col(other).filter(pl.col("is_part") & hold_most).sort()).sort(side).rows())


def _between(links: sparse.csr_array, parts: Integers) -> float:
    """Of the weight of the links among the journals that have a part, the share that joins two parts."""
    among = links[parts > 0][:, parts > 0]
    return max(0, float(1 - within_groups(among, parts[parts > 0]).sum() / among.sum())) if among.nnz else 0


def _named(labels: dict[int, str], communities: list[int], membership: Integers, involved: NDArray[np.bool_]) -> str:
    """A community is named as a whole unless most of its journals have no part in the event."""
    names = [
        ("part of " if 2 * involved[membership == each].sum() < (membership == each).sum() else "")
        + f"“{labels[each]}”"
        for each in communities
    ]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
