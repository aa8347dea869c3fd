"""The host process outlives a shortage of memory, and exits cleanly in the middle of a call."""

import os
import subprocess
import sys

import pytest

from marks import needs_memory_cap

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs fork and a cap on memory")


def run_python(program):
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, env=environment)
    assert (done.returncode, done.stderr.decode()) == (0, "")
    return done.stdout.decode().split()


def test_the_interpreter_exits_while_daemon_threads_sleep_in_code_that_a_call_is_running():
    program = """
import sys, threading, time
from ladderlab import snakes, words

asleep = threading.Semaphore(0)

def nap(*_):
    asleep.release()
    while True:
        time.sleep(0.005)

def napping():
    yield nap()

class Sleepy:
    __index__ = __float__ = __iter__ = nap

class SlowToGo:
    def __del__(self, sleep=time.sleep):
        sleep(0.1)  # So that every thread wakes while the interpreter shuts down.

two = snakes.Rules(counters=2)
calls = [
    lambda: snakes.simulate(games=10**13, threads=1, progress=nap),
    lambda: snakes.simulate(None, two, strategy=nap),
    lambda: snakes.Game(None, two).play_turn(nap),
    lambda: snakes.analyze(snakes.Board(size=20_000), progress=nap).rolls.pmf,
    lambda: snakes.Board(napping()),
    lambda: snakes.sweep(napping()),
    lambda: words.survey(3, progress=nap),
    lambda: words.Dictionary(napping()),
    lambda: words.Dictionary({"cat": Sleepy()}),
    lambda: words.distances(napping()),
    lambda: words.distances([napping()]),
    lambda: words.verify(napping()),
    lambda: words.verify(Sleepy()),
    lambda: words.solve("cold", "warm", avoid=napping()),
]
for call in calls:
    threading.Thread(target=call, daemon=True).start()
    assert asleep.acquire(timeout=60)
sys.modules["slow_to_go"] = SlowToGo()
print(len(calls))
"""
    assert run_python(program) == ["14"]


@needs_memory_cap
def test_wherever_memory_runs_out_a_call_raises():
    program = """
import os, resource
from ladderlab import LimitError
from ladderlab.snakes import *

def raise_if_limited(table):
    if table["fault"].tolist() == ["limit"]:
        raise LimitError

long, huge = Board({299_995: 2}, size=300_000), Board(size=10**7)
calls = {
    "analyze": lambda: analyze(Board(size=3_000_000)).rolls.mean,
    "figures": lambda: ((exact := analyze(long)).rolls.std, exact.landings, exact.rolls_left),
    "capture": lambda: analyze(Board(size=400), Rules(capture=True), players=2),
    "best": lambda: analyze(Board(size=600), Rules(counters=2)),
    "occupancy": lambda: analyze(long).occupancy(100),
    "landings": lambda: simulate(huge, games=2, landings=True, threads=2),
    "generate": lambda: generate(3_000_000, seed=1),
    "facts": lambda: facts(huge),
    "shortest_game": lambda: shortest_game(Board(size=2_000_000)),
    "sweep": lambda: raise_if_limited(sweep([long])),
}
for name, call in calls.items():
    for megabytes in (4, 16, 36):
        if not (child := os.fork()):
            with open("/proc/self/statm") as usage:
                used = int(usage.read().split()[0]) * resource.getpagesize()
            resource.setrlimit(resource.RLIMIT_AS, (used + megabytes * 2**20,) * 2)
            try:
                call()
            except (LimitError, MemoryError):
                os._exit(7)
            os._exit(0)
        print(f"{name}:{os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])}")
"""
    outcomes = run_python(program)
    assert len(outcomes) == 30
    assert [outcome for outcome in outcomes if not outcome.endswith(":7")] == []
