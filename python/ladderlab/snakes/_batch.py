"""Many games that are stepped together, for a learner to play."""

from __future__ import annotations

import os
from collections.abc import Sequence
from threading import RLock
from typing import Any, NoReturn

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ladderlab._arguments import Seed, check_int, in_order, seed_number, short_repr, wrong_type
from ladderlab._core import snakes as core
from ladderlab._errors import IllegalMoveError, LadderlabError
from ladderlab.snakes._board import Board
from ladderlab.snakes._distribution import read_only
from ladderlab.snakes._play.choices import default_names
from ladderlab.snakes._play.strategies import Strategy, checked_strategy, for_core
from ladderlab.snakes._rules import Rules
from ladderlab.snakes._simulation.settings import chosen_backend
from ladderlab.snakes._validation import board_and_rules, player_count, valid_track

MAX_SEATS = 10_000_000
"""Over all the games of a batch."""


class Batch:
    """`size` games under any rules, each with a roll that waits for an action.

    The arrays are read-only, and each `step` overwrites them: copy what you keep. Game `i` has
    the same dice whatever the batch's size. A game that reaches `max_rolls` is cut off.

    You play every seat, unless `strategies` lists one for each seat, with `None` for yours.
    A step then also plays the others, up to your next roll.

    >>> batch = Batch(rules=Rules(counters=2), size=3, seed=1)
    >>> batch.dice[:, 0].tolist()
    [3, 2, 4]
    >>> batch.step([0, 1, 0])
    >>> batch.positions[:, 0].tolist(), batch.current.tolist()
    ([[4, 1], [1, 3], [5, 1]], [1, 1, 1])
    """

    def __init__(
        self,
        board: Board | None = None,
        rules: Rules | None = None,
        *,
        size: int = 4096,
        players: int = 2,
        seed: Seed = None,
        strategies: Sequence[Strategy | None] | None = None,
        max_rolls: int = 1_000_000,
    ) -> None:
        self._board, self._rules = board, rules = board_and_rules(board, rules)
        players = player_count(players, rules)
        size = check_int("size", size, 1, limit=MAX_SEATS // players)
        max_rolls = check_int("max_rolls", max_rolls, 1, limit=2**32 - 1)
        track, seats = valid_track(board, rules), _seats(strategies, board, rules, players)
        self._seed = seed_number(seed)
        arrays: dict[str, NDArray[Any]] = {
            "positions": np.zeros((size, players, rules.counters), np.int32),
            "current": np.zeros(size, np.int32),
            "dice": np.zeros((size, rules.dice + rules.split_dice), np.int32),
            "sixes": np.zeros(size, np.int32),
            "misses": np.zeros((size, players), np.bool_),
            "legal": np.zeros((size, core.action_count(rules._core, players)), np.bool_),
            "rewards": np.zeros((size, players), np.float32),
            "over": np.zeros(size, np.bool_),
            "truncated": np.zeros(size, np.bool_),
            "final_positions": np.zeros((size, players, rules.counters), np.int32),
        }
        general = chosen_backend() == "scalar"
        self._core = core.Batch(track, seats, size, self._seed, max_rolls, general, arrays)
        self._arrays = {name: read_only(array.view()) for name, array in arrays.items()}
        self._actions = np.zeros(size, np.int64)
        # Threads take turns to step. A forked child must not wait for its parent's threads.
        self._locks: dict[int, RLock] = {}

    @property
    def board(self) -> Board:
        """The board that is played on."""
        return self._board

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        return self._rules

    @property
    def size(self) -> int:
        """How many games are under way."""
        return len(self._actions)

    @property
    def players(self) -> int:
        """How many play each game. Seat 0 begins."""
        return int(self.rewards.shape[1])

    @property
    def seed(self) -> int:
        """With the same actions, it gives the same games again."""
        return self._seed

    @property
    def positions(self) -> NDArray[np.int32]:
        """`[game, seat, counter]`: the squares, as `Game.positions` gives them."""
        return self._arrays["positions"]

    @property
    def current(self) -> NDArray[np.int32]:
        """`[game]`: the seat that has rolled."""
        return self._arrays["current"]

    @property
    def dice(self) -> NDArray[np.int32]:
        """`[game, die]`: the faces that it rolled."""
        return self._arrays["dice"]

    @property
    def sixes(self) -> NDArray[np.int32]:
        """`[game]`: the sixes already played in this turn, counted only under `three_sixes`."""
        return self._arrays["sixes"]

    @property
    def misses(self) -> NDArray[np.bool_]:
        """`[game, seat]`: who is to miss their next turn, on a board with such squares."""
        return self._arrays["misses"]

    @property
    def legal(self) -> NDArray[np.bool_]:
        """`[game, action]`: which actions are open. There is one for each of `Game.choices`."""
        return self._arrays["legal"]

    @property
    def rewards(self) -> NDArray[np.float32]:
        """`[game, seat]`: 1 for a win in the last step, -1 for a loss, and otherwise 0.

        Each of `n` who share a win gets `2 / n - 1`. Under `play_on`, rewards come as the game
        ends, and fall evenly from 1 for first place to -1 for last.
        """
        return self._arrays["rewards"]

    @property
    def over(self) -> NDArray[np.bool_]:
        """`[game]`: whether the last step ended it. A new game is then already in its place."""
        return self._arrays["over"]

    @property
    def truncated(self) -> NDArray[np.bool_]:
        """`[game]`: whether it is `over` only because it reached `max_rolls`."""
        return self._arrays["truncated"]

    @property
    def final_positions(self) -> NDArray[np.int32]:
        """`[game, seat, counter]`: where a game is `over`, the squares on which it ended."""
        return self._arrays["final_positions"]

    def step(self, actions: ArrayLike) -> None:
        """Play an action in every game, and roll again. If one is illegal, nothing changes.

        An action is `((die * counters + counter) * opponents + opponent) * counters + theirs`,
        without the factors that the rules lack. `die` is the one kept, 0 or 1, and opponents count
        from the next player. With two counters alone, it is the counter to move.
        """
        given = ready = np.asarray(actions)
        if given.shape != self._actions.shape:
            raise LadderlabError(
                f"actions has the shape {given.shape}, not ({self.size},): give one for each game"
            )
        with self._locks.get(process := os.getpid()) or self._locks.setdefault(process, RLock()):
            if given.dtype != self._actions.dtype or not given.flags.carray:
                if given.dtype.kind not in "biu":
                    raise wrong_type("actions", "whole numbers", actions)
                np.copyto(ready := self._actions, given, casting="unsafe")
            if (game := self._core.step(ready)) is not None:
                raise IllegalMoveError(
                    f"action {int(given[game])} is not legal in game {game}, where the legal ones "
                    f"are {short_repr(np.flatnonzero(self.legal[game]).tolist())}"
                )

    def __reduce__(self) -> NoReturn:
        # Or `copy.copy` would give a second handle on the same games.
        raise TypeError("a Batch cannot be copied or pickled: make another with the same seed")

    def __repr__(self) -> str:
        return f"<Batch of {self.size:,} games: players={self.players}, seed={self.seed}>"


def _seats(
    strategies: object, board: Board, rules: Rules, players: int
) -> list[core._Strategy | None]:
    if strategies is None:
        return [None] * players
    seats = in_order("strategies", strategies, core.MAX_PLAYERS)
    if len(seats) != players or not any(seat is None for seat in seats):
        raise LadderlabError(
            f"strategies must list all {players} seats, with None for each that you play and at "
            f"least one such, not {short_repr(strategies)}"
        )
    names = default_names(players)
    return [
        None if seat is None else for_core(checked_strategy(seat), board, rules, names)
        for seat in seats
    ]
