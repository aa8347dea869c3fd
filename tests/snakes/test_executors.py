"""A run on an executor is the run on one machine, exactly."""

import json
import multiprocessing
import os
import signal
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor

import pytest
from click.testing import CliRunner
from distributed import Client, LocalCluster

from ladderlab.cli import main
from ladderlab.snakes import Rules, simulate
from ladderlab.snakes._simulation.executors import MOST_IN_FLIGHT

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
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        for job in (
            JOB | {"keep_games": True},
            JOB | {"rules": Rules(finish="overshoot", last_chance=True)},
            JOB | {"rules": Rules(split_dice=True), "games": 700, "strategy": "random"},
        ):
            assert simulate(executor=pool, **job) == simulate(**job)


def test_a_dask_cluster_gives_it_too_though_a_worker_is_killed(cluster):
    job, killed = JOB | {"games": 2 * 10**7}, []

    def kill_a_worker(done, total):
        if 0 < done < total and not killed:
            killed.append(cluster.cluster.workers[0].process.process.pid)
            os.kill(killed[0], signal.SIGKILL)

    assert simulate(executor=cluster.get_executor(), progress=kill_a_worker, **job) == simulate(
        **job
    )
    assert killed


def test_the_command_line_takes_a_schedulers_address(cluster):
    command = [
        "snakes",
        "simulate",
        "--seed",
        "1",
        "--json",
        "--scheduler",
        cluster.scheduler.address,
    ]
    figures = json.loads(CliRunner().invoke(main, command).stdout)
    assert figures["mean_rolls"] == simulate(seed=1).rolls.mean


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
    assert len(futures) == MOST_IN_FLIGHT
    assert all(future.cancelled() for future in futures)


def test_a_shards_exception_comes_out_intact():
    def broken(decision):
        raise ZeroDivisionError("mine")

    with ThreadPoolExecutor(2) as pool, pytest.raises(ZeroDivisionError, match="mine"):
        simulate(None, Rules(counters=2), games=1000, strategy=broken, executor=pool)
