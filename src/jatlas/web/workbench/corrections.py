"""The corrections that were made on the screen, kept as a thesaurus that the command can read too."""

import polars as pl

from jatlas.errors import InputError
from jatlas.runtime.whole_files import write_whole
from jatlas.storage.spreadsheet import csv_file
from jatlas.web.workbench.projects import Project

FILE = "thesaurus/corrections.csv"
_COLUMNS = pl.Schema({"kind": pl.String, "name": pl.String, "replacement": pl.String})


def corrections(project: Project) -> pl.DataFrame:
    """kind, name, replacement. An empty replacement leaves the name out."""
    if not (project.folder / FILE).exists():
        return _COLUMNS.to_frame()
    try:
        table = pl.read_csv((project.folder / FILE).read_bytes(), infer_schema=False).select(_COLUMNS.names())
    except pl.exceptions.PolarsError:
        problem = "another program has changed this file. Save it as UTF-8 with commas and the columns kind, name and "
        raise InputError(FILE, f"{problem}replacement, or give it another name.") from None
    return table.with_columns(pl.all().fill_null("").str.replace(r"^'(\s*[-=+@])", "${1}"))


def correct(project: Project, kind: str, name: str, replacement: str | None) -> None:
    """A replacement of None takes the correction back."""
    with project.locked():
        rows = [row for row in corrections(project).rows() if row[:2] != (kind, name)]
        rows += [] if replacement is None else [(kind, name, replacement)]
        path = project.folder / FILE
        if rows:
            path.parent.mkdir(exist_ok=True)
            write_whole(path, csv_file(pl.DataFrame(rows, _COLUMNS, orient="row")), project.work)
        else:
            path.unlink(missing_ok=True)
