"""Many games stepped together."""

import copy
import pickle
import re
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from ladderlab import IllegalMoveError, LadderlabError, LimitError, snakes
from ladderlab.reference.snakes.batch import BatchGame
from ladderlab.snakes import Batch, Board, Rules
from marks import examples
from random_setups import goal_setups, house_setups, playable_setups

SMALL = Board({3: 11, 6: 14, 13: 4, 17: 8}, size=20)
TWO = Rules(counters=2)
SETUPS = playable_setups(16) | house_setups(16) | goal_setups(16)
ARRAYS = [
    *("positions", "current", "dice", "sixes", "memory", "misses", "legal"),
    *("rewards", "over", "truncated", "final_positions"),
]


def shown(batch, games=None):
    return {name: getattr(batch, name)[:games].tolist() for name in ARRAYS}


def any_legal(batch, random):
    return (random.random(batch.legal.shape) + batch.legal).argmax(axis=1)


def squares(game):
    return [counter.square for counter in game.counters.values()]


@st.composite
def openings(draw, board, rules, players):
    """Often `None`. Otherwise any squares on which the game is not over."""
    track = snakes.Track(board, rules)
    square = st.sampled_from([track.off_board, *range(1, board.size + 1)])
    seat = st.tuples(*[square] * rules.counters).filter(lambda own: set(own) != {track.goal})
    return draw(st.none() | st.tuples(*[seat] * players))


def flat(positions):
    return [square for seat in positions or () for square in seat]


@examples(120)
@given(SETUPS, st.integers(1, 5), st.sampled_from([7, 1000]), st.data())
def test_a_batch_plays_as_the_reference_does_under_any_rules(setup, players, max_rolls, data):
    players, random = max(players, 1 + setup[1].split_dice), np.random.default_rng(0)
    positions, others = (data.draw(openings(*setup, players)) for _ in range(2))
    batch = Batch(*setup, size=3, players=players, seed=5, max_rolls=max_rolls, positions=positions)
    twin = BatchGame(*setup, players, 5, 2, max_rolls, flat(positions))
    for step in range(60):
        if step == 30:
            batch.restart(positions=others)
            twin.restart(None, flat(others))
        assert batch.positions[2].ravel().tolist() == squares(twin.game)
        assert (batch.current[2], batch.dice[2].tolist()) == (twin.game.queue[0], twin.dice)
        assert batch.sixes[2] == (twin.game.streak if setup[1].three_sixes else 0)
        assert batch.memory[2].tolist() == [
            twin.game.counters[at, 0].memory for at in range(players)
        ]
        assert set(np.flatnonzero(batch.misses[2])) == twin.misses()
        assert set(np.flatnonzero(batch.legal[2])) == twin.actions().keys()
        batch.step(actions := any_legal(batch, random))
        ended = twin.step(actions[2])
        assert batch.rewards[2] == pytest.approx(twin.rewards(ended), abs=1e-6)
        assert (batch.over[2], batch.truncated[2]) == (bool(ended), bool(ended and not ended.over))
        assert not ended or batch.final_positions[2].ravel().tolist() == squares(ended)


def assert_vectors_play_as_the_step_does(board, rules, steps, **options):
    quick, random = Batch(board, rules, size=37, seed=1, **options), np.random.default_rng(0)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LADDERLAB_BACKEND", "scalar")
        scalar = Batch(board, rules, size=37, seed=1, **options)
    for _ in range(steps):
        assert shown(quick) == shown(scalar)
        actions, where = any_legal(quick, random), random.random(37) < 0.9
        quick.step(actions, where=where)
        scalar.step(actions, where=where)
    np.testing.assert_equal(quick.__getstate__()["games"], scalar.__getstate__()["games"])


@examples(150)
@given(
    SETUPS | playable_setups(30, counters=2) | house_setups(30, options=3),
    st.lists(st.sampled_from([None, "greedy", "greedy", "random", "best"]), max_size=3),
    st.sampled_from([9, 1000]),
    st.data(),
)
def test_vectors_play_the_games_of_the_step_against_any_rivals(setup, rivals, max_rolls, data):
    assume(rivals or not setup[1].split_dice)
    seats = data.draw(st.permutations([None, *rivals]))
    options = {"players": len(seats), "strategies": seats, "max_rolls": max_rolls}
    positions = data.draw(openings(*setup, len(seats)))
    assert_vectors_play_as_the_step_does(*setup, 40, positions=positions, **options)


@pytest.mark.parametrize(
    ("size", "rules"),
    [(8188, TWO), (8188, Rules(counters=2, capture=True, backward=True)), (70_000, TWO)],
)
def test_squares_at_and_past_the_limit_of_a_lane(size, rules):
    board = Board({5: size - 20, size - 9: 3}, size=size)
    assert_vectors_play_as_the_step_does(board, rules, 150, strategies=[None, "greedy"])


@pytest.mark.parametrize("rival", ["greedy", "random", "best"])
@pytest.mark.parametrize("max_rolls", [3, 1000])
def test_a_rival_may_win_a_game_and_then_the_next_before_the_callers_roll(rival, max_rolls):
    options = {"strategies": [rival, None], "positions": [(18, 19), (19, 20)]}
    rules = Rules(counters=2, finish="overshoot")
    assert_vectors_play_as_the_step_does(SMALL, rules, 60, max_rolls=max_rolls, **options)


@pytest.mark.parametrize(
    ("rules", "shape"),
    [
        (Rules(counters=2, swap=True), (21, 21, 7)),
        (Rules(counters=2, capture=True), (21, 21, 21, 21, 7)),
        (Rules(split_dice=True), (21, 21, 7, 7)),
    ],
)
def test_vectors_play_a_policy_as_the_step_does(rules, shape):
    policy = snakes.Policy(np.random.default_rng(1).integers(2, size=shape))
    assert_vectors_play_as_the_step_does(SMALL, rules, 300, strategies=[policy, None])


@pytest.mark.parametrize("rules", [TWO, Rules(split_dice=True)])
def test_a_seed_gives_the_same_games_whatever_the_size(rules):
    few, many = (Batch(SMALL, rules, size=size, seed=3) for size in (5, 200))
    for _ in range(200):
        for batch in (few, many):
            batch.step(batch.legal.argmax(axis=1))
        assert shown(few) == shown(many, 5)


@pytest.mark.parametrize("positions", [None, [(3, 13), (0, 17)]])
@pytest.mark.parametrize("rival", ["greedy", "random", "best", lambda asked: asked.choices[-1]])
def test_the_first_games_against_a_strategy_are_those_that_simulate_plays(rival, positions):
    best, winners = snakes.best_policy(SMALL, TWO), np.full(50, -1)
    batch = Batch(SMALL, TWO, size=50, seed=1, strategies=[rival, None], positions=positions)
    while (winners < 0).any():
        assert batch.current.all()
        batch.step(best.table[*batch.positions[:, 1].T, batch.dice[:, 0]])
        winners = np.where(batch.over & (winners < 0), batch.rewards.argmax(axis=1), winners)
    options = {"games": 50, "players": 2, "seed": 1, "keep_games": True, "positions": positions}
    run = snakes.simulate(SMALL, TWO, strategy=[rival, best], **options)
    assert winners.tolist() == run.per_game["winner"].tolist()


def test_a_function_is_asked_game_by_game_on_either_engine(monkeypatch):
    def questions():
        asked = []
        rival = lambda it: asked.append((it.positions, it.dice)) or it.choices[0]  # noqa: E731
        played(Batch(SMALL, TWO, size=40, seed=1, strategies=[None, rival]), 30)
        return asked

    quick = questions()
    monkeypatch.setenv("LADDERLAB_BACKEND", "scalar")
    assert quick == questions() != []


def test_best_play_from_squares_that_no_dice_reach_survives_a_restart_and_a_pickle():
    options, positions = {"size": 60, "strategies": [None, "best"]}, [(1, 1), (3, 13)]
    given = Batch(SMALL, TWO, positions=positions, **options)
    restarted = Batch(SMALL, TWO, **options)
    given.restart(seeds=range(60))
    restarted.restart(seeds=range(60), positions=positions)
    for batch in (pickle.loads(pickle.dumps(restarted)), restarted):
        assert shown(played(batch, 2)) == shown(played(copy.copy(given), 2))


@pytest.mark.parametrize("positions", [(5, 20), (5, 21), (5, 6, 7), [(5, 6), 7], {5, 6}, ()])
def test_positions_are_refused_as_simulate_refuses_them(positions):
    with pytest.raises((LadderlabError, TypeError)) as expected:
        snakes.simulate(SMALL, games=1, players=2, positions=positions)
    batch = Batch(SMALL, size=3, seed=1)
    for use in (batch.restart, partial(Batch, SMALL, players=2)):
        with pytest.raises(expected.type, match=re.escape(str(expected.value))):
            use(positions=positions)
    assert shown(played(batch, 1)) == shown(played(Batch(SMALL, size=3, seed=1), 1))


def test_there_are_as_many_players_as_have_positions():
    assert Batch(size=1, positions=(69, 79, 5)).positions.tolist() == [[[69], [79], [5]]]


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
    with pytest.raises(LadderlabError, match="where must be 3 bools"):
        batch.restart(where=[0, 1, 2])
    with pytest.raises(LadderlabError, match="2 seeds for 3 games"):
        batch.restart(seeds=[1, 2])
    with pytest.raises(LimitError, match="size"):
        Batch(size=10**12)
    with pytest.raises(LadderlabError, match="None for each that you play"):
        Batch(strategies=["greedy", "greedy"])


def test_a_batch_whose_strategy_failed_plays_no_more_until_it_is_restarted():
    batch = Batch(SMALL, TWO, size=9, seed=1, strategies=[None, lambda _: 1 / 0])
    with pytest.raises(ZeroDivisionError):
        batch.step([0] * 9)
    for use in (lambda: batch.step([0] * 9), lambda: copy.copy(batch)):
        with pytest.raises(LadderlabError, match="stopped halfway"):
            use()
    batch.restart(seeds=[1] * 9)
    assert shown(copy.copy(batch), 1) == shown(Batch(SMALL, TWO, size=1, seed=1))


@pytest.mark.parametrize("rules", [TWO, Rules(split_dice=True)])
def test_an_array_once_given_never_changes(rules):
    batch, kept, expected = Batch(SMALL, rules, size=40, seed=1, max_rolls=30), [], []
    for step in range(50):
        kept.append({name: getattr(batch, name) for name in ARRAYS})
        expected.append(shown(batch))
        batch.restart() if step == 40 else batch.step(batch.legal.argmax(axis=1))
    assert [{name: array.tolist() for name, array in step.items()} for step in kept] == expected
    assert expected[0] != expected[1]


@pytest.mark.parametrize("rules", [TWO, Rules(split_dice=True), Rules(counters=2, backward=True)])
def test_games_sit_out_and_restart_as_the_reference_does(rules):
    batch, random = Batch(SMALL, rules, size=35, seed=5, max_rolls=20), np.random.default_rng(0)
    twins = [BatchGame(SMALL, rules, 2, 5, number, 20) for number in range(35)]
    for _ in range(100):
        where, actions = random.random(35) < 0.8, any_legal(batch, random)
        batch.step(np.where(where, actions, 99), where=where)
        ended = [twin.step(actions[n]) if where[n] else None for n, twin in enumerate(twins)]
        again, seeds = random.random(35) < 0.03, [n if n % 2 else None for n in range(35)]
        batch.restart(where=again, seeds=seeds)
        for n, twin in enumerate(twins):
            if again[n]:
                twin.restart(seeds[n])
            assert batch.positions[n].ravel().tolist() == squares(twin.game)
            assert (batch.current[n], batch.dice[n].tolist()) == (twin.game.queue[0], twin.dice)
            assert batch.over[n] == bool(ended[n])
            assert batch.rewards[n].tolist() == twin.rewards(ended[n])


@examples(40)
@given(SETUPS, st.integers(1, 3), st.booleans(), st.data())
def test_a_batch_that_is_pickled_at_every_step_plays_the_same_games(setup, players, rival, data):
    strategies = ["random"] * rival + [None] * max(players, 1 + setup[1].split_dice)
    options = {"size": 20, "players": len(strategies), "strategies": strategies, "max_rolls": 50}
    options["positions"] = data.draw(openings(*setup, len(strategies)))
    batch, twin = (Batch(*setup, seed=1, **options) for _ in range(2))
    random = np.random.default_rng(0)
    for _ in range(30):
        twin = pickle.loads(pickle.dumps(twin))
        assert shown(twin) == shown(batch)
        batch.step(actions := any_legal(batch, random))
        twin.step(actions)


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy])
def test_a_copy_plays_on_by_itself(duplicate):
    batch = Batch(SMALL, TWO, size=9, seed=1, strategies=[None, lambda asked: asked.choices[0]])
    twin, before = duplicate(batch), shown(batch)
    twin.step([0] * 9)
    assert shown(batch) == before != shown(twin)
    batch.step([0] * 9)
    assert shown(batch) == shown(twin)


def played(batch, steps):
    for _ in range(steps):
        batch.step(batch.legal.argmax(axis=1))
    return batch


@pytest.mark.parametrize("rules", [TWO, Rules(counters=2, backward=True, start=0)])
def test_a_pickle_is_the_same_from_either_engine_and_opens_in_both(rules, monkeypatch):
    quick = played(Batch(SMALL, rules, size=40, seed=1), 25)
    monkeypatch.setenv("LADDERLAB_BACKEND", "scalar")
    general = played(Batch(SMALL, rules, size=40, seed=1), 25)
    np.testing.assert_equal(quick.__getstate__(), general.__getstate__())
    as_general = copy.copy(quick)
    monkeypatch.delenv("LADDERLAB_BACKEND")
    as_quick = copy.copy(general)
    assert shown(played(as_general, 25)) == shown(played(as_quick, 25)) == shown(played(quick, 25))


def stored_batches():
    """What `batch-v1.pickle` holds."""
    board = SMALL.with_specials({5: "miss_turn", 9: "roll_again"})
    cancel = Rules(counters=2, three_sixes="cancel", enter_on=(1, 6), play_on=True)
    closing = Rules(finish="overshoot", last_chance=True, backward=True)
    setups = [(SMALL, TWO, [None] * 2), (board, cancel, ["random", None, None])]
    return [
        played(Batch(board, rules, size=40, players=len(seats), seed=1, strategies=seats), 45)
        for board, rules, seats in [*setups, (board, closing, [None] * 3)]
    ]


def test_stored_batches_play_on():
    stored = pickle.loads((Path(__file__).parents[1] / "fixtures/batch-v1.pickle").read_bytes())
    for old, new in zip(stored, stored_batches(), strict=True):
        for _ in range(30):
            assert shown(played(old, 1)) == shown(played(new, 1))


@pytest.mark.parametrize(("name", "entry"), [("places", 99), ("current", 2), ("dice_stream", 0)])
def test_a_damaged_or_later_pickle_is_refused(name, entry):
    state = Batch(SMALL, TWO, size=2).__getstate__()
    state["games"][name][1] = entry
    with pytest.raises(LadderlabError, match=f'damaged "{name}"'):
        Batch.__new__(Batch).__setstate__(state)
    with pytest.raises(LadderlabError, match="later ladderlab"):
        Batch.__new__(Batch).__setstate__(state | {"version": 2})
