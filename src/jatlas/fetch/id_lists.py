"""The publications that the user asks for by id."""

from collections.abc import Iterable, Iterator
from dataclasses import astuple, dataclass
from numbers import Integral

import polars as pl

from jatlas.fetch.wanted import is_file
from jatlas.readers import read_all
from jatlas.readers.arguments import OneTable, one_or_many
from jatlas.readers.lists.publications import id_words
from jatlas.readers.tables import values

Ids = OneTable | int | Iterable[OneTable | int]


@dataclass(frozen=True)
class Publication:
    """One entry of the user's list."""

    pmid: str = ""
    doi: str = ""
    text: str = ""
    """What tells an entry without ids."""

    def __str__(self) -> str:
        return " with ".join(filter(None, astuple(self)))


def read_ids(ids: Ids) -> list[Publication]:
    """Each item is a file, a data frame, a PMID or a DOI."""
    items = [str(item) if isinstance(item, Integral) else item for item in one_or_many(ids)]
    texts = pl.Series([item for item in items if isinstance(item, str) and not is_file(item)], dtype=pl.String)
    typed = {text: found for text, found in zip(texts, _ids_in(texts), strict=True) if found}
    listed = [entry for item in items for entry in (isinstance(item, str) and typed.get(item)) or _read(item)]
    return list(dict.fromkeys(listed))


def _read(table: OneTable) -> Iterator[Publication]:
    named = pl.coalesce("title", "journal", pl.format("record {}", pl.col("record") + 1))
    for records in read_all([table], "publications"):
        for pmid, doi, name in records.articles.select(pl.col("pmid").cast(str), "doi", named).rows():
            yield Publication(pmid or "", doi or "") if pmid or doi else Publication(text=name)
        yield from (Publication(text=f"{records.file}, {place}") for place in records.skipped["place"])


def _ids_in(texts: pl.Series) -> list[list[Publication]]:
    word = pl.element()
    pmid, doi = values.pmid(word).cast(pl.String), values.doi(word)
    text = pl.when(pmid.is_null(), doi.is_null()).then(word)
    ids = pl.struct(pmid=pmid.fill_null(""), doi=doi.fill_null(""), text=text.fill_null(""))
    found = texts.to_frame("text").select(id_words(pl.col("text")).list.eval(ids)).to_series().to_list()
    return [[Publication(**each) for each in words if any(each.values())] for words in found]
