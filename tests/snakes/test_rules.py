"""Each rule, shown by a few written-out rolls."""

import pickle

import numpy as np
import pytest

from ladderlab import LadderlabError, LimitError
from ladderlab.snakes import Board, Game, Rules


def game_on(jumps=(), size=100, players=("red", "blue"), **rules):
    return Game(Board(jumps, size), Rules(**rules), players=players, first=players[0])


def kinds(events):
    return [event.kind for event in events]


def squares(game):
    return [square for own in game.positions.values() for square in own]


def solo_on(square, jumps=(), **rules):
    """A solo game whose counter has just climbed to a square."""
    game = game_on({2: square, **dict(jumps)}, players=("red",), **rules)
    game.roll(1)
    return game


def test_from_off_the_board_a_two_and_a_five_reach_square_seven():
    game = game_on(players=("red",), start=0)
    assert [game.roll(face)[1].squares for face in (2, 5)] == [(1, 2), (3, 4, 5, 6, 7)]


def test_counters_begin_on_square_one_unless_it_has_a_jump():
    assert squares(Game()) == [1, 1]
    assert squares(Game(Board.named("chutes-47"))) == [0, 0]
    assert squares(Game(Board.named("chutes-47"), Rules(start=1))) == [1, 1]


def test_only_the_foot_of_a_ladder_and_the_head_of_a_snake_do_anything():
    game = game_on({3: 6, 9: 7}, players=("red",))
    landed = [(game.roll(face), squares(game))[1] for face in (3, 2, 1, 2)]
    assert landed == [[4], [6], [7], [7]]


def test_sixes_roll_again_without_limit_even_after_a_jump():
    game = game_on({7: 20})
    assert all(kinds(game.roll(6))[-1] == "rolls_again" for _ in range(4))
    game.roll(1)
    assert (squares(game), game.current) == ([39, 1], "blue")


def test_98_and_a_four_stays_and_then_a_two_wins():
    game = solo_on(98)
    assert (kinds(game.roll(4)), squares(game)) == (["rolled", "stayed"], [98])
    assert (kinds(game.roll(2))[-1], game.winners) == ("won", ("red",))


def test_a_wasted_six_still_rolls_again_and_a_winning_one_does_not():
    assert kinds(solo_on(96).roll(6)) == ["rolled", "stayed", "rolls_again"]
    assert kinds(solo_on(94).roll(6)) == ["rolled", "walked", "won"]


@pytest.mark.parametrize(("face", "back"), [(5, (99,)), (6, (99, 98))])
def test_96_bounces_back_by_what_is_left_over(face, back):
    _, walked, bounced, *_ = solo_on(96, finish="bounce").roll(face)
    assert (walked.squares, bounced.squares) == ((97, 98, 99, 100), back)


def test_a_bounce_takes_the_jump_that_it_lands_on():
    game = solo_on(96, {99: 80}, finish="bounce")
    assert (kinds(game.roll(5))[-1], squares(game)) == ("slid", [80])


def test_a_bounce_off_the_other_end_is_wasted():
    assert kinds(game_on(size=3, finish="bounce").roll(5)) == ["rolled", "stayed"]


def test_overshooting_and_a_ladder_to_the_goal_both_finish():
    game = solo_on(98, finish="overshoot")
    assert (kinds(game.roll(5))[-1], squares(game)) == ("won", [100])
    assert solo_on(100).winners == ("red",)


@pytest.mark.parametrize(
    ("face", "winners"), [(1, ("red",)), (2, ("red",)), (3, ("red", "blue")), (5, ("blue",))]
)
def test_the_last_chance_goes_to_whoever_gets_furthest(face, winners):
    game = game_on({2: 98}, finish="overshoot", last_chance=True)
    for rolled in (1, 1, 3):
        game.roll(rolled)
    assert not game.over
    game.roll(face)
    assert (game.winners, squares(game)) == (winners, [101, 98 + face])


def test_backward_play_runs_from_the_top_and_ladders_hurt():
    game = game_on({90: 99, 97: 3}, players=("red",), backward=True)
    assert squares(game) == [100]
    assert [(game.roll(face), squares(game))[1] for face in (5, 5, 2, 2)] == [[95], [99], [3], [1]]
    assert game.over
    assert squares(game_on(backward=True, start=0)) == [101, 101]


def test_inverted_jumps_go_up_snakes_and_down_ladders():
    game = game_on({20: 3, 5: 22}, players=("red",), inverted=True)
    assert [kinds(game.roll(2))[-1] for _ in range(2)] == ["climbed", "slid"]
    assert squares(game) == [5]


def test_both_counters_must_finish_and_the_last_one_moves_by_itself():
    game = game_on(size=4, players=("red",), counters=2)
    game.roll(3)
    assert kinds(game.choose(counter=1)) == ["walked", "finished"]
    assert kinds(game.roll(3)) == ["rolled", "walked", "finished", "won"]


def test_of_a_two_and_a_five_one_is_kept_and_the_other_given():
    game = game_on(players=("red", "blue", "green"), split_dice=True)
    game.roll(2, 5)
    game.choose(die=5, opponent="green")
    assert squares(game) == [6, 1, 3]


def test_a_given_die_can_win_unless_the_kept_one_already_has():
    for kept, winner in [(3, "red"), (1, "blue")]:
        game = game_on(size=4, split_dice=True)
        game.roll(3, kept)
        if game.choices:
            game.choose(die=kept)
        assert game.winners == (winner,)


def test_only_the_kept_die_earns_an_extra_turn():
    for kept, following in [(6, "red"), (2, "blue")]:
        game = game_on(split_dice=True)
        game.roll(6, 2)
        game.choose(die=kept)
        assert game.current == following


def test_a_capture_happens_after_the_jump_and_not_on_the_start():
    game = game_on({3: 5, 4: 1}, capture=True)
    game.roll(4)
    assert (kinds(game.roll(2))[-2:], squares(game)) == (["climbed", "captured"], [1, 5])
    assert "captured" not in kinds(game_on({4: 1}, capture=True).roll(3))


@pytest.mark.parametrize(("chains", "square"), [("follow", 30), ("stop", 10)])
def test_chained_jumps_are_followed_or_not(chains, square):
    assert squares(solo_on(10, {10: 30}, chains=chains)) == [square]


def test_summed_dice_roll_again_on_doubles_only():
    assert kinds(game_on(dice=2, finish="bounce").roll(2, 2))[-1] == "rolls_again"
    assert game_on(dice=2, finish="bounce").roll(6, 5)[-1].squares[-1] == 12


def test_a_counter_waits_to_enter_again_after_a_capture_but_not_after_a_snake():
    game = game_on({4: 1}, enter_on=[2], capture=True)
    assert game.roll(3)[-1].waiting
    for face in (2, 2):
        game.roll(face)
    assert (game.roll(1)[-1].waiting, squares(game)) == (True, [3, 1])

    game = game_on({4: 1}, players=("red",), enter_on=[3])
    game.roll(3)
    assert kinds(game.roll(1))[-1] == "walked"


@pytest.mark.parametrize(("penalty", "square"), [("end_turn", 15), ("cancel", 3), ("restart", 1)])
def test_the_third_six_is_not_played(penalty, square):
    game = game_on(three_sixes=penalty)
    for face in (2, 1, 6, 6, 6):
        game.roll(face)
    assert (squares(game), game.current) == ([square, 2], "blue")


def test_a_cancelled_turn_frees_its_captives():
    game = game_on({2: 7}, three_sixes="cancel", capture=True)
    for face in (1, 6, 6, 6):
        game.roll(face)
    assert squares(game) == [7, 1]


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"last_chance": True}, "last_chance.*overshoot"),
        ({"last_chance": True, "finish": "overshoot", "counters": 2}, "last_chance.*counters"),
        ({"three_sixes": "cancel", "extra_turn": False}, "three_sixes.*extra_turn"),
        ({"split_dice": True, "dice": 2}, "split_dice.*dice=2"),
        ({"enter_on": [7]}, "enter_on.*7"),
        ({"enter_on": [1], "dice": 2}, "enter_on.*1"),
        ({"enter_on": [1], "faces": 2, "weights": [0, 1], "extra_turn": False}, "enter_on"),
        ({"faces": 2, "weights": [0, 1]}, "weights.*extra_turn"),
        ({"dice": 2, "faces": 2, "weights": [1, 0]}, "weights.*extra_turn"),
        ({"weights": [1, 2]}, "weights has 2.*faces is 6"),
        ({"weights": [0] * 6}, "all zero"),
        ({"weights": [1, 1, 1, 1, 1, float("nan")]}, "weights.*nan"),
        ({"finish": "bounced"}, "finish.*'bounced'"),
        ({"faces": 1}, "faces.*1"),
    ],
)
def test_senseless_options_are_refused_by_name(options, named):
    with pytest.raises(LadderlabError, match=named):
        Rules(**options)


def test_too_many_dice_is_past_a_limit():
    with pytest.raises(LimitError, match="dice"):
        Rules(dice=10**30)


def test_rules_are_values_however_their_options_were_spelled():
    rules = Rules(faces=np.int8(3), weights=np.array([1.0, 2, 0.5]), enter_on=2, capture=np.True_)
    assert rules == Rules(faces=3, weights=(1, 2, 0.5), enter_on=[2, 2], capture=True)
    assert len({rules, pickle.loads(pickle.dumps(rules)), Rules(**rules.to_dict())}) == 1
