"""What a build says about the journals and layers that it maps or leaves out, and when it refuses to map."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import polars as pl

from jatlas.corpus.tables import Corpus
from jatlas.corpus.thresholds import USUAL
from jatlas.errors import JatlasError
from jatlas.layers import needs
from jatlas.layers.layer import LayeredCorpus
from jatlas.notices import Notice, introduced
from jatlas.readers.finding import fetched_years
from jatlas.runtime.watch import notify, tell
from jatlas.settings import LayerSettings, Settings

FEW_RESOLVED, HARDLY_ANY = 0.5, 0.05
"""Shares of the references with a known source. Below them, a map of cited sources is doubtful, or a mere accident."""


def with_threshold(settings: Settings, corpus: Corpus) -> Settings:
    """With the threshold that was used. It is 0 where none decided, as with a list of journals."""
    least = int(corpus.audit.thresholds.filter("chosen")["minimum"].sum())
    if settings.map == "cited":
        return replace(settings, min_articles=0, min_citations=settings.min_citations or least)
    return replace(settings, min_articles=settings.min_articles or least)


def require_journals(corpus: Corpus, settings: LayerSettings) -> None:
    if corpus.map == "cited":
        _require_sources(corpus, settings)
    if len(corpus.mapped) >= 2:
        return
    measure = "citations" if corpus.map == "cited" else "articles"
    given = settings.min_citations or settings.min_articles
    tried = corpus.audit.thresholds.filter(pl.col("journals") >= 2, pl.col("minimum") > 0, measure=measure)
    found, remedy = f"the input gives {len(corpus.mapped)}", "<inspect()> shows what was read."
    if given and len(tried) and not corpus.is_listed:
        found = f"{len(corpus.mapped)} of the {tried['journals'][0]:,} here have {given} {measure} or more"
        remedy = f"Add records, or lower <min_{measure}> to {tried['minimum'][-1]} or less."
    elif settings.years or settings.types:
        kept = [*([" or ".join(settings.types)] if settings.types else [])]
        kept += ["{}-{}".format(*settings.years)] if settings.years else []
        found += f" with {measure} of {', '.join(kept)}"
        remedy = f"Widen {' or '.join(f'<{name}>' for name in ('years', 'types') if getattr(settings, name))}."
    raise JatlasError(f"A map needs two journals or more, and {found}.", remedy)


def report_threshold(corpus: Corpus, settings: LayerSettings) -> None:
    """settings are as the user gave them."""
    for chosen in corpus.audit.thresholds.filter("chosen").to_dicts():
        facts = {"least": chosen["minimum"], "journals": chosen["journals"], "share": chosen["share"]}
        if corpus.map == "cited":
            origin = "" if settings.min_citations is not None else ", a threshold chosen from the data"
            notify(
                "cited_sources",
                "Mapped the {journals:,} sources with {least:citation|citations} or more" + origin + ". "
                "They receive {share:.0%} of the references. Books are not mapped.",
                "<inspect()> shows what other values of <min_citations> would keep.",
                from_data=settings.min_citations is None,
                **facts,
            )
            if doubt := _few_sources_known(corpus, FEW_RESOLVED):
                tell(doubt)
            continue
        if settings.min_articles is None and chosen["minimum"] < USUAL:
            notify(
                "chosen_threshold",
                "Most journals here have few articles, so all with {least:article|articles} or more were mapped: "
                "{journals:,} journals with {share:.0%} of the articles.",
                "<inspect()> shows what other values of <min_articles> would keep.",
                **facts,
            )
        small = corpus.journals.filter(~pl.col("mapped"), pl.col("articles") > 0)["articles"]
        if len(small):
            notify(
                "small_journals",
                "Not mapped, for having under {least} articles: "
                "{journals:journal|journals} with {articles:article|articles}.",
                "Lower <min_articles> to map more.",
                least=chosen["minimum"],
                journals=len(small),
                articles=int(small.sum()),
            )


def report_unfetched_years(inputs: Iterable[str], settings: LayerSettings) -> None:
    for first, last in fetched_years(map(Path, inputs)):
        if not (settings.years and first <= settings.years[0] and settings.years[1] <= last):
            notify(
                "unfetched_years",
                "The download of PubMed is whole only for {first}-{last}. Of other years it has a part, by chance.",
                "Keep to those <years>, or download again with the ones that you want.",
                first=first,
                last=last,
            )


def report_left_out(layered: LayeredCorpus) -> None:
    left_out = layered.left_out
    for reason in dict.fromkeys(left_out.values()):
        tell(
            introduced(reason, "Left out {layers:all}:", layers=[name for name in left_out if left_out[name] == reason])
        )


def _require_sources(corpus: Corpus, settings: LayerSettings) -> None:
    if lack := needs.unusable_references(corpus):
        raise JatlasError("There are no cited sources to map:", causes=[lack])
    if settings.min_citations is None and (lack := _few_sources_known(corpus, HARDLY_ANY)):
        raise JatlasError("Too few cited sources are known.", "To map them all the same, set <min_citations>.", [lack])


def _few_sources_known(corpus: Corpus, share: float) -> Notice | None:
    counts = corpus.citations["count"]
    known, references = int(counts.filter(corpus.citations["source_id"].is_not_null()).sum()), int(counts.sum())
    if known >= share * references:
        return None
    return Notice(
        "few_sources_known",
        "The source of only {known:,} of {references:reference|references} is known. A bare id, as OpenAlex and Lens "
        "give, tells it only if the cited work is among the records.",
        "Add the records of the cited works, or use an export that spells references out.",
        {"known": known, "references": references},
    )
