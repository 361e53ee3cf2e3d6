"""What each layer gives to the fused network: its influence, and its agreement with the other layers."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import polars as pl
from scipy import sparse

from jatlas.analysis.influence.correlation import Correlations
from jatlas.fusion.adaptive import jury_of, mixture_of
from jatlas.fusion.methods import Fusion, effort, fuse_again, fuse_networks
from jatlas.matrices.links import strongest_links
from jatlas.matrices.network import Integers, Network
from jatlas.runtime.progress import track
from jatlas.runtime.workers import LOCAL
from jatlas.settings import Settings

Score = Callable[[Integers], float | None]
"""A layer's correlation with the fusion, given the order in which its journals stand."""

NEIGHBOURS = 5
FEW_JOURNALS = 300
"""Up to so many, arrays are quicker than sparse matrices, and one thread than several."""
SHUFFLES = {99: 1.5, 39: 2.5, 19: 6.0}
"""Numbers of shuffles, each with the effort that it may take. Their smallest p-values are 0.01, 0.025 and 0.05."""
MIXING = 0.0005
"""The effort of one shuffle under adaptive fusion, and again for every 50 journals."""
SECOND_TABLE = 3.0
"""The effort that fusing by snf may take, only for the table of correlations."""

CORRELATIONS = pl.Schema(
    dict.fromkeys(["fusion", "layer", "given"], pl.String) | dict.fromkeys(["dcor", "bcdcor", "pdcor"], pl.Float64)
)
CONTRIBUTION = pl.Schema(
    {"layer": pl.String, "journals": pl.Int64}
    | dict.fromkeys(["weight", "change", "bcdcor", "pdcor", "with_others"], pl.Float64)
    | {"agreement": pl.Float64, "agreement_shuffled": pl.Float64, "shuffles": pl.Int64, "p_value": pl.Float64}
)


def correlation_table(layers: Mapping[str, Network], fusion: Fusion, settings: Settings) -> pl.DataFrame:
    """The table of Baccini et al.: the fused network against each layer, then with each other layer held fixed.

    It asks which layer prevails when all have equal votes, so an adaptive fusion gets the rows for snf as well.
    """
    labels, equal_votes = fusion.network.labels, replace(settings, fusion="snf")
    fused = {settings.fusion: fusion.network}
    affordable = effort(len(labels), len(layers), equal_votes) <= SECOND_TABLE
    if settings.fusion == "adaptive" and len(layers) > 1 and affordable:
        fused["snf"] = fuse_networks(layers, labels, equal_votes).network
    found = _correlations([*fused.values(), *layers.values()], settings)
    positions = {name: position for position, name in enumerate(layers, len(fused))}
    rows: list[tuple[str | float | None, ...]] = []
    for a, method in enumerate(fused):
        rows += [
            (method, name, None, found.classical(a, b), found.corrected(a, b), None) for name, b in positions.items()
        ]
        rows += [
            (method, name, given, None, None, found.partial(a, b, c))
            for given, c in positions.items()
            for name, b in positions.items()
            if b != c
        ]
    return pl.DataFrame(rows, CORRELATIONS, orient="row")


def contribution_table(layers: Mapping[str, Network], fusion: Fusion, settings: Settings) -> pl.DataFrame:
    """A row for each layer, the most influential first. What is undefined, or was not tested, is null.

    `pdcor` holds the fusion of the other layers fixed, and `with_others` is the layer's correlation with that fusion.
    """
    labels = fusion.network.labels
    layers = {name: layer.within(labels) for name, layer in layers.items()}
    shuffles = shuffles_for(len(labels), len(layers), settings)
    nearest = neighbour_lists(fusion.network)

    def weigh(place: int) -> dict[str, Any]:
        name = list(layers)[place]
        others = {other: layer for other, layer in layers.items() if other != name}
        rest = [fuse_again(others, fusion, settings)] if others else []
        found = _correlations([fusion.network, layers[name], *rest], settings)
        row = {"layer": name, "journals": len(layers[name]), "weight": fusion.weights[:, place].mean(), "shuffles": 0}
        row["bcdcor"] = found.corrected(0, 1)
        if rest:
            kept = neighbours_kept(nearest, neighbour_lists(rest[0]))
            row["change"] = None if kept is None else 1 - kept
            row |= {"pdcor": found.partial(0, 1, 2), "with_others": found.corrected(1, 2)}
        if rest and shuffles:
            is_adaptive = settings.fusion == "adaptive"
            score = (
                _mixing(layers, place, fusion, settings)
                if is_adaptive
                else _diffusing(layers[name], others, labels, settings)
            )
            row |= _shuffle_test(score, len(layers[name]), settings.seed, shuffles)
        return row

    # Dense fusions take the cores and the memory one at a time, and small ones would only wait for each other.
    if settings.fusion == "adaptive" and len(labels) > FEW_JOURNALS:
        rows = list(LOCAL.map(weigh, range(len(layers)), "Weighing layers"))
    else:
        rows = list(map(weigh, track(range(len(layers)), "Weighing layers", len(layers))))
    table = pl.DataFrame(rows, CONTRIBUTION)
    return table.sort("change", "bcdcor", descending=True, nulls_last=True, maintain_order=True)


def shuffles_for(journals: int, layers: int, settings: Settings) -> int:
    """Shuffles of each layer: as many as asked for, or else as many as take a few seconds."""
    if settings.shuffles is not None:
        return settings.shuffles
    each = layers * (
        MIXING * (1 + journals / 50) if settings.fusion == "adaptive" else effort(journals, layers, settings)
    )
    return next((shuffles for shuffles, allowed in SHUFFLES.items() if shuffles * each <= allowed), 0)


def neighbour_lists(network: Network) -> sparse.csr_array:
    """1 where the column is among the row's nearest neighbours."""
    return strongest_links(network.matrix, NEIGHBOURS).sign()


def neighbours_kept(before: sparse.csr_array, after: sparse.csr_array) -> float | None:
    """The share of the entries in the first lists that are in the second too."""
    return float((before * after).sum() / before.nnz) if before.nnz else None


def _correlations(networks: list[Network], settings: Settings) -> Correlations:
    """On the labels of the first. Journals that are missing from a layer stay out of its correlations."""
    labels = networks[0].labels
    present = np.stack([network.positions(labels) >= 0 for network in networks])
    return Correlations([network.on(labels).matrix for network in networks], settings.distance, present)


def _shuffle_test(score: Score, journals: int, seed: int, shuffles: int) -> dict[str, float]:
    """Does the layer score more than it would by merely taking part? Its journals trade places, and all is fused again.

    The layers get equal votes. Adaptive weights would make a strong layer prevail, and so score alike, shuffled or not.
    """
    if (observed := score(np.arange(journals))) is None:
        return {}
    generator = np.random.default_rng(seed)
    orders = (generator.permutation(journals) for _ in track(range(shuffles), "Shuffling", shuffles))
    chance = np.array([score(order) or 0 for order in orders])
    p_value = (1 + np.sum(chance >= observed - 1e-12)) / (1 + shuffles)
    return {"agreement": observed, "agreement_shuffled": chance.mean(), "shuffles": shuffles, "p_value": p_value}


def _diffusing(layer: Network, others: Mapping[str, Network], labels: tuple[str, ...], settings: Settings) -> Score:
    def score(order: Integers) -> float | None:
        shuffled = Network(layer.labels, layer.matrix[order][:, order].sorted_indices())
        networks = {str(number): network for number, network in enumerate([shuffled, *others.values()])}
        return _correlations([fuse_networks(networks, labels, settings).network, shuffled], settings).corrected(0, 1)

    return score


def _mixing(layers: Mapping[str, Network], place: int, fusion: Fusion, settings: Settings) -> Score:
    """An equal mixture is a sum, so the other layers are mixed once, and it is they that trade places."""
    labels, layer = fusion.network.labels, list(layers.values())[place]
    rows = list((fusion.jury or jury_of(list(layers.values()), labels)).rows)

    def share(chosen: list[sparse.csr_array]) -> sparse.csr_array:
        weights = np.full((len(labels), len(chosen)), 1 / len(layers))
        return Network(labels, mixture_of(chosen, weights)).on(layer.labels).matrix

    matrices = share([rows.pop(place)]), share(rows), layer.matrix
    own, rest, alone = (matrix.toarray() if len(layer) <= FEW_JOURNALS else matrix for matrix in matrices)

    def score(order: Integers) -> float | None:
        shuffled = rest[order][:, order]
        mixed = own + (shuffled.sorted_indices() if sparse.issparse(shuffled) else shuffled)
        return Correlations([mixed, alone], settings.distance).corrected(0, 1)

    return score
