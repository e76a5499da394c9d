"""However the runs are shared out, the result is the same, and no worker is left behind."""

import json
import multiprocessing
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

import pytest

from engine import InputError
from tests.support import ROOT
from tests.support.simulation import DUEL, LAST_HIT, PARTY, fight

PATH = "tests.support.simulation"
SETTINGS = {"n": 24, "seed": 9, "options": {"massive-damage": "on"}}


@pytest.fixture(scope="module")
def alone():
    return fight(PARTY).simulate(**SETTINGS).to_json()


def test_jobs_change_nothing(alone):
    assert fight(PARTY).simulate(**SETTINGS, jobs=3).to_json() == alone
    assert not multiprocessing.active_children()


def test_threads_change_nothing(alone):
    with ThreadPoolExecutor(4) as pool:
        assert fight(PARTY).simulate(**SETTINGS, executor=pool).to_json() == alone


def test_a_fresh_interpreter_changes_nothing(alone):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert fight(PARTY).simulate(**SETTINGS, executor=pool).to_json() == alone


def test_a_dask_cluster_changes_nothing(alone):
    import distributed

    local = {"host": "127.0.0.1", "dashboard_address": None, "processes": True}
    with (
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, **local) as cluster,
        distributed.Client(cluster) as client,
    ):
        found = fight(PARTY).simulate(**SETTINGS, executor=client.get_executor())
    assert found.to_json() == alone


class Lazy(Executor):
    """Runs a chunk only when it is waited for, and counts those that are out."""

    out = most = 0

    def submit(self, function, *arguments):
        self.out += 1
        self.most = max(self.most, self.out)
        future = Future()

        def result():
            self.out -= 1
            return function(*arguments)

        future.result = result
        return future


def test_only_a_few_chunks_are_out_at_a_time():
    executor, seen = Lazy(), []
    fight(LAST_HIT).simulate(
        n=500, limit=1, executor=executor, jobs=2, progress=lambda *done: seen.append(done)
    )
    assert executor.most <= 6 < len(seen)
    assert seen == sorted(seen)
    assert seen[-1] == (500, 500)


@pytest.mark.parametrize("jobs", [1, 2])
def test_an_interrupt_keeps_the_first_runs(jobs):
    def interrupt(done, total):
        if done > 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt) as caught:
        fight(DUEL).simulate(n=10**9, jobs=jobs, progress=interrupt)
    gathered = caught.value.simulation
    assert f"Interrupted after {gathered.runs} of 1000000000 runs." in gathered.text()
    assert gathered.length == fight(DUEL).simulate(n=gathered.runs).length
    assert not multiprocessing.active_children()


@pytest.mark.parametrize(
    ("policy", "words"),
    [
        (f"{PATH}:blocks_always", "illegal command in run 1,"),
        (f"{PATH}:dies", "A worker stopped"),
        (lambda moment: moment.sensible, "cannot be sent to another process"),
    ],
)
def test_a_workers_trouble_is_a_clear_error(policy, words):
    with pytest.raises(InputError, match=words):
        fight(DUEL).simulate(policy=policy, jobs=2)
    assert not multiprocessing.active_children()


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rsplit(")")[-1].split()[0] != "Z"
    except OSError:
        return False


@pytest.fixture
def hanging(tmp_path):
    """A simulation whose two workers have played some runs and now hang, and their ids."""
    if sys.platform != "linux":
        pytest.skip("reads /proc")
    call = ["simulate", "-", "--jobs", "2", "--json", "--policy", f"{PATH}:hangs_later"]
    with subprocess.Popen(
        [sys.executable, "-m", "engine", *call],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        cwd=ROOT,
        env={**os.environ, "PIDS": str(tmp_path), "LC_ALL": "C.UTF-8"},
        start_new_session=True,
        # A test run in the background inherits an ignored Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            process.stdin.write(DUEL)
            process.stdin.close()
            until(lambda: len(list(tmp_path.iterdir())) == 2)
            yield process, [path.name for path in tmp_path.iterdir()]
        finally:
            process.kill()


def test_ctrl_c_prints_what_was_gathered_and_leaves_no_worker(hanging):
    process, workers = hanging
    os.killpg(process.pid, signal.SIGINT)
    data = json.loads(process.stdout.read())
    assert (process.wait(), process.stderr.read()) == (130, "")
    assert data["interrupted"]
    assert 0 < data["runs"] < 1000
    assert not any(map(is_running, workers))


def test_workers_end_with_a_parent_that_is_killed(hanging):
    process, workers = hanging
    assert all(map(is_running, workers))
    process.kill()
    until(lambda: not any(map(is_running, workers)))
