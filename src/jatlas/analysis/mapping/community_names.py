"""The names that an author gives to communities."""

import re
from collections.abc import Mapping

import polars as pl

from jatlas.errors import JatlasError
from jatlas.runtime.watch import notify

LONGEST_NAME = 120
SAME_COMMUNITY = 0.5
"""Two communities are the same if over this share of their journals is in both. So each has at most one match."""


def find_community(communities: pl.DataFrame, given: int | str) -> int:
    """The number of the community with this number or label."""
    text = " ".join(str(given).split())
    numbers = {label.casefold(): number for number, label in communities["community", "label"].rows()}
    numbers |= {str(number): number for number in communities["community"]}
    if text.casefold() not in numbers:
        raise JatlasError(f'There is no community "{text}". Give its label, or a number from 1 to {len(communities)}.')
    return int(numbers[text.casefold()])


def renamed(communities: pl.DataFrame, names: Mapping[int, str]) -> pl.DataFrame:
    """The table with these labels in the place of its own."""
    names = {number: _checked(number, name) for number, name in names.items()}
    name = pl.col("community").replace_strict(names, default=None, return_dtype=pl.String)
    table = communities.with_columns(label=pl.coalesce(name, "label"), renamed=pl.col("renamed") | name.is_not_null())
    folded = pl.col("label").str.to_lowercase()
    twins = table.filter(folded.is_duplicated() & name.is_not_null().any().over(folded)).sort(folded, "community")
    if len(twins):
        first, second = twins["community"].head(2)
        raise JatlasError(f'Communities {first} and {second} would both be "{twins["label"][0]}". Name them apart.')
    return table


def inherited(journals: pl.DataFrame, earlier_journals: pl.DataFrame, earlier: pl.DataFrame) -> dict[int | str, str]:
    """The names that were given in an earlier atlas, for the communities that have mostly the same journals."""
    sized = "journal", "community", pl.len().over("community").alias("size")
    both = journals.select(sized).join(earlier_journals.select(sized), "journal", suffix="_earlier")
    overlap = pl.len() / (pl.first("size") + pl.first("size_earlier") - pl.len())
    same = both.group_by("community", "community_earlier").agg(overlap=overlap)
    given = earlier.filter("renamed").select("label", community_earlier="community")
    given = given.join(
        same.filter(pl.col("overlap") > SAME_COMMUNITY), "community_earlier", "left", maintain_order="left"
    )
    report_lost(given.filter(pl.col("community").is_null())["label"].to_list())
    return dict(given.drop_nulls("community")["community", "label"].rows())


def report_lost(names: list[str]) -> None:
    if names:
        finding = "No community has mostly the same journals as these, which you had named: {names:all}."
        notify("names_lost", finding, "Name the new ones with <rename()>.", names=[f"“{name}”" for name in names])


def _checked(number: int, name: str) -> str:
    if not isinstance(name, str) or not (name := " ".join(re.sub(r"[\x00-\x1f\x7f\ud800-\udfff]", " ", name).split())):
        raise JatlasError(f"The name for community {number} is empty, or no text. Give it a few words.")
    if len(name) > LONGEST_NAME:
        raise JatlasError(f"The name for community {number} has {len(name):,} characters. Keep it to {LONGEST_NAME}.")
    return name
