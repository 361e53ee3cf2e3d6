"""How often an article was cited, from a column of its own or from the notes that tagged formats put it in."""

import polars as pl

from jatlas.readers.tables import headers, values
from jatlas.readers.tables.table import Table

# Web of Science gives the count of its Core Collection before that of all its databases. The last is Publish or Perish.
_NOTED = (
    r"(?i)(?-u:\b)(?:times cited(?: in [a-z ]+)?|cited by)(?: \(since [0-9]{4}\))? ?:? *([0-9]+(?:,[0-9]{3})*)"
    # Not a reader's own note, such as "cited by 3 of us".
    rf"(?:[, ]*(?:$|(?-i:[^{values.LETTERS}0-9, ]))|[, ]* (?-i:[^a-z ]))"
    r"|(?-u:\b)([0-9]+) cites:"
)


def column_of(table: Table) -> pl.Expr:
    """The best column that holds numbers: under the same headers, some tables list the cited or citing works."""
    for header in filter(table.has, headers.TIMES_CITED):
        cells = table.columns(header)
        read, filled = table.cells.select(read=values.count(cells).count(), filled=cells.count()).row(0)
        if read > filled / 2:
            return cells
    return table.column()


def in_notes(notes: pl.Expr, is_scopus: pl.Expr) -> pl.Expr:
    """As text. Scopus has no such note for an uncited article, nor for any if the counts were not exported."""
    found = pl.coalesce(notes.str.extract_groups(_NOTED).struct.unnest())
    has_counts = (is_scopus & notes.str.contains(_NOTED)).any()
    return pl.coalesce(found, pl.when(is_scopus & has_counts).then(pl.lit("0")))
