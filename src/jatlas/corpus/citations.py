"""Who cites what, from the articles' own references and from tables of citations."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Annotated

import numpy as np
import polars as pl

from jatlas.corpus.articles import MergedArticles, within
from jatlas.corpus.audit import TO_MAPPED, Counts
from jatlas.corpus.reference_counts import by_copy, count_once, without_equal_copies
from jatlas.corpus.register import Register
from jatlas.corpus.tables import CITATIONS, ID, SOURCES
from jatlas.identity.journals.directory import Directory
from jatlas.identity.linking import lookup
from jatlas.identity.references.phrases import PHRASES, with_phrases
from jatlas.identity.references.resolving import INFERRED_NAMES, OTHER_SOURCES, SPELLINGS, resolve_parts
from jatlas.matrices.network import Integers
from jatlas.readers.records import CITED
from jatlas.runtime.parts import Parts
from jatlas.runtime.schemas import CheckedTables, columns
from jatlas.settings import LayerSettings

UNMATCHED = columns(source_id=ID, **OTHER_SOURCES, citations=pl.UInt32)
TEXTS = columns(source_id=ID, text=pl.String)
_TO_CORPUS = "references resolved to a journal of the corpus"


@dataclass(frozen=True, eq=False)
class Citing(CheckedTables):
    sources: Annotated[pl.DataFrame, SOURCES]
    citations: Annotated[pl.DataFrame, CITATIONS]
    unmatched: Annotated[pl.DataFrame, UNMATCHED]
    """The sources that are no journals of the corpus."""
    spellings: Annotated[pl.DataFrame, SPELLINGS]
    inferred: Annotated[pl.DataFrame, INFERRED_NAMES]
    """Cited names that were taken for a journal's."""
    ruled: pl.Series
    """The cited names that the thesaurus spoke of."""
    kept: pl.Series
    """The `number` of each row of citations that counts."""
    texts: Annotated[pl.DataFrame, TEXTS]
    """The references as they were written, until the sources of a map of cited ones are chosen."""

    @property
    def references(self) -> int:
        return int(self.citations["count"].sum())

    def of_periodicals(self) -> Integers:
        """For each source its citations, or 0 if it is a book."""
        known = self.citations.drop_nulls("source_id")
        counts = np.bincount(known["source_id"].to_numpy(), known["count"].to_numpy(), len(self.sources))
        counts[self.unmatched.filter(~pl.col("is_periodical"))["source_id"].to_numpy()] = 0
        return counts.astype(np.int64)

    def without_texts(self) -> "Citing":
        return replace(self, texts=self.texts.clear())

    def renumbered(self, source_ids: pl.Series) -> "Citing":
        """With other ids for the sources, and so for the journals among them."""
        source, journal = (lookup(source_ids, name).alias(name) for name in ("source_id", "journal_id"))
        candidates = [ids and source_ids.gather(ids).to_list() for ids in self.unmatched["candidates"].to_list()]
        return replace(
            self,
            sources=self.sources.with_columns(source).sort("source_id"),
            citations=self.citations.with_columns(source, journal).sort("document_id", "source_id"),
            unmatched=self.unmatched.with_columns(source, candidates=pl.Series(candidates, dtype=pl.List(ID))),
            spellings=self.spellings.with_columns(source),
            inferred=self.inferred.with_columns(journal),
        )


def gather_citations(
    references: Parts,
    article_ids: pl.Series,
    rows: pl.DataFrame,
    merged: MergedArticles,
    register: Register,
    settings: LayerSettings,
) -> Citing:
    """article_ids are those of all copies. rows are those of tables of citations, with the citing journal_id."""
    documents, titles = merged.documents, register.journals["journal"]
    kept = _number_documents(_link_citing(rows, merged.copies), len(documents), settings.years)
    article_ids, copies = without_equal_copies(article_ids, references, merged.copies), []

    def own(*columns: str) -> Iterator[pl.DataFrame]:
        return (part.filter(lookup(article_ids, "copy").is_not_null()) for part in references("copy", *columns))

    def parts() -> Iterator[pl.DataFrame]:
        for part in own(*CITED, *PHRASES):
            copies.append(part["copy"])
            yield part
        yield with_phrases(pl.concat([pl.DataFrame(schema=CITED), kept.select("cited_journal")], how="diagonal"))

    resolution = resolve_parts(parts(), merged.copies, Directory(register.aliases), register.rules, len(titles))
    of_own, of_rows = resolution.source_ids.head(sum(map(len, copies))), resolution.source_ids.tail(len(kept))
    # A table counts as one more copy of each document that it names.
    listed = kept.group_by("document_id", copy=2**32 - 1 - pl.col("file"), source_id=of_rows)
    counts = [by_copy(pl.concat(copies), of_own, article_ids), listed.agg(pl.col("count").fill_null(1).sum())]
    counted = count_once(pl.concat(counts), len(titles))
    del counts

    outside = kept.filter(pl.col("article_id").is_null()).unique("document_id").sort("document_id")
    citers = pl.concat(table.select("journal_id", "year") for table in (documents, outside))
    citations = counted.select(
        "document_id", *(lookup(column, "document_id") for column in citers), "source_id", "count"
    )
    sources = pl.concat([titles, resolution.others["name"]]).alias("name").to_frame().with_row_index("source_id")
    totals = citations.group_by("source_id").agg(citations=pl.col("count").sum())
    unmatched = resolution.others.with_row_index("source_id", offset=len(titles)).join(totals, on="source_id")
    names = resolution.spellings, resolution.inferred, resolution.ruled
    texts = TEXTS.to_frame()
    if settings.map == "cited":  # They take more memory than all the rest.
        texts = pl.DataFrame([of_own, pl.concat(part["text"] for part in own("text"))])
    return Citing(sources, citations, unmatched, *names, kept["number"], texts)


def citation_counts(citing: Citing, rows: int, journals: pl.DataFrame, settings: LayerSettings) -> Counts:
    """rows is the number in the tables of citations."""
    source, count = citing.citations["source_id"], citing.citations["count"]
    left_out = "from errata, notices or front matter"
    left_out += ", or outside the years" * bool(settings.years) + ", or of other types" * bool(settings.types)
    leads_to = {
        "references resolved to a source": source.is_not_null(),
        _TO_CORPUS: source < len(journals),
        TO_MAPPED[settings.map]: source < journals["mapped"].sum(),
    }
    if settings.map == "cited":  # The mapped sources have joined the corpus.
        del leads_to[_TO_CORPUS]
    return [
        (f"rows of citations {left_out}", rows - len(citing.kept), None),
        *((what, int(count.filter(does).sum()), citing.references) for what, does in leads_to.items()),
    ]


def _link_citing(rows: pl.DataFrame, copies: pl.DataFrame) -> pl.DataFrame:
    """Give each row the article_id, journal_id and year of the record that it names."""
    needed = copies if len(rows) else copies.clear()  # Without a table of citations, spare the work.
    records = needed.with_row_index("row").with_columns(pl.col("pmid").cast(pl.String))
    found = []
    for ours, theirs in ("citing_doi", "doi"), ("citing_id", "id"), ("citing_id", "doi"), ("citing_id", "pmid"):
        known = records.drop_nulls(theirs).unique([theirs, "group"]).filter(pl.col(theirs).is_unique())
        named = rows.select(ours).join(known, left_on=ours, right_on=theirs, how="left", maintain_order="left")
        found.append(named["row"].alias(ours + theirs))
    row = pl.coalesce(found)
    return rows.with_columns(
        article_id=lookup(copies["article_id"], row),
        journal_id=pl.coalesce(lookup(copies["journal_id"], row), "journal_id"),
        year=pl.coalesce(lookup(copies["year"], row), "citing_year"),
        is_article=lookup(copies["is_article"], row).fill_null(True),
    )


def _number_documents(rows: pl.DataFrame, articles: int, years: tuple[int, int] | None) -> pl.DataFrame:
    """Keep the rows in the period, and add `document_id`: the article's, or a higher number."""
    rows = rows.sort("journal_id", "year", "cited_journal", "count")
    rows = rows.with_columns(document=pl.coalesce("citing_doi", "citing_id", pl.format("\n{}", pl.int_range(pl.len()))))
    rows = rows.with_columns(
        pl.coalesce(column, pl.col(column).min().over("document")) for column in ("journal_id", "year")
    )
    rows = rows.filter(within(pl.col("year"), years).fill_null(True), "is_article")
    # Tables may number their documents anew in each journal or year.
    outside = pl.when(pl.col("article_id").is_null()).then(pl.struct("document", "journal_id", "year")).rank("dense")
    return rows.with_columns(document_id=pl.coalesce("article_id", outside - 1 + articles).cast(pl.UInt32))
