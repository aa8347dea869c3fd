"""A board as it is played, and the places where a game may begin."""

import pickle

import pytest
from hypothesis import given

from ladderlab import LadderlabError, snakes
from ladderlab.snakes import Board, Game, Rules, Track
from random_setups import playable_setups


@given(playable_setups(counters=1, split_dice=False, enter_on=(), weights=None, dice=1))
def test_a_track_says_what_a_game_does(setup):
    track = Track(*setup)
    assert Game(*setup, players=1).positions["Player 1"] == (track.start,)
    step = 1 if track.goal > track.off_board else -1
    for square in range(track.off_board + step, track.goal + step, step):
        events = Game(*setup, positions=[square - step]).roll(1)
        jumps = [(it.start, it.end) for it in events if it.kind in ("climbed", "slid")]
        assert jumps[:1] == [jump for jump in track.jumps if jump[0] == square]
        assert ("won" in {it.kind for it in events}) >= (square == track.goal)


def test_an_inverted_jump_that_leaves_the_goal_is_not_played():
    board = Board({2: 9, 7: 3, 5: 12}, size=12).with_specials({9: "miss_turn", 4: "roll_again"})
    track = Track(board, Rules(inverted=True))
    assert (track.jumps, track.ladders) == (((9, 2), (3, 7)), {(9, 2)})
    assert dict(track.specials) == {4: "roll_again"}
    assert pickle.loads(pickle.dumps(track)) == track


def test_a_game_takes_positions_as_a_list_or_a_dict():
    listed = Game(players=["Ada", "Ben"], positions=[69, 79], seed=1)
    assert listed == Game(players=["Ada", "Ben"], positions={"Ada": 69, "Ben": 79}, seed=1)
    assert list(Game(positions=(5, 6, 9)).positions.values()) == [(5,), (6,), (9,)]
    with pytest.raises(LadderlabError, match="players is 3, but positions has squares for 2"):
        Game(players=3, positions=[69, 79])


def test_a_report_is_true_if_the_board_is_playable():
    reports = [snakes.validate(Board(jumps)) for jumps in ({}, {1: 9}, {5: 20, 20: 5})]
    assert list(map(bool, reports)) == [True, True, False]
