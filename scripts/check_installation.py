"""Install jatlas as users do, from a wheel and from a git URL, and run the demos and the web interface.

For Linux and macOS. The installation is read-only, and every path has spaces and accents. The wheel is built from the
work tree and the git URL gives the last commit. Only the standard library is needed to run this.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
import urllib.request
import venv
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[1]

# Root may write to read-only files until it gives up that right.
AS_A_USER = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 and sys.platform == "linux" else []


def run(*command: str | Path, **options) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8", **options).stdout


@contextmanager
def read_only(folder: Path) -> Iterator[None]:
    run("chmod", "-R", "a-w", folder)
    try:
        if subprocess.run([*AS_A_USER, "touch", folder / "probe"], stderr=subprocess.DEVNULL).returncode == 0:
            sys.exit(f"{folder} could not be made read-only.")
        yield
    finally:
        run("chmod", "-R", "u+w", folder)


def as_user(home: Path) -> dict[str, str]:
    return {"HOME": str(home), "PATH": os.environ["PATH"], "LANG": "C.UTF-8"}


def try_demo(environment: Path, home: Path, sample: str, journals: int) -> None:
    home.mkdir()

    def jatlas(*arguments: str) -> str:
        return run(*AS_A_USER, environment / "bin" / "jatlas", *arguments, cwd=home, env=as_user(home))

    with read_only(environment):
        report = home / jatlas("demo", sample, "-o", "première carte").splitlines()[-1].rpartition(": ")[2]
        related = json.loads(jatlas("related", "première carte", "-n", "1", "--format", "json"))
        jatlas("export", "première carte", "--to", "pdf", "-o", "ma carte.pdf")
    assert "<canvas" in report.read_text("utf-8"), report
    assert len(related) == journals, len(related)
    assert (home / "ma carte.pdf").read_bytes().startswith(b"%PDF")
    print(f"The {sample} demo works: {home.name}.", flush=True)


def try_app(environment: Path, home: Path) -> None:
    """Start the web interface, build a sample in it, and fetch the map."""
    command = *AS_A_USER, environment / "bin" / "jatlas", "app", "--no-browser", "--port", "0"
    browser = urllib.request.build_opener(urllib.request.HTTPCookieProcessor(), urllib.request.ProxyHandler({}))
    with read_only(environment), subprocess.Popen(command, stdout=subprocess.PIPE, env=as_user(home)) as app:
        try:
            address = next(line for line in app.stdout if line.startswith(b"http")).decode().strip()
            page = browser.open(browser.open(address).url + "sample", b"sample=economics").url
            while b'class="job"' in browser.open(page).read():
                time.sleep(0.3)
            assert b"<canvas" in browser.open(page.removesuffix("build") + "report").read()
        finally:
            app.terminate()
    print(f"The web interface works: {home.name}.", flush=True)


def main(scratch: Path) -> None:
    venv.create(environment := scratch / "mon Python", with_pip=True, symlinks=True)
    pip = environment / "bin" / "python", "-m", "pip", "--quiet", "--disable-pip-version-check"

    run(*pip, "wheel", "--no-deps", "--wheel-dir", scratch, PROJECT)
    run(*pip, "install", *scratch.glob("jatlas-*.whl"))
    try_demo(environment, scratch / "installed from a wheel", "pubmed", 726)
    try_app(environment, scratch / "installed from a wheel")

    run("git", "clone", "--quiet", PROJECT, clone := scratch / "dépôt git")
    run(*pip, "uninstall", "--yes", "jatlas")
    run(*pip, "install", f"git+{clone.as_uri()}")
    try_demo(environment, scratch / "installed from git", "economics", 36)
    try_app(environment, scratch / "installed from git")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix="jatlas à l'essai ") as folder:
        main(Path(folder))
