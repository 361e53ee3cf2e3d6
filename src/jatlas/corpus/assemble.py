"""From the records of any mix of files to one corpus."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial
from types import MappingProxyType
from typing import TypeVar

import polars as pl

from jatlas.corpus import balance
from jatlas.corpus.articles import MergedArticles, attached, select_articles
from jatlas.corpus.audit import Counts, write_audit
from jatlas.corpus.boards import is_held
from jatlas.corpus.citations import Citing, citation_counts, gather_citations
from jatlas.corpus.corrections import report_corrections
from jatlas.corpus.log_days import days_of, with_known_days_marked
from jatlas.corpus.mapping import attributes_of, relabel, with_own_columns_apart, with_weights
from jatlas.corpus.people import People, gather_people
from jatlas.corpus.register import Register, named, register_journals
from jatlas.corpus.selection import select_cited, select_published
from jatlas.corpus.sessions import gather_views
from jatlas.corpus.shards.filing import filed
from jatlas.corpus.shards.kept import Usage, keep
from jatlas.corpus.shards.stacked import from_shards
from jatlas.corpus.shards.texts import Texts, words_of
from jatlas.corpus.stacking import Stacked, current_records, in_name_order, mark_repeats, stack
from jatlas.corpus.strays import report_strays
from jatlas.corpus.tables import ARTICLES, Corpus, PrivateData
from jatlas.corpus.usage import as_usage, viewed_together, with_earlier
from jatlas.identity.journals.directory import Directory
from jatlas.identity.linking import lookup
from jatlas.identity.same_articles import same_by_identifier
from jatlas.identity.spelling import title_key
from jatlas.identity.thesaurus import rules_for
from jatlas.matrices.network import Network
from jatlas.readers.records import Records
from jatlas.runtime.deferring import Later
from jatlas.runtime.progress import progress
from jatlas.runtime.workers import together
from jatlas.settings import LayerSettings, Mapped

Matched = TypeVar("Matched")


def assemble(
    files: Sequence[Records],
    settings: LayerSettings,
    networks: Mapping[str, Records] = MappingProxyType({}),
    usage: Usage | None = None,
    meanwhile: Callable[[Texts], None] = lambda _: None,
    inputs: Collection[str] = (),
) -> tuple[Corpus, PrivateData]:
    """Resolve journals, articles, people and references.

    networks are ready-made layers by name, and usage is what an atlas has kept of earlier logs.
    `meanwhile` may work on the texts once either people or references are matched.
    `inputs` are the names under which the atlas will list the checksums of the files.
    """
    usage = usage or Usage()
    ready = dict(sorted(zip(networks, filed([*networks.values()], settings.map), strict=True)))
    files = [with_own_columns_apart(records) for records in filed(in_name_order(files), settings.map)]
    layers = {name: records.network for name, records in ready.items() if records.network is not None}
    tables = {table: stack(files, table) for table in ("thesaurus", "journals", "seats", "views", "citations")}
    tables |= {table: mark_repeats(tables[table]).with_row_index("number") for table in ("seats", "views", "citations")}
    tables["views"] = with_known_days_marked(tables["views"], files)
    files = [replace(each, days=days_of(each.views)) if len(each.views) else each for each in files]
    naming = tables | {"viewed": usage.journals}

    def match_articles(given: Stacked) -> tuple[Register, MergedArticles, pl.DataFrame]:
        records, updated = current_records(given)
        same_article = same_by_identifier(records, given.authors)
        register = _register(records, same_article, naming, layers, settings.map)
        records = records.with_columns(register.ids["articles"])
        return register, select_articles(records, same_article, settings), updated

    with progress("Matching journals and articles"):
        given, copies = from_shards(files)
        authors, references, words = given.authors, given.references, Later(partial(words_of, copies))
        register, merged, updated = together(partial(match_articles, given), words.get)[0]
        del given

    def cite(register: Register, merged: MergedArticles) -> Citing:
        rows = tables["citations"].with_columns(register.ids["citations"])
        with progress("Matching references"):
            return gather_citations(references, merged.article_ids(len(updated)), rows, merged, register, settings)

    def texts_of(merged: MergedArticles) -> Texts:
        return Texts(merged.articles, merged.article_ids(len(updated)), copies, words)

    if settings.map == "cited":
        selection = select_cited(register, merged, cite, texts_of, settings)
    else:
        selection = select_published(register, merged, cite, settings)
    register, merged = selection.register, selection.merged
    listed, seats, views, rows = (
        tables[table].with_columns(register.ids[table]) for table in ("journals", "seats", "views", "citations")
    )
    articles, seats = merged.articles, _judged_seats(seats, settings.years)
    texts = texts_of(merged)

    def match_people() -> People:
        sitting = seats.filter(pl.col("reason").ne_missing(balance.REPEATED.reason))
        written = attached(authors, merged.article_ids(len(updated)))
        return gather_people(written, articles["journal_id"], sitting, tables["thesaurus"], settings.years)

    spare_work = Later(partial(meanwhile, texts))

    def then_texts(match: Callable[[], Matched]) -> Matched:
        matched = match()
        spare_work.get()
        return matched

    with progress("Matching people and references"):
        people, citing = together(partial(then_texts, match_people), partial(then_texts, selection.citing))
    viewed, of_views, fates_of_views = gather_views(views, merged.copies)
    coviews = viewed_together(viewed, len(register.journals), usage, register.ids["viewed"])
    of_views = with_earlier(of_views, usage)
    reasons = updated["reason"].clone().scatter(merged.copies["copy"], merged.copies["reason"])
    fates = {
        "articles": updated.with_columns(reasons),
        "citations": _fates(rows, citing.kept, balance.CITED_BY_LEFT_OUT),
        "seats": _fates(seats, people.kept, balance.NO_SCHOLAR),
        "views": fates_of_views,
    }
    updates: Counts = [
        (f"records {rule.reason}", int((reasons == rule.reason).sum()), None)
        for rule in (balance.REPLACED, balance.DELETED)
    ]

    mapped = ("journals mapped", int(register.journals["mapped"].sum()), len(register.journals))
    if settings.map == "cited":
        mapped = ("sources mapped", mapped[1], int((citing.of_periodicals() > 0).sum()))
    cited = citation_counts(citing, len(rows), register.journals, settings)
    attributes = attributes_of(listed)
    for name in layers:
        attributes = with_weights(attributes, networks[name], register.ids[f"layer {name}"])
    corpus = Corpus(
        journals=register.journals,
        aliases=register.aliases.sort(pl.all()),
        attributes=attributes,
        articles=articles.select(ARTICLES.names()),
        people=people.people,
        authorships=people.authorships,
        seats=people.seats,
        sources=citing.sources,
        citations=citing.citations,
        audit=write_audit(
            [*files, *ready.values()],
            fates,
            [*updates, *merged.counts, mapped, *people.counts, *cited, *of_views],
            register.journals["journal"],
            pl.concat([register.merged, citing.inferred]),
            people.merged,
            citing.unmatched,
            people.dropped,
            merged.types,
            selection.thresholds(citing, settings),
        ),
        map=settings.map,
    )
    in_logs = pl.concat([register.ids["views"], register.ids["viewed"], viewed["journal_id"]])
    usage = as_usage(coviews, register.journals, in_logs, of_views)
    private = PrivateData(
        texts=texts,
        views=viewed,
        together=coviews,
        kept=keep(balance.with_logs_settled(files, fates), ready, usage, inputs),
        related=_related(stack(files, "related"), articles, Directory(register.aliases)),
        networks={name: relabel(layer, register.ids[f"layer {name}"], corpus.titles) for name, layer in layers.items()},
        reasons=reasons,
    )
    balance.report_losses(files, fates)
    report_corrections(tables["thesaurus"], register, citing.ruled, people.ruled)
    report_strays(corpus, register.ids, settings.years)
    return corpus, private


def _judged_seats(seats: pl.DataFrame, years: tuple[int, int] | None) -> pl.DataFrame:
    dropped, elsewhen = pl.col("journal_id").is_null(), ~is_held(years)
    return seats.with_columns(pl.coalesce("reason", balance.DROPPED_JOURNAL(dropped), balance.OTHER_YEARS(elsewhen)))


def _fates(rows: pl.DataFrame, kept: pl.Series, otherwise: balance.Rule) -> pl.DataFrame:
    return rows.select("file", pl.coalesce("reason", otherwise(~pl.col("number").is_in(kept.implode()))))


def _register(
    records: pl.DataFrame,
    same_article: pl.DataFrame,
    tables: Mapping[str, pl.DataFrame],
    layers: Mapping[str, Network],
    mapped: Mapped,
) -> Register:
    naming = {"articles": records, "citations": named(tables["citations"]["citing_journal"])}
    naming |= {table: tables[table] for table in ("journals", "seats", "views", "viewed")}
    # Cited names are looked up among the journals. Only where nothing else says which these are do they make them.
    if mapped == "published" and records.is_empty() and tables["journals"].is_empty():
        naming["cited"] = named(tables["citations"]["cited_journal"])
    labels = {f"layer {name}": named(pl.Series(layer.labels)) for name, layer in layers.items()}
    return register_journals(naming, labels, same_article, rules_for(tables["thesaurus"], "journal", title_key))


def _related(related: pl.DataFrame, articles: pl.DataFrame, directory: Directory) -> pl.DataFrame:
    articles = articles if len(related) else articles.clear()  # Without PubMed's links, spare the work.
    ids = articles.select("pmid", "article_id").drop_nulls().unique("pmid", keep="first")
    related = related.filter(pl.col("file") == pl.col("file").max().over("pmid")).join(ids, on="pmid")
    related = related.join(ids.select(neighbour="pmid", neighbour_id="article_id"), on="neighbour", how="left")
    journal_id = pl.coalesce(lookup(articles["journal_id"], "neighbour_id"), directory.match(related))
    return related.select("article_id", "rank", "neighbour_id", journal_id.alias("journal_id"), "score").sort(pl.all())
