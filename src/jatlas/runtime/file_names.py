"""Names of files that may be shown to others."""

import os
from collections import Counter
from collections.abc import Collection, Container, Iterable
from pathlib import PurePath


def discreet_names(files: Iterable[str]) -> dict[str, str]:
    """A name for each file that others may see: it does not tell where the user keeps it, and so who they are.

    A path below the current folder stays as typed. Any other keeps only as much of its end as tells it from the rest.
    """
    parts = {file: _from_home(PurePath(file)).parts for file in files}
    endings = Counter(whole[start:] for whole in parts.values() for start in range(len(whole)))

    def name(file: str) -> str:
        if not PurePath(file).anchor and os.pardir not in parts[file]:
            return file
        shortest_first = (parts[file][start:] for start in reversed(range(len(parts[file]))))
        return PurePath(*next((end for end in shortest_first if endings[end] == 1), parts[file])).as_posix()

    return {file: name(file) for file in parts}


def input_of(part: str, inputs: Container[str]) -> str | None:
    """A sheet or a member of an archive goes by the name of its file, and more."""
    return next((part[:end] for end in range(len(part), 0, -1) if part[:end] in inputs), None)


def discreet_parts(parts: Collection[str], inputs: Collection[str]) -> dict[str, str]:
    """Each begins with the discreet name of its input, so that `input_of` still finds that."""
    names = discreet_names(inputs)
    wholes = {part: whole for part in parts if (whole := input_of(part, names))}
    return discreet_names(parts) | {part: names[whole] + part.removeprefix(whole) for part, whole in wholes.items()}


def _from_home(path: PurePath) -> PurePath:
    home = os.path.expanduser("~")  # noqa: PTH111 (Path.home raises for a user without one.)
    return "~" / path.relative_to(home) if path.is_relative_to(home) else path
