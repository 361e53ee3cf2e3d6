import csv
from contextlib import suppress
from pathlib import Path
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jatlas.errors import InputError
from jatlas.readers.tables.delimited import text_grid
from tests.readers.helpers import delimited, one, parse, refusal

CASES = Path(__file__).parents[1] / "cases"
HEADER = ["id", "journal", "title", "year"]
SEEDED = settings(derandomize=True, max_examples=150, deadline=None)

words = st.text("abé5", min_size=1, max_size=5)
separators = st.sampled_from(",;\t|")


def prose(*shapes):
    word = st.builds(str.format, st.sampled_from(["{}", *shapes]), words)
    return st.lists(word, min_size=1, max_size=5).map(lambda parts: " ".join(parts) + " z")


def table(titles):
    return [HEADER, *([f"a{number}", "Moss Studies", title, "2020"] for number, title in enumerate(titles))]


def cells(text):
    return text_grid("file", text).rows()["cells"].to_list()


@SEEDED
@given(
    st.lists(prose('"{}"', '{}"', "{},", "{};", "{}\n", '"{}",'), min_size=1, max_size=6),
    separators,
    st.sampled_from([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]),
)
def test_sound_quoting_is_undone_exactly(titles, separator, quoting):
    rows = table(titles)
    assert cells(delimited(rows, separator, quoting=quoting, lineterminator="\n")) == rows


@SEEDED
@given(st.lists(prose("{},", "{}\n"), min_size=1, max_size=6), separators, st.integers(1, 80), st.booleans())
def test_a_text_gives_the_same_rows_in_pieces_of_any_size(titles, separator, size, has_last_ending):
    rows = table(titles)
    text = delimited(rows, separator, lineterminator="\n")
    with patch("jatlas.readers.tables.delimited.PIECE", size), patch("jatlas.readers.tables.quoting.PIECE", size):
        assert cells(text if has_last_ending else text[:-1]) == rows


@SEEDED
@given(st.lists(prose('"{}"', '{}"', "{},", "{};"), min_size=1, max_size=6), separators)
def test_quotes_that_a_vendor_did_not_double_are_kept(titles, separator):
    rows = table(titles)
    assert cells("".join(separator.join(f'"{cell}"' for cell in row) + "\n" for row in rows)) == rows


@SEEDED
@given(st.lists(prose(), min_size=2, max_size=9), separators, st.data())
def test_stray_quotes_never_cost_a_row_in_silence(titles, separator, data):
    rows = table(titles)
    for _ in range(data.draw(st.integers(1, 4))):
        row = rows[data.draw(st.integers(1, len(titles)))]
        column = data.draw(st.integers(0, 3))
        row[column] = data.draw(st.sampled_from(['"{}', '{}"'])).format(row[column])
    with suppress(InputError):
        assert len(cells("".join(separator.join(row) + "\n" for row in rows))) == len(rows)


def test_two_stray_quotes_are_refused_at_the_first():
    message = refusal((CASES / "tables/stray-quotes.csv").read_bytes())
    assert "row 5: a quotation mark is not closed in its row, so the next 27 " in message


def test_two_columns_are_enough_to_notice_a_swallowed_row():
    assert "row 3: a quotation" in refusal('journal,editor\nCell,Ann\nGut,"Bo\nCell,Cy"\n')


def test_an_address_in_two_lines_is_no_swallowed_row():
    assert len(parse('journal,editor,affiliation\nCell,Ann Alpha,"Fly Lab\nMain Street, Leeds, UK"\n').seats) == 1


def test_ieee_leaves_inner_quotes_alone():
    articles = one(CASES / "exports/ieee-inner-quotes.csv").articles
    assert articles["journal"].to_list() == ['Meeting on "Moss as a Sensor"', "Journal of Moss Studies"]


@pytest.mark.parametrize(
    ("line", "title"),
    [
        ('a,Cell,"On "Moss", a review",2020', 'On "Moss", a review'),
        ('"a","Cell","On "moss","fern" and more","2020"', None),
        ('"a","Cell","A screen of 5"","2020"', 'A screen of 5"'),
        ('"a","Cell","The "x",y plane","2020"', 'The "x",y plane'),
        ('a,Cell,"Moss" revisited,"2020"', '"Moss" revisited'),
        ('"a","Cell","Cut off', None),
    ],
)
def test_a_line_is_mended_only_into_a_whole_row(line, title):
    text = f"id,journal,title,year\n{line}\n"
    if title:
        assert cells(text)[1] == ["a", "Cell", title, "2020"]
    else:
        assert "row 2: a quotation mark" in refusal(text)


def test_rows_above_the_header_are_accounted_for():
    [notice] = parse("journal,title\nCell,Flies\njournal,title,year\nGut,Bees,2020\n").notices
    assert str(notice) == "file: what stands above the header in row 3 was left out."
