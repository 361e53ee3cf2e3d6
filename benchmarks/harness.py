"""What all benchmarks share: the real data, the peers' environment, timing in a fresh process, and tables."""

import inspect
import json
import os
import platform
import shutil
import statistics
import subprocess
import sys
import tempfile
import textwrap
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from filelock import FileLock

HERE = Path(__file__).parent
STORE = HERE.parent / ".benchmarks_cache"
"""Holds the peers' environment and generated data between runs. It can be deleted."""

CORES = os.cpu_count() or 1


def data_folder() -> Path:
    """The folder of real data, which may not be redistributed."""
    folder = os.environ.get("JATLAS_TEST_DATA")
    if not folder or not Path(folder).is_dir():
        sys.exit("This benchmark needs real data. Point JATLAS_TEST_DATA at its folder.")
    return Path(folder).resolve()


def pubmed_files() -> list[Path]:
    return sorted((data_folder() / "pubmed").glob("*.xml.gz"))


def peers_python() -> Path:
    """The interpreter of the peers' environment, which is set up when it is absent or peers.txt has changed."""
    home, wanted = STORE / "peers", HERE / "peers.txt"
    python = home / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    STORE.mkdir(exist_ok=True)
    with FileLock(STORE / "peers.lock"):
        installed = home / wanted.name
        if not installed.exists() or installed.read_text() != wanted.read_text():
            print(f"Installing the peers in {home}", file=sys.stderr)
            subprocess.run([sys.executable, "-m", "venv", "--clear", home], check=True)
            subprocess.run([python, "-m", "pip", "install", "-q", "-r", wanted], check=True, stdout=sys.stderr)
            shutil.copy(wanted, installed)
    return python


@dataclass(frozen=True)
class Measurement:
    seconds: float
    """The median by the clock."""
    cpu_seconds: float
    """The median over all threads and finished child processes."""
    peak_gb: float
    """The most memory that one process held, with the preparation."""
    value: Any
    """What the last run returned, if JSON can carry it."""


def measure(
    prepare: Callable[..., Callable[[], Any]], *arguments: Any, peer: bool = False, runs: int = 3, warm_up: bool = True
) -> Measurement:
    """Call prepare(*arguments) in a fresh process, and time the function that it returns.

    Only the source of prepare travels, so it must import what it uses in its own body. Arguments travel as JSON, and
    paths as text. With peer it runs in the peers' environment, where jatlas is absent. The warm-up run is not timed.
    """
    with tempfile.TemporaryDirectory() as folder:
        job, answer = Path(folder, "job.json"), Path(folder, "answer.json")
        Path(folder, "timed.py").write_text(textwrap.dedent(inspect.getsource(prepare)), encoding="utf-8")
        job.write_text(json.dumps([prepare.__name__, arguments, runs, warm_up], default=os.fspath))
        command = [peers_python() if peer else sys.executable, "-m", "benchmarks.stopwatch", job, answer]
        subprocess.run(command, check=True, stdout=sys.stderr, cwd=HERE.parent)
        clock, cpu, peak, value = json.loads(answer.read_text())
    return Measurement(statistics.median(clock), statistics.median(cpu), peak / 1e9, value)


def seconds(value: float) -> str:
    return f"{value:,.0f} s" if value >= 100 else f"{value:.3g} s"


def ratio(theirs: float, ours: float) -> str:
    return f"{theirs / ours:.{1 if theirs > 2 * ours else 2}f}×"


COMPARISON = "Work", "Peer", "Peer's time", "jatlas", "Ratio", "Target", "Peer's memory", "jatlas's memory"


def comparison(work: str, peer: str, theirs: Measurement, ours: Measurement, target: str) -> list[str]:
    """A row for a table with the header COMPARISON."""
    times = seconds(theirs.seconds), seconds(ours.seconds), ratio(theirs.seconds, ours.seconds)
    return [work, peer, *times, target, f"{theirs.peak_gb:.2f} GB", f"{ours.peak_gb:.2f} GB"]


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print a Markdown table, each row as soon as it is known."""
    print("| " + " | ".join(header) + " |\n" + "|---" * len(header) + "|")
    for row in rows:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
    print()


def machine() -> str:
    return f"{platform.system()} on {platform.machine()}, {CORES} cores, Python {platform.python_version()}"
