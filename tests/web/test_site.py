"""`jatlas serve`."""

import json
import re
import threading
from contextlib import closing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count

import pytest
from playwright.sync_api import expect

import jatlas
from benchmarks.browser import PHONE
from jatlas.web.browsing.manuscripts import suggestions
from jatlas.web.browsing.open_atlas import OpenAtlas
from jatlas.web.site.rate import Rate
from jatlas.web.site.shelf import PublishedAtlas
from tests.web.running import started, until

HEART = "Coronary stent and angina: infarction of the ventricle, atrial rhythm and valve pressure in the aorta"


@pytest.fixture(scope="module")
def folder(field_atlas, tmp_path_factory):
    return field_atlas.save(tmp_path_factory.mktemp("published") / "atlas").parent


@pytest.fixture(scope="module")
def site(folder, field, tmp_path_factory):
    options = "--subjects", field / "subjects.csv", "--journals", field / "journals.csv", "--title", "Ours & <yours>"
    with started(tmp_path_factory.mktemp("log") / "site.log", "serve", folder, *options, cwd=folder.parent) as server:
        yield server
    assert "Traceback" not in server.log.read_text()


@pytest.fixture(scope="module")
def reader(site):
    with closing(site.client()) as client:
        yield client


@pytest.fixture(scope="module")
def proxied(reader):
    """The site's address behind a proxy that takes a prefix off."""

    class Proxy(BaseHTTPRequestHandler):
        def do_GET(self):
            assert self.path.startswith("/library/journals/")
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            answer = reader.request(self.command, self.path.removeprefix("/library/journals"), content=body)
            self.send_response(answer.status_code)
            for name in {"content-type", "content-security-policy"} & set(answer.headers):
                self.send_header(name, answer.headers[name])
            self.end_headers()
            self.wfile.write(answer.content)

        do_POST = do_GET  # noqa: N815

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Proxy) as proxy:
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{proxy.server_port}/library/journals/"
        proxy.shutdown()


def test_a_reader_on_a_phone_behind_a_proxy(tabs, proxied, field_atlas):
    def assert_fits():
        assert page.url.startswith(proxied)
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"], page.url

    page = tabs(proxied, PHONE)
    expect(page).to_have_title("Find journals · Ours & <yours>")
    assert_fits()
    page.get_by_label("Title and abstract").fill(HEART)
    page.get_by_role("button", name="Find journals").click()
    expected = field_atlas.suggest(HEART)["journal"].to_list()
    expect(page.locator(".offers h3")).to_have_text(expected)
    assert_fits()
    page.get_by_role("link", name=expected[0], exact=True).click()
    expect(page.locator(".about").first).to_contain_text("Impact factor")
    assert_fits()
    page.get_by_role("link", name="Show it on the map").click()
    expect(page.frame_locator("iframe").locator("#panel")).to_contain_text(expected[0])
    for name in "Journals", "For programs":
        page.get_by_role("link", name=name, exact=True).click()
        assert_fits()
    page.goto(proxied + "no/such/page")
    page.get_by_role("link", name="first page").click()
    expect(page).to_have_url(proxied)
    assert page.evaluate("localStorage.length + sessionStorage.length") == 0


def test_json_has_the_rows_of_the_library(reader, field_atlas, field):
    related = reader.get("/api/related", params={"journal": "genetics", "n": 3}).json()
    assert related == json.loads(field_atlas.related("Genetics", 3).write_json())
    suggested = reader.post("/api/suggest", json={"text": HEART, "n": 4, "where": ["impact factor > 5"]}).json()
    expected = field_atlas.suggest(HEART, 4, journals=field / "journals.csv", where="impact factor > 5")
    assert suggested == json.loads(expected.write_json())
    assert reader.get("/api/journal", params={"journal": "Pulse"}).json()["subjects"] == ["Cardiology"]
    assert reader.get("/api/journal", params={"journal": "Tiny Bulletin"}).json()["mapped"] is False
    assert len(reader.get("/api/journals").json()) == 18
    described = reader.get("/openapi.json").json()
    assert {"/api/related", "/api/suggest"} <= described["paths"].keys()
    assert described["components"]["schemas"].keys() == {"Manuscript", "Refusal"}


@pytest.mark.parametrize(
    ("form", "status", "words"),
    [
        ({"text": HEART}, 200, "impact factor: "),
        ({"text": "heart"}, 200, "The answer rests on under 3 words. Add the abstract."),
        ({"text": " "}, 400, "Give a title and an abstract"),
        ({"text": HEART, "column": "impact factor", "relation": ">=", "value": "5"}, 200, "holds for"),
        ({"text": HEART, "column": "impact factor", "relation": ">=", "value": ""}, 400, "has no value"),
    ],
    ids=range(5),
)
def test_the_box_answers_in_an_authors_words(reader, form, status, words):
    answer = reader.post("/manuscript", data=form)
    assert answer.status_code == status
    assert words in answer.text
    assert not re.search("data frame|[Mm]anuscript 1", answer.text)


def test_a_filter_uses_the_tables_column_and_not_the_atlass_of_that_name(folder, tmp_path):
    (tmp_path / "ours.csv").write_text("journal,degree\nPulse,1000\nGenetics,1\n")
    opened = OpenAtlas(folder, [], [tmp_path / "ours.csv"])
    assert {"degree", "degree (computed)"} <= set(opened.facts.columns)
    assert suggestions(opened, HEART, 5, ["degree > 500"], structured=False)["journal"].to_list() == ["Pulse"]


@pytest.mark.parametrize(
    ("method", "path", "body", "status", "words"),
    [
        ("GET", "/api/related?journal=Genetcs", None, 404, "Did you mean: Genetics"),
        ("GET", "/api/related?journal=Genetics&n=1000000", None, 422, "less than or equal to 100"),
        ("GET", "/api/related?journal=Genetics&layer=moss", None, 400, "Its layers are"),
        ("POST", "/api/suggest", {"text": " "}, 400, "Give a title and an abstract"),
        ("POST", "/api/suggest", {"text": "x", "file": "subjects.csv"}, 422, "file"),
        ("POST", "/api/suggest", {"text": "heart " * 100_000}, 413, "longer than 300 kB"),
        ("POST", "/manuscript", {"text": "heart " * 100_000}, 413, "longer than 300 kB"),
        ("POST", "/api/suggest", ["heart"], 422, "Send an object such as"),
        ("PUT", "/upload", None, 404, "no such page"),
        ("GET", "/atlas.json", None, 404, "no such page"),
        ("GET", "/journal?name=../atlas/atlas.json", None, 404, "no journal like"),
        ("GET", "/journal?name=<script>", None, 404, "&lt;script&gt;"),
    ],
    ids=range(12),
)
def test_a_refusal_says_why(reader, method, path, body, status, words):
    answer = reader.request(method, path, json=body)
    assert answer.status_code == status
    assert words in answer.text


def test_malformed_json_is_told_its_place_and_the_form(reader):
    answer = reader.post("/api/suggest", content='{"text": heart}', headers={"Content-Type": "application/json"})
    assert answer.json()["detail"].startswith("This is not valid JSON at character 10: Expecting value. Send an object")


def test_a_reader_gets_no_advice_that_only_the_keeper_can_follow(reader):
    unknown, strict = (
        reader.post("/api/suggest", json={"text": HEART, "where": [where]}).json()["detail"]
        for where in ("fee < 5", "impact factor > 1000")
    )
    assert unknown.startswith('The journals have no column "fee". The columns are: journal; impact factor')
    assert "table" not in unknown
    assert strict.endswith("Loosen the filters.")


def test_the_lists_that_a_site_prepares_are_the_librarys(folder, field_atlas, monkeypatch):
    monkeypatch.setattr("jatlas.api.related_journals.LINKS_AT_ONCE", 50)
    published = PublishedAtlas(folder, [], [])
    for title in *field_atlas.journals["journal"], "Tiny Bulletin":
        assert published.related(title, "").equals(field_atlas.related(title))
    assert published.related("Pulse", "authors").equals(field_atlas.related("Pulse", layer="authors"))


def test_a_text_that_names_a_file_is_a_text_like_any_other(reader, folder):
    present, absent = (
        reader.post("/api/suggest", json={"text": str(folder / name)}) for name in ("atlas.json", "a.json")
    )
    assert (present.status_code, present.text) == (absent.status_code, absent.text)


def test_a_request_that_states_no_length_is_limited_too(reader):
    assert reader.post("/manuscript", content=iter([b"text=" + b"heart+" * 60_000])).status_code == 413


def test_nothing_is_written_and_no_manuscript_is_logged(site, reader, folder):
    def files():
        return {file: file.stat().st_mtime_ns for file in folder.parent.rglob("*")}

    before = files()
    reader.post("/manuscript", data={"text": f"Unpublishedword {HEART}"}).raise_for_status()
    reader.post("/api/suggest", json={"text": "Unpublishedword"})
    reader.get("/report").raise_for_status()
    assert files() == before
    assert "unpublishedword" not in site.log.read_text().lower()


def test_a_newer_atlas_is_taken_up_under_a_prefix_and_a_flood_is_refused(field_atlas, tmp_path):
    def label():
        return client.get("/j/api/communities", headers=next(readers)).json()[0]["label"]

    field_atlas.save(tmp_path / "atlas")
    readers = ({"X-Forwarded-For": f"2001:db8::{number:x}"} for number in count(1))
    with (
        started(tmp_path / "log", "serve", tmp_path / "atlas", "--prefix", "j/", "--rate", 9) as server,
        closing(server.client()) as client,
    ):
        assert re.search(r'href="\./journals"', client.get("/j/").text)
        assert client.get("/j", headers=next(readers)).url.path == "/j/"
        assert "Warning" not in server.log.read_text()
        (tmp_path / "atlas" / "atlas.json").write_text("{")
        until(lambda: label() and "Still showing the earlier atlas" in server.log.read_text())
        (tmp_path / "atlas").rename(tmp_path / "damaged")
        jatlas.build_demo("economics").rename({1: "Renewed"}).save(tmp_path / "atlas")
        until(lambda: label() == "Renewed")
        # It has matrices alone, so neither terms nor articles.
        assert "Related journals" in client.get("/j/journal?name=Econometrica", headers=next(readers)).text
        assert "no articles to compare" in client.get("/j/manuscript", headers=next(readers)).text

        refusal = next(answer for _ in range(20) if (answer := client.get("/j/map")).status_code != 200)
        assert refusal.status_code == 429
        assert f"Try again in {refusal.headers['retry-after']} s" in refusal.text
        assert label() == "Renewed"


def test_requests_fill_up_again_evenly(monkeypatch):
    now, rate = 0, Rate(per_minute=6)
    monkeypatch.setattr("jatlas.web.site.rate.time.monotonic", lambda: now)
    assert [rate.wait("one") for _ in range(8)] == [0] * 6 + [10, 10]
    assert rate.wait("another") == 0
    now = 10
    assert [rate.wait("one"), rate.wait("one")] == [0, 10]
