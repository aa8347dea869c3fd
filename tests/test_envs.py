"""The environments for learning libraries."""

import copy
import pickle
import re
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers import vector as wrappers
from hypothesis import given
from hypothesis import strategies as st
from pettingzoo.test import api_test, render_test, seed_test

from ladderlab import LadderlabError, envs, snakes
from ladderlab.snakes import Board, Rules
from marks import examples
from random_setups import goal_setups, house_setups, playable_setups

NAME = "ladderlab/Snakes-v0"
SMALL = Board({3: 11, 6: 14, 13: 4, 17: 8}, size=20)
SETUPS = [
    {},
    {"rules": Rules(), "board": SMALL, "players": 1},
    {"rules": Rules(split_dice=True, finish="overshoot", last_chance=True, backward=True, start=0)},
    {
        "board": SMALL.with_specials({5: "miss_turn", 9: "roll_again"}),
        "rules": Rules(counters=2, split_dice=True, play_on=True, three_sixes="cancel"),
        "players": 3,
        "one_hot": True,
    },
    {"max_rolls": 5},
]

pytestmark = pytest.mark.filterwarnings("error::UserWarning")


@pytest.mark.parametrize("setup", SETUPS)
def test_gymnasiums_checker_passes(setup):
    check_env(gymnasium.make(NAME, **setup).unwrapped, skip_render_check=bool(setup))


@pytest.mark.parametrize("setup", SETUPS)
def test_pettingzoos_checkers_pass(setup):
    api_test(envs.aec_env(**setup), num_cycles=300)
    seed_test(lambda: envs.aec_env(**setup))


def test_pettingzoos_render_test_passes():
    render_test(lambda render_mode: envs.aec_env(SMALL, render_mode=render_mode))


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize(
    "setup",
    [
        *SETUPS,
        {"board": SMALL, "players": 1},
        {"board": SMALL, "opponent": "random", "seat": 1, "max_episode_steps": 9},
    ],
)
def test_the_vector_form_plays_the_games_of_gymnasiums_own(setup, mode):
    ours = gymnasium.make_vec(NAME, 4, autoreset_mode=mode, **setup)
    theirs = gymnasium.make_vec(NAME, 4, "sync", {"autoreset_mode": mode}, **setup)
    assert isinstance(ours, envs.SnakesVectorEnv)
    assert ours.metadata["autoreset_mode"] is mode

    def reset(seed=None, mask=None, **options):
        options |= {} if mask is None else {"reset_mask": np.array(mask)}
        first, second = (env.reset(seed=seed, options=options.copy()) for env in (ours, theirs))
        np.testing.assert_equal(first[0], second[0])

    reset(seed=1)
    ours.action_space.seed(1)
    endings = 0
    for step in range(300):
        actions = ours.action_space.sample()
        (*outcome, info), (*expected, their_info) = ours.step(actions), theirs.step(actions)
        np.testing.assert_equal(outcome, expected)
        assert outcome[0] in ours.observation_space
        np.testing.assert_equal(info["action_mask"], their_info["action_mask"])
        np.testing.assert_equal(*(list(each.get("final_obs", [])) for each in (info, their_info)))
        if mode is not AutoresetMode.SAME_STEP:
            assert info["illegal_action"].tolist() == list(
                their_info.get("illegal_action", [False] * 4)
            )
        endings += (done := outcome[2] | outcome[3]).sum()
        if mode is AutoresetMode.DISABLED and done.any():
            reset(mask=done)
        if step == 200:
            reset(seed=[7, None, 7, 8], mask=[True, True, True, False])
        if step == 220:
            seat = (9, 12)[: setup.get("rules", Rules(counters=2)).counters]
            reset(mask=[True, False, True, True], positions=[seat] * setup.get("players", 2))
        if step == 250:
            reset()
    assert endings


def test_a_game_that_has_ended_must_be_reset_if_autoreset_is_disabled():
    env = envs.SnakesVectorEnv(2, autoreset_mode="Disabled", max_episode_steps=1)
    env.reset(seed=1)
    assert env.step([0, 0])[3].all()
    env.reset(options={"reset_mask": np.array([True, False])})
    with pytest.raises(LadderlabError, match="game 1 has ended"):
        env.step([0, 0])


@pytest.mark.parametrize(
    "wrap",
    [
        wrappers.NormalizeObservation,
        wrappers.NormalizeReward,
        wrappers.FlattenObservation,
        lambda env: wrappers.DtypeObservation(env, np.int32),
        lambda env: wrappers.RescaleObservation(env, *np.float32([[-1] * 5, [1] * 5])),
        lambda env: wrappers.ReshapeObservation(env, (5, 1)),
        lambda env: wrappers.TransformObservation(env, np.sqrt),
        lambda env: wrappers.ClipReward(env, 0, 1),
    ],
)
def test_the_standard_wrappers_take_the_default_and_count_its_episodes(wrap):
    env = wrappers.RecordEpisodeStatistics(wrap(gymnasium.make_vec(NAME, 3, max_episode_steps=7)))
    env.reset(seed=1)
    infos = [env.step(np.zeros(3, int))[-1] for _ in range(40)]
    assert [info["episode"]["l"].tolist() for info in infos if "episode" in info] == [[7] * 3] * 5


def each_kind(**options):
    return [
        gymnasium.make(NAME, board=SMALL, opponent="random", **options),
        gymnasium.make_vec(NAME, 5, board=SMALL, opponent="random", max_episode_steps=9, **options),
        envs.aec_env(SMALL, **options),
    ]


def step(env):
    """What any kind of environment gives for action 0. It goes on from game to game."""
    if isinstance(env, gymnasium.vector.VectorEnv):
        return env.step(np.zeros(env.num_envs, int))
    if isinstance(env, gymnasium.Env):
        outcome = env.step(0)
        return outcome, env.reset() if any(outcome[2:4]) else None
    outcome = env.last()
    env.reset() if any(outcome[2:4]) else env.step(0)
    return outcome


def under_way():
    """What `envs-v1.pickle` holds."""
    for env in (kinds := each_kind()):
        env.reset(seed=1)
        for _ in range(9):
            step(env)
    return kinds


@pytest.mark.parametrize("kind", range(3))
def test_what_an_environment_has_given_never_changes(kind):
    env = under_way()[kind]
    pairs = [(outcome := step(env), copy.deepcopy(outcome)) for _ in range(60)]
    np.testing.assert_equal(*zip(*pairs, strict=True))


@pytest.mark.parametrize("kind", range(3))
@pytest.mark.parametrize(
    "duplicate",
    [
        lambda env: copy.copy(env.unwrapped),
        copy.deepcopy,
        lambda env: pickle.loads(pickle.dumps(env)),
    ],
)
def test_a_copy_plays_the_same_games_by_itself(kind, duplicate):
    env = under_way()[kind]
    for _ in range(12):
        twin = duplicate(env)
        np.testing.assert_equal([step(twin) for _ in range(7)], [step(env) for _ in range(7)])


@pytest.mark.parametrize("kind", range(3))
def test_a_pickle_names_no_private_module_of_the_environments(kind):
    assert b"ladderlab.envs._" not in pickle.dumps(under_way()[kind])


def test_a_frame_shows_the_jumps_as_they_are_taken():
    rules = Rules(counters=2, inverted=True)
    env = envs.SnakesEnv(Board({3: 11, 6: 20}, size=20), rules, render_mode="ansi")
    env.reset(seed=1)
    assert re.findall(r"\d+ [▲▼]\d+", env.render()) == ["11 ▼3"]


def test_stored_environments_play_on():
    stored = pickle.loads((Path(__file__).parent / "fixtures/envs-v1.pickle").read_bytes())
    for old, new in zip(stored, under_way(), strict=True):
        np.testing.assert_equal([step(old) for _ in range(50)], [step(new) for _ in range(50)])


@pytest.mark.parametrize("kind", range(3))
def test_an_unknown_option_of_reset_is_refused_by_name(kind):
    with pytest.raises(LadderlabError, match="no option called 'start'"):
        each_kind()[kind].reset(options={"start": 3})


@pytest.mark.parametrize("kind", range(3))
def test_positions_hold_for_one_reset(kind):
    env = each_kind(max_rolls=1)[kind]

    def squares(**options):
        outcome = env.reset(options=options)
        return np.atleast_2d(outcome[0] if outcome else env.last()[0])[0, :4].tolist()

    for _ in range(2):
        assert squares(positions=[(2, 5), (7, 20)]) == [2, 5, 7, 20]
        step(env) if kind else env.step(0)
    assert squares() == [1, 1, 1, 1]
    with pytest.raises(LadderlabError, match="a pair of squares"):
        squares(positions=(2, 5))


@examples(40)
@given(playable_setups(16) | house_setups(16) | goal_setups(16), st.integers(2, 3))
def test_an_observation_has_what_the_manual_lists(setup, players):
    board, rules = setup
    env = envs.aec_env(board, rules, players=players, max_rolls=25)
    batch = snakes.Batch(board, rules, size=1, players=players, max_rolls=25)
    env.reset(seed=1), batch.restart(seeds=[np.random.default_rng(1)])
    answers = [move for options in rules.moves.answers for move in options] if rules.moves else []
    may_miss = "miss_turn" in board.specials.values() or any(it.miss_turn for it in answers)
    has_memories = bool(rules.moves and rules.moves.memories[1:])
    while True:
        squares = batch.final_positions[0] if batch.over[0] else batch.positions[0]
        for seat, agent in enumerate(env.possible_agents):
            first = abs(np.roll(squares, -seat, 0).ravel() - snakes.Track(*setup).off_board)
            rest = [
                *batch.dice[0] * (batch.current[0] == seat),
                *batch.sixes[: bool(rules.three_sixes)],
                *np.roll(batch.misses[0], -seat)[: players * may_miss],
                *np.roll(batch.memory[0], -seat)[: players * has_memories],
            ]
            assert env.observe(agent).tolist() == [*first, *np.multiply(rest, ~batch.over[0])]
            assert env.observe(agent) in env.observation_space(agent)
        if batch.over[0]:
            break
        env.step(action := batch.legal[0].argmax())
        batch.step([action])


@pytest.mark.parametrize("kind", range(3))
def test_human_mode_prints_every_step(kind, capsys):
    human, text = (each_kind(render_mode=mode)[kind] for mode in ("human", "ansi"))
    for act in (lambda env: env.reset(seed=1), step):
        act(human), act(text)
        frames = text.render() if kind == 1 else [text.render()]
        assert capsys.readouterr().out == "\n".join(frames) + "\n"


def test_reset_mends_an_environment_whose_opponent_failed():
    failures = [ZeroDivisionError]

    def opponent(decision):
        if failures:
            raise failures.pop()
        return decision.choices[0]

    env = envs.SnakesEnv(opponent=opponent)
    first = env.reset(seed=1)[0]
    with pytest.raises(ZeroDivisionError):
        env.step(0)
    assert env.reset()[0][:4].tolist() == first[:4].tolist() != env.step(0)[0][:4].tolist()


def test_a_table_read_by_observations_wins_as_often_as_analysis_says():
    rules, wins, games = Rules(split_dice=True), 0, 0
    env = gymnasium.make_vec(NAME, 500, board=SMALL, rules=rules, opponent="random", seat=1)
    env, best = wrappers.RecordEpisodeStatistics(env), snakes.best_policy(SMALL, rules)
    seen, _ = env.reset(seed=1)
    for _ in range(200):
        seen, rewards, ended, _, info = env.step(best.table[*seen.astype(int).T])
        assert not info["illegal_action"].any()
        wins, games = wins + (rewards == 1).sum(), games + ended.sum()
    exact = snakes.analyze(SMALL, rules, players=2, strategy=["random", best])
    assert wins / games == pytest.approx(exact.win_rates[1], abs=0.015)


def test_an_illegal_action_is_played_as_the_first_legal_one():
    wrong, right = envs.SnakesEnv(SMALL), envs.SnakesEnv(SMALL)
    wrong.reset(seed=1), right.reset(seed=1)
    while right.action_masks().all():
        wrong.step(0), right.step(0)
    for action in (0, 2**70):
        (seen, *_, info), (expected, *_, legal_info) = wrong.step(action), right.step(1)
        assert (info["illegal_action"], legal_info["illegal_action"]) == (True, False)
        assert (seen.tolist(), info["action_mask"].tolist()) == (expected.tolist(), [0, 1])


def test_one_hot_flags_each_observed_number():
    numbers, flags = (envs.SnakesEnv(SMALL, one_hot=hot).reset(seed=1)[0] for hot in (False, True))
    assert np.flatnonzero(flags).tolist() == (numbers + 21 * np.arange(5)).tolist()


def test_each_agent_sees_itself_first_and_is_paid_by_place():
    env = envs.aec_env(SMALL, Rules(play_on=True), players=3)
    env.reset(seed=1)
    paid = {}
    for agent in env.agent_iter():
        seen, paid[agent], over, _, _ = env.last()
        assert not over or (seen[0] == 20) == (paid[agent] > -1)
        env.step(None if over else 0)
    assert sorted(paid.values()) == [-1, 0, 1]


def test_games_render_as_text_and_as_an_image():
    text = envs.aec_env(SMALL, render_mode="ansi")
    text.reset(seed=1)
    assert text.render().endswith(f"Player 1 has rolled {text.observe('player_0')[-1]:.0f}.")
    images = gymnasium.make_vec(NAME, 1, board=SMALL, render_mode="rgb_array")
    images.reset(seed=1)
    (before,) = images.render()
    images.step([0])
    (after,) = images.render()
    assert (before.shape, before.dtype) == ((*after.shape[:2], 3), np.uint8)
    assert (before != after).any()


@pytest.mark.parametrize(
    "option", [{"seat": 2}, {"opponent": "bset"}, {"opponent": []}, {"render_mode": "film"}]
)
def test_a_bad_option_is_refused(option):
    with pytest.raises(LadderlabError, match=r"seat|strategy|render_mode"):
        envs.SnakesEnv(**option)


class BareVecEnv:
    """Stands in for the base class in Stable-Baselines3, which cannot load without PyTorch."""

    def __init__(self, num_envs, observation_space, action_space):
        self.num_envs, self._seeds = num_envs, list(range(1, num_envs + 1))
        self._options = [{} for _ in range(num_envs)]

    def _get_indices(self, indices):
        return range(self.num_envs) if indices is None else indices

    def _reset_seeds(self):
        self._seeds = [None] * self.num_envs


def test_the_sb3_adapter_passes_on_steps_masks_and_endings(monkeypatch):
    module = SimpleNamespace(VecEnv=BareVecEnv)
    monkeypatch.setitem(sys.modules, "stable_baselines3.common.vec_env", module)
    options = {"num_envs": 8, "board": SMALL, "max_rolls": 30}
    adapter = envs.sb3_env(**options)
    native = envs.SnakesVectorEnv(**options, autoreset_mode="SameStep")
    del sys.modules["ladderlab.envs._sb3"]
    assert adapter.reset().tolist() == native.reset(seed=1)[0].tolist()
    endings, began = set(), np.zeros(8, int)
    for steps in range(1, 101):
        assert np.array_equal(adapter.env_method("action_masks"), native.action_masks())
        adapter.step_async(np.zeros(8, int))
        seen, rewards, over, infos = adapter.step_wait()
        expected, paid, won, cut_off, info = native.step(np.zeros(8, int))
        np.testing.assert_equal((seen, rewards, over), (expected, paid, won | cut_off))
        for game in np.flatnonzero(over):
            np.testing.assert_equal(infos[game]["terminal_observation"], info["final_obs"][game])
            episode = infos[game]["episode"]
            assert (episode["r"], episode["l"]) == (paid[game], steps - began[game])
            began[game] = steps
            endings.add((infos[game]["TimeLimit.truncated"], rewards[game]))
    assert endings == {(True, 0), (False, 1), (False, -1)}
    with pytest.raises(LadderlabError, match="no option called 'start'"):
        adapter.set_options({"start": 3})
    near = {"positions": [(2, 5), (7, 9)]}
    for options, firsts in [(near, [2] * 8), ([near, None] * 4, [2, 1] * 4)]:
        adapter.set_options(options)
        assert adapter.reset()[:, 0].tolist() == firsts
        assert adapter.reset()[:, 0].tolist() == [1] * 8


def test_each_library_is_loaded_only_by_what_needs_it():
    program = """
import sys
from ladderlab import snakes
snakes.Batch(size=1).step([0])
assert "gymnasium" not in sys.modules
import ladderlab.envs
assert not {"pettingzoo", "stable_baselines3", "torch"} & set(sys.modules)
sys.modules["pettingzoo"] = None
ladderlab.envs.aec_env()
"""
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert "the pettingzoo extra" in ran.stderr.splitlines()[-1]


def test_a_vector_environment_takes_a_seed_for_each_game():
    env = envs.SnakesVectorEnv(50)
    alone = [envs.SnakesEnv().reset(seed=seed % 7)[0].tolist() for seed in range(50)]
    assert env.reset(seed=[seed % 7 for seed in range(50)])[0].tolist() == alone
    with pytest.raises(LadderlabError, match="reset_mask must be 50 bools"):
        env.reset(options={"reset_mask": [1, 2]})
    with pytest.raises(LadderlabError, match="3 seeds for 50 games"):
        env.reset(seed=[1, 2, 3])
