"""What each job does: one public call, whose result is kept with the command that repeats it."""

from collections.abc import Callable

import polars as pl

import jatlas
from jatlas.storage.store import check_target
from jatlas.web.workbench.commands import command
from jatlas.web.workbench.history import (
    Options,
    added_files,
    arguments,
    intake_of,
    intakes,
    note_intakes,
    present_files,
)
from jatlas.web.workbench.projects import ATLAS, MAP_KINDS, Project
from jatlas.web.workbench.results import new_result
from jatlas.web.workbench.ways import WAYS


def check(project: Project, options: Options) -> None:
    inputs, options = arguments(project, intake_of(project, present_files(project), options))
    with new_result(project, "check") as result:
        result.keep(**vars(jatlas.inspect(inputs, **options)))
    project.note_step("check", "Check the files", command("inspect", *inputs, **options), *MAP_KINDS)


def build(project: Project, options: Options) -> None:
    intake = intake_of(project, present_files(project), options)
    inputs, options = arguments(project, intake)
    check_target(ATLAS)
    atlas = jatlas.build(inputs, **options).with_names_from(ATLAS)
    atlas.save(ATLAS)
    note_intakes(project, [intake], atlas)


def update(project: Project, options: Options) -> None:
    intake = intake_of(project, added_files(project), {})
    inputs, options = arguments(project, intake)
    earlier = dict(jatlas.load(ATLAS).communities["community", "label"].rows())
    with new_result(project, "update") as result, jatlas.Watch() as watch:
        atlas = jatlas.update(ATLAS, inputs, **options)
        # Without anything new, the atlas still lists the changes of an earlier update.
        changes = atlas.changes.clear() if any(each.kind == "nothing_new" for each in watch.notices) else atlas.changes
        labels = {
            "label_before": pl.col("community_before").replace_strict(earlier),
            "label": pl.col("community").replace_strict(dict(atlas.communities["community", "label"].rows())),
        }
        result.keep(changes=changes.with_columns(**labels))
    note_intakes(project, [*intakes(project), intake], atlas)


def rename(project: Project, options: Options) -> None:
    jatlas.load(ATLAS).rename(options["names"]).save(ATLAS)


def fetch(project: Project, options: Options) -> None:
    way, folder, request = WAYS[options["way"]], options["folder"], dict(options["request"])
    getattr(jatlas, f"fetch_{way.service}")(folder, **request)
    words = [request.pop("inputs")] if "inputs" in request else []
    project.note_step(folder, f"Download: {way.title}", command("fetch", way.service, *words, **request, output=folder))


def catalog(project: Project, options: Options) -> None:
    options = {"subjects": "subjects", "new": _folder(project, "new"), **options}
    with new_result(project, "catalog") as result:
        atlas = jatlas.load(ATLAS)
        result.keep(proposals=atlas.catalog(**options, html=result.page))
    project.note_step("catalog", "Propose subjects", command("catalog", ATLAS, **options), "subjects", "new")


def suggest(project: Project, options: Options) -> None:
    options = {"file": "manuscripts", "journals": _folder(project, "facts"), **options}
    with new_result(project, "suggest") as result:
        result.keep(journals=jatlas.load(ATLAS).suggest(**options, html=result.page))
    project.note_step("suggest", "Find journals", command("suggest", ATLAS, **options), "manuscripts", "facts")


def portfolio(project: Project, options: Options) -> None:
    options = {"subjects": _folder(project, "subjects")}
    with new_result(project, "portfolio") as result:
        result.keep(**vars(jatlas.load(ATLAS).portfolio("portfolio", **options, html=result.page)))
    line = command("portfolio", ATLAS, "portfolio", **options)
    project.note_step("portfolio", "Place the portfolio", line, "portfolio", "subjects")


def compare(project: Project, options: Options) -> None:
    other = f"../{options['other']}/{ATLAS}"
    earlier, later = (other, ATLAS) if options["is_earlier"] else (ATLAS, other)
    with new_result(project, "compare") as result:
        result.keep(**vars(jatlas.load(earlier).compare(later, html=result.page)))
    project.note_step("compare", "Compare two periods", command("compare", earlier, later))


def evaluate(project: Project, options: Options) -> None:
    atlas, rest = jatlas.load(ATLAS), {name: value for name, value in options.items() if name != "against"}
    with new_result(project, "evaluate") as result:
        if "against" in options:
            result.keep(**vars(atlas.evaluate_against(options["against"], **rest, html=result.page)))
        else:
            options = {"subjects": "subjects", **rest}
            result.keep(**vars(atlas.evaluate_subjects(**options, html=result.page)))
    project.note_step("evaluate", "Evaluate", command("evaluate", ATLAS, **options), "subjects")


def _folder(project: Project, kind: str) -> str | None:
    return kind if project.entries(kind) else None


TASKS: dict[str, Callable[[Project, Options], None]] = {
    task.__name__: task
    for task in (check, build, update, rename, fetch, catalog, suggest, portfolio, compare, evaluate)
}
