"""Every figure is for greedy play unless another is asked for, and says so."""

import json

import pytest
from click.testing import CliRunner

from ladderlab import LadderlabError, snakes
from ladderlab.cli import main

BOARD = snakes.Board({3: 17, 6: 12, 15: 2, 19: 8}, size=20)
TWO = snakes.Rules(counters=2)


def mean(strategy, board=BOARD):
    return snakes.analyze(board, TWO, strategy=strategy).rolls.mean


def test_simulation_and_analysis_agree_by_default():
    run, exact = snakes.simulate(BOARD, TWO, games=10**5, seed=1), snakes.analyze(BOARD, TWO)
    assert (
        abs(run.rolls.mean - exact.rolls.mean)
        < 4 * run.rolls.stderr
        < mean("greedy") - mean("best")
    )
    for result in (run, exact):
        assert (result.strategies, result.to_dict()["strategy"]) == (("greedy",), "greedy")
        assert "strategy='greedy'" in repr(result)


@pytest.mark.parametrize("strategy", [None, "best", "random", snakes.best_policy(BOARD, TWO)])
def test_an_exact_sweep_plays_the_strategy_and_names_it(strategy):
    table = snakes.sweep(BOARD, TWO, **({"strategy": strategy} if strategy else {}))
    exact = snakes.analyze(BOARD, TWO, strategy=strategy or "greedy")
    assert (table["mean_rolls"][0], table["strategy"][0]) == (exact.rolls.mean, exact.strategies[0])


def test_a_sweep_names_a_strategy_only_where_there_are_choices():
    table = snakes.sweep([BOARD] * 2, [snakes.Rules(), TWO], games=9)
    assert table["strategy"].tolist() == [None, "greedy"] * 2
    with pytest.raises(LadderlabError, match="no exact answers"):
        snakes.sweep(BOARD, TWO, strategy=lambda decision: decision.choices[0])


@pytest.mark.parametrize("given", [{}, {"strategy": "best"}])
def test_a_design_meets_its_target_for_its_strategy(given):
    board = snakes.design(mean_rolls=17, size=20, ladders=2, snakes=2, rules=TWO, seed=1, **given)
    assert mean(given.get("strategy", "greedy"), board) == pytest.approx(17, abs=0.1)


@pytest.mark.parametrize(
    "command",
    [
        "analyze reading",
        "simulate reading --games 9",
        "compare reading",
        "compare reading --games 9",
        "design --size 20 --ladders 2 --snakes 2 --mean-rolls 17 --tolerance 3",
    ],
)
@pytest.mark.parametrize(("flag", "name"), [("", "greedy"), ("--strategy best", "best")])
def test_every_command_names_its_strategy(command, flag, name):
    def output(more=""):
        return CliRunner().invoke(main, f"snakes {command} --counters 2 {flag} {more}").stdout

    found = json.loads(output("--json"))
    assert (found[0] if isinstance(found, list) else found)["strategy"] == name
    assert name in output()
