import pytest

from jatlas.cli import main
from tests.fetch.helpers import is_page, numbers
from tests.fetch.standins import openalex, world


@pytest.fixture
def run(capsys):
    def run(*arguments):
        with pytest.raises(SystemExit) as end:
            main(["fetch", *map(str, arguments)])
        return end.value.code, *capsys.readouterr()

    return run


@pytest.mark.parametrize("command", ["pubmed", "openalex", "crossref"])
def test_a_list_and_a_title_give_the_files_on_standard_output(run, papers, tmp_path, out, command):
    (listed := tmp_path / "list.txt").write_text(f"Genetics\n{world.JOURNALS[1].issn}\n")
    status, printed, _ = run(command, "--journals", listed, "--journals", "Blood", "--years", "2019-2020", "-o", out)
    assert (status, printed.splitlines()) == (0, [str(file) for file in out.glob("*.gz")])
    assert numbers(out) == [paper.number for paper in papers if paper.year >= 2019 and paper.journal.number <= 3]


def test_three_downloads_in_one_folder(run, services, out):
    services.load_world(["Genetics", "Blood"], [2020])
    commands = [["pubmed", "--query", "ta"], ["related", out], ["subjects"]]
    assert [run(*command, "-o", out)[0] for command in commands] == [0, 0, 0]
    names = {"pubmed.xml.gz", "pubmed-related.parquet", "nlm-subjects.tsv", "download.json"}
    assert {file.name for file in out.iterdir()} == names


@pytest.mark.usefixtures("papers")
def test_an_unfinished_download_ends_with_status_2(run, services, out):
    services.openalex.fail(openalex.BUDGET_SPENT, is_page)
    status, printed, said = run("openalex", "--journals", "Genetics", "--years", "2020", "-o", out)
    assert (status, printed) == (2, "")
    assert "8 of 8 works are missing" in " ".join(said.split())


def test_bulk_prints_only_the_new_files(run, services, papers, out):
    services.nlm.issue(26, [papers[:100]], [papers[100:200]])
    assert run("pubmed", "--bulk", "-o", out)[1].splitlines() == sorted(map(str, out.glob("*.gz")))
    assert run("pubmed", "--bulk", "-o", out)[:2] == (0, "")
    services.nlm.update(papers[200:])
    status, printed, said = run("pubmed", "--bulk", "--years", "2020", "-o", out)
    assert (status, printed) == (0, f"{out / 'pubmed26n0003.xml.gz'}\n")
    assert "`jatlas update`" in said


@pytest.mark.usefixtures("papers")
def test_ids_and_samples_print_their_tables(run, tmp_path, out):
    (listed := tmp_path / "funded.txt").write_text("1\n10.5555/absent\n")
    status, printed, said = run("pubmed", "--ids", listed, "--ids", "10.5555/p2", "-o", out)
    assert (status, printed.splitlines()) == (0, [str(out / "pubmed.xml.gz"), str(out / "pubmed-ids-to-check.csv")])
    assert "Not in PubMed, 1 of 3 entries: 10.5555/absent." in said
    printed = run("openalex", "--journals", "S1", "--years", "2020", "--sample", 3, "--seed", 5, "-o", out)[1]
    assert printed.splitlines() == [str(out / "openalex.jsonl.gz"), str(out / "openalex-journals.csv")]
    assert len(numbers(out)) == 5
