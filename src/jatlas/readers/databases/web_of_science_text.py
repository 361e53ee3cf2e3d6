"""Web of Science's plain text. An export comes as many small files, which are far quicker to read several at a time."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from jatlas.notices import Notice
from jatlas.readers.bytes.source import Source
from jatlas.readers.databases.article_tables import read_articles
from jatlas.readers.databases.assembly import divide
from jatlas.readers.databases.web_of_science import WEB_OF_SCIENCE, with_sources
from jatlas.readers.records import Records, Role
from jatlas.readers.tables import values
from jatlas.readers.tables.table import Table
from jatlas.readers.tables.tagged import check_ends, check_starts, fields_of, numbered_lines, spread
from jatlas.readers.unused_columns import with_unused

_LISTED = ("AU", "AF", "CA", "C1")
_WRAPPED = "TI SO SE DT DE ID AB RI OI SN EI J9 JI PY EA VL BP AR DI PM UT"
_TAGS = (*_LISTED, *_WRAPPED.split())


@dataclass(frozen=True, eq=False)
class _File:
    table: Table
    """With the same columns for every file."""
    cited: pl.DataFrame
    """record, text."""
    notices: tuple[Notice, ...]


def read_plain_texts(sources: Sequence[Source], role: Role | None) -> list[Records]:
    """The records of each file, as they would be if it were read alone."""
    return _read(list(map(_file, sources)), role)


def _file(source: Source) -> _File:
    line, lines = pl.col("text"), numbered_lines(source.lines())
    tag = pl.when(line.str.contains(r"^[A-Z][A-Z0-9](?: |$)")).then(line.str.head(2))
    fields = fields_of(lines, tag, line.str.slice(3), "PT", "ER")
    check_ends(source.name, fields, "ER")
    check_starts(source.name, lines, line.str.contains("^(?:UT|TI) "), fields, "PT")
    # References are most of the file, and each has its line already.
    cited = fields.lazy().select(pl.col("record") - 1, "tag", text="value").filter(tag="CR").drop("tag")
    tags = spread(source.name, fields, (*_TAGS, "TC", "Z9"), _LISTED, apart=["PT", "CR"])
    table = tags.renamed(**{tag: tags.column(tag) for tag in _TAGS}, TC=tags.column("TC", "Z9"))
    notices: tuple[Notice, ...] = ()
    if lines["text"][0].startswith("FN ") and "EF" not in lines["text"].tail(5).to_list():
        remedy = "If your search found over {records:,} records, export again."
        facts = {"file": source.name, "records": len(table)}
        notices = (Notice("maybe_cut_off", "{file}: the closing line EF is absent.", remedy, facts),)
    return _File(table, values.collected(cited), notices)


def _read(files: list[_File], role: Role | None) -> list[Records]:
    sizes = [len(file.table) for file in files]
    table = replace(files[0].table, cells=pl.concat((file.table.cells for file in files), rechunk=True), others={})
    starts = np.cumsum([0, *sizes[:-1]]).tolist()
    cited = pl.concat(file.cited.with_columns(pl.col("record") + at) for file, at in zip(files, starts, strict=True))
    whole = read_articles(table, replace(WEB_OF_SCIENCE, references=lambda _: with_sources(cited)), "plain text", role)
    if whole.notices and len(files) > 1:  # A notice speaks of one file.
        return [records for file in files for records in _read([file], role)]
    return [
        with_unused(replace(part, file=file.table.file, notices=(*file.notices, *whole.notices)), file.table)
        for file, part in zip(files, divide(whole, sizes), strict=True)
    ]
