import csv
import io
import json
import re
import subprocess
import sys

import pytest

from jatlas.cli import main
from tests.field import JOURNALS, TOPIC_OF


@pytest.fixture
def run(capfd, field, monkeypatch):
    monkeypatch.chdir(field)

    def command(*arguments, status=0):
        with pytest.raises(SystemExit) as stopped:
            main([str(argument) for argument in arguments])
        printed = capfd.readouterr()
        assert stopped.value.code == status, printed.err
        return printed

    return command


@pytest.fixture(scope="module")
def out(field_atlas, tmp_path_factory):
    return field_atlas.save(tmp_path_factory.mktemp("out")).parent


def test_build_ends_by_naming_the_report_and_keeps_notices_apart(run, tmp_path):
    printed = run("build", "exports", "--editors", "boards.csv", "--shuffles", 0, "-o", tmp_path)
    assert printed.out.splitlines()[-1].endswith(str(tmp_path / "report.html"))
    assert "Left out usage" in printed.err
    assert "Left out" not in printed.out
    with (tmp_path / "journals.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    assert sorted(row["journal"] for row in rows) == sorted(JOURNALS)
    assert {"abbreviation", "issns", "articles", "community", "x", "y"} <= set(rows[0])


def test_inspect_gives_each_file_as_json(run):
    files = json.loads(run("inspect", "exports", "boards.csv", "--format", "json").out)
    assert sorted((file["records"], file["skipped"]) for file in files) == [(144, 0), (240, 0), (300, 0)]
    assert "cocitation" in run("inspect", "exports").out


@pytest.mark.parametrize(
    ("arguments", "columns"),
    [
        (["related", "Pulse"], ["journal", "rank", "related", "score"]),
        (["related"], ["journal", "rank", "related", "score"]),
        (["related", "Pulse", "--layer", "usage", "--layer", "fused"], ["journal", "rank", "related", "score"]),
        (["catalog", "--subjects", "subjects.csv"], ["journal", "rank", "subject", "confidence"]),
        (["suggest", "--text", "coronary stents"], ["id", "rank", "journal", "score"]),
        (["evaluate", "--subjects", "subjects.csv"], ["layer", "journals", "p_at_5"]),
        (["evaluate", "--against", "usage"], ["more_than", "journals"]),
        (["portfolio", "exports"], ["community", "label", "publications"]),
    ],
)
def test_every_format_gives_the_same_table(run, out, arguments, columns):
    command = arguments[0], out, *arguments[1:]
    as_json = json.loads(run(*command, "--format", "json").out)
    as_csv = list(csv.DictReader(io.StringIO(run(*command, "--format", "csv").out)))
    assert list(as_json[0])[: len(columns)] == list(as_csv[0])[: len(columns)] == columns
    assert [str(row[columns[0]]) for row in as_json] == [row[columns[0]] for row in as_csv]
    assert run(*command).out.count("\n") > 3


def test_related_shows_the_list_and_the_evidence(run, out):
    text = run("related", out, "Pulse", "-n", 5).out
    assert all(journal in text for journal, topic in TOPIC_OF.items() if topic == "Cardiology")
    assert text.count("cited together by") == 3
    assert run("related", out, "Pulse", "-n", 5, "--explain").out.count("cited together by") == 5


def test_the_catalogue_fits_a_screen(run, out, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    printed = run("catalog", out, "--subjects", "subjects.csv")
    assert printed.out.startswith("Journals: 1 uncatalogued, 18 catalogued.\n\nTiny Bulletin (uncatalogued, little")
    assert max(map(len, printed.out.splitlines())) <= 80
    assert "gives subjects to 18 of the atlas's 19 journals. That is too few" in printed.err


def test_a_portfolio_begins_with_how_much_was_placed(run, out):
    assert run("portfolio", out, "articles.csv").out.startswith("Placed: 542 of 542 publications.")


def test_a_list_of_journals_among_the_inputs_asks_for_its_option(run, tmp_path):
    printed = run("build", "boards.csv", "journals.csv", "-o", tmp_path)
    assert "If it lists the journals to map, give it with --journals" in printed.err


def test_two_periods_of_an_unchanged_field_are_steady(run, tmp_path):
    periods = "2006-2012", "2013-2020"
    for years in periods:
        run("build", "exports", "--years", years, "--shuffles", 0, "-o", tmp_path / years)
    folders = (tmp_path / years for years in periods)
    rows = json.loads(run("compare", *folders, "--format", "json", "--html", tmp_path / "page.html").out)
    assert {row["status"] for row in rows} == {"steady"}
    assert (tmp_path / "page.html").read_text("utf-8").startswith("<!")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["build", "nowhere.txt", "-o", "unwritten"], "nowhere.txt: there is no such file"),
        (["build", "-o", "unwritten"], "There is no input"),
        (["build", "--layer", "boards.csv", "-o", "unwritten"], "--layer boards=boards.csv"),
        (["build", "exports", "-o", "."], "journals.csv"),
        (["build", "exports", "-o", "exports"], "holds your input"),
        (["related", "exports"], "not an atlas"),
        (["evaluate", "exports"], "either --subjects FILE or --against LAYER"),
    ],
)
def test_a_mistake_gives_status_2_and_a_message(run, field, arguments, message):
    printed = run(*arguments, status=2)
    assert message in printed.err
    assert not printed.out
    assert not (field / "unwritten").exists()


@pytest.mark.parametrize(
    ("command", "usage"),
    [("build", "[INPUT...] -o DIR"), ("app", "[FOLDER]"), ("fetch related", "[INPUT...] -o DIR"), ("", "")],
)
def test_help_has_no_python_types_and_is_not_cut_short(run, command, usage):
    text = run(*command.split(), "--help").out
    assert " ".join(f"Usage: jatlas {command} {usage} [OPTIONS]".split()) in text
    assert not re.search(r"<(list|path|str)|[a-z]\.\.\.", text)


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [(["--help"], {"numpy", "polars"}), (["related", "{out}", "Tiny Bulletin"], {"igraph", "httpx"})],
)
def test_quick_commands_load_no_heavy_library(out, arguments, unwanted):
    program = "import atexit, sys, jatlas.cli; atexit.register(lambda: print(*sys.modules)); jatlas.cli.main()"
    command = [sys.executable, "-c", program, *(argument.format(out=out) for argument in arguments)]
    loaded = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout.splitlines()[-1].split()
    assert "typer" in loaded
    assert not {"numba", "matplotlib", *unwanted} & set(loaded)
