"""All that decides a simulated game, but for its seed and its number."""

from __future__ import annotations

import os
import pickle
from functools import lru_cache, partial
from types import CodeType
from typing import Any, NamedTuple

from ladderlab._arguments import check_int, in_order, one_of
from ladderlab._core import snakes as core
from ladderlab._errors import LadderlabError
from ladderlab.snakes._board import Board
from ladderlab.snakes._play.choices import checked_strategy, default_names, for_core
from ladderlab.snakes._rules import Rules
from ladderlab.snakes._validation import board_and_rules, player_count, valid_track

BACKEND_VARIABLE = "LADDERLAB_BACKEND"

# Small set-ups are remembered: checking a plan takes as long as a few thousand games.
_MOST_REMEMBERED_SQUARES = 1000


class LostFunction(NamedTuple):
    """Stands for a strategy function that could not be stored with its run."""

    name: str


class Engine(NamedTuple):
    simulator: core.Simulator
    start: int


class Settings(NamedTuple):
    board: Board
    rules: Rules
    strategies: tuple[Any, ...]
    """One for each seat."""
    max_rolls: int

    @classmethod
    def checked(
        cls, board: object, rules: object, players: object, strategy: object, max_rolls: object
    ) -> Settings:
        board, rules = board_and_rules(board, rules)
        seats = player_count(players, rules)
        if isinstance(strategy, str) or callable(strategy) or strategy is None:
            strategies = (checked_strategy(strategy),) * seats
        else:
            listed = in_order("strategy", strategy, core.MAX_PLAYERS)
            strategies = tuple(map(checked_strategy, listed))
        if len(strategies) != seats:
            raise LadderlabError(
                f"strategy lists {len(strategies)} but players is {seats}: give one for all, "
                "or one for each seat"
            )
        if not rules._has_choices:
            strategies = ("greedy",) * seats
        return cls(
            board, rules, strategies, check_int("max_rolls", max_rolls, 1, limit=core.MAX_ROLLS)
        )

    @property
    def calls_python(self) -> bool:
        return self.rules._has_choices and not all(isinstance(s, str) for s in self.strategies)

    @property
    def strategy_names(self) -> tuple[str, ...]:
        return tuple(map(_name_of, self.strategies))

    def has_other_functions_than(self, other: Settings) -> bool:
        """Names cannot tell, since all lambdas share one. Only live functions can be compared."""
        pairs = zip(map(_body_of, self.strategies), map(_body_of, other.strategies), strict=True)
        return any(ours and theirs and ours != theirs for ours, theirs in pairs)

    def engine(self) -> Engine:
        backend = os.environ.get(BACKEND_VARIABLE) or None
        if self.board.size > _MOST_REMEMBERED_SQUARES or self.calls_python:
            return _build(self, backend)
        return _remembered(self, backend)

    def storable(self) -> Settings:
        """Without the strategy functions that cannot be pickled, such as lambdas."""
        return self._replace(strategies=tuple(map(_picklable, self.strategies)))


def backends() -> tuple[str, ...]:
    """The engines that this machine can run, fastest first.

    `simulate` takes the first that fits, or the one that `LADDERLAB_BACKEND` names.

    >>> backends()[-1]
    'scalar'
    """
    return tuple(core.backends())


def _build(settings: Settings, backend: str | None) -> Engine:
    board, rules, strategies, max_rolls = settings
    if backend:
        one_of(f"on this machine {BACKEND_VARIABLE}", backend, backends())
    for strategy in strategies:
        if isinstance(strategy, LostFunction):
            raise LadderlabError(
                f"the strategy {strategy.name} was not stored with this run: simulate that one "
                "game again, with first_game= and games=1"
            )
    track, names = valid_track(board, rules), default_names(len(strategies))
    choosers = [for_core(strategy, board, rules, names) for strategy in strategies]
    return Engine(core.Simulator(track, choosers, max_rolls, backend), track.start)


_remembered = lru_cache(maxsize=8)(_build)


def _name_of(strategy: Any) -> str:
    if isinstance(strategy, str | LostFunction):
        return strategy if isinstance(strategy, str) else strategy.name
    if isinstance(strategy, partial):
        return _name_of(strategy.func)
    return f"{getattr(strategy, '__qualname__', type(strategy).__qualname__)}()"


def _body_of(strategy: Any) -> tuple[object, ...]:
    """What a function does, wherever it was written. Empty if that cannot be seen."""
    code = getattr(strategy, "__code__", strategy)
    if not isinstance(code, CodeType):
        return ()
    return code.co_code, code.co_names, [_body_of(value) or value for value in code.co_consts]


def _picklable(strategy: Any) -> Any:
    try:
        pickle.dumps(strategy)
    except (pickle.PicklingError, AttributeError, TypeError):
        return LostFunction(_name_of(strategy))
    return strategy
