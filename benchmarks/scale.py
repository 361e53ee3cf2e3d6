"""Builds beside the last release, from the everyday one to three million articles; an update; the approximations."""

import argparse
import compileall
import logging
import os
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

import numpy as np
import polars as pl

import jatlas
from benchmarks.generator import DENSE, RECENT, generated, split
from benchmarks.harness import (
    COMPARISON,
    STORE,
    Measurement,
    comparison,
    data_folder,
    measure,
    print_table,
    pubmed_files,
    ratio,
    seconds,
)
from benchmarks.quality import scores
from benchmarks.release import OWN_CODE, command, released_code
from jatlas.layers.text import neighbours

TWO_YEARS = 3_000_000, 10_000
WITHHELD = 51
"""One record in so many adds 2% to the others."""
MATRIX = 6_000
PARTS = "everyday", "dense", "largest", "matrix", "approximations"


@contextmanager
def empty_cache() -> Iterator[None]:
    with tempfile.TemporaryDirectory(dir=STORE) as folder, patch.dict(os.environ, JATLAS_CACHE_DIR=folder):
        yield


def timed(*line: object, code: Path = OWN_CODE) -> Measurement:
    """A command from its start to its end, with an empty cache."""
    with empty_cache(), patch.dict(os.environ, PYTHONPATH=str(code)):
        return measure(command, *line, runs=1, warm_up=False)


def everyday(scratch: Path) -> list[str]:
    """The two take turns, and the first turn compiles their kernels."""
    sides = {"theirs": released_code(), "ours": OWN_CODE}
    line = "build", data_folder() / "archaeology", "-o"
    turns = [[timed(*line, scratch / side, code=code) for side, code in sides.items()] for _ in range(10)][1:]
    theirs, ours = map(middle, zip(*turns, strict=True))
    return comparison("Archaeology", "The release", theirs, ours, "2×")


def middle(runs: Sequence[Measurement]) -> Measurement:
    return sorted(runs, key=lambda run: run.seconds)[len(runs) // 2]


def builds_and_updates(scratch: Path, folder: Path) -> tuple[Measurement, Measurement]:
    """The two take turns, since the machine's speed drifts. They leave the atlases "whole" and "updated"."""
    earlier, later = split(folder, WITHHELD)
    timed("build", earlier, "-o", scratch / "earlier")
    builds, updates = [], []
    for _ in range(3):
        for name in "whole", "updated":
            shutil.rmtree(scratch / name, ignore_errors=True)
        shutil.copytree(scratch / "earlier", scratch / "updated")
        os.sync()  # Or the commands would wait for the copy to be written.
        builds.append(timed("build", folder, "-o", scratch / "whole"))
        updates.append(timed("update", scratch / "updated", later))
    return middle(builds), middle(updates)


def update_rows(scratch: Path, build: Measurement, update: Measurement) -> Iterator[list[str]]:
    updated, whole = (jatlas.load(scratch / name) for name in ("updated", "whole"))
    ours, theirs = (atlas.related(n=10) for atlas in (updated, whole))
    share = update.seconds / build.seconds
    yield ["Time", f"{seconds(update.seconds)}, {share:.3f} of a build", "1/6"]
    yield ["Memory", f"{update.peak_gb:.2f} GB", ""]
    shared, moved = ours.join(theirs, ["journal", "related"]), updated.changes.filter(change="moved")
    yield ["First ten shared with a build's", f"{len(shared) / len(theirs):.1%}", "95%"]
    yield ["Journals in another community", f"{len(moved) / len(whole.journals):.1%}", "3%"]


def dense(scratch: Path, with_largest: bool) -> None:
    folder = generated(*DENSE, source=RECENT)
    for number, code in enumerate((released_code(), OWN_CODE)):  # Compiles the kernels.
        timed("build", *sorted(folder.iterdir())[:3], "-o", scratch / f"part-{number}", code=code)
    theirs = timed("build", folder, "-o", scratch / "released", code=released_code())
    ours, update = builds_and_updates(scratch, folder)
    print_table(COMPARISON, [comparison(f"{DENSE[0]:,} articles", "The release", theirs, ours, "2.5×, 2 GB")])
    print_table(["An update with 2% more records", "Measured", "Target"], update_rows(scratch, ours, update))
    if with_largest:
        largest = timed("build", generated(*TWO_YEARS, source=RECENT), "-o", scratch / "largest")
        size = sum(file.stat().st_size for file in (scratch / "largest").rglob("*")) / 1e9
        print(
            f"{TWO_YEARS[0]:,} articles take {seconds(largest.seconds)}, {ratio(largest.seconds, ours.seconds)} as "
            f"long, and {largest.peak_gb:.2f} GB. The targets are 5× and 6 GB. The atlas has {size:.1f} GB.\n"
        )


def matrix_rows(scratch: Path) -> Iterator[list[str]]:
    """Alone, a matrix is the map. Beside a second layer, it is also fused by snf for the table of correlations."""
    generator = np.random.default_rng(0)
    points = generator.gamma(0.3, size=(MATRIX, 40))
    points /= np.linalg.norm(points, axis=1, keepdims=True)
    titles = pl.Series("journal", [f"Journal {number}" for number in range(MATRIX)])
    table = pl.DataFrame(points @ points.T, titles.to_list()).insert_column(0, titles)
    table.write_csv(scratch / "matrix.csv", float_precision=4)
    ends = generator.integers(MATRIX, size=(2, 10 * MATRIX))
    pl.DataFrame({"source": titles[ends[0]], "target": titles[ends[1]]}).write_csv(scratch / "links.csv")
    for work, names in ("A full matrix", ["matrix"]), ("With an edge list", ["matrix", "links"]):
        layers = [f"--layer={name}={scratch / name}.csv" for name in names]
        theirs, ours = (
            timed("build", *layers, "-o", scratch / f"{len(names)}-layers-{side}", code=code)
            for side, code in enumerate((released_code(), OWN_CODE))
        )
        yield comparison(work, "The release", theirs, ours, f"A few times {8 * MATRIX**2 / 1e9:.2f} GB")


def approximation_rows() -> Iterator[list[str]]:
    """The real files are too small to be approximated by default, so they get the least that any corpus does."""
    for file in pubmed_files():
        exact = scores(jatlas.build(file, min_articles=10, shuffles=0, exact=True))
        with empty_cache(), patch.multiple(neighbours, MOST_EXACT=0, MOST_SEARCHED=0):
            rough = scores(jatlas.build(file, min_articles=10, shuffles=0))
        for layer in "fused", "content":
            yield [file.name, layer, *(f"{each[layer]['p_at_5']:.4f}" for each in (exact, rough))]


def main(parts: tuple[str, ...] = PARTS) -> None:
    logging.getLogger("jatlas").setLevel(logging.ERROR)
    shutil.rmtree(scratch := STORE / "scale", ignore_errors=True)
    scratch.mkdir(parents=True)
    for code in released_code(), OWN_CODE:  # As an installation does.
        compileall.compile_dir(code, quiet=1)
    if "everyday" in parts:
        print_table(COMPARISON, [everyday(scratch)])
    if "dense" in parts or "largest" in parts:
        dense(scratch, "largest" in parts)
    if "matrix" in parts:
        print_table(COMPARISON, matrix_rows(scratch))
    if "approximations" in parts:
        print_table(["File", "P@5 of", "Exact", "Sampled and pruned"], approximation_rows())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="+", choices=PARTS)
    main(parser.parse_args().parts)
