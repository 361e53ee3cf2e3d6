"""Identifiers and other values in the one form that the tables use, however a file spells them."""

from collections.abc import Iterable
from typing import Literal

import polars as pl

# Polars compiles a pattern anew for nearly every file, which takes a millisecond with \p{L} or \w in it.
LETTERS = r"A-Za-zÀ-\u{1fff}\u{3040}-\u{d7ff}"
ADDRESS = rf"[{LETTERS}0-9._%+'-]+@(?:[{LETTERS}0-9-]+\.)+[{LETTERS}]{{2,}}"
DOI_PREFIX = r"10\.[0-9]{4,9}"
_ADDRESS_LABEL = r"(?i)[ ,;]*(?:electronic address|e-?mail(?: address)?)\s*:[ .;,]*$"
_HIDDEN = r"[\u{ad}\u{200b}\u{200e}\u{200f}\u{2060}\u{feff}]"
_ODD_SPACE = r"[\u{a0}\u{2002}-\u{200a}\u{202f}]"
# Each form, and the characters that call for it.
_NORMAL_FORMS: dict[Literal["NFC", "NFKC"], str] = {
    "NFC": r"[\u{300}-\u{36f}\u{1160}-\u{11ff}\u{3099}\u{309a}]",
    "NFKC": "[０-９Ａ-Ｚａ-ｚ]",
}
NOTHING = pl.lit(None, pl.String)
ERRORS = ["#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!", "#NV", "#BEZUG!", "#WERT!"]
"""What a spreadsheet shows where a formula has failed."""


def collected(query: pl.LazyFrame) -> pl.DataFrame:
    """Run the steps as they stand. On an export's few rows, a call for each or a plan costs more than the work."""
    return query.collect(engine="in-memory", optimizations=pl.QueryOptFlags.none())


def present(text: pl.Expr) -> pl.Expr:
    """Trimmed, and null where nothing is left."""
    return text.str.strip_chars().replace("", None)


def any_of(*columns: str) -> pl.Expr:
    """Whether a row has a value in any of the columns."""
    return pl.any_horizontal(pl.col(*columns).is_not_null())


def tidy(texts: pl.Series) -> pl.Series:
    """Undo what editors and systems do to text unseen: split accents, odd spaces, full-width letters."""
    text = pl.col("text")
    lines = texts.alias("text").to_frame().with_row_index().lazy()
    may_be_odd = text.str.len_bytes() != text.str.len_chars()
    is_odd = text.str.contains("|".join([_HIDDEN, _ODD_SPACE, *_NORMAL_FORMS.values()]))
    if (odd := collected(lines.filter(may_be_odd).filter(is_odd))).is_empty():
        return texts
    plain = odd.select(text.str.replace_all(_HIDDEN, "").str.replace_all(_ODD_SPACE, " ")).to_series()
    for form, sign in _NORMAL_FORMS.items():
        if (which := plain.str.contains(sign)).any():
            plain = plain.str.normalize(form).zip_with(which, plain)
    return texts.clone().scatter(odd["index"], plain)


def digits(text: pl.Expr) -> pl.Expr:
    """A number that names something, without what a spreadsheet adds to it: 7,030 and 7030.0 are 7030."""
    grouped = text.str.extract(r"^[1-9][0-9]{0,2}(?:[,.' ][0-9]{3})+$", 0)
    return pl.coalesce(grouped.str.replace_all("[,.' ]", ""), text.str.replace(r"^([0-9]+)[.,]00?$", "$1"))


def one_line(text: pl.Expr) -> pl.Expr:
    # One pattern for both would stop at every space.
    return text.str.replace_all(r"[\t\n\u{a0}]", " ").str.replace_all("  +", " ")


def without_addresses(text: pl.Expr) -> pl.Expr:
    return present(text.str.replace_all(ADDRESS, ""))


def affiliation(text: pl.Expr) -> pl.Expr:
    """Without e-mail addresses, and without the words that announced them."""
    return present(text.str.replace_all(ADDRESS, "").str.replace(_ADDRESS_LABEL, "").str.strip_chars(" .;,"))


def without_markup(text: pl.Expr) -> pl.Expr:
    """Drop the HTML and JATS tags of publishers' text. A bare "<", as in "p < 0.05", stays."""
    attributes = r"""(?:\s+[[:word:]:-]+=(?:"[^"]*"|'[^']*'))*\s*/?>"""
    text = text.str.replace_all(rf"</?(?:jats:)?(?:p|title|sec|br|div|li|list-item|h[0-9]){attributes}", " ")
    text = text.str.replace_all(
        rf"</?(?:[[:word:]]+:[[:word:]-]+|i|b|u|em|strong|su[bp]|inf|scp|sc|span|italic|bold){attributes}", ""
    )
    entities = {"&amp;amp;": "&", "&amp;": "&", "&lt;": "<", "&gt;": ">", "&quot;": '"', "&apos;": "'", "&nbsp;": " "}
    return one_line(text.str.replace_many(entities, leftmost=True))


def abstract(text: pl.Expr) -> pl.Expr:
    """Null for the words that stand where an abstract is absent."""
    absent = r"no abstract(?: is)?(?: available| provided)?|(?:abstract )?(?:not |un)available|n/a"
    return pl.when(
        ~text.str.contains(rf"(?i-u)^[\[(]?(?:{absent}|abstract available from the publisher)[.\])]*$")
    ).then(text)


def references(text: pl.Expr) -> pl.Expr:
    """The references in one cell. The semicolons of "2001;3:4" and of a DOI that ends in "CO;2-8" part nothing."""
    return text.str.extract_all(r"[^;\s](?:\.(?i:co);[0-9]|; ?[0-9]{1,4} ?[(:]|[^;\n])*")


def items(text: pl.Expr, separators: str = ";|\n") -> pl.Expr:
    """The parts of a list that is written in one cell."""
    return text.str.extract_all(rf"[^{separators}\s](?:[^{separators}]*[^{separators}\s])?")


def joined(*texts: pl.Expr, separator: str = ";") -> pl.Expr:
    return pl.concat_str(texts, separator=separator, ignore_nulls=True).replace("", None)


def doi(text: pl.Expr) -> pl.Expr:
    """From a DOI, its address, or a sentence that holds it."""
    # A final bracket belongs to the sentence, unless the DOI opens one.
    suffix = r"(?:[^ \t\n(]*\([^ \t\n]*[^ \t\n.,;\]]|[^ \t\n]*[^ \t\n.,;\])])"
    found = text.str.extract(rf"{DOI_PREFIX}(?:/|%2[Ff]){suffix}", 0)
    return found.str.to_lowercase().str.replace_all("%2f", "/", literal=True)


def pmid(text: pl.Expr) -> pl.Expr:
    """From the number, or from PubMed's address."""
    return (
        digits(text)
        .str.extract(r"(?i)^(?:(?:pmid|pubmed):? ?|.*(?:pubmed|nih\.gov)/)?([1-9][0-9]{0,9})/?(?:[?#][a-z]\S*)?$")
        .cast(pl.Int64)
    )


def count(text: pl.Expr) -> pl.Expr:
    return digits(text).cast(pl.Float64, strict=False).cast(pl.UInt32, strict=False)


def year(text: pl.Expr) -> pl.Expr:
    """From a year or a date."""
    pattern = r"(?:^|[^0-9])(1[5-9][0-9]{2}|20[0-9]{2})(?:[01][0-9][0-3][0-9])?(?:[^0-9]|$)"
    return digits(text).str.extract(pattern).cast(pl.Int32)


def first_page(text: pl.Expr) -> pl.Expr:
    """EBSCO writes "N.PAG" where there is none."""
    return digits(text.replace("N.PAG", None)).str.extract(r"^(?:Article |ARTN |UNSP |pp?\. ?)?([^\s,;‐‑–—−-]+)")


def issns(text: pl.Expr) -> pl.Expr:
    """All ISSNs in the text, but no part of an ISBN. Spreadsheets drop leading zeros, which come back here."""
    text = (
        text.str.to_uppercase().str.replace_all("[‐‑–—−]", "-").str.replace(r"^([0-9]{4}) ([0-9]{3}[0-9X])$", "$1-$2")
    )
    token = pl.element().str.replace("-", "", literal=True).str.zfill(8)
    is_issn = pl.element().str.contains(r"^(?:[0-9]{4}-[0-9]{3}[0-9X]|[0-9]{4,7}[0-9X])$")
    found = text.str.extract_all(r"[0-9][0-9X-]*").list.filter(is_issn)
    return found.list.eval(token.str.slice(0, 4) + "-" + token.str.slice(4)).list.unique(maintain_order=True)


def nlm_id(text: pl.Expr) -> pl.Expr:
    """NLM's ids have at least seven characters; spreadsheets drop their leading zeros."""
    return text.str.extract(r"^([0-9]+[A-Za-z]?)(?:\.0)?(?:\s*\[.*)?$").str.to_uppercase().str.zfill(7)


def openalex_id(text: pl.Expr) -> pl.Expr:
    return text.str.extract(r"(?:^|/)([A-Za-z][0-9]+)$").str.to_uppercase()


def orcid(text: pl.Expr) -> pl.Expr:
    found = text.str.extract(r"((?:[0-9]{4}[- ]?){3}[0-9]{3}[0-9Xx])").str.to_uppercase()
    return found.str.replace(r"^(.{4})[- ]?(.{4})[- ]?(.{4})[- ]?(.{4})$", "$1-$2-$3-$4")


def conform(table: pl.DataFrame, schema: pl.Schema) -> pl.DataFrame:
    """Exactly the schema's columns. Those that the table lacks, and empty lists, are null."""
    given = table.schema

    def column(name: str, kind: pl.DataType) -> pl.Expr:
        if name not in given:
            return pl.lit(None, kind).alias(name)
        value = pl.col(name).cast(kind)
        return pl.when(value.list.len() > 0).then(value) if isinstance(kind, pl.List) else value

    changed = [column(name, kind) for name, kind in schema.items() if kind.is_nested() or given.get(name) != kind]
    return (table.with_columns(changed) if changed else table)[schema.names()]


def text_rows(rows: Iterable[Iterable[object]], names: str) -> pl.DataFrame:
    """Rows of texts and numbers as columns of trimmed text."""
    schema = dict.fromkeys(names.split(), pl.String)
    table = pl.DataFrame(list(map(tuple, rows)), schema=schema, orient="row", strict=False)
    return pl.DataFrame([tidy(column) for column in table]).select(present(pl.all()))
