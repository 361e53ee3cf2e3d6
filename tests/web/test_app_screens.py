"""All that a person can do in `jatlas app`, done in a browser."""

import csv
import io
import re
import shlex
import shutil
import zipfile

import openpyxl
import polars as pl
import pytest
from playwright.sync_api import expect

import jatlas
from jatlas.cli import main
from tests.fetch.standins import world
from tests.fetch.standins.eutils import KEY
from tests.field import TOPIC_OF
from tests.web.running import Project

expect.set_options(timeout=40_000)

HEART = "Coronary stent and angina: infarction of the ventricle, atrial rhythm and valve pressure in the aorta"


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).first.click()


def choose(page, *files, zone="records", button="Choose files"):
    page.locator(f"#drop-{zone}").get_by_label(button).set_input_files(files)
    expect(page.locator(f"#drop-{zone}")).to_contain_text("The files were added.")


def download(page, name, role="link"):
    with page.expect_download() as started:
        press(page, name, role)
    return started.value.path().read_bytes()


def sheet(content):
    header, *rows = openpyxl.load_workbook(io.BytesIO(content)).worksheets[0].values
    return [dict(zip(header, row, strict=True)) for row in rows]


def repeat(page):
    """Run the page's commands in the current folder, and return their names."""
    expect(page.locator("h1")).to_contain_text("The commands")
    lines = [shlex.split(line)[1:] for line in page.locator("pre").all_inner_texts()]
    for words in lines:
        with pytest.raises(SystemExit) as stopped:
            main(words)
        assert stopped.value.code == 0, words
    return [words[0] for words in lines]


def assert_plain(page):
    """No flags, a heading, and a name for every control."""
    assert not re.search(r"\s--[a-z]|`", page.locator("main").inner_text()), page.url
    assert page.locator("h1").count() == 1, page.url
    nameless = "fields => fields.filter(field => !field.labels.length && !field.ariaLabel).map(field => field.name)"
    assert page.locator("select, textarea, input:not([type=hidden])").evaluate_all(nameless) == [], page.url


def test_from_a_folder_to_a_figure_with_named_communities_and_the_same_by_the_commands(
    app, tabs, projects, field, tmp_path, monkeypatch
):
    page = tabs(app.address)
    page.get_by_label("Name of the project").fill("Três campos")
    press(page, "Start")
    choose(page, field / "exports", button="Choose a folder")
    page.locator("#drop-records").get_by_role("combobox").select_option("editors")
    choose(page, field / "boards.csv")
    expect(page.get_by_role("row", name="boards.csv")).to_contain_text("Editorial boards")

    press(page, "Check the files")
    expect(page.get_by_role("row", name="exports/savedrecs-0.txt").first).to_contain_text("Web of Science")
    expect(page.get_by_role("row", name=re.compile("^editors shared"))).to_contain_text("editorial boards")
    page.get_by_text("Layers that other files would add").click()
    expect(page.get_by_role("row", name=re.compile("^usage"))).to_contain_text("as “Usage log” on the page “Files”")
    expect(page.get_by_role("row", name="Chosen from the data")).to_contain_text("18")
    assert_plain(page)

    press(page, "Correct journals and people", "link")
    page.get_by_label("Any other name").fill("Pulse")
    page.get_by_label("What it stands for").fill("=Pulse, Quarterly")
    press(page, "Add")
    assert_plain(page)
    press(page, "Go on to the build", "link")
    page.get_by_text("More settings").click()
    page.get_by_text("Layers and their weights").click()
    for layer in "cocitation", "editors":
        page.get_by_role("checkbox", name=layer, exact=True).check()
    page.get_by_label("Weight of editors").fill("2.5")
    page.get_by_text("Measures, fusion and tests").click()
    page.get_by_label("Shuffles", exact=False).last.fill("0")
    assert_plain(page)
    page.get_by_role("button", name="Build").dblclick()
    expect(page.get_by_role("progressbar").first).to_be_visible()
    expect(page.frame_locator("iframe").locator("h1")).to_contain_text("18 journals")

    press(page, "Rename the communities", "link")
    page.get_by_label("Name of community 1").fill("Hearts & <b>minds</b>")
    press(page, "Save the names")
    expect(page.frame_locator("iframe").locator("#communities")).to_contain_text("Hearts & <b>minds</b>")
    press(page, "Figure", "link")
    before = page.locator(".preview").get_attribute("src")
    page.get_by_label("Size by").select_option("link strength")
    figure = download(page, "Download SVG", "button").decode()
    assert "Hearts &amp; &lt;b&gt;minds" in figure
    assert "Size: link strength" in figure
    expect(page.locator(".preview")).not_to_have_attribute("src", before)
    assert download(page, "Download PDF", "button").startswith(b"%PDF")
    assert_plain(page)

    page.goto(page.url.rpartition("/")[0] + "/commands")
    folder = projects / "Três campos"
    monkeypatch.chdir(shutil.copytree(folder, tmp_path / "copy", ignore=shutil.ignore_patterns("atlas")))
    assert repeat(page) == ["inspect", "build", "rename", "export"]
    assert (tmp_path / "copy" / "atlas" / "atlas.json").read_text() == (folder / "atlas" / "atlas.json").read_text()
    atlas = jatlas.load(folder / "atlas")
    assert "=Pulse, Quarterly" in atlas.journals["journal"]
    assert (list(atlas.layers), atlas.settings.weights) == (["cocitation", "editors"], {"editors": 2.5})


def test_new_files_are_added_to_the_map_and_the_same_by_the_commands(project, screen, field, tmp_path, monkeypatch):
    rows = pl.read_csv(field / "articles.csv")
    rows.filter(pl.col("journal") != "Pulse").write_csv(first := tmp_path / "first.csv")
    rows.filter(journal="Pulse").write_csv(later := tmp_path / "later.csv")
    project.add(first)
    project.upload(b"Searched in May.", "notes.txt")
    project.run("build", shuffles="0")
    earlier = jatlas.load(project.folder / "atlas").rename({2: "Mine"})
    earlier.save(project.folder / "atlas")
    project.add(field / "boards.csv", kind="editors")

    page = screen(project, "files")
    choose(page, first, later)  # One of them is there already.
    press(page, "Map", "link")
    expect(page.locator(".stale")).to_contain_text("lacks 2 new files")
    press(page, "Add to the map", "link")
    expect(page.locator("form.panel")).to_contain_text("later.csv; boards.csv")
    assert_plain(page)
    page.get_by_role("button", name="Add to the map").dblclick()
    expect(page.get_by_role("row", name="Pulse")).to_contain_text("New")
    expect(page.locator("pre")).to_have_text("jatlas update atlas records/later.csv --editors editors")
    atlas = jatlas.load(project.folder / "atlas")
    [row] = sheet(download(page, "Download the changes"))
    assert (row["journal"], row["label"]) == atlas.indicators().filter(journal="Pulse")["journal", "label"].row(0)
    assert atlas.communities["community", "label"].equals(earlier.communities["community", "label"])
    assert atlas.journals.filter(pl.col("journal") != "Pulse")["community"].equals(earlier.journals["community"])

    press(page, "those that made the earlier atlas", "link")
    monkeypatch.chdir(shutil.copytree(project.folder, tmp_path / "copy", ignore=shutil.ignore_patterns("atlas")))
    assert repeat(page) == ["build", "update", "rename"]
    assert jatlas.load("atlas").journals.equals(atlas.journals)
    assert page.locator(".stale, .tag").count() == 0

    project.add(field / "citations.csv", kind="citations")
    project.post("remove", file="records/later.csv", sure="yes")
    assert project.post("update").url.path.endswith("/build")
    press(page, "Build", "link")
    expect(page.locator("main form").get_by_role("button")).to_have_text(["Build"])


def test_a_download_that_grew_is_added_and_a_new_baseline_takes_a_build(project, services, monkeypatch):
    papers = world.papers(years=range(2018, 2021))
    monkeypatch.setattr(services.nlm, "files", {})
    services.nlm.issue(26, [papers[:96]])
    project.run("fetch", "fetch?way=bulk")
    project.run("build", shuffles="0")
    services.nlm.update(papers[96:], deleted=[1])
    project.run("fetch", "fetch?way=bulk")
    project.run("update")
    assert "jatlas update atlas records/pubmed-all/pubmed26n0002.xml.gz" in project.get("update").text
    assert sorted(jatlas.load(project.folder / "atlas").articles["pmid"]) == list(range(2, len(papers) + 1))
    services.nlm.issue(27, [papers])
    project.run("fetch", "fetch?way=bulk")
    assert "Build it again" in project.get("map").text


def test_a_sample_becomes_a_map_whose_view_outlasts_a_reload(app, tabs, projects):
    page = tabs(app.address)
    page.get_by_role("button", name="36 economics journals").dblclick()
    press(page, "Map", "link")  # Too early, so the page waits for the build.
    report = page.frame_locator("iframe")
    expect(report.locator("#panel h2")).to_be_visible()
    report.get_by_role("combobox").first.fill("Econometrica")
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile("journal=Econometrica"))
    page.reload()
    expect(report.locator("#panel")).to_contain_text("Econometrica")
    assert [each.name for each in projects.glob("Sample*")] == ["Sample of economics"]
    assert jatlas.load(projects / "Sample of economics" / "atlas").settings == jatlas.build_demo("economics").settings


def test_dropped_files_arrive_and_removing_one_asks_first(project, screen):
    page = screen(project, "files")
    dropped = page.evaluate_handle(
        """() => {
          const dropped = new DataTransfer();
          for (const name of ["a.csv", ".DS_Store", "<i>b.csv"]) dropped.items.add(new File([name], name));
          return dropped;
        }"""
    )
    page.dispatch_event("#drop-records", "drop", {"dataTransfer": dropped})
    page.get_by_label("a.csv").check()
    page.get_by_label("Ticked files are").select_option("journals")
    press(page, "Change the kind")
    assert sorted(str(each.relative_to(project.folder)) for each in project.folder.rglob("*.csv")) == [
        "journals/a.csv",
        "records/_i_b.csv",
    ]
    page.get_by_label("Tick all files").check()
    press(page, "Remove ticked files")
    expect(page.locator("h1")).to_have_text("Remove 2 files?")
    assert len(list(project.folder.rglob("*.csv"))) == 2
    press(page, "Remove")
    expect(page.locator("h1")).to_have_text("Files")
    assert list(project.folder.rglob("*.csv")) == []

    page.goto(page.url.rpartition("/")[0] + "/delete")
    assert project.folder.exists()
    press(page, "Delete the project")
    expect(page.locator("h1")).to_contain_text("Map the journals")
    assert not project.folder.exists()


def test_records_are_downloaded_and_the_key_goes_only_to_the_service(app, project, screen, services):
    page = screen(project, "files")
    press(page, "Download records", "link")
    press(page, "PubMed, by journals", "link")
    expect(page.locator("h2")).to_have_text("PubMed, by journals")
    page.get_by_role("textbox", name="Journals Titles").fill("Genetics\nNo Such Gazette")
    page.get_by_label("Years").fill(" ")
    press(page, "Download")
    expect(page.get_by_role("alert")).to_have_text("Fill in “Years”.")
    page.get_by_label("Years").fill("2019-2020")
    assert_plain(page)
    page.get_by_text("Keys, and what to do").click()
    page.get_by_label("Your key").fill("k3y-of-mine")
    press(page, "Download")
    expect(page.get_by_role("alert").last).to_contain_text("does not accept the key in “Your key”")
    refusal = page.content()
    page.get_by_label("Skip unmatched journals").check()
    page.get_by_label("Your key").fill(KEY)
    press(page, "Download")
    expect(page.get_by_label("Notes")).to_contain_text("finished: 8 records")
    assert len(jatlas.inspect(project.folder / "records").records) == 8
    assert KEY in repr(services.eutils.calls)
    kept = [refusal, page.content(), app.log.read_text(), page.evaluate("JSON.stringify(localStorage)")]
    kept += [file.read_text("latin-1") for file in project.folder.rglob("*") if file.is_file()]
    assert not any(KEY in text or "k3y-of-mine" in text for text in kept)


def test_each_other_way_to_download_gives_its_files_and_its_command(built, screen, services, tmp_path, monkeypatch):
    asked = {"journals": "Genetics", "years": "2019-2020"}
    built.run("fetch", "fetch?way=openalex", **asked, sample="3", seed="1", references="on")
    assert len(jatlas.inspect(built.folder / "records").records) == 3
    built.run("fetch", "fetch?way=ids", ids="1\n2\n99999999")
    [folder] = (built.folder / "records").glob("pubmed-*")
    (marker := folder / "download-incomplete.json").write_text("{}")
    page = screen(built, "files")
    marker.unlink()
    press(page, "Go on downloading", "link")
    expect(page.get_by_label("PMIDs or DOIs")).to_have_value("1\n2\n99999999")
    assert b"99999999" in download(page, "Save pubmed-ids-to-check.csv")
    built.run("fetch", "fetch?way=related")
    related = pl.read_parquet(built.folder / "records" / "pubmed-related" / "pubmed-related.parquet")
    assert {1, 2} <= set(related["pmid"].cast(int))
    built.run("fetch", "fetch?way=bulk")
    assert len(list((built.folder / "records" / "pubmed-all").glob("*.xml.gz"))) == 2

    page = screen(built, "commands")
    assert "--sample 3 --seed 1 --no-references" in page.locator("pre").first.inner_text()
    monkeypatch.chdir(shutil.copytree(built.folder, tmp_path / "copy", ignore=shutil.ignore_patterns("records")))
    assert repeat(page) == ["fetch"] * 4


def test_a_portfolio_of_bare_pmids_is_looked_up_and_placed(built, screen, services):
    built.upload(b"1\n2\n", "funded.txt", "portfolio")
    page = screen(built, "studies")
    press(page, "download their records", "link")
    press(page, "Download")
    press(page, "Go on to the portfolio", "link")
    press(page, "Place the portfolio")
    book = openpyxl.load_workbook(io.BytesIO(download(page, "Download the tables")))
    header, *rows = book["journals"].values
    assert sum(row[header.index("publications")] for row in rows) == 2
    assert book["unplaced"].max_row == 1


def test_a_copy_for_another_period_has_the_files_and_the_settings(built, screen, projects, field):
    built.add(field / "boards.csv", kind="editors")
    (built.folder / "project.json").write_text('{"settings": {"years": "2001-2003"}}')
    page = screen(built, "studies")
    page.get_by_label("Name of the copy").fill("Later years")
    page.get_by_role("button", name="Copy the project").dblclick()
    expect(page.get_by_label("Years")).to_have_value("2001-2003")
    assert (projects / "Later years" / "editors" / "boards.csv").read_bytes() == (field / "boards.csv").read_bytes()
    built.upload(b"x", "more.csv")
    assert "Choose another name" in built.post("copy", name="later years").text


def test_the_two_files_of_a_vosviewer_pair_are_one_layer_and_namesakes_are_two(project, screen):
    project.upload(b"id\tlabel\n1\tMoss\n2\tFern\n3\tAlga\n", "x-map.txt", "layer")
    project.upload(b"1\t2\t4\n2\t3\t1\n", "x-network.txt", "layer")
    for folder in "a", "b":
        project.upload(b"source,target,weight\nMoss,Fern,1\nFern,Alga,2\n", f"{folder}/y.csv", "layer")
    project.run("check")
    rows = screen(project, "check").get_by_role("row", name="that you supplied")
    expect(rows.get_by_role("rowheader")).to_have_text(["x-network", "y", "y (2)"])


def test_every_empty_screen_says_what_to_do_next(project, screen):
    page = screen(project, "files")
    for name in page.get_by_role("navigation").get_by_role("link").all_inner_texts()[1:]:
        page.get_by_role("navigation").get_by_role("link", name=name).click()
        expect(page.locator(".empty").get_by_role("link", name="Add files")).to_be_visible()
        assert_plain(page)


def test_a_failed_build_names_the_file_and_keeps_the_settings_and_the_atlas(built, screen):
    built.upload(b"journal,title\n" + b'A,"x\n' * 3, "broken.csv")
    before = (built.folder / "atlas" / "atlas.json").read_bytes()
    page = screen(built, "build")
    page.get_by_label("Years").fill("2001-2003")
    page.reload()
    expect(page.get_by_label("Years")).to_have_value("2001-2003")
    press(page, "Build")
    expect(page.get_by_role("alert")).to_contain_text("broken.csv")
    expect(page.get_by_label("Years")).to_have_value("2001-2003")
    assert (built.folder / "atlas" / "atlas.json").read_bytes() == before


def test_a_journal_and_a_manuscript_with_filters(built, screen, field, field_atlas):
    built.add(field / "subjects.csv", kind="subjects")
    built.add(field / "journals.csv", kind="facts")
    page = screen(built, "journals")
    page.get_by_label("Look up a journal").fill("cardiology leters")
    page.keyboard.press("Enter")
    press(page, "Cardiology Letters", "link")
    expect(page.locator(".offers h3")).to_have_text(field_atlas.related("Cardiology Letters")["related"].to_list())
    expect(page.locator(".about").first).to_contain_text(re.compile(r"Subjects\s*Cardiology"))
    expect(page.locator(".offers li").first).to_contain_text("cited together")
    assert_plain(page)

    press(page, "Manuscript", "link")
    page.get_by_label("Title and abstract").fill(HEART)
    page.get_by_text("Only some journals").click()
    page.get_by_label("Filter 1: what").select_option("impact factor")
    page.get_by_label("Filter 1: how").select_option(">=")
    page.get_by_label("Filter 1: value").fill("5")
    press(page, "Find journals")
    expected = field_atlas.suggest(HEART, journals=field / "journals.csv", where="impact factor >= 5")
    expect(page.locator(".offers h3")).to_have_text(expected["journal"].to_list())
    expect(page.get_by_label("Title and abstract")).to_have_value(HEART)
    assert_plain(page)


def accept_by_enter(page):
    expect(page.get_by_role("button", name="Accept")).to_be_focused()
    page.keyboard.press("Enter")


def test_subjects_are_reviewed_in_two_tabs_and_downloaded(built, screen, field, tmp_path):
    listed = pl.read_csv(field / "subjects.csv")
    listed.filter(~pl.col("journal").is_in(["Pulse", "Wealth"])).write_csv(tmp_path / "ours.csv")
    page = screen(built, "subjects")
    choose(page, tmp_path / "ours.csv", zone="subjects")
    page.get_by_text("More settings").click()
    page.get_by_label("Proposals for each journal").fill("1")
    press(page, "Propose subjects")
    press(page, "Start reviewing", "link")
    other = screen(built, "review?journal=Genetics")
    first = page.locator("h1").inner_text()
    assert_plain(page)
    accept_by_enter(page)
    expect(page.get_by_role("status")).to_contain_text(f"Saved {first}")
    other.get_by_role("checkbox", checked=True).uncheck()
    expect(other.get_by_role("checkbox")).to_have_count(1)
    other.get_by_label("Another subject").fill("Biologia geral; =1+1")
    other.reload()
    accept_by_enter(other)
    expect(other.locator("main")).to_contain_text("2 of 19 decided")
    other.go_back()
    expect(other.get_by_role("checkbox", name="Biologia geral")).to_be_checked()

    page.goto(page.url.rpartition("/")[0] + "/subjects")
    rows = {
        row["journal"]: (row["subjects"], row["decision"]) for row in sheet(download(page, "Download the decisions"))
    }
    expected = TOPIC_OF.get(first, "Cardiology")
    assert rows == {first: (expected, "accepted"), "Genetics": ("Biologia geral; =1+1", "changed")}


def test_each_study(built, screen, client, projects, field, field_atlas, tmp_path):
    field_atlas.save(Project(client, projects, "earlier").folder / "atlas")
    built.add(field / "subjects.csv", kind="subjects")
    (tmp_path / "funded.txt").write_text("10.5555/pulse.1\n10.5555/pulse.2\n10.5555/wealth.1\n")
    page = screen(built, "studies")
    result = page.frame_locator("iframe").locator("main")
    choose(page, tmp_path / "funded.txt", zone="portfolio")
    assert_plain(page)
    press(page, "Place the portfolio")
    expect(result).to_contain_text("Wealth")
    book = openpyxl.load_workbook(io.BytesIO(download(page, "Download the tables")))
    assert [row[0] for row in book["journals"].values][1:] == ["Pulse", "Wealth"]

    press(page, "Studies", "link")
    page.get_by_label("The project").select_option("earlier")
    press(page, "Compare")
    expect(result).to_contain_text("continue")
    press(page, "Studies", "link")
    press(page, "Evaluate")
    expect(result).to_contain_text("Rand")
    assert b"<!doctype html>" in download(page, "Download the page")

    built.upload(HEART.encode(), "draft.txt", "manuscripts")
    press(page, "Studies", "link")
    page.get_by_text("How many, and which journals").click()
    page.get_by_label("Journals for each manuscript").fill("2")
    press(page, "Find journals")
    offered = [row["journal"] for row in sheet(download(page, "Download the tables"))]
    assert offered == field_atlas.suggest(HEART, 2)["journal"].to_list()

    press(page, "Studies", "link")
    press(page, "Show the shared people", "link")
    expect(page.get_by_role("row").nth(1)).to_contain_text(field_atlas.people()["person"][0])
    assert b"*Vertices" in download(page, "Two modes, for Pajek")


def test_every_download_is_what_it_says_and_has_its_command(built, screen, field_atlas, tmp_path, monkeypatch):
    page = screen(built, "downloads")
    assert_plain(page)
    assert len(sheet(download(page, "Download the workbook"))) == 18
    assert b"<canvas" in download(page, "Download the report")
    rows = csv.DictReader(io.StringIO(download(page, "As CSV: Journals", "button").decode("utf-8-sig")))
    assert [row["journal"] for row in rows] == field_atlas.indicators()["journal"].to_list()
    page.locator("[action=related-table] summary").click()
    page.get_by_label("For each journal", exact=True).fill("2")
    page.get_by_label("Rank by").select_option("editors")
    rows = sheet(download(page, "Download for Excel: Related journals", "button"))
    assert [row["related"] for row in rows] == field_atlas.related(n=2, layer="editors")["related"].to_list()
    page.locator("select[name=to]").select_option("pajek")
    archive = zipfile.ZipFile(io.BytesIO(download(page, "Download the network", "button")))
    assert archive.namelist() == ["map.net", "map.clu", "map.vec"]
    for link in page.locator("a[href^=table]").all():
        assert built.client.get(built.path + link.get_attribute("href")).status_code == 200
    built.get("people-file", role="editors", to="csv", mapped="1").raise_for_status()
    built.get("query", community="1").raise_for_status()
    press(page, "The commands that repeat this work", "link")
    monkeypatch.chdir(shutil.copytree(built.folder, tmp_path / "copy"))
    assert repeat(page) == ["export", "journals", "related", "export", "journals", "people", "query"]
