"""Many games stepped together."""

import copy
import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ladderlab import IllegalMoveError, LadderlabError, LimitError, snakes
from ladderlab.reference.snakes.batch import BatchGame
from ladderlab.snakes import Batch, Board, Rules
from random_setups import playable_setups

SMALL = Board({3: 11, 6: 14, 13: 4, 17: 8}, size=20)
TWO = Rules(counters=2)
ARRAYS = [
    *("positions", "current", "dice", "sixes", "misses", "legal"),
    *("rewards", "over", "truncated", "final_positions"),
]


def shown(batch, games=None):
    return {name: getattr(batch, name)[:games].tolist() for name in ARRAYS}


def any_legal(batch, random):
    return (random.random(batch.legal.shape) + batch.legal).argmax(axis=1)


def squares(game):
    return [counter.square for counter in game.counters.values()]


@settings(max_examples=120)
@given(playable_setups(16), st.integers(1, 4), st.sampled_from([7, 1000]))
def test_a_batch_plays_as_the_reference_does_under_any_rules(setup, players, max_rolls):
    players, random = max(players, 1 + setup[1].split_dice), np.random.default_rng(0)
    batch = Batch(*setup, size=3, players=players, seed=5, max_rolls=max_rolls)
    twin = BatchGame(*setup, players, 5, 2, max_rolls)
    for _ in range(60):
        assert batch.positions[2].ravel().tolist() == squares(twin.game)
        assert (batch.current[2], batch.dice[2].tolist()) == (twin.game.queue[0], twin.dice)
        assert batch.sixes[2] == (twin.game.streak if setup[1].three_sixes else 0)
        assert set(np.flatnonzero(batch.misses[2])) == twin.misses()
        assert set(np.flatnonzero(batch.legal[2])) == twin.actions().keys()
        batch.step(actions := any_legal(batch, random))
        ended = twin.step(actions[2])
        assert batch.rewards[2] == pytest.approx(twin.rewards(ended), abs=1e-6)
        assert (batch.over[2], batch.truncated[2]) == (bool(ended), bool(ended and not ended.over))
        assert not ended or batch.final_positions[2].ravel().tolist() == squares(ended)


PLAIN = {"split_dice": False, "capture": False, "three_sixes": None}
PLAIN |= {"counters": 2, "dice": 1, "weights": None, "enter_on": (), "specials": False}


@settings(max_examples=30)
@given(playable_setups(12, **PLAIN), st.integers(1, 2), st.sampled_from([9, 1000]))
def test_the_quick_path_for_two_counters_plays_the_games_of_the_general_one(setup, players, most):
    options = {"size": 131, "players": players, "seed": 1, "max_rolls": most}
    quick, random = Batch(*setup, **options), np.random.default_rng(0)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LADDERLAB_BACKEND", "scalar")
        general = Batch(*setup, **options)
    for _ in range(40):
        assert shown(quick) == shown(general)
        quick.step(actions := any_legal(quick, random))
        general.step(actions)


@pytest.mark.parametrize("rules", [TWO, Rules(split_dice=True)])
def test_a_seed_gives_the_same_games_whatever_the_size(rules):
    few, many = (Batch(SMALL, rules, size=size, seed=3) for size in (5, 200))
    for _ in range(200):
        for batch in (few, many):
            batch.step(batch.legal.argmax(axis=1))
        assert shown(few) == shown(many, 5)


@pytest.mark.parametrize("rival", ["greedy", "random", "best", lambda asked: asked.choices[-1]])
def test_the_first_games_against_a_strategy_are_those_that_simulate_plays(rival):
    best, winners = snakes.best_policy(SMALL, TWO), np.full(50, -1)
    batch = Batch(SMALL, TWO, size=50, seed=1, strategies=[rival, None])
    while (winners < 0).any():
        assert batch.current.all()
        batch.step(best.table[*batch.positions[:, 1].T, batch.dice[:, 0]])
        winners = np.where(batch.over & (winners < 0), batch.rewards.argmax(axis=1), winners)
    options = {"games": 50, "players": 2, "seed": 1, "keep_games": True}
    run = snakes.simulate(SMALL, TWO, strategy=[rival, best], **options)
    assert winners.tolist() == run.per_game["winner"].tolist()


def test_a_game_that_is_lost_before_the_first_move_is_reported_by_the_next_step():
    batch = Batch(Board(size=2), Rules(finish="overshoot"), size=1, strategies=["greedy", None])
    assert (batch.current[0], batch.dice[0, 0], batch.over[0]) == (1, 0, False)
    batch.step([0])
    assert (batch.over[0], batch.rewards[0].tolist()) == (True, [1, -1])


@pytest.mark.parametrize("rules", [TWO, Rules(counters=2, capture=True)])
def test_an_illegal_action_is_named_and_changes_nothing(rules):
    batch, twin = (Batch(SMALL, rules, size=70, seed=1) for _ in range(2))
    while batch.legal[69].all():
        for each in (batch, twin):
            each.step(each.legal.argmax(axis=1))
    for action in (0, 2, -1, 2**16 + 1, 2**32 + 1):
        with pytest.raises(IllegalMoveError, match=rf"action {action} .* game 69, .* are \[1\]"):
            batch.step([*batch.legal.argmax(axis=1)[:69], action])
    for each in (batch, twin):
        each.step(~each.legal[:, 0])
    assert shown(batch) == shown(twin)


def test_bad_arguments_are_refused_by_name():
    batch = Batch(size=3)
    with pytest.raises(LadderlabError, match=r"shape \(2,\), not \(3,\)"):
        batch.step([0, 0])
    with pytest.raises(TypeError, match="whole numbers"):
        batch.step([0.0, 0.5, 0.0])
    with pytest.raises(ValueError, match="read-only"):
        batch.positions[0] = 99
    with pytest.raises(LimitError, match="size"):
        Batch(size=10**12)
    with pytest.raises(LadderlabError, match="None for each that you play"):
        Batch(strategies=["greedy", "greedy"])


def test_a_batch_whose_strategy_failed_says_so_and_plays_no_more():
    batch = Batch(SMALL, TWO, size=9, seed=1, strategies=[None, lambda _: 1 / 0])
    with pytest.raises(ZeroDivisionError):
        batch.step([0] * 9)
    with pytest.raises(LadderlabError, match="stopped halfway"):
        batch.step([0] * 9)


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, pickle.dumps])
def test_a_batch_cannot_be_copied(duplicate):
    with pytest.raises(TypeError, match="a Batch cannot be copied"):
        duplicate(Batch(size=2))
