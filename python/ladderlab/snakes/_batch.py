"""Many games that are stepped together, for a learner to play."""

from __future__ import annotations

import os
from collections.abc import Sequence
from threading import RLock
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ladderlab._arguments import Seed, check_int, in_order, seed_number, short_repr, wrong_type
from ladderlab._core import snakes as core
from ladderlab._errors import FileFormatError, IllegalMoveError, LadderlabError
from ladderlab.snakes._board import Board
from ladderlab.snakes._distribution import read_only
from ladderlab.snakes._play.choices import default_names
from ladderlab.snakes._play.strategies import Strategy, checked_strategy, for_core
from ladderlab.snakes._rules import Rules
from ladderlab.snakes._settings import chosen_backend
from ladderlab.snakes._track import Positions, flattened, players_and_positions
from ladderlab.snakes._validation import board_and_rules, valid_track

MAX_SEATS = 10_000_000
"""The limit on games × players."""

_PICKLE_VERSION = 1
_OUTCOMES = ("rewards", "over", "truncated", "final_positions")


class Batch:
    """`size` games under any rules, each with a roll that waits for an action.

    The arrays are read-only, and one that you have been given never changes. A game that reaches
    `max_rolls` is cut off. A copy or a pickle goes on with the same games and dice.

    You play every seat, unless `strategies` lists one for each seat, with `None` for yours.
    A step then also plays the others, up to your next roll. If they end a game before your first
    roll, it shows dice of 0: play action 0, and that step reports the result.

    `positions` begins every game on these squares, as in `simulate`. There are as many `players`
    as have positions, or two.

    Whatever the batch's size, game `i` has the dice of game `i` in `simulate(paired=True)`, and the
    games that take its place go on with that stream. After Ctrl-C or a strategy's exception in the
    middle of a step, call `restart`.

    Rolls are played in vectors. These are played one at a time, many times as slowly:

    - a roll that costs a turn or is in a run under `three_sixes`, and any while a turn is to be
      missed;
    - with split dice, `play_on` or `last_chance`, the roll that first finishes a player and all
      after it;
    - the rolls of a function, or of a solved strategy or a `Policy` that sees more than two
      counters;
    - games with over 8 counters, or over about 8,000 squares.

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
        players: int | None = None,
        seed: Seed = None,
        strategies: Sequence[Strategy | None] | None = None,
        max_rolls: int = 1_000_000,
        positions: Positions | None = None,
    ) -> None:
        if players is None and positions is None:
            players = 2
        self._set_up(board, rules, size, players, seed, strategies, max_rolls, positions)

    def _set_up(
        self,
        board: Board | None,
        rules: Rules | None,
        size: int,
        players: int | None,
        seed: Seed,
        strategies: Sequence[Strategy | None] | None,
        max_rolls: int,
        positions: Positions | None = None,
        games: dict[str, NDArray[np.uint64]] | None = None,
    ) -> None:
        self._board, self._rules = board, rules = board_and_rules(board, rules)
        players, self._opening = players_and_positions(players, positions, board, rules)
        self._size = size = check_int("size", size, 1, limit=MAX_SEATS // players)
        self._max_rolls = check_int("max_rolls", max_rolls, 1, limit=2**32 - 1)
        track, names = valid_track(board, rules), default_names(players)
        self._strategies = _strategies(strategies, players)
        seats = [
            None if seat is None else for_core(seat, board, rules, names)
            for seat in self._strategies
        ]
        self._seed = seed_number(seed)
        squares, scalar = flattened(self._opening), chosen_backend() == "scalar"
        self._core = core.Batch(
            track, seats, size, self._seed, self._max_rolls, squares, scalar, games
        )
        # The squares of restarts for which a strategy had more to solve, as a copy must too.
        self._covered: list[list[int]] = []
        # Those that have been asked for since the last step.
        self._arrays: dict[str, NDArray[Any]] = {}
        # One lock for each process id: a forked child could inherit a held lock, and hang.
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
        return self._size

    @property
    def players(self) -> int:
        """How many play each game. Seat 0 begins."""
        return len(self._strategies)

    @property
    def seed(self) -> int:
        """With the same actions, it gives the same games again."""
        return self._seed

    @property
    def positions(self) -> NDArray[np.int32]:
        """`[game, seat, counter]`: the squares, as `Game.positions` gives them."""
        return self._array("positions")

    @property
    def current(self) -> NDArray[np.int32]:
        """`[game]`: the seat that has rolled."""
        return self._array("current")

    @property
    def dice(self) -> NDArray[np.int32]:
        """`[game, die]`: the faces that it rolled."""
        return self._array("dice")

    @property
    def sixes(self) -> NDArray[np.int32]:
        """`[game]`: the sixes already played in this turn, counted only under `three_sixes`."""
        return self._array("sixes")

    @property
    def memory(self) -> NDArray[np.int32]:
        """`[game, seat]`: what each player remembers under `Rules.with_moves`."""
        return self._array("memory")

    @property
    def misses(self) -> NDArray[np.bool_]:
        """`[game, seat]`: who is to miss their next turn, on a board with such squares."""
        return self._array("misses")

    @property
    def legal(self) -> NDArray[np.bool_]:
        """`[game, action]`: which actions are open. There is one for each of `Game.choices`."""
        return self._array("legal")

    @property
    def rewards(self) -> NDArray[np.float32]:
        """`[game, seat]`: 1 for a win in the last step, -1 for a loss, and otherwise 0.

        Each of `n` who share a win gets `2 / n - 1`. Under `play_on`, rewards come as the game
        ends, and fall evenly from 1 for first place to -1 for last. A game that is cut off gives 0.
        A lone player always gets 1, so count or discount the turns.
        """
        return self._array("rewards")

    @property
    def over(self) -> NDArray[np.bool_]:
        """`[game]`: whether the last step ended it. A new game is then already in its place."""
        return self._array("over")

    @property
    def truncated(self) -> NDArray[np.bool_]:
        """`[game]`: whether it is `over` only because it reached `max_rolls`."""
        return self._array("truncated")

    @property
    def final_positions(self) -> NDArray[np.int32]:
        """`[game, seat, counter]`: where a game is `over`, the squares on which it ended."""
        return self._array("final_positions")

    def step(self, actions: ArrayLike, *, where: ArrayLike | None = None) -> None:
        """Play an action in every game, and roll again. If one is illegal, nothing changes.

        An action is `((die * counters + counter) * opponents + opponent) * counters + theirs`,
        without the factors that the rules lack. `die` is the one kept, 0 or 1, and opponents count
        from the next player. With two counters alone, it is the counter to move, and under
        `Rules.with_moves` the option. Of two dice alike, only the first is legal. A choice that
        gives no die away has 0 for `opponent` and `theirs`.

        `where` has a flag for each game. Those without it sit the step out, whatever their action.
        """
        given = np.asarray(actions)
        if given.shape != (self._size,):
            raise LadderlabError(
                f"actions has the shape {given.shape}, not ({self.size},): give one for each game"
            )
        if given.dtype.kind not in "biu":
            raise wrong_type("actions", "whole numbers", actions)
        ready = given.astype(np.int64, copy=not given.flags.carray)
        chosen = None if where is None else self._mask(where)
        with self._lock():
            try:
                game = self._core.step(ready, chosen, True)
            finally:
                self._arrays = {}
            if game is not None:
                raise IllegalMoveError(
                    f"action {int(given[game])} is not legal in game {game}, where the legal ones "
                    f"are {short_repr(np.flatnonzero(self.legal[game]).tolist())}"
                )

    def restart(
        self,
        *,
        where: ArrayLike | None = None,
        seeds: Sequence[Seed] | None = None,
        positions: Positions | None = None,
    ) -> None:
        """Abandon every game, or those flagged in `where`, and begin another in its place.

        `seeds` has one for each game, which then gets the dice of game 0 in a batch with that seed.
        With `None`, a game's dice go on. `rewards` and the like still tell of the last step.

        `positions` is for these games alone. Those that follow them begin as the batch's do.
        """
        opening = players_and_positions(self.players, positions, self._board, self._rules)[1]
        with self._lock():
            if (squares := flattened(opening)) and self._core.cover(squares):
                self._covered.append(squares)
        games = range(self.size) if where is None else np.flatnonzero(self._mask(where)).tolist()
        chosen: list[tuple[int, int | None]] = [(game, None) for game in games]
        if seeds is not None:
            if len(seeds := in_order("seeds", seeds, MAX_SEATS)) != self.size:
                raise LadderlabError(f"there are {len(seeds)} seeds for {self.size} games")
            chosen = [(n, None if seeds[n] is None else seed_number(seeds[n])) for n in games]
        with self._lock():
            try:
                self._core.restart(chosen, squares)
            finally:
                self._arrays = {}

    def __getstate__(self) -> dict[str, Any]:
        with self._lock():
            games = self._core.save()
            outcomes = {name: self._core.array(name) for name in _OUTCOMES}
        return {
            "version": _PICKLE_VERSION,
            "setup": {
                "board": self._board,
                "rules": self._rules,
                "size": self.size,
                "players": self.players,
                "seed": self._seed,
                "strategies": self._strategies,
                "max_rolls": self._max_rolls,
                "positions": self._opening,
            },
            "covered": self._covered.copy(),
            "games": {
                name: column.astype(np.min_scalar_type(column.max())).reshape(self.size, -1)
                for name, column in games.items()
            },
            "last_step": outcomes,
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        if state["version"] > _PICKLE_VERSION:
            raise FileFormatError("this Batch was pickled by a later ladderlab: upgrade to open it")
        games = {name: rows.astype(np.uint64).ravel() for name, rows in state["games"].items()}
        self._set_up(**state["setup"], games=games)
        self._core.restore(*(state["last_step"][name].ravel() for name in _OUTCOMES))
        self._covered = list(filter(self._core.cover, state.get("covered", ())))

    def __repr__(self) -> str:
        return f"<Batch of {self.size:,} games: players={self.players}, seed={self.seed}>"

    def _lock(self) -> RLock:
        return self._locks.get(process := os.getpid()) or self._locks.setdefault(process, RLock())

    def _array(self, name: str) -> NDArray[Any]:
        if (array := self._arrays.get(name)) is None:
            with self._lock():
                array = self._arrays[name] = read_only(self._core.array(name))
        return array

    def _mask(self, where: ArrayLike) -> NDArray[np.bool_]:
        flags = np.array(where)
        if flags.dtype != np.bool_ or flags.shape != (self.size,):
            raise LadderlabError(
                f"where must be {self.size} bools, one for each game, not {short_repr(where)}"
            )
        return flags


def _strategies(strategies: object, players: int) -> list[Strategy | None]:
    if strategies is None:
        return [None] * players
    seats = in_order("strategies", strategies, core.MAX_PLAYERS)
    if len(seats) != players or not any(seat is None for seat in seats):
        raise LadderlabError(
            f"strategies must list all {players} seats, with None for each that you play and at "
            f"least one such, not {short_repr(strategies)}"
        )
    return [None if seat is None else checked_strategy(seat) for seat in seats]
