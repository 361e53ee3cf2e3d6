"""Text in which each field begins with a tag and may run on over further lines."""

from collections.abc import Collection

import numpy as np
import polars as pl
from numpy.typing import NDArray

from jatlas.errors import InputError
from jatlas.readers import limits
from jatlas.readers.bytes.decoding import lines_of
from jatlas.readers.tables import values
from jatlas.readers.tables.table import PLACE, SAMPLED, Table

Flags = NDArray[np.bool_]

_TAG = pl.Categorical(pl.Categories("tags"))


def numbered_lines(text: str | pl.Series) -> pl.DataFrame:
    """Of a text or its lines, those that hold anything: `line` and `text`."""
    lines = values.tidy(lines_of(text) if isinstance(text, str) else text).str.strip_chars_end().alias("text")
    return lines.to_frame().with_row_index("line", 1).filter(pl.col("text") != "")


def fields_of(
    lines: pl.DataFrame, tag: pl.Expr, value: pl.Expr, first: str, last: str | None = None, any_order: bool = False
) -> pl.DataFrame:
    """Each line inside a record, with `record`, `field` (a number), `tag` and `value`.

    `tag` is null on a line that carries on the field before. A record runs from its `first` tag to its `last`.
    With `any_order`, it also has the fields that stand before its `first` tag.
    """
    # Most lines are indented, so patterns and tags are worked out on the others alone.
    rows = np.flatnonzero(~lines["text"].str.starts_with("  ").to_numpy())
    heads = lines.select("text")[rows].select(tag=tag.cast(_TAG), value=value, row=rows).drop_nulls("tag")
    marks = heads.select(begins=pl.col("tag") == first, ends=pl.col("tag") == (last or ""))
    rows, begins, ends = (column.to_numpy() for column in (heads["row"], *marks))
    if any_order:  # Outside a record, a tag belongs to the one that begins before any ends.
        leads = ~_is_open(begins, ends) & _is_open(begins[::-1], ends[::-1])[::-1] & ~ends
        begins = (begins | leads) & ~_previous(leads)
    is_open = _is_open(begins, ends)
    # Inside a record, a tag has the lines up to the next one. The closing tag has only its own.
    lengths = np.where(is_open, np.diff(rows, append=len(lines)), _previous(is_open))
    owners = np.repeat(np.arange(len(heads), dtype=np.uint32), lengths)
    firsts = lengths.cumsum() - lengths
    places = np.arange(len(owners)) + np.repeat(rows - firsts, lengths)
    sources = len(heads) + places
    sources[firsts[lengths > 0]] = np.flatnonzero(lengths)  # A line with a tag gives only its value.
    texts = pl.concat([heads["value"], lines["text"]], rechunk=True).gather(sources)
    return pl.DataFrame(
        {
            "record": np.repeat(begins.cumsum(dtype=np.uint32), lengths),
            "field": owners,
            "tag": heads["tag"].gather(owners),
            "line": lines["line"].to_numpy()[places],
            "value": texts.str.strip_chars_start(),
        }
    )


def _is_open(begins: Flags, ends: Flags) -> Flags:
    """Whether the latest of the beginnings and ends so far is a beginning."""
    marks = np.flatnonzero(begins | ends)
    return np.repeat(np.append(False, begins[marks]), np.diff(marks, prepend=0, append=len(begins)))


def _previous(flags: Flags) -> Flags:
    return np.append(False, flags)[:-1]


def _changes(numbers: NDArray[np.integer]) -> Flags:
    """Where a run of equal numbers starts."""
    return np.append(True, numbers[1:] != numbers[:-1])[: len(numbers)]


def check_ends(file: str, fields: pl.DataFrame, last: str) -> None:
    """Refuse a file in which a record lacks its closing tag."""
    finals = np.flatnonzero(_changes(fields["record"].to_numpy()[::-1])[::-1])
    if len(unclosed := fields[finals].filter(pl.col("tag") != last)):
        problem = f"the record breaks off without its closing {last}. The file is cut off or damaged; export it again."
        raise InputError(file, problem, f"line {unclosed['line'][0]}")


def check_starts(file: str, lines: pl.DataFrame, is_telling: pl.Expr, fields: pl.DataFrame, first: str) -> None:
    """Refuse a file in which lines that only a record can hold stand outside all records. Notes may stand there."""
    is_inside = np.isin(lines["line"].to_numpy(), fields["line"].to_numpy(), kind="table")
    _refuse_unopened(file, lines[np.flatnonzero(~is_inside)].filter(is_telling), first)


def check_once(file: str, fields: pl.DataFrame, tag: str, first: str, unit: str = "line") -> None:
    """Where no tag closes a record, only a repeated field shows that two records have run together."""
    found = fields.filter(tag=tag).filter(pl.col("field").is_first_distinct())
    _refuse_unopened(file, found.filter(~pl.col("record").is_first_distinct()), first, unit)


def _refuse_unopened(file: str, fields: pl.DataFrame, first: str, unit: str = "line") -> None:
    if len(fields):
        problem = f"this record lacks its opening {first}. The file is damaged; export it again."
        raise InputError(file, problem, f"{unit} {fields['line'][0]}")


def spread(
    file: str, fields: pl.DataFrame, tags: Collection[str], listed: Collection[str] = (), apart: Collection[str] = ()
) -> Table:
    """A row for each record and a column for each of the tags. A tag that comes again starts a new line in its cell.

    So does each further line of a `listed` tag; elsewhere it is wrapped text. The caller reads the tags `apart`.
    """
    sizes, records = fields["value"].str.len_bytes().fill_null(0).to_numpy(), fields["record"].to_numpy()
    starts = np.flatnonzero(_changes(records))
    lines = fields["line"].to_numpy()[starts]
    if sizes.sum() > limits.RECORD and len(long := lines[np.add.reduceat(sizes, starts, dtype=int) > limits.RECORD]):
        raise limits.too_long(file, long[0])
    names, numbers = _numbered(fields["tag"])

    def is_among(chosen: Collection[str]) -> Flags:
        return np.array([name in chosen for name in names], bool)

    rows = np.flatnonzero(is_among(tags)[numbers] & (sizes > 0))
    rows = rows[np.argsort(numbers[rows], kind="stable")]  # Column by column, and in each record by record.
    columns, is_new_column = numbers[rows], _changes(numbers[rows])
    opens = is_new_column | _changes(records[rows])
    breaks = _changes(fields["field"].to_numpy()[rows]) | is_among(listed)[columns]
    present = [names[number] for number in columns[is_new_column]]
    places = np.full((len(present), len(starts)), -1)
    places[is_new_column.cumsum()[opens] - 1, records[rows[opens]] - 1] = np.arange(opens.sum())
    texts = _joined(fields["value"], rows, opens, breaks).gather(places.ravel())
    cells = {str(place): texts.slice(place * len(starts), len(starts)) for place in range(len(present))}
    unread = [name for name in names if name not in tags and name not in (*apart, "ER")]
    sampled = numbers[: np.searchsorted(records, SAMPLED, "right")]
    others = _samples(fields[np.flatnonzero(is_among(unread)[sampled])], unread, min(len(starts), SAMPLED))
    return Table(file, "line", present, pl.DataFrame({PLACE: lines, **cells}), others)


def _samples(fields: pl.DataFrame, tags: list[str], records: int) -> dict[str, list[str]]:
    """Each tag, with its text in each of the first records."""
    texts = {tag: [""] * records for tag in tags}
    for record, tag, value in zip(*(fields[name].to_list() for name in ("record", "tag", "value")), strict=True):
        texts[tag][record - 1] += value + "\n"
    return texts


def _numbered(tags: pl.Series) -> tuple[list[str], NDArray[np.unsignedinteger]]:
    """The distinct tags in order, and the position of each tag among them."""
    codes = tags.cast(_TAG).to_physical().to_numpy()
    examples = np.full(codes.max(initial=0) + 1, -1)
    examples[codes] = np.arange(len(codes))
    met = np.flatnonzero(examples >= 0)
    names = tags.gather(examples[met]).to_list()
    positions = np.zeros(len(examples), np.min_scalar_type(len(met)))  # Small numbers are sorted by counting.
    positions[met[np.argsort(names)]] = np.arange(len(met))
    return sorted(names), positions[codes]


def _joined(texts: pl.Series, rows: NDArray[np.intp], opens: Flags, breaks: Flags) -> pl.Series:
    """The texts in these rows as cells, and a null. A row opens a cell, breaks its line or carries the line on."""
    # Joining all lines and parting them between the cells is quicker than joining those of each cell.
    links = np.where(opens, 0, np.where(breaks, 1, 2))
    pieces = pl.concat([pl.Series(["\0", "\n", " "]), texts], rechunk=True)
    joined = pl.lit(pieces).gather(np.column_stack([links, rows + 3]).ravel()).str.join("").str.split("\0")
    return pl.concat([pl.select(joined).item()[1:], pl.Series([None], dtype=pl.String)], rechunk=True)
