"""What the environments share: observing, stepping and rendering a `Batch`."""

from __future__ import annotations

import copy
import io
from collections.abc import Mapping, Sequence
from typing import Any, Self, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import ArrayLike, NDArray

from ladderlab import LadderlabError
from ladderlab._arguments import Seed, check_int, flag, one_of, short_repr, wrong_type
from ladderlab._core.snakes import MAX_PLAYERS
from ladderlab._extras import needs_extra
from ladderlab.snakes import Batch, Board, Rules

Observation: TypeAlias = NDArray[np.float32]
Info: TypeAlias = dict[str, Any]
Frame: TypeAlias = str | NDArray[np.uint8]

RENDER_MODES = ["human", "ansi", "rgb_array"]
MAX_ROLLS = 10_000
_WHOLE_NUMBERS = (int, np.integer)


class Games:
    """A `Batch` that, as seen from outside, does not start an ended game again until `begin`.

    It steps the batch's core itself, so arrays must come from `array` and not from the batch.
    """

    def __init__(
        self,
        batch: Batch,
        one_hot: bool,
        render_mode: str | None,
        ended: NDArray[np.bool_] | None = None,
    ) -> None:
        self.batch, self._core, self.array = batch, batch._core, batch._core.array
        self.ended = np.zeros(batch.size, np.bool_) if ended is None else ended.copy()
        self._render_mode = one_of("render_mode", render_mode, (None, *RENDER_MODES))
        self._one_hot = flag("one_hot", one_hot)
        counts, highest = zip(*self._core.observed(), strict=True)
        highs = np.repeat(highest, counts)
        self._one_hot_offsets = np.cumsum(highs + 1) - (highs + 1)
        self._high = (np.ones((highs + 1).sum()) if one_hot else highs).astype(np.float32)

    def observation_space(self) -> spaces.Space[Any]:
        return spaces.Box(np.zeros_like(self._high), self._high)

    def action_space(self) -> spaces.Space[Any]:
        return spaces.Discrete(self.array("legal").shape[1])

    def to_dict(self) -> dict[str, Any]:
        """The constructor's arguments."""
        shown = {"one_hot": self._one_hot, "render_mode": self._render_mode}
        return {"batch": self.batch, "ended": self.ended, **shown}

    def begin(
        self,
        where: NDArray[np.bool_] | None = None,
        seeds: Sequence[Seed] | None = None,
        positions: Any = None,
    ) -> None:
        """Restarts the games in `where`, or all. One with no seed continues its dice stream."""
        where = np.ones_like(self.ended) if where is None else where
        # The batch has already begun the game that follows one that ended, from the start.
        restarted = where & ~self.ended if positions is None else where
        if seeds is not None:
            restarted = restarted | where & np.array([seed is not None for seed in seeds])
        if restarted.any():
            self.batch.restart(where=restarted, seeds=seeds, positions=positions)
        self.ended = self.ended & ~where

    def step(self, actions: ArrayLike, where: NDArray[np.bool_] | None = None) -> NDArray[np.bool_]:
        """Returns which actions were illegal. The first legal one is played in their place.

        An ended game that is not in `where` spends the step on beginning again.
        """
        given = self._checked(actions)
        # Cleared first, so that after a strategy's exception `begin` restarts every game.
        self.ended = np.zeros(len(given), np.bool_)
        self._core.step(given, where, False)
        self.ended = self.array("over")
        return self.array("illegal")

    def step_one(self, action: Any, seat: int) -> tuple[Observation, float, bool, bool, Info]:
        """For a batch of one game: steps it, and returns all that a Gymnasium step does."""
        if not isinstance(action, _WHOLE_NUMBERS):
            action = self._checked(action)[0]
        self.ended[0] = False
        seen, mask, reward, over, truncated, illegal = self._core.step_one(action, seat)
        if over:
            self.ended[0] = True
        if self._one_hot:
            seen = self._flags(seen[None])[0]
        if self._render_mode:
            self.show()
        info = {"action_mask": mask, "illegal_action": illegal}
        return seen, reward, over and not truncated, truncated, info

    def observe(self, seat: int, games: NDArray[np.bool_] | slice = slice(None)) -> Observation:
        """A row for each game. A seat sees the dice only if it has rolled them.

        A game that has ended shows its last squares and nothing else.
        """
        numbers = self._core.observe(seat, self.ended)[games]
        return self._flags(numbers) if self._one_hot else numbers

    def _flags(self, numbers: Observation) -> Observation:
        flags = np.zeros((len(numbers), len(self._high)), np.float32)
        flags[np.arange(len(numbers))[:, None], self._one_hot_offsets + numbers.astype(int)] = 1
        return flags

    def _checked(self, actions: ArrayLike) -> NDArray[np.int64]:
        if (given := np.asarray(actions)).dtype.kind not in "biu":
            raise wrong_type("an action", "a whole number", actions)
        if given.size != len(self.ended):
            raise LadderlabError(f"there are {given.size} actions for {len(self.ended)} games")
        return given.astype(np.int64, copy=not given.flags.carray).ravel()

    def show(self) -> None:
        """In `"human"` mode, an environment renders itself after every change."""
        if self._render_mode == "human":
            for game in range(self.batch.size):
                self.render(game)

    def render(self, game: int) -> Frame | None:
        batch, board, has_ended = self.batch, self.batch.board, self.ended[game]
        squares = self.array("final_positions" if has_ended else "positions")[game].tolist()
        counters = {f"Player {seat + 1}": tuple(own) for seat, own in enumerate(squares)}
        if self._render_mode in ("human", "ansi"):
            dice = " and ".join(map(str, self.array("dice")[game]))
            rolled = f"Player {self.array('current')[game] + 1} has rolled {dice}."
            grid = board.to_text(counters, rules=batch.rules)
            text = f"{grid}\n{'Game over.' if has_ended else rolled}"
            if self._render_mode == "ansi":
                return text
            print(text)
        if self._render_mode == "rgb_array":
            with needs_extra("png"):
                from PIL import Image

            png = board.to_png(counters, rules=batch.rules, instructions="")
            return np.array(Image.open(io.BytesIO(png)).convert("RGB"))
        return None


class HoldsGames:
    """Copying and pickling for environments. A pickle does not name the private `Games`."""

    _games: Games

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_games": self._games.to_dict()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _games=Games(**state["_games"]))

    def __copy__(self) -> Self:
        # A shallow copy would be a second handle on the same games.
        return copy.deepcopy(self)


def new_batch(
    size: int, board: Board | None, rules: Rules | None, strategies: Sequence[Any], max_rolls: int
) -> Batch:
    rules, players = Rules(counters=2) if rules is None else rules, len(strategies)
    return Batch(
        board, rules, size=size, players=players, strategies=strategies, max_rolls=max_rolls
    )


def reset_options(options: object, *known: str) -> Mapping[str, Any]:
    if options is None:
        return {}
    if not isinstance(options, Mapping):
        raise wrong_type("options", "a dict", options)
    for name in options:
        if name not in ("positions", *known):
            raise LadderlabError(f"reset has no option called {short_repr(name)}")
    return options


def player_count(players: object) -> int:
    return check_int("players", players, 1, limit=MAX_PLAYERS)
