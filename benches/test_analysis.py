"""Exact means against a dense solve, a large board, and solving for best play."""

import random

import numpy as np
import pytest

import duel_peer
from ladderlab import snakes
from peers import move_table, numpy_mean

PLAIN = snakes.Rules(start=0, extra_turn=False)
CAPTURE = snakes.Rules(counters=2, capture=True)
BOARDS = 500


@pytest.fixture(scope="module")
def boards():
    return list(snakes.generate_many(BOARDS, ladders=10, snakes=10, rules=PLAIN, seed=1))


def by_sweep(boards):
    return snakes.sweep(boards, PLAIN, threads=1)["mean_rolls"]


def by_analyze(boards):
    return [snakes.analyze(board, PLAIN).rolls.mean for board in boards]


@pytest.mark.parametrize(("call", "means"), [("sweep", by_sweep), ("analyze", by_analyze)])
def test_exact_means_of_different_boards(race, boards, call, means):
    tables = [move_table(board.jumps) for board in boards]
    ours, theirs = race(
        f"Exact mean of {BOARDS} different boards, by `{call}`",
        lambda: means(boards),
        "`numpy_mean`",
        lambda: [numpy_mean(table) for table in tables],
        amounts=(BOARDS, BOARDS),
    )
    np.testing.assert_allclose(ours, theirs, rtol=1e-10)


@pytest.mark.parametrize("capture", [False, True])
def test_the_win_table_of_the_classic_board(benchmark, capture):
    rules = snakes.Rules(capture=capture)
    table = benchmark(lambda: snakes.analyze(rules=rules, players=2).win_table())
    expected = snakes.analyze(rules=rules, positions=[69, 79]).win_rates[0]
    assert table[69, 79] == pytest.approx(expected)


def test_the_mean_at_10_000_squares_with_1_000_jumps(benchmark):
    ends = random.Random(1).sample(range(2, 10_000), 2_000)
    board = snakes.Board(zip(ends[::2], ends[1::2], strict=True), 10_000)
    mean = benchmark(lambda: snakes.analyze(board, PLAIN).rolls.mean)
    left = snakes.analyze(board, PLAIN).rolls_left
    after_a_roll = left[move_table(board.jumps, board.size)[:-1, :6]].mean(axis=1)
    np.testing.assert_allclose(left[:-1], 1 + after_a_roll, rtol=1e-12)
    assert mean == left[0]


@pytest.mark.parametrize(
    ("rules", "players", "mean_turns"),
    [(snakes.Rules(counters=2), 1, 34.9768472), (snakes.Rules(split_dice=True), 2, 23.9007822)],
    ids=["two counters", "split dice"],
)
def test_solving_classic_for_best_play(benchmark, rules, players, mean_turns):
    exact = benchmark(
        snakes.analyze, snakes.Board.named("classic"), rules, players=players, strategy="best"
    )
    assert exact.turns.mean == pytest.approx(mean_turns, abs=1e-7)


def test_perfect_play_on_64_squares(race):
    board = snakes.Board([it for it in snakes.Board.named("classic").jumps if max(it) < 64], 64)
    table = move_table(board.jumps, board.size)
    ours, theirs = race(
        "Perfect play with capture on 64 squares, to 10⁻⁶",
        lambda: snakes.best_policy(board, CAPTURE, players=2, threads=1),
        "`duel_peer.solve`",
        lambda: duel_peer.solve(table, True, 1e-6),
        rounds=1,
    )
    in_play = ours.values[:-1, :, :-1]
    is_solved = ~np.isnan(in_play)
    assert is_solved.sum() > 1_000_000
    np.testing.assert_allclose(in_play[is_solved], theirs[:-1, :, :-1][is_solved], atol=3e-5)


def test_perfect_play_on_classic(measure):
    win_rate = measure(
        "Perfect play with capture on `classic`, on all cores",
        "from ladderlab import snakes; rules = snakes.Rules(counters=2, capture=True)",
        "answer = snakes.best_policy(rules=rules, players=2).win_rate",
    )
    assert win_rate == pytest.approx(0.5026, abs=5e-5)
