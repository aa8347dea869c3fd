"""All that decides a simulated game, but for its seed and its number."""

from __future__ import annotations

import os
import pickle
from functools import lru_cache
from types import CodeType
from typing import Any, NamedTuple

from ladderlab._arguments import check_int, flag, items, one_of
from ladderlab._core import snakes as core
from ladderlab._errors import LadderlabError
from ladderlab.snakes._board import Board
from ladderlab.snakes._play.choices import default_names
from ladderlab.snakes._play.strategies import (
    LostFunction,
    for_core,
    in_force,
    name_of,
    seat_strategies,
)
from ladderlab.snakes._positions import Positions, flattened, players_and_positions
from ladderlab.snakes._rules import Rules
from ladderlab.snakes._simulation.executors import Report
from ladderlab.snakes._simulation.totals import RECORDS, Record
from ladderlab.snakes._validation import board_and_rules, valid_track

BACKEND_VARIABLE = "LADDERLAB_BACKEND"
NO_RECORD: tuple[Record, ...] = ()

# Small set-ups are remembered: a table of choices takes as long as 100,000 games.
_MOST_REMEMBERED_SQUARES = 1000


class Engine(NamedTuple):
    simulator: core.Simulator
    start: int


class Settings(NamedTuple):
    board: Board
    rules: Rules
    strategies: tuple[Any, ...]
    """One for each seat."""
    max_rolls: int
    paired: bool = False
    record: tuple[Record, ...] = ()
    positions: Positions | None = None

    @classmethod
    def checked(
        cls,
        board: object,
        rules: object,
        players: object,
        strategy: object,
        max_rolls: object,
        paired: object = False,
        record: object = NO_RECORD,
        positions: object = None,
    ) -> Settings:
        board, rules = board_and_rules(board, rules)
        seats, squares = players_and_positions(players, positions, board, rules)
        strategies = seat_strategies(strategy, seats)
        return cls(
            board,
            rules,
            tuple(in_force(strategy, board, rules, seats) for strategy in strategies),
            check_int("max_rolls", max_rolls, 1, limit=core.MAX_ROLLS),
            flag("paired", paired),
            checked_record(record) if record is not NO_RECORD else (),
            squares,
        )

    @property
    def calls_python(self) -> bool:
        return self.rules._has_choices and any(map(callable, self.strategies))

    @property
    def strategy_names(self) -> tuple[str, ...]:
        return tuple(map(name_of, self.strategies))

    def has_other_functions_than(self, other: Settings) -> bool:
        """Names cannot tell, since all lambdas share one. Only live functions can be compared."""
        pairs = zip(map(_body_of, self.strategies), map(_body_of, other.strategies), strict=True)
        return any(ours and theirs and ours != theirs for ours, theirs in pairs)

    def engine(self, report: Report | None = None) -> Engine:
        backend = chosen_backend()
        if self.board.size > _MOST_REMEMBERED_SQUARES or self.calls_python:
            return _build(self, backend, report)
        if not (built := _remembered(self, backend)):
            built.append(_build(self, backend, report))
        return built[0]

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


def chosen_backend() -> str | None:
    backend = os.environ.get(BACKEND_VARIABLE)
    return one_of(f"on this machine {BACKEND_VARIABLE}", backend, backends()) if backend else None


def checked_record(record: object) -> tuple[Record, ...]:
    """In one fixed order, so that runs which asked for the same counts add up."""
    listed = [record] if isinstance(record, str) else items("record", record, 100)
    asked = {one_of("each of record", name, RECORDS) for name in listed}
    return tuple(name for name in RECORDS if name in asked)


def _build(settings: Settings, backend: str | None, report: Report | None) -> Engine:
    board, rules, strategies, max_rolls, paired, record, positions = settings
    for strategy in strategies:
        if isinstance(strategy, LostFunction):
            raise LadderlabError(
                f"the strategy {strategy.name} was not stored with this run: simulate that one "
                "game again, with first_game= and games=1"
            )
    # No game is done yet, whatever these steps count.
    progress = (lambda *_: report(0)) if report else None
    track, names = valid_track(board, rules, progress), default_names(len(strategies))
    seats = [for_core(strategy, board, rules, names, progress) for strategy in strategies]
    simulator = core.Simulator(
        track, seats, max_rolls, paired, record, flattened(positions), backend, progress
    )
    return Engine(simulator, track.start)


@lru_cache(maxsize=8)
def _remembered(settings: Settings, backend: str | None) -> list[Engine]:
    """Holds the engine once it is built."""
    return []


def _body_of(strategy: Any) -> tuple[object, ...]:
    """What a function does, wherever it was written. Empty if that cannot be seen."""
    code = getattr(strategy, "__code__", strategy)
    if not isinstance(code, CodeType):
        return ()
    return code.co_code, code.co_names, [_body_of(value) or value for value in code.co_consts]


def _picklable(strategy: Any) -> Any:
    if not callable(strategy):
        return strategy
    try:
        pickle.dumps(strategy)
    except (pickle.PicklingError, AttributeError, TypeError):
        return LostFunction(name_of(strategy))
    return strategy
