"""Tells the format from the content, and hands the file to its reader."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePath

from jatlas.errors import InputError
from jatlas.notices import Notice
from jatlas.readers.bytes.decoding import HEAD
from jatlas.readers.bytes.source import UTF16, ZIP, ForeignError, Source
from jatlas.readers.databases import embase, json_files, medline, ovid
from jatlas.readers.databases.article_tables import read_articles
from jatlas.readers.databases.bibtex import bibtex
from jatlas.readers.databases.ris import ris
from jatlas.readers.databases.scopus_text import read_scopus_text
from jatlas.readers.databases.tagged_styles import STYLES, read_style
from jatlas.readers.databases.web_of_science_text import read_plain_texts
from jatlas.readers.lists import nlm_catalog
from jatlas.readers.networks import pajek_files, vosviewer_files
from jatlas.readers.plain_manuscripts import read_manuscript
from jatlas.readers.records import NOT_READ, Records, Role, not_read
from jatlas.readers.table_detection import UNKNOWN, read_grid
from jatlas.readers.tables import workbooks
from jatlas.readers.tables.delimited import Glance, list_grid, text_grid
from jatlas.readers.tables.grid import Grid
from jatlas.readers.tables.table import quoted

_OF_ARTICLES: tuple[Role, ...] = ("articles", "publications", "manuscripts")

# The line that opens a record. The one that comes first decides, since an abstract may quote anything.
_OPENING = re.compile(
    r"""^(?:
      (?P<web_of_science> FN[ ].*\nVR[ ] | PT[ ][A-Z][a-z]*[ ]*\n[A-Z][A-Z0-9][ ] )
    | (?P<ris> [ ]?TY[ ]{1,2}-[ ] )
    | (?P<medline> PMID-[ ] )
    | (?P<eric> OWN[ ]-[ ]ERIC[ ]*$ )
    | (?P<ovid> [ ]?<[0-9]+\.?[ ]?>[ ]*\n+(?:[ ]?(?!TY)[A-Z]{2}[ ]{1,2}-[ ]|[A-Z][A-Za-z ]+\n[ ]+\S) )
    | (?P<endnote> %0[ ]+\w.*\n+%\S[ ] )
    | (?P<refworks> RT[ ][A-Z].*\n+[A-Z][A-Z0-9][ ] )
    | (?P<cochrane> Record[ ]\#[0-9]+[ ]of[ ][0-9]+[ ]*\n+[A-Z]{2}:[ ] )
    | (?P<scopus> EXPORT[ ]DATE:(?:.*\n){2,8}\([0-9]{4}\) | AUTHOR[ ]FULL[ ]NAMES:[ ] | SOURCE:[ ]Scopus[ ]*$ )
    | (?P<bibtex> [ \t]*@[A-Za-z]+\s*[{(].*[,=] )
    | (?P<pajek> [ \t]*\*(?i:vertices)[ \t]+[0-9] )
    | (?P<nlm_catalog> [0-9]+\.[ ](?:Author\(s\)|Title[ ]Abbreviation|Title\(s\)): )
    )""",
    re.MULTILINE | re.VERBOSE,
)


def read_source(source: Source, role: Role | None) -> list[Records]:
    if source.head.startswith(ZIP):
        return _read_archive(source, role)
    if source.head.startswith(workbooks.OLD_OFFICE):
        return _read_sheets(source, role)
    if source.head.startswith(workbooks.PARQUET):
        return [read_grid(workbooks.parquet_grid(source), role)]
    records = _read_text(source, role)
    return [_with_encoding(records, source)]


def _with_encoding(records: Records, source: Source) -> Records:
    return replace(records, notices=(*source.notices, *records.notices))


def is_web_of_science_text(source: Source, role: Role | None) -> bool:
    """Whether the first bytes leave no doubt that the file is one for `read_together`."""
    return role in (None, *_OF_ARTICLES) and re.match(rb"(?:\xef\xbb\xbf)?FN .*\nVR ", source.head) is not None


def read_together(sources: Sequence[Source], role: Role | None) -> list[Records]:
    return list(map(_with_encoding, read_plain_texts(sources, role), sources))


def read_or_pass(source: Source, role: Role | None) -> list[Records]:
    """For a file that the user did not name: a foreign one is reported, and stops nothing."""
    try:
        # It may well quote a header or a record.
        if re.match(r"(?i)(?:read_?me|licen[cs]e)(?:\.md|\.txt|\.rst)?$", PurePath(source.name).name):
            raise ForeignError(source.name, "it is a note for people. If it holds data, name it directly.")
        return read_source(source, role)
    except ForeignError as error:
        notice = Notice(
            "not_read", "Not read: {file}: {problem}", error.remedy, {"file": error.file, "problem": error.problem}
        )
        return [not_read(source.name, error.problem, notice)]


def _read_archive(source: Source, role: Role | None) -> list[Records]:
    with source.archive() as archive:
        if workbooks.is_workbook(archive):
            workbooks.check_extent(source, archive)
            return _read_sheets(source, role)
        if "[Content_Types].xml" in archive.namelist():
            raise ForeignError(
                source.name, "this is a Word or PowerPoint document. Save its content as plain text or CSV."
            )
        found = [records for member in source.members(archive) for records in read_or_pass(member, role)]
    if all(records.format == NOT_READ for records in found):
        raise ForeignError(source.name, nothing_read(found))
    return found


def nothing_read(passed: list[Records]) -> str:
    example = f" {passed[0].file}: {passed[0].skipped['reason'][0]}" if passed else ""
    return f"it holds no file that jatlas can use.{example}"


def _read_sheets(source: Source, role: Role | None) -> list[Records]:
    """Every sheet that holds a table. Hidden sheets, notes and summaries are passed over with a notice."""
    found, passed = [], {}
    grids, hidden = workbooks.sheets(source)
    for grid in grids:
        try:
            found.append(replace(_read_table(grid, role), workbook=source.name))
        except ForeignError as error:
            passed[grid.sheet] = error
    if not found:
        raise next(
            iter(passed.values()), ForeignError(source.name, "the workbook is empty. Save it again with its table.")
        )
    if passed:
        facts = {"file": source.name, "sheets": quoted(map(str, passed))}
        notice = Notice("unused_sheets", "{file}: these sheets hold no table that jatlas can use: {sheets}.", "", facts)
        found[0] = replace(found[0], notices=(*found[0].notices, notice))
    if hidden:
        facts = {"file": source.name, "sheets": quoted(hidden)}
        notice = Notice(
            "hidden_sheets", "{file}: hidden sheets were not read: {sheets}.", "Unhide any that count.", facts
        )
        found[0] = replace(found[0], notices=(*found[0].notices, notice))
    return [replace(found[0], file=source.name)] if len(found) == 1 else found


def _read_text(source: Source, role: Role | None) -> Records:
    file, head = source.name, source.start
    _check_is_text(source)
    if re.match(r"\s*<[?!A-Za-z]", head):
        return _read_xml(source, role)
    if re.match(r'\s*(?:\{\s*["}]|\[\s*[\[{\]])', head):
        if re.search(r'"network"\s*:\s*\{', head):
            _expect(file, role, "a network", "layer")
            return vosviewer_files.read_vosviewer_json(source)
        _expect(file, role, "JSON", *_OF_ARTICLES)
        return json_files.read_works(source, head, role)
    # A cell of a table may quote a record.
    opening = _OPENING.search(head)
    format = opening.lastgroup if opening and not Glance(head[: opening.start()]).starts_with_header() else None
    if format == "pajek":
        _expect(file, role, "a network", "layer")
        return pajek_files.read_pajek(file, source.text())
    if format == "nlm_catalog":
        _expect(file, role, "subjects", "subjects")
        return nlm_catalog.read_nlm_catalog(file, source.text())
    if format:
        _expect(file, role, "articles", *_OF_ARTICLES)
        return _read_tagged(source, format, role)
    if role in (None, "layer") and (half := vosviewer_files.half_of_pair(head)):
        return vosviewer_files.read_vosviewer(source, is_map=half == "map")
    return _read_delimited(source, Glance(head), role)


def _check_is_text(source: Source) -> None:
    start = source.start.lstrip()[:2000]
    if not start and len(source.head) < HEAD:
        raise ForeignError(source.name, "it is empty. Export or copy it again.")
    control_codes = len(re.findall(r"[\x00-\x08\x0e-\x1a]", start))
    if control_codes > len(start) / 50 or start.startswith(("%PDF", "{\\rtf")):
        if source.head.startswith(UTF16):
            raise InputError(source.name, "this UTF-16 text is cut off or damaged. Export or copy it again.")
        problem = "this is neither text nor a workbook, a Parquet file, gzip or zip."
        raise ForeignError(source.name, f"{problem} Save the data as plain text or CSV, in UTF-8.")


def _expect(file: str, role: Role | None, held: str, *fitting: Role) -> None:
    if role and role not in fitting:
        raise ForeignError(file, f"it holds {held}, where a file of {role} is expected. Check the options.")


def _read_xml(source: Source, role: Role | None) -> Records:
    # These readers load Numba, which other formats need not wait for.
    if re.search(r"<Pubmed(?:ArticleSet|Article|BookArticle)[\s/>]", source.start):
        _expect(source.name, role, "PubMed records", *_OF_ARTICLES)
        from jatlas.readers.databases.pubmed_xml import read_pubmed_xml

        return read_pubmed_xml(source)
    if re.search(r"<record[\s>]", source.start) and re.search(r"<(?:ref-type|secondary-title)[\s>]", source.start):
        _expect(source.name, role, "EndNote records", *_OF_ARTICLES)
        from jatlas.readers.databases.endnote_xml import read_endnote_xml

        return read_endnote_xml(source, role)
    is_page = re.search("(?i)<html", source.start)
    kind = "a web page, perhaps of an error or a login" if is_page else "XML, but not PubMed's records or EndNote's"
    raise ForeignError(source.name, f"this is {kind}. Export the records as plain text, CSV, RIS or BibTeX.")


def _read_tagged(source: Source, format: str, role: Role | None) -> Records:
    file = source.name
    if format == "medline":
        return medline.read_medline(file, source.lines(), role)
    if format == "web_of_science":
        return read_plain_texts([source], role)[0]
    if format == "ris":
        return read_articles(*ris(file, source.lines()), "RIS", role)
    text = source.text()
    if format == "ovid":
        return ovid.read_ovid(file, text, role)
    if format == "scopus":
        return read_scopus_text(file, text, role)
    if format in STYLES:
        return read_style(file, text, STYLES[format], role)
    return read_articles(*bibtex(file, text), "BibTeX", role)


def _read_delimited(source: Source, glance: Glance, role: Role | None) -> Records:
    if role in ("journals", "publications", "subjects") and glance.is_list():
        return read_grid(list_grid(source.name, source.text()), role)
    if not glance.starts_with_header() and not re.search(r"(?i)\.[ct]sv(?:\.gz)?$", source.name):
        if role == "manuscripts" and not (glance.has_header() and glance.is_even()):
            return read_manuscript(source.name, PurePath(source.name).stem, source.text())
        if role is None and not glance.is_even():
            # Prose need not obey the rules of quoting, so it must not reach the parser.
            raise ForeignError(source.name, UNKNOWN)
    return _read_table(text_grid(source.name, source.text()), role)


def _read_table(grid: Grid, role: Role | None) -> Records:
    if embase.has_fields_in_rows(grid):
        _expect(grid.file, role, "articles", *_OF_ARTICLES)
        return embase.read_fields_in_rows(grid, role)
    return read_grid(grid, role)
