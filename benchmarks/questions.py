"""`suggest` and `related` on an atlas of 600,000 dense records, beside the release: loaded, and as commands."""

import os
import subprocess
import sys
from pathlib import Path
from unittest.mock import patch

import polars as pl

from benchmarks.generator import DENSE, RECENT, generated
from benchmarks.harness import COMPARISON, STORE, Measurement, comparison, measure, print_table, pubmed_files
from benchmarks.release import OWN_CODE, RELEASE, command, released_code
from jatlas.readers.reading import read

QUESTIONS = 20


def loaded(folder: str, method: str, arguments: list[str]):
    """Each run asks the next question."""
    import itertools
    import logging

    import jatlas

    logging.getLogger("jatlas").setLevel(logging.ERROR)
    atlas, questions = jatlas.load(folder), itertools.cycle(arguments)
    if hasattr(atlas, "prepare"):
        atlas.prepare()
    return lambda: getattr(atlas, method)(next(questions))


def large_atlas(code: Path = OWN_CODE) -> Path:
    """The atlas that this code builds of the dense records. It is built once and kept."""
    if not (folder := STORE / ("dense-atlas" if code == OWN_CODE else f"dense-atlas-{RELEASE}")).exists():
        line = [sys.executable, "-m", "jatlas", "build", generated(*DENSE, source=RECENT), "-o", folder]
        subprocess.run(line, check=True, stdout=sys.stderr, env=os.environ | {"PYTHONPATH": str(code)})
    return folder


def measurements(code: Path, texts: list[str]) -> dict[str, Measurement]:
    folder = large_atlas(code)
    with patch.dict(os.environ, PYTHONPATH=str(code)):
        titles = pl.read_csv(folder / "journals.csv", columns=["journal"])["journal"].sort()
        journals = titles.sample(QUESTIONS, seed=0).to_list()
        return {
            "suggest, loaded": measure(loaded, folder, "suggest", texts, runs=QUESTIONS),
            "related, loaded": measure(loaded, folder, "related", journals, runs=QUESTIONS),
            "suggest, command": measure(command, "suggest", folder, "--text", texts[0]),
            "related, command": measure(command, "related", folder, journals[0]),
        }


def main() -> None:
    articles = read(pubmed_files()[-1])[0].articles.drop_nulls(["title", "abstract"]).sample(QUESTIONS, seed=0)
    texts = (articles["title"] + "\n" + articles["abstract"]).to_list()
    theirs, ours = measurements(released_code(), texts), measurements(OWN_CODE, texts)
    targets = {name: "50×" if name.endswith("loaded") else "6×, 1 GB" for name in ours}
    print_table(COMPARISON, (comparison(name, "The release", theirs[name], ours[name], targets[name]) for name in ours))


if __name__ == "__main__":
    main()
