"""The tables that readers yield, whatever the format. Names are as the file spells them; absent is null."""

from dataclasses import dataclass, field
from typing import Literal

import polars as pl

from jatlas.matrices.network import Network
from jatlas.notices import Notice

Role = Literal[
    "articles",
    "publications",
    "manuscripts",
    "citations",
    "editors",
    "usage",
    "subjects",
    "journals",
    "thesaurus",
    "layer",
]
"""What the user says a file is. Publications are articles for which a DOI or a PMID will do."""

NOT_READ = "not read"
"""The format of a foreign file inside a folder or an archive."""

TEXTS = pl.List(pl.String)

# How any table names a journal.
JOURNAL: dict[str, pl.DataType | type[pl.DataType]] = {
    "journal": pl.String,  # The fullest name given.
    "abbreviations": TEXTS,
    "issns": TEXTS,  # As 1234-567X.
    "nlm_id": pl.String,
    "openalex_id": pl.String,  # As S123.
}

ARTICLES = pl.Schema(
    {
        "record": pl.UInt32,  # Unique in its file; joins authors and references.
        "id": pl.String,  # The user's or the vendor's own, such as WOS:0001, 2-s2.0-1 or W123.
        "doi": pl.String,  # Lower case, from "10." on.
        "pmid": pl.Int64,
        "version": pl.UInt8,  # Of the PMID, from the second on.
        **JOURNAL,
        "year": pl.Int32,
        "volume": pl.String,
        "page": pl.String,  # The first page, or the article number.
        "times_cited": pl.UInt32,  # By the vendor's count, in its whole database.
        "types": TEXTS,  # Publication types in the vendor's words.
        "title": pl.String,
        "abstract": pl.String,
        "keywords": TEXTS,
        "mesh": TEXTS,  # "Heading", or "Heading/qualifier" once for each qualifier.
    }
)

AUTHORS = pl.Schema(
    {
        "record": pl.UInt32,
        "surname": pl.String,
        "given": pl.String,  # The fullest form in the record; may be initials.
        "name": pl.String,  # Only where the file does not say which part is the surname, and for groups.
        "is_group": pl.Boolean,
        "orcid": pl.String,  # As 0000-0002-1825-0097.
        "author_id": pl.String,  # With its scheme, such as scopus:123 or openalex:A123.
        "affiliation": pl.String,
    }
)

# What a record or a table of citations says of one cited work.
CITED = {
    "text": pl.String,  # The reference as free text.
    "cited_journal": pl.String,  # Only from a field of its own.
    "cited_issn": pl.String,
    "cited_doi": pl.String,
    "cited_pmid": pl.Int64,
    "cited_id": pl.String,
}

REFERENCES = pl.Schema({"record": pl.UInt32, **CITED})

CITATIONS = pl.Schema(
    {
        "citing_id": pl.String,
        "citing_doi": pl.String,
        "citing_journal": pl.String,
        "citing_year": pl.Int32,
        "cited_journal": pl.String,
        "count": pl.UInt32,
    }
)

SEATS = pl.Schema(
    {
        **JOURNAL,
        "surname": pl.String,
        "given": pl.String,
        "name": pl.String,  # With any honorifics and degrees.
        "role": pl.String,
        "orcid": pl.String,
        "affiliation": pl.String,
        "publisher": pl.String,
        "year": pl.Int32,  # Of the list. Null beside a term.
        "term": pl.List(pl.Int32),  # Every year of it.
    }
)
EARLIEST_YEAR, LATEST_YEAR = 1500, 2099
"""Where a term begins and ends if the table leaves that open."""

VIEWS = pl.Schema(
    {
        **JOURNAL,
        "session": pl.String,
        "user": pl.String,
        "time": pl.Datetime("ms"),  # UTC.
        "article": pl.String,
        "doi": pl.String,
        "pmid": pl.Int64,
    }
)

SUBJECTS = pl.Schema({**JOURNAL, "subjects": TEXTS})

# A list of journals. Further columns, such as an impact factor, follow these; numeric ones as Float64.
JOURNALS = pl.Schema(JOURNAL)

# A name and the name to use in its place. A null replacement means "ignore this name".
THESAURUS = pl.Schema({"kind": pl.String, "name": pl.String, "replacement": pl.String})

# PubMed's own related articles. The journal columns describe the neighbour.
RELATED = pl.Schema({"pmid": pl.Int64, "rank": pl.UInt32, "neighbour": pl.Int64, "score": pl.Float64, **JOURNAL})

SKIPPED = pl.Schema({"place": pl.String, "reason": pl.String})
AS_GIVEN = " (as given)"
"""Ends the name of a list's column that spells out what a number cannot, such as "<0.1"."""


@dataclass(frozen=True, eq=False)
class Records:
    """All that one file holds. Tables that it does not hold are empty."""

    file: str
    """As the user would name it; a member of an archive as "exports.zip/part.txt"."""
    format: str
    found: int
    """Records in the file, with the skipped ones."""
    skipped: pl.DataFrame = field(default_factory=SKIPPED.to_frame().clone)
    articles: pl.DataFrame = field(default_factory=ARTICLES.to_frame().clone)
    authors: pl.DataFrame = field(default_factory=AUTHORS.to_frame().clone)
    references: pl.DataFrame = field(default_factory=REFERENCES.to_frame().clone)
    deleted_pmids: tuple[int, ...] = ()
    citations: pl.DataFrame = field(default_factory=CITATIONS.to_frame().clone)
    seats: pl.DataFrame = field(default_factory=SEATS.to_frame().clone)
    views: pl.DataFrame = field(default_factory=VIEWS.to_frame().clone)
    subjects: pl.DataFrame = field(default_factory=SUBJECTS.to_frame().clone)
    journals: pl.DataFrame = field(default_factory=JOURNALS.to_frame().clone)
    thesaurus: pl.DataFrame = field(default_factory=THESAURUS.to_frame().clone)
    related: pl.DataFrame = field(default_factory=RELATED.to_frame().clone)
    network: Network | None = None
    """A ready-made layer, made symmetric."""
    weights: pl.DataFrame = field(default_factory=pl.DataFrame)
    """journal (a label of the network), and a column for each weight by which VOSviewer can size the nodes."""
    partner: str | None = None
    """The other half of a pair of VOSviewer files."""
    workbook: str | None = None
    """The file without the sheet, if this is one."""
    unused: tuple[str, ...] = ()
    """The names of the filled columns or tags that were not read."""
    turn: int = 0
    """The files that an update adds come after the earlier ones, whatever their names."""
    notices: tuple[Notice, ...] = ()
    """What the user should know. They travel here because a worker on a cluster cannot reach the user."""


def not_read(file: str, reason: str, *notices: Notice) -> Records:
    return Records(file, NOT_READ, 0, pl.DataFrame([("whole file", reason)], SKIPPED, orient="row"), notices=notices)
