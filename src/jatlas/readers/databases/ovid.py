"""Ovid's text, whose numbered records have two-letter tags or a label on a line of its own."""

import re
from functools import partial

import polars as pl

from jatlas.readers.databases.article_tables import Layout, listed_authors, read_articles
from jatlas.readers.records import Records, Role
from jatlas.readers.tables import values
from jatlas.readers.tables.table import Table
from jatlas.readers.tables.tagged import check_once, check_starts, fields_of, numbered_lines, spread

_NUMBER = r" ?<[0-9]+\.? ?>"
_OPENING = "number"
_TAGGED = r"^ ?([A-Z]{2}) {1,2}-(?: |$)|^(Link) to "
_LABELLED = r"^([A-Z][A-Za-z/&() -]{1,45}):?$|^(Link) to "
_LABELS = {
    "DB": "Database",
    "RO": "Record Owner",
    "UI": "Unique Identifier",
    "AN": "Accession Number",
    "PM": "PMID, PubMed ID",
    "TI": "Title",
    "SO": "Source",
    "NJ": "NLM Journal Name",
    "IS": "ISSN, ISSN Print, ISSN Electronic, ISSN Linking, Electronic ISSN",
    "AU": "Authors, Author",
    "FA": "Authors Full Name",
    "AB": "Abstract",
    "DO": "Digital Object Identifier, DOI",
    "YR": "Year of Publication, Publication Year, Year",
    "PT": "Publication Type",
    "DT": "Document Type",
    "MH": "MeSH Subject Headings, Subject Headings, Emtree Heading",
    "KW": "Keyword Heading, Keyword, Keywords, Author Keywords",
    "ID": "Key Concepts",
    "RF": "Cited References",
}
_TAGS = (*_LABELS, "DI", "ES", "IL", "IT")
_LISTED = ("AU", "FA", "PT", "DT", "MH", "KW", "RF")

_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec|Spring|Summer|Fall|Autumn|Winter)[a-z]*"
# "Gut. 9(2):11-8, 2020", "Gut. 9 (2) (pp 11-18), 2020", "Gut. Vol.9(2), 2020, pp. 11-18" or "Gut May 2020;9(2):11-18"
_JOURNAL = (
    r"^(.+?)(?:\.\s+(?:Conference:|Vol\b|v?[0-9]|[(,]|No Pagination|Date of Publication)|\.\s*:|\.?$"
    rf"| (?:{_MONTH}(?:[/-]{_MONTH})?(?: [0-9]+,)? )?[0-9]{{4}};)"
)
_VOLUME = r"\. +(?:Vol\. ?|v)([0-9]+)|(?:\. +|[0-9];)([0-9]+)(?: ?\(|:| Suppl)"
_PAGE = r"(?:\bpp\.? |[0-9).] ?:|[0-9] p|Article Number: )([A-Za-z]{0,2}[0-9]+)"


def read_ovid(file: str, text: str, role: Role | None) -> Records:
    line, lines = pl.col("text"), numbered_lines(text)
    start = _TAGGED if re.search(rf"(?m)^{_NUMBER}\s+[A-Z]{{2}} +- ", text) else _LABELLED
    as_tag = {label: tag for tag, labels in _LABELS.items() for label in labels.split(", ")}
    own = pl.coalesce(line.str.extract(start, 1), line.str.extract(start, 2)).replace(as_tag)
    tag = pl.when(line.str.contains(f"^{_NUMBER}$")).then(pl.lit(_OPENING)).otherwise(own)
    fields = fields_of(lines, tag, line.str.replace(start, ""), _OPENING)
    check_starts(file, lines, own == "TI", fields, _OPENING)
    check_once(file, fields, "TI", _OPENING)
    tags = spread(file, fields, _TAGS, _LISTED, apart=[_OPENING, "Link"])
    searched = re.search(r"(?m)^Database(?:\(s\))?: (.*)", text[: text.find("<1>") + 1])
    layout = Layout("Ovid", partial(listed_authors, surname_first=True))
    return read_articles(_table(tags, searched[1] if searched else None), layout, "text", role)


def _table(tags: Table, searched: str | None) -> Table:
    column = tags.column
    source, headings = column("SO"), column("MH").str.replace_all("*", "", literal=True)
    # Embase's identifiers look like PMIDs, and its headings like MeSH.
    database = pl.coalesce(column("DB"), column("RO"), pl.lit(searched, pl.String))
    is_medline = column("NJ").is_not_null() | database.str.contains(r"^(?:Ovid|From) MEDLINE[^>]*>?$")
    is_medline = is_medline.fill_null(False)
    return tags.renamed(
        id=pl.coalesce(column("UI"), column("AN")).str.strip_chars_end("."),
        pmid=pl.coalesce(column("PM"), pl.when(is_medline).then(column("UI"))).str.extract("([0-9]+)"),
        doi=pl.coalesce(column("DO"), column("DI")),
        journal=source.str.extract(_JOURNAL),
        issn=tags.columns("IS", "ES", "IL", "IT").str.extract_all("[0-9]{4}-[0-9]{3}[0-9Xx]").list.join(";"),
        year=pl.coalesce(column("YR"), source.str.extract(r"[, ] ?((?:19|20)[0-9]{2})(?:[ .,;]|$)")),
        volume=pl.coalesce(source.str.extract(_VOLUME, 1), source.str.extract(_VOLUME, 2)),
        page=source.str.extract(_PAGE),
        type=tags.columns("PT", "DT").str.replace_all(r"\.(?:\s+|;|$)", ";"),
        # Remarks follow the title, as in "Mosses. [Review] [40 refs]".
        title=column("TI").str.replace(r"([.?!\]])(?:\s+\[[\w ]+\]\.?)+$", "$1"),
        abstract=column("AB"),
        keywords=column("KW").str.replace_all("*", "", literal=True),
        author_keywords=column("ID"),
        index_keywords=pl.when(~is_medline).then(headings.str.replace_all(r"/\w\w \[.*", "")),
        mesh=pl.when(is_medline).then(_mesh(headings)),
        authors=_names(pl.coalesce(column("FA"), column("AU"))),
        references=column("RF"),
    )


def _mesh(headings: pl.Expr) -> pl.Expr:
    """From "Moss/gd [Growth & Development]" to PubMed's "Moss/growth & development"."""
    heading = pl.element().str.replace(r"/\w\w \[.*|/$", "")
    qualifier = pl.element().str.extract(r"/\w\w \[([^\]]+)").str.to_lowercase()
    return values.items(headings).list.eval(values.joined(heading, qualifier, separator="/")).list.join("\n")


def _names(text: pl.Expr) -> pl.Expr:
    """Parted by semicolons, and without the roles, degrees and footnote marks that some databases add."""
    text = text.str.replace_all(r" ?\[[^\]]*\]|(?m) [0-9*+][0-9*+,]*$", "").str.replace_all(r"\.  +", ".;")
    text = text.str.replace_all(r"(?m)^([^,;\n]+, [^,;\n]+?),? (?:Ph\.?D|MD|[BM]Sc|MPH|MBBS|RN)\b[^;\n]*$", "$1")
    # Beside semicolons, a new line is a wrapped one.
    text = pl.when(text.str.contains(";")).then(text.str.replace_all("\n", " ")).otherwise(text)
    return (text.str.replace_all("\n", ";") + ";").str.replace_all(r"(\p{Ll}{2})\.;", "$1;")
