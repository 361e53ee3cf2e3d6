import io
import zipfile

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from jatlas.errors import InputError
from jatlas.matrices import blocks
from jatlas.readers import files_read, read_all
from tests.readers.helpers import links, one, parse, refusal, write
from tests.readers.samples import PAJEK, VOSVIEWER_JSON

MAP = "id\tlabel\tx\n1\tA\t0.1\n2\tB\t0.2\n7\tC\t0.3\n"
NETWORK = "1\t2\t0.5\n2\t7\t3\n"


@pytest.mark.parametrize(
    "text",
    [
        ",A,B,C\nA,0,0.5,0\nB,0.5,0,3\nC,0,3,0\n",
        "A,B,C\nA,0,0.5,0\nB,0.5,0,3\nC,0,3,0\n",
        "journal,C,A,B\nB,3,0.5,0\nA,0,0,0.5\nC,0,0,3\n",
        ",A,B,C\nA,,0.5,0\nB,,,3\nC,,,\n",
        '"","A","B","C"\n"A",NA,NA,NA\n"B",0.5,NA,NA\n"C",0,3,NA\n',
        ",A,B,C\nA,-,0.5,0\nB,0.5,-,3\nC,0,3,-\n",
        ",A,B,C\nA,0\nB,0.5,0\nC,0,3,0\n",
        ",A,B,C,Total\nA,0,50%,0,0.5\nB,50%,0,3,3.5\nC,0,3,0,3\nTotal,0.5,3.5,3,7\n",
        "source,target,weight\nA,B,0.5\nC,B,3\n",
        "source,target,weight\nA,B,0.5\nB,A,0.5\nC,B,3\nB,C,3\n",
        "citing_journal,cited_journal,count\nA,B,0.5\nC,B,1\nB,C,2\n",
        '*Vertices 3\n1 "A"\n2 "B"\n3 "C"\n*Matrix\n0 0.5 0\n0.5 0 3\n0 3 0\n',
        '*Vertices 3\n1 "A"\n2 "B"\n3 "C"\n*Arcs\n1 2 0.5\n2 3 1\n3 2 2\n*Edges\n',
    ],
)
def test_every_form_of_one_network_reads_alike(text):
    assert links(parse(text, name="x.csv")) == {"AB": 0.5, "BC": 3}


@given(st.lists(st.floats(0, 1e6), min_size=9, max_size=9), st.permutations(range(3)), st.permutations(range(3)))
def test_a_matrix_keeps_every_digit_in_any_order(numbers, rows, columns):
    half = np.reshape(numbers, (3, 3))
    matrix = half + half.T
    lines = [["", *("ABC"[b] for b in columns)], *(["ABC"[a], *map(str, matrix[a, columns])] for a in rows)]
    assert (parse("\n".join(map(",".join, lines))).network.matrix.toarray() == matrix).all()


def test_directed_counts_are_added_to_their_transpose_with_a_notice():
    records = parse(",A,B\nA,5,1\nB,2,0\n")
    assert links(records) == {"AA": 10, "AB": 3}
    assert "directions were added up" in str(records.notices[0])


def test_the_gaps_of_a_pivot_table_are_zeros_with_a_notice():
    records = parse(",A,B,C\nA,,2,\nB,2,,3\nC,,3,\n")
    assert links(records) == {"AB": 2, "BC": 3}
    assert "2 empty cells" in str(records.notices[0])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (",A,B\nA,1,NaN\nB,0.5,1\n", 'row 2, column "B": "NaN" is not a number'),
        (",A,B\nA,1,0.5\nB,inf,1\n", 'row 3, column "A": "inf" is not a number'),
        (",A,B\nA,1,-0.5\nB,0.5,1\n", 'row 2, column "B": "-0.5" is negative'),
        (",A,B,C\nA,1,0.5,\nB,0.5,1,0.2\nC,,0.2,1\n", 'row 2, column "C": the cell is empty'),
        (",A,B,C\nA,1,0,0\nB,0,1,0\nD,0,0,1\n", 'only in the rows: "D"; only in the columns: "C"'),
        (",A,B,C\nA,1,0.5,NA\nB,0.5,1,0.2\nC,NA,0.2,1\n", 'row 2, column "C": the cell is empty'),
        (",A,B,\nA,1,0.8,0.2\nB,0.8,1,0.4\n,0.2,0.4,1\n", "row 4: it has no label"),
        (",A,B\nA,1,0,7\nB,0,1\n", "row 2: it has 3 values for 2 columns. Delete"),
        (",A,B\nX,1,0\nY,0,1\n", "different labels"),
        (",A,B\nA,1,0\nB,0,1\nB,0,1\n", 'two rows have the label "b"'),
        (",A,B,C\nA,1,0,0\nB,0,1,0\nC,0,0", "row 4: it has 2 values for 3 columns"),
        (";A;B\nA;12;2.910\nB;7;30\n", "decimal mark or a thousands separator"),
        (";A;B\nA;0,5;0.25\nB;0,5;1\n", 'column "B": "0.25" has another decimal mark'),
        ("0.5,0.1,0.2\n0.1,0.7,0.3\n0.2,0.3,0.9\n", "labels"),
        ("source,target,weight\nA,B,\n", "row 2: a link needs two journals and a strength"),
        ("source,target,cosine\nA,B,0.5\n", 'Rename it to "weight"'),
        (PAJEK + "1 9\n", "line 9: a link names a node that is not in the list"),
        (PAJEK.partition("3 C")[0], "line 2: it announces 3 vertices and labels 2"),
        (PAJEK.replace("Vertices 3", "Vertices 3 1"), "two-mode"),
        (VOSVIEWER_JSON.replace("0.5", "-1"), "link 1"),
    ],
)
def test_a_faulty_network_is_refused_with_the_place(text, message):
    assert message in refusal(text, "layer")


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("B;9;1.234;2\nA;1.234;9;0,5\nC;2;0,5;9", [[9, 1234, 0.5], [1234, 9, 2], [0.5, 2, 9]]),
        ("C;2;0.5;9\nB;9\nA;1.234;9", "row 3: it has 1 values for 3 columns"),
        ("B;9\nA;1.234;9\nC;2;0.5;9", [[9, 1.234, 0.5], [1.234, 9, 2], [0.5, 2, 9]]),
        ("B;1;3;0\nA;1;1;0\nC;5;0;1", [[2, 4, 0], [4, 2, 5], [0, 5, 2]]),
        ("B;9;0,5;2\nA;0,5;9;3\nC;0.5;0.5;9", 'row 4, column "B": "0.5" has another decimal mark'),
        ("B;9;1;2\nA;1;9;3\nC;2;x;9", 'row 4, column "A": "x" is not a number'),
    ],
)
def test_a_matrix_is_read_row_by_row_as_it_is_whole(monkeypatch, rows, expected):
    monkeypatch.setattr(blocks, "BLOCK_ENTRIES", 1)
    if isinstance(expected, str):
        assert expected in refusal(f";B;A;C\n{rows}\n", "layer")
    else:
        assert parse(f";B;A;C\n{rows}\n", "layer").network.matrix.toarray().tolist() == expected


def test_a_matrix_in_parquet_is_read_row_by_row_with_its_labels_last(monkeypatch):
    monkeypatch.setattr(blocks, "BLOCK_ENTRIES", 1)
    file = io.BytesIO()
    columns = {"b": [1, 0.5, 1e-9], "C": [0.5, 1, 3], "A": [1e-9, 3, 1], "__index_level_0__": ["b", "C", "A"]}
    pl.DataFrame(columns, strict=False).write_parquet(file)
    network = parse(file.getvalue(), "layer").network
    assert network.labels == ("A", "b", "C")
    assert network.matrix.toarray().tolist() == [[1, 1e-9, 3], [1e-9, 1, 0.5], [3, 0.5, 1]]


def test_pajek_and_vosviewer_json():
    assert links(parse(PAJEK)) == {"AB": 1e-9, "BC": 1}
    records = parse(VOSVIEWER_JSON)
    assert (records.network.labels, links(records)) == (("A", "B", "C"), {"AB": 1.5})


def test_either_vosviewer_file_finds_its_partner_among_other_pairs(tmp_path):
    pair = [write(tmp_path, "x-map.txt", MAP), write(tmp_path, "x-network.txt", NETWORK)]
    write(tmp_path, "y-map.txt", MAP), write(tmp_path, "y-network.txt", "1\t2\t9\n")
    for path in pair:
        assert links(one(path)) == {"AB": 0.5, "BC": 3}
        assert files_read(path) == pair
    assert [links(records) for records in read_all(tmp_path) if records.network] == [{"AB": 0.5, "BC": 3}, {"AB": 9}]


def test_a_vosviewer_pair_is_found_in_an_archive(tmp_path):
    with zipfile.ZipFile(tmp_path / "pair.zip", "w") as archive:
        archive.writestr("journals.txt", MAP), archive.writestr("cocited.txt", NETWORK)
    assert [links(records) for records in read_all(tmp_path / "pair.zip") if records.network] == [{"AB": 0.5, "BC": 3}]


def test_half_a_pair_asks_for_the_other(tmp_path):
    with pytest.raises(InputError, match="needs its map file"):
        one(write(tmp_path, "network.txt", NETWORK))


def test_real_networks(data):
    networks = [records.network for records in read_all(data / "networks") if records.network]
    assert [len(network) for network in networks] == [5_000, 232, 232, 1_213, 47]
    _, pair, document, _, statistics = networks
    off_diagonal = ~np.eye(232, dtype=bool)
    assert (pair.matrix.toarray() == document.matrix.toarray())[off_diagonal].all()
    assert statistics.matrix[statistics.index["AmS"], statistics.index["AoS"]] == 2 + 9


def test_an_ampersand_in_a_pajek_label_stays():
    records = parse('*Vertices 2\n1 "Law&regulation"\n2 "R&#38;D"\n*Edges\n1 2\n')
    assert records.network.labels == ("Law&regulation", "R&D")


def test_links_lose_the_markup_of_a_web_page():
    assert parse("source,target\n<b>Cell</b>&nbsp;,Gut\n").network.labels == ("Cell", "Gut")
