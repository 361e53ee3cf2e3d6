"""Excel and OpenDocument workbooks, and Parquet files, as grids."""

import io
import re
import zipfile

import fastexcel
import polars as pl

from jatlas.errors import InputError
from jatlas.readers.bytes.source import ForeignError, Source
from jatlas.readers.tables.grid import Grid, check_cells
from jatlas.readers.tables.typed_columns import grid_of_columns

OLD_OFFICE = b"\xd0\xcf\x11\xe0"
PARQUET = b"PAR1"


def is_workbook(archive: zipfile.ZipFile) -> bool:
    return not {"xl/workbook.xml", "xl/workbook.bin", "content.xml"}.isdisjoint(archive.namelist())


def check_extent(source: Source, archive: zipfile.ZipFile) -> None:
    """The library lays out a sheet in full, so one stray cell in the far corner would exhaust the memory."""
    for member in archive.infolist():
        if re.fullmatch(r"xl/worksheets/[^/]+\.xml", member.filename):
            sheet = pl.Series([archive.read(member).decode(errors="replace")])
            cells = sheet.str.extract_all(r"""\sr=["'][A-Z]+[0-9]+""").explode(empty_as_null=False).str.slice(4)
            letters = cells.str.strip_chars_end("0123456789").unique()
            width = max((_column_number(name[:8]) for name in letters), default=0)
            heights = cells.str.extract("([0-9]+)").cast(pl.Float64)
            check_cells(source.name, width * heights.to_numpy().max(initial=0), "Delete the cells outside the table.")


def sheets(source: Source) -> tuple[list[Grid], list[str]]:
    """Of the sheets that hold anything, the visible ones, and the names of the hidden ones."""
    try:
        book = fastexcel.read_excel(source.content())
        loaded = [book.load_sheet(name, header_row=None, skip_rows=0, dtypes="string") for name in book.sheet_names]
        frames = {sheet.name: _in_full(book, sheet) for sheet in loaded if sheet.visible == "visible"}
    except (fastexcel.FastExcelError, pl.exceptions.PanicException) as error:
        is_excel = re.search(r"(?i)\.(xls[xmb]?|ods)$", source.name)
        problem = (
            "it is damaged, protected by a password, or not a workbook. Save it again from Excel, without a password."
        )
        raise (InputError if is_excel else ForeignError)(source.name, problem) from error
    frames = {name: frame for name, frame in frames.items() if len(frame)}
    grids = [
        grid_of_columns(
            f'{source.name}, sheet "{name}"' if len(frames) > 1 else source.name, "Excel", frame, sheet=name
        )
        for name, frame in frames.items()
    ]
    return grids, [sheet.name for sheet in loaded if sheet.visible != "visible" and sheet.height]


def _in_full(book: fastexcel.ExcelReader, sheet: fastexcel.ExcelSheet) -> pl.DataFrame:
    """The library rounds numbers to nine decimals when it makes text of them, so such numbers are read again."""
    texts = sheet.to_polars()
    if not any(column.str.contains(r"^-?(?:0|[0-9]+\.[0-9]+)$").any() for column in texts):
        return texts
    exact = book.load_sheet(sheet.name, header_row=None, skip_rows=0, dtypes="float").to_polars()
    return pl.DataFrame(
        [
            number.cast(pl.String).zip_with((text.cast(pl.Float64, strict=False) != number).fill_null(False), text)
            for text, number in zip(texts, exact, strict=True)
        ]
    )


def parquet_grid(source: Source) -> Grid:
    try:
        scan = pl.scan_parquet(io.BytesIO(source.content()))
        schema = scan.collect_schema()
        check_cells(source.name, len(schema) * scan.select(pl.len()).collect().item())
        return grid_of_columns(source.name, "Parquet", scan.collect(), schema.names())
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError) as error:
        raise InputError(source.name, "the Parquet file is cut off or damaged. Write or copy it again.") from error


def _column_number(letters: str) -> int:
    return sum((ord(letter) - ord("A") + 1) * 26**power for power, letter in enumerate(reversed(letters)))
