"""All that decides a simulated game, but for its seed and its number."""

from __future__ import annotations

import os
import pickle
from functools import lru_cache
from types import CodeType
from typing import Any, Final, Literal, NamedTuple, TypeAlias, get_args

from ladderlab._arguments import Report, Seed, check_int, flag, items, one_of, seed_number
from ladderlab._core import snakes as core
from ladderlab._core.snakes import MAX_GAMES, MAX_ROLLS
from ladderlab._errors import LadderlabError
from ladderlab.snakes._board import Board
from ladderlab.snakes._play.choices import default_names
from ladderlab.snakes._play.strategies import (
    STRATEGY_NAMES,
    for_core,
    in_force,
    name_of,
    seat_strategies,
)
from ladderlab.snakes._rules import Rules
from ladderlab.snakes._track import SeatSquares, flattened, players_and_positions
from ladderlab.snakes._validation import board_and_rules, valid_track

Record: TypeAlias = Literal["snakes", "ladders", "captures", "wasted", "lead_changes"]
"""What a run can count in each game."""

BACKEND_VARIABLE = "LADDERLAB_BACKEND"
UNITS: Final = ("rolls", "turns", "rounds")
RECORDS: tuple[Record, ...] = get_args(Record)

# Small engines are cached, since building a table of choices takes as long as 100,000 games.
_MOST_CACHED_SQUARES = 1000


class Engine(NamedTuple):
    simulator: core.Simulator
    start: int


class Settings(NamedTuple):
    board: Board
    rules: Rules
    strategies: tuple[Any, ...]
    """One for each seat. A function that could not be stored with its run is only a name."""
    max_rolls: int
    paired: bool = False
    record: tuple[Record, ...] = ()
    positions: SeatSquares | None = None

    @classmethod
    def checked(
        cls,
        board: object,
        rules: object,
        players: object,
        strategy: object,
        max_rolls: object,
        paired: object = False,
        record: object = (),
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
            checked_record(record),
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
        if self.board.size > _MOST_CACHED_SQUARES or self.calls_python:
            return _build(self, backend, report)
        if not (built := _engine_cache(self, backend)):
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
    if isinstance(record, tuple) and not record:
        return ()
    listed = [record] if isinstance(record, str) else items("record", record, 100)
    asked = {one_of("each of record", name, RECORDS) for name in listed}
    return tuple(name for name in RECORDS if name in asked)


def _build(settings: Settings, backend: str | None, report: Report | None) -> Engine:
    board, rules, strategies, max_rolls, paired, record, positions = settings
    for strategy in strategies:
        if isinstance(strategy, str) and strategy not in STRATEGY_NAMES:
            raise LadderlabError(
                f"the strategy {strategy} was not stored with this run: simulate that one "
                "game again, with first_game= and games=1"
            )
    # Validating and solving count as no games played.
    progress = (lambda *_: report(0)) if report else None
    track, names = valid_track(board, rules, progress), default_names(len(strategies))
    seats = [for_core(strategy, board, rules, names, progress) for strategy in strategies]
    simulator = core.Simulator(
        track, seats, max_rolls, paired, record, flattened(positions), backend, progress
    )
    return Engine(simulator, track.start)


@lru_cache(maxsize=8)
def _engine_cache(settings: Settings, backend: str | None) -> list[Engine]:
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
        return name_of(strategy)
    return strategy


class Sampling(NamedTuple):
    """The arguments with which `sweep` and `design` simulate."""

    games: int
    seed: int
    max_rolls: int
    paired: bool

    @classmethod
    def checked(cls, games: object, seed: Seed, max_rolls: object, paired: object) -> Sampling:
        return cls(
            check_int("games", games, 1, limit=MAX_GAMES),
            seed_number(seed),
            check_int("max_rolls", max_rolls, 1, limit=MAX_ROLLS),
            flag("paired", paired),
        )

    def for_core(self) -> tuple[Any, ...]:
        return *self, chosen_backend()
