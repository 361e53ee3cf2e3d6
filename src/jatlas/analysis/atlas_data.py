"""All that an atlas holds. Its own tables name journals by their title, and `Atlas` describes their columns."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

import polars as pl

from jatlas.layers.layer import LayeredCorpus
from jatlas.matrices.network import Network
from jatlas.notices import Notice
from jatlas.runtime.file_names import discreet_names
from jatlas.runtime.schemas import columns
from jatlas.settings import Settings

OWN_COLUMNS = ("journal", "abbreviation", "issns", "articles", "community", "stability", "x", "y", "terms")
"""Those that jatlas gives the table of journals."""

INDICATORS = (
    *("citations", "local_citations", "mean_year", "h_index"),
    *("link_strength", "degree", "betweenness", "pagerank"),
    "mesh",
)
"""These follow, but not in an atlas of format 1. Any other column came with the user's list."""
COMPUTED = "{} (computed)"
"""An indicator's name where the user's list has taken it. Their column keeps it, since they may size the map by it."""
CHANGES = columns(journal=pl.String, change=pl.String, community_before=pl.Int64, community=pl.Int64)


@dataclass(frozen=True, eq=False, repr=False)
class AtlasData:
    version: str
    """Of the jatlas that built it."""
    settings: Settings
    inputs: dict[str, str]
    """The SHA-256 of each input, by file name."""
    notices: tuple[Notice, ...]
    """What the build told its user."""
    layered: LayeredCorpus
    network: Network
    """The fused network of the mapped journals. Symmetric; `snf` and `cdp` leave it dense and with a diagonal."""
    weights: pl.DataFrame
    journals: pl.DataFrame
    """One row for each mapped journal, in the order of the network."""
    communities: pl.DataFrame
    partitions: pl.DataFrame
    correlations: pl.DataFrame
    contribution: pl.DataFrame
    sensitivity: pl.DataFrame
    changes: pl.DataFrame = field(default_factory=CHANGES.to_frame)
    """By the last update."""

    @property
    def has_threshold_from_data(self) -> bool:
        """Whether the data decided how many articles or citations a mapped journal needs."""
        return any(each.kind == "chosen_threshold" or each.facts.get("from_data") for each in self.notices)

    def discreet(self) -> "AtlasData":
        """For others to see: no name of an input tells where the user keeps it."""
        names = discreet_names(self.inputs)

        def shortened(fact: Any) -> Any:
            for file in sorted(names, key=len, reverse=True) if isinstance(fact, str) else ():
                fact = fact.replace(file, names[file])
            return fact

        notices = (replace(n, facts={name: shortened(fact) for name, fact in n.facts.items()}) for n in self.notices)
        inputs = {names[file]: digest for file, digest in self.inputs.items()}
        settings, layered = self.settings, self.layered
        if settings.model:
            model = discreet_names([settings.model])[settings.model]
            meanings = layered.meanings and replace(layered.meanings, model=model)
            settings, layered = replace(settings, model=model), replace(layered, meanings=meanings)
        return replace(self, settings=settings, inputs=inputs, notices=tuple(notices), layered=layered)


@dataclass(frozen=True, eq=False)
class Unfinished:
    """An atlas whose layers are made, and whose findings may still have to be worked out."""

    layered: LayeredCorpus
    finished: Callable[[], AtlasData]
