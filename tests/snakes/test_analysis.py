"""`analyze` and `sweep` as a caller meets them: results, refusals and limits."""

import json
import math
import pickle
import signal
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ladderlab import InvalidBoardError, LadderlabError, LimitError
from ladderlab.snakes import Board, Rules, analyze, generate, generate_many, sweep
from marks import sized

CLASSIC = Board.named("classic")
LOOP = Board({5: 20, 20: 5})
PLAIN = Rules(extra_turn=False)


def gauntlet(stages):
    heads = [square for square in range(2, 6 * stages + 1) if square % 6 != 1]
    return Board([(head, 1) for head in heads], 6 * stages + 1)


def test_a_quantile_is_reached_by_an_exactly_equal_probability():
    rolls = analyze(Board(size=2), Rules(faces=2, extra_turn=False)).rolls
    assert [rolls.quantile(q) for q in (0, 0.5, 0.51, 0.75, 0.875, 0.876)] == [1, 1, 2, 2, 3, 4]


def test_only_a_game_with_a_longest_length_has_a_quantile_of_one():
    assert analyze(Board(size=9), Rules(finish="overshoot")).rolls.quantile(1) == 8
    with pytest.raises(LadderlabError, match="can last longer"):
        analyze().rolls.quantile(1)


def test_a_game_of_fixed_length_has_no_spread():
    rolls = analyze(Board(size=50_000), Rules(faces=2, weights=[1, 0])).rolls
    assert (rolls.mean, rolls.std) == (49_999, 0)


def test_a_thousand_players_rolls_agree_however_they_are_summed():
    exact = analyze(CLASSIC, Rules(finish="overshoot", last_chance=True), players=1000)
    assert exact.rolls.pmf @ np.arange(len(exact.rolls.pmf)) == pytest.approx(exact.rolls.mean)
    assert exact.rolls.pmf.sum() == pytest.approx(1, abs=1e-11)


def test_positions_on_the_start_are_a_new_game():
    rules = Rules(enter_on=6)
    assert analyze(CLASSIC, rules, positions=[1, 1]).to_dict() == (
        analyze(CLASSIC, rules, players=2).to_dict()
    )


def test_two_counters_can_be_placed_on_a_jump_or_at_home():
    both = analyze(CLASSIC, Rules(counters=2), positions=[(100, 28)])
    assert both.rolls.mean == pytest.approx(analyze(CLASSIC).rolls_left[28])


def test_a_player_on_a_dead_square_never_wins():
    board = Board({2: 20, 3: 20, 12: 8, 13: 8}, 22)
    rules = Rules(faces=2)
    assert math.isinf(analyze(board, rules).rolls_left[9])
    assert analyze(board, rules, positions=[9, 1]).win_rates == (0, 1)
    with pytest.raises(LadderlabError, match="for ever"):
        analyze(board, rules, positions=[9])


def test_each_jump_effect_is_the_change_in_the_mean_without_it():
    exact = analyze(CLASSIC, Rules(inverted=True), players=3)
    without = Board([jump for jump in CLASSIC.jumps if jump != (28, 84)])
    change = analyze(without, Rules(inverted=True), players=3).rolls.mean - exact.rolls.mean
    assert (tuple(exact.jump_effects), exact.jump_effects[28, 84]) == (CLASSIC.jumps, change)


def test_a_jump_that_the_board_cannot_be_won_without_has_no_effect_to_give():
    board = Board({2: 9, 5: 1, 6: 1}, 10)
    assert math.isnan(analyze(board, Rules(faces=2)).jump_effects[2, 9])


def test_a_result_is_a_value():
    exact = analyze(CLASSIC, Rules(start=0), positions=np.array([69, 79]))
    copy, rolls = pickle.loads(pickle.dumps((exact, exact.rolls)))
    assert (copy, hash(copy), rolls) == (exact, hash(exact), exact.rolls)
    assert copy.to_dict() == exact.to_dict()
    assert exact != analyze(CLASSIC, Rules(start=0), players=2)
    assert exact.rolls != exact.turns
    assert (exact.board, exact.players, exact.start) == (CLASSIC, 2, 0)
    with pytest.raises(AttributeError):
        exact.players = 3
    for array in (exact.rolls.pmf, exact.landings, exact.rolls_left):
        assert not array.flags.writeable


def test_a_result_is_one_row_of_a_table():
    rows = [analyze(players=players).to_dict() for players in (1, np.int64(2))]
    assert pd.DataFrame(json.loads(json.dumps(rows)))["median_rounds"].tolist() == [
        analyze().rounds.median,
        21,
    ]


def test_threads_can_share_one_result():
    exact = analyze(players=4)
    with ThreadPoolExecutor(4) as pool:
        rows = list(pool.map(lambda _: exact.to_dict(), range(4)))
    assert rows == [analyze(players=4).to_dict()] * 4


def test_an_unplayable_board_is_refused_with_its_report():
    with pytest.raises(InvalidBoardError) as raised:
        analyze(LOOP)
    assert raised.value.report.faults[0].kind == "cycle"


@pytest.mark.parametrize(
    ("rules", "options", "message"),
    [
        (Rules(capture=True), {"players": 3}, "two players, not 3: use simulate"),
        (Rules(split_dice=True), {"players": 3}, "two players, not 3: use simulate"),
        (Rules(capture=True, counters=2), {"players": 2}, "one counter each.*use simulate"),
        (Rules(counters=2), {"strategy": min}, "Policy.from_function"),
        (Rules(split_dice=True), {}, "2 or more players"),
        (Rules(), {"strategy": "bset"}, "'bset'"),
        (Rules(), {"players": 0}, "not 0"),
        (Rules(), {"players": 3, "positions": [1, 2]}, "players is 3.*for 2"),
        (Rules(), {"positions": []}, "empty"),
        (Rules(), {"positions": [101]}, "101"),
        (Rules(), {"positions": [5, 100]}, "game is over"),
        (Rules(backward=True), {"positions": [0]}, "from 1 to 101"),
        (Rules(counters=2), {"positions": [5, 6]}, "a pair of squares"),
    ],
)
def test_a_refusal_names_its_cause(rules, options, message):
    with pytest.raises(LadderlabError, match=message):
        analyze(CLASSIC, rules, **options)


def test_a_very_long_game_has_a_mean_but_no_distribution():
    exact = analyze(gauntlet(16), PLAIN)
    assert exact.rolls.mean == pytest.approx(sum(6**stage for stage in range(1, 17)), rel=1e-13)
    assert exact.to_dict()["median_rolls"] is None
    with pytest.raises(LimitError, match="too long"):
        exact.rolls.pmf  # noqa: B018


@pytest.mark.parametrize(
    "options", [{}, {"capture": True}, {"counters": 2}, {"split_dice": True}], ids=str
)
def test_very_long_games_of_two_players_are_refused(options):
    stages = sized(10, 16) if "counters" in options else 16
    with pytest.raises(LimitError, match="too long"):
        analyze(gauntlet(stages), Rules(**options), players=2).win_rates  # noqa: B018


def test_a_mean_too_large_for_a_float_is_an_error():
    with pytest.raises(LimitError, match="too large for a float"):
        analyze(gauntlet(400), PLAIN).rolls.mean  # noqa: B018


@pytest.mark.parametrize(
    ("board", "rules", "players", "message"),
    [
        (Board([(at, at - 2) for at in range(3, 13_000, 3)], 13_000), PLAIN, 1, "fall back to"),
        (Board(size=100_000), Rules(faces=1000), 1, "possible moves"),
        (Board(size=5000), Rules(capture=True), 2, "possible moves"),
        (
            Board(size=1000),
            Rules(dice=2, faces=100, finish="bounce", three_sixes="end_turn"),
            1,
            "limits",
        ),
    ],
    ids=["snakes", "faces", "pairs", "doubles"],
)
def test_a_chain_past_the_limits_is_refused(board, rules, players, message):
    with pytest.raises(LimitError, match=message):
        analyze(board, rules, players=players).rolls.mean  # noqa: B018


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs a timer signal")
@pytest.mark.parametrize(
    "work",
    [
        lambda: analyze(gauntlet(6), players=2).rolls.mean and analyze(gauntlet(7)).rolls.pmf,
        lambda: analyze(Board(size=500), Rules(split_dice=True), players=2, strategy="best"),
        lambda: sweep([gauntlet(6)] * 1000, players=2, threads=2),
    ],
    ids=["distribution", "best play", "sweep"],
)
def test_ctrl_c_stops_long_work(work):
    before = signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_REAL, 0.03)
    try:
        with pytest.raises(KeyboardInterrupt):
            work()
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)


def test_a_sweep_has_a_row_for_each_pairing_and_agrees_with_analyze():
    boards, rule_sets = generate_many(3, size=40, seed=1), [Rules(), Rules(capture=True)]
    figures = ["mean_rolls", "std_turns", "median_rounds", "snake_rate", "ladder_rate"]
    table = pd.DataFrame(sweep(boards, rule_sets, players=2, figures=[*figures, "first_wins"]))
    assert list(zip(table.board, table.rules, strict=True)) == list(np.ndindex(3, 2))
    for row in table.to_dict("records"):
        exact = analyze(boards[row["board"]], rule_sets[row["rules"]], players=2).to_dict()
        assert [row[name] for name in figures] == [exact[name] for name in figures]
        assert row["first_wins"] == exact["win_rates"][0]
        assert pd.isna(row["fault"])


def test_a_sweep_gives_nan_and_the_reason_where_there_is_no_figure():
    table = sweep([LOOP, gauntlet(16), CLASSIC], figures=["mean_rolls", "median_rolls"])
    assert table["fault"].tolist() == ["cycle", "limit", None]
    assert np.isnan(table["mean_rolls"]).tolist() == [True, False, False]
    assert np.isnan(table["median_rolls"]).tolist() == [True, True, False]


def test_a_sweep_does_not_depend_on_the_threads():
    boards = [*generate_many(300, seed=2), LOOP]
    one, four = (pd.DataFrame(sweep(boards, players=2, threads=threads)) for threads in (1, 4))
    pd.testing.assert_frame_equal(one, four, check_exact=True)


def test_a_sweep_takes_generated_boards_as_it_takes_a_list_of_them():
    boards = generate_many(20, size=60, seed=3)
    assert pd.DataFrame(sweep(boards)).equals(pd.DataFrame(sweep(list(boards))))
    with pytest.raises(TypeError, match="each of rules must be a Rules"):
        sweep(boards, boards)


def test_a_sweep_of_nothing_is_an_empty_table():
    assert pd.DataFrame(sweep([])).shape == pd.DataFrame(sweep(CLASSIC, [])).shape == (0, 7)


def test_a_sweep_refuses_rules_that_only_simulation_covers():
    with pytest.raises(LadderlabError, match="give games= to simulate"):
        sweep(CLASSIC, [Rules(), Rules(capture=True)], players=3)


def test_an_exception_from_progress_comes_out_of_a_sweep_intact():
    def fail(done, total):
        raise ZeroDivisionError(total)

    with pytest.raises(ZeroDivisionError, match="1000"):
        sweep([gauntlet(5)] * 1000, players=2, progress=fail)


SMALL = generate(20, ladders=2, snakes=2, seed=1)
ODD = st.recursive(
    st.sampled_from([None, True, -1, 0, 2, 19, 10**30, 0.5, math.nan, "", "best", b"2", SMALL]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.integers(), inner, max_size=1),
    max_leaves=4,
)


@given(st.data())
def test_odd_arguments_get_an_answer_or_a_clear_error(data):
    call, names = data.draw(
        st.sampled_from(
            [
                (analyze, ["rules", "players", "positions", "strategy"]),
                (sweep, ["rules", "players", "figures", "threads", "progress"]),
            ]
        )
    )
    options = data.draw(st.dictionaries(st.sampled_from(names), ODD, max_size=2))
    try:
        result = call(data.draw(st.just(SMALL) | ODD), **options)
        if call is analyze:
            assert result.rounds.quantile(data.draw(ODD)) >= 1
        else:
            assert len(result["fault"]) == len(result["board"])
    except (LadderlabError, TypeError) as error:
        assert len(str(error)) > 10  # noqa: PT017


def test_removing_a_jump_from_the_first_square_leaves_the_start_alone():
    def mean(jumps):
        return analyze(Board(jumps, size=20), Rules(start=0)).rolls.mean

    effect = analyze(Board({1: 3}, size=20)).jump_effects[1, 3]
    assert effect == pytest.approx(mean({}) - mean({1: 3}))
    assert effect > 0
