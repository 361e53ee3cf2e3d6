import gzip
import pickle
import re

import polars as pl
import pytest

from jatlas.errors import InputError, JatlasError
from jatlas.readers import find_files, read, read_all, reading
from jatlas.readers.records import NOT_READ
from tests.readers.helpers import contents, parse, refusal, write, zipped
from tests.readers.samples import RIS, WEB_OF_SCIENCE


def test_files_come_once_in_the_order_of_their_names_without_clutter(tmp_path):
    first, second = write(tmp_path, "z/a.ris", RIS), write(tmp_path, "b.ris", RIS)
    for name in ".hidden", "~$b.xlsx", "__MACOSX/b.ris", "download.json", ".git/config", "out/atlas.json", "out/x.csv":
        write(tmp_path, name, "x")
    (tmp_path / "z" / "loop").symlink_to(tmp_path)
    assert find_files([second, tmp_path, tmp_path / "z" / ".." / "b.ris"]) == [first, second]


@pytest.mark.parametrize("name", ["pubmed.xml.gz.part", "download-incomplete.json", "download-1.part/page"])
def test_an_unfinished_download_is_refused(tmp_path, name):
    write(tmp_path, "a.ris", RIS), write(tmp_path, name, "{}")
    with pytest.raises(InputError, match="Start the same download again"):
        read_all(tmp_path)


def test_an_absent_file_and_a_folder_without_data_are_errors(tmp_path):
    with pytest.raises(InputError, match="no such file"):
        read(tmp_path / "absent.csv")
    with pytest.raises(InputError, match="holds no files"):
        read(tmp_path)
    write(tmp_path, "README", "Nothing yet.")
    with pytest.raises(InputError, match="no file that jatlas can use"):
        read(tmp_path)


def test_a_foreign_file_is_reported_in_a_folder_and_refused_by_name(tmp_path, caplog):
    readme = write(tmp_path, "README.md", '# Search\n\n"Flies, bees\nThe columns are\njournal,editor\n')
    write(tmp_path, "a.ris", RIS)
    passed, _ = read_all(tmp_path)
    assert (passed.format, passed.found, len(passed.skipped)) == (NOT_READ, 0, 1)
    assert f"Not read: {readme}" in caplog.text
    assert "skipped 1 of 2 records, such as one that names no journal, only a book or a site (line 20)" in caplog.text
    with pytest.raises(InputError, match=r"README\.md: this is no export"):
        read_all([tmp_path, readme])


def test_a_damaged_file_is_an_error_even_in_an_archive_in_a_folder(tmp_path):
    write(tmp_path, "a.ris", RIS), write(tmp_path, "more.zip", zipped({"cut.txt": WEB_OF_SCIENCE[:300]}))
    with pytest.raises(InputError, match=r"more\.zip/cut\.txt, line"):
        read_all(tmp_path)


def test_archives_may_hold_gzip_and_other_archives(tmp_path):
    members = {
        "x/b.gz": gzip.compress(RIS.encode()),
        "c.zip": zipped({"d": RIS}),
        "__MACOSX/._b": "x",
        "a.pdf": "%PDF-1",
    }
    found = read(write(tmp_path, "all.zip", zipped(members)))
    assert [(records.file.partition("all.zip/")[2], records.format) for records in found] == [
        ("a.pdf", NOT_READ),
        ("x/b.gz", "RIS"),
        ("c.zip/d", "RIS"),
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "it is empty"),
        (b"\xef\xbb\xbf \r\n", "it is empty"),
        (gzip.compress(RIS.encode())[:-9], "cut off or damaged"),
        (zipped({"a": RIS})[:-30], "cut off or damaged"),
        (b"PAR1 and no more", "cut off or damaged"),
        (RIS.encode("utf-16")[:-1], "cut off or damaged"),
        (WEB_OF_SCIENCE * 9 + "\0" * 99, "line 370: the text holds a zero byte"),
        (b"\xd0\xcf\x11\xe0 and no more", "not a workbook"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "neither text nor"),
        ("<!DOCTYPE html><html>Please log in</html>", "a web page"),
        ("<eSearchResult><ERROR>No</ERROR></eSearchResult>", "not PubMed's records"),
        ('{"error": "rate limit"}', "neither works from OpenAlex or Crossref"),
        (zipped({"[Content_Types].xml": "", "word/document.xml": ""}), "Word"),
    ],
    ids=lambda value: ascii(value)[:14],
)
def test_empty_damaged_and_foreign_files_are_named_for_what_they_are(content, message):
    assert message in refusal(content)


def test_tasks_and_results_survive_the_trip_to_a_worker_elsewhere(tmp_path, monkeypatch):
    class Elsewhere:
        def map(self, work, tasks, description, most):
            monkeypatch.chdir(tmp_path / "other")
            work, tasks = pickle.loads(pickle.dumps((work, tasks)))
            return pickle.loads(pickle.dumps([work(task) for task in tasks]))

    write(tmp_path, "a.ris", RIS), write(tmp_path, "other/b.ris", "")
    monkeypatch.chdir(tmp_path)
    [here], [there] = read("a.ris"), read_all("a.ris", workers=Elsewhere())
    assert (there.file, contents(there)) == ("a.ris", contents(here))


@pytest.mark.parametrize("name", ["é", "Umeå", "O’Brien", "Liège", "Þórður", "ÅÄÖ"])
def test_one_short_western_name_is_not_taken_for_another_alphabet(name):
    assert parse(f"journal,editor\nCell,{name}\n".encode("cp1252")).seats["name"][0] == name


@pytest.mark.parametrize("given", [{"journal": ["Cell"]}, [{"journal": "Cell"}], 7, None])
def test_what_is_no_table_gets_a_remedy(given):
    with pytest.raises(JatlasError, match="Give a file, a folder, a Polars or pandas data frame"):
        read_all(given)


@pytest.mark.parametrize("year", ["2020", "soon"])
def test_files_of_web_of_science_that_are_read_together_give_what_each_gives_alone(tmp_path, monkeypatch, year):
    monkeypatch.setattr(reading, "cores", lambda: 1)
    head, record = re.match(r"(?s)(.*?\n)(PT .*\nER\n)", WEB_OF_SCIENCE).groups()
    nameless = "PT J\nAU Olm, P\nTI Moss\nCR Varn T, 2004, NAT GENET, V36, P431\nZ9 4\nER\n"
    bare = f"PT J\nSO GUT\nPY {year}\nZ9 7\nXX Ferns that grow on wet walls\nER\n"
    texts = [record + nameless + record + "EF\n", "EF\n", nameless + bare, record + "EF\n", nameless * 2 + record]
    paths = [write(tmp_path, f"{number}.txt", head + text) for number, text in enumerate(texts)]
    paths.append(write(tmp_path, "9.txt", (head + record.replace("\nTI ", "\nTI Café ")).encode("cp1252", "replace")))

    def told(records):
        return records.file, contents(records), records.unused, list(map(str, records.notices))

    together = read_all(tmp_path)
    assert list(map(told, together)) == [told(read(path)[0]) for path in paths]
    assert [(records.found, len(records.skipped)) for records in together[:3]] == [(3, 1), (0, 0), (2, 1)]


def test_a_terminals_colour_codes_are_no_part_of_the_text():
    coloured = WEB_OF_SCIENCE.replace("\nTI ", "\nTI \x1b[1;31m").replace("\nER", "\x1b[0m\nER")
    assert contents(parse(coloured)) == contents(parse(WEB_OF_SCIENCE))
    [records] = read_all(pl.DataFrame({"journal": ["\x1b[1mGut\x1b[0m"], "abstract": ["Moss"]}))
    assert records.articles["journal"].to_list() == ["Gut"]


@pytest.mark.parametrize(
    ("sizes", "runs"), [([1, 1], [1, 1]), ([9, 3, 3, 3], [1, 3]), ([1, 1, 1, 9], [3, 1]), ([1] * 20, [8, 8, 4])]
)
def test_files_of_web_of_science_are_shared_among_the_cores_by_their_size(tmp_path, monkeypatch, sizes, runs):
    monkeypatch.setattr(reading, "cores", lambda: 2)
    paths = [write(tmp_path, f"{number}.txt", WEB_OF_SCIENCE * size) for number, size in enumerate(sizes)]
    assert list(map(len, reading._runs([reading._Task(path, path, None, True) for path in paths]))) == runs
