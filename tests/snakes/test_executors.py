"""A run on an executor is the run on one machine, exactly."""

import json
import multiprocessing
import operator
import os
import subprocess
import sys
import time
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from types import SimpleNamespace

import psutil
import pytest
from click.testing import CliRunner
from distributed import Client, LocalCluster

import ladderlab
from ladderlab._core.snakes import BLOCK_GAMES
from ladderlab.cli import main
from ladderlab.snakes import Rules, Run, simulate
from ladderlab.snakes._simulation import executors

SPAWN = multiprocessing.get_context("spawn")
JOB = {"games": 700_000, "first_game": 1234, "players": 3, "seed": 8, "landings": True}


@pytest.fixture(scope="module")
def cluster():
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "silence_logs": 50}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **options) as local,
        Client(local) as client,
    ):
        yield client


def test_worker_processes_give_the_single_machine_result():
    with ProcessPoolExecutor(2, SPAWN) as pool:
        for job in (
            JOB | {"keep_games": True},
            JOB | {"rules": Rules(finish="overshoot", last_chance=True)},
            JOB | {"rules": Rules(split_dice=True), "games": 700, "strategy": "random"},
        ):
            assert simulate(executor=pool, **job) == simulate(**job)


def simulate_command(scheduler, *more):
    command = ["snakes", "simulate", "--seed", "1", "--scheduler", scheduler.address, *more]
    return CliRunner().invoke(main, command, catch_exceptions=False)


def test_the_command_line_takes_a_schedulers_address(cluster):
    figures = json.loads(simulate_command(cluster.scheduler, "--json").stdout)
    assert figures["mean_rolls"] == simulate(seed=1).rolls.mean


@pytest.fixture(params=["threads", "processes", "dask"])
def workers(request):
    """An executor, and a function that waits until its workers are free and gives their ids."""
    if request.param == "dask":
        client = request.getfixturevalue("cluster")
        probe = partial(client.submit, os.getpid, pure=False)
        yield client, lambda: client.gather([probe(workers=[it]) for it in client.nthreads()])
        return
    threads = request.param == "threads"
    with ThreadPoolExecutor(1) if threads else ProcessPoolExecutor(1, SPAWN) as pool:
        yield pool, lambda: [pool.submit(os.getpid).result()]


def test_workers_do_little_more_after_a_stop(workers, monkeypatch):
    monkeypatch.setattr(executors, "MOST_IN_FLIGHT", 16)
    executor, when_free = workers
    processes, at_stop = list(map(psutil.Process, when_free())), []

    def busy_seconds():
        return [process.cpu_times().user for process in processes]

    def stop_once_shards_are_full_size(done, _):
        if done > 16 * BLOCK_GAMES:
            at_stop.extend(busy_seconds())
            raise InterruptedError

    with pytest.raises(InterruptedError):
        simulate(games=10**14, executor=executor, progress=stop_once_shards_are_full_size)
    when_free()
    # Processor time, which a busy machine does not change. The queued shards would take 4 s.
    assert max(map(operator.sub, busy_seconds(), at_stop)) < 1.2


def test_a_caller_who_stops_leaves_anothers_identical_job_alone(workers):
    job, stopped = JOB | {"games": 4 * 10**6, "executor": workers[0]}, []

    def stop(*_):
        raise InterruptedError

    def start_and_stop_the_same_job(*_):
        if not stopped:
            with pytest.raises(InterruptedError):
                simulate(**job, progress=stop)
            stopped.append(True)

    whole = simulate(**job, progress=start_and_stop_the_same_job)
    assert stopped
    assert whole == simulate(**job | {"executor": None})


@pytest.mark.parametrize(
    ("installed", "message"),
    [(None, "has no ladderlab"), (SimpleNamespace(__version__="0.0.9"), "has ladderlab 0.0.9")],
)
def test_a_worker_without_this_version_is_named(cluster, installed, message):
    def install(package):
        sys.modules.setdefault("real_ladderlab", __import__("ladderlab"))
        sys.modules["ladderlab"] = package

    cluster.run(install, installed)
    try:
        result = simulate_command(cluster.scheduler)
    finally:
        cluster.run(lambda: sys.modules.update(ladderlab=sys.modules["real_ladderlab"]))
    assert result.exit_code == 2
    assert f"{message}: install ladderlab {ladderlab.__version__}" in result.stderr


def test_a_dask_cluster_gives_the_single_machine_result_though_a_worker_is_killed(cluster):
    job, killed = JOB | {"games": 10**7}, []
    victim = min(cluster.run(os.getpid).values())

    def kill_a_worker(done, total):
        if 0 < done < total and not killed:
            killed.append(victim)
            psutil.Process(victim).kill()

    run = simulate(executor=cluster.get_executor(), progress=kill_a_worker, **job)
    assert killed
    assert run == simulate(**job)


def test_a_scheduler_needs_no_ladderlab_and_its_death_loses_no_finished_work(tmp_path):
    program = """
import asyncio, sys
from distributed import Scheduler

async def serve():
    async with Scheduler(host="127.0.0.1", port=0, dashboard_address="127.0.0.1:0") as scheduler:
        print(scheduler.address, flush=True)
        await scheduler.finished()

sys.modules["ladderlab"] = None
asyncio.run(serve())
"""
    path = tmp_path / "run.json"
    with ExitStack() as stack:

        def start(*arguments):
            pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
            process = stack.enter_context(subprocess.Popen([sys.executable, *arguments], **pipes))
            stack.callback(process.kill)
            return process

        scheduler = start("-c", program)
        address = scheduler.stdout.readline().strip()
        local = ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--no-nanny"]
        start("-m", "distributed.cli.dask_worker", address, *local)
        long_run = ["--games", "1e13", "--seed", "1", "--save", path, "--scheduler", address]
        command = start("-m", "ladderlab", "snakes", "simulate", *long_run)
        while not path.exists() and command.poll() is None:
            time.sleep(0.05)
        scheduler.kill()
        said = command.communicate()[1]
    saved = Run.load(path)
    assert (command.returncode, said.splitlines()) == (
        2,
        [
            f"{saved.games:,} games are saved in {path}: add --resume to go on.",
            "Error: the Dask scheduler is lost, or cancelled the work",
        ],
    )
    assert saved == simulate(games=saved.games, seed=1)


def test_a_huge_job_keeps_few_shards_in_flight_and_cancels_them_when_stopped():
    class Idle(ThreadPoolExecutor):
        def submit(self, *_):
            futures.append(Future())
            return futures[-1]

    def give_up(*_):
        raise TimeoutError

    futures = []
    with pytest.raises(TimeoutError):
        simulate(games=10**13, executor=Idle(), progress=give_up)
    assert len(futures) == executors.MOST_IN_FLIGHT
    assert all(future.cancelled() for future in futures)


def test_a_shards_exception_comes_out_intact():
    def broken(decision):
        raise ZeroDivisionError("mine")

    with ThreadPoolExecutor(2) as pool, pytest.raises(ZeroDivisionError, match="mine"):
        simulate(None, Rules(counters=2), games=1000, strategy=broken, executor=pool)
