"""Which kind of table a grid holds, told from its header."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from jatlas.errors import InputError
from jatlas.notices import Notice
from jatlas.readers.bytes.source import ForeignError
from jatlas.readers.databases.article_tables import Layout, read_articles
from jatlas.readers.databases.layouts import layout_of
from jatlas.readers.databases.scopus import realigned
from jatlas.readers.lists import bare_lists, journal_lists, list_headers, plain_tables, unnamed_lists, usage_signs
from jatlas.readers.lists.publications import read_publications
from jatlas.readers.lists.subject_names import read_subject_names
from jatlas.readers.networks import links
from jatlas.readers.networks.matrix_tables import find_matrix, read_matrix
from jatlas.readers.records import NOT_READ, Records, Role
from jatlas.readers.tables import headers as h
from jatlas.readers.tables import values
from jatlas.readers.tables.grid import Grid
from jatlas.readers.tables.table import PLACE, Table, header_key, quoted

UNKNOWN = (
    "this is no export, table or network that jatlas knows. Export the records as plain text, CSV, RIS or BibTeX, "
    'or give a table whose header row has a column "journal".'
)

_IDENTIFIERS = (*h.ISSN, *h.NLM_ID, *h.ABBREVIATION, *h.OPENALEX_SOURCE)
_JOURNAL = {"the journal": (*h.JOURNAL, *_IDENTIFIERS)}
_LISTED_JOURNAL = {"the journal": (*h.LISTED_JOURNAL, *_IDENTIFIERS)}
_OF_ARTICLES = (*h.ABSTRACT, *h.AUTHORS, *h.DOI, *h.PMID, *h.CITED_JOURNALS)


@dataclass(frozen=True)
class Kind:
    name: str
    read: Callable[[Table, str], Records]
    needs: Mapping[str, Sequence[str]]
    """What must have a column, and the headers that will do."""
    sign: Sequence[str] = ()
    """When the user has not said what the table is: one of these headers must be there,"""
    unless: Sequence[str] = ()
    """and none of these."""
    present: Sequence[str] = ()
    """Texts that mean an absent value in other tables, but not here."""

    def lacks(self, keys: set[str]) -> list[str]:
        return [what for what, names in self.needs.items() if not _among(names, keys)]

    def is_evident(self, keys: set[str]) -> bool:
        return not self.lacks(keys) and (not self.sign or _among(self.sign, keys)) and not _among(self.unless, keys)


def _among(names: Sequence[str], keys: set[str]) -> bool:
    return not keys.isdisjoint(map(header_key, names))


def _articles(table: Table, format: str, role: Role | None = None) -> Records:
    layout = layout_of(table.headers)
    return read_articles(table, layout or Layout(""), format.partition(", ")[2] if layout else format, role)


def _publications(table: Table, format: str) -> Records:
    """A database's export has a row for each publication."""
    return _articles(table, format, "publications") if layout_of(table.headers) else read_publications(table, format)


_ARTICLES = Kind("articles", _articles, _JOURNAL, sign=(*_OF_ARTICLES, *h.SURELY_TITLE, *h.KEYWORDS, *h.REFERENCES))
_RELATED = Kind("related articles", plain_tables.read_related, {"the PMID": h.PMID, "the neighbour": h.NEIGHBOUR})

# From the most telling header to the least.
_KINDS: dict[Role, Kind] = {
    "citations": Kind(
        "citations",
        plain_tables.read_citations,
        {"the cited journal": h.CITED_JOURNAL, "the citing paper": (*h.CITING_ID, *h.CITING_DOI)},
    ),
    "thesaurus": Kind(
        "thesaurus",
        plain_tables.read_thesaurus,
        {"what to replace": h.NAME, "the replacement": h.REPLACEMENT},
        present=values.ERRORS,  # An absent replacement drops the name, which a failed look-up must not.
    ),
    "usage": Kind(
        "usage",
        plain_tables.read_usage,
        {
            "the session or the user": (*h.SESSION, *h.USER),
            "the time or the session": (*h.TIME, *h.SESSION),
            "the journal or the article": (*_JOURNAL["the journal"], *h.DOI, *h.PMID),
        },
        unless=(*h.ABSTRACT, *h.AUTHORS),
    ),
    "editors": Kind(
        "editors",
        plain_tables.read_editors,
        {**_JOURNAL, "the editor": (*h.EDITOR, *h.SURNAME)},
        sign=(*h.SURELY_EDITOR, *h.SURNAME, *h.ROLE),
        unless=_OF_ARTICLES,
    ),
    "subjects": Kind(
        "subjects",
        plain_tables.read_subjects,
        {**_LISTED_JOURNAL, "the subjects": h.SUBJECTS},
        unless=(*_OF_ARTICLES, *h.SURELY_TITLE),
    ),
    "layer": Kind(
        "edge list",
        links.read_edges,
        {"the first journal": h.FROM, "the second journal": h.TO},
        unless=(*_OF_ARTICLES, *h.SURELY_TITLE),
    ),
    "articles": _ARTICLES,
    "journals": Kind(
        "journals",
        journal_lists.read_journals,
        _LISTED_JOURNAL,
        sign=(*h.SURELY_JOURNAL, *_IDENTIFIERS),
        unless=(*h.ROLE, *h.AFFILIATION, *h.TIME, *h.USER),
    ),
    "publications": Kind(
        "publications",
        _publications,
        {"the journal, the DOI or the PMID": (*_JOURNAL["the journal"], *h.DOI, *h.PMID, *h.IDS, *h.PERHAPS_IDS)},
    ),
    "manuscripts": Kind(
        "manuscripts",
        partial(_articles, role="manuscripts"),
        {"the title or the abstract": (*h.TITLE, *h.ABSTRACT, *h.KEYWORDS)},
    ),
}

# A header of journals or links fits too many tables to contradict the user.
_UNMISTAKABLE: tuple[Role, ...] = ("citations", "usage", "editors", "subjects", "articles")


def read_grid(grid: Grid, role: Role | None) -> Records:
    if not len(grid):
        raise ForeignError(grid.file, "it is empty. Export or copy it again.")
    if usage_signs.is_counter_report(grid):
        problem = (
            "this is a COUNTER report, whose totals of use tell neither what was published nor what was read together."
        )
        remedy = "To map its journals or show their use, give a table with one row for each journal with <journals>."
        raise ForeignError(grid.file, problem, remedy=remedy)
    if not (footer := grid.footer(is_list=role in ("journals", "publications"))):
        return _read_rows(grid, role)
    records = _read_rows(replace(grid[:-footer], ends_abruptly=False), role)
    finding = "{file}: the totals or notes from row {row} on were left out."
    return _noted(records, "footer", finding, grid.lines[PLACE][-footer])


def _noted(records: Records, kind: str, finding: str, row: int) -> Records:
    if records.format == NOT_READ:
        return records
    return replace(records, notices=(*records.notices, Notice(kind, finding, "", {"file": records.file, "row": row})))


def _read_rows(grid: Grid, role: Role | None) -> Records:
    if role in (None, "layer") and (matrix := find_matrix(grid)):
        return read_matrix(matrix)
    # The header is the row with the most known names; a title above it may hold one too.
    rows = [{header_key(cell[:80]) for cell in row} for row in grid.top]
    known = [len(keys & h.KNOWN) for keys in rows]
    best = [row for row, count in enumerate(known) if count == max(known)]
    place = max(best, key=lambda row: (_kind(grid.top[row], rows[row], None) is not None, len(rows[row]) * known[row]))
    header, keys = grid.top[place], rows[place]
    if "name" in keys and _among(h.SURELY_JOURNAL, keys) and usage_signs.is_named_for_boards(grid.file):
        keys = keys | {"editor"}
    kind = _kind(header, keys, role)
    # Further down in a bare list, what looks like a header is a journal, such as "Source".
    if role == "journals" and not (kind and (place == 0 or "journal" in keys)) and grid.is_one_column():
        return bare_lists.read_journal_list(grid)
    if role == "publications" and (kind is None or keys in ({"pmid"}, {"doi"})):
        entries = grid[place + 1 :] if kind else grid
        if listed := bare_lists.read_identifier_list(entries):
            return listed
    if kind is None and role == "subjects" and grid.is_one_column() and not _among(h.SURELY_JOURNAL, rows[0]):
        return read_subject_names(grid)
    if kind is None and role == "layer" and (matrix := find_matrix(grid, expected=True)):
        return read_matrix(matrix)
    if kind is None:
        raise _unknown(grid, header, keys, role)
    if kind is _KINDS["journals"] and role is None:
        return unnamed_lists.not_given(grid.file)
    table = realigned(grid, place).under(place, kind.present)
    if not len(table):
        # Beside other sheets, one that is yet to be filled does no harm.
        failure = ForeignError if grid.sheet else InputError
        raise failure(grid.file, "it has a header but no rows. Export or save it again with its records.")
    is_ambiguous = role is None and kind is _ARTICLES and _KINDS["editors"].is_evident(keys | {"role"})
    if is_ambiguous and usage_signs.has_roles_as_titles(table):
        kind = _KINDS["editors"]
    if role in (None, "journals"):
        _refuse_log(table, kind)
    elif role == "editors" and usage_signs.is_log_among_boards(table):
        raise _taken_for_log(table, 'name its column of people "editor"')
    records = kind.read(table, f"{kind.name}, {grid.format}")
    if any(not row[0].startswith("sep=") for row in grid.top[:place]):
        finding = "{file}: what stands above the header in row {row} was left out."
        return _noted(records, "above_header", finding, grid.lines[PLACE][place])
    return records


def _refuse_log(table: Table, kind: Kind) -> None:
    """Read as anything else, a log would put its readers into the atlas."""
    if kind is _KINDS["usage"] or layout_of(table.headers):
        return
    if usage_signs.is_log(table, kind.name) or (kind is _KINDS["layer"] and links.has_two_modes(table)):
        option = next((name for name in ("editors", "citations", "layer") if _KINDS[name] is kind), None)
        raise _taken_for_log(table, f"give it with <{option}>" if option else "delete its columns of people and times")
    if kind is _KINDS["editors"] and usage_signs.may_list_readers(table):
        raise _editors_or_readers(table.file)


def _editors_or_readers(file: str) -> ForeignError:
    problem = "it names journals and people, but does not say whether they are editors or readers."
    remedy = 'If they are editors, give it with <editors>, or name their column "editor".'
    return ForeignError(file, problem, remedy=remedy)


def _taken_for_log(table: Table, otherwise: str) -> ForeignError:
    remedy = f'If it is one, give it with <usage>, under the headers "user", "time" and "journal". If not, {otherwise}.'
    return ForeignError(table.file, "this looks like a log of who read what.", remedy=remedy)


def _kind(header: list[str], keys: set[str], role: Role | None) -> Kind | None:
    if role:
        return None if _KINDS[role].lacks(keys) else _KINDS[role]
    if layout_of(header) and not _ARTICLES.lacks(keys):
        return _ARTICLES
    if list_headers.is_published_list(keys) and not _among((*_OF_ARTICLES, *h.SURELY_TITLE, *h.SURELY_EDITOR), keys):
        return _KINDS["journals"]
    # Alone, "title" may be the journal's.
    if "title" in keys and _among((*h.JOURNAL, *h.YEAR), keys):
        keys = keys | {"articletitle"}
    kinds = (_RELATED, *(kind for name, kind in _KINDS.items() if name not in ("publications", "manuscripts")))
    return next((kind for kind in kinds if kind.is_evident(keys)), None)


def _unknown(grid: Grid, header: list[str], keys: set[str], role: Role | None) -> InputError:
    """Say what the table lacks. Without a role, its own headers suggest what it was meant to be."""
    evident = _kind(header, keys, None)
    if role and (other := next((name for name in _UNMISTAKABLE if _KINDS[name] is evident), None)):
        remedies = {"articles": "Give it without an option.", "subjects": "Give it to <catalog()> or <evaluate()>."}
        problem = f"this is a table of {other}."
        return ForeignError(grid.file, problem, remedy=remedies.get(other, f"Give it to <build()> with <{other}>."))
    if role is None and not _KINDS["editors"].lacks(keys):
        return _editors_or_readers(grid.file)
    telling = {
        "citations": h.CITED_JOURNAL,
        "editors": ("editor", "role"),
        "usage": h.SESSION + h.USER,
        "articles": _OF_ARTICLES,
    }
    meant = role or next((name for name in _KINDS if _among(telling.get(name, ()), keys)), None)
    if meant is None or not (lacking := _KINDS[meant].lacks(keys)):
        return ForeignError(grid.file, UNKNOWN)
    # The row may be data, and that of a log must not be shown.
    is_header = not re.search(r"[0-9]{4}|[0-9]:[0-9]", " ".join(header)) and (meant != "usage" or bool(keys & h.KNOWN))
    found = f" (found: {quoted(filter(None, header))})" if is_header else ""
    remedy = f'Name one "{_KINDS[meant].needs[lacking[0]][0]}" in the header row.'
    if meant == "layer":
        remedy = 'Give a square matrix with labels, or a table with the columns "source", "target" and "weight".'
    if layout := layout_of(header):
        return InputError(
            grid.file, f"this {layout.name} export does not name {lacking[0]}. Export it with all fields."
        )
    error = ForeignError(grid.file, f"no column names {lacking[0]}. {remedy}")
    error.in_full = f"no column names {lacking[0]}{found}. {remedy}"
    return error
