"""A set of publications, counted by the communities of an atlas, by year and by subject."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

import numpy as np
import polars as pl
from scipy import sparse

from jatlas.analysis.catalog.scheme import Scheme
from jatlas.analysis.change.portfolio_subjects import by_subject, listed_as, subjects_of
from jatlas.corpus.lookup import match_journals
from jatlas.corpus.stacking import current_records, in_name_order, stacked
from jatlas.corpus.tables import Corpus
from jatlas.errors import JatlasError
from jatlas.identity.linking import lookup
from jatlas.identity.non_articles import notice_kind
from jatlas.identity.same_articles import group_articles, same_by_identifier
from jatlas.identity.spelling import title_key
from jatlas.matrices.ranking import ranked, strongest
from jatlas.readers.records import NOT_READ, Records
from jatlas.runtime.parts import Parts
from jatlas.runtime.watch import notify

VOTERS = 10
"""The related journals that choose the community of a journal that is not mapped."""
YEARS_IN_PRESS = 2
"""How far ahead an issue may be dated."""

_UNKNOWN_ARTICLE = "it is not among the atlas's articles; give its journal in a column journal"


@dataclass(frozen=True, eq=False)
class Portfolio:
    """A set of publications, counted by the communities of an atlas.

    Attributes:
        communities: community, label, publications, share, atlas_share (if the atlas has articles). The largest first.
        years: year (null if unknown), community, label, publications.
        journals: journal, community, label, publications, mapped (false if it was placed by its related journals).
        unplaced: id, title, journal, year, reason. The id of a record that could not be read is its file and place.
        duplicates: Records that repeated a publication, and were not counted again.
        subjects: subject, publications, share, fractional, journals, atlas_share; None without a list of subjects.
            A publication counts in full under each subject of its journal, and `fractional` divides it among them.
            The last row has a null subject if some have none. `journals` and `unplaced` gain a list, subjects.

    Example:
        >>> import jatlas, polars as pl
        >>> papers = pl.DataFrame({"journal": ["Circulation", "Moss Studies"], "year": [2020, 2021]})
        >>> jatlas.build_demo("pubmed").portfolio(papers).unplaced["journal"].item()
        'Moss Studies'
    """

    communities: pl.DataFrame
    years: pl.DataFrame
    journals: pl.DataFrame
    unplaced: pl.DataFrame
    duplicates: int
    subjects: pl.DataFrame | None = None


def portfolio(
    files: Sequence[Records],
    corpus: Corpus,
    scores: sparse.csr_array,
    membership: pl.Series,
    communities: pl.DataFrame,
    scheme: Scheme | None = None,
) -> Portfolio:
    """Count each publication once, under the community of its journal.

    `scores` has a row for every journal of the corpus and a column for every mapped one, `membership` is the
    community of each mapped journal, and `communities` is the atlas's table.
    """
    files = in_name_order(files)
    given = stacked(files)
    records = current_records(given)[0]
    if records.is_empty():
        raise JatlasError(
            "The files hold no publications. Give a database export, or a table with a column journal, doi or pmid."
        )
    # A journal without a link has a number of its own in the atlas, but is no community.
    labels = communities.filter("linked").select(pl.col("community").cast(pl.Int64), "label", "articles")
    community = lookup(_communities_of(scores, membership, labels["community"]), "journal_id")
    records = records.with_columns(listed_id=listed_as(scheme, records) if scheme else pl.lit(None, pl.UInt32))
    publications = _publications(records, given.authors, corpus).with_columns(community=community)
    reason = pl.coalesce(
        "not a publication: " + pl.col("notice"),
        pl.when(pl.col("journal").is_null(), pl.col("journal_id").is_null()).then(pl.lit(_UNKNOWN_ARTICLE)),
        pl.when(pl.col("journal_id").is_null()).then(pl.lit("the journal is not in the atlas")),
        pl.when(pl.col("community").is_null()).then(pl.lit("the journal is related to no mapped journal")),
    )
    further = [subjects_of(scheme, publications).alias("subjects")] if scheme else []
    publications, names = publications.with_columns(*further, reason=reason), [column.name for column in further]
    _doubt_years(publications)
    placed = publications.filter(pl.col("reason").is_null()).join(labels, on="community")

    def count(*keys: str | pl.Expr) -> pl.DataFrame:
        return placed.group_by(*keys).agg(publications=pl.len().cast(pl.Int64))

    articles, most_first = communities["articles"].sum(), -pl.col("publications")
    by_community = count("community", "label", "articles").with_columns(share=pl.col("publications") / len(placed))
    if articles:
        by_community = by_community.with_columns(atlas_share=pl.col("articles") / articles)
    by_journal = count(
        "journal", "community", "label", (pl.col("journal_id") < len(membership)).alias("mapped"), *names
    )
    unplaced = publications.drop_nulls("reason").select("id", "title", "journal", "year", "reason", *names)
    unread = [
        each.skipped.select(id=pl.lit(f"{each.file}, ") + pl.col("place"), reason="the record " + pl.col("reason"))
        for each in files
        if each.format != NOT_READ
    ]
    published = pl.concat([publications.filter(pl.col("notice").is_null()), *unread], how="diagonal")
    return Portfolio(
        communities=by_community.drop("articles").sort(most_first, "community"),
        years=count("year", "community", "label").sort("year", "community", nulls_last=True),
        journals=by_journal.select(pl.exclude("mapped", *names), "mapped", *names).sort(most_first, "journal"),
        unplaced=pl.concat([unplaced.sort("reason", "journal", "year", "title", "id"), *unread], how="diagonal"),
        duplicates=len(records) - len(publications),
        subjects=by_subject(published, scheme, corpus) if scheme else None,
    )


def _doubt_years(publications: pl.DataFrame) -> None:
    future = publications.filter(pl.col("year") > datetime.now(UTC).year + YEARS_IN_PRESS).sort("year", "title", "id")
    if len(future):
        notify(
            "future_years",
            "A year lies in the future for {count:publication|publications}, counted as written: {publications}.",
            "Correct it in your file if it is mistyped.",
            count=len(future),
            publications=future.select(pl.format("{} ({})", pl.coalesce("title", "id", "journal"), "year"))
            .to_series()
            .to_list(),
        )


def _publications(records: pl.DataFrame, authors: Parts, corpus: Corpus) -> pl.DataFrame:
    """id, title, journal, journal_id, listed_id, year, notice: a row for each publication, however often it came."""
    records = records.with_columns(
        journal_id=match_journals(corpus, records),
        journal=pl.coalesce("journal", pl.col("abbreviations").list.first(), pl.col("issns").list.first()),
    )
    # The atlas knows its own articles, whatever their journal is called here, and which PMID and DOI belong together.
    for key, other in ("pmid", "doi"), ("doi", "pmid"):
        details = "journal_id", "year", other
        known = corpus.articles.select(key, *details).filter(pl.col(key).is_unique())
        found = records.join(known, on=key, how="left", suffix="_known", maintain_order="left")
        records = found.with_columns(pl.coalesce(name, f"{name}_known") for name in details).select(records.columns)
    # Copies are also recognised within journals that the atlas lacks.
    any_journal = pl.coalesce("journal_id", title_key(pl.col("journal")).rank("dense") + len(corpus.journals))
    groups = group_articles(records.with_columns(any_journal), same_by_identifier(records, authors))
    return (
        records.with_columns(group=groups, notice=notice_kind(records))
        .group_by("group")
        .agg(pl.min("doi", "pmid", "id", "title", "journal", "journal_id", "listed_id", "notice"), pl.max("year"))
        .with_columns(
            id=pl.coalesce("doi", pl.col("pmid").cast(pl.String), "id"),
            journal=pl.coalesce(lookup(corpus.journals["journal"], "journal_id"), "journal"),
        )
    )


def _communities_of(scores: sparse.csr_array, membership: pl.Series, linked: pl.Series) -> pl.Series:
    """The community of every journal: its own if it is mapped, or else the one that its related journals vote for."""
    mapped = len(membership)
    own = membership.cast(pl.Int64)
    is_member = own.is_in(linked.implode())
    members = sparse.csr_array((is_member.to_numpy().astype(float), (np.arange(mapped), own.to_numpy())))
    members.eliminate_zeros()
    votes = ranked(strongest(scores[mapped:], VOTERS) @ members, 1)
    voted = pl.repeat(None, scores.shape[0] - mapped, dtype=pl.Int64, eager=True).scatter(votes["row"], votes["column"])
    return pl.concat([own.set(~is_member, None), voted])
