"""Run tasks on a Dask cluster, and carry on when a worker dies."""

from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import CancelledError
from dataclasses import dataclass
from functools import cache, partial
from importlib.metadata import version
from typing import Any, TypeVar
from uuid import uuid4

import dask
from distributed import Client, KilledWorker
from distributed.comm.core import CommClosedError

from jatlas.errors import JatlasError
from jatlas.runtime.promises import in_order
from jatlas.runtime.watch import stop_if_cancelled

Task = TypeVar("Task")
Result = TypeVar("Result")

CONNECT_SECONDS = 10
PATIENCE_SECONDS = 60
"""How long a cluster may be without workers."""
ATTEMPTS = 3


def on_cluster(
    address: str, work: Callable[[Task], Result], tasks: Sequence[Task], description: str
) -> Generator[Result, None, None]:
    """Yield work(task) for each task, in order."""
    done = failures = 0
    fatal = JatlasError(
        f"{description}: one task ended the workers of {address} that ran it. Their logs tell why; most often they "
        "need more memory."
    )
    with _connect(address) as client:
        while done < len(tasks):
            try:
                for result in _results(client, address, work, tasks[done:], description):
                    yield result
                    done, failures = done + 1, 0
            except KilledWorker:
                raise fatal from None
            except _NoWorkersError:
                if failures:
                    raise fatal from None
                raise
            except (CancelledError, CommClosedError) as error:
                # Dask runs a dead worker's tasks again, but cannot bring back the work that only it held.
                failures += 1
                if not _answers(client):
                    raise JatlasError(f"{description}: lost the cluster at {address}. Start it again.") from error
                if failures == ATTEMPTS:
                    raise fatal from None


class _NoWorkersError(JatlasError):
    pass


def _answers(client: Any) -> bool:
    try:
        return bool(client.status == "running" and client.nthreads() is not None)
    except OSError:
        return False


def _connect(address: str) -> Any:
    try:
        return Client(address, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except TypeError as error:  # How Dask reports a tls:// address without certificates.
        raise JatlasError(f'Cannot connect to "{address}". Check Dask\'s configuration: {error}') from error
    except (OSError, ValueError) as error:
        raise JatlasError(
            f'No Dask scheduler answers at "{address}". Give the address that `dask scheduler` prints, such as '
            "tcp://10.0.0.5:8786, or leave it out to work on this machine."
        ) from error


def _results(
    client: Any, address: str, work: Callable[[Task], Result], tasks: Sequence[Task], description: str
) -> Iterator[Result]:
    threads = _threads(client, address)
    sent = client.scatter(work, hash=False)

    def submit(task: Task) -> _Promise:
        # Bound in a partial, a task is safe from Dask, which would read meaning into tuples and strings.
        with dask.config.set({"distributed.admin.large-graph-warning-threshold": "2GB"}):
            future = client.submit(partial(_run, _version(), task), sent, key=f"{description}-{uuid4().hex}")
        return _Promise(future, address)

    return in_order(map(submit, tasks), threads)


def _threads(client: Any, address: str) -> int:
    """The number of threads in the cluster, once it has any."""
    try:
        client.wait_for_workers(1, timeout=PATIENCE_SECONDS)
    except TimeoutError:
        problem = f"The scheduler at {address} has no workers. Start some: dask worker {address}"
        raise _NoWorkersError(problem) from None
    return max(1, int(sum(client.nthreads().values())))


@dataclass(frozen=True)
class _Promise:
    """A future that does not wait for ever when the last worker has gone."""

    future: Any
    address: str

    def result(self) -> Any:
        waited = 0
        while True:
            try:
                return self.future.result(timeout=1)
            except TimeoutError:
                if self.future.status == "error":
                    raise
                stop_if_cancelled()
                waited += 1
                if waited >= PATIENCE_SECONDS:
                    _threads(self.future.client, self.address)
                    waited = 0


@cache
def _version() -> str:
    return version("jatlas")


def _run(expected: str, task: Task, work: Callable[[Task], Result]) -> Result:
    if _version() != expected:
        raise JatlasError(f"A worker has jatlas {_version()} and this machine {expected}. Install the same on all.")
    return work(task)
