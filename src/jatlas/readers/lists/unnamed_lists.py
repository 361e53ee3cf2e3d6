"""Any table with a column of journals could pass for a list of them, whose other columns are published.

So a table is that list only if the user gave it as such, and its unknown columns count only if the user named its file.
"""

from dataclasses import replace
from pathlib import PurePath

from jatlas.notices import Notice
from jatlas.readers.lists.list_headers import BARE_LIST, describes_journals
from jatlas.readers.records import JOURNAL, NOT_READ, Records, not_read
from jatlas.readers.tables import headers as h
from jatlas.readers.tables.table import header_key

_NOT_GIVEN = "it names journals, but is no other table that jatlas knows, and was not given as the list of journals."
_OF_OTHER_TABLES = {
    header_key(name)
    for name in (*h.TITLE, *h.ABSTRACT, *h.AUTHORS, *h.DOI, *h.PMID, *h.CITED_JOURNAL, *h.ROLE, *h.SESSION, *h.USER)
}


def not_given(file: str) -> Records:
    """Without a notice, since the user may have given the same file as the list too."""
    return not_read(file, _NOT_GIVEN)


def notice_of(records: Records) -> Notice | None:
    if records.format != NOT_READ or records.skipped["reason"][0] != _NOT_GIVEN:
        return None
    if PurePath(records.file).name.startswith("openalex-journals"):  # A download of a sample brings it.
        remedy = "Give them to <suggest()> with <journals>."
        return Notice("unused_facts", "{file}: these facts play no part in a map.", remedy, {"file": records.file})
    remedy = (
        "If it lists the journals to map, give it with <journals>, and if their boards, with <editors>. "
        'If it is a usage log, name its columns "user", "time" and "journal".'
    )
    return Notice("list_of_journals", "Not read: {file}: " + _NOT_GIVEN, remedy, {"file": records.file})


def as_far_as_named(found: list[Records], is_named: bool) -> list[Records]:
    """The tables of one file. Its name speaks for its sheets or members only if they are parts of one list."""
    lists = [records for records in found if len(records.journals)]
    if not lists or (is_named and len({(records.format, *records.journals.columns) for records in lists}) == 1):
        return found
    has_table = any(records.format != BARE_LIST for records in lists)
    return [_known_part(records, has_table) if len(records.journals) else records for records in found]


def _known_part(records: Records, has_table: bool) -> Records:
    further = records.journals.drop(*JOURNAL).columns
    unknown = [name for name in further if not describes_journals(name)]
    known, facts = records.journals.drop(unknown), {"file": records.file, "columns": len(unknown)}
    if records.format == BARE_LIST:
        # Any text passes for one: a sheet of notes, or the lines of a log.
        is_other = has_table or known["journal"].str.contains(r"[0-9@]|\S[,;|]\S").sum() > len(known) / 2
    else:
        repeats = bool(unknown) and known.n_unique() <= len(known) / 2
        is_other = repeats or not _OF_OTHER_TABLES.isdisjoint(map(header_key, unknown))
    if is_other:
        reason = "its rows seem to be of something else than journals."
        remedy = "If it lists the journals to map, give it as a file of its own with <journals>."
        notice = Notice("not_read", "Not read: {file}: " + reason, remedy, {"file": records.file})
        return replace(not_read(records.file, reason, notice), workbook=records.workbook)
    if not unknown:
        return records
    finding = "{file}: left out {columns:column|columns} that jatlas does not know."
    remedy = "To publish them with the journals, give the list as a file of its own with <journals>."
    # A notice about a column that was left out would quote its cells.
    others = (
        each for each in records.notices if "column" not in each.facts or describes_journals(each.facts["column"])
    )
    return replace(records, journals=known, notices=(*others, Notice("unknown_columns", finding, remedy, facts)))
