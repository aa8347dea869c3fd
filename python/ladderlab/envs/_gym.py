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
from ladderlab._arguments import Seed, check_int, in_order, is_one_number, one_of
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

_METADATA = {"render_modes": RENDER_MODES, "render_fps": 2}


class SnakesEnv(HoldsGames, gymnasium.Env[Observation, Any]):
    """One game, in which a step plays one roll of the learner's and the opponents' replies.

    - `rules` defaults to two counters each, since the standard game has no choices.
    - `opponent` is any strategy, or a list with one for each other player.
    - `seat` is the learner's. Seat 0 begins.
    - `one_hot` gives a flag for each value of each observed number, which suits a neural network.
    - A game that reaches `max_rolls` is truncated.
    - `render_mode` is `"ansi"` for text, `"human"` to print it, or `"rgb_array"` for an image.

    An observation has every counter's square, the learner's first, and then the dice, which are 0
    when the game is over. Where the rules have such things, the run of sixes follows, then a flag
    for each player who is to miss a turn, and each player's memory. On a `backward` board, squares
    count from the starting end. It leaves out where a turn began, and whether a counter on the
    start has entered.

    Actions and rewards are those of `Batch`. An illegal action is played as the first legal one,
    and `info["illegal_action"]` says so. `observation_space`, `action_space`, `metadata` and `spec`
    are as in Gymnasium.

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
        batch = new_batch(1, board, rules, _strategies(players, opponent, seat), max_rolls)
        self._games = Games(batch, one_hot, render_mode)
        self._seeded_by: np.random.Generator | None = None
        self._seat, self.render_mode = seat, render_mode
        self.observation_space = self._games.observation_space()
        self.action_space = self._games.action_space()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Begin a game, and play it up to the learner's first roll.

        `options["positions"]` begins it on those squares, as in `simulate`.
        """
        positions = reset_options(options).get("positions")
        super().reset(seed=seed)
        # Reseed the dice only when `np_random` is new, as `SnakesVectorEnv` does.
        seeds = [None if self.np_random is self._seeded_by else self.np_random]
        self._games.begin(None, seeds, positions)
        self._seeded_by = self.np_random
        self._games.show()
        info = {"action_mask": self.action_masks().view(np.int8), "illegal_action": False}
        return self._games.observe(self._seat)[0], info

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Play the roll, and go on to the learner's next or to the end of the game."""
        return self._games.step_one(action, self._seat)

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal. `info["action_mask"]` has the same as 0s and 1s."""
        return self._games.array("legal").ravel()

    def render(self) -> Any:
        """The board with its counters, as `render_mode` says."""
        return self._games.render(0)


class SnakesVectorEnv(HoldsGames, VectorEnv[Observation, Any, NDArray[Any]]):
    """`num_envs` games of `SnakesEnv`, with the same options, stepped as one `Batch`.

    It plays the very games that Gymnasium's `SyncVectorEnv` would. `max_episode_steps` truncates a
    game after that many steps, and `autoreset_mode` says when one that has ended starts again:

    - `NEXT_STEP`, the default: in the next step, which ignores its action and pays 0.
    - `SAME_STEP`: at once, and `info["final_obs"]` has the last observation.
    - `DISABLED`: at `reset(options={"reset_mask": flags})`. A step before that is refused.

    `single_observation_space` and `single_action_space` are one game's, and `observation_space`
    and `action_space` the batch's. `render_mode`, `metadata`, `spec` and `closed` are as in
    Gymnasium.

    >>> observations, info = SnakesVectorEnv(256).reset(seed=1)
    >>> observations.shape, info["action_mask"].shape
    ((256, 5), (256, 2))
    """

    metadata = _METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}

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
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        max_episode_steps: int | None = None,
    ) -> None:
        self.num_envs = check_int("num_envs", num_envs, 1)
        batch = new_batch(num_envs, board, rules, _strategies(players, opponent, seat), max_rolls)
        self._games = Games(batch, one_hot, render_mode)
        if not isinstance(autoreset_mode, AutoresetMode):
            names = [mode.value for mode in AutoresetMode]
            autoreset_mode = AutoresetMode(one_of("autoreset_mode", autoreset_mode, names))
        # Wrappers may share and change `metadata`, so each environment has its own.
        self.metadata = _METADATA | {"autoreset_mode": autoreset_mode}
        self._autoreset_mode = autoreset_mode
        self._max_steps = None
        if max_episode_steps not in (None, -1):  # -1 is how `gymnasium.make` says "no limit".
            self._max_steps = check_int("max_episode_steps", max_episode_steps, 1)
        self._steps = np.zeros(self.num_envs, np.int64)
        self._done = np.zeros(self.num_envs, np.bool_)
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
        """Begin every game afresh, or those flagged in `options["reset_mask"]`.

        A list has a seed for each game, and one `seed` stands for `seed`, `seed + 1` and so on.
        `options["positions"]` begins these games, and no later ones, on those squares.
        """
        everywhere, given = np.ones(self.num_envs, np.bool_), reset_options(options, "reset_mask")
        where = np.asarray(given.get("reset_mask", everywhere))
        if where.dtype != np.bool_ or where.shape != everywhere.shape:
            raise LadderlabError(f"reset_mask must be {self.num_envs} bools, one for each game")
        seeds = _seeds(seed, self.num_envs)
        super().reset(seed=seeds[0])
        generators = [
            np.random.default_rng(each) if is_reset and each is not None else None
            for each, is_reset in zip(seeds, where.tolist(), strict=True)
        ]
        self._begin(where, generators, given.get("positions"))
        self._games.show()
        return self._games.observe(self._seat), self._info(~everywhere)

    def step(
        self, actions: Any
    ) -> tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        """Play a roll in every game, and go on to the learner's next."""
        games, was_done, had_ended = self._games, self._done, self._games.ended
        if self._autoreset_mode is AutoresetMode.DISABLED and was_done.any():
            raise LadderlabError(
                f"game {was_done.argmax()} has ended, and autoreset is disabled: "
                'call reset(options={"reset_mask": terminated | truncated})'
            )
        # Under NEXT_STEP, a game that has ended spends this step on starting again.
        illegal = games.step(actions, ~was_done)
        truncated = games.array("truncated")
        terminated = games.ended & ~truncated
        if self._max_steps is not None:
            games.begin(was_done & ~had_ended)
            self._steps += 1
            self._steps[was_done] = 0
            truncated |= self._steps >= self._max_steps
        self._done = done = terminated | truncated
        last = {}
        if self._autoreset_mode is AutoresetMode.SAME_STEP and done.any():
            endings = np.full(self.num_envs, None)
            endings[done] = np.fromiter(games.observe(self._seat, done), object)
            final_info = _with_masks(done, illegal_action=illegal & done)
            last = _with_masks(done, final_obs=endings, final_info=final_info)
            self._begin(done)
        games.show()
        rewards, info = games.array("rewards")[:, self._seat].copy(), self._info(illegal) | last
        return games.observe(self._seat), rewards, terminated, truncated, info

    def action_masks(self) -> NDArray[np.bool_]:
        """`[game, action]`: which are legal. `info["action_mask"]` has the same as 0s and 1s."""
        return self._games.array("legal")

    def render(self) -> Any:
        """A frame for each game, as `render_mode` says."""
        return tuple(map(self._games.render, range(self.num_envs))) if self.render_mode else None

    def _begin(
        self, where: NDArray[np.bool_], seeds: Sequence[Seed] | None = None, positions: Any = None
    ) -> None:
        self._games.begin(where, seeds, positions)
        self._steps[where], self._done = 0, self._done & ~where

    def _info(self, illegal: NDArray[np.bool_]) -> dict[str, Any]:
        mask, everywhere = self.action_masks().view(np.int8), np.ones_like(illegal)
        return _with_masks(everywhere, action_mask=mask, illegal_action=illegal)


def _seeds(seed: object, games: int) -> Sequence[int | None]:
    if seed is None:
        return [None] * games
    if is_one_number(seed):
        return range(first := check_int("seed", seed), first + games)
    if len(seeds := in_order("seed", seed, games)) != games:
        raise LadderlabError(
            f"there are {len(seeds)} seeds for {games} games: give one, or one each"
        )
    return [None if each is None else check_int("each seed", each) for each in seeds]


def _with_masks(games: NDArray[np.bool_], **entries: object) -> dict[str, Any]:
    """Adds Gymnasium's mask `_name` for each entry `name`: which games have that entry."""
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
