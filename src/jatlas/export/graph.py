"""An atlas as nodes and links, which is what every export starts from."""

from dataclasses import dataclass, field, replace

import numpy as np
import polars as pl
from polars import selectors
from scipy import sparse

from jatlas.analysis.atlas_data import AtlasData
from jatlas.display.colouring import colouring_by
from jatlas.display.columns import LINK_STRENGTH, NOTHING, plain_columns
from jatlas.display.sizes import journal_radii, size_by, sizes_of
from jatlas.export.view import WHOLE, View
from jatlas.matrices.links import strongest_links
from jatlas.matrices.network import Network
from jatlas.matrices.ranking import off_diagonal
from jatlas.storage.spreadsheet import flat

_TAKEN = {"id", "name", "label", "community_label", "colour", "size", "r", "g", "b", "weight", LINK_STRENGTH}


@dataclass(frozen=True, eq=False)
class Graph:
    nodes: pl.DataFrame
    """The atlas's table of journals with plain cells, and community_label, colour and size (a radius on the map)."""
    measures: pl.DataFrame
    """What can size the nodes, the chosen one first."""
    matrix: sparse.csr_array
    """Without a diagonal."""
    numbers: pl.DataFrame = field(default_factory=pl.DataFrame)
    """What can colour the nodes: every numeric column that has a value."""

    @property
    def links(self) -> pl.DataFrame:
        return link_table(self.matrix)


def link_table(matrix: sparse.csr_array) -> pl.DataFrame:
    """source, target, weight: each pair once, with nodes numbered from 1."""
    pairs = sparse.triu(matrix, format="csr").sorted_indices().tocoo()
    return pl.DataFrame({"source": pairs.row + 1, "target": pairs.col + 1, "weight": pairs.data.astype(np.float64)})


def thinned(matrix: sparse.csr_array, links: int | None) -> sparse.csr_array:
    """Without the diagonal, and with only the links that are among the strongest of either end."""
    if links is None:
        return off_diagonal(matrix)
    kept = strongest_links(matrix, links)
    return kept.maximum(kept.T).tocsr()


def network_of(atlas: AtlasData, view: View) -> Network:
    """The fused network, or a layer, on those journals of the view for which it has data."""
    network = atlas.network if view.layer is None else atlas.layered.layer(view.layer).network
    if view.layer is None and view.community is None:
        return network
    return network.within(atlas.journals["journal"].filter(view.members(atlas)).to_list())


def graph_of(atlas: AtlasData, view: View = WHOLE) -> Graph:
    """Journals have the same place, colour and size in every layer and community."""
    atlas = replace(atlas, journals=atlas.journals.rename(_unambiguous))
    size = size_by(atlas, view.size)
    measures = pl.DataFrame([size, *sizes_of(atlas).drop(size.name, NOTHING)])
    numbers = plain_columns(atlas).select(selectors.numeric()).with_columns(atlas.journals["stability"])
    labels = atlas.communities.select("community", community_label="label")
    nodes = flat(atlas.journals).with_columns(size=journal_radii(atlas, size))
    nodes = nodes.join(labels, on="community", maintain_order="left")
    nodes = nodes.with_columns(colour=pl.Series(colouring_by(atlas, view.colour).colours))
    network = network_of(atlas, view)
    present = atlas.network.positions(network.labels)
    return Graph(nodes[present], measures[present], thinned(network.matrix, view.links), numbers[present])


def _unambiguous(column: str) -> str:
    """Rename those of the user's columns that other programs would take for something else."""
    return f"{column} (own)" if column.lower() in _TAKEN else column
