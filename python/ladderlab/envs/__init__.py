"""Snakes and Ladders for reinforcement learning libraries.

Importing this registers `"ladderlab/Snakes-v0"` with Gymnasium, for `make` and `make_vec`.
"""

from __future__ import annotations

import importlib as _importlib
import typing as _typing

from ladderlab import _aliases
from ladderlab._extras import needs_extra as _needs_extra

with _needs_extra("gym"):
    import gymnasium as _gymnasium

from ladderlab.envs._gym import SnakesEnv, SnakesVectorEnv

if _typing.TYPE_CHECKING:
    from ladderlab.envs._pettingzoo import SnakesAECEnv as SnakesAECEnv
    from ladderlab.envs._sb3 import SnakesSB3Env as SnakesSB3Env
    from ladderlab.snakes import Board, Rules

__all__ = ["SnakesEnv", "SnakesVectorEnv", "aec_env", "sb3_env"]

_aliases.publish(__name__)
_gymnasium.register(
    "ladderlab/Snakes-v0",
    entry_point="ladderlab.envs:SnakesEnv",
    vector_entry_point="ladderlab.envs:SnakesVectorEnv",
)


def __getattr__(name: str) -> _typing.Any:
    """Imports on first use the classes that need another extra."""
    if (extra := {"SnakesAECEnv": "pettingzoo", "SnakesSB3Env": "sb3"}.get(name)) is None:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    with _needs_extra(extra):
        return getattr(_importlib.import_module(f"{__name__}._{extra}"), name)


def aec_env(
    board: Board | None = None, rules: Rules | None = None, **options: _typing.Any
) -> SnakesAECEnv:
    """A PettingZoo environment in which every seat is a learner: `player_0`, `player_1` and so on.

    The options are `players`, `one_hot`, `max_rolls` and `render_mode`, as for `SnakesEnv`.
    """
    from ladderlab.envs import SnakesAECEnv

    return SnakesAECEnv(board, rules, **options)


def sb3_env(
    board: Board | None = None,
    rules: Rules | None = None,
    *,
    num_envs: int = 64,
    **options: _typing.Any,
) -> SnakesSB3Env:
    """`num_envs` games as a Stable-Baselines3 `VecEnv`, which reports episodes as a `Monitor` does.

    The options are those of `SnakesEnv`, and `max_episode_steps`.
    """
    from ladderlab.envs import SnakesSB3Env

    same_step = _gymnasium.vector.AutoresetMode.SAME_STEP
    return SnakesSB3Env(
        SnakesVectorEnv(num_envs, board, rules, autoreset_mode=same_step, **options)
    )
