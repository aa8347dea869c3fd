"""The vector environment, behind the interface that Stable-Baselines3 has for one."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from stable_baselines3.common.vec_env import VecEnv

from ladderlab import LadderlabError
from ladderlab.envs._games import Observation
from ladderlab.envs._gym import SnakesVectorEnv

Indices: TypeAlias = int | Iterable[int] | None


class SnakesSB3Env(VecEnv):  # type: ignore[misc, unused-ignore]
    """What `sb3_env` returns. Its games are one object, so they share their attributes."""

    def __init__(self, env: SnakesVectorEnv) -> None:
        self._env = env
        super().__init__(env.num_envs, env.single_observation_space, env.single_action_space)

    def reset(self) -> Observation:
        observations, info = self._env.reset(seed=self._seeds[0])
        self.reset_infos = [{"action_mask": mask} for mask in info["action_mask"]]
        self._reset_seeds()
        self._reset_options()
        return observations

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = actions

    def step_wait(self) -> tuple[Observation, NDArray[Any], NDArray[Any], list[dict[str, Any]]]:
        observations, rewards, terminated, truncated, info = self._env.step(self._actions)
        columns = info["action_mask"], info["illegal_action"].tolist(), truncated.tolist()
        infos = [
            {"action_mask": mask, "illegal_action": illegal, "TimeLimit.truncated": cut_off}
            for mask, illegal, cut_off in zip(*columns, strict=True)
        ]
        over = terminated | truncated
        for game in np.flatnonzero(over):
            infos[game]["terminal_observation"] = info["final_obs"][game]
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
        return [False for _ in self._get_indices(indices)]

    def close(self) -> None:
        self._env.close()
