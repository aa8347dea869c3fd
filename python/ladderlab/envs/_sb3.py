"""The vector environment, behind the interface that Stable-Baselines3 has for one."""

from __future__ import annotations

import copy
import time
from collections.abc import Iterable
from typing import Any, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray
from stable_baselines3.common.vec_env import VecEnv

from ladderlab import LadderlabError
from ladderlab.envs._games import Observation, reset_options
from ladderlab.envs._gym import SnakesVectorEnv

Indices: TypeAlias = int | Iterable[int] | None


class SnakesSB3Env(VecEnv):  # type: ignore[misc, unused-ignore]
    """What `sb3_env` returns. All its games are one environment, with one set of attributes."""

    __module__ = "ladderlab.envs"

    def __init__(self, env: SnakesVectorEnv) -> None:
        self._env, self._began = env, time.time()
        self._lengths = np.zeros(env.num_envs, np.int64)
        super().__init__(env.num_envs, env.single_observation_space, env.single_action_space)

    def reset(self) -> Observation:
        # Games that were given the same options are reset together.
        given = [id(options) if options else 0 for options in self._options]
        for key, options in dict(zip(given, self._options, strict=True)).items():
            options = {**options, "reset_mask": np.equal(given, key)}
            observations, info = self._env.reset(seed=self._seeds, options=options)
        self._lengths[:] = 0
        self.reset_infos = [{"action_mask": mask} for mask in info["action_mask"]]
        self._reset_seeds()
        self.set_options()
        return observations

    def set_options(self, options: list[dict[str, Any]] | dict[str, Any] | None = None) -> None:
        """For the next `reset` alone: one dict for all games, or one for each."""
        listed = options if isinstance(options, list) else [options] * self.num_envs
        if len(listed) != self.num_envs:
            raise LadderlabError(f"there are {len(listed)} options for {self.num_envs} games")
        self._options = copy.deepcopy([reset_options(each) for each in listed])

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = actions

    def step_wait(self) -> tuple[Observation, NDArray[Any], NDArray[Any], list[dict[str, Any]]]:
        observations, rewards, terminated, truncated, info = self._env.step(self._actions)
        cut_short = (truncated & ~terminated).tolist()
        columns = info["action_mask"], info["illegal_action"].tolist(), cut_short
        infos = [
            {"action_mask": mask, "illegal_action": illegal, "TimeLimit.truncated": cut_off}
            for mask, illegal, cut_off in zip(*columns, strict=True)
        ]
        over = terminated | truncated
        self._lengths += 1
        seconds = round(time.time() - self._began, 6)
        for game in np.flatnonzero(over):
            # What a `Monitor` would add, for the logs. Only a game's last step has a reward.
            episode = {"r": float(rewards[game]), "l": int(self._lengths[game]), "t": seconds}
            infos[game] |= {"terminal_observation": info["final_obs"][game], "episode": episode}
        self._lengths[over] = 0
        return observations, rewards, over, infos

    def action_masks(self) -> NDArray[np.bool_]:
        return self._env.action_masks()

    def get_images(self) -> Any:
        return self._env.render()

    def get_attr(self, attr_name: str, indices: Indices = None) -> list[Any]:
        return [getattr(self._env, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: Indices = None) -> None:
        setattr(self._env, attr_name, value)

    def env_method(
        self, method_name: str, *args: Any, indices: Indices = None, **keywords: Any
    ) -> list[Any]:
        if method_name not in ("action_masks", "render"):
            raise LadderlabError(
                f"these games are stepped as one, so {method_name} cannot be called on each"
            )
        results = getattr(self._env, method_name)(*args, **keywords)
        return [results[game] for game in self._get_indices(indices)]

    def env_is_wrapped(self, wrapper_class: type, indices: Indices = None) -> list[bool]:
        return [wrapper_class.__name__ == "Monitor" for _ in self._get_indices(indices)]

    def close(self) -> None:
        self._env.close()

    def __copy__(self) -> Self:
        return copy.deepcopy(self)
