"""`transition_matrix` and `occupancy`."""

import numpy as np
import pytest
from hypothesis import given

from ladderlab import LadderlabError, LimitError
from ladderlab.reference.snakes import squares as twin
from ladderlab.snakes import Board, Rules, analyze
from marks import examples
from random_setups import playable_setups

ONE_COUNTER = {"counters": 1, "split_dice": False}


def close(expected):
    return pytest.approx(np.array(expected, dtype=float), abs=1e-14)


@examples(30)
@given(playable_setups(max_size=12, **ONE_COUNTER))
def test_occupancy_is_the_references_and_its_goal_column_sums_the_lengths(setup):
    exact = analyze(*setup)
    table = exact.occupancy(6)
    assert table == close(twin.occupancy(*setup, 6))
    if exact.rolls.mean < 300:
        finished = np.cumsum(np.pad(exact.rolls.pmf, (0, 7)))[:7]
        assert table[:, 1 if exact.rules.backward else -1] == close(finished)


@examples(30)
@given(playable_setups(max_size=12, three_sixes=None, **ONE_COUNTER))
def test_the_matrix_is_the_references_and_its_powers_give_the_occupancy(setup):
    exact = analyze(*setup)
    try:
        matrix = exact.transition_matrix()
    except LadderlabError:
        assert exact.rules.enter_on
        return
    assert matrix == close(twin.transition_matrix(*setup))
    assert (exact.transition_matrix(sparse=True).toarray() == matrix).all()
    table = exact.occupancy(20)
    assert table[0] @ np.linalg.matrix_power(matrix, 20) == close(table[20])


def test_the_matrix_gives_the_published_mean_of_chutes_and_ladders():
    passing = analyze(Board.named("chutes-47")).transition_matrix()[:100, :100]
    rolls = np.linalg.solve(np.eye(100) - passing, np.ones(100))
    assert round(rolls[0], 4) == 39.2251


def test_occupancy_follows_the_first_counter_in_positions():
    table = analyze(positions=(97, 3)).occupancy(1)
    assert table == close(twin.occupancy(Board.named("classic"), Rules(), 1, 97))
    assert (table[0, 97], table[1, 100]) == (1, 1 / 6)


@pytest.mark.parametrize("rule", [{"three_sixes": "cancel"}, {"enter_on": [6]}])
def test_there_is_no_matrix_where_the_square_is_not_the_whole_state(rule):
    with pytest.raises(LadderlabError, match=f"{next(iter(rule))}.*occupancy"):
        analyze(Board({9: 1}, size=20), Rules(**rule)).transition_matrix()


def test_tables_too_large_to_hold_are_refused():
    exact = analyze(Board(size=20_000))
    assert exact.transition_matrix(sparse=True).shape == (20_001, 20_001)
    with pytest.raises(LimitError, match="sparse=True"):
        exact.transition_matrix()
    with pytest.raises(LimitError, match="4998 rolls"):
        exact.occupancy(4999)
    with pytest.raises(LadderlabError, match="rolls must be at least 0"):
        exact.occupancy(-1)
