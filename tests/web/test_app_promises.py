"""What `jatlas app` promises about secrets, files, crashes and restarts."""

import html
import os
import re
import signal
import socket
from concurrent.futures import ThreadPoolExecutor

import httpx
import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st

import jatlas
from jatlas.web.workbench.names import safe_path
from jatlas.web.workbench.wording import BUTTONS
from tests.web.running import Project, started, until


def job_of(server):
    return until(lambda: psutil.Process(server.process.pid).children())[0]


def test_nothing_is_answered_without_the_secret(app, project):
    for method, path in ("GET", "/"), ("GET", project.path + "files"), ("POST", "/new"), ("GET", "/?token=é"):
        answer = httpx.request(method, app.origin + path, trust_env=False)
        assert answer.status_code == 403
        assert project.folder.name not in answer.text


def test_the_secret_leaves_the_address(app):
    answer = httpx.get(app.address.replace("/?", "//elsewhere.test/?a=1&"), trust_env=False)
    assert answer.headers["location"] == "/elsewhere.test/?a=1"
    assert "httponly" in answer.headers["set-cookie"].lower()


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "rebound.test"},
        {"Origin": "http://rebound.test"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_no_other_site_can_act_for_the_user(client, projects, headers):
    assert client.post("/new", data={"name": "planted"}, headers=headers).status_code == 403
    assert not (projects / "planted").exists()


@given(st.text() | st.text("./\\:a~ \0", max_size=12))
def test_any_name_stays_inside_its_folder(name):
    parts = safe_path(name).parts
    assert parts
    assert not any(part.startswith(".") or set(part) & set("/\\:\0") or len(part.encode()) > 255 for part in parts)


def test_uploads_stay_in_the_project_and_never_replace_each_other(project, projects):
    names = ["../../x.csv", "/etc/x.csv", "C:\\x.csv", "..", "x.csv", "x.csv/y.csv", "NUL.txt", "n" * 400 + ".ris"]
    for number, name in enumerate(names):
        assert project.upload(b"%d" % number, name).status_code == 204
    assert project.upload(b"4", "x.csv").status_code == 204
    assert project.upload(b"9", "x.csv", kind="../atlas").status_code == 400
    kept = [file for file in (project.folder / "records").rglob("*") if file.is_file()]
    assert sorted(file.read_bytes() for file in kept) == [b"%d" % number for number in range(len(names))]
    assert list(projects.parent.iterdir()) == [projects]
    project.post("remove", file=["../..", "project.json"], sure="yes")
    assert (project.folder / "project.json").exists()
    assert project.client.get("/projects/..%2F/files").status_code == 404


def test_an_upload_that_is_cut_off_leaves_nothing(app, project):
    def drafts():
        return list((project.folder / ".work").glob("draft-*"))

    host = app.origin.removeprefix("http://")
    with socket.create_connection(host.split(":")) as connection:
        head = f"PUT {project.path}upload?kind=records&name=half.csv&{app.address.split('?')[1]} HTTP/1.1\r\n"
        connection.sendall(f"{head}Host: {host}\r\nContent-Length: 1000\r\n\r\njournal".encode())
        until(drafts)
    until(lambda: not drafts())
    assert not (project.folder / "records").exists()


def test_a_large_upload_does_not_pass_through_memory(app, project):
    server, piece, largest = psutil.Process(app.process.pid), bytes(1 << 20), 0
    before = server.memory_info().rss

    def pieces():
        nonlocal largest
        for _ in range(300):
            largest = max(largest, server.memory_info().rss)
            yield piece

    project.upload(pieces(), "large.txt").raise_for_status()
    assert (project.folder / "records" / "large.txt").stat().st_size == 300 << 20
    assert max(largest, server.memory_info().rss) - before < 50 << 20
    (project.folder / "records" / "large.txt").unlink()


def test_corrections_from_many_tabs_are_all_kept(project):
    def correct(number):
        project.post("matches", kind="person", name=f"Varn {number}", action="drop").raise_for_status()

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(correct, range(16)))
    assert (project.folder / "thesaurus" / "corrections.csv").read_text().count("Varn") == 16


def test_a_cancelled_and_a_killed_build_leave_the_atlas_and_the_interface(app, built, field):
    built.add(field / "articles.csv")
    before = (built.folder / "atlas" / "atlas.json").read_bytes()
    built.post("build")
    assert "busy" in built.upload(b"x", "more.csv").text
    built.post("cancel")
    assert built.ended("build") == "cancelled"
    until(lambda: built.state("build") and not psutil.Process(app.process.pid).children())
    built.post("build")
    job_of(app).kill()  # As the system does when memory runs out.
    assert built.ended("build") == "failed"
    assert "lack of memory" in built.get("build").text
    assert (built.folder / "atlas" / "atlas.json").read_bytes() == before
    assert built.get("journal", name="Pulse").status_code == 200


def test_a_build_and_the_names_outlast_a_killed_interface_and_added_records(tmp_path, field, field_atlas):
    arguments = tmp_path / "log", "app", tmp_path / "projects", "--no-browser"
    with started(*arguments) as first:
        project = Project(first.client(), tmp_path / "projects", "field")
        field_atlas.rename({1: "Mine"}).save(project.folder / "atlas")
        project.add(field / "articles.csv")
        project.post("build", shuffles="0")
        job = job_of(first)
        first.process.kill()
        project.client.close()
    with started(*arguments) as second:
        project = Project(second.client(), tmp_path / "projects", "field")
        assert project.ended("build") == "done"
        assert "Mine" in jatlas.load(project.folder / "atlas").communities["label"]
        assert "strip stale" not in project.get("map").text
        until(lambda: not job.is_running() or job.status() == psutil.STATUS_ZOMBIE)
        project.add(field / "boards.csv")
        assert "lacks 1 new file" in project.get("map").text
        project.client.close()


def test_ctrl_c_cancels_a_build_and_the_next_start_clears_old_drafts(tmp_path, field, field_atlas):
    arguments = tmp_path / "log", "app", tmp_path / "projects", "--no-browser"
    with started(*arguments, start_new_session=True) as first:
        project = Project(first.client(), tmp_path / "projects", "field")
        field_atlas.save(project.folder / "atlas")
        before = (project.folder / "atlas" / "atlas.json").read_bytes()
        project.add(field / "articles.csv")
        project.post("build", seed="7")
        job = job_of(first)
        os.killpg(first.process.pid, signal.SIGINT)  # A terminal tells the whole group.
        first.process.wait()
        project.client.close()
    assert not job.is_running()
    assert "Traceback" not in first.log.read_text()
    old, growing = project.folder / ".work" / "draft-old", project.folder / ".work" / "draft-of-another-window"
    old.touch()
    growing.touch()
    os.utime(old, (0, 0))
    with started(*arguments) as second:
        project = Project(second.client(), tmp_path / "projects", "field")
        assert project.state("build") == "cancelled"
        assert 'name="seed" value="7"' in project.get("build").text
        project.client.close()
    assert (project.folder / "atlas" / "atlas.json").read_bytes() == before
    assert (old.exists(), growing.exists()) == (False, True)


def test_a_journals_page_has_the_proposals_of_the_last_job_while_they_hold(built, field):
    def proposed():
        return re.search("Proposed subjects</dt>(.*?)</dd>", built.get("journal", name="Pulse").text, re.DOTALL)[1]

    built.add(field / "subjects.csv", kind="subjects")
    assert "once you" in proposed()
    built.run("catalog", "subjects")
    assert "Cardiology" in proposed()
    built.upload(b"journal,subject\nGenetics,Heredity\n", "more.csv", "subjects")
    assert "once you" in proposed()


def test_corrections_that_a_spreadsheet_saved_are_refused_by_name(built):
    built.upload(b"kind;name;replacement\njournal;Puls;Pulse\n", "corrections.csv", "thesaurus")
    answer = built.get("matches")
    assert answer.status_code == 400
    assert "thesaurus/corrections.csv: another program has changed this file" in answer.text


def test_broken_lists_leave_the_pages_of_journals_and_name_the_file(built):
    built.upload(b"", "ours.csv", "subjects")
    built.upload(b"", "fees.csv", "facts")
    for answer in built.get("journal", name="Pulse"), built.post("manuscript", text="Coronary stent and angina"):
        assert answer.status_code == 200
        assert "Cardiology Letters" in answer.text
        assert "fees.csv: it is empty" in answer.text
    assert "ours.csv: it is empty" in built.get("journal", name="Pulse").text


@pytest.mark.parametrize(
    ("remedy", "words"),
    [
        ("Give it without an option.", "Give it as “Exports and tables” on the page “Files”."),
        ("Give it to <build()> with <usage>.", "Give it as “Usage log” on the page “Files”."),
        ("Go on with <skip_unmatched True>.", "Go on with “Skip unmatched journals”."),
        ("Add that column in <journals>.", "Add that column as “Facts about journals” on the page “Files”."),
        ("<inspect()> shows what <min_articles> keeps.", "The page “Check” shows what “Fewest articles” keeps."),
    ],
)
def test_a_remedy_speaks_of_the_screens_and_leaves_a_files_name_alone(remedy, words):
    error = jatlas.InputError("with <usage>", "it is odd.", remedy=remedy)
    assert error.worded(BUTTONS) == f"with <usage>: it is odd. {words}"


def test_a_name_for_a_community_that_another_tab_renamed_is_refused(built):
    answer = built.post("communities", was="What it was", label="Mine")
    assert answer.status_code == 400
    assert "reload the page" in html.unescape(answer.text)
