"""The environments for learning libraries."""

import subprocess
import sys
from types import SimpleNamespace

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.wrappers.vector import RecordEpisodeStatistics
from pettingzoo.test import api_test, seed_test

from ladderlab import LadderlabError, envs, snakes
from ladderlab.snakes import Board, Rules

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


@pytest.mark.parametrize("setup", SETUPS)
def test_the_vector_forms_first_game_is_the_single_ones(setup):
    one, many = gymnasium.make(NAME, **setup), gymnasium.make_vec(NAME, 3, **setup)
    assert isinstance(many, envs.SnakesVectorEnv)
    assert one.reset(seed=1)[0].tolist() == many.reset(seed=1)[0][0].tolist()
    many.action_space.seed(1)
    outcome = [False]
    while not any(outcome[-2:]):
        actions = many.action_space.sample()
        (seen, *outcome, info), (all_seen, *outcomes, infos) = (
            one.step(actions[0]),
            many.step(actions),
        )
        assert outcome == [column[0] for column in outcomes]
        assert info["illegal_action"] == infos["illegal_action"][0]
        assert seen in one.observation_space
        assert all_seen in many.observation_space
        assert seen.tolist() == (infos["final_obs"] if any(outcome[1:]) else all_seen)[0].tolist()
    assert outcome[2] == ("max_rolls" in setup)


def test_a_table_read_by_observations_wins_as_often_as_analysis_says():
    rules, wins, games = Rules(split_dice=True), 0, 0
    env = gymnasium.make_vec(NAME, 500, board=SMALL, rules=rules, opponent="random", seat=1)
    env, best = RecordEpisodeStatistics(env), snakes.best_policy(SMALL, rules)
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
    for action in (0, 7):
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
        self.num_envs, self._seeds = num_envs, [1] * num_envs

    def _get_indices(self, indices):
        return range(self.num_envs) if indices is None else indices

    def _reset_seeds(self):
        self._seeds = [None] * self.num_envs

    def _reset_options(self):
        pass


def test_the_sb3_adapter_passes_on_steps_masks_and_endings(monkeypatch):
    module = SimpleNamespace(VecEnv=BareVecEnv)
    monkeypatch.setitem(sys.modules, "stable_baselines3.common.vec_env", module)
    options = {"num_envs": 8, "board": SMALL, "max_rolls": 30}
    adapter, native = envs.sb3_env(**options), envs.SnakesVectorEnv(**options)
    del sys.modules["ladderlab.envs._sb3"]
    assert adapter.reset().tolist() == native.reset(seed=1)[0].tolist()
    endings = set()
    for _ in range(100):
        assert np.array_equal(adapter.env_method("action_masks"), native.action_masks())
        adapter.step_async(np.zeros(8, int))
        seen, rewards, over, infos = adapter.step_wait()
        expected, paid, won, cut_off, info = native.step(np.zeros(8, int))
        np.testing.assert_equal((seen, rewards, over), (expected, paid, won | cut_off))
        for game in np.flatnonzero(over):
            np.testing.assert_equal(infos[game]["terminal_observation"], info["final_obs"][game])
            endings.add((infos[game]["TimeLimit.truncated"], rewards[game]))
    assert endings == {(True, 0), (False, 1), (False, -1)}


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
    first, again, other = (env.reset(seed=[*range(49), last])[0] for last in (49, 49, 50))
    assert first.tolist() == again.tolist() != other.tolist()
    assert env.reset(seed=[None] * 50)[0].shape == first.shape
    with pytest.raises(LadderlabError, match="3 seeds for 50 games"):
        env.reset(seed=[1, 2, 3])
