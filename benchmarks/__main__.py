"""Run all benchmarks, or the named ones, and print their tables as Markdown."""

import argparse
import importlib

from benchmarks.harness import machine

NAMES = (
    "quality",
    "cataloguing",
    "manuscripts",
    "drift",
    "steadiness",
    "identity",
    "reading",
    "fusion",
    "page",
    "generator",
    "neighbours",
    "build",
    "scale",
    "commands",
    "questions",
    "serving",
)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(NAMES)}")
    names = parser.parse_args().names or NAMES
    if unknown := set(names) - set(NAMES):
        parser.error(f"there is no benchmark {min(unknown)}. Choose from {', '.join(NAMES)}.")
    print(f"Measured on {machine()}.\n")
    for name in names:
        print(f"## {name}\n", flush=True)
        importlib.import_module(f"benchmarks.{name}").main()


if __name__ == "__main__":
    main()
