"""After an update, communities keep their numbers and names, and the user hears what changed."""

from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from jatlas.analysis.atlas_data import CHANGES
from jatlas.analysis.mapping.communities import Communities
from jatlas.analysis.mapping.community_names import SAME_COMMUNITY, report_lost
from jatlas.matrices.network import Floats, Integers
from jatlas.runtime.watch import notify

_TOLD = {
    "new": "New on the map: {count:journal|journals} ({journals}).",
    "moved": "In another community: {count:journal|journals} ({journals}).",
    "gone": "No longer on the map: {count:journal|journals} ({journals}).",
}


@dataclass(frozen=True, eq=False)
class Before:
    """The earlier map, seen from the journals that are mapped now."""

    journals: pl.DataFrame
    communities: pl.DataFrame
    rows: Integers
    """For each journal, its row in `journals`, or -1."""

    @property
    def membership(self) -> Integers:
        """0 for a journal that was not mapped, or had no link."""
        numbers = np.append(self.journals["community"].to_numpy(), 0)[self.rows]
        return np.where(numbers <= self.communities["linked"].sum(), numbers, 0)

    def share_moved(self, found: Communities) -> float:
        """Of the journals on either map, those that came, went or changed community. Having no link counts as one."""
        moved = np.count_nonzero(np.where(found.membership <= found.count, found.membership, 0) != self.membership)
        gone = len(self.journals) - np.count_nonzero(self.rows >= 0)
        return float((moved + gone) / (len(self.rows) + gone))

    def places(self, found: Communities) -> Floats:
        """NaN for a journal that is new in its community."""
        heirs = np.append(-1, np.zeros(len(self.communities), np.int64))
        for number, earlier in self.lineage(found).items():
            heirs[earlier] = number
        points = self.journals.select("x", "y").to_numpy()[self.rows]
        return np.where((heirs[self.membership] == found.membership)[:, None], points, np.nan)

    def lineage(self, found: Communities) -> dict[int, int]:
        """For each community that continues an earlier one, that one's number. The largest overlaps choose first."""
        pairs = pl.DataFrame({"now": found.membership, "before": self.membership})
        pairs = pairs.filter(pl.col("now") <= found.count, pl.col("before") > 0).group_by("now", "before").len()
        lineage: dict[int, int] = {}
        for now, before, _ in pairs.sort("len", "before", "now", descending=[True, False, False]).rows():
            if now not in lineage and before not in lineage.values():
                lineage[now] = before
        return lineage


def renumbered(found: Communities, before: Before) -> Communities:
    """Numbers have no gaps. So where a community has dissolved, a new one or else the last takes its number."""
    kept = {now: number for now, number in before.lineage(found).items() if number <= found.count}
    free = iter(sorted(set(range(1, found.count + 1)) - set(kept.values())))
    numbers = np.arange(found.membership.max() + 1)
    numbers[1 : found.count + 1] = [kept.get(now) or next(free) for now in range(1, found.count + 1)]
    return replace(found, membership=numbers[found.membership])


def with_labels(communities: pl.DataFrame, found: Communities, before: Before) -> pl.DataFrame:
    """A label stays while its community has mostly the same journals. A user's name also outlasts any growth."""
    labels, given = communities["label"].to_list(), communities["renamed"].to_list()
    earlier, kept = before.communities.rows_by_key("community", named=True, unique=True), {}
    membership = before.membership
    for now, number in before.lineage(found).items():
        ours, theirs = found.membership == now, membership == number
        either = (ours | theirs) & ((membership > 0) | (not earlier[number]["renamed"]))
        if (ours & theirs).sum() > SAME_COMMUNITY * either.sum():
            kept[now] = earlier[number]["label"]
            labels[now - 1], given[now - 1] = kept[now], earlier[number]["renamed"]
    # A journal without a link may have been given a name too.
    for journal in np.flatnonzero((found.membership > found.count) & (membership == 0) & (before.rows >= 0)):
        now, was = int(found.membership[journal]), earlier[before.journals["community"][int(before.rows[journal])]]
        if was["renamed"]:
            kept[now] = labels[now - 1] = was["label"]
            given[now - 1] = True
    taken = {label.casefold() for label in kept.values()}
    labels = [f"{own} ({n})" if n not in kept and own.casefold() in taken else own for n, own in enumerate(labels, 1)]
    report_lost([name for name in before.communities.filter("renamed")["label"] if name not in kept.values()])
    return communities.with_columns(label=pl.Series(labels), renamed=pl.Series(given))


def change_table(journals: pl.DataFrame, found: Communities, before: Before) -> pl.DataFrame:
    """The journals that are new on the map, in another community, or gone."""
    numbers = before.journals["community"]
    was_linked, is_linked = before.membership > 0, found.membership <= found.count
    has_moved = np.isnan(before.places(found)[:, 0]) & (was_linked | is_linked)
    table = journals.select(
        "journal",
        change=pl.when(pl.Series(before.rows < 0)).then(pl.lit("new")).when(pl.Series(has_moved)).then(pl.lit("moved")),
        community_before=numbers.gather(pl.Series(before.rows).replace(-1, None)),
        community="community",
    )
    gone = before.journals.filter(~np.isin(np.arange(len(numbers)), before.rows))
    gone = gone.select("journal", change=pl.lit("gone"), community_before="community")
    table = pl.concat([table.drop_nulls("change"), gone], how="diagonal")
    return table.sort("change", descending=True, maintain_order=True).cast(CHANGES)


def report_changes(changes: pl.DataFrame, found: Communities, before: Before) -> None:
    for change, finding in _TOLD.items():
        if titles := changes.filter(change=change)["journal"].to_list():
            notify(f"journals_{change}", finding, count=len(titles), journals=titles)
    if changes.is_empty():
        notify("map_unchanged", "No journal is new on the map, and none is in another community.")
    lineage = before.lineage(found)
    if new := [str(number) for number in range(1, found.count + 1) if number not in lineage]:
        notify("communities_new", "New communities, by their numbers now: {numbers:all}.", numbers=new)
    ended = before.communities.filter("linked", ~pl.col("community").is_in(list(lineage.values())))["label"]
    if len(ended):
        notify("communities_ended", "These communities have dissolved: {labels}.", labels=[f"“{x}”" for x in ended])
    for now, number in lineage.items():
        if now != number:
            notify("community_renumbered", "Community {before} is now number {now}.", before=number, now=now)
