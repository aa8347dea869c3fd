"""`visit_chances` and `win_table`, against the reference, `positions=` and sums done by hand."""

import itertools
import math

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from comparisons import MOST_STATES, TINY_DICE, close
from ladderlab import LadderlabError, LimitError, snakes
from ladderlab.reference.snakes import analysis as twin
from marks import examples
from random_setups import goal_setups, house_setups, playable_setups, without_misses

NO_CHOICES = {"counters": 1, "split_dice": False}
CLASSIC = snakes.Board.named("classic")


def squares_in_play(board, rules):
    """With off the board first, and without the goal."""
    if rules.backward:
        return [board.size + 1, *range(2, board.size + 1)]
    return [at for at in range(board.size + 1) if at != (rules.goal or board.size)]


def solvable(board, rules):
    meet = rules.capture or rules.swap or rules.split_dice
    return without_misses(board) if meet else board, rules


def analyzed(*setup, **options):
    """`None` for a game that can go on for ever."""
    try:
        return snakes.analyze(*setup, **options)
    except LadderlabError as error:
        if "for ever" not in str(error):
            raise
        return None


@examples(40)
@given(
    playable_setups(max_size=9, **NO_CHOICES)
    | house_setups(max_size=6, **TINY_DICE)
    | goal_setups(max_size=7, **NO_CHOICES, **TINY_DICE)
)
def test_visit_chances_are_those_of_the_reference(setup):
    exact, expected = analyzed(*setup), twin.analyze(*setup)
    assume(exact and len(expected.steps) <= MOST_STATES)
    assert exact.visit_chances == close(expected.visit_chances())


def test_on_an_empty_board_six_is_the_likeliest_square_and_far_ones_tend_to_two_sevenths():
    rules = snakes.Rules(start=0, finish="overshoot")
    chances = snakes.analyze(snakes.Board({}, size=200), rules).visit_chances
    assert chances[1:7] == close([7 ** (at - 1) / 6**at for at in range(1, 7)])
    assert chances[[0, 150, 200]] == close([0, 2 / 7, 1])


@pytest.mark.parametrize("stages", [3, 12, 30])
@pytest.mark.parametrize("penalty", [None, "end_turn"])
def test_visit_chances_keep_their_digits_in_a_very_long_game(stages, penalty):
    heads = [at for at in range(2, 2 * stages + 2) if at % 2 == 0]
    board = snakes.Board(dict.fromkeys(heads, 1), 2 * stages + 3)
    rules = snakes.Rules(faces=3, weights=[5, 1, 1], three_sixes=penalty)
    expected = twin.analyze(board, rules).visit_chances()
    assert snakes.analyze(board, rules).visit_chances == close(expected)


@pytest.mark.parametrize(
    "options",
    [
        {"players": 4},
        {"players": 2, "rules": snakes.Rules(capture=True)},
        {"players": 2, "rules": snakes.Rules(split_dice=True), "strategy": "random"},
        {"rules": snakes.Rules(counters=2)},
    ],
)
def test_visit_chances_are_for_a_counter_that_plays_alone(options):
    board = snakes.Board({3: 9, 11: 2}, size=14)
    alone = snakes.analyze(board).visit_chances
    assert snakes.analyze(board, **options).visit_chances == close(alone)


def test_visit_chances_set_off_from_the_first_position():
    board = snakes.Board({3: 9, 11: 5}, size=14)
    expected = twin.analyze(board, snakes.Rules(), 1, [10]).visit_chances()
    assert snakes.analyze(board, positions=[10, 2]).visit_chances == close(expected)


def test_visit_chances_refuse_a_huge_board():
    with pytest.raises(LimitError, match="visit_chances is past the limit"):
        _ = snakes.analyze(snakes.Board({}, size=50_000)).visit_chances


@examples(10)
@given(playable_setups(max_size=4, **NO_CHOICES, **TINY_DICE))
def test_the_win_table_is_that_of_the_reference(setup):
    board, rules = solvable(*setup)
    exact = analyzed(board, rules, players=2)
    assume(exact and len(twin.analyze(board, rules, 2).steps) <= MOST_STATES)
    table = exact.win_table()
    for (a, b), chance in twin.win_table(board, rules, squares_in_play(board, rules)).items():
        expected = math.nan if chance is None else float(chance)
        assert table[a % len(table), b % len(table)] == pytest.approx(expected, nan_ok=True)


def assert_table_is_that_of_positions(board, rules, pairs, strategy="greedy"):
    table = snakes.analyze(board, rules, players=2, strategy=strategy).win_table()
    for a, b in pairs:
        exact = analyzed(board, rules, positions=[a, b], strategy=strategy)
        expected = pytest.approx(exact.win_rates[0] if exact else math.nan, abs=1e-9, nan_ok=True)
        assert table[a % len(table), b % len(table)] == expected, (a, b)


@examples(80)
@given(
    playable_setups(max_size=8, counters=1)
    | playable_setups(max_size=8, counters=1, finish="overshoot", last_chance=True)
    | goal_setups(max_size=7, misses=False, counters=1, **TINY_DICE)
    | house_setups(max_size=7, misses=False, **TINY_DICE)
    | house_setups(max_size=7, capture=False, **TINY_DICE),
    st.lists(st.sampled_from(["greedy", "random", "best"]), min_size=2, max_size=2),
)
def test_the_win_table_is_that_of_positions_under_any_rules(setup, strategy):
    board, rules = solvable(*setup)
    exact = analyzed(board, rules, players=2, strategy=strategy)
    assume(exact and exact.rolls.mean < 300)
    try:
        exact.win_table()
    except LadderlabError as error:
        assume("memory" not in str(error))
    pairs = itertools.product(squares_in_play(board, rules), repeat=2)
    assert_table_is_that_of_positions(board, rules, pairs, strategy)


@pytest.mark.parametrize("options", [{}, {"capture": True}, {"dice": 2, "finish": "bounce"}])
def test_the_win_table_of_a_full_board(options):
    pairs = [(0, 0), (1, 99), (69, 79), (16, 4)]
    assert_table_is_that_of_positions(CLASSIC, snakes.Rules(**options), pairs)


def test_a_player_on_the_goal_has_won_unless_there_is_a_last_chance():
    board = snakes.Board({}, size=5)
    table = snakes.analyze(board, players=2).win_table()
    assert (table[5, :5].tolist(), table[:5, 5].tolist()) == ([1] * 5, [0] * 5)
    assert np.isnan(table[5, 5])
    rules = snakes.Rules(finish="overshoot", last_chance=True)
    table = snakes.analyze(board, rules, players=2).win_table()
    assert np.isnan([table[5], table[:, 5]]).all()


def remembering(roll):
    return snakes.Move(roll.landing(roll.total), memory=roll.total % 2)


@pytest.mark.parametrize(
    ("size", "rules", "players", "cause"),
    [
        (9, snakes.Rules(), 1, "two players, not 1"),
        (9, snakes.Rules(), 3, "two players, not 3"),
        (9, snakes.Rules(counters=2), 2, "counters=2"),
        (9, snakes.Rules().with_moves(remembering, size=9, memory=0), 2, "memory"),
        (3001, snakes.Rules(), 2, "limit of 3000 squares"),
    ],
)
def test_a_game_with_no_win_table_is_told_why(size, rules, players, cause):
    with pytest.raises(LadderlabError, match=cause):
        snakes.analyze(snakes.Board({}, size=size), rules, players=players).win_table()
