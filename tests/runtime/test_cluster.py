"""Against a real scheduler and real worker processes, which these tests start on loopback."""

import json
import os
import socket
import subprocess
import sys
import time
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import numpy as np
import polars as pl
import pytest

import jatlas
from jatlas.errors import InputError, JatlasError
from jatlas.layers.text import neighbours, search
from jatlas.readers import reading
from jatlas.readers.reading import read
from jatlas.runtime import cluster as module
from jatlas.runtime.workers import Workers


class Cluster:
    def __init__(self, folder, stack):
        self.folder, self.stack, self.workers = folder, stack, {}
        file = folder / "scheduler.json"
        self.scheduler = self._start("dask_scheduler", "--port", "0", "--scheduler-file", file)
        while not (file.exists() and file.read_text().endswith("}")):
            assert self.scheduler.poll() is None
            time.sleep(0.05)
        self.address = json.loads(file.read_text())["address"]

    def _start(self, program, *arguments):
        local = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"
        command = [sys.executable, "-m", f"distributed.cli.{program}", *local, *arguments]
        # The tests' own functions travel by name, so the cluster must find this module.
        paths = {"PYTHONPATH": str(Path(__file__).parents[2]), "DASK_TEMPORARY_DIRECTORY": str(self.folder)}
        process = subprocess.Popen(command, cwd=self.folder, env=os.environ | paths)
        self.stack.enter_context(process)
        self.stack.callback(process.kill)
        return process

    def have_workers(self, count):
        self.workers = {pid: worker for pid, worker in self.workers.items() if worker.poll() is None}
        for _ in range(count - len(self.workers)):
            worker = self._start("dask_worker", self.address, "--nthreads", "1", "--no-nanny")
            self.workers[worker.pid] = worker
        with module.Client(self.address, set_as_default=False) as client:
            client.wait_for_workers(count, timeout=120)

    def kill(self, pid):
        self.workers[pid].kill()
        self.workers.pop(pid).wait()


@pytest.fixture(scope="module")
def shared_cluster(tmp_path_factory):
    with ExitStack() as stack:
        yield Cluster(tmp_path_factory.mktemp("cluster"), stack)


@pytest.fixture
def cluster(shared_cluster):
    shared_cluster.have_workers(2)
    return shared_cluster


def with_pid(task):
    time.sleep(0.02)
    return task, os.getpid()


class Parcel:
    """Counts how often this process packs it."""

    packed = 0

    def __reduce__(self):
        Parcel.packed += 1
        return Parcel, ()


def ignoring(_, task):
    return task


def write_articles(folder):
    rng = np.random.default_rng(0)
    folder.mkdir()
    for part in range(6):
        rows = ["journal,title,authors"]
        for journal in rng.integers(0, 12, 80):
            title = " ".join(f"word{number}" for number in rng.integers(0, 60, 8) + 20 * journal)
            authors = "; ".join(
                f"{'aeiou'[n % 5].upper()}{'n' * (n // 5 + 1)}son, Kim" for n in rng.integers(0, 9, 2) + 4 * journal
            )
            rows.append(f'Annals of {"ABCDEFGHIJKL"[journal] * 4}ology,{title},"{authors}"')
        (folder / f"part{part}.csv").write_text("\n".join(rows))


def test_tasks_arrive_untouched_and_results_keep_their_order(cluster):
    tasks = [(len, "abc"), "text", {"a": [1]}, *range(30)]
    results = list(Workers(cluster.address).map(with_pid, tasks, "Echoing"))
    assert [task for task, _ in results] == tasks
    assert {pid for _, pid in results} == set(cluster.workers)


def test_shared_arguments_are_sent_once(cluster):
    assert list(Workers(cluster.address).map(partial(ignoring, Parcel()), range(40), "Echoing")) == list(range(40))
    assert Parcel.packed == 1


def test_a_users_error_arrives_as_itself(cluster, tmp_path):
    with pytest.raises(InputError, match=r"absent\.xml"):
        list(Workers(cluster.address).map(read, [tmp_path / "absent.xml"], "Reading"))


def test_another_version_on_the_workers_is_refused(cluster, monkeypatch):
    monkeypatch.setattr(module, "_version", lambda: "0.0.0")
    with pytest.raises(JatlasError, match=r"this machine 0\.0\.0"):
        list(Workers(cluster.address).map(abs, [1], "Nothing"))


@pytest.mark.parametrize("victim_dies_in", [None, "Finding nearest articles"])
def test_the_atlas_equals_the_local_one_also_when_a_worker_is_killed(cluster, tmp_path, monkeypatch, victim_dies_in):
    monkeypatch.chdir(tmp_path)  # The workers have another current folder.
    write_articles(Path("exports"))
    monkeypatch.setattr(reading, "BATCH_BYTES", 1)
    monkeypatch.setattr(search, "QUERIES_AT_ONCE", 20)
    monkeypatch.setattr(neighbours, "MOST_EXACT", 0 if victim_dies_in else 1_000)
    stages, on_cluster = [], module.on_cluster

    def watched(address, work, tasks, description):
        stages.append(description)
        for number, result in enumerate(on_cluster(address, work, tasks, description)):
            if description == victim_dies_in and number == 3:
                cluster.kill(min(cluster.workers))
            yield result

    monkeypatch.setattr(module, "on_cluster", watched)
    for name, scheduler in ("local", None), ("remote", cluster.address):
        monkeypatch.setenv("JATLAS_CACHE_DIR", str(tmp_path / f"{name}-cache"))
        jatlas.build("exports", scheduler=scheduler, shuffles=0).save(name)

    assert stages == ["Reading", "Finding nearest articles"]
    assert len(cluster.workers) == (1 if victim_dies_in else 2)
    local, remote = (jatlas.load(name) for name in ("local", "remote"))
    assert local._data.layered.neighbours.links.equals(remote._data.layered.neighbours.links)
    assert (local.network.matrix != remote.network.matrix).nnz == 0
    for name in "journals.csv", "related.csv", "communities.csv", "contribution.csv", "atlas.json":
        assert Path("local", name).read_bytes() == Path("remote", name).read_bytes()


def test_work_is_sent_again_when_all_that_held_it_have_died(cluster):
    results = Workers(cluster.address).map(with_pid, range(30), "Echoing")
    first = next(results)
    for pid in list(cluster.workers):
        cluster.kill(pid)
    cluster.have_workers(1)
    assert [task for task, _ in (first, *results)] == list(range(30))


def die(_):
    os._exit(1)


@pytest.mark.parametrize("workers", [2, 3])
def test_a_task_that_kills_its_workers_is_named_as_the_cause(cluster, monkeypatch, workers):
    cluster.have_workers(workers)
    monkeypatch.setattr(module, "PATIENCE_SECONDS", 1)
    with pytest.raises(JatlasError, match=r"Dying: one task ended the workers .* more memory"):
        list(Workers(cluster.address).map(die, [1], "Dying"))


def test_a_scheduler_without_workers_and_a_lost_scheduler_are_errors(tmp_path, monkeypatch):
    with ExitStack() as stack:
        own = Cluster(tmp_path, stack)
        with monkeypatch.context() as patch:
            patch.setattr(module, "PATIENCE_SECONDS", 0.2)
            with pytest.raises(JatlasError, match="has no workers"):
                list(Workers(own.address).map(abs, [1], "Nothing"))
        own.have_workers(1)
        monkeypatch.setattr(module, "CONNECT_SECONDS", 2)
        results = Workers(own.address).map(with_pid, range(100), "Echoing")
        next(results)
        own.scheduler.kill()
        with pytest.raises(JatlasError, match="lost the cluster"):
            list(results)


@pytest.mark.parametrize(
    ("scheme", "message"), [("tcp", "No Dask scheduler answers"), ("tpc", "No Dask scheduler answers"), ("tls", "TLS")]
)
def test_an_address_that_does_not_answer_is_an_error(monkeypatch, scheme, message):
    monkeypatch.setattr(module, "CONNECT_SECONDS", 0.3)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        with pytest.raises(JatlasError, match=message):
            list(Workers(f"{scheme}://127.0.0.1:{silent.getsockname()[1]}").map(abs, [1], "Nothing"))


def test_frames_and_files_are_read_together(cluster, field):
    cluster.have_workers(1)
    given = [pl.read_csv(field / "articles.csv"), field / "boards.csv"]
    remote = jatlas.build(given, scheduler=cluster.address, shuffles=0)
    local = jatlas.build([field / "articles.csv", field / "boards.csv"], shuffles=0)
    assert remote.related().equals(local.related())
