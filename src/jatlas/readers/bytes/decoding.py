"""From bytes to text and lines."""

import re
from codecs import BOM_UTF8, getincrementaldecoder
from collections.abc import Iterable, Iterator
from functools import lru_cache

import polars as pl

from jatlas.errors import InputError
from jatlas.notices import Notice

HEAD = 256_000
"""Bytes that are enough to tell a format and an encoding."""

PIECE = 16_000_000
"""Characters. A text becomes rows in pieces, so that it is not held a third time on the way."""

UTF8 = "utf-8"
COLOUR_CODE = r"\x1b\[[0-9;]*m"
_BEYOND_ASCII = re.compile(r"[^\x00-\x7f]")

# What exports and spreadsheets are saved in. Each further candidate is one more way to misread a short file.
_ENCODINGS = (
    *(UTF8, "utf-8-sig", "utf-16", "koi8-r", "cp874", "cp932", "cp949", "euc-jp", "gb18030", "big5", "mac-roman"),
    *(f"cp{page}" for page in range(1250, 1258)),
)
_HEAD_START: dict[str | None, float] = {"Windows-1252": 1.02}
"""With few accents the candidates nearly tie, and then the commonest is the likeliest."""


def encoding_of(data: bytes) -> str:
    """Told from the first stretch that is not plain ASCII, so that a file and its head get the same answer.

    A few plain lines show the language, but many would drown the evidence.
    """
    start = next((at for at in range(0, len(data), HEAD) if not data[at : at + HEAD].isascii()), len(data))
    stretch = data[start : start + HEAD + 3]  # With the rest of a character that its end cuts.
    if _is_utf8(stretch):
        return UTF8
    lines = stretch.splitlines(keepends=True)
    sample = stretch if len(lines) < 100 else b"".join([line for line in lines if 0 in line or not line.isascii()])
    return _detected(sample)


def _is_utf8(stretch: bytes) -> bool:
    """Text in another encoding is not sound UTF-8, so most files need not wait for the detector."""
    try:
        text = getincrementaldecoder(UTF8)().decode(stretch)
    except UnicodeDecodeError:
        return False
    # A last byte alone may be half a character or a whole one, and zero bytes are a sign of UTF-16.
    return (not text.isascii() or not stretch) and 0 not in stretch


@lru_cache(maxsize=8)  # A file and its head mostly give the same sample.
def _detected(sample: bytes) -> str:
    import chardet  # Slow to load.

    ranked = chardet.detect_all(sample, True, max_bytes=HEAD + 3, include_encodings=_ENCODINGS, no_match_encoding=None)
    best = max(ranked, key=lambda each: each["confidence"] * _HEAD_START.get(each["encoding"], 1))
    return (best["encoding"] or UTF8).replace("UTF-8-SIG", UTF8)


def encoding_notice(file: str, text: str, encoding: str) -> Notice:
    """A few letters fit several encodings, so the user sees how they were read. Words might name a log's readers."""
    finding = "{file} is not in UTF-8, and was read as {encoding}."
    facts = {"file": file, "encoding": encoding}
    if not encoding.upper().startswith("UTF") and (first := _BEYOND_ASCII.search(text)):
        letters = dict.fromkeys(_BEYOND_ASCII.findall(text, first.start(), first.start() + HEAD))
        finding = "{file} is not in UTF-8 and names no encoding. As {encoding}, it has {letters} from {place} on."
        facts |= {"letters": " ".join(list(letters)[:12]), "place": _last_line(text[: first.start()])}
    return Notice("encoding", finding, "If letters look wrong, save it as UTF-8.", facts)


def plain_lines(text: str) -> str:
    """With every line ending as a line feed, and without a terminal's colour codes or byte-order marks."""
    if "\x1b" in text:
        text = re.sub(COLOUR_CODE, "", text)
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text.replace("\ufeff", "") if "\ufeff" in text else text  # Joined files have them inside too.


def has_plain_lines(data: bytes) -> bool:
    """Whether `lines_of` will do: it has no zero bytes, no colour codes, and no line ends as on the old Macintosh."""
    return 0 not in data and 0x1B not in data and not (b"\r" in data and re.search(rb"\r(?!\n)", data))


def sound_text(file: str, data: bytes, encoding: str) -> str:
    """The text, or an error at the first sign of damage."""
    data = data.removeprefix(BOM_UTF8)  # With the mark, even plain text would take two bytes for each letter.
    try:
        if encoding != UTF8:
            _refuse_stray_bytes(data)
        text = plain_lines(data.decode(encoding))
    except UnicodeDecodeError as error:
        before = plain_lines(data[: error.start].decode(encoding, "replace"))
        problem = (
            f"the text is {error.encoding.upper().replace('CHARMAP', encoding)}, but character "
            f"{len(before) - before.rfind(chr(10)):,} of this line is not. It was pasted from elsewhere, or the file "
            "is cut off or damaged. Type it again and save the file as UTF-8, or export the file again."
        )
        raise InputError(file, problem, _last_line(before)) from None
    if 0 in data and (at := text.find("\0")) >= 0:
        raise InputError(file, "the text holds a zero byte, a sign of damage. Export it again.", _last_line(text[:at]))
    return text


def _refuse_stray_bytes(data: bytes) -> None:
    """Where most letters beyond ASCII are sound UTF-8, any other encoding would garble them for the sake of a few."""
    sound = data.decode(UTF8, "ignore")
    if len(sound) - len(sound.encode("ascii", "ignore")) >= len(data) - len(sound.encode()):
        data.decode(UTF8)


def _last_line(text: str) -> str:
    return f"line {text.count(chr(10)) + 1}"


def pieces_of(text: str, size: int) -> Iterator[str]:
    """Runs of whole lines, each with about so many characters."""
    start = 0
    while start < len(text):
        end = text.find("\n", start + size) + 1 or len(text)
        yield text[start:end]
        start = end


def joined(pieces: Iterable[list[str]]) -> pl.Series:
    return pl.concat([pl.Series(dtype=pl.String), *(pl.Series(rows, dtype=pl.String) for rows in pieces)])


def lines_of(*parts: str | bytes) -> pl.Series:
    """The lines of one text, which may come in parts, and as UTF-8."""
    data = b"".join([part.encode() if isinstance(part, str) else part for part in parts])
    # A line in front keeps Polars from taking text that begins with "x^", say, for compressed data.
    guard = b"\n" if data[:1] in b"x(\x1f" else b""
    lines = pl.scan_lines(guard + data).collect(engine="in-memory", optimizations=pl.QueryOptFlags.none())
    return lines.to_series().slice(len(guard))
