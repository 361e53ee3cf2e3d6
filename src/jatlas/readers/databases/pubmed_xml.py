"""PubMed XML: the baseline and update files, and the replies of E-utilities."""

from dataclasses import replace
from typing import TypeVar

import numpy as np
import polars as pl

from jatlas.matrices.network import Integers
from jatlas.readers.bytes.source import Source
from jatlas.readers.bytes.xml_stream import Batch, WantedPaths, batches, unused_elements
from jatlas.readers.databases.assembly import assemble, concatenate
from jatlas.readers.records import Records
from jatlas.readers.tables import values
from jatlas.readers.tables.table import SAMPLED

_RECORD = "PubmedArticle"
_CITATION = f"{_RECORD}/MedlineCitation"
_ARTICLE = f"{_CITATION}/Article"
_AUTHOR = f"{_ARTICLE}/AuthorList/Author"
_HEADING = f"{_CITATION}/MeshHeadingList/MeshHeading"
_REFERENCE = f"{_RECORD}/PubmedData/ReferenceList+/Reference"

_SELECTION = WantedPaths(
    texts={
        "pmid": f"{_CITATION}/PMID",
        "version": f"{_CITATION}/PMID/@Version",
        "journal": f"{_ARTICLE}/Journal/Title",
        "iso": f"{_ARTICLE}/Journal/ISOAbbreviation",
        "issn": f"{_ARTICLE}/Journal/ISSN",
        "volume": f"{_ARTICLE}/Journal/JournalIssue/Volume",
        "year": f"{_ARTICLE}/Journal/JournalIssue/PubDate/Year",
        "date": f"{_ARTICLE}/Journal/JournalIssue/PubDate/MedlineDate",
        "abbreviation": f"{_CITATION}/MedlineJournalInfo/MedlineTA",
        "nlm_id": f"{_CITATION}/MedlineJournalInfo/NlmUniqueID",
        "linking_issn": f"{_CITATION}/MedlineJournalInfo/ISSNLinking",
        "title": f"{_ARTICLE}/ArticleTitle",
        "vernacular": f"{_ARTICLE}/VernacularTitle",
        "pages": f"{_ARTICLE}/Pagination/MedlinePgn",
        "start_page": f"{_ARTICLE}/Pagination/StartPage",
        "location": f"{_ARTICLE}/ELocationID",
        "location_type": f"{_ARTICLE}/ELocationID/@EIdType",
        "location_valid": f"{_ARTICLE}/ELocationID/@ValidYN",
        "section": f"{_ARTICLE}/Abstract/AbstractText",
        "label": f"{_ARTICLE}/Abstract/AbstractText/@Label",
        "other_section": f"{_CITATION}/OtherAbstract/AbstractText",
        "other_label": f"{_CITATION}/OtherAbstract/AbstractText/@Label",
        "type": f"{_ARTICLE}/PublicationTypeList/PublicationType",
        "keyword": f"{_CITATION}/KeywordList/Keyword",
        "descriptor": f"{_HEADING}/DescriptorName",
        "qualifier": f"{_HEADING}/QualifierName",
        "id": f"{_RECORD}/PubmedData/ArticleIdList/ArticleId",
        "id_type": f"{_RECORD}/PubmedData/ArticleIdList/ArticleId/@IdType",
        "author_valid": f"{_AUTHOR}/@ValidYN",
        "surname": f"{_AUTHOR}/LastName",
        "given": f"{_AUTHOR}/ForeName",
        "initials": f"{_AUTHOR}/Initials",
        "group": f"{_AUTHOR}/CollectiveName",
        "identifier": f"{_AUTHOR}/Identifier",
        "scheme": f"{_AUTHOR}/Identifier/@Source",
        "affiliation": f"{_AUTHOR}/AffiliationInfo/Affiliation",
        "citation": f"{_REFERENCE}/Citation",
        "cited_id": f"{_REFERENCE}/ArticleIdList/ArticleId",
        "cited_id_type": f"{_REFERENCE}/ArticleIdList/ArticleId/@IdType",
        "deleted": "DeleteCitation/PMID",
    },
    groups={
        "article": _RECORD,
        "book": "PubmedBookArticle",
        "bare": "MedlineCitation",
        "author": _AUTHOR,
        "reference": _REFERENCE,
    },
)

Column = TypeVar("Column", pl.Series, pl.Expr)


def read_pubmed_xml(source: Source) -> Records:
    parts, found = [], 0
    for batch in batches(source, _SELECTION):
        fields = _Fields(batch, found)
        articles = _articles(fields)
        part = assemble(source.name, "PubMed XML", "line", articles, _authors(fields), _references(fields))
        deleted = fields.at(batch.where("deleted")).cast(pl.Int64, strict=False).drop_nulls()
        parts.append(replace(part, deleted_pmids=tuple(deleted)))
        found += part.found
    return replace(concatenate(parts), unused=unused_elements(source, _SELECTION, _RECORD, SAMPLED))


class _Fields:
    """Turns a batch into columns. Places are positions in the batch, and a group is named by the places of its ends."""

    def __init__(self, batch: Batch, first_record: int) -> None:
        self.batch, self.texts, self.first_record = batch, batch.texts, first_record
        self.records = batch.records

    def at(self, places: Integers) -> pl.Series:
        """The place -1 gives null, as the texts end with one."""
        return self.texts[np.where(places < 0, len(self.texts) - 1, places).astype(np.uint32)]

    def record_of(self, places: Integers) -> Integers:
        return self.first_record + np.searchsorted(self.records, places)

    def attribute(self, name: str, places: Integers) -> pl.Series:
        """An element's attributes stand just before it, and no element has more than two that are wanted."""
        found, batch = np.full(len(places), -1), self.batch
        for before in np.maximum(places - 1, 0), np.maximum(places - 2, 0):
            is_own = (batch.fields[before] == _SELECTION.numbers[name]) & (batch.starts[before] == batch.starts[places])
            found = np.where(is_own, before, found)
        return self.at(found)

    def typed(self, name: str, attribute: str, value: str, default: str = "") -> Integers:
        places = self.batch.where(name)
        return np.compress((self.attribute(attribute, places).fill_null(default) == value).to_numpy(), places)

    def first(self, field: str | Integers, groups: Integers) -> pl.Series:
        places = self.batch.where(field) if isinstance(field, str) else field
        found = np.full(len(groups), -1)
        found[np.searchsorted(groups, places)[::-1]] = places[::-1]  # Backwards, so that a group keeps its first.
        return self.at(found)

    def lists(self, places: Integers, groups: Integers, texts: pl.Series | None = None) -> pl.Series:
        """For each group, the texts at its places."""
        members = pl.DataFrame(
            {"group": np.searchsorted(groups, places), "text": _copied(self.at(places)) if texts is None else texts}
        )
        gathered = members.drop_nulls().set_sorted("group").group_by("group", maintain_order=True).agg("text")
        rows = pl.repeat(None, len(groups), dtype=pl.UInt32, eager=True)
        return gathered["text"].gather(rows.scatter(gathered["group"], np.arange(len(gathered))))


def _copied(texts: Column) -> Column:
    """Text that was only picked out of a batch would keep all of the batch in memory. Trimming makes a copy."""
    return texts.str.strip_chars(" ")


def _articles(fields: _Fields) -> pl.DataFrame:
    records, where = fields.records, fields.batch.where
    single = "pmid version journal iso issn volume year date abbreviation nlm_id linking_issn title vernacular"
    names = [*single.split(), "pages", "start_page"]
    table = pl.DataFrame({name: fields.first(name, records) for name in names}).select(_copied(pl.all()))
    return table.with_columns(
        record=pl.Series(fields.record_of(records)),
        place=pl.Series(fields.batch.lines),
        pmid=pl.col("pmid").cast(pl.Int64, strict=False),
        version=pl.col("version").cast(pl.UInt8, strict=False).replace(1, None),
        doi=_dois(fields),
        abbreviations=pl.concat_list("abbreviation", "iso").list.drop_nulls().list.unique(maintain_order=True),
        issns=values.issns(values.joined(pl.col("issn"), pl.col("linking_issn"))),
        year=values.year(pl.coalesce("year", "date")),
        page=values.first_page(pl.coalesce("start_page", "pages")),
        title=pl.coalesce("title", "vernacular"),
        abstract=pl.coalesce(
            _abstracts(fields, "section", "label"), _abstracts(fields, "other_section", "other_label")
        ),
        types=fields.lists(where("type"), records),
        keywords=fields.lists(where("keyword"), records),
        mesh=_mesh(fields),
    )


def _dois(fields: _Fields) -> pl.Series:
    """A DOI that is marked as wrong may stand among the article's ids too."""
    located, records = fields.typed("location", "location_type", "doi"), fields.records
    is_wrong = fields.attribute("location_valid", located).eq_missing("N").to_numpy()
    found = pl.DataFrame(
        {
            "listed": fields.first(fields.typed("id", "id_type", "doi"), records),
            "right": fields.first(located[~is_wrong], records),
            "wrong": fields.first(located[is_wrong], records),
        }
    )
    listed = pl.when(pl.col("listed").str.to_lowercase().ne_missing(pl.col("wrong").str.to_lowercase())).then("listed")
    return found.select(values.doi(pl.coalesce(listed, "right"))).to_series()


def _abstracts(fields: _Fields, section: str, label: str) -> pl.Series:
    places = fields.batch.where(section)
    labels = fields.attribute(label, places).replace("UNLABELLED", None)
    texts = fields.at(places)
    if section == "other_section":  # Each language may have its own placeholder.
        texts = pl.select(values.abstract(pl.lit(texts))).to_series()
    texts = (labels + ": ").fill_null("") + texts
    return fields.lists(places, fields.records, texts).list.join(" ")


def _mesh(fields: _Fields) -> pl.Series:
    """A descriptor stands alone only when no qualifier follows it."""
    places = fields.batch.where("descriptor", "qualifier")
    is_qualifier = pl.Series(fields.batch.fields[places] == _SELECTION.numbers["qualifier"])
    table = pl.DataFrame({"text": _copied(fields.at(places)), "is_qualifier": is_qualifier})
    descriptor = pl.when(~pl.col("is_qualifier")).then("text").forward_fill()
    is_alone = ~pl.col("is_qualifier").shift(-1, fill_value=False)
    heading = pl.when("is_qualifier").then(descriptor + "/" + pl.col("text")).when(is_alone).then("text")
    return fields.lists(places, fields.records, table.select(heading).to_series())


def _authors(fields: _Fields) -> pl.DataFrame:
    authors, affiliations = fields.batch.where("author"), fields.batch.where("affiliation")
    is_valid = fields.first("author_valid", authors).ne_missing("N")
    return (
        pl.DataFrame(
            {
                "record": fields.record_of(authors),
                **{name: fields.first(name, authors) for name in ("surname", "given", "initials", "group")},
                "orcid": fields.first(fields.typed("identifier", "scheme", "ORCID"), authors),
                "affiliation": fields.lists(affiliations, authors, fields.at(affiliations)).list.join("; "),
            }
        )
        .filter(is_valid)
        .with_columns(
            given=pl.coalesce("given", "initials"),
            name="group",
            is_group=pl.col("group").is_not_null(),
            orcid=values.orcid(pl.col("orcid")),
        )
    )


def _references(fields: _Fields) -> pl.DataFrame:
    references = fields.batch.where("reference")
    pmids = fields.first(fields.typed("cited_id", "cited_id_type", "pubmed", default="pubmed"), references)
    return pl.DataFrame(
        {
            "record": fields.record_of(references),
            "text": fields.first("citation", references),
            "cited_pmid": pmids.cast(pl.Int64, strict=False),
            "cited_doi": fields.first(fields.typed("cited_id", "cited_id_type", "doi"), references),
        }
    ).with_columns(values.doi(pl.col("cited_doi")))
