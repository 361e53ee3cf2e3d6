"""Fusion of labelled layers by the method that the settings name."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType

import numpy as np
from scipy import sparse

from jatlas.errors import JatlasError
from jatlas.fusion.adaptive import adaptive, jury_of
from jatlas.fusion.diffusion import diffuse
from jatlas.fusion.trust import Jury, Vote, prior
from jatlas.matrices.entries import as_sparse
from jatlas.matrices.links import links_of
from jatlas.matrices.network import Floats, Network
from jatlas.settings import Settings


@dataclass(frozen=True, eq=False)
class Fusion:
    network: Network
    weights: Floats
    """Labels by layers: each layer's share in a node's row. Rows sum to 1."""
    votes: Mapping[str, Vote]
    """As given, for fusing again."""
    layers: tuple[str, ...] = ()
    jury: Jury | None = None
    """What adaptive fusion learnt of several layers."""


def fuse_networks(
    layers: Mapping[str, Network],
    labels: Sequence[str],
    settings: Settings,
    votes: Mapping[str, Vote] = MappingProxyType({}),
) -> Fusion:
    """Fuse the layers on these labels, whose order settles ties. A layer may lack some of them, or have more."""
    if not layers or not labels:
        raise JatlasError("There is nothing to fuse. Give at least one layer with at least one row.")
    networks, names = list(layers.values()), tuple(layers)
    if settings.fusion != "adaptive":
        matrices = [network.on(labels).matrix for network in networks]
        fused = as_sparse(diffuse(matrices, settings.fusion, settings.k, settings.iterations))
        present = np.column_stack([network.positions(labels) >= 0 for network in networks])
        present[~present.any(axis=1)] = True
        return Fusion(Network(tuple(labels), fused), present / present.sum(axis=1, keepdims=True), votes, names)
    if len(layers) == 1:  # One layer alone is taken as it is.
        alone = links_of(networks[0].on(labels).matrix)
        return Fusion(Network(tuple(labels), alone), np.ones((len(labels), 1)), votes, names)
    jury = jury_of(networks, labels)
    matrix, weights = _adapted(jury, {name: place for place, name in enumerate(names)}, settings, votes)
    return Fusion(Network(tuple(labels), matrix), weights, votes, names, jury)


def fuse_again(layers: Mapping[str, Network], fusion: Fusion, settings: Settings) -> Network:
    """What `fuse_networks` gives for some of a fusion's layers or for other settings, without repeating its work."""
    labels = fusion.network.labels
    if fusion.jury is None or settings.fusion != "adaptive" or len(layers) == 1:
        return fuse_networks(layers, labels, settings, fusion.votes).network
    places = {name: fusion.layers.index(name) for name in layers}
    return Network(labels, _adapted(fusion.jury, places, settings, fusion.votes)[0])


def _adapted(
    jury: Jury, places: Mapping[str, int], settings: Settings, votes: Mapping[str, Vote]
) -> tuple[sparse.csr_array, Floats]:
    """The fused matrix and the weights, for the layers at these places in the jury."""
    chosen = list(places.values())
    if given := settings.weights:
        weights = jury.by_hand(chosen, np.array([given.get(name, 1.0) for name in places]))
    else:
        weights = jury.trust(chosen, prior(list(places), votes))
    return adaptive([jury.rows[place] for place in chosen], weights, settings.k), weights


def effort(nodes: int, layers: int, settings: Settings) -> float:
    """Roughly the seconds that one fusion takes on a laptop.

    Optional work is planned by this and never by a clock, so that every machine gives the same atlas.
    """
    if settings.fusion == "adaptive":
        return layers * (0.0015 + 3e-5 * nodes)
    return layers * (0.001 + 1e-9 * nodes**2 * (10 + settings.iterations * min(settings.k, nodes) / 2))
