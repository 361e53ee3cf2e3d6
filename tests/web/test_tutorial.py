"""The tutorial, followed word for word from an empty folder. Whatever is typed or expected is read from its page."""

import re
from pathlib import Path

import polars as pl
from playwright.sync_api import expect

from tests.examples import blocks

TUTORIAL = (Path(__file__).parents[2] / "docs" / "tutorial.md").read_text("utf-8")
SECTIONS = dict(section.split("\n", 1) for section in TUTORIAL.split("\n## "))


def marked(text):
    """The controls, which are bold, and the quoted words, in the order of the page."""
    return [" ".join((bold or quoted).split()) for bold, quoted in re.findall(r'\*\*([^*]+)\*\*|"([^"]+)"', text)]


def test_the_steps_in_the_browser(app, tabs):
    words = iter(marked(SECTIONS["In your browser"]))
    page = tabs(app.address)
    page.set_default_timeout(180_000)  # The first build may have to compile.
    report = page.frame_locator("iframe")

    def press(role):
        page.get_by_role(role, name=next(words), exact=True).click()

    press("button")

    journal = next(words)
    report.get_by_placeholder(next(words)).fill(journal)
    page.keyboard.press("Enter")
    expect(report.locator("#panel h2")).to_have_text(journal)
    expect(report.locator("#panel")).to_contain_text(next(words))

    press("link")
    page.get_by_label("Name of community 1", exact=True).fill(name := next(words))
    press("button")
    page.wait_for_url("**/map*")

    press("link")
    with page.expect_download() as download:
        press("button")
    assert download.value.path().read_bytes().startswith(b"%PDF")
    assert name in page.evaluate("atob(document.querySelector('img.preview').src.split(',')[1])")

    press("link")
    manuscript = next(words)
    page.get_by_label(next(words)).fill(manuscript)
    press("button")
    expect(page.locator("#answer")).to_contain_text(next(words))
    assert list(words) == []


def test_the_commands_and_the_notebook(tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    names = {}
    for block in blocks(TUTORIAL):
        block.run(names, capfd)

    assert "<canvas" in Path("medicine/report.html").read_text("utf-8")
    assert Path("medicine.pdf").read_bytes().startswith(b"%PDF")
    journal, subject = marked(SECTIONS["By commands"])[-2:]
    first = pl.read_excel("proposals.xlsx").filter(rank=1)
    assert first.filter(journal=journal)["status", "subject"].rows() == [("uncatalogued", subject)]
    assert 0.45 < (first["status"] == "uncatalogued").mean() < 0.55
