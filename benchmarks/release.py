"""The last release, to be timed beside today's code."""

import io
import subprocess
import tarfile
from pathlib import Path

from benchmarks.harness import HERE, STORE

RELEASE = "4cbaabd"
OWN_CODE = HERE.parent / "src"


def released_code() -> Path:
    """From the history of this repository."""
    if not (folder := STORE / f"release-{RELEASE}").exists():
        archive = subprocess.check_output(["git", "archive", RELEASE, "src"], cwd=HERE.parent)
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(folder, filter="data")
    return folder / "src"


def command(*line: str):
    """For `measure`. PYTHONPATH says whose code runs."""
    import subprocess
    import sys

    return lambda: subprocess.run([sys.executable, "-m", "jatlas", *line], check=True, capture_output=True)
