"""`validate` and `generate` on large boards, and `design` on a hard target and on easy ones."""

import itertools
import subprocess
import sys

import pytest

from ladderlab import snakes
from peers import move_table, numpy_mean

SIZES = [100_000, 1_000_000]


def crowded(size):
    """As on the classic board, a jump starts on one square in five."""
    return {"size": size, "ladders": size // 10, "snakes": size // 10, "seed": 1}


def peak_growth_mb(statement):
    """How far a statement raises the peak memory of a fresh process."""
    peak = "next(int(line.split()[1]) for line in open('/proc/self/status') if 'VmHWM' in line)"
    script = (
        f"import numpy; from ladderlab import snakes; a = {peak}; {statement}; print({peak} - a)"
    )
    return round(int(subprocess.check_output([sys.executable, "-c", script])) / 1024, 1)


@pytest.mark.parametrize("size", SIZES)
def test_generate(benchmark, size):
    board = benchmark.pedantic(lambda: snakes.generate(**crowded(size)), rounds=5)
    assert (len(board.jumps), snakes.validate(board).faults) == (size // 5, ())
    if sys.platform == "linux":
        benchmark.extra_info["peak_mb"] = peak_growth_mb(f"snakes.generate(**{crowded(size)})")


@pytest.mark.parametrize("size", SIZES)
def test_validate_a_sound_board(benchmark, size):
    report = benchmark.pedantic(snakes.validate, [snakes.generate(**crowded(size))], rounds=5)
    assert report.faults == ()


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("three_sixes", [None, "cancel"])
def test_validate_a_board_that_nobody_can_win(benchmark, size, three_sixes):
    """The slowest case: every state is searched, and nearly every square is listed."""
    board = snakes.Board(dict.fromkeys(range(size - 6, size), 1), size)
    rules = snakes.Rules(three_sixes=three_sixes)
    (fault,) = benchmark.pedantic(snakes.validate, [board, rules], rounds=5).faults
    assert (fault.kind, len(fault.squares)) == ("dead_squares", size - 7)
    if sys.platform == "linux":
        statement = f"snakes.validate(snakes.{board!r}, snakes.{rules!r})"
        benchmark.extra_info["peak_mb"] = peak_growth_mb(statement)


def test_generate_many(benchmark):
    made = benchmark.pedantic(lambda: snakes.generate_many(50_000, seed=1, threads=1), rounds=5)
    assert (len(made), snakes.validate(made[-1]).faults) == (50_000, ())


@pytest.mark.parametrize("seed", range(1, 9))
def test_design_for_ibms_ponder_this_of_february_2020(benchmark, seed):
    rules = snakes.Rules(start=0, extra_turn=False)
    request = {"mean_rolls": 66.978705, "tolerance": 5e-7, "ladders": 5, "snakes": 5}
    board = benchmark.pedantic(lambda: snakes.design(**request, rules=rules, seed=seed, threads=1))
    assert (len(board.ladders), len(board.snakes)) == (5, 5)
    assert numpy_mean(move_table(board.jumps)) == pytest.approx(66.978705, abs=5e-7)


@pytest.mark.parametrize(
    ("unit", "mean", "players", "at_most"),
    [("rolls", 30, 1, None), ("rounds", 25, 3, None), ("rounds", 25, 3, 50)],
)
def test_design_for_an_everyday_target(benchmark, unit, mean, players, at_most):
    """Each round has a seed of its own."""
    request = {f"mean_{unit}": mean, "players": players, "at_most": at_most, "threads": 1}
    seeds = itertools.count()
    board = benchmark.pedantic(lambda: snakes.design(**request, seed=next(seeds)), rounds=20)
    lengths = getattr(snakes.analyze(board, players=players), unit)
    assert lengths.mean == pytest.approx(mean, abs=0.1)
    assert at_most is None or lengths.quantile(0.99) <= at_most
