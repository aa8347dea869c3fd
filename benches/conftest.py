"""The `race` and `measure` fixtures, and the tables that they fill."""

import math
import os
import time
from pathlib import Path

import pytest

from apart import measured

# Every ratio is for one thread, the peers' linear algebra included.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

ROWS = []
GROWTH = []


def pytest_addoption(parser):
    parser.addoption("--words", type=Path, help="Knuth's five-letter words, or another word list")


def seconds(work):
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


@pytest.fixture
def race(benchmark):
    """Times ours and a peer by turns, so that both meet the same noise, and keeps each one's best.

    `amounts` says how many units (games, pairs) each does in a call. Returns both answers, for
    the benchmark to check.
    """

    def run(label, ours, peer_name, peer, amounts=(1, 1), rounds=7):
        peer_answer, peer_times = peer(), []
        answer = benchmark.pedantic(
            ours, setup=lambda: peer_times.append(seconds(peer)), rounds=rounds, warmup_rounds=1
        )
        our_time = benchmark.stats.stats.min / amounts[0]
        peer_time = min(peer_times) / amounts[1]
        benchmark.extra_info.update(peer=peer_name, ratio=peer_time / our_time)
        ROWS.append((label, brief(our_time), peer_name, brief(peer_time), peer_time / our_time))
        return answer, peer_answer

    return run


@pytest.fixture
def measure(benchmark):
    """Runs `work` apart, for its time and memory. Returns the `answer` that it sets."""

    def run(label, setup, work):
        answer, duration, megabytes = benchmark.pedantic(measured, (setup, work), rounds=1)
        benchmark.extra_info.update(seconds=duration, megabytes=megabytes)
        GROWTH.append(f"| {label} | {brief(duration)} | {megabytes:,.0f} MB |")
        return answer

    return run


def brief(duration):
    thousands = min(3, max(0, -math.floor(math.log10(duration) / 3)))
    return f"{duration * 1000**thousands:.3g} {('s', 'ms', 'µs', 'ns')[thousands]}"


def pytest_terminal_summary(terminalreporter):
    if ROWS:
        terminalreporter.section("against the peers, time for one unit")
        terminalreporter.line("| Work | ladderlab | Peer | Peer's time | Ratio |")
        terminalreporter.line("| --- | --- | --- | --- | --- |")
        for *cells, ratio in ROWS:
            terminalreporter.line(f"| {' | '.join(cells)} | {ratio:.{1 + (ratio < 3)}f}× |")
    if GROWTH:
        terminalreporter.section("growth")
        terminalreporter.line(
            "\n".join(["| Work | Time | Peak memory |", "| --- | --- | --- |", *GROWTH])
        )
