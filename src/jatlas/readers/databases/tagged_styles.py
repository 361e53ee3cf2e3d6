"""EndNote's, RefWorks's, ERIC's and the Cochrane Library's tagged text, which are RIS under other tags."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

import polars as pl

from jatlas.notices import Notice
from jatlas.readers.databases.article_tables import read_articles
from jatlas.readers.databases.cochrane_names import with_surnames_marked
from jatlas.readers.databases.ris import ris_table
from jatlas.readers.records import Records, Role
from jatlas.readers.tables.tagged import check_once, check_starts, fields_of, numbered_lines


@dataclass(frozen=True)
class Style:
    name: str
    start: str
    """The pattern that begins a field, with the tag as its group."""
    opening: str
    title: str
    as_ris: str
    """Pairs of its own tag and that of RIS."""
    amend: Callable[[str, pl.DataFrame], tuple[pl.DataFrame, tuple[Notice, ...]]] = lambda _, fields: (fields, ())


def _without_issuers(_: str, fields: pl.DataFrame) -> tuple[pl.DataFrame, tuple[Notice, ...]]:
    """For ERIC's documents (ED), as against its articles (EJ), the journal's field names who issued or sent them."""
    is_document = ((pl.col("tag") == "AN") & pl.col("value").str.starts_with("ED")).any().over("record")
    return fields.filter(~is_document | (pl.col("tag") != "JF")), ()


STYLES = {
    "endnote": Style(
        "EndNote",
        r"^(%\S)(?: |$)",
        "%0",
        "%T",
        "%0 TY, %9 M3, %A AU, %T TI, %J JF, %B T2, %S T3, %O J2, %D PY, %8 DA, %V VL, %P SP, %@ SN, %R DO, %U UR, "
        "%X AB, %K KW, %M AN, %W DP, %~ DB, %Z N1",
    ),
    "refworks": Style(
        "RefWorks",
        r"^([A-Z][A-Z0-9]|PMID|PMCID|CLC)(?: |$)",
        "RT",
        "T1",
        "RT TY, A1 AU, T1 TI, JF JF, JO JO, T2 T2, T3 T3, YR PY, FD DA, VO VL, SP SP, SN SN, DO DO, UL UR, LK UR, "
        "AB AB, K1 KW, AN AN, PMID PM, DB DB, NO N1",
    ),
    "cochrane": Style(
        "Cochrane Library",
        r"^(Record #|[A-Z]{2,3}:)",
        "Record #",
        "TI:",
        "ID: AN, PT: M3, AU: AU, TI: TI, SO: JF, YR: PY, VL: VL, PG: SP, SN: SN, DOI: DO, US: UR, AB: AB, KY: KW, "
        "PM: PM",
        with_surnames_marked,
    ),
    "eric": Style(
        "ERIC",
        r"^([A-Z]{2,4}) {0,2}-(?: |$)",
        "OWN",
        "TI",
        "OID AN, PT M3, JT JF, DP PY, VI VL, PG SP, ISSN SN, AID UR, OT KW",
        _without_issuers,
    ),
}


def read_style(file: str, text: str, style: Style, role: Role | None) -> Records:
    line, lines = pl.col("text"), numbered_lines(text)
    # Digital Commons writes the title before the type.
    opening = style.title if re.match(r"\s*%T .*\n%0 ", text) else style.opening
    fields = fields_of(lines, line.str.extract(style.start), line.str.replace(style.start, ""), opening)
    check_starts(file, lines, line.str.starts_with(f"{style.title} "), fields, opening)
    check_once(file, fields, style.title, opening)
    as_ris = dict(pair.split() for pair in style.as_ris.split(", "))
    fields, notices = style.amend(file, fields.with_columns(pl.col("tag").cast(pl.String).replace(as_ris)))
    records = read_articles(*ris_table(file, fields, style.name), "tagged text", role)
    return replace(records, notices=(*records.notices, *notices))
