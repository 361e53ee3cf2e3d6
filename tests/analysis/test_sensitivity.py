import polars as pl
import pytest
from sklearn.metrics import adjusted_rand_score

from jatlas.analysis.influence.sensitivity import sensitivity_table
from jatlas.analysis.mapping.communities import find_communities
from jatlas.fusion.methods import fuse_networks
from jatlas.settings import Settings
from tests.reference.matrices import layers

ECONOMICS = layers("economics")


def run(given, **options):
    settings = Settings(**options)
    fusion = fuse_networks(given, given["authors"].labels, settings)
    return given, fusion, find_communities(fusion.network, settings), settings


def test_each_row_is_what_a_build_with_that_value_gives():
    chosen = run(ECONOMICS, fusion="snf")
    table = sensitivity_table(*chosen)
    assert table["setting"].unique(maintain_order=True).to_list() == ["k", "iterations", "resolution", "seed"]
    for setting, value, count, agreement, _ in table.rows():
        found = run(ECONOMICS, fusion="snf", **{setting: value if setting == "resolution" else int(value)})[2]
        assert count == found.count
        assert agreement == pytest.approx(adjusted_rand_score(chosen[2].membership, found.membership))


def test_only_the_fusion_moves_neighbours():
    moved = sensitivity_table(*run(ECONOMICS)).filter(pl.col("neighbours_kept") < 1)
    assert moved.select("setting", "value").rows() == [("k", 3), ("k", 10), ("k", 20)]


def test_settings_without_a_say_are_not_tried():
    assert set(sensitivity_table(*run(ECONOMICS))["setting"]) == {"k", "resolution", "seed"}
    assert set(sensitivity_table(*run({"authors": ECONOMICS["authors"]}))["setting"]) == {"resolution", "seed"}
