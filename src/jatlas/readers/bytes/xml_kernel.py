"""A compiled scan of XML that copies out the text at chosen paths, and checks the markup as it goes.

It builds no tree, which is what makes it fast. It knows only XML's own five entities and never
looks at a document type, so no document can make it open a file or an address.

It is more lenient than XML where no text is at stake: it takes several roots, as in files that were joined, repeated
attributes, and odd names, comments and declarations. An element whose text is copied must hold no other field.
"""

import numpy as np
from numpy.typing import NDArray

from jatlas.runtime.compiling import kernel

Bytes = NDArray[np.uint8]
Numbers = NDArray[np.int64]

FINE, BROKEN, ENTITY, TOO_DEEP = range(4)
_SHORT = -1  # The data ends inside a piece of markup.
_BAD = -2  # The markup is not XML.
_UNKNOWN = -3  # An entity is none of the five.
OUTSIDE = 1
"""The node of the document, and of whatever elements wrap the records."""
_NAME, _NODE, _START = range(3)  # The columns of the stack.

_LT, _GT, _AMP, _SLASH, _BANG, _QUERY, _EQUALS, _QUOTE, _APOSTROPHE, _SEMICOLON, _HASH, _X, _SPACE = b"<>&/!?=\"';#x "
_NEWLINE = ord("\n")
# Seeds that keep the two kinds of names apart. They differ above the lowest byte, which a first letter could undo.
ELEMENT, ATTRIBUTE = 0x100, 0x200
_FACTOR = 1_099_511_628_211

_IN_NAME = np.array([byte > 127 or chr(byte).isalnum() or chr(byte) in "_:.-" for byte in range(256)])
_BLANK = np.array([chr(byte) in " \t\r\n" for byte in range(256)])
_IN_TEXT = _BLANK | np.array([byte > _SPACE and chr(byte) not in "<&" for byte in range(256)])
_DIGIT = np.array([int(chr(byte), 16) if chr(byte) in "0123456789abcdefABCDEF" else 99 for byte in range(256)])


def name_hash(name: str, seed: int) -> int:
    """The number that the scan computes for a name, in 64 bits with a sign."""
    for byte in name.encode():
        seed = (seed ^ byte) * _FACTOR % 2**64
    return seed - 2**64 * (seed >= 2**63)


_ENTITY_NAMES = np.array([name_hash(name, ELEMENT) for name in ("lt", "gt", "amp", "quot", "apos")])
_ENTITY_BYTES = np.array(list(b"<>&\"'"))


def _marks(*marks: bytes) -> list[Bytes]:
    return [np.frombuffer(mark, np.uint8).copy() for mark in marks]


_COMMENT, _COMMENT_END = _marks(b"<!--", b"-->")
_INSTRUCTION, _INSTRUCTION_END = _marks(b"<?", b"?>")
_CDATA, _CDATA_END = _marks(b"<![CDATA[", b"]]>")
_DOCTYPE, _QUOTE_END, _APOSTROPHE_END = _marks(b"<!DOCTYPE", b'"', b"'")


@kernel()
def _after(data: Bytes, at: int, mark: Bytes) -> int:
    """The position after the next occurrence of the mark."""
    for start in range(at, len(data) - len(mark) + 1):
        same = 0
        while same < len(mark) and data[start + same] == mark[same]:
            same += 1
        if same == len(mark):
            return start + same
    return _SHORT


@kernel(inline="always")
def _name(data: Bytes, at: int, name: int) -> tuple[int, int]:
    """The hash of the name here, and the position after it."""
    while at < len(data) and _IN_NAME[data[np.uint64(at)]]:
        # Without a sign, since the compiler assumes that signed numbers never overflow.
        name = int(np.int64((np.uint64(name) ^ data[np.uint64(at)]) * np.uint64(_FACTOR)))
        at += 1
    return name, at


@kernel()
def _reference(data: Bytes, at: int) -> tuple[int, int]:
    """The character that the reference after an "&" stands for, and the position after it."""
    name, end = _name(data, at + (at < len(data) and data[at] == _HASH), ELEMENT)
    if end == len(data):
        return _SHORT, end
    if data[end] != _SEMICOLON or end == at:
        return _BAD, end
    if data[at] != _HASH:
        for known in range(len(_ENTITY_NAMES)):
            if name == _ENTITY_NAMES[known]:
                return _ENTITY_BYTES[known], end + 1
        return _UNKNOWN, end
    base, first = (16, at + 2) if data[at + 1] == _X else (10, at + 1)
    code = 0
    for place in range(first, end):
        code = code * base + _DIGIT[data[place]]
        if _DIGIT[data[place]] >= base or code > 0x10FFFF:
            return _BAD, end
    if (code < _SPACE and not _BLANK[code]) or 0xD800 <= code <= 0xDFFF or 0xFFFE <= code <= 0xFFFF:
        return _BAD, end
    return code, end + 1


@kernel()
def _put(text: Bytes, size: int, code: int) -> int:
    """Append a character as UTF-8, and white space as at most one blank."""
    if code <= _SPACE:
        text[size] = _SPACE
        return size + (size > 0 and text[size - 1] > _SPACE)
    more = (code > 0x7F) + (code > 0x7FF) + (code > 0xFFFF)
    text[size] = (code >> 6 * more) | (0xFF80 >> more & 0xFF if more else 0)
    for place in range(1, more + 1):
        text[size + place] = 0x80 | (code >> 6 * (more - place)) & 0x3F
    return size + more + 1


@kernel(inline="always")
def _characters(data: Bytes, at: int, stop: int, keep: bool, text: Bytes, size: int) -> tuple[int, int, int]:
    """Pass over text up to the byte `stop`. Returns 0 or what went wrong, the position, and the size of the copy."""
    after_blank = size == 0 or text[np.uint64(size - 1)] <= _SPACE
    while at < len(data):
        byte = data[np.uint64(at)]  # An unsigned index spares the check for a negative one.
        if byte == stop:
            return 0, at, size
        at += 1
        if _IN_TEXT[byte]:
            # No branch depends on where a word ends, which the processor could not foresee.
            is_blank = byte <= _SPACE
            text[np.uint64(size)] = max(byte, _SPACE)
            size += keep & ~(is_blank & after_blank)
            after_blank = is_blank
        elif byte == _AMP:
            code, at = _reference(data, at)
            if code < 0:
                return code, at, size
            if keep:
                size, after_blank = _put(text, size, code), code <= _SPACE
        else:
            return _BAD, at - 1, size
    return _SHORT, at, size


@kernel(inline="always")
def _skip_blanks(data: Bytes, at: int) -> int:
    while at < len(data) and _BLANK[data[np.uint64(at)]]:
        at += 1
    return at


@kernel(inline="always")
def _child(names: Numbers, children: Numbers, node: int, name: int) -> int:
    """The node that the name leads to; node 0 is everywhere else."""
    edge = 0
    while children[node, edge] and names[node, edge] != name:
        edge += 1
    return int(children[node, edge])


@kernel()
def _stands(data: Bytes, at: int, mark: Bytes) -> bool:
    return _after(data[: at + len(mark)], at, mark) != _SHORT


@kernel()
def _after_remark(data: Bytes, at: int) -> int:
    """The position after the comment or instruction that starts here; the same position if none does."""
    if _stands(data, at, _COMMENT):
        return _after(data, at + len(_COMMENT), _COMMENT_END)
    if _stands(data, at, _INSTRUCTION):
        # A damaged tag must not pass for an instruction, which would swallow the text after it.
        name, end = _name(data, at + len(_INSTRUCTION), ELEMENT)
        if end + 1 >= len(data):
            return _SHORT
        is_sound = name != ELEMENT and (_BLANK[data[end]] or _stands(data, end, _INSTRUCTION_END))
        return _after(data, end, _INSTRUCTION_END) if is_sound else _BAD
    return at


@kernel()
def _after_doctype(data: Bytes, at: int) -> int:
    """Declarations nest in it, and its quotes and remarks may hold any bracket."""
    unclosed = 0
    while 0 <= at < len(data):
        byte = data[at]
        if byte in (_QUOTE, _APOSTROPHE):
            at = _after(data, at + 1, _QUOTE_END if byte == _QUOTE else _APOSTROPHE_END)
        elif _after_remark(data, at) != at:
            at = _after_remark(data, at)
        else:
            unclosed += 1 if byte == _LT else -1 if byte == _GT else 0
            at += 1
            if unclosed == 0:
                return at
    return _BAD if at == _BAD else _SHORT


@kernel()
def _aside(data: Bytes, at: int, depth: int, keep: bool, text: Bytes, size: int) -> tuple[int, int]:
    """Pass over a comment, an instruction, a document type or a CDATA section, whose text counts."""
    end = _after_remark(data, at)
    if end != at:
        return end, size
    if depth == 0 and _stands(data, at, _DOCTYPE):
        return _after_doctype(data, at), size
    if depth == 0 or not _stands(data, at, _CDATA):
        return (_SHORT if at + len(_CDATA) > len(data) else _BAD), size
    end = _after(data, at + len(_CDATA), _CDATA_END)
    for place in range(at + len(_CDATA), end - len(_CDATA_END)):
        if data[place] > _SPACE:
            text[size] = data[place]
            size += keep
        elif not _BLANK[data[place]]:
            return _BAD, size
        elif keep:
            size = _put(text, size, _SPACE)
    return end, size


@kernel(inline="always")
def _record(found: Numbers, count: int, field: int, start: int, text: Bytes, size: int) -> tuple[int, int]:
    """Enter a field, and end its line of text. Returns the new sizes of `found` and `text`."""
    size -= size > 0 and text[size - 1] == _SPACE
    found[count, 0], found[count, 1], text[size] = field, start, _NEWLINE
    return count + 1, size + 1


# Counting references to the arrays that it hands to its helpers would take a third of the time.
@kernel(_nrt=False)
def scan(
    data: Bytes,
    depth: int,
    stack: Numbers,
    names: Numbers,
    children: Numbers,
    fields: Numbers,
    found: Numbers,
    text: Bytes,
) -> tuple[int, int, int, int, int]:
    """Scan up to the end of the last whole record, starting outside any. A record is an element that begins a path.

    `fields` gives each node a number: above 0 for text to copy, below 0 for an element whose end is to be marked.
    For each one met, `found` gets the number and the position of its start, and `text` gets its text as a line.
    `stack` holds the name, node and start of each open element. Returns the status, the position reached,
    the depth there, and the sizes of `found` and `text`.
    """
    at = count = size = 0
    keep = False
    done = (FINE, 0, depth, 0, 0)
    while True:
        if stack[depth, _NODE] == OUTSIDE:
            at = _skip_blanks(data, at)
            done = (FINE, at, depth, count, size)
            if at < len(data) and data[at] != _LT and depth == 0:
                return BROKEN, at, depth, count, size
        problem, at, size = _characters(data, at if keep else _skip_blanks(data, at), _LT, keep, text, size)
        if problem or at + 2 >= len(data):
            break
        start, kind = at, data[at + 1]
        if kind in (_BANG, _QUERY):
            at, size = _aside(data, at, depth, keep, text, size)
            if at < 0:
                problem, at = at, start
                break
            continue
        closes = kind == _SLASH
        name, at = _name(data, at + 1 + closes, ELEMENT)
        if not closes:
            if depth + 1 == len(stack):
                return TOO_DEEP, start, depth, count, size
            node = _child(names, children, stack[depth, _NODE], name)
            if node == 0 and stack[depth, _NODE] == OUTSIDE:
                node = OUTSIDE
            depth += 1
            stack[depth, _NAME], stack[depth, _NODE], stack[depth, _START] = name, node, start
            while at < len(data) and _BLANK[data[at]]:
                attribute, at = _name(data, _skip_blanks(data, at), ATTRIBUTE)
                if attribute == ATTRIBUTE:
                    break
                equals = _skip_blanks(data, at)
                at = _skip_blanks(data, equals + 1)
                if at >= len(data) or data[equals] != _EQUALS or data[at] not in (_QUOTE, _APOSTROPHE):
                    problem = _SHORT if at >= len(data) else _BAD
                    break
                field = fields[_child(names, children, node, attribute)]
                problem, at, size = _characters(data, at + 1, data[at], field > 0, text, size)
                if problem:
                    break
                at += 1
                if field:
                    count, size = _record(found, count, field, start, text, size)
            if fields[node] > 0:
                keep = True
            if not problem and at < len(data) and data[at] == _SLASH:
                closes, at = True, at + 1
        else:
            at = _skip_blanks(data, at)
        if problem or at >= len(data):
            break
        if data[at] != _GT or name == ELEMENT or depth == 0 or name != stack[depth, _NAME]:
            return BROKEN, start, depth, count, size
        at += 1
        if closes:
            field = fields[stack[depth, _NODE]]
            if field:
                count, size = _record(found, count, field, stack[depth, _START], text, size)
                keep = False
            depth -= 1
    if problem in (_BAD, _UNKNOWN):
        return (BROKEN if problem == _BAD else ENTITY), at, depth, count, size
    return done


@kernel()
def lines_before(data: Bytes, positions: Numbers) -> Numbers:
    """The line feeds before each of the positions, which ascend."""
    lines, total, start = positions.copy(), 0, 0
    for which in range(len(positions)):
        for byte in data[start : positions[which]]:
            total += byte == _NEWLINE
        lines[which], start = total, positions[which]
    return lines
