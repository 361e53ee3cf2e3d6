"""The files that a project's atlas took in, by its build and each update since, and the commands that name them."""

import re
from collections.abc import Collection, Iterable
from pathlib import Path, PurePosixPath
from typing import Any, TypedDict

from jatlas import Atlas
from jatlas.errors import InputError
from jatlas.readers import files_read, find_files
from jatlas.readers.records import NOT_READ
from jatlas.web.workbench.commands import command
from jatlas.web.workbench.names import namesakes
from jatlas.web.workbench.projects import ATLAS, MAP_KINDS, Project

Options = dict[str, Any]
Files = dict[str, list[int]]
"""The size and time of each, by its path within the project."""

_REPLACING = {"journals", "thesaurus"}
"""An update puts these in the place of the earlier ones, where a build would join them."""


class Intake(TypedDict):
    """A build, or an update."""

    files: Files
    layers: dict[str, str]
    settings: Options


def intakes(project: Project) -> list[Intake]:
    """The build comes first."""
    return list(project.notes().get("intakes", []))


def present_files(project: Project) -> Files:
    """Those that a build would read."""
    found = [path for kind in filter(project.entries, MAP_KINDS) for path in find_files([project.folder / kind])]
    facts = {path.relative_to(project.folder).as_posix(): path.stat() for path in found}
    return {path: [each.st_size, each.st_mtime_ns] for path, each in facts.items()}


def added_files(project: Project) -> Files:
    """Those that the atlas lacks. Empty if anything else has changed too, since that takes a build."""
    taken = {path: facts for intake in intakes(project) for path, facts in intake["files"].items()}
    try:
        present = present_files(project)
    except InputError:  # Such as an unfinished download, of which the build will tell.
        return {}
    added = {path: facts for path, facts in present.items() if path not in taken}
    is_intact = project.has_atlas and taken and all(present.get(path) == facts for path, facts in taken.items())
    return added if is_intact and not _REPLACING & _kinds(taken) & _kinds(added) else {}


def intake_of(project: Project, files: Files, settings: Options) -> Intake:
    return Intake(files=files, layers=_layers(project) if "layer" in _kinds(files) else {}, settings=settings)


def arguments(project: Project, intake: Intake, unread: Collection[str] = ()) -> tuple[list[str], Options]:
    """The inputs of `build` or `update`, and its options. A folder stands for its files if all belong to the intake.

    A file that jatlas cannot read is passed over in a folder, but refused by name. So the `unread` go unnamed.
    """
    others = present_files(project).keys() - intake["files"].keys()
    mixed = {folder for path in others for folder in PurePosixPath(path).parents}
    named: dict[str, set[str]] = {}
    for path in (PurePosixPath(path) for path in intake["files"] if path not in unread):
        widest = next((folder for folder in reversed(path.parents[:-1]) if folder not in mixed), path)
        named.setdefault(path.parts[0], set()).add(str(widest))
    options: Options = {kind: sorted(named[kind]) for kind in MAP_KINDS if kind in named}
    return options.pop("records", []), options | {"layer": intake["layers"]} | intake["settings"]


def note_intakes(project: Project, made: list[Intake], atlas: Atlas) -> None:
    """The commands are all written anew, since a folder may now hold more than an earlier step took from it."""
    unread = {Path(file).as_posix() for file in atlas.audit.files.filter(format=NOT_READ)["file"]}
    (inputs, options), *updates = (arguments(project, intake, unread) for intake in made)
    lines = [command("build", *inputs, **options, output=ATLAS)]
    lines += [command("update", ATLAS, *inputs, **options) for inputs, options in updates]
    with project.noting() as notes:
        notes["intakes"] = made
    title = "Build the atlas, and add to it" if updates else "Build the atlas"
    project.note_step("build", title, "\n".join(lines), *MAP_KINDS)


def _kinds(paths: Iterable[str]) -> set[str]:
    return {path.partition("/")[0] for path in paths}


def _layers(project: Project) -> dict[str, str]:
    """Each is named after its file. The two files of a VOSviewer pair are one layer."""
    layers: dict[str, str] = {}
    for path in {frozenset(files_read(str(each.path))): each.path for each in project.entries("layer")}.values():
        stem = re.sub("[=,]", "_", path.name.partition(".")[0])  # These would part it in a command or a list.
        layers[next(name.name for name in namesakes(Path(stem)) if name.name not in layers)] = str(path)
    return layers
