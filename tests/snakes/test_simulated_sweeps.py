"""`sweep` and `design` under rules that have no exact answer."""

import math
import multiprocessing
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import numpy as np
import pytest

from ladderlab import DesignError, LadderlabError, LadderlabWarning, snakes
from ladderlab.snakes import Board, Rules, design, simulate, sweep

CAPTURE = Rules(capture=True)
FAULTY = Board({5: 20, 20: 5})
BOARDS = [
    Board.named("classic"),
    FAULTY,
    *snakes.generate_many(2, size=30, ladders=3, snakes=3, seed=1),
]
LENGTHS = [
    f"{it}_{unit}" for it in ("mean", "std", "median") for unit in ("rolls", "turns", "rounds")
]
FIGURES = [*LENGTHS, "first_wins", "snake_rate", "ladder_rate"]


LABELS = ("board", "rules", "strategy", "fault")


def keep_the_last(decision):
    return decision.choices[-1 if decision.board.size == 30 else 0]


@pytest.mark.filterwarnings("ignore::ladderlab.LadderlabWarning")
@pytest.mark.parametrize(
    "options",
    [
        {"games": 1500},
        {"games": 700, "paired": True, "max_rolls": 70},
        {"games": 300, "strategy": ["best", "random", "best"]},
        {"games": 20, "strategy": [keep_the_last, "best", "greedy"]},
    ],
    ids=["plain", "paired", "named-strategies", "function"],
)
def test_each_row_is_exactly_what_simulate_gives(options):
    rule_sets = [CAPTURE, Rules(counters=2), Rules(finish="overshoot", last_chance=True)]
    options = options | {"players": 3, "seed": 4}
    table = sweep(BOARDS, rule_sets, figures=FIGURES, **options)
    for row, (board, rules) in enumerate(zip(table["board"], table["rules"], strict=True)):
        found = {name: table[name][row] for name in table.keys() - set(LABELS)}
        if BOARDS[board] == FAULTY:
            assert table["fault"][row] == "cycle"
            assert all(map(math.isnan, found.values()))
            continue
        run = simulate(BOARDS[board], rule_sets[rules], landings=True, **options)
        expected = run.to_dict() | {"first_wins": run.win_rates[0]}
        assert table["strategy"].tolist()[row] == expected["strategy"]
        expected["stderr_first_wins"] = run.win_rate_stderrs[0]
        np.testing.assert_equal(
            found,
            {name: expected[name] if expected[name] is not None else math.nan for name in found},
        )
        assert len(found) == len(FIGURES) + 5


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("games", [500, 20_000])
def test_rows_that_differ_in_dice_or_in_size_do_not_share_throws(order, games):
    boards = [Board({5: 40, 50: 9}, size) for size in (60, 70, 400)][::order]
    dice = [{"dice": 2}, {"weights": (1, 1, 1, 1, 1, 3)}, {}][::order]
    rule_sets = [Rules(finish="overshoot", **options) for options in dice]
    options = {"games": games, "seed": 2, "players": 2}
    table = sweep(boards, rule_sets, threads=1, **options)
    assert table["mean_rolls"].tolist() == [
        simulate(boards[board], rule_sets[rules], **options).rolls.mean
        for board, rules in zip(table["board"], table["rules"], strict=True)
    ]


@pytest.mark.parametrize("options", [{}, {"games": 300, "seed": 1}], ids=["exact", "simulated"])
def test_threads_and_executors_give_the_same_table(options):
    def table(**more):
        reports = []
        found = sweep(
            BOARDS,
            [Rules(), CAPTURE],
            players=2,
            progress=lambda *it: reports.append(it),
            **options,
            **more,
        )
        assert reports[-1] == (8 * options.get("games", 1),) * 2
        return {name: str(column.tolist()) for name, column in found.items()}

    with (
        ThreadPoolExecutor(2) as threads,
        ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as processes,
    ):
        assert (
            table(threads=1)
            == table(threads=3)
            == table(executor=threads)
            == table(executor=processes)
        )


def test_the_threads_share_the_games_of_a_lone_board():
    options = {"games": 300_000, "seed": 1}
    assert sweep(BOARDS[0], threads=2, **options)["mean_rolls"] == [simulate(**options).rolls.mean]


@pytest.mark.parametrize("options", [{"seed": 1}, {"paired": True}])
def test_a_keyword_of_simulation_needs_games(options):
    with pytest.raises(LadderlabError, match="give games too"):
        sweep(BOARDS, **options)


def test_the_faults_are_a_plain_masked_array():
    faults = sweep(BOARDS)["fault"]
    assert (type(faults), faults.tolist()) == (np.ma.MaskedArray, [None, "cycle", None, None])


@pytest.mark.parametrize("paired", [False, True])
def test_differences_are_from_the_first_row(paired):
    options = {"games": 3000, "seed": 2, "players": 2, "paired": paired}
    boards = [Board.named("chutes-47"), FAULTY, Board.named("chutes-48")]
    table = sweep(boards, figures=(), differences=True, **options)
    first, last = (simulate(it, keep_games=True, **options).per_game["turns"] for it in boards[::2])
    variance = (last - first).var(ddof=1) if paired else first.var(ddof=1) + last.var(ddof=1)
    found = table["difference_turns"], table["stderr_difference_turns"]
    assert np.isnan([column[:2] for column in found]).all()
    expected = last.mean() - first.mean(), math.sqrt(variance / 3000)
    assert [column[2] for column in found] == pytest.approx(expected)


def test_a_board_is_designed_for_four_players_with_capture():
    request = {
        "mean_rounds": 20,
        "at_most": 60,
        "players": 4,
        "rules": CAPTURE,
        "games": 20_000,
        "seed": 1,
    }
    board = design(**request)
    assert board == design(**request, threads=1)
    rounds = simulate(board, CAPTURE, players=4, games=20_000, seed=1).rounds
    assert abs(rounds.mean - 20) <= 0.1
    assert rounds.quantile(0.99) <= 60
    afresh = simulate(board, CAPTURE, players=4, games=200_000, seed=2).rounds
    assert abs(afresh.mean - 20) < 0.1 + 4 * rounds.stderr


def test_a_design_says_how_uncertain_it_is():
    request = {"players": 3, "rules": CAPTURE, "games": 200, "seed": 1}
    with pytest.warns(
        LadderlabWarning, match=r"standard error of 0\.\d+ rounds.*about [\d,]+ games"
    ):
        design(mean_rounds=20, **request)
    with pytest.raises(DesignError, match=r"mean of [\d.]+ ± 0\.\d+"):
        design(mean_rounds=2, max_boards=20, **request)
