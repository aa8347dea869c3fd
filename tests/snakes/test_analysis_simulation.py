"""Simulation and analysis agree. Every run is seeded, so no test passes by luck on one day only."""

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from scipy import stats

from ladderlab import LadderlabError, snakes
from random_setups import NO_NEW_RULES, playable_setups

CLASSIC = snakes.Board.named("classic")
GAMES = 20_000
UNLIKELY = 1e-6


def fit(counts, pmf):
    """The p-value of a chi-squared test, on about twenty equally likely bins."""
    assert not counts[: len(pmf)][pmf[: len(counts)] == 0].any(), "an impossible length came up"
    size = max(len(counts), len(pmf))
    counts, pmf = np.pad(counts, (0, size - len(counts))), np.pad(pmf, (0, size - len(pmf)))
    bins = np.minimum((np.cumsum(pmf) - pmf) * 20, 19).astype(int)
    seen, expected = np.bincount(bins, counts), np.bincount(bins, pmf) * counts.sum()
    seen, expected = seen[expected > 0], expected[expected > 0]
    return stats.chisquare(seen, expected).pvalue if len(seen) > 1 else 1.0


def assert_agree(exact, run):
    for unit in ("rolls", "turns", "rounds"):
        assert fit(getattr(run, unit).counts, getattr(exact, unit).pmf) > UNLIKELY, unit
    spread = np.sqrt(np.multiply(exact.win_rates, np.subtract(1, exact.win_rates)) / run.games)
    assert np.all(np.abs(np.subtract(run.win_rates, exact.win_rates)) <= 5 * spread + 1e-9)
    assert run.landings / run.games == pytest.approx(exact.landings, rel=0.05, abs=0.03)
    assert run.snake_rate == pytest.approx(exact.snake_rate, abs=0.01)
    assert run.ladder_rate == pytest.approx(exact.ladder_rate, abs=0.01)


@settings(max_examples=60)
@given(playable_setups(max_size=24, **NO_NEW_RULES), st.integers(1, 5))
def test_simulated_games_fit_the_exact_distributions(setup, players):
    board, rules = setup
    players = 2 if rules.split_dice or (rules.capture and players > 2) else players
    try:
        exact = snakes.analyze(board, rules, players=players)
        assume(exact.rolls.mean < 80)
    except LadderlabError:
        assume(False)
    options = {"players": players, "strategy": "best", "landings": True, "threads": 1}
    assert_agree(exact, snakes.simulate(board, rules, games=GAMES, seed=1, **options))


def test_the_fit_notices_one_missing_snake():
    run = snakes.simulate(snakes.Board(CLASSIC.jumps[:-1]), games=GAMES, seed=1)
    assert fit(run.rolls.counts, snakes.analyze(CLASSIC).rolls.pmf) < UNLIKELY


@pytest.mark.parametrize(
    ("rules", "players"),
    [(snakes.Rules(counters=2), 1), (snakes.Rules(split_dice=True), 2)],
    ids=["two counters", "split dice"],
)
def test_simulation_confirms_the_solved_values_on_classic(rules, players):
    options = {"players": players, "strategy": "best", "landings": True}
    run = snakes.simulate(CLASSIC, rules, games=50_000, seed=2, **options)
    assert_agree(snakes.analyze(CLASSIC, rules, players=players), run)


@pytest.mark.parametrize(
    ("options", "players"),
    [
        ({"counters": 2}, 2),
        ({"split_dice": True}, 2),
        # These are not solved, and use the nearest policy that is.
        ({"counters": 2, "capture": True}, 2),
        ({"split_dice": True}, 3),
        ({"split_dice": True, "finish": "overshoot", "last_chance": True}, 3),
        ({"split_dice": True, "counters": 2}, 2),
    ],
    ids=str,
)
def test_best_beats_greedy_from_every_seat(options, players):
    rules = snakes.Rules(**options)
    for seat in range(players):
        strategies = ["best" if other == seat else "greedy" for other in range(players)]
        run = snakes.simulate(
            CLASSIC, rules, games=10_000, players=players, strategy=strategies, seed=3
        )
        assert run.win_rates[seat] > 1 / players + 5 * run.win_rate_stderrs[seat]


@pytest.mark.parametrize("options", [{"counters": 2}, {"split_dice": True}], ids=str)
def test_best_still_wins_on_a_board_too_large_to_solve(options):
    board, rules = snakes.generate(2000, ladders=150, snakes=60, seed=1), snakes.Rules(**options)
    with pytest.raises(LadderlabError, match="limit"):
        snakes.analyze(board, rules, players=2)
    run = snakes.simulate(board, rules, games=1000, players=2, strategy=["greedy", "best"], seed=4)
    assert run.win_rates[1] > 0.5 + 5 * run.win_rate_stderrs[1]
