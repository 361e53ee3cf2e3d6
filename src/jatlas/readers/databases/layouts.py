"""The databases whose tables differ from a plain one in little more than their headers, and how to tell them."""

from collections.abc import Sequence

import polars as pl

from jatlas.readers.databases import author_lists, times_cited
from jatlas.readers.databases.article_tables import Layout, exploded, listed_authors
from jatlas.readers.databases.openalex_works import author_id
from jatlas.readers.databases.scopus import SCOPUS
from jatlas.readers.databases.web_of_science import WEB_OF_SCIENCE
from jatlas.readers.tables import headers, values
from jatlas.readers.tables.table import Table, header_key


def _pubmed_authors(table: Table) -> pl.DataFrame:
    """As "Lim SM, Lau Y; The Study Group."."""
    names = table.column(*headers.AUTHORS, "Description").replace("[No authors listed]", None)
    halves = names.str.strip_chars_end(".").str.splitn(";", 2).struct
    cells = table.select(persons=halves[0], groups=halves[1])
    persons = author_lists.split_names(
        author_lists.listed(cells, values.items(pl.col("persons"), ",")), surname_first=True
    )
    persons = persons.filter(pl.col("name").ne_missing("et al"))
    return author_lists.by_record(persons, author_lists.groups(cells, values.items(pl.col("groups"))))


def _pubmed_fields(table: Table) -> dict[str, pl.Expr]:
    """The citation runs "Behav Ther. 2022 Mar;53(2):334-347."; that of a book starts otherwise."""
    citation, abbreviation = table.column("Citation", "Details"), table.column("Journal/Book", "ShortDetails")
    abbreviation = abbreviation.str.replace(r"\. +[0-9]{4}$", "")
    is_book = citation.str.contains(r"(?:^|\. )In: |\[Internet\]\. .+: .+; [0-9]{4}").fill_null(False)
    return {
        "journal": pl.when(~is_book).then(abbreviation),
        "abbreviations": values.items(pl.when(~is_book).then(abbreviation)),
        "volume": citation.str.extract(r"\. [0-9]{4}[^;.]*;([^(:. ]+)"),
        "page": citation.str.extract(r"\. [0-9]{4}[^;.]*;[^:.]*:([^\s.,-]+)"),
    }


def _older_pubmed_fields(table: Table) -> dict[str, pl.Expr]:
    """Until 2020, the year and the identifiers had no columns of their own."""
    return _pubmed_fields(table) | {
        "year": values.year(table.column("ShortDetails").str.extract("([0-9]{4})$")),
        "doi": values.doi(table.column("Details").str.replace(r" (?:Erratum|Update|Retraction) in: .*", "")),
        "pmid": values.pmid(table.column("Identifiers").str.extract("PMID:([0-9]+)")),
    }


def _placed_authors(table: Table, affiliations: pl.Expr) -> pl.DataFrame:
    cells = table.select(authors=table.column(*headers.AUTHORS), affiliations=affiliations)
    names = author_lists.name_lists(cells["authors"])
    return author_lists.split_names(author_lists.listed(cells, names, affiliation=pl.col("affiliations")))


def _ieee_authors(table: Table) -> pl.DataFrame:
    return _placed_authors(
        table, table.column("Author Affiliations").str.split("; ").list.eval(pl.element().replace("NA", None))
    )


def _dimensions_authors(table: Table) -> pl.DataFrame:
    """The affiliations run "Varn, Tilda (A; B); Olm, Per (C)"."""
    entries = table.column("Authors (Raw Affiliation)", "Authors Affiliations").str.strip_suffix(")").str.split("); ")
    return _placed_authors(table, entries.list.eval(pl.element().str.extract(r"\((.+)")))


def _openalex_authors(table: Table) -> pl.DataFrame:
    def parts(*names: str) -> pl.Expr:
        return table.column(*names).str.split("|")

    cells = table.select(
        names=parts("authorships.author.display_name", "authorships.raw_author_name", *headers.AUTHORS),
        ids=parts(*headers.AUTHOR_IDS),
        orcids=parts(*headers.AUTHOR_ORCIDS),
    )
    authors = author_lists.listed(cells, pl.col("names"), author_id=pl.col("ids"), orcid=pl.col("orcids"))
    return authors.with_columns(author_id(pl.col("author_id")), values.orcid(pl.col("orcid")))


def _openalex_references(table: Table) -> pl.DataFrame:
    return exploded(table, "cited_id", table.column("referenced_works", *headers.REFERENCES).str.extract_all("W[0-9]+"))


def _lens_references(table: Table) -> pl.DataFrame:
    return exploded(table, "cited_id", values.items(table.column("References")))


def _dimensions_references(table: Table) -> pl.DataFrame:
    """Each runs "[authors]|[their ids]|[source]|year|volume|issue|pages|DOI|id|times cited"."""
    listed = table.column(*headers.REFERENCES).str.replace_all(r";\s*\[", "\n[").str.split("\n")
    part = pl.col("entry").str.split("|").list
    return exploded(table, "entry", listed).with_columns(
        cited_journal=values.present(part.get(2, null_on_oob=True).str.strip_chars("[]")),
        cited_doi=values.doi(pl.col("entry").str.extract(r"\|(10\.[^|]+)")),
        cited_id=pl.col("entry").str.extract(r"\b(pub\.[0-9]+)"),
    )


def _dimensions_fields(table: Table) -> dict[str, pl.Expr]:
    """A chapter's book has a column of its own, so its source is a series."""
    return {"series": table.column("Source title")}


def _springer_authors(table: Table) -> pl.DataFrame:
    return listed_authors(table.renamed(authors=author_lists.unglued(table.column(*headers.AUTHORS))))


def _zotero_fields(table: Table) -> dict[str, pl.Expr]:
    counts = times_cited.in_notes(table.columns("Notes", "Extra"), table.column("Library Catalog") == "Scopus")
    return {
        "pmid": values.pmid(table.column("Extra").str.extract(r"PMID: *([0-9]+)")),
        "times_cited": values.count(counts),
    }


_EBSCO = Layout("EBSCO", keyword_headers=("subjects",))
_OPENALEX = Layout(
    "OpenAlex",
    _openalex_authors,
    _openalex_references,
    lambda table: {"id": values.openalex_id(table.column("id", "Work ID"))},
)

# Headers that together give a database away.
_SIGNS = [
    (("PT", "AU", "TI"), WEB_OF_SCIENCE),
    (("SO", "UT"), WEB_OF_SCIENCE),
    (("SO", "CR"), WEB_OF_SCIENCE),
    (("SO", "SR", "DB"), WEB_OF_SCIENCE),
    (("UT (Unique WOS ID)",), WEB_OF_SCIENCE),
    (("Article Title", "Source Title", "Publication Type"), WEB_OF_SCIENCE),
    (("Lens ID",), Layout("Lens", references=_lens_references)),
    (
        ("Publication ID", "PubYear"),
        Layout("Dimensions", _dimensions_authors, _dimensions_references, _dimensions_fields),
    ),
    (("EID", "Title"), SCOPUS),
    (("Source title", "Cited by"), SCOPUS),
    (("Source title", "Author(s) ID"), SCOPUS),
    (("PMID", "Journal/Book"), Layout("PubMed", _pubmed_authors, amend=_pubmed_fields)),
    (("EntrezUID", "ShortDetails"), Layout("PubMed", _pubmed_authors, amend=_older_pubmed_fields)),
    (("Document Title", "Date Added To Xplore"), Layout("IEEE Xplore", _ieee_authors)),
    (("primary_location.source.display_name",), _OPENALEX),
    (("primary_location_display_name",), _OPENALEX),
    (("authorships.author.display_name",), _OPENALEX),
    (("Work ID", "Author IDs"), _OPENALEX),
    (("Work ID", "Source IDs"), _OPENALEX),
    (("Author IDs", "Source IDs"), _OPENALEX),
    (("Item Title", "Item DOI"), Layout("Springer", _springer_authors)),
    (("longDBName",), _EBSCO),
    (("PLink", "Accession Number"), _EBSCO),
    (("Item Type", "Publication Title"), Layout("Zotero", amend=_zotero_fields)),
]


def layout_of(header: Sequence[str]) -> Layout | None:
    keys = set(map(header_key, header))
    return next((layout for signs, layout in _SIGNS if keys.issuperset(map(header_key, signs))), None)
