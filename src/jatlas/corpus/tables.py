"""The corpus: resolved records as tables with integer ids. An id is the row number in its own table."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

import polars as pl

from jatlas.corpus.shards.kept import TOGETHER, Kept
from jatlas.corpus.shards.texts import Texts
from jatlas.matrices.network import Network
from jatlas.readers import records
from jatlas.runtime.deferring import Deferring
from jatlas.runtime.schemas import CheckedTables, OpenSchema, columns
from jatlas.settings import Mapped

ID = pl.UInt32

JOURNALS = columns(
    journal_id=ID,  # Mapped journals come first, by title.
    journal=pl.String,  # A unique title.
    abbreviation=pl.String,
    issns=records.TEXTS,
    nlm_id=pl.String,
    articles=pl.UInt32,
    mapped=pl.Boolean,
)

# Every name and identifier under which a journal was seen.
ALIASES = columns(journal_id=ID, kind=pl.String, alias=pl.String)

# The further columns of the user's list of journals follow.
ATTRIBUTES = OpenSchema({"journal_id": ID})

# Without errata, retraction notices and front matter.
ARTICLES = columns(
    article_id=ID,
    journal_id=ID,
    id=pl.String,
    doi=pl.String,
    pmid=pl.Int64,
    year=pl.Int32,
    title=pl.String,
    times_cited=pl.UInt32,
)

PEOPLE = columns(person_id=ID, name=pl.String)

# Without groups, and without the authors of huge papers.
AUTHORSHIPS = columns(article_id=ID, person_id=ID)

# Without staff.
SEATS = columns(journal_id=ID, person_id=ID, year=pl.Int32)

# All that is cited. The journals come first, so that their source_id is their journal_id.
SOURCES = columns(source_id=ID, name=pl.String)

CITATIONS = columns(
    document_id=ID,  # An article_id, or a higher number for a citing document outside the corpus.
    journal_id=ID,  # Of the citing document; null if unknown.
    year=pl.Int32,  # Of the citing document.
    source_id=ID,  # Null for references whose source is unknown.
    count=pl.UInt32,
)

# One row for each counted view. A session is a plain number, and an unknown journal is null.
VIEWS = columns(session=ID, journal_id=ID)

# PubMed's own related articles. neighbour_id is null outside the corpus, and journal_id is the neighbour's.
RELATED = columns(article_id=ID, rank=pl.UInt32, neighbour_id=ID, journal_id=ID, score=pl.Float64)

FILES = columns(
    file=pl.String,
    format=pl.String,
    records=pl.Int64,
    skipped=pl.Int64,
    abstracts=pl.Float64,
    authors=pl.Float64,
    references=pl.Float64,
)
SKIPPED = columns(file=pl.String, **records.SKIPPED)
COUNTS = columns(what=pl.String, count=pl.Int64, of=pl.Int64)
BALANCE = columns(file=pl.String, outcome=pl.String, reason=pl.String, records=pl.Int64)
UNUSED = columns(file=pl.String, columns=pl.String)
MERGED = columns(kind=pl.String, name=pl.String, replacement=pl.String, count=pl.UInt32)
DROPPED = columns(name=pl.String, seats=pl.UInt32, role=pl.String, affiliation=pl.String, reason=pl.String)
TYPES = columns(type=pl.String, records=pl.Int64)
THRESHOLDS = columns(
    measure=pl.String, minimum=pl.Int64, journals=pl.Int64, kept=pl.Int64, share=pl.Float64, chosen=pl.Boolean
)
UNMATCHED = columns(name=pl.String, citations=pl.UInt32, candidates=pl.String, replacement=pl.String)


@dataclass(frozen=True, eq=False)
class Audit(CheckedTables):
    """What was read and matched, and what was not.

    Attributes:
        files: file, format, records, skipped; and the shares of its articles with abstracts, authors, references.
        skipped: file, place, reason.
        counts: what, count, of: such as ("references resolved to a source", 900, 1000). `of` may be null.
        merged: kind (journal or person), name, replacement, count: spellings taken as one, the most used first.
        unmatched: name, citations, candidates, replacement: the most cited names that match no journal, or several.
        dropped: name, seats, role, affiliation, reason: everyone who was left out of the boards.
        balance: file, outcome (kept, merged, skipped or left out), reason, records: all that each file holds.
        unused: file, columns: the names of its columns or tags that were not read.
        types: type, records: the types of document, before any filter. A record may have several, or none (null).
        thresholds: measure (articles or citations), minimum, journals, kept, share, chosen: how many journals each
            value of `min_articles` or `min_citations` would map, and how many of the articles or references are theirs.

    Example:
        >>> import jatlas
        >>> jatlas.build_demo("pubmed").audit.files["records"].item()
        30000
    """

    files: Annotated[pl.DataFrame, FILES]
    skipped: Annotated[pl.DataFrame, SKIPPED]
    counts: Annotated[pl.DataFrame, COUNTS]
    merged: Annotated[pl.DataFrame, MERGED]
    unmatched: Annotated[pl.DataFrame, UNMATCHED]
    dropped: Annotated[pl.DataFrame, DROPPED]
    balance: Annotated[pl.DataFrame, BALANCE]
    unused: Annotated[pl.DataFrame, UNUSED]
    types: Annotated[pl.DataFrame, TYPES]
    thresholds: Annotated[pl.DataFrame, THRESHOLDS]


@dataclass(frozen=True, eq=False)
class Corpus(CheckedTables, Deferring):
    """Rows are in a canonical order that does not depend on the order of the input."""

    journals: Annotated[pl.DataFrame, JOURNALS]
    aliases: Annotated[pl.DataFrame, ALIASES]
    attributes: Annotated[pl.DataFrame, ATTRIBUTES]
    articles: Annotated[pl.DataFrame, ARTICLES]
    people: Annotated[pl.DataFrame, PEOPLE]
    authorships: Annotated[pl.DataFrame, AUTHORSHIPS]
    seats: Annotated[pl.DataFrame, SEATS]
    sources: Annotated[pl.DataFrame, SOURCES]
    citations: Annotated[pl.DataFrame, CITATIONS]
    audit: Audit
    map: Mapped = "published"
    """On a map of cited sources, those that are mapped count among the journals, with or without articles."""

    @property
    def is_listed(self) -> bool:
        """Whether the user's list, and no threshold, chose the mapped journals."""
        return not self.attributes.is_empty() and not self.audit.thresholds["chosen"].any()

    @cached_property
    def titles(self) -> tuple[str, ...]:
        return tuple(self.journals["journal"].to_list())

    @cached_property
    def mapped(self) -> tuple[str, ...]:
        return tuple(self.journals["journal"].filter(self.journals["mapped"]).to_list())


@dataclass(frozen=True, eq=False)
class PrivateData(CheckedTables):
    """What layers are made from besides the corpus. No atlas keeps the abstracts or the views."""

    texts: Texts
    views: Annotated[pl.DataFrame, VIEWS]
    together: Annotated[pl.DataFrame, TOGETHER]
    related: Annotated[pl.DataFrame, RELATED]
    networks: dict[str, Network]
    """Ready-made layers, labelled with the titles of the corpus."""
    reasons: pl.Series
    """For each record of an article, as they are stacked: why it does not count by itself, or null."""
    kept: Kept
    """The part of the input that an atlas does keep."""
