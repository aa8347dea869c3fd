"""Simulation and analysis agree. Every run is seeded, so no test passes by luck on one day only."""

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy import stats

from ladderlab import LadderlabError, snakes
from marks import examples
from random_setups import playable_setups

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
    if run.rules.play_on:
        assert run.place_rates == pytest.approx(exact.place_rates, abs=2.5 / run.games**0.5)
    assert run.landings / run.games == pytest.approx(exact.landings, rel=0.05, abs=0.03)
    assert run.snake_rate == pytest.approx(exact.snake_rate, abs=0.01)
    assert run.ladder_rate == pytest.approx(exact.ladder_rate, abs=0.01)


@examples(30)
@given(playable_setups(max_size=24), st.integers(1, 5))
def test_simulated_games_fit_the_exact_distributions(setup, players):
    board, rules = setup
    players = 2 if rules.split_dice or (rules.capture and players > 2) else players
    try:
        exact = snakes.analyze(board, rules, players=players, strategy="best")
        assume(exact.rolls.mean < 80)
    except LadderlabError:
        assume(False)
    options = {"players": players, "strategy": "best", "landings": True, "threads": 1}
    assert_agree(exact, snakes.simulate(board, rules, games=GAMES, seed=1, **options))


SPECIAL = CLASSIC.with_specials(
    dict.fromkeys([5, 19, 40, 60, 97], "miss_turn") | dict.fromkeys([12, 14, 42, 96], "roll_again")
)


@pytest.mark.parametrize("options", [{"three_sixes": "cancel"}, {"extra_turn": False}])
def test_four_who_play_on_among_special_squares(options):
    rules = snakes.Rules(play_on=True, **options)
    exact = snakes.analyze(SPECIAL, rules, players=4)
    assert_agree(
        exact, snakes.simulate(SPECIAL, rules, players=4, seed=1, landings=True, games=10**5)
    )
    assert [*exact.place_rates.sum(0), *exact.place_rates.sum(1)] == pytest.approx([1] * 8, 1e-12)
    row = snakes.sweep([SPECIAL], [rules], players=4)
    assert (row["mean_turns"][0], row["first_wins"][0]) == (exact.turns.mean, exact.win_rates[0])


def test_a_board_is_designed_for_players_who_play_on():
    rules = snakes.Rules(play_on=True)
    board = snakes.design(mean_rounds=25, tolerance=1, players=3, rules=rules, seed=1)
    run = snakes.simulate(board, rules, games=GAMES, players=3, seed=1)
    assert run.rounds.mean == pytest.approx(25, abs=1 + 5 * run.rounds.stderr)


def test_what_has_no_exact_answer_with_the_newer_rules_is_refused():
    with pytest.raises(LadderlabError, match="play_on=True"):
        _ = snakes.analyze(players=3).place_rates
    with pytest.raises(LadderlabError, match="squares that cost a turn: give games= to simulate"):
        snakes.sweep([SPECIAL], [snakes.Rules(capture=True)], players=2)
    trapped = snakes.Board({5: 4, 6: 4, 2: 8, 3: 9}, size=10), snakes.Rules(faces=2, play_on=True)
    one_stuck = snakes.analyze(*trapped, positions=(4, 8, 8))
    assert one_stuck.place_rates[0] == pytest.approx([0, 0, 1])
    with pytest.raises(LadderlabError, match="for ever"):
        snakes.analyze(*trapped, positions=(4, 4, 8))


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
    assert_agree(snakes.analyze(CLASSIC, rules, players=players, strategy="best"), run)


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
        snakes.analyze(board, rules, players=2, strategy="best")
    run = snakes.simulate(board, rules, games=1000, players=2, strategy=["greedy", "best"], seed=4)
    assert run.win_rates[1] > 0.5 + 5 * run.win_rate_stderrs[1]
