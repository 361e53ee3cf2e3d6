from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jatlas.readers.bytes.decoding import HEAD
from tests.readers.helpers import one, parse, refusal, source_of
from tests.readers.samples import MEDLINE, RIS, WEB_OF_SCIENCE

CASES = Path(__file__).parents[1] / "cases" / "tables"
PLAIN = "journal,title\n" + "Cell,Flies and bees\n" * 20_000


def test_windows_1251_is_read_and_named():
    records = one(CASES / "cp1251.csv")
    assert records.articles["journal"][0] == "Кардиология"
    assert [(notice.kind, notice.facts["encoding"]) for notice in records.notices] == [("encoding", "Windows-1251")]


def test_a_stray_byte_in_utf8_is_refused_with_its_place():
    assert "line 50: the text is UTF-8, but character 35 " in refusal((CASES / "stray-byte.csv").read_bytes())


@pytest.mark.parametrize("before", [True, False])
def test_a_stray_byte_far_from_the_other_letters_is_found(before):
    stray, sound = b"Gut,The patient\x92s heart\n", "Economía Política,Más\n".encode()
    first, last = (stray, sound) if before else (sound, stray)
    assert f"line {1 if before else 20_003}: the text is UTF-8" in refusal(first + PLAIN.encode() + last)


@pytest.mark.parametrize(
    ("encoding", "title"),
    [
        ("cp1252", "La política económica de España después de la crisis"),
        ("cp1250", "Wpływ ćwiczeń na wydolność układu krążenia u młodzieży"),
        ("cp1251", "Лечение сердечной недостаточности у пожилых больных"),
        ("gbk", "老年患者心力衰竭的治疗与预后分析研究"),
        ("cp932", "高齢者における心不全の治療とその予後について"),
    ],
)
@pytest.mark.parametrize("start", ["journal,title\n", PLAIN], ids=["early", "late"])
def test_local_encodings_are_read_wherever_their_letters_begin(encoding, title, start):
    records = parse(f"{start}Gut,{title}\n".encode(encoding))
    assert records.articles["title"][-1] == title
    assert [notice.kind for notice in records.notices] == ["encoding"]


@settings(derandomize=True, deadline=None)
@given(
    st.sampled_from(["", "GIF89a", "~{bc~}", "+AOk-", "\x1b$B", "\ufeff", *("a" * (HEAD - cut) for cut in range(4))]),
    st.text(st.characters(codec="utf-8", exclude_characters="\0\r\ufeff")),
)
def test_valid_utf8_is_always_read_as_utf8(start, text):
    source = source_of(start + text)
    assert source.text() == start.lstrip("\ufeff") + text
    assert not source.notices


def test_the_head_is_decoded_as_the_whole_is():
    source = source_of(("Кардиология,Лечение сердца\n" * 20_000).encode("cp1251"))
    assert source.start == source.text()[:HEAD]


@pytest.mark.parametrize("name", ["Fauré", "Peña", "Müller", "Øyvind Olm"])
@pytest.mark.parametrize("rows", [3, 150])
def test_windows_1252_with_one_accented_name(name, rows):
    text = "journal,title,authors\n" + "Gut,Growth of cushions on old walls,Tilda Varn\n" * rows
    text += f'Gut,Growth of cushions on old walls,"Tilda Varn; {name}"\n'
    assert source_of(text.encode("cp1252")).text() == text


@pytest.mark.parametrize(
    ("encoding", "title"),
    [
        ("mac-roman", "La política económica de España después de la crisis"),
        ("mac-roman", "Über die Größe von Moosen für Dächer"),
    ],
)
@pytest.mark.parametrize("end", ["\n", "\r"])
def test_mac_roman_is_read(encoding, title, end):
    text = "journal,title\n" + "Gut,Growth of cushions on old walls\n" * 200 + f"Gut,{title}\n"
    assert source_of(text.replace("\n", end).encode(encoding)).text() == text


def test_a_letter_that_fits_two_encodings_is_shown_as_it_was_read():
    source = source_of("journal,authors\nGut,É. Varn\n".encode("cp1252"))
    letter = source.text()[len("journal,authors\nGut,")]
    assert f"it has {letter} from line 2 on" in str(source.notices[0])


def test_the_notice_shows_how_the_letters_were_read():
    [notice] = parse("journal,title\nGut,Flies\nGut,La política económica\n".encode("cp1252")).notices
    assert "it has í ó from line 3 on" in str(notice)


@pytest.mark.parametrize("cell", ["The Gardener’s Dilemma", "Lišková", "Ibáñez; Marín"])
def test_windows_1252_wins_a_near_tie(cell):
    text = "journal,title\n" + "Gut,Growth of cushions on old walls\n" * 150 + f"Gut,Growth of cushions: {cell}\n"
    assert source_of(text.encode("cp1252")).text() == text


TAGGED = pytest.mark.parametrize("text", [WEB_OF_SCIENCE, RIS, MEDLINE], ids=["wos", "ris", "medline"])


@TAGGED
@pytest.mark.parametrize(
    ("end", "encoding"), [("\r\n", "utf-8-sig"), ("\r", "utf-8"), ("\n\ufeff", "utf-8"), ("\r\n", "utf-16")]
)
def test_tagged_text_reads_alike_however_its_lines_end(text, end, encoding):
    plain, other = parse(text), parse(text.replace("\n", end).encode(encoding))
    assert len(plain.articles)
    for table in "articles", "authors", "references", "skipped":
        assert getattr(other, table).equals(getattr(plain, table))


@TAGGED
@pytest.mark.parametrize(("damage", "problem"), [(b"\xe9", "character 1 of this line"), (b"\0", "zero byte")])
def test_damage_far_into_tagged_text_is_refused_with_its_line(text, damage, problem):
    sound = (text + "Für später\n" * (HEAD // 10)).encode()
    line = sound.count(b"\n") + 1
    message = refusal(sound + damage + b"x\n")
    assert problem in message
    assert f"line {line}" in message
