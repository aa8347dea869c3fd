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
from ladderlab.snakes import Batch, Board, Rules, Track

Observation: TypeAlias = NDArray[np.float32]
Frame: TypeAlias = str | NDArray[np.uint8]

RENDER_MODES = ["human", "ansi", "rgb_array"]
MAX_ROLLS = 10_000
_BY_SEAT = ("misses", "memory")


class Games:
    """A `Batch` that, as seen from outside, does not start an ended game again until `begin`."""

    def __init__(
        self,
        batch: Batch,
        one_hot: bool,
        render_mode: str | None,
        ended: NDArray[np.bool_] | None = None,
    ) -> None:
        self.batch = batch
        self.ended = np.zeros(batch.size, np.bool_) if ended is None else ended
        self._render_mode = one_of("render_mode", render_mode, (None, *RENDER_MODES))
        self._one_hot = flag("one_hot", one_hot)

        rules, self._track = batch.rules, Track(batch.board, batch.rules)
        furthest = batch.board.size + rules.last_chance * rules.dice * rules.faces
        table = rules.moves
        may_miss = "miss_turn" in batch.board.specials.values() or bool(
            table and any(move.miss_turn for options in table.answers for move in options)
        )
        memories = table.memories if table else (0,)
        # For each array that is observed: its columns, and the highest number in them.
        self._observed = {
            "positions": (batch.players * rules.counters, furthest),
            "dice": (batch.dice.shape[1], rules.faces),
            "sixes": (int(rules.three_sixes is not None), 2),
            "misses": (batch.players * may_miss, 1),
            "memory": (batch.players * (len(memories) > 1), max(memories)),
        }
        counts, highest = zip(*self._observed.values(), strict=True)
        highs = np.repeat(highest, counts)
        self._one_hot_offsets = np.cumsum(highs + 1) - (highs + 1)
        self._high = (np.ones((highs + 1).sum()) if one_hot else highs).astype(np.float32)

    def observation_space(self) -> spaces.Space[Any]:
        return spaces.Box(np.zeros_like(self._high), self._high)

    def action_space(self) -> spaces.Space[Any]:
        return spaces.Discrete(self.batch.legal.shape[1])

    def to_dict(self) -> dict[str, Any]:
        """The constructor's arguments."""
        shown = {"one_hot": self._one_hot, "render_mode": self._render_mode}
        return {"batch": self.batch, "ended": self.ended, **shown}

    def begin(
        self, where: NDArray[np.bool_] | None = None, seeds: Sequence[Seed] | None = None
    ) -> None:
        """Restarts the games in `where`, or all. One with no seed continues its dice stream."""
        where = np.ones_like(self.ended) if where is None else where
        restarted = where & ~self.ended
        if seeds is not None:
            restarted |= where & np.array([seed is not None for seed in seeds])
        if restarted.any():
            self.batch.restart(where=restarted, seeds=seeds)
        self.ended = self.ended & ~where

    def step(self, actions: ArrayLike, where: NDArray[np.bool_] | None = None) -> NDArray[np.bool_]:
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
        # Cleared first, so that after a strategy's exception `begin` restarts every game.
        ended, self.ended = self.ended, np.zeros(len(legal), np.bool_)
        self.batch.step(given, where=where)
        self.ended = self.batch.over if where is None else np.where(where, self.batch.over, ended)
        return illegal if where is None else illegal & where

    def observe(self, seat: int, games: NDArray[np.bool_] | slice = slice(None)) -> Observation:
        """A row for each game. A seat sees the dice only if it has rolled them.

        A game that has ended shows its last squares and nothing else.
        """
        batch, ended = self.batch, self.ended[games]
        dice = batch.dice[games] * (batch.current[games] == seat)[:, None]
        by_seat = {
            name: getattr(batch, name)[games] for name in _BY_SEAT if self._observed[name][0]
        }
        sixes = batch.sixes[games, None]
        rows = self._encoded(seat, batch.positions[games], dice=dice, sixes=sixes, **by_seat)
        if ended.any():
            rows[ended] = self._encoded(seat, batch.final_positions[games][ended])
        return rows

    def _encoded(self, seat: int, squares: NDArray[np.int32], **arrays: Any) -> Observation:
        games = len(squares)
        from_seat = (seat + np.arange(self.batch.players)) % self.batch.players
        arrays["positions"] = abs(squares[:, from_seat] - self._track.off_board)
        arrays |= {name: arrays[name][:, from_seat] for name in _BY_SEAT if name in arrays}
        numbers, first = np.zeros((games, len(self._one_hot_offsets)), np.int32), 0
        for name, (columns, _) in self._observed.items():
            if columns and name in arrays:
                numbers[:, first : first + columns] = arrays[name].reshape(games, columns)
            first += columns
        if not self._one_hot:
            return numbers.astype(np.float32)
        flags = np.zeros((games, len(self._high)), np.float32)
        np.put_along_axis(flags, self._one_hot_offsets + numbers, 1, axis=1)
        return flags

    def show(self) -> None:
        """In `"human"` mode, an environment renders itself after every change."""
        if self._render_mode == "human":
            for game in range(self.batch.size):
                self.render(game)

    def render(self, game: int) -> Frame | None:
        batch, board, has_ended = self.batch, self.batch.board, self.ended[game]
        squares = (batch.final_positions if has_ended else batch.positions)[game].tolist()
        counters = {f"Player {seat + 1}": tuple(own) for seat, own in enumerate(squares)}
        if self._render_mode in ("human", "ansi"):
            dice = " and ".join(map(str, batch.dice[game]))
            rolled = f"Player {batch.current[game] + 1} has rolled {dice}."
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
        if name not in known:
            raise LadderlabError(f"reset has no option called {short_repr(name)}")
    return options


def player_count(players: object) -> int:
    return check_int("players", players, 1, limit=MAX_PLAYERS)
