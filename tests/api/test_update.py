"""An update gives what a build of all the files would, and keeps the map as its readers know it."""

import gzip
import io
import os
import random
import shutil
import sys
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
import polars as pl
import pytest
from polars.testing import assert_frame_equal

import jatlas
from jatlas.cli import main
from jatlas.matrices import blocks
from jatlas.pipeline import updating
from jatlas.readers import reading
from tests.field import TOPICS, Field
from tests.storage.samples import assert_same, snapshot, written_text

QUICK = {"shuffles": 0}


@pytest.fixture(scope="module")
def rows(field):
    return pl.read_csv(field / "articles.csv")


@pytest.fixture(scope="module")
def first(field, rows, tmp_path_factory):
    """An atlas without the year 2020, from files that are then deleted."""
    folder = tmp_path_factory.mktemp("first")
    shutil.copytree(field, given := folder / "given")
    rows.filter(pl.col("year") < 2020).write_csv(given / "articles.csv")
    pl.read_csv(field / "views.tsv", separator="\t").head(800).write_csv(given / "views.tsv", separator="\t")
    tables = {"editors": given / "boards.csv", "usage": given / "views.tsv", "citations": given / "citations.csv"}
    atlas = jatlas.build(given / "articles.csv", **tables, **QUICK)
    atlas.rename({2: "Mine"}).save(folder / "atlas")
    shutil.rmtree(given)
    return folder / "atlas"


@pytest.fixture
def atlas(first, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Path(shutil.copytree(first, "atlas"))


def new_journal(name, topic):
    return pl.DataFrame(Field(random.Random(name)).articles(name, topic)).drop("cited_journals")


def pubmed(name, *records, deleted=()):
    """Each record is a PMID, a journal and a title."""
    articles = (
        f"<PubmedArticle><MedlineCitation><PMID>{pmid}</PMID><Article><Journal><Title>{journal}</Title></Journal>"
        f"<ArticleTitle>{title}</ArticleTitle></Article></MedlineCitation></PubmedArticle>"
        for pmid, journal, title in records
    )
    deletions = "".join(f"<DeleteCitation><PMID>{pmid}</PMID></DeleteCitation>" for pmid in deleted)
    Path(name).write_text(f"<PubmedArticleSet>{''.join(articles)}{deletions}</PubmedArticleSet>")
    return name


def told(atlas, kind):
    return str(next(notice for notice in atlas.notices if notice.kind == kind))


def titles(atlas):
    return dict(atlas._data.layered.corpus.articles["pmid", "title"].rows())


def test_the_layers_are_those_of_a_build_from_all_the_files(atlas, field, rows):
    later_views = pl.read_csv(field / "views.tsv", separator="\t").tail(400)
    updated = jatlas.update(atlas, rows.filter(year=2020), usage=later_views)
    tables = {"editors": field / "boards.csv", "usage": field / "views.tsv", "citations": field / "citations.csv"}
    whole = jatlas.build(field / "articles.csv", **tables, **QUICK)
    ours, theirs = jatlas.load(atlas)._data.layered, whole._data.layered
    for table in "journals", "articles", "people", "authorships", "seats", "sources", "citations":
        assert_same(getattr(ours.corpus, table), getattr(theirs.corpus, table))
    assert_same(ours.terms.counts, theirs.terms.counts)
    assert list(ours.layers) == list(theirs.layers)
    for name, layer in theirs.layers.items():
        np.testing.assert_allclose(ours.layers[name].network.matrix.toarray(), layer.network.matrix.toarray(), 1e-9)
    assert updated.audit.counts.equals(whole.audit.counts)
    assert updated.audit.balance["records"].sum() == updated.audit.files["records"].sum()
    text = rows["abstract"][0]
    assert updated.suggest(text)["journal"][0] == whole.suggest(text)["journal"][0]


def test_communities_keep_their_numbers_names_and_places(atlas, capsys):
    before = jatlas.load(atlas)
    smallest = before.journals.filter(community=3)["journal"][0]
    topic = next(topic for topic, (journals, _) in TOPICS.items() if smallest in journals)
    pl.concat(new_journal(f"Annals {letter}", topic) for letter in "AB").write_csv("more.csv")
    main_of(["update", "atlas", "more.csv"])
    after = jatlas.load(atlas)
    assert after.communities["journals"].to_list() == [6, 6, 8]
    assert after.communities["community", "label", "renamed"].equals(
        before.communities["community", "label", "renamed"]
    )
    both = before.journals.join(after.journals, "journal")
    assert both["community"].equals(both["community_right"], check_names=False)
    assert np.median(np.hypot(both["x"] - both["x_right"], both["y"] - both["y_right"])) < 0.01
    centres = after.journals.group_by("community").agg(pl.mean("x", "y")).sort("community").drop("community").to_numpy()
    for point in after.journals.filter(pl.col("journal").str.starts_with("Annals"))["x", "y"].to_numpy():
        assert np.hypot(*(centres - point).T).argmin() == 2
    assert after.changes.rows() == [("Annals A", "new", None, 3), ("Annals B", "new", None, 3)]
    assert pl.read_csv(atlas / "changes.csv")["journal"].to_list() == ["Annals A", "Annals B"]
    said = capsys.readouterr().err
    assert "New on the map: 2 journals (Annals A; Annals B)." in said
    assert "Lower --min-articles in a new `jatlas build`" in said


def test_a_journal_that_turns_to_another_field_is_named_as_moved(rows, tmp_path):
    jatlas.build(rows, layers="vocabulary", **QUICK).save(tmp_path)
    turned = pl.DataFrame(Field(random.Random(0)).articles("Pulse", "Economics", 300)).drop("cited_journals", "doi")
    updated = jatlas.update(tmp_path, turned)
    number = dict(updated.journals["journal", "community"].rows())
    assert updated.changes.rows() == [("Pulse", "moved", number["Cardiology"], number["Economics"])]


def test_records_that_add_nothing_move_no_journal(data, tmp_path):
    files = sorted((data / "archaeology").iterdir())
    jatlas.build(files[:10], layers="coupling,vocabulary", **QUICK).save(tmp_path / "atlas")
    jatlas.update(tmp_path / "atlas", files[10:])
    (again := tmp_path / "again.txt").write_bytes(gzip.decompress(files[0].read_bytes()))
    assert jatlas.update(tmp_path / "atlas", again).changes.is_empty()


def test_pubmeds_updates_revise_and_delete_whatever_their_files_are_called(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    base = [(1, "Moss", "Moss walls"), (2, "Fern", "Fern walls"), (3, "Fern", "Fern roofs"), (4, "Palm", "Palm roofs")]
    jatlas.build(pubmed("pubmed26n0002.xml", *base), min_articles=1, **QUICK).save("atlas")
    updated = jatlas.update("atlas", pubmed("a.xml", (1, "Moss", "Moss roofs"), (5, "Moss", "Wet walls"), deleted=[4]))
    expected = {1: "Moss roofs", 2: "Fern walls", 3: "Fern roofs", 5: "Wet walls"}
    assert titles(updated) == expected
    assert updated.changes.filter(change="gone")["journal"].to_list() == ["Palm"]
    assert "palm" not in updated._data.layered.terms.vocabulary["term"]
    # A file that NLM made before the atlas's own must not undo them. Nor may a name that recurs be taken for a repeat.
    late = pubmed("pubmed26n0001.xml", (2, "Fern", "Stale"), (4, "Palm", "Stale"))
    updated = jatlas.update("atlas", [late, pubmed("a.xml", (6, "Fern", "Dry walls"))])
    assert titles(updated) == expected | {6: "Dry walls"}
    assert sorted(updated.audit.files["file"]) == ["a.xml", "a.xml (1)", "pubmed26n0001.xml", "pubmed26n0002.xml"]


def test_files_that_the_atlas_has_are_not_read_again(tmp_path, monkeypatch, rows):
    (exports := tmp_path / "exports").mkdir()
    rows.head(500).write_csv(exports / "1.csv")
    jatlas.build(exports, layers="authors", **QUICK).save(tmp_path / "atlas")
    before, read, read_file = snapshot(tmp_path / "atlas"), [], reading._read_file
    monkeypatch.setattr(reading, "_read_file", lambda task: read.append(task[0].name) or read_file(task))
    jatlas.update(tmp_path / "atlas", exports)
    assert snapshot(tmp_path / "atlas") == before
    rows.tail(-500).write_csv(exports / "2.csv")
    assert len(jatlas.update(tmp_path / "atlas", exports).journals) == 18
    assert read == ["2.csv"]


def test_a_new_thesaurus_takes_the_place_of_the_earlier_one(atlas):
    def merging(name):
        return pl.DataFrame({"kind": "journal", "name": [name], "replacement": "Cardiology"})

    assert jatlas.update(atlas, thesaurus=merging("Pulse")).changes["change"].to_list() == ["gone"]
    changes = jatlas.update(atlas, thesaurus=merging("Heart Notes")).changes
    assert changes["journal", "change"].rows() == [("Pulse", "new"), ("Heart Notes", "gone")]


def test_a_matrix_that_is_kept_in_many_parts_comes_back_whole(tmp_path, monkeypatch):
    monkeypatch.setattr(blocks, "BLOCK_ENTRIES", 7)
    titles = [f"Journal {letter}" for letter in "ABCDEFGHIJKL"]
    values = np.corrcoef(np.random.default_rng(0).random((12, 30))).clip(0).round(3)
    jatlas.build(layer={"mine": jatlas.Network(titles, values)}, **QUICK).save(tmp_path)
    boards = pl.DataFrame({"journal": titles, "editor": ["Tilda Varn", "Per Olm", "Ines Dorr"] * 4})
    layer = jatlas.update(tmp_path, editors=boards)._data.layered.layers["mine"].network
    np.testing.assert_array_equal(layer.on(titles).matrix.toarray(), values)


def test_a_ready_made_layer_stays(tmp_path):
    jatlas.build_demo("economics").save(tmp_path)
    before = jatlas.load(tmp_path)
    links = pl.DataFrame({"source": before.journals["journal"][:20], "target": before.journals["journal"][1:21]})
    after = jatlas.update(tmp_path, layer={"mine": links.with_columns(weight=1.0)})
    assert after.layers == (*before.layers, "mine")
    files = snapshot(tmp_path)
    jatlas.update(tmp_path, layer={"mine": links.with_columns(weight=1.0)})
    assert snapshot(tmp_path) == files
    assert_same(
        after._data.layered.layers["authors"].network.matrix, before._data.layered.layers["authors"].network.matrix
    )


def test_a_new_baseline_takes_the_place_of_the_earlier_years_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    records = [(pmid, "Moss" if pmid % 2 else "Fern", f"Walls {pmid}") for pmid in range(1, 41)]
    jatlas.build([pubmed("pubmed26n0001.xml", *records[:20]), pubmed("pubmed26n0002.xml", *records[20:])]).save("atlas")
    daily = jatlas.update("atlas", pubmed("pubmed27n0003.xml", (1, "Moss", "Roofs"), (41, "Moss", "Roofs")))
    assert len(titles(daily)) == 41
    assert "repeat only 2%" in told(daily, "kept_baseline")
    baseline = pubmed("pubmed27n0001.xml", *records[:20]), pubmed("pubmed27n0002.xml", *records[20:-1])
    updated = jatlas.update("atlas", baseline)
    assert sorted(titles(updated)) == [*range(1, 40), 41]
    assert titles(updated)[1] == "Roofs"
    assert sorted(updated.audit.files["file"]) == [*baseline, "pubmed27n0003.xml"]
    assert told(updated, "updated").startswith("The atlas has 40 articles: 0 added, 39 renewed and 1 deleted.")
    assert titles(jatlas.update("atlas", sorted(Path().glob("*.xml")))) == titles(updated)


def test_a_small_file_whose_articles_are_gone_does_not_keep_the_old_baseline(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    records = [(pmid, "Moss" if pmid % 2 else "Fern", f"Walls {pmid}") for pmid in range(1, 81)]
    parts = records[:1], records[1:-1], records[-1:]
    jatlas.build([pubmed(f"pubmed26n000{n}.xml", *part) for n, part in enumerate(parts, 1)], **QUICK).save("atlas")
    assert sorted(titles(jatlas.update("atlas", pubmed("pubmed27n0001.xml", *records[2:-1])))) == [*range(3, 80)]


def test_a_file_that_nlm_issues_again_takes_the_place_of_its_namesake(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    records = [(pmid, "Moss" if pmid % 2 else "Fern", f"Walls {pmid}") for pmid in range(1, 21)]
    files = [
        pubmed("pubmed26n0001.xml", *records),
        pubmed("pubmed26n0002.xml", deleted=[1, 2]),
        pubmed("pubmed26n0003.xml", (3, "Moss", "Latest")),
    ]
    jatlas.build(files, **QUICK).save("atlas")
    updated = jatlas.update("atlas", pubmed("pubmed26n0002.xml", (3, "Moss", "Stale"), deleted=[1]))
    assert (sorted(titles(updated)), titles(updated)[3]) == ([*range(2, 21)], "Latest")
    assert sorted(updated.audit.files["file"]) == files


def test_nlms_checksums_beside_its_files_replace_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mirror").mkdir()
    records = [(pmid, "Moss" if pmid % 2 else "Fern", f"Walls {pmid}") for pmid in range(1, 21)]
    jatlas.build(pubmed("mirror/pubmed26n0001.xml", *records), **QUICK).save("atlas")
    Path("mirror/pubmed26n0001.xml.md5").write_text("MD5(pubmed26n0001.xml)= 0123456789abcdef0123456789abcdef\n")
    pubmed("mirror/pubmed26n0002.xml", (21, "Moss", "Roofs"))
    assert sorted(titles(jatlas.update("atlas", "mirror"))) == [*range(1, 22)]


def test_a_deletion_outlasts_the_baseline_that_it_came_with(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    records = [(pmid, "Moss" if pmid % 2 else "Fern", f"Walls {pmid}") for pmid in range(1, 21)]
    files = pubmed("a.xml", (99, "Moss", "Withdrawn")), pubmed("pubmed26n0001.xml", *records, deleted=[99])
    jatlas.build(files, **QUICK).save("atlas")
    for year in 27, 28:
        updated = jatlas.update("atlas", pubmed(f"pubmed{year}n0001.xml", *records))
        assert sorted(titles(updated)) == [*range(1, 21)]
        assert updated.audit.files["records"].sum() == 21


def test_a_log_in_an_archive_counts_once_when_it_is_given_again(atlas, field, tmp_path):
    with zipfile.ZipFile(log := tmp_path / "log.zip", "w") as archive:
        archive.write(field / "views.tsv", "logs/views.tsv")
    jatlas.update(atlas, usage=log)
    before = snapshot(atlas)
    jatlas.update(atlas, usage=log)
    assert snapshot(atlas) == before


def log_of(*days):
    """Each day, one reader views two journals."""
    views = [(f"s{day}", day and f"2024-03-{day:02} 10:00", journal) for day in days for journal in ("Moss", "Fern")]
    return pl.DataFrame(views, ["session", "time", "journal"], orient="row")


def viewed(atlas):
    return atlas.audit.counts.filter(what="views counted")["count"].item()


def test_days_that_a_later_log_repeats_count_once(tmp_path):
    rest_of_day = log_of(5).with_columns(session=pl.lit("late"), time=pl.lit("2024-03-05 18:00"))
    earlier, later = log_of(1, 2, 5), pl.concat([log_of(2, 3, 5, 6), rest_of_day])
    jatlas.build(usage=earlier, **QUICK).save(tmp_path / "atlas")
    updated = jatlas.update(tmp_path / "atlas", usage=later)
    assert viewed(updated) == viewed(jatlas.build(usage=[earlier, later], **QUICK)) == 12
    assert "overlapping_logs" not in {notice.kind for notice in updated.notices}


@pytest.mark.parametrize(
    ("earlier", "later", "doubtful"),
    [
        (log_of(1, 5), log_of(3, 6), []),
        (log_of(1, 5), log_of(6, None), [2]),
        (log_of(None), log_of(6, 7), [4]),
        (log_of(1, 5), log_of(5, 6).with_columns(pl.col("journal").replace("Moss", "Palm")), [2]),
        (log_of(1, 5), log_of(5, 6).with_columns(pl.col("session").replace("s5", "t5")), [2]),
        (log_of(5).with_columns(pmid=11), log_of(5).with_columns(pmid=12), [2]),
    ],
)
def test_other_views_count_and_are_told_of_where_they_may_be_repeats(tmp_path, earlier, later, doubtful):
    jatlas.build(usage=earlier, **QUICK).save(tmp_path / "atlas")
    updated = jatlas.update(tmp_path / "atlas", usage=later)
    assert viewed(updated) == len(earlier) + len(later)
    assert [notice.facts["count"] for notice in updated.notices if notice.kind == "overlapping_logs"] == doubtful


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems allow no such names.")
def test_a_name_that_is_not_unicode_is_refused_only_if_the_atlas_would_list_it(tmp_path):
    (folder := tmp_path / os.fsdecode(b"caf\xe9")).mkdir()
    (log := folder / "log.csv").write_text(log_of(1, 2).write_csv())
    jatlas.build(usage=log, **QUICK).save(atlas := tmp_path / "atlas")
    before = snapshot(atlas)
    jatlas.update(atlas, usage=log)
    assert snapshot(atlas) == before
    with pytest.raises(jatlas.JatlasError, match=r"f\?vrier.csv: this name is not valid Unicode"):
        jatlas.update(atlas, usage=log.rename(folder / os.fsdecode(b"f\xe9vrier.csv")))


def test_a_list_that_is_given_again_stays_beside_a_new_one(atlas):
    def lists(*others):
        return [pl.DataFrame({"journal": names}) for names in (["Pulse", "Cardiology"], others)]

    jatlas.update(atlas, journals=lists("Genetics"))
    mapped = jatlas.update(atlas, journals=lists("Economics")).journals["journal"]
    assert sorted(mapped) == ["Cardiology", "Economics", "Pulse"]


def test_losses_are_told_of_the_new_records_alone(rows, tmp_path):
    jatlas.build(rows.filter(pl.col("year") < 2020), years=(2000, 2019), layers="authors", **QUICK).save(tmp_path)
    updated = jatlas.update(tmp_path, rows.filter(year=2020).head(10))
    assert "Left out 10 of 10 records (100%): outside the years" in told(updated, "records_left_out")
    assert "jatlas.build()" in told(updated, "updated")
    assert "The map was updated" in (tmp_path / "report.html").read_text("utf-8")
    later = jatlas.update(tmp_path, new_journal("Annals", "Genetics").with_columns(year=2019))
    assert "records_left_out" not in {notice.kind for notice in later.notices}


@pytest.mark.parametrize(("given", "expected"), [(None, 5), (1, 1)])
def test_a_threshold_that_the_data_chose_is_chosen_again(rows, tmp_path, given, expected):
    is_first = pl.col("journal").is_first_distinct()
    jatlas.build(rows.filter(is_first), min_articles=given, layers="vocabulary", **QUICK).save(tmp_path)
    assert jatlas.load(tmp_path)._data.settings.min_articles == 1
    assert jatlas.update(tmp_path, rows.filter(~is_first))._data.settings.min_articles == expected


def test_a_table_counts_once_in_each_role(atlas, field):
    before = snapshot(atlas)
    jatlas.update(atlas, editors=field / "boards.csv", citations=field / "citations.csv")
    assert snapshot(atlas) == before
    Path("more").mkdir()
    new_journal("Annals", "Genetics").write_csv("more/annals.csv")
    Path("more/list.csv").write_text("journal,budget\nPulse,1\nCardiology,2\nAnnals,3\n")
    assert len(jatlas.update(atlas, "more").journals) == 19
    assert len(jatlas.update(atlas, "more", journals="more/list.csv").journals) == 3
    assert "not read" not in jatlas.load(atlas).audit.files["format"]
    before = snapshot(atlas)
    jatlas.update(atlas, "more", journals="more/list.csv")
    assert snapshot(atlas) == before


def test_the_kept_records_hold_no_abstract_no_reader_and_no_address(atlas, first, rows):
    board = pl.DataFrame({"journal": "Pulse", "editor": ["Ada Abara", "Bo Ek (bo@example.org)"]})
    jatlas.update(atlas, editors=board.with_columns(affiliation=pl.lit("Moss College. ada@example.org")))
    kept = written_text(atlas)
    assert rows["title"][0] in kept
    assert "Moss College" in kept
    assert not any(abstract[:80] in kept for abstract in rows["abstract"])
    assert not [private for private in ("reader-", "@example.org", str(first.parent)) if private in kept]


def test_bad_input_leaves_the_atlas_as_it_was(atlas):
    before = snapshot(atlas)
    Path("broken.xml").write_text("<PubmedArticleSet><PubmedArticle><Medl")
    with pytest.raises(jatlas.InputError, match=r"broken\.xml"):
        jatlas.update(atlas, "broken.xml")
    assert snapshot(atlas) == before


def test_the_last_word_of_a_stopped_update_is_that_nothing_changed(atlas, monkeypatch):
    def pressed(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("jatlas.pipeline.finishing.finish_atlas", pressed)
    with jatlas.Watch() as watch, pytest.raises(KeyboardInterrupt):
        jatlas.update(atlas, new_journal("Annals", "Genetics"))
    assert watch.notices[-1].kind == "not_updated"
    assert len(jatlas.load(atlas).journals) == 18


def test_of_two_updates_at_once_the_slower_does_not_undo_the_other(atlas, monkeypatch):
    update_atlas = updating.update_atlas

    def overtaken(*arguments):
        jatlas.load(atlas).rename({1: "Meanwhile"}).save(atlas)
        return update_atlas(*arguments)

    monkeypatch.setattr(updating, "update_atlas", overtaken)
    with pytest.raises(jatlas.InputError, match="saved anew while this update ran"):
        jatlas.update(atlas, new_journal("Annals", "Genetics"))
    assert jatlas.load(atlas).communities["label"][0] == "Meanwhile"


def test_an_atlas_of_format_1_is_told_to_be_built_once_more(tmp_path, rows):
    pinned = next(Path(__file__).parents[1].glob("atlas/format-1/**/atlas.json")).parent
    with pytest.raises(jatlas.InputError, match="Build it once more"):
        jatlas.update(shutil.copytree(pinned, tmp_path / "old"), rows)


def test_a_far_smaller_build_points_to_update(atlas, rows, capsys, monkeypatch):
    rows.filter(year=2020).write_csv("month.csv")
    line, before = ["build", "month.csv", "-o", "atlas", "--layers", "authors"], snapshot(atlas)
    with monkeypatch.context() as terminal:
        terminal.setattr("jatlas.cli.build_commands._at_terminal", lambda: True)
        terminal.setattr("sys.stdin", io.StringIO("\n"))
        assert main_of(line) == 2
    assert snapshot(atlas) == before
    capsys.readouterr()
    assert main_of(line) == 0
    assert "jatlas update" in capsys.readouterr().err


def main_of(line):
    with pytest.raises(SystemExit) as stop:
        main(line)
    return stop.value.code


def test_trials_stand_until_a_steady_map_has_grown_by_a_tenth(rows, tmp_path, monkeypatch):
    monkeypatch.setattr("jatlas.analysis.influence.trials.FEW_JOURNALS", 10)
    rows, step = rows.sample(fraction=1, shuffle=True, seed=0), len(rows) // 25
    (first := jatlas.build(rows[3 * step :], **QUICK)).save(tmp_path)
    for start in 0, step:
        updated = jatlas.update(tmp_path, rows[start : start + step])
        assert updated.partitions.equals(first.partitions)
        assert f"had {len(first.articles):,} articles" in told(updated, "earlier_trials")
    assert told(updated, "updated").endswith(" added.")
    assert "These trials date from before an update" in (tmp_path / "report.html").read_text("utf-8")
    updated.export("xlsx", tmp_path / "tables.xlsx")
    settings = dict(openpyxl.load_workbook(tmp_path / "tables.xlsx")["settings"].values)
    assert f"had {len(first.articles):,} articles" in settings["partitions and sensitivity"]
    updated, whole = jatlas.update(tmp_path, rows[2 * step : 3 * step]), jatlas.build(rows, **QUICK)
    assert_frame_equal(updated.partitions, whole.partitions)
    assert_frame_equal(updated.sensitivity, whole.sensitivity)
    assert "earlier_trials" not in {notice.kind for notice in updated.notices}


def test_trials_are_repeated_once_several_updates_have_moved_enough_journals(rows, tmp_path, monkeypatch):
    monkeypatch.setattr("jatlas.analysis.influence.trials.FEW_JOURNALS", 10)
    monkeypatch.setattr("jatlas.analysis.mapping.continuity.Before.share_moved", lambda *_: 0.02)
    rows = rows.sample(fraction=1, shuffle=True, seed=0)
    jatlas.build(rows[2:], **QUICK).save(tmp_path)
    updates = [jatlas.update(tmp_path, rows[place]) for place in range(2)]
    assert [any(notice.kind == "earlier_trials" for notice in each.notices) for each in updates] == [True, False]


def test_portraits_are_the_same_when_a_large_corpus_makes_them_beside_the_layers(rows, tmp_path, monkeypatch):
    for folder, few in ("small", 10**6), ("large", 0):
        monkeypatch.setenv("JATLAS_CACHE_DIR", str(tmp_path / f"cache-{folder}"))
        monkeypatch.setattr("jatlas.layers.gathering.FEW_ARTICLES", few)
        jatlas.build(rows, **QUICK).save(tmp_path / folder)
    assert (tmp_path / "small" / "atlas.json").read_text() == (tmp_path / "large" / "atlas.json").read_text()
