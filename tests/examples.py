"""The code blocks of a page of the manual, run as they are written."""

import re
import shlex
from dataclasses import dataclass
from pathlib import Path

import pytest

from jatlas.cli import main

BLOCK = re.compile(r"^```(sh|python)\n(.*?)^```\n(?:\n```text\n(.*?)^```)?", re.MULTILINE | re.DOTALL)
SET_UP = re.compile(r"make |uv |jatlas (app|serve)")
"""These install, start the tests themselves, or never end. The check of installation and tests/web run them."""


@dataclass
class Block:
    language: str
    code: str
    shown: str
    """A text block right after it: lines that it prints, in which … stands for anything."""

    def run(self, names, capfd):
        if self.language == "python":
            exec(self.code, names)
            printed = capfd.readouterr().out
        else:
            lines = map(str.strip, self.code.replace("\\\n", " ").splitlines())
            printed = "".join(_run_line(line, capfd) for line in lines if line and not SET_UP.match(line))
        for line in self.shown.splitlines():
            assert re.search(".*".join(re.escape(part.strip()) for part in line.split("…")), printed), printed


def blocks(text):
    return [Block(*found) for found in BLOCK.findall(text)]


def _run_line(line, capfd):
    command, _, target = line.partition(" > ")
    program, *arguments = shlex.split(command, comments=True)
    assert program == "jatlas", line
    with pytest.raises(SystemExit) as stopped:
        main(arguments)
    printed = capfd.readouterr()
    assert stopped.value.code == 0, f"{line}\n{printed.err}"
    assert printed.out or printed.err, line
    if target:
        Path(shlex.split(target)[0]).write_text(printed.out, "utf-8")
    return printed.out
