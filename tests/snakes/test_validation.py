import json
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ladderlab import InvalidBoardError, LimitError
from ladderlab.reference.snakes import validation as reference
from ladderlab.snakes import Board, Rules, validate
from ladderlab.snakes._validation import valid_track
from marks import examples
from random_setups import boards, rule_sets

WALL = {head: head - 50 for head in range(94, 100)}
SIXES_ONLY = Board({square: 1 for square in range(2, 19) if square not in (7, 13)}, size=25)


def faults(board, **options):
    """The faults as plain tuples, once the reference has agreed to them."""
    rules = Rules(**options)
    report = validate(board, rules)
    found = [(fault.kind, fault.squares, fault.fatal) for fault in report.faults]
    assert found == reference.validate(board, rules)
    assert report.playable == (not any(fatal for *_, fatal in found))
    return found


@pytest.mark.parametrize("name", ["classic", "reading", "good-habits"])
def test_a_named_board_has_no_fault(name):
    assert faults(Board.named(name)) == []


def test_the_defaults_are_the_classic_board_and_the_standard_rules():
    assert validate().faults == ()


def test_a_snake_on_the_goal_is_fatal():
    assert faults(Board({100: 3})) == [("jump_on_goal", (100,), True)]


@pytest.mark.parametrize("name", ["chutes-47", "chutes-48"])
@pytest.mark.parametrize(("option", "goal"), [("backward", 1), ("inverted", 100)])
def test_a_jump_that_only_the_rules_put_on_the_goal_is_harmless(name, option, goal):
    assert ("jump_on_goal", (goal,), False) in faults(Board.named(name), **{option: True})


def test_two_jumps_from_one_square_are_fatal():
    assert faults(Board([(5, 20), (5, 30)])) == [("duplicate_start", (5,), True)]


def test_the_same_jump_given_twice_is_one_jump():
    assert faults(Board([(5, 20), (5, 20)])) == []


def test_inverting_two_jumps_that_end_together_makes_them_start_together():
    board = Board({5: 20, 40: 20})
    assert faults(board) == []
    assert faults(board, inverted=True) == [("duplicate_start", (20,), True)]


@pytest.mark.parametrize(("chains", "fatal"), [("follow", True), ("stop", False)])
def test_a_loop_is_fatal_only_when_chains_are_followed(chains, fatal):
    found = faults(Board({3: 5, 5: 20, 20: 40, 40: 5}), chains=chains)
    assert found[0] == ("cycle", (5, 20, 40), fatal)


def test_a_ladder_to_a_snakes_head_is_a_harmless_chain():
    assert faults(Board({5: 20, 20: 8})) == [("chain", (20,), False)]


def test_a_jump_from_the_first_square_is_harmless_at_either_end():
    assert faults(Board({1: 38})) == [("jump_on_start", (1,), False)]
    assert faults(Board({100: 38}), backward=True) == [("jump_on_start", (100,), False)]


def test_six_snakes_before_the_goal_kill_every_square_below():
    assert faults(Board(WALL)) == [("dead_squares", tuple(range(1, 94)), True)]


@pytest.mark.parametrize(("jumps", "options"), [({80: 100}, {}), ({}, {"faces": 7})])
def test_a_ladder_or_a_larger_die_gets_over_a_wall(jumps, options):
    assert faults(Board(WALL | jumps), **options) == []


def test_dead_squares_that_no_counter_can_reach_are_harmless():
    ladders_over = dict.fromkeys(range(10, 16), 100)
    wall = dict.fromkeys(range(30, 36), 20)
    assert faults(Board(ladders_over | wall)) == [("dead_squares", tuple(range(16, 30)), False)]


def test_two_dice_strand_a_counter_on_99():
    assert faults(Board(), dice=2) == [("dead_squares", (99,), True)]
    assert faults(Board(), dice=2, backward=True) == [("dead_squares", (2,), True)]


@pytest.mark.parametrize(
    "options", [{"finish": "bounce"}, {"finish": "overshoot"}, {"three_sixes": "restart"}], ids=str
)
def test_some_rules_free_a_stranded_counter(options):
    assert faults(Board(), dice=2, **options) == []


def test_cancelling_three_sixes_spoils_a_board_that_needs_three_in_a_row():
    assert faults(SIXES_ONLY) == faults(SIXES_ONLY, three_sixes="end_turn") == []
    assert faults(SIXES_ONLY, three_sixes="cancel") == [("dead_squares", (1,), True)]


def test_a_board_where_captures_can_go_on_for_ever_is_still_playable():
    assert faults(Board({2: 3}, size=4), faces=2, capture=True, extra_turn=False) == []


@pytest.mark.parametrize("start", [0, 1])
def test_a_counter_that_can_never_enter_is_stuck_at_the_start(start):
    assert faults(Board(size=4), start=start, enter_on=[6]) == [("dead_squares", (start,), True)]


def test_a_face_with_no_weight_is_no_way_out():
    assert faults(Board(size=6), faces=2, weights=[0, 1], extra_turn=False, start=0) == [
        ("dead_squares", (1, 3, 5), False)
    ]


def test_every_fault_is_listed_at_once():
    board = Board([(100, 2), (1, 9), (12, 30), (12, 31), (60, 70), (70, 60), *WALL.items()])
    assert tuple(dict.fromkeys(kind for kind, *_ in faults(board))) == reference.KINDS


def test_an_unwinnable_board_is_refused_with_its_dead_squares():
    with pytest.raises(InvalidBoardError, match=r"dead_squares: .* squares 1-93") as caught:
        valid_track(Board(WALL), Rules())
    assert pickle.loads(pickle.dumps(caught.value)).report == validate(Board(WALL))


def test_a_message_stays_short_while_the_fault_lists_every_square():
    rules = Rules(faces=2, weights=[0, 1], extra_turn=False)
    (fault,) = validate(Board(size=10_000), rules).faults
    assert fault.squares == tuple(range(1, 10_000, 2))
    assert fault.message.endswith("77, 79 and others, 5,000 in all")


def test_a_search_of_too_many_moves_is_refused():
    with pytest.raises(LimitError, match="possible moves"):
        validate(Board(size=200_000), Rules(dice=2, faces=100, three_sixes="cancel"))


def test_a_report_is_a_plain_value():
    report = validate(Board({1: 38}))
    assert {report} == {pickle.loads(pickle.dumps(report))}
    assert json.loads(json.dumps(report.to_dict())) == {
        "playable": True,
        "faults": [
            {
                "kind": "jump_on_start",
                "squares": [1],
                "fatal": False,
                "message": "a jump leaves square 1, where play begins",
            }
        ],
    }


@pytest.mark.parametrize("arguments", [({2: 38},), ("classic",), (None, {"dice": 2})], ids=str)
def test_anything_but_a_board_and_rules_is_a_type_error(arguments):
    with pytest.raises(TypeError, match=r"must be a (Board|Rules)"):
        validate(*arguments)


@st.composite
def snake_pits(draw):
    """Boards crowded with snakes, where dead squares are common."""
    size = draw(st.integers(4, 24))
    heads = draw(st.sets(st.integers(2, size - 1), min_size=size // 2))
    return Board({head: draw(st.integers(1, head - 1)) for head in sorted(heads)}, size)


@examples(200)
@given(boards(max_size=24, max_jumps=12) | snake_pits(), rule_sets())
def test_rust_and_the_reference_find_the_same_faults(board, rules):
    faults(board, **rules.to_dict())
