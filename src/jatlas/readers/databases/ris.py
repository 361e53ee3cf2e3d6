"""RIS, from Web of Science, Scopus and reference managers."""

import re

import polars as pl

from jatlas.readers.databases import times_cited
from jatlas.readers.databases.article_tables import Layout
from jatlas.readers.databases.scopus import SCOPUS
from jatlas.readers.databases.venues import stands_alone
from jatlas.readers.databases.web_of_science import WEB_OF_SCIENCE
from jatlas.readers.tables import values
from jatlas.readers.tables.table import Table
from jatlas.readers.tables.tagged import check_ends, check_starts, fields_of, numbered_lines, spread

# EndNote writes the further entries of a list on lines without a tag.
_LISTED = ("AU", "A1", "KW", "SN", "N1", "CR", "UR", "DB", "M1")
_WRAPPED = "TY M3 TI T1 CT AB N2 T2 T3 BT JF JT JO JA J1 J2 J9 JI PY Y1 DA VL SP C7 DO DI L3 C2 C3 C5 PM AN ID DP TC"


def ris(file: str, text: pl.Series) -> tuple[Table, Layout]:
    line, start = pl.col("text"), r"^\s?[A-Z][A-Z0-9] {1,2}[-–](?: |$)"
    tag = pl.when(line.str.contains(start)).then(line.str.head(3).str.strip_chars())
    lines = numbered_lines(text)
    fields = fields_of(lines, tag, line.str.replace(start, ""), "TY", "ER", any_order=True)
    check_ends(file, fields, "ER")
    check_starts(file, lines, line.str.contains(r"^(?:TI|T1|AU) {1,2}- "), fields, "TY")
    return ris_table(file, fields)


def ris_table(file: str, fields: pl.DataFrame, writer: str = "") -> tuple[Table, Layout]:
    """Fields under the tags of RIS as a table with the common headers."""
    tags = spread(file, fields, (*_LISTED, *_WRAPPED.split()), _LISTED)

    def first(*names: str) -> pl.Expr:
        return pl.coalesce(map(tags.column, names))

    def is_from(database: str) -> pl.Expr:
        return tags.columns("DB", "DP").str.contains(database)

    is_scopus = is_from("Scopus")
    pmid = (
        pl.when(is_scopus)
        .then(first("C2"))
        .when(is_from("Ovid MEDLINE"))
        .then(first("ID"))
        .when(is_from("(?i)pubmed|nlm"))
        .then(first("AN"))
        .when(is_from("Embase"))
        .then(first("C5"))
    )
    genre = pl.when(first("M3").str.contains(f"^[{values.LETTERS} ;,-]+$")).then(first("M3"))
    # Marking the place and cutting there is much quicker than capturing all that follows.
    cited = first("N1").str.replace(r"(?:^|\n|; )References: ", "\0").str.splitn("\0", 2).struct[1]
    cited = cited.str.replace(r"(?s)\n(?:Export Date|Cited By|Correspondence Address|Funding [A-Za-z]+)(?-u:\b).*", "")
    # Elsewhere M1 is a number, a degree or an address.
    of_psycinfo = pl.when(is_from("(?i)psycinfo") & first("M1").str.contains(r"\([0-9]{4}\)\. ")).then(first("M1"))
    proceedings = pl.when(is_scopus).then(first("C3"))
    table = tags.renamed(
        unique_id=first("AN", "ID"),
        url=first("UR"),
        doi=pl.coalesce(
            first("DO", "DI"),
            values.doi(tags.columns("L3", "M3")),
            first("UR").str.extract(r"doi\.org/(\S+)"),
            first("N1").str.extract(r"(?im)^doi: ?(10\.\S+)"),
        ),
        pmid=pl.coalesce(first("PM").str.extract("([0-9]+)"), pmid.str.extract("^([0-9]+)$")),
        journal=pl.coalesce(first("JF"), _secondary_title(tags), first("JO", "JT", "BT"), proceedings).str.extract(
            "(.*)"
        ),
        series=first("T3"),
        abbreviation=tags.columns("J9", "JI", "J2", "JA", "J1", *(["JO"] if tags.has("JF", "T2") else [])),
        issn=first("SN"),
        year=first("PY", "Y1", "DA"),
        volume=first("VL"),
        page=first("SP", "C7"),
        times_cited=pl.coalesce(first("TC"), times_cited.in_notes(tags.columns("N1", "M1"), is_scopus)),
        type=values.joined(genre, pl.when(genre.is_null() | stands_alone(first("TY"))).then(first("TY"))),
        title=first("TI", "T1", "CT"),
        abstract=first("AB", "N2"),
        keywords=first("KW"),
        # The semicolon says that no comma here parts two names.
        authors=first("AU", "A1") + ";",
        references=pl.coalesce(first("CR"), cited, of_psycinfo),
    )
    signs = tags.cells.select(
        scopus=is_scopus.any(), web_of_science=first("AN").str.contains("^(?:WOS|ISI):").all(ignore_nulls=False)
    )
    return table, WEB_OF_SCIENCE if signs["web_of_science"][0] else SCOPUS if signs["scopus"][0] else Layout(writer)


def _secondary_title(tags: Table) -> pl.Expr:
    """T2, unless JO names another journal: then it is the title of a special issue."""
    short, title = tags.column("JO"), tags.column("T2")
    pairs = tags.cells.select(short=short, title=title).drop_nulls().unique().rows()
    others = [f"{short}\t{title}" for short, title in pairs if not _abbreviates(short, title)]
    return pl.when(~(short + "\t" + title).is_in(others).fill_null(False)).then(title)


def _abbreviates(short: str, title: str) -> bool:
    ours, theirs = (re.findall(r"\w+", text.lower().removeprefix("the ")) for text in (short, title))
    letters = iter("".join(theirs))
    fits = "".join(ours)[:1] == "".join(theirs)[:1] and all(letter in letters for letter in "".join(ours))
    return fits and (short.isupper() or 2 * len(ours) > sum(len(word) > 3 for word in theirs))
