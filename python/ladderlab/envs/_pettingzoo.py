"""PettingZoo's environment: every seat is a learner."""

from __future__ import annotations

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from ladderlab.envs._games import (
    MAX_ROLLS,
    RENDER_MODES,
    Games,
    HoldsGames,
    Observation,
    new_batch,
    player_count,
    reset_options,
)
from ladderlab.snakes import Board, Rules

_METADATA = {"name": "ladderlab_snakes_v0", "render_modes": RENDER_MODES, "render_fps": 2}


class SnakesAECEnv(HoldsGames, AECEnv[str, Observation, Any]):  # type: ignore[misc, unused-ignore]
    """What `aec_env` returns. A step is one roll, and every agent stays until the game ends."""

    __module__ = "ladderlab.envs"
    metadata = _METADATA | {"is_parallelizable": False}

    def __init__(
        self,
        board: Board | None = None,
        rules: Rules | None = None,
        *,
        players: int = 2,
        one_hot: bool = False,
        max_rolls: int = MAX_ROLLS,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        batch = new_batch(1, board, rules, [None] * player_count(players), max_rolls)
        self._games = games = Games(batch, one_hot, render_mode)
        self.render_mode = render_mode
        self.possible_agents = agents = [f"player_{seat}" for seat in range(players)]
        self.observation_spaces = {agent: games.observation_space() for agent in agents}
        self.action_spaces = {agent: games.action_space() for agent in agents}

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        given = reset_options(options, "options")  # PettingZoo's `api_test` passes that key.
        seeds = [None if seed is None else np.random.default_rng(seed)]
        self._games.begin(None, seeds, given.get("positions"))
        self.agents = list(self.possible_agents)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self._illegal = dict.fromkeys(self.agents, False)
        self._read_batch()

    def step(self, action: Any) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        self._illegal[agent] = bool(self._games.step(action)[0])
        self._read_batch()
        self._accumulate_rewards()

    def observe(self, agent: str) -> Observation:
        return np.array(self._games.observe(self.possible_agents.index(agent))[0])

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal for `agent_selection`."""
        return np.array(self._games.array("legal")[0] & ~self._games.ended[0])

    def render(self) -> Any:
        return self._games.render(0)

    def close(self) -> None:
        """There is nothing to release, but PettingZoo requires this of whatever renders."""

    def _read_batch(self) -> None:
        array, agents = self._games.array, self.agents
        # After a reset, the batch's outcomes are still those of the game before.
        over = bool(self._games.ended[0])
        truncated = over and bool(array("truncated")[0])
        self.agent_selection = agents[array("current")[0]]
        rewards = array("rewards")[0].tolist() if over else [0.0] * len(agents)
        self.rewards = dict(zip(agents, rewards, strict=True))
        self.terminations = dict.fromkeys(agents, over and not truncated)
        self.truncations = dict.fromkeys(agents, truncated)
        mask = self.action_masks().astype(np.int8)
        self.infos = {
            agent: {
                "action_mask": mask * (agent == self.agent_selection),
                "illegal_action": self._illegal[agent],
            }
            for agent in agents
        }
        self._games.show()
