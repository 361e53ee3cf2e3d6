"""Skipping the baseline files that some years do not need."""

import random
from dataclasses import replace

import pytest

import jatlas
from jatlas import JatlasError, Watch
from jatlas.corpus.stacking import current_records, stacked
from jatlas.fetch.bulk_server import BulkServer
from jatlas.readers import read_all
from tests.fetch.helpers import GENETICS
from tests.fetch.standins.server import ALWAYS, Reply
from tests.fetch.standins.world import JOURNALS, Paper


def baseline_of(*years):
    """A file of ten papers for each year. The PMIDs of file 1 are 1000, 1100 and so on."""
    return [[Paper(1000 * n + 100 * i, GENETICS, year) for i in range(10)] for n, year in enumerate(years, 1)]


def serve(services, baseline, updates=()):
    """PubMed's search knows the records as they are after the updates."""
    services.nlm.issue(26, baseline)
    now = {paper.number: paper for papers in baseline for paper in papers}
    for papers, deleted in updates:
        services.nlm.update(papers, deleted)
        now = {pmid: paper for pmid, paper in (now | {p.number: p for p in papers}).items() if pmid not in deleted}
    services.eutils.load([paper.pubmed for paper in now.values()])
    return now


def numbers(folder, years="2024-2026"):
    return [int(file.name[9:13]) for file in jatlas.fetch_pubmed(folder, bulk=True, years=years).files]


def test_only_files_with_those_years_are_fetched_and_all_updates(services, out):
    baseline = baseline_of(1980, 1990, 2000, 2010, 2015, 2020, 2023, 2024, 2025, 2025)
    baseline[2][5] = replace(baseline[2][5], year=2024)  # It waited long for its issue.
    serve(services, baseline, [([replace(baseline[0][5], title="Revised")], [])])
    # File 7 ends within the margin of file 8.
    assert numbers(out) == services.nlm.fetched() == [3, 7, 8, 9, 10, 11]
    services.eutils.calls.clear()
    assert (numbers(out), services.eutils.calls) == ([3, 7, 8, 9, 10, 11], [])
    assert numbers(out, 1980) == [1, 2, 3, 7, 8, 9, 10, 11]
    assert numbers(out, None) == list(range(1, 12))


@pytest.mark.parametrize(("years", "is_told"), [("2024-2025", False), ("2000-2025", True), (None, True)])
def test_a_build_of_further_years_is_told_that_files_were_skipped(services, out, years, is_told):
    baseline = baseline_of(2000, 2010, 2024, 2025)
    serve(services, [*baseline[:3], [replace(paper, journal=JOURNALS[1]) for paper in baseline[3]]])
    assert 1 not in numbers(out)
    atlas = jatlas.build(out, years=years, min_articles=1, shuffles=0)
    assert ("unfetched_years" in {notice.kind for notice in atlas.notices}) == is_told


@pytest.mark.parametrize("seed", range(4))
def test_those_years_are_as_in_pubmed_whatever_the_updates_do(services, out, seed):
    draw = random.Random(seed)
    baseline = baseline_of(*range(2010, 2026))
    for papers in draw.sample(baseline, 2):
        papers[:2] = papers[1], replace(papers[0], year=2025)  # The lowest PMID is not the first.
    papers, updates = [paper for file in baseline for paper in file], []
    for _ in range(3):
        chosen = [*draw.sample(papers[:-20], 2), *draw.sample([paper for paper in papers if paper.year > 2023], 4)]
        revised = [replace(p, year=2000 if p.year > 2023 else 2024, title=f"Moved {len(updates)}") for p in chosen]
        updates.append((revised[1:4], [chosen[4].number]))
    serve(services, baseline, updates[:1])
    numbers(out)
    now = serve(services, baseline, updates)
    assert len(numbers(out)) < 19
    records = current_records(stacked(read_all(out)))[0]
    found = {row for row in records["pmid", "year", "title"].rows() if row[1] > 2023}
    assert found == {(paper.number, paper.year, paper.title) for paper in now.values() if paper.year > 2023}


def test_a_book_of_those_years_needs_no_file(services, out):
    papers = serve(services, baseline_of(1980, 1990, 2025))
    book = replace(Paper(1550, GENETICS, 2025).pubmed, xml="<PubmedBookArticle/>")
    services.eutils.load([book, *(paper.pubmed for paper in papers.values())])
    assert 1 not in numbers(out)


@pytest.mark.parametrize("count", [0, 1, 39_000_000], ids=["nothing", "one end of the range", "the range ignored"])
def test_no_file_is_skipped_on_a_count_that_cannot_be_right(services, out, count):
    serve(services, baseline_of(2025, 1990, 2000, 2025))
    services.eutils.fail(Reply(f"<eSearchResult><Count>{count}</Count></eSearchResult>"), times=ALWAYS)
    with Watch() as watch:
        assert numbers(out) == [1, 2, 3, 4]
    assert watch.notices[0].kind == "years_not_told"


def test_no_file_is_skipped_in_a_baseline_of_another_order(services, out):
    first, second, third, fourth, fifth = baseline_of(1980, 1990, 2025, 2000, 2010)
    serve(services, [first, second, fifth, third, fourth])
    assert numbers(out) == [1, 2, 3, 4, 5]


def test_without_the_search_nothing_is_guessed(services, out):
    serve(services, baseline_of(1980, 2025))
    services.eutils.fail(Reply("Down", 503), times=ALWAYS)
    with pytest.raises(JatlasError, match="Without `years`, all are fetched"):
        numbers(out)
    assert list(out.iterdir()) == []


@pytest.mark.parametrize("takes_ranges", [True, False])
def test_the_first_pmid_of_a_real_file(services, data, takes_ranges):
    services.nlm.issue(20, [[]])
    services.nlm.takes_ranges = takes_ranges
    services.nlm.put("baseline/pubmed20n0001.xml.gz", (data / "pubmed/pubmed20n0014.xml.gz").read_bytes())
    with BulkServer() as server:
        assert server.first_pmid(server.offer()[0]) == 399296


def test_the_records_of_real_files_are_counted(services, data, out):
    services.nlm.issue(21, [[]])
    services.nlm.put("updatefiles/pubmed21n0002.xml.gz", (data / "pubmed/pubmed21n1298.xml.gz").read_bytes())
    assert jatlas.fetch_pubmed(out, bulk=True).records == 20_788
