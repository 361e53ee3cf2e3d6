"""The process of a job. It runs in the project's folder, so every path is as the command would have it."""

import os
import signal
import sys
import threading
import time
import traceback
from contextlib import suppress
from pathlib import Path

import jatlas
from jatlas.runtime.memory import reuse_memory
from jatlas.web.mishaps import NO_MEMORY, UNEXPECTED
from jatlas.web.workbench import jobs
from jatlas.web.workbench.projects import Project
from jatlas.web.workbench.ways import SECRETS
from jatlas.web.workbench.wording import BUTTONS, said

TICK, PATIENCE = 0.2, 3
"""Seconds between reports, and that a cancelled job gets to stop by itself. Saving is safe under a kill."""


def work(project: Project, job: jobs.Job) -> None:
    steps: dict[int, jatlas.Step] = {}
    watch = jatlas.Watch(
        lambda notice: job.notices.append(said(notice)) if notice.kind != "page_written" else None,
        lambda step: steps.update({step.number: step}),
        BUTTONS,
    )
    finished = threading.Event()
    reporter = threading.Thread(target=_report, args=(project, job, steps, watch, finished))
    reporter.start()
    state, error = _outcome(project, job, watch)
    finished.set()
    reporter.join()
    jobs.record(project, jobs.Job(job.task, job.options, job.page, state, [], job.notices, error))


def _outcome(project: Project, job: jobs.Job, watch: jatlas.Watch) -> tuple[jobs.State, str]:
    try:
        with watch:
            from jatlas.web.workbench.tasks import TASKS

            TASKS[job.task](project, job.options)
    except jatlas.CancelledError:
        return "cancelled", ""
    except jatlas.JatlasError as error:
        return "failed", said(error)
    except MemoryError:
        return "failed", NO_MEMORY
    except Exception:
        details = traceback.format_exc()
        for secret in filter(None, map(os.environ.get, SECRETS)):
            details = details.replace(secret, "…")
        print(details, file=sys.stderr)
        return "failed", UNEXPECTED
    return "done", ""


def _report(
    project: Project, job: jobs.Job, steps: dict[int, jatlas.Step], watch: jatlas.Watch, finished: threading.Event
) -> None:
    deadline = None
    while not finished.wait(TICK):
        latest = {step.name: step for step in list(steps.values())}.values()
        job.steps = [jobs.Step(step.name, _share(step)) for step in latest]
        jobs.record(project, job)
        if jobs.cancelling(project).exists():
            watch.cancel()
            deadline = deadline or time.monotonic() + PATIENCE
            if time.monotonic() > deadline:
                os._exit(1)


def _share(step: jatlas.Step) -> float | None:
    return 1 if step.ended else step.done / step.total if step.total else None


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows sends Ctrl-C here too. The interface cancels.
    with suppress(OSError):  # When memory runs out, Linux is to end this process and no other.
        Path("/proc/self/oom_score_adj").write_text("1000")
    reuse_memory()
    here = Project(Path.cwd())
    with jobs.life(here):
        if wanted := jobs.recorded(here, sys.argv[1]):
            work(here, wanted)
