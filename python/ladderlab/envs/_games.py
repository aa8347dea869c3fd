"""What the environments share: a `Batch` as observations, with illegal actions put right."""

from __future__ import annotations

import io
from collections.abc import Sequence
from functools import partial
from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import ArrayLike, NDArray

from ladderlab import LadderlabError
from ladderlab._arguments import Seed, check_int, flag, one_of, wrong_type
from ladderlab._core.snakes import MAX_PLAYERS
from ladderlab._extras import needs_extra
from ladderlab.snakes import Batch, Board, Rules

Observation: TypeAlias = NDArray[np.float32]
Frame: TypeAlias = str | NDArray[np.uint8]

RENDER_MODES = ["ansi", "rgb_array"]
MAX_ROLLS = 10_000


class Games:
    def __init__(
        self,
        size: int,
        board: Board | None,
        rules: Rules | None,
        strategies: Sequence[Any],
        one_hot: bool,
        max_rolls: int,
        render_mode: str | None,
    ) -> None:
        self._new_batch = partial(
            Batch,
            board,
            Rules(counters=2) if rules is None else rules,
            size=size,
            players=len(strategies),
            strategies=strategies,
            max_rolls=max_rolls,
        )
        self.batch = batch = self._new_batch()
        self._render_mode = one_of("render_mode", render_mode, (None, *RENDER_MODES))
        self._one_hot = flag("one_hot", one_hot)

        rules = batch.rules
        furthest = batch.board.size + rules.last_chance * rules.dice * rules.faces
        # For each array that is observed: its columns, and the highest number in them.
        self._observed = {
            "positions": (batch.players * rules.counters, furthest),
            "dice": (batch.dice.shape[1], rules.faces),
            "sixes": (int(rules.three_sixes is not None), 2),
            "misses": (batch.players * ("miss_turn" in batch.board.specials.values()), 1),
        }
        counts, highest = zip(*self._observed.values(), strict=True)
        highs = np.repeat(highest, counts)
        self._first_flags = np.cumsum(highs + 1) - (highs + 1)
        self._high = (np.ones((highs + 1).sum()) if one_hot else highs).astype(np.float32)

    def observation_space(self) -> spaces.Space[Any]:
        return spaces.Box(np.zeros_like(self._high), self._high)

    def action_space(self) -> spaces.Space[Any]:
        return spaces.Discrete(self.batch.legal.shape[1])

    def reset(self, seed: Seed) -> None:
        self.batch = self._new_batch(seed=seed)

    def step(self, actions: ArrayLike) -> NDArray[np.bool_]:
        """Returns which actions were illegal. The first legal one is played in their place."""
        legal, given = self.batch.legal, np.asarray(actions)
        if given.dtype.kind not in "biu":
            raise wrong_type("an action", "a whole number", actions)
        if given.size != len(legal):
            raise LadderlabError(f"there are {given.size} actions for {len(legal)} games")
        given = given.astype(np.int64).ravel()
        in_range = given % legal.shape[1]
        illegal: NDArray[np.bool_] = (in_range != given) | ~legal[np.arange(len(legal)), in_range]
        if illegal.any():
            given[illegal] = legal[illegal].argmax(axis=1)
        self.batch.step(given)
        return illegal

    def observe(self, seat: int) -> Observation:
        """A row for each game. A seat sees the dice only if it has rolled them."""
        batch = self.batch
        dice = batch.dice * (batch.current == seat)[:, None]
        return self._encoded(
            seat, batch.positions, dice=dice, sixes=batch.sixes[:, None], misses=batch.misses
        )

    def observe_endings(self, seat: int) -> Observation:
        """A row for each game that is over, with its last squares and nothing else."""
        return self._encoded(seat, self.batch.final_positions[self.batch.over])

    def _encoded(self, seat: int, squares: NDArray[np.int32], **arrays: Any) -> Observation:
        board, games = self.batch.board, len(squares)
        from_seat = (seat + np.arange(self.batch.players)) % self.batch.players
        places = board.size + 1 - squares if self.batch.rules.backward else squares
        arrays["positions"] = places[:, from_seat]
        if "misses" in arrays:
            arrays["misses"] = arrays["misses"][:, from_seat]
        numbers, first = np.zeros((games, len(self._first_flags)), np.int32), 0
        for name, (columns, _) in self._observed.items():
            if columns and name in arrays:
                numbers[:, first : first + columns] = arrays[name].reshape(games, columns)
            first += columns
        if not self._one_hot:
            return numbers.astype(np.float32)
        flags = np.zeros((games, len(self._high)), np.float32)
        np.put_along_axis(flags, self._first_flags + numbers, 1, axis=1)
        return flags

    def render(self, game: int, has_ended: bool = False) -> Frame | None:
        """The game under way or, if `has_ended`, the one before it."""
        batch = self.batch
        squares = (batch.final_positions if has_ended else batch.positions)[game].tolist()
        counters = {f"Player {seat + 1}": tuple(own) for seat, own in enumerate(squares)}
        if self._render_mode == "ansi":
            dice = " and ".join(map(str, batch.dice[game]))
            rolled = f"Player {batch.current[game] + 1} has rolled {dice}."
            return f"{batch.board.to_text(counters)}\n{'Game over.' if has_ended else rolled}"
        if self._render_mode == "rgb_array":
            with needs_extra("png"):
                from PIL import Image

            return np.array(Image.open(io.BytesIO(batch.board.to_png(counters))).convert("RGB"))
        return None


def player_count(players: object) -> int:
    return check_int("players", players, 1, limit=MAX_PLAYERS)
