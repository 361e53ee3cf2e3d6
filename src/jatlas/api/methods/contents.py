"""What an atlas holds, as copies that the caller may change."""

from __future__ import annotations

from copy import deepcopy
from typing import TYPE_CHECKING

import polars as pl

from jatlas.api.methods.holder import Holder
from jatlas.settings import Settings

if TYPE_CHECKING:
    from jatlas.corpus.tables import Audit
    from jatlas.matrices.network import Network
    from jatlas.notices import Notice


class Contents(Holder):
    @property
    def journals(self) -> pl.DataFrame:
        """The mapped journals: journal, abbreviation, issns, articles, community, stability, x, y, terms.

        The figures of `indicators` follow, and then the columns of your own list. A journal without any link is a
        community of its own, below the map.
        """
        return self._data.journals.clone()

    @property
    def communities(self) -> pl.DataFrame:
        """community (from 1, by size), label, journals, articles, linked, terms, central (journals), renamed.

        An update keeps the numbers, whatever becomes of the sizes.
        """
        return self._data.communities.clone()

    @property
    def articles(self) -> pl.DataFrame:
        """Each article once: article_id, journal, mapped (whether its journal is), year, title, doi, pmid, id."""
        from jatlas.api import corpus_tables

        return corpus_tables.articles(self._data.layered.corpus)

    @property
    def citations(self) -> pl.DataFrame:
        """How often each document cites each source, under the headers that `build` takes for citations.

        citing_id (a number), article_id (null for a document outside `articles`), citing_journal, citing_year,
        cited_journal (any source; null if unknown), cited_in_input (whether the input has that journal), count.
        """
        from jatlas.api import corpus_tables

        return corpus_tables.citations(self._data.layered.corpus)

    @property
    def layers(self) -> tuple[str, ...]:
        """The names of the fused layers."""
        return tuple(self._data.layered.layers)

    @property
    def layer_meanings(self) -> dict[str, str]:
        """For each fused layer, in a few words, what makes two journals alike there."""
        from jatlas.layers.registry import meanings_of

        return meanings_of(self._data.layered)

    @property
    def sizes(self) -> tuple[str, ...]:
        """What can size the circles of a figure, the default first."""
        from jatlas.display.sizes import sizes_of

        return tuple(sizes_of(self._data).columns)

    @property
    def colours(self) -> tuple[str, ...]:
        """What is worth colouring a figure by, the default first."""
        from jatlas.display.colouring import colour_choices

        return tuple(colour_choices(self._data))

    @property
    def network(self) -> Network:
        """The fused similarities of the mapped journals."""
        return deepcopy(self._data.network)

    @property
    def weights(self) -> pl.DataFrame:
        """journal, layer, weight: each layer's share in a journal's links. A journal's weights sum to 1."""
        return self._data.weights.clone()

    @property
    def contribution(self) -> pl.DataFrame:
        """Each layer's influence and its agreement with the others, the most influential first.

        layer, journals, weight, change, bcdcor, pdcor, with_others, agreement, agreement_shuffled, shuffles, p_value.
        `change` is the share of the journals' nearest neighbours that are replaced when the layer is left out.
        `with_others` is the layer's bcdcor with the fusion of the other layers, which `pdcor` holds fixed.
        """
        return self._data.contribution.clone()

    @property
    def correlations(self) -> pl.DataFrame:
        """The table of Baccini et al.: fusion, layer, given (null in the plain rows), dcor, bcdcor, pdcor."""
        return self._data.correlations.clone()

    @property
    def partitions(self) -> pl.DataFrame:
        """method, resolution, communities, modularity, vos_quality, agreement (adjusted Rand with the chosen one).

        A small update of a large map keeps this table and `sensitivity` as they were, and gives a notice.
        """
        return self._data.partitions.clone()

    @property
    def sensitivity(self) -> pl.DataFrame:
        """setting (k, iterations, resolution or seed), value, communities, agreement, neighbours_kept."""
        return self._data.sensitivity.clone()

    @property
    def audit(self) -> Audit:
        """What was read and matched, and what was not."""
        return deepcopy(self._data.layered.corpus.audit)

    @property
    def notices(self) -> tuple[Notice, ...]:
        """What the build told its user. An atlas of format 1 kept none."""
        return self._data.notices

    @property
    def sampled_recall(self) -> float | None:
        """The share of the five nearest articles that a pruned search found in a sample; None if none was pruned."""
        return self._data.layered.neighbours.recall

    @property
    def settings(self) -> Settings:
        """What it was built with."""
        return self._data.settings

    @property
    def inputs(self) -> dict[str, str]:
        """The SHA-256 of each input, by its name."""
        return dict(self._data.inputs)

    @property
    def version(self) -> str:
        """Of the jatlas that built it."""
        return self._data.version
