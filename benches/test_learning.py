"""Policies, batches and environments against their peers, through the public API, on one thread."""

from functools import partial
from operator import attrgetter

import gymnasium
import numpy as np
import pytest

import peers
import tuned_peers
from ladderlab import envs, snakes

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


SIZE, STEPS, ROUNDS = 4096, 500, 20
PEERS_ARRAYS = ("positions", "current", "dice", "legal", "rewards", "over")


def replayer(new, legal, arrays=()):
    """Each round replays the actions of a first one, so that choosing them is not timed."""
    games, actions = new(), []
    for _ in range(STEPS):
        actions.append(np.where(legal(games)[:, 0], 0, 1))
        games.step(actions[-1])
    # One array serves every step, as a learner's would be fresh in the cache.
    packed, fresh = np.array(actions, np.uint8), [new() for _ in range(ROUNDS + 2)]
    action = np.zeros(SIZE, np.int64)

    def replay():
        games = fresh.pop()
        for row in packed:
            action[:] = row
            games.step(action)
            for name in arrays:
                getattr(games, name)
        return games

    return replay


def race_the_peers_batch(race, label, ours):
    peer = replayer(lambda: tuned_peers.Batch(MOVES, SIZE), attrgetter("legal"))
    return race(label, ours, "`Batch`", peer, amounts=(STEPS, STEPS), rounds=ROUNDS)


# The peer fills its arrays at every step, and ours are made when they are read.
@pytest.mark.parametrize("arrays", [(), PEERS_ARRAYS], ids=["alone", "read"])
@pytest.mark.parametrize("kind", ["two counters", "capture", "a greedy opponent"])
def test_a_step_of_a_batch(race, kind, arrays):
    rules = snakes.Rules(counters=2, capture=kind == "capture")
    seats = [None, "greedy" if kind == "a greedy opponent" else None]
    new = partial(snakes.Batch, CLASSIC, rules, size=SIZE, seed=1, strategies=seats)
    label = f"`Batch.step` on 4,096 games, {kind}{', reading six arrays' * bool(arrays)}"
    ours, theirs = race_the_peers_batch(race, label, replayer(new, attrgetter("legal"), arrays))
    if kind == "two counters":
        assert ours.positions.mean() == pytest.approx(theirs.positions.mean(), rel=0.05)
    assert ours.over.any()


def test_a_step_of_the_vector_environment(race):
    def new():
        env = gymnasium.make_vec("ladderlab/Snakes-v0", SIZE)
        env.reset(seed=1)
        return env

    replay = replayer(new, envs.SnakesVectorEnv.action_masks)
    env, _ = race_the_peers_batch(race, "Gymnasium's vector step, 4,096 games", replay)
    assert env.step(np.zeros(SIZE, np.int64))[2].any()


def test_a_step_of_the_single_environment(race):
    actions = list(np.random.default_rng(1).integers(2, size=10_000))

    def player(name):
        env = gymnasium.make(name)

        def play_all():
            env.reset(seed=1)
            episodes = 0
            for action in actions:
                if any(env.step(action)[2:4]):
                    env.reset()
                    episodes += 1
            return episodes

        return play_all

    episodes = race(
        "Gymnasium's single step, with resets",
        player("ladderlab/Snakes-v0"),
        "`CartPole-v1`",
        player("CartPole-v1"),
        amounts=(len(actions), len(actions)),
    )
    assert min(episodes) > 100
