"""Gymnasium's environments: one learner against built-in opponents."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from ladderlab import LadderlabError
from ladderlab._arguments import check_int, in_order, is_one_number
from ladderlab.envs._games import MAX_ROLLS, RENDER_MODES, Games, Observation, player_count
from ladderlab.snakes import Board, Rules

_METADATA = {"render_modes": RENDER_MODES, "render_fps": 2}


class SnakesEnv(gymnasium.Env[Observation, Any]):
    """One game, in which a step plays one roll of the learner's and the opponents' replies.

    - `rules` defaults to two counters each, since the standard game has no choices.
    - `opponent` is any strategy, or a list with one for each other player.
    - `seat` is the learner's. Seat 0 begins.
    - `one_hot` gives a flag for each value of each observed number, which suits a neural network.
    - A game that reaches `max_rolls` is truncated.
    - `render_mode` is `"ansi"` for text or `"rgb_array"` for an image.

    An observation has every counter's square, the learner's first, and then the dice. Actions and
    rewards are those of `Batch`. An illegal action is played as the first legal one, and
    `info["illegal_action"]` says so. `observation_space`, `action_space`, `metadata` and `spec` are
    as in Gymnasium.

    >>> env = SnakesEnv(opponent="random")
    >>> observation, info = env.reset(seed=1)
    >>> observation.tolist(), info["action_mask"].tolist()
    ([1.0, 1.0, 1.0, 1.0, 2.0], [1, 1])
    >>> observation, reward, terminated, truncated, info = env.step(0)
    """

    metadata = _METADATA

    def __init__(
        self,
        board: Board | None = None,
        rules: Rules | None = None,
        *,
        players: int = 2,
        opponent: Any = "greedy",
        seat: int = 0,
        one_hot: bool = False,
        max_rolls: int = MAX_ROLLS,
        render_mode: str | None = None,
    ) -> None:
        strategies = _strategies(players, opponent, seat)
        self._games = Games(1, board, rules, strategies, one_hot, max_rolls, render_mode)
        self._seat, self.render_mode = seat, render_mode
        self.observation_space = self._games.observation_space()
        self.action_space = self._games.action_space()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Begin a game, and play it up to the learner's first roll."""
        super().reset(seed=seed)
        self._games.reset(self.np_random)
        return self._games.observe(self._seat)[0], self._info(illegal=False)

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Play the roll, and go on to the learner's next or to the end of the game."""
        games, batch = self._games, self._games.batch
        illegal = bool(games.step(action)[0])
        over, truncated = bool(batch.over[0]), bool(batch.truncated[0])
        observation = (games.observe_endings if over else games.observe)(self._seat)[0]
        reward = float(batch.rewards[0, self._seat])
        return observation, reward, over and not truncated, truncated, self._info(illegal)

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal. `info["action_mask"]` has the same as 0s and 1s."""
        return np.array(self._games.batch.legal[0])

    def render(self) -> Any:
        """The board with its counters, as `render_mode` says."""
        return self._games.render(0, has_ended=self._games.batch.over[0])

    def _info(self, illegal: bool) -> dict[str, Any]:
        return {"action_mask": self.action_masks().astype(np.int8), "illegal_action": illegal}


class SnakesVectorEnv(VectorEnv[Observation, Any, NDArray[Any]]):
    """`num_envs` games of `SnakesEnv`, with the same options, stepped as one `Batch`.

    A game that ends starts again in the same step, and `info["final_obs"]` has how it ended.
    `single_observation_space` and `single_action_space` are one game's, and `observation_space`
    and `action_space` the batch's. `render_mode`, `metadata`, `spec` and `closed` are as in
    Gymnasium.

    >>> observations, info = SnakesVectorEnv(256).reset(seed=1)
    >>> observations.shape, info["action_mask"].shape
    ((256, 5), (256, 2))
    """

    metadata = _METADATA | {"autoreset_mode": AutoresetMode.SAME_STEP}

    def __init__(
        self,
        num_envs: int = 1,
        board: Board | None = None,
        rules: Rules | None = None,
        *,
        players: int = 2,
        opponent: Any = "greedy",
        seat: int = 0,
        one_hot: bool = False,
        max_rolls: int = MAX_ROLLS,
        render_mode: str | None = None,
    ) -> None:
        self.num_envs = check_int("num_envs", num_envs, 1)
        strategies = _strategies(players, opponent, seat)
        self._games = Games(num_envs, board, rules, strategies, one_hot, max_rolls, render_mode)
        self._seat, self.render_mode = seat, render_mode
        self.single_observation_space = self._games.observation_space()
        self.single_action_space = self._games.action_space()
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Observation, dict[str, Any]]:
        """Begin every game afresh. One seed serves them all, so a list is mixed into one."""
        if options and "reset_mask" in options:
            raise LadderlabError("reset_mask is not supported: games start again by themselves")
        super().reset(seed=_one_seed(seed, self.num_envs))
        self._games.reset(self.np_random)
        return self._games.observe(self._seat), self._info(np.zeros(self.num_envs, np.bool_))

    def step(
        self, actions: Any
    ) -> tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        """Play a roll in every game, and go on to the learner's next."""
        games, batch = self._games, self._games.batch
        info = self._info(games.step(actions))
        if batch.over.any():
            endings = np.full(self.num_envs, None)
            endings[batch.over] = np.fromiter(games.observe_endings(self._seat), object)
            last = _keyed(batch.over, illegal_action=info["illegal_action"] & batch.over)
            info |= _keyed(batch.over, final_obs=endings, final_info=last)
        rewards, truncated = batch.rewards[:, self._seat].copy(), batch.truncated.copy()
        return games.observe(self._seat), rewards, batch.over & ~truncated, truncated, info

    def action_masks(self) -> NDArray[np.bool_]:
        """`[game, action]`: which are legal. `info["action_mask"]` has the same as 0s and 1s."""
        return self._games.batch.legal.copy()

    def render(self) -> Any:
        """A frame for each game, as `render_mode` says."""
        return tuple(map(self._games.render, range(self.num_envs))) if self.render_mode else None

    def _info(self, illegal: NDArray[np.bool_]) -> dict[str, Any]:
        mask, everywhere = self._games.batch.legal.astype(np.int8), np.ones_like(illegal)
        return _keyed(everywhere, action_mask=mask, illegal_action=illegal)


def _one_seed(seed: object, games: int) -> int | None:
    if seed is None or is_one_number(seed):
        return None if seed is None else check_int("seed", seed)
    if len(seeds := in_order("seed", seed, games)) != games:
        raise LadderlabError(
            f"there are {len(seeds)} seeds for {games} games: give one, or one each"
        )
    given = [check_int("each seed", each) for each in seeds if each is not None]
    return int(np.random.SeedSequence(given).generate_state(1, np.uint64)[0]) if given else None


def _keyed(games: NDArray[np.bool_], **entries: object) -> dict[str, Any]:
    """In a vector environment's `info`, `_name` says which games have a `name`."""
    return entries | {f"_{name}": games.copy() for name in entries}


def _strategies(players: int, opponent: Any, seat: int) -> list[Any]:
    others = player_count(players) - 1
    opponents = list(opponent) if isinstance(opponent, list | tuple) else [opponent] * others
    if len(opponents) != others or any(one is None for one in opponents):
        raise LadderlabError(
            f"opponent must be a strategy, or a list of {others}: one for each other player"
        )
    opponents.insert(check_int("seat", seat, 0, others), None)
    return opponents
