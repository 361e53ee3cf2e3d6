"""Where independent tasks run: on this machine's cores, or on a Dask cluster."""

import os
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from contextvars import copy_context
from dataclasses import dataclass
from typing import TypeVar

from jatlas.errors import JatlasError
from jatlas.runtime.progress import track
from jatlas.runtime.promises import in_order
from jatlas.runtime.watch import Watch

Task = TypeVar("Task")
Result = TypeVar("Result")
Other = TypeVar("Other")


@dataclass(frozen=True)
class Workers:
    scheduler: str | None = None
    """The address of a Dask scheduler, such as tcp://host:8786. None means the threads of this process."""

    def map(
        self, work: Callable[[Task], Result], tasks: Sequence[Task], description: str, most: int | None = None
    ) -> Iterator[Result]:
        """Yield work(task) for each task, in order, under a progress bar.

        Bind large arguments that all tasks share to work, with functools.partial: a cluster gets work only once.
        There a task may run twice, so it must change nothing. `most` limits the threads of this machine.
        """
        if self.scheduler is None:
            results = on_threads(work, tasks, most)
        else:
            try:
                from jatlas.runtime.cluster import on_cluster
            except ImportError:
                raise JatlasError("A scheduler needs Dask.", 'Install jatlas again, as ".[cluster]".') from None
            results = on_cluster(self.scheduler, work, tasks, description)
        with closing(results):  # After a cancellation too, no task may outlive the call.
            yield from track(results, description, len(tasks))


LOCAL = Workers()


def cores() -> int:
    """The cores that this process may use, which under a batch system are fewer than the machine has."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def on_threads(
    work: Callable[[Task], Result], tasks: Iterable[Task], most: int | None = None
) -> Generator[Result, None, None]:
    """Yield work(task) for each task, in order, from at most so many threads."""
    threads = min(cores(), most or cores())
    pool = ThreadPoolExecutor(threads)
    try:
        # A task runs in the caller's context, so that it belongs to the same call.
        yield from in_order((pool.submit(copy_context().run, work, task) for task in tasks), threads)
    finally:
        pool.shutdown(cancel_futures=True)  # After an error or Ctrl-C, only the running tasks finish.


def together(main: Callable[[], Result], other: Callable[[], Other]) -> tuple[Result, Other]:
    """Do two jobs at once. The other one shows no progress, and must give no notice, whose order would vary.

    After an error in the main job it runs to its end, since its work may be kept. Ctrl-C stops it at its next step.
    """
    watch = Watch(on_progress=lambda _: None)

    def quietly() -> Other:
        with watch:
            return other()

    with ThreadPoolExecutor(1) as pool:
        try:
            promise = pool.submit(copy_context().run, quietly)
            try:
                return main(), promise.result()
            except Exception:
                wait([promise])  # Here, where Ctrl-C still reaches it.
                raise
        except KeyboardInterrupt:
            watch.cancel()
            raise
