"""The manual's examples run on the invented field, its links lead somewhere, and its reference is up to date."""

import re
import shutil
from pathlib import Path

import pytest
from typer.main import get_command

from jatlas.cli import app
from scripts import make_reference
from tests.examples import blocks
from tests.fetch.standins import serving
from tests.field import JOURNALS

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
GUIDES = [page for page in PAGES[1:] if page.name != "tutorial.md" and blocks(page.read_text("utf-8"))]


@pytest.mark.parametrize("page", GUIDES, ids=lambda page: page.name)
def test_the_examples_run(page, field, field_atlas, tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(shutil.copytree(field, tmp_path / "field"))
    field_atlas.save("out")
    names = {}
    with serving(monkeypatch) as services:
        services.load_world(JOURNALS, range(2015, 2021), each=4)
        for block in blocks(page.read_text("utf-8")):
            block.run(names, capfd)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_the_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.is_file(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def test_the_index_names_every_page():
    index = ROOT / "docs" / "README.md"
    assert [page.name for page in PAGES[1:] if page != index and f"({page.name})" not in index.read_text("utf-8")] == []


def test_the_reference_is_up_to_date():
    for path, text in make_reference.pages().items():
        assert path.read_text("utf-8") == text, "Run: make reference"


def test_the_reference_has_every_option_and_the_manual_no_other():
    options = [option for _, command in make_reference.commands(get_command(app)) for option in command.params]
    flags = {flag for option in options for flag in option.opts + option.secondary_opts if flag.startswith("--")}
    assert flags <= set(re.findall(r"--[a-z-]+", make_reference.commands_page()))
    mentioned = {flag for page in PAGES for flag in re.findall(r"`(--[a-z-]+)", page.read_text("utf-8"))}
    assert mentioned - flags <= {"--help"}
