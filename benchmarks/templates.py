"""Real PubMed records cut into pieces, so that the generator can exchange their words, names and identifiers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl
from isal import igzip

from jatlas.text.words import STOP_WORDS, stems

CUT = "\x01"  # XML cannot hold it. The character after it tells the kind of the piece.
FIXED, PROSE, REFERENCE, WORD, HEADING, SURNAME, ORCID, PMID, DOI, CITED = "-PRwhsopdc"
TITLE, ABBREVIATION, ISSN, NLM_ID = "tain"

CONTENTS = {
    PROSE: "ArticleTitle|AbstractText|Keyword",
    REFERENCE: "Citation",
    HEADING: "DescriptorName",
    SURNAME: "LastName",
    ORCID: 'Identifier Source="ORCID"',
    PMID: 'PMID|ArticleId IdType="pubmed"',
    DOI: '(?:ELocationID EIdType|ArticleId IdType)="doi"',
    ABBREVIATION: "ISOAbbreviation|MedlineTA",
    ISSN: "ISSN|ISSNLinking",
    NLM_ID: "NlmUniqueID",
}


@dataclass(frozen=True, eq=False)
class Templates:
    records: pl.DataFrame
    """title and abbreviation of the journal, and pieces: the rows of the lexicon that spell the record."""
    lexicon: pl.DataFrame
    """kind, text, family (a word's stem, or else the text), records (how many have this piece)."""


def cut_up(files: Sequence[Path], share: float = 1.0) -> Templates:
    """The records of the files, each PMID once, or a random share of them."""
    xml = pl.concat(_records(file) for file in files)
    records = (
        xml.to_frame("xml")
        .with_columns(pmid=_first("PMID"), title=_first("Title"), abbreviation=_first("MedlineTA"))
        .drop_nulls()
        .unique("pmid", keep="last", maintain_order=True)
        .filter(pl.int_range(pl.len()).shuffle(0) < share * pl.len())
    )
    pieces = pl.concat(_pieces(part) for part in records.select("xml").with_row_index("record").iter_slices(2_000))
    lexicon = pieces.group_by("piece", maintain_order=True).agg(records=pl.col("record").n_unique())
    numbered = pieces.join(lexicon.with_row_index(), "piece", maintain_order="left")
    spelt = numbered.group_by("record", maintain_order=True).agg(pieces="index")["pieces"]
    return Templates(records.select("title", "abbreviation", spelt), _described(lexicon))


def _records(file: Path) -> pl.Series:
    parts = igzip.decompress(file.read_bytes()).decode().split("</PubmedArticle>")[:-1]
    return pl.Series([part[part.index("<PubmedArticle>") :] + "</PubmedArticle>\n" for part in parts])


def _first(tag: str) -> pl.Expr:
    return pl.col("xml").str.extract(f"<{tag}(?: [^>]*)?>([^<]+)")


def _pieces(records: pl.DataFrame) -> pl.DataFrame:
    """record, piece."""
    xml = pl.col("xml").str.replace("<Title>([^<]+)", f"<Title>{CUT}{TITLE}${{1}}{CUT}{FIXED}")
    for kind, tags in CONTENTS.items():
        closing = re.sub(r' \w+(="\w+")?|="\w+"', "", tags)
        pattern = f"(<(?:{tags})(?: [^>]*[^/>])?>)([^\x01]*?)(</(?:{closing})>)"
        xml = xml.str.replace_all(pattern, f"${{1}}{CUT}{kind}${{2}}{CUT}{FIXED}${{3}}")
    piece = pl.col("piece")
    fields = records.select("record", piece=(FIXED + xml).str.split(CUT)).explode("piece", empty_as_null=False)
    kind, text = piece.str.head(1), piece.str.slice(1)
    words = WORD + pl.when(kind == PROSE).then(text).str.replace_all(
        r"(?:<[^>]*>|&[^;]*;|[^\p{L}\p{N}])+", f"{CUT}{FIXED}${{0}}{CUT}{WORD}"
    )
    cited = FIXED + pl.when(kind == REFERENCE).then(text).str.replace_all(
        r"(^|[.?] )([A-Z][A-Za-z ]*[A-Za-z])([.,]? \d)", f"${{1}}{CUT}{CITED}${{2}}{CUT}{FIXED}${{3}}"
    )
    finer = fields.with_columns(piece=pl.coalesce(words, cited, piece).str.split(CUT))
    return finer.explode("piece", empty_as_null=False).filter(piece.str.len_bytes() > 1)


def _described(lexicon: pl.DataFrame) -> pl.DataFrame:
    lexicon = lexicon.select("records", kind=pl.col("piece").str.head(1), text=pl.col("piece").str.slice(1))
    lower = pl.col("text").str.to_lowercase()
    is_empty = (pl.col("kind") == WORD) & (lower.is_in(STOP_WORDS) | ~lower.str.contains(r"\p{L}"))
    lexicon = lexicon.with_columns(kind=pl.when(is_empty).then(pl.lit(FIXED)).otherwise("kind"))
    words = np.flatnonzero(lexicon["kind"] == WORD)
    family = lexicon["text"].clone().scatter(words, stems(lexicon["text"][words].str.to_lowercase().to_list()))
    return lexicon.with_columns(family=family)
