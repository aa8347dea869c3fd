import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ladderlab import DesignError, LadderlabError, LimitError
from ladderlab.snakes import Board, Rules, analyze, design, simulate, validate

PLAIN = Rules(start=0, extra_turn=False)


def assert_sound(board, rules=None):
    assert validate(board, rules).faults == ()
    assert len({end for _, end in board.jumps}) == len(board.jumps)


@pytest.mark.parametrize(
    ("unit", "players", "mean"),
    [("rolls", 1, 30), ("turns", 1, 90), ("rounds", 3, 12), ("turns", 4, 70), ("rolls", 2, 45)],
)
def test_the_mean_is_within_tolerance_in_every_unit(unit, players, mean):
    board = design(**{f"mean_{unit}": mean}, tolerance=0.01, players=players, ladders=8, seed=1)
    assert abs(getattr(analyze(board, players=players), unit).mean - mean) <= 0.01
    assert (len(board.ladders), len(board.snakes)) == (8, 6)
    assert_sound(board)


@pytest.mark.parametrize(
    "options",
    [
        {"backward": True},
        {"inverted": True, "finish": "bounce"},
        {"dice": 2},
        {"three_sixes": "restart", "enter_on": [1, 6]},
        {"finish": "overshoot", "last_chance": True},
        {"capture": True},
        {"split_dice": True},
        {"counters": 2},
    ],
    ids=str,
)
def test_a_board_is_designed_for_the_rules_given(options):
    rules = Rules(**options)
    shape = {"size": 20, "ladders": 2, "snakes": 3}
    board = design(mean_rounds=6, tolerance=0.25, players=2, rules=rules, seed=1, **shape)
    assert abs(analyze(board, rules, players=2).rounds.mean - 6) <= 0.25
    assert_sound(board, rules)


def test_a_mean_can_be_met_to_seven_digits():
    board = design(mean_rolls=41.23456, tolerance=5e-6, rules=PLAIN, seed=1)
    assert abs(analyze(board, PLAIN).rolls.mean - 41.23456) <= 5e-6


def test_a_fine_target_is_met_when_no_jump_may_change_its_length():
    board = design(mean_rolls=30, tolerance=1e-3, min_length=15, max_length=15, seed=1)
    assert abs(analyze(board).rolls.mean - 30) <= 1e-3


def test_a_cap_on_a_quantile_holds_and_simulation_agrees():
    request = {"mean_rounds": 25, "players": 3, "seed": 1}
    assert analyze(design(**request), players=3).rounds.quantile(0.99) > 50
    board = design(**request, at_most=50)
    exact, run = analyze(board, players=3), simulate(board, games=200_000, players=3, seed=1)
    assert exact.rounds.quantile(0.99) <= 50
    assert run.rounds.counts[51:].sum() / run.games < 0.011
    assert run.rounds.mean == pytest.approx(25, abs=0.1 + 4 * run.rounds.stderr)


def test_any_quantile_can_be_capped():
    board = design(mean_rolls=40, at_most=20, quantile=0.5, seed=1)
    assert analyze(board).rolls.median <= 20


def test_kept_jumps_stay_and_the_others_keep_within_the_bounds():
    keep = {28: 84, 99: 97}
    board = design(mean_rolls=25, keep=keep, min_length=8, max_length=20, columns=5, seed=1)
    drawn = set(board.jumps) - set(keep.items())
    assert (len(drawn), len(board.ladders), board.columns) == (10, 6, 5)
    assert all(8 <= abs(end - start) <= 20 for start, end in drawn)


def test_one_seed_gives_one_board_on_any_number_of_threads_and_from_many_at_once():
    def designed(threads, seed=1):
        return design(mean_rounds=15, tolerance=1e-3, players=2, seed=seed, threads=threads)

    with ThreadPoolExecutor(3) as pool:
        (board,) = set(pool.map(designed, [1, 2, 5]))
    assert designed(np.int8(1), seed=np.int64(2)) != board


def test_a_missed_target_raises_with_the_nearest_board():
    def nearest(max_boards):
        with pytest.raises(DesignError, match=f"of 2 rolls .*tried: {max_boards}") as caught:
            design(mean_rolls=2, max_boards=max_boards, seed=1)
        board = pickle.loads(pickle.dumps(caught.value)).nearest
        assert_sound(board)
        assert f"nearest has a mean of {analyze(board).rolls.mean:.12g}" in str(caught.value)
        return analyze(board).rolls.mean

    assert 2 < nearest(900) < nearest(20) < nearest(1)


def test_a_right_mean_is_no_success_while_the_cap_is_missed():
    with pytest.raises(DesignError, match=r"0\.99 quantile of at most 10"):
        design(mean_rolls=30, tolerance=1000, at_most=10, max_boards=100, seed=1)


def test_with_no_jump_to_move_one_board_is_tried():
    fixed = {"keep": {2: 38}, "ladders": 1, "snakes": 0}
    assert design(mean_rolls=analyze(Board({2: 38})).rolls.mean, tolerance=0, **fixed) == Board(
        {2: 38}
    )
    with pytest.raises(DesignError, match=r"tried: 1\)"):
        design(mean_rolls=5, **fixed)


def test_progress_counts_boards_and_can_stop_the_search():
    def stop(done, total):
        assert 0 < done < total == 10**9
        raise KeyboardInterrupt("enough")

    with pytest.raises(KeyboardInterrupt, match="enough"):
        design(mean_rolls=2, max_boards=10**9, progress=stop)


@pytest.mark.parametrize(
    ("request_", "why"),
    [
        ({"mean_rolls": None}, "exactly one of mean_rolls, mean_turns and mean_rounds"),
        ({"mean_turns": 30}, "not mean_rolls and mean_turns"),
        ({"mean_rolls": 0.5}, "mean_rolls must be at least 1"),
        ({"quantile": 99}, "quantile must be from .* not 99"),
        ({"keep": {2: 38, 4: 14}, "ladders": 1}, "keep has 2 ladders but ladders is 1"),
        ({"keep": {2: 38, 38: 14}}, "keep have the fault chain at square 38"),
        ({"keep": {2: 38, 50: 38}}, "keep end on square 38"),
        ({"keep": {2: 101}}, "keep: .* not 101"),
        ({"size": 20}, "need 24 squares"),
        ({"players": 3, "rules": Rules(capture=True)}, "give games= to simulate"),
    ],
    ids=str,
)
def test_a_senseless_request_says_what_to_change(request_, why):
    with pytest.raises(LadderlabError, match=why):
        design(**{"mean_rolls": 30} | request_)


def test_boards_past_the_limits_of_analysis_are_refused_rather_than_searched():
    with pytest.raises(LimitError):
        design(mean_rolls=300, size=50_000, snakes=10_000, ladders=10_000, seed=1)


@given(
    st.sampled_from(list(design.__kwdefaults__)),
    st.sampled_from([-1, 0, 10**400, 2**32, 1e308, float("nan"), "6", None, True, [1], {}]),
)
def test_a_bad_argument_is_named_in_a_plain_error(name, value):
    try:
        board = design(**{"mean_rolls": 30, "max_boards": 50, "seed": 1, name: value})
    except DesignError as missed:
        board = missed.nearest
    except (LadderlabError, TypeError) as error:
        board, message = None, str(error)
    assert validate(board).faults == () if board else name in message


def test_a_quantile_of_one_is_refused_with_a_bound_that_is_not_rounded_to_one():
    with pytest.raises(LadderlabError, match=r"to 0\.999999999, not 1"):
        design(mean_rolls=30, at_most=90, quantile=1)
