"""A goal that is not the last square, as in Moksha Patam."""

import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from comparisons import TINY_DICE, assert_same, close, simulate_on
from ladderlab import LadderlabError, snakes
from ladderlab.reference import snakes as twin
from ladderlab.reference.snakes import facts, squares
from ladderlab.reference.snakes.generation import Generator
from ladderlab.snakes import Board, Game, Rules
from marks import examples
from random_setups import goal_setups

pytestmark = pytest.mark.filterwarnings("ignore::ladderlab.LadderlabWarning")

BOARD, RULES = Board({54: 68, 72: 51, 12: 8}, size=72, columns=9), Rules(goal=68)
ONE_COUNTER = {"counters": 1, "split_dice": False}


def test_a_counter_may_pass_the_goal_and_wins_by_resting_on_it():
    game = Game(BOARD, RULES, players=["a"], positions=[66])
    assert game.roll(4)[1].squares == (67, 68, 69, 70)
    assert game.roll(3)[1].kind == "stayed"
    assert game.roll(2)[-1].end == 51
    assert [event.kind for event in game.roll(3)] == ["rolled", "walked", "climbed", "won"]
    assert game.positions == {"a": (68,)}


def test_a_jump_may_leave_the_last_square_but_not_the_goal():
    assert snakes.validate(BOARD, RULES).faults == ()
    assert snakes.validate(BOARD).faults[0].kind == "jump_on_goal"
    assert not snakes.validate(Board({72: 51, 68: 3}, size=72), RULES)
    assert snakes.validate(Board(size=72), RULES).faults[0].squares == (69, 70, 71, 72)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"goal": 68, "finish": "bounce"}, "finish"),
        ({"goal": 68, "backward": True}, "backward"),
        ({"goal": 1}, "2 or more"),
        ({"goal": 73}, "72 squares"),
    ],
)
def test_a_goal_that_makes_no_sense_is_refused(options, cause):
    with pytest.raises(LadderlabError, match=cause):
        snakes.validate(BOARD, Rules(**options))


def test_greedy_play_counts_squares_to_the_goal_either_way():
    game = Game(BOARD, Rules(goal=68, counters=2), players=["a"], positions=[(67, 20)])
    game.roll(4)
    game.play_turn()
    assert game.positions == {"a": (67, 24)}


def test_squares_beyond_the_goal_have_their_own_entries_in_a_policy():
    rules = Rules(goal=68, counters=2)
    policy = snakes.best_policy(BOARD, rules)
    assert len({policy.table[square].tobytes() for square in range(68, 72)}) == 4
    means = [snakes.analyze(BOARD, rules, strategy=it).turns.mean for it in (policy, "best")]
    assert means[0] == pytest.approx(means[1])


def test_home_is_drawn_on_the_goal():
    assert re.findall(r'id="square-(\d+)" class="square home"', BOARD.to_svg(rules=RULES)) == ["68"]


def test_generated_boards_are_the_references():
    board = snakes.generate(72, columns=9, rules=RULES, seed=1)
    assert list(board.jumps) == Generator(RULES, size=72, columns=9).board(seed=1).jumps


@examples(60)
@given(goal_setups(12, valid=False, **ONE_COUNTER))
def test_faults_facts_and_the_shortest_game_are_the_references(setup):
    found = [(it.kind, it.squares, it.fatal) for it in snakes.validate(*setup).faults]
    assert found == twin.validate(*setup)
    assert snakes.facts(*setup).to_dict() == facts.facts(*setup, setup[0].columns)
    assert snakes.shortest_game(*setup) == facts.shortest_game(*setup)


@examples(25)
@given(goal_setups(6, misses=False, **ONE_COUNTER, **TINY_DICE), st.integers(1, 2))
def test_exact_figures_are_the_references(setup, players):
    assert_same(*setup, twin.analyze(*setup, players), players=players)


def test_figures_by_square_are_the_references():
    exact = snakes.analyze(BOARD, RULES)
    assert exact.transition_matrix() == close(squares.transition_matrix(BOARD, RULES))
    assert np.flatnonzero(exact.rolls_left == 0).tolist() == [68]


@examples(40)
@given(goal_setups(60, **ONE_COUNTER), st.integers(1, 4))
def test_every_vector_back_end_equals_the_scalar_engine(setup, players):
    options = {"games": 600, "seed": 1, "players": players, "max_rolls": 150, "landings": True}
    options["record"] = ("snakes", "captures", "wasted", "lead_changes")
    expected = simulate_on("scalar", *setup, **options)
    for backend in snakes.backends()[:-1]:
        run = simulate_on(backend, *setup, **options)
        assert (run.engine, run) == (backend, expected)
