"""Many random boards, and `design` on a hard target and on easy ones."""

import itertools

import pytest

from ladderlab import snakes
from peers import move_table, numpy_mean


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
