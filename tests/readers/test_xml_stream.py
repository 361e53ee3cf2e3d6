"""The scan against libxml2, with a copy of the kernel in which every index is checked."""

import io
import re
import runpy
import string
from functools import partial
from types import SimpleNamespace
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree
from numba import njit

import jatlas
from jatlas.errors import InputError
from jatlas.readers import limits
from jatlas.readers.bytes import xml_stream
from jatlas.readers.bytes.source import Source

TEXTS = {"t": "r/t", "k": "r/t/@k", "own": "r/@k", "deep": "r/n+/t"}
XPATHS = {"t": "t", "k": "t/@k", "own": "@k", "deep": "n//t[not(ancestor::*[ancestor::r][not(self::n)])]"}
WANTED = xml_stream.WantedPaths(TEXTS, {"record": "r"})


@pytest.fixture(scope="module", autouse=True)
def checked_kernel():
    with pytest.MonkeyPatch.context() as changes:
        changes.setattr("jatlas.runtime.compiling.kernel", partial(njit, boundscheck=True))
        kernel = SimpleNamespace(**runpy.run_path(xml_stream.xml_kernel.__file__))
        changes.setattr(xml_stream, "xml_kernel", kernel)
        yield kernel


def scanned(document, block=1000):
    records, record = [], {name: [] for name in TEXTS}
    names = {number: name for name, number in WANTED.numbers.items()}
    with patch.multiple(xml_stream, BLOCK=block, BATCH=block):
        found = list(xml_stream.batches(Source("x.xml", len(document), lambda: io.BytesIO(document), list), WANTED))
    for batch in found:
        for field, text in zip(batch.fields, batch.texts[:-1], strict=True):
            if names[field] == "record":
                records, record = [*records, record], {name: [] for name in TEXTS}
            else:
                record[names[field]].append(text or "")
    return records


def parsed(document):
    def text(found):
        return re.sub("[ \t\r\n]+", " ", found if isinstance(found, str) else found.xpath("string()")).strip(" ")

    root = etree.fromstring(document, etree.XMLParser(resolve_entities=False))
    return [{name: list(map(text, r.xpath(path))) for name, path in XPATHS.items()} for r in root.xpath("/s/r")]


def joined(*parts, most=4):
    return st.lists(st.one_of(parts), max_size=most).map("".join)


WORDS = st.sampled_from(
    [
        *"a é中😀\t\r\n>/=;\u2028\x85",
        "x^",
        "&lt;",
        "&amp;",
        "&quot;",
        "&apos;",
        "&#10;",
        "&#233;",
        "&#x1F600;",
        "&#x4e2D;",
    ]
)
REMARKS = st.sampled_from(["<!---->", "<!-- <t> ]> ' & -->", "<?p <t> ' ?>", "<?p?>"])
CDATA = st.sampled_from(["<![CDATA[]]>", "<![CDATA[ <t>&amp;\né ]]>", "<![CDATA[]]]]>"])
VALUES = joined(WORDS).flatmap(lambda text: st.sampled_from([f'"{text}"', f"'{text}'", f'"\'{text}"']))
ATTRIBUTES = st.dictionaries(st.sampled_from(["k", "kk", "t"]), st.tuples(st.sampled_from(["=", " =\n"]), VALUES)).map(
    lambda found: "".join(f" {name}{equals}{value}" for name, (equals, value) in found.items())
)


def elements(names, content):
    def written(name, attributes, inner, blank):
        return f"<{name}{attributes}{blank}" + (f">{inner}</{name}{blank}>" if inner else "/>")

    return st.builds(written, st.sampled_from(names), ATTRIBUTES, content, st.sampled_from(["", " "]))


CONTENT = joined(WORDS, REMARKS, CDATA)
for _ in range(3):
    CONTENT = joined(WORDS, REMARKS, CDATA, elements("tn", CONTENT), elements(["t", "i", "tt", "é"], CONTENT), most=3)
DOCTYPES = ["", "<!DOCTYPE s>", '<!DOCTYPE s SYSTEM "a>[b">', "<!DOCTYPE s [<!-- ]> ' --><!ENTITY e ']>'>]>"]
DOCUMENTS = st.builds(
    lambda *parts: "{}{}\n<s>{}<r><t>a b</t></r></s>{}".format(*parts).encode(),
    st.sampled_from(["", '<?xml version="1.0" encoding="UTF-8"?>']),
    st.sampled_from(DOCTYPES),
    joined(elements("r", CONTENT), elements("rt", CONTENT), WORDS, REMARKS),
    joined(REMARKS, st.just("\n")),
)
BLOCKS = st.integers(1, 80)
DAMAGE = st.one_of(st.binary(max_size=2), st.sampled_from([*"<>&\"'/!?[]-= ", "<!", "</", "&#", "<t>"]).map(str.encode))


@settings(max_examples=200)
@given(DOCUMENTS, BLOCKS)
def test_well_formed_documents_read_as_in_libxml2(document, block):
    assert scanned(document, block) == parsed(document)


def test_an_element_is_never_taken_for_an_attribute():
    elements = "".join(f"<{letter}>x</{letter}>" for letter in string.ascii_letters)
    assert scanned(f"<s><r><t>{elements}</t></r></s>".encode()) == [{"t": ["x" * 52], "k": [], "own": [], "deep": []}]


def outcome(document, block):
    try:
        return scanned(document, block)
    except InputError:
        return "refused"


@settings(max_examples=60)
@given(DOCUMENTS, BLOCKS, st.randoms(use_true_random=False), st.lists(DAMAGE, min_size=8, max_size=8))
def test_damaged_documents_are_refused_or_read_as_in_libxml2(sound, block, random, damages):
    for damage in damages:
        at = random.randrange(len(sound))
        document = sound[:at] + damage + sound[at + random.choice([0, 0, 1, 3, len(sound)]) :]
        found = outcome(document, block)
        assert found == outcome(document, len(document) + 1)
        try:
            expected = parsed(document)
        except etree.XMLSyntaxError:
            continue  # The scan is lenient in ways that its module names; the next test has where it is not.
        assert found in ("refused", expected)


@pytest.mark.parametrize(
    "fault",
    [
        "<! lost>",
        "<?i>lost</i><?p?>",
        "<??>",
        "<!>",
        "<!-x>",
        "<!DOCTYPE s>",
        "<![CDATA[\x01]]>",
        "<![cdata[a]]>",
        "&#xFFFF;",
        "&#;",
        "&e;",
        "<i>",
        "<",
    ],
)
def test_faults_within_a_text_are_refused(fault):
    document = f"<s><r><t>a{fault}b</t></r></s>".encode()
    with pytest.raises(etree.XMLSyntaxError):
        parsed(document)
    assert outcome(document, 7) == "refused"


def test_the_densest_and_the_deepest_documents_stay_within_the_buffers(checked_kernel):
    assert len(scanned(b"<s>" + b"<r/>" * 500 + b"</s>", 4000)) == 500
    assert outcome(b"<s>" * (limits.XML_DEPTH + 5), 4000) == "refused"
    with pytest.raises(IndexError):  # The checks are on.
        checked_kernel._put(np.zeros(1, np.uint8), 0, 0x1F600)


def test_cancelling_reaches_the_thread_that_scans():
    with jatlas.Watch() as watch:
        watch.cancel()
        with pytest.raises(jatlas.CancelledError):
            scanned(b"<s><r/></s>")
