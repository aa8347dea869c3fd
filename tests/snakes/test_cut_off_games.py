"""Games that reach `max_rolls` count as the longest, and as won by nobody."""

import json
import math
import pickle

import numpy as np
import pytest
from click.testing import CliRunner

from ladderlab import LadderlabWarning, snakes
from ladderlab.cli import main

OPTIONS = {"games": 2000, "players": 3, "seed": 1, "paired": True}
RULES = snakes.Rules(play_on=True)


@pytest.fixture(scope="module")
def whole():
    return snakes.simulate(None, RULES, **OPTIONS, keep_games=True)


@pytest.fixture(scope="module")
def cut():
    with pytest.warns(LadderlabWarning, match="raise max_rolls"):
        return snakes.simulate(None, RULES, **OPTIONS, max_rolls=130, record="snakes")


def test_no_mean_is_given(cut):
    for lengths in (cut.rolls, cut.turns, cut.rounds, cut.stats["snakes"]):
        for each in (lengths, pickle.loads(pickle.dumps(lengths))):
            assert np.isnan([each.mean, each.std, each.stderr]).all()


def test_a_quantile_is_the_true_one_or_none(cut, whole):
    finished = 1 - cut.unfinished / cut.games
    assert 0.6 < finished < 0.9
    for q in (0, 0.1, 0.5, round(finished, 6)):
        assert cut.rolls.quantile(q) == whole.rolls.quantile(q)
    assert [cut.rolls.quantile(q) for q in (finished + 0.001, 1)] == [None, None]
    assert cut.rolls.mode is None


def test_shares_are_of_all_games(cut, whole):
    assert cut.rolls.counts.sum() == cut.games - cut.unfinished
    assert cut.rolls.pmf.tolist() == whole.rolls.pmf[: len(cut.rolls.pmf)].tolist()
    winners = whole.per_game["winner"][whole.per_game["rolls"] <= 130]
    assert cut.win_rates == tuple(np.bincount(winners) / cut.games)
    assert tuple(cut.place_rates[:, 0]) == cut.win_rates


def test_a_sweep_names_the_limit(cut):
    figures = ["mean_rolls", "std_rolls", "median_rolls", "first_wins"]
    boards = [snakes.Board.named("classic"), snakes.Board(size=9)]
    table = snakes.sweep(boards, RULES, **OPTIONS, max_rolls=130, figures=figures)
    assert table["fault"].tolist() == ["limit", None]
    assert all(math.isnan(table[name][0]) for name in ("mean_rolls", "std_rolls", "stderr_rolls"))
    assert (table["median_rolls"][0], table["first_wins"][0]) == (
        cut.rolls.median,
        cut.win_rates[0],
    )


@pytest.mark.parametrize("dice", ["", "--paired"])
def test_compare_gives_no_difference(dice):
    command = f"snakes compare classic chutes-47 --games 500 --max-rolls 40 --seed 1 --json {dice}"
    row = json.loads(CliRunner().invoke(main, command).stdout)[1]
    assert (row["fault"], row["mean_rolls"], row["difference_rolls"]) == ("limit", None, None)
