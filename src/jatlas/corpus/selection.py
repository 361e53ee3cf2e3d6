"""What is mapped: the journals that the records were published in, or the sources that they cite."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
import polars as pl

from jatlas.corpus.articles import MergedArticles
from jatlas.corpus.citations import Citing
from jatlas.corpus.cited_sources import with_rules_for_spellings, with_sources, without_rules, without_variants
from jatlas.corpus.mapping import choose_mapped
from jatlas.corpus.register import Register
from jatlas.corpus.shards.texts import Texts
from jatlas.corpus.thresholds import least_articles, least_citations, threshold_table
from jatlas.matrices.network import Integers
from jatlas.settings import LayerSettings

Cite = Callable[[Register, MergedArticles], Citing]


@dataclass(frozen=True, eq=False)
class Selection:
    """All with the journals' final ids."""

    register: Register
    merged: MergedArticles
    citing: Callable[[], Citing]
    least: int | None
    """The threshold, if one decided."""

    def thresholds(self, citing: Citing, settings: LayerSettings) -> pl.DataFrame:
        articles, citations = self.register.journals["articles"].to_numpy(), citing.of_periodicals()
        chosen = {settings.map: self.least}
        return pl.concat(
            [
                threshold_table("articles", articles, int(articles.sum()), chosen.get("published")),
                threshold_table("citations", citations, citing.references, chosen.get("cited")),
            ]
        )


def select_published(register: Register, merged: MergedArticles, cite: Cite, settings: LayerSettings) -> Selection:
    journal_ids = merged.articles["journal_id"]
    least = _least(register, settings.min_articles, least_articles, np.bincount(journal_ids.to_numpy()))
    if register.ids["articles"].is_empty():
        least = None
    register, new_ids = choose_mapped(register, journal_ids, pl.col("articles") >= (least or 0))
    merged = merged.renumbered(new_ids)
    return Selection(register, merged, partial(cite, register, merged), least)


def select_cited(
    register: Register,
    merged: MergedArticles,
    cite: Cite,
    texts_of: Callable[[MergedArticles], Texts],
    settings: LayerSettings,
) -> Selection:
    merged = merged.renumbered(register.journals["journal_id"])
    if len(register.rules):
        unruled = without_rules(register)
        register = with_rules_for_spellings(register, without_variants(cite(unruled, merged), unruled))
    citing = without_variants(cite(register, merged), register)
    citations = citing.of_periodicals()
    least = _least(register, settings.min_citations, least_citations, citations)
    least = None if least is None else max(1, least)
    chosen = pl.Series(np.flatnonzero(citations >= least) if least is not None else [], dtype=pl.UInt32)
    register, source_ids = with_sources(register, citing, chosen, texts_of(merged))
    qualifies = pl.col("journal_id").is_in(source_ids.gather(chosen).implode())
    register, new_ids = choose_mapped(register, merged.articles["journal_id"], qualifies)
    unchanged = pl.int_range(len(new_ids), len(source_ids), dtype=pl.UInt32, eager=True)
    citing = citing.renumbered(pl.concat([new_ids, unchanged]).gather(source_ids))
    return Selection(register, merged.relabelled(new_ids), lambda: citing, least)


def _least(register: Register, given: int | None, choose: Callable[[Integers], int], sizes: Integers) -> int | None:
    if len(register.ids["journals"]):
        return None
    return choose(sizes) if given is None else given
