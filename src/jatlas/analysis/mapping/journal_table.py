"""The table of the mapped journals: where each lies, and what is known of it."""

import polars as pl

from jatlas.analysis.atlas_data import COMPUTED, OWN_COLUMNS
from jatlas.analysis.mapping.communities import Communities
from jatlas.analysis.mapping.indicators import indicators
from jatlas.analysis.mapping.layout import layout
from jatlas.layers.layer import LayeredCorpus
from jatlas.matrices.network import Floats, Network
from jatlas.settings import Settings


def journal_table(
    layered: LayeredCorpus,
    network: Network,
    found: Communities,
    terms: pl.Series,
    settings: Settings,
    places: Floats | None = None,
) -> pl.DataFrame:
    mapped = layered.corpus.journals.filter("mapped")
    figures = indicators(layered, network, settings.map)
    sizes = figures["citations"] if settings.map == "cited" else mapped["articles"]
    x, y = layout(network, found.membership, settings.seed, sizes.to_numpy(), places).T
    table = mapped.select(
        "journal_id",
        "journal",
        "abbreviation",
        "issns",
        "articles",
        community=found.membership,
        stability=found.stability,
        x=x,
        y=y,
        terms=terms,
    )
    own = layered.corpus.attributes
    own = own.rename(lambda name: f"{name} (listed)" if name in OWN_COLUMNS else name)
    figures = figures.rename(lambda name: COMPUTED.format(name) if name in own.columns else name)
    return table.hstack(figures).join(own, "journal_id", "left", maintain_order="left").drop("journal_id")
