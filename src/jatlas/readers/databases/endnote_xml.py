"""EndNote's XML, which Mendeley, Zotero and Rayyan write too."""

from dataclasses import replace

import numpy as np
import polars as pl

from jatlas.readers.bytes.source import Source
from jatlas.readers.bytes.xml_stream import WantedPaths, batches, unused_elements
from jatlas.readers.databases.article_tables import read_articles
from jatlas.readers.databases.ris import ris_table
from jatlas.readers.records import Records, Role
from jatlas.readers.tables import values
from jatlas.readers.tables.table import SAMPLED

# The path of each tag of RIS.
_PATHS = {
    "TY": "ref-type/@name",
    "M3": "work-type",
    "AU": "contributors/authors/author",
    "TI": "titles/title",
    "T2": "titles/secondary-title",
    "T3": "titles/tertiary-title",
    "J2": "titles/alt-title",
    "JT": "periodical/full-title",
    "JA": "periodical/abbr-1",
    "PY": "dates/year",
    "DA": "dates/pub-dates/date",
    "VL": "volume",
    "SP": "pages",
    "SN": "isbn",
    "DO": "electronic-resource-num",
    "UR": "urls/related-urls/url",
    "AB": "abstract",
    "KW": "keywords/keyword",
    "N1": "notes",
    "AN": "accession-num",
    "DB": "remote-database-name",
    "DP": "remote-database-provider",
}
_SELECTION = WantedPaths({tag: f"record/{path}" for tag, path in _PATHS.items()}, groups={"ER": "record"})


def read_endnote_xml(source: Source, role: Role | None) -> Records:
    tags = {number: tag for tag, number in _SELECTION.numbers.items()}
    parts = []
    for batch in batches(source, _SELECTION):
        # All the fields of a record bear the line on which it starts.
        lines = np.repeat(batch.lines, np.diff(batch.records, prepend=-1))
        texts = values.tidy(batch.texts.head(len(lines)))
        parts.append(pl.DataFrame({"tag": batch.fields, "value": texts, "line": lines}))
    fields = pl.concat(parts).with_row_index("field")
    fields = fields.with_columns(
        pl.col("tag").replace_strict(tags, return_dtype=pl.String), pl.col("line").cast(pl.UInt32)
    )
    fields = fields.with_columns(record=(pl.col("tag") == "ER").shift(fill_value=True).cum_sum())
    records = read_articles(*ris_table(source.name, fields, "EndNote"), "XML", role)
    return replace(records, unused=unused_elements(source, _SELECTION, "record", SAMPLED))
