import json
import pickle

import pytest
from hypothesis import given

from ladderlab import LimitError
from ladderlab.reference.snakes import facts as reference
from ladderlab.reference.snakes.setup import Track
from ladderlab.snakes import Board, Rules, facts, shortest_game
from random_setups import boards, rule_sets

CLASSIC, CHUTES = Board.named("classic"), Board.named("chutes-47")


def test_the_classic_board_has_the_facts_of_its_article():
    found = facts(CLASSIC)
    assert (len(found.resting_squares), found.resting_squares[-1]) == (79, 100)
    assert found.winning_squares == {94: (6,), 96: (4,), 97: (3,), 98: (2,)}
    assert (found.lift, found.drop) == (225, 201)
    assert found.jumps_per_row == (3, 2, 2, 1, 2, 1, 2, 3, 2, 3)
    assert (found.longest_ladder, found.shortest_ladder) == ((28, 84), (7, 14))
    assert (found.longest_snake, found.shortest_snake) == ((62, 19), (64, 60))
    assert found.longest_unmarked == tuple(range(52, 62))
    assert found.longest_untouched == tuple(range(54, 60))


def test_a_ladder_to_the_goal_makes_winning_squares_of_those_before_it():
    assert facts(CHUTES).winning_squares == {
        **{square: (80 - square,) for square in range(74, 80)},
        **{square: (100 - square,) for square in (94, 96, 97, 99)},
    }


def test_every_roll_that_is_high_enough_wins_under_overshoot():
    assert facts(CLASSIC, Rules(finish="overshoot")).winning_squares[97] == (3, 4, 5, 6)


def test_a_backward_game_is_won_from_the_bottom_row():
    assert list(facts(CLASSIC, Rules(backward=True)).winning_squares) == [3, 4, 5, 6]


def test_inverting_the_jumps_swaps_lift_and_drop():
    found = facts(CLASSIC, Rules(inverted=True))
    assert (found.lift, found.drop, found.longest_ladder) == (201, 225, (19, 62))


def test_a_jump_that_the_rules_ignore_is_left_out():
    assert facts(CHUTES, Rules(backward=True)).lift == facts(CHUTES).lift - 37


def test_a_counter_rests_on_the_start_of_a_jump_only_when_chains_stop():
    board = Board({2: 4, 4: 3}, size=5)
    assert facts(board).resting_squares == (1, 3, 5)
    assert facts(board, Rules(chains="stop")).resting_squares == (1, 3, 4, 5)


def test_a_bare_board_has_no_longest_jump_and_a_full_one_no_quiet_stretch():
    bare = facts(Board(size=5))
    assert (bare.longest_ladder, bare.shortest_snake, bare.lift) == (None, None, 0)
    assert bare.longest_untouched == (1, 2, 3, 4, 5)
    assert facts(Board({1: 2}, size=2)).longest_untouched == ()


def test_facts_are_a_plain_value():
    found = facts()
    assert {found} == {pickle.loads(pickle.dumps(found))}
    assert json.loads(json.dumps(found.to_dict()))["winning_squares"]["94"] == [6]
    assert repr(found) == "Facts(79 resting squares, 4 winning squares, lift=225, drop=201)"
    with pytest.raises(TypeError):
        found.winning_squares[1] = (1,)


def test_too_many_winning_rolls_meet_a_limit():
    with pytest.raises(LimitError, match="winning rolls"):
        facts(Board(size=5000), Rules(dice=6, faces=1000, finish="overshoot"))


@given(boards(max_jumps=12), rule_sets())
def test_rust_and_the_reference_find_the_same_facts(board, rules):
    assert facts(board, rules).to_dict() == reference.facts(board, rules, board.columns)


@pytest.mark.parametrize(
    ("board", "rules", "fewest"),
    [
        pytest.param(CHUTES, Rules(start=0, extra_turn=False), 7, id="Althoen, King, Schilling"),
        pytest.param(
            Board({2: 15, 14: 35, 17: 13}, size=36),
            Rules(start=1, chains="stop"),
            4,
            id="LeetCode 909",
        ),
    ],
)
def test_the_shortest_game_is_as_long_as_published(board, rules, fewest):
    assert len(shortest_game(board, rules)) == fewest


def test_of_equally_short_games_the_one_with_its_high_rolls_first_is_given():
    assert shortest_game(Board(size=15)) == (6, 6, 2)


@pytest.mark.parametrize("jumps", [{100: 1}, dict.fromkeys(range(94, 100), 1)])
def test_a_board_that_nobody_can_win_has_no_shortest_game(jumps):
    assert shortest_game(Board(jumps)) is None
    assert facts(Board(jumps)).winning_squares == {}


def test_dead_squares_do_not_spoil_a_game_that_avoids_them():
    assert shortest_game(Board(size=20), Rules(dice=2)) == (12, 7)


def test_the_shortest_game_keeps_clear_of_three_sixes():
    assert shortest_game(Board(size=19)) == (6, 6, 6)
    assert shortest_game(Board(size=19), Rules(three_sixes="cancel")) == (6, 6, 5, 1)


def test_the_shortest_game_enters_on_a_roll_that_may():
    assert shortest_game(Board(size=7), Rules(enter_on=[1])) == (1, 5)


def test_two_counters_must_both_come_home():
    assert shortest_game(Board(size=9), Rules(counters=2)) == (6, 2, 6, 2)


def test_one_counter_can_break_the_other_ones_run_of_sixes():
    needs_three_sixes = Board({at: 1 for at in range(2, 19) if at not in (7, 13)}, size=21)
    assert shortest_game(needs_three_sixes, Rules(three_sixes="cancel")) is None
    assert len(shortest_game(needs_three_sixes, Rules(three_sixes="cancel", counters=2))) == 9


def test_searching_two_counters_under_three_sixes_meets_a_limit():
    with pytest.raises(LimitError, match="three_sixes"):
        shortest_game(Board(size=100_000), Rules(counters=2, three_sixes="cancel"))


@given(boards(max_size=24), rule_sets())
def test_the_shortest_game_wins_and_the_reference_finds_none_shorter(board, rules):
    rolls, expected = shortest_game(board, rules), reference.shortest_game(board, rules)
    if rules.counters == 1 or expected is None:
        assert rolls == expected
        return
    # Two counters can take the same rolls in many orders.
    assert len(rolls) == len(expected)
    track = Track(board, rules)
    throws, positions = track.throws(), {reference.Position((track.start, track.start))}
    for roll in rolls:
        positions = {
            after
            for position in positions
            for throw in throws
            if throw.total == roll
            for after in reference.ways_to_play(track, position, throw)
        }
    assert any(all(map(track.is_home, position.counters)) for position in positions)


@pytest.mark.parametrize("call", [facts, shortest_game])
def test_anything_but_a_board_and_rules_is_a_type_error(call):
    with pytest.raises(TypeError, match="must be a Board"):
        call("classic")
    with pytest.raises(TypeError, match="must be a Rules"):
        call(CLASSIC, {"dice": 2})
