"""Simulation against Numba, through the public API, on one thread unless said."""

import math

import numpy as np
import pytest

import peers
from ladderlab import snakes

CLASSIC = snakes.Board.named("classic")
SOLO = snakes.Rules(start=0, extra_turn=False)
LARGE = snakes.Board(
    [(at + shift, to + shift) for at, to in CLASSIC.jumps for shift in range(0, 400, 100)], 400
)


def assert_same_mean(lengths, peer_counts):
    games = peer_counts.sum()
    peer_mean = np.average(np.arange(len(peer_counts)), weights=peer_counts)
    error = math.hypot(lengths.stderr, lengths.std / math.sqrt(games))
    assert abs(lengths.mean - peer_mean) < 5 * error


@pytest.mark.parametrize(
    ("label", "board", "games", "peer_games", "rounds"),
    [
        ("Solo games on `classic`", CLASSIC, 10_000_000, 400_000, 15),
        ("Solo games on 400 squares", LARGE, 1_000_000, 200_000, 15),
        ("A call of 1,000 solo games", CLASSIC, 1000, 1000, 500),
    ],
    ids=["classic", "400-squares", "1000-games"],
)
def test_solo(race, label, board, games, peer_games, rounds):
    table = peers.move_table(board.jumps, board.size)
    run, counts = race(
        label,
        lambda: snakes.simulate(board, SOLO, games=games, seed=1, threads=1),
        "`numba_solo`",
        lambda: peers.numba_solo(table, peer_games),
        amounts=(games, peer_games),
        rounds=rounds,
    )
    assert_same_mean(run.rolls, counts)


@pytest.mark.parametrize("capture", [False, True], ids=["default", "capture"])
def test_four_players(race, capture):
    table, rules = peers.move_table(CLASSIC.jumps), snakes.Rules(capture=capture)
    run, (counts, wins) = race(
        "Four players with capture" if capture else "Four players, default rules",
        lambda: snakes.simulate(CLASSIC, rules, games=2_000_000, players=4, seed=1, threads=1),
        "`numba_table`",
        lambda: peers.numba_table(table, 100_000, 4, capture),
        amounts=(2_000_000, 100_000),
        rounds=15,
    )
    assert_same_mean(run.turns, counts)
    assert run.win_rates == pytest.approx(wins / wins.sum(), abs=0.007)


def test_two_threads(race):
    def play(threads):
        return snakes.simulate(CLASSIC, SOLO, games=20_000_000, seed=1, threads=threads)

    two, one = race(
        "Two threads", lambda: play(2), "one thread", lambda: play(1), amounts=(2e7, 2e7), rounds=50
    )
    assert two == one


@pytest.mark.parametrize(
    ("rules", "games"),
    [
        ({"finish": "bounce", "backward": True}, 1_000_000),
        ({"dice": 2, "finish": "bounce"}, 1_000_000),
        ({"weights": (1, 1, 1, 1, 1, 3)}, 1_000_000),
        ({"three_sixes": "cancel", "enter_on": (6,)}, 1_000_000),
        ({"finish": "overshoot", "last_chance": True}, 1_000_000),
        ({"capture": True, "three_sixes": "cancel"}, 100_000),
        ({"counters": 2}, 20_000),
        ({"split_dice": True}, 20_000),
    ],
    ids=lambda value: "+".join(value) if isinstance(value, dict) else value,
)
def test_two_players_under_other_rules(benchmark, rules, games):
    setup, options = (CLASSIC, snakes.Rules(**rules)), {"players": 2, "threads": 1}
    run = benchmark.pedantic(
        lambda: snakes.simulate(*setup, games=games, seed=1, **options), rounds=5
    )
    benchmark.extra_info["engine"] = run.engine
    assert_same_mean(run.rolls, snakes.simulate(*setup, games=5000, seed=2, **options).rolls.counts)


def test_a_billion_games_fit_the_exact_distribution_to_its_tail(benchmark):
    from scipy.stats import chisquare

    run = benchmark.pedantic(lambda: snakes.simulate(CLASSIC, SOLO, games=10**9, seed=1), rounds=1)
    expected, counts = snakes.analyze(CLASSIC, SOLO).rolls.pmf * run.games, run.rolls.counts
    first, last = np.flatnonzero(expected >= 10)[[0, -1]]
    assert not counts[:first].any()
    fit = chisquare(
        [*counts[first:last], counts[last:].sum()], [*expected[first:last], expected[last:].sum()]
    )
    print(f"\nlengths {first} to {last} and beyond: p = {fit.pvalue:.3f}")
    assert fit.pvalue > 0.001


def test_replaying_the_last_game_of_a_lane(benchmark):
    number = 7629 * 131_072 - 1
    run = snakes.simulate(CLASSIC, players=4, games=1, first_game=number, seed=1)
    game = benchmark(run.replay, number)
    assert sum(event.kind == "rolled" for event in game.history) == run.rolls.mean
