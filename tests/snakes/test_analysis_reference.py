"""The core's exact figures equal those of the reference, which works in fractions."""

import math

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from comparisons import TINY_DICE, assert_same, assert_same_figures, close
from ladderlab import snakes
from ladderlab.reference.snakes import analysis as twin
from ladderlab.reference.snakes.best import BestPlay
from ladderlab.reference.snakes.game import Game
from ladderlab.reference.snakes.markov import state_of
from marks import examples
from random_setups import playable_setups, without_misses

NO_CHOICES = {"counters": 1, "split_dice": False}


@examples(20)
@given(playable_setups(max_size=20, **NO_CHOICES))
def test_one_player_under_any_rules(setup):
    expected = twin.analyze(*setup)
    assert_same(*setup, expected)
    assert snakes.analyze(*setup).turns.std ** 2 == close(expected.variance("turns"))


@examples(15)
@given(playable_setups(max_size=5, capture=False, **NO_CHOICES), st.integers(2, 3))
def test_players_who_never_touch(setup, players):
    assert_same(*setup, twin.analyze(*setup, players), players=players)


@examples(15)
@given(
    playable_setups(max_size=4, finish="overshoot", last_chance=True, **NO_CHOICES, **TINY_DICE),
    st.integers(2, 3),
)
def test_last_chance_with_its_shared_wins(setup, players):
    board, rules = setup
    if rules.capture or rules.swap:
        board, players = without_misses(board), 2
    assert_same(board, rules, twin.analyze(board, rules, players), players=players)


@examples(25)
@given(
    playable_setups(max_size=6, capture=True, **NO_CHOICES, **TINY_DICE)
    | playable_setups(max_size=6, capture=False, swap=True, **NO_CHOICES, **TINY_DICE)
)
def test_two_players_with_capture_or_swap(setup):
    setup = without_misses(setup[0]), setup[1]
    assert_same(*setup, twin.analyze(*setup, 2), players=2)


@examples(15)
@given(playable_setups(max_size=5, **NO_CHOICES, **TINY_DICE), st.data())
def test_a_game_taken_up_from_any_squares(setup, data):
    board, rules = setup
    board = without_misses(board) if rules.capture or rules.swap else board
    square = st.integers(2, board.size + 1) if rules.backward else st.integers(0, board.size - 1)
    positions = data.draw(st.lists(square, min_size=2, max_size=2))
    assert_same(board, rules, twin.analyze(board, rules, 2, positions), positions=positions)


@examples(15)
@given(playable_setups(max_size=9, **NO_CHOICES))
def test_rolls_left_from_every_square(setup):
    board, rules = setup
    off_board = board.size + 1 if rules.backward else 0
    goal = 1 if rules.backward else board.size

    def mean_from(square):
        try:
            return twin.analyze(board, rules, 1, [square]).mean("rolls")
        except ValueError:
            return math.inf

    squares = [off_board, *range(1, board.size + 1)]
    expected = [0 if square == goal else mean_from(square) for square in squares]
    assert snakes.analyze(board, rules).rolls_left == close(expected)


@pytest.mark.parametrize(
    ("players", "variant"),
    [(1, {"counters": 2, "split_dice": False}), (2, {"counters": 1, "split_dice": True})],
    ids=["two counters", "split dice"],
)
@examples(15)
@given(st.data())
def test_best_play_is_that_of_plain_value_iteration(players, variant, data):
    board, rules = data.draw(playable_setups(max_size=6, **variant, **TINY_DICE))
    board = without_misses(board) if rules.split_dice else board
    exact = snakes.analyze(board, rules, players=players, strategy="best")
    assume(exact.rolls.mean < 60)
    game = Game(board, rules, players)
    best = BestPlay(game)
    solved = exact.turns.mean if players == 1 else exact.win_rates[0]
    assert solved == close(best.values[state_of(game)])
    assert_same(board, rules, twin.Analysis(game, best.choose), players=players, strategy="best")


SPECIALS = {2: "roll_again", 3: "miss_turn"}


@pytest.mark.parametrize(
    ("players", "options"),
    [
        (1, {"three_sixes": "cancel"}),
        (2, {"three_sixes": "restart"}),
        (2, {"extra_turn": False, "finish": "overshoot", "last_chance": True}),
        (3, {"play_on": True}),
    ],
)
def test_special_squares_on_which_a_turn_can_go_on_without_end(players, options):
    board = snakes.Board({4: 2}, size=5).with_specials(SPECIALS)
    rules = snakes.Rules(faces=2, weights=[2, 1], **options)
    expected = twin.analyze(board, rules, players)
    assert_same_figures(snakes.analyze(board, rules, players=players), expected)


def gauntlet(stages):
    """Only one roll in six gets past each row of five snakes, and the rest go back to the start."""
    heads = [square for square in range(2, 6 * stages + 1) if square % 6 != 1]
    return snakes.Board([(head, 1) for head in heads], 6 * stages + 1)


def test_best_play_settles_though_rounding_errors_never_do():
    board, rules = gauntlet(3), snakes.Rules(split_dice=True)
    game = Game(board, rules, 2)
    solved = snakes.analyze(board, rules, players=2, strategy="best").win_rates[0]
    assert solved == close(BestPlay(game).values[state_of(game)])


@pytest.mark.parametrize("stages", [16, 40])
@pytest.mark.parametrize("rules", [snakes.Rules(), snakes.Rules(three_sixes="end_turn")])
def test_a_mean_above_a_trillion_keeps_its_digits(stages, rules):
    exact, expected = snakes.analyze(gauntlet(stages), rules), twin.analyze(gauntlet(stages), rules)
    assert expected.mean("rolls") > 10**12
    assert exact.rolls.mean == pytest.approx(expected.mean("rolls"), rel=1e-12)
    assert exact.rolls_left[1] == pytest.approx(expected.mean("rolls"), rel=1e-12)
    assert exact.rolls.std == pytest.approx(math.sqrt(expected.variance("rolls")), rel=1e-12)
    assert exact.landings == close(expected.landings())


@pytest.mark.parametrize("count", [5, 16, 32])
def test_boards_with_few_and_many_snakes_get_the_same_care(count):
    board, rules = snakes.generate(90, ladders=4, snakes=count, seed=count), snakes.Rules()
    exact, expected = snakes.analyze(board, rules), twin.analyze(board, rules)
    for unit in ("rolls", "turns"):
        assert getattr(exact, unit).mean == pytest.approx(expected.mean(unit), rel=1e-12)
    assert exact.landings == close(expected.landings())
