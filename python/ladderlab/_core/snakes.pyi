from collections.abc import Callable, Sequence
from typing import Any, Self, TypeAlias, TypedDict, final, type_check_only

import numpy as np
from numpy.typing import NDArray

__all__ = [
    "BLOCK_GAMES",
    "MAX_DICE",
    "MAX_FACES",
    "MAX_GAMES",
    "MAX_KEPT_GAMES",
    "MAX_PLAYERS",
    "MAX_ROLLS",
    "MAX_SQUARES",
    "STREAM_VERSION",
    "Board",
    "GameState",
    "Policy",
    "Rules",
    "Simulator",
    "ValidTrack",
    "backends",
    "inspect",
    "roll_off",
]

BLOCK_GAMES: int
STREAM_VERSION: int
MAX_GAMES: int
MAX_KEPT_GAMES: int
MAX_ROLLS: int
MAX_DICE: int
MAX_FACES: int
MAX_PLAYERS: int
MAX_SQUARES: int

@final
class Board:
    def __new__(cls, size: int, columns: int | None, jumps: Sequence[tuple[int, int]]) -> Self: ...
    @staticmethod
    def named(name: str) -> Board | None: ...
    @property
    def size(self) -> int: ...
    @property
    def columns(self) -> int: ...
    @property
    def rows(self) -> int: ...
    def jumps(self) -> list[tuple[int, int]]: ...
    def cell(self, square: int) -> tuple[int, int]: ...
    def square_at(self, row: int, column: int) -> int | None: ...

@final
class Rules:
    def __new__(cls, options: object, weights: Sequence[int]) -> Self: ...
    def check_players(self, players: int) -> None: ...

@final
class ValidTrack:
    @property
    def start(self) -> int: ...

def inspect(
    board: Board, rules: Rules
) -> tuple[list[tuple[str, list[int], bool]], ValidTrack | None]: ...

@final
class Policy:
    def __new__(cls, track: ValidTrack, players: int) -> Self: ...
    @property
    def measure(self) -> str: ...
    @property
    def exact(self) -> bool: ...

_Strategy: TypeAlias = str | Policy | Callable[[GameState, list[int]], int]

@final
class GameState:
    def __new__(cls, track: ValidTrack, players: int, first: int) -> Self: ...
    @property
    def current(self) -> int: ...
    @property
    def over(self) -> bool: ...
    def winners(self) -> list[int]: ...
    def resigned(self) -> list[int]: ...
    def has_finished(self, seat: int) -> bool: ...
    def squares(self) -> list[list[int]]: ...
    def throw(self, seed: int, roll: int) -> list[int]: ...
    def choices(
        self, faces: Sequence[int]
    ) -> list[tuple[int, int, tuple[int, int, int] | None]]: ...
    def pick(self, faces: Sequence[int], strategy: _Strategy, seed: int, roll: int) -> int: ...
    def values(self, faces: Sequence[int], policy: Policy) -> list[float]: ...
    def odds(self) -> list[float]: ...
    def play(
        self, faces: Sequence[int], choice: int
    ) -> tuple[GameState, list[tuple[Any, ...]]]: ...
    def resign(self, seat: int) -> tuple[GameState, list[tuple[Any, ...]]]: ...

def roll_off(seed: int, players: int, faces: int) -> list[list[tuple[int, int]]]: ...

@type_check_only
class _Totals(TypedDict):
    rolls: NDArray[np.int64]
    turns: NDArray[np.int64]
    rounds: NDArray[np.int64]
    wins: list[tuple[int, int, int]]
    unfinished: int
    landings: NDArray[np.int64] | None
    per_game: dict[str, NDArray[Any]] | None

@final
class Simulator:
    def __new__(
        cls, track: ValidTrack, strategies: Sequence[_Strategy], max_rolls: int, backend: str | None
    ) -> Self: ...
    @property
    def engine(self) -> str: ...
    def run(
        self,
        seed: int,
        games: tuple[int, int],
        threads: int,
        landings: bool,
        keep_games: bool,
        progress: Callable[[int], object] | None,
    ) -> _Totals: ...
    def replay(self, seed: int, game: int) -> list[tuple[list[int], int]]: ...

def backends() -> list[str]: ...
