"""A manuscript as plain text: its title, its authors, its text and its references."""

import re

import polars as pl

from jatlas.readers.databases import author_lists
from jatlas.readers.databases.assembly import assemble
from jatlas.readers.records import AUTHORS, REFERENCES, Records
from jatlas.readers.tables import values

LONGEST_TITLE = 300
LONGEST_FRONT = 2_000
"""Characters of authors and addresses between the title and the heading "Abstract"."""

_RECORD = pl.lit(0, pl.UInt32).alias("record")
_HEADING = re.compile(
    r"(?im)^[\W\d_]*(?:references?(?: list| cited| and notes)?|bibliograph(?:y|ie)|(?:literature|works) cited"
    r"|literatur(?:verzeichnis)?|refer[eê]ncias|références|bibliograf[ií]a)[ *_]*(?::|$)"
)
_AUTHORS = re.compile(r"(?im)^[ *_]*authors?[ *_]*:[ *_]*(.+)$")
_TITLE = re.compile(r"(?i)^[#*_ ]*(?:title[ *_]*:[*_\s]*)?")
_ABSTRACT = re.compile(r"(?im)^[#*_ ]*abstract[ *_]*(?:[:.—][ *_]*|$)")
_AFFILIATION_MARKS = re.compile(r"[\d¹²³⁴⁵⁶⁷⁸⁹*†‡]+(?:,\d+)*")
_NUMBER = r"\s*(?:\[\d{1,3}\]|\d{1,3}[.)]|[-*•])\s+"
_NAME = r"\s*(?:[a-z]{2,3} )*[^\W\da-z][\w'’-]+(?: \w+)?(?:, [A-Z](?:\.|\w+[,.])|,? [A-Z]{1,3}(?:[,.]| \(| et al))"
_OPENS_REFERENCE = re.compile(f"{_NUMBER}|{_NAME}")
_YEAR = re.compile(r"\b(?:1[89]|20)\d\d[a-z]?\b")
_CITES = re.compile(r"\d\s*(?:\(\d+\))?\s*[:,]\s*e?\d|\b10\.\d{4,}/|\(\d{4}[a-z]?\)\.")


def read_manuscript(file: str, name: str, text: str) -> Records:
    """A short first line is the title, and all up to the list of references stands for the abstract.

    Above a heading "Abstract", the line after the title names the authors and the others are passed over.
    """
    lines = values.tidy(pl.Series(text.splitlines(), dtype=pl.String))
    body, references = _without_references("\n".join(lines).strip())
    first, _, rest = _TITLE.sub("", _AUTHORS.sub("", body, count=1).strip()).partition("\n")
    title, abstract = (first.rstrip("* "), rest) if len(first) < LONGEST_TITLE else ("", f"{first} {rest}")
    bylines = _AUTHORS.findall(body)
    if heading := _ABSTRACT.search(abstract, endpos=LONGEST_FRONT):
        bylines += _AFFILIATION_MARKS.sub("", abstract[: heading.start()]).strip().splitlines()
        abstract = abstract[heading.end() :]
    row = {"record": 0, "place": 1, "id": name, "title": title, "abstract": " ".join(abstract.split())}
    articles = pl.DataFrame(row)
    return assemble(file, "plain text", "line", articles, _authors(bylines), _cited(references), "manuscripts")


def _authors(bylines: list[str]) -> pl.DataFrame:
    if not bylines:
        return AUTHORS.to_frame()
    names = pl.DataFrame({"authors": [_parted(bylines[0])]}).with_columns(_RECORD, place=1)
    return author_lists.split_names(author_lists.listed(names, author_lists.name_lists(names["authors"])), False)


def _cited(references: list[str]) -> pl.DataFrame:
    if not references:
        return REFERENCES.to_frame()
    return pl.DataFrame({"text": references}).with_columns(_RECORD, cited_doi=values.doi(pl.col("text")))


def _parted(byline: str) -> str:
    """A table may write "García Soto, Ana María" for one person. On a title page such a comma parts two."""
    names = re.split(r",? (?:and|&) |, ", byline.strip(" ,"))
    return "; ".join(names) if ";" not in byline and all(" " in name for name in names) else byline


def _without_references(text: str) -> tuple[str, list[str]]:
    """The list follows the last such heading. Without one, it is the lines at the end that read like references."""
    if headings := [found for found in _HEADING.finditer(text) if found.start()]:
        return text[: headings[-1].start()], _entries(text[headings[-1].end() :].splitlines())
    lines = text.splitlines()
    start = len(lines)
    while start > 1 and (not lines[start - 1].strip() or _is_reference(lines[start - 1])):
        start -= 1
    return "\n".join(lines[:start]), _entries(lines[start:])


def _is_reference(line: str) -> bool:
    return all((_OPENS_REFERENCE.match(line), _YEAR.search(line), _CITES.search(line)))


def _entries(lines: list[str]) -> list[str]:
    """A reference may run over several lines. In a numbered list only a number opens the next."""
    filled = [line for line in lines if line.strip()]
    is_numbered = bool(filled and re.match(_NUMBER, filled[0]))
    entries: list[str] = []
    for line in filled:
        follows_whole = bool(entries and _YEAR.search(entries[-1]))
        opens = (
            re.match(_NUMBER, line)
            if is_numbered
            else follows_whole and (re.match(_NAME, line) or _CITES.search(entries[-1]))
        )
        if opens or not entries:
            entries.append(re.sub(f"^{_NUMBER}", "", line).strip())
        else:
            entries[-1] += f" {line.strip()}"
    return [entry.strip() for entry in entries if entry]
