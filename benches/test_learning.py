"""Policies and batches against tuned Numba, through the public API, on one thread."""

import numpy as np
import pytest

import peers
import table_peers
import tuned_peers
from ladderlab import snakes
from test_simulation import assert_same_mean

CLASSIC = snakes.Board.named("classic")
TWO_COUNTERS = snakes.Rules(counters=2)
MOVES = peers.move_table(CLASSIC.jumps)


def play(strategy, games, **options):
    options |= {"players": 2, "seed": 1, "threads": 1}
    return snakes.simulate(CLASSIC, TWO_COUNTERS, games=games, strategy=strategy, **options)


def test_the_peers_greedy_table_plays_the_games_of_greedy():
    policy = snakes.Policy(tuned_peers.greedy_policy(MOVES))
    ours, named = (play(seat, 100_000, keep_games=True).per_game for seat in (policy, "greedy"))
    assert all(np.array_equal(ours[name], named[name]) for name in named)


def test_a_random_table(race):
    table = np.random.default_rng(1).integers(2, size=(101, 101, 7), dtype=np.uint8)
    table[100], table[:, 100] = 1, 0
    policy = snakes.Policy(table)
    run, counts = race(
        "Two players with a random `Policy`",
        lambda: play(policy, 400_000),
        "`two_counters`",
        lambda: table_peers.two_counters(MOVES, table, 100_000),
        amounts=(400_000, 100_000),
    )
    assert_same_mean(run.rolls, counts)


def test_a_step_of_a_batch(race):
    size, steps = 4096, 500

    def stepper(new_batch):
        """Each round replays the actions of a first one, so that choosing them is not timed."""
        batch, actions, ended = new_batch(), [], 0
        for _ in range(steps):
            actions.append(np.where(batch.legal[:, 0], 0, 1))
            batch.step(actions[-1])
            ended += batch.over.sum()
        # One array serves every step, as a learner's would be fresh in the cache.
        packed, fresh = np.array(actions, np.uint8), [new_batch() for _ in range(40)]
        action = np.zeros(size, np.int64)

        def replay():
            batch = fresh.pop()
            for row in packed:
                action[:] = row
                batch.step(action)
            return ended

        return replay

    ours, theirs = race(
        "`Batch.step` on 4,096 games",
        stepper(lambda: snakes.Batch(CLASSIC, TWO_COUNTERS, size=size, seed=1)),
        "`Batch`",
        stepper(lambda: tuned_peers.Batch(MOVES, size)),
        amounts=(steps, steps),
        rounds=30,
    )
    assert ours == pytest.approx(theirs, rel=0.03)
