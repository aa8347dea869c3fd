from collections.abc import Callable, Sequence
from typing import Any, NotRequired, Self, TypeAlias, TypedDict, final, type_check_only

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
    "MAX_TRACE_ROWS",
    "STREAM_VERSION",
    "Batch",
    "BestPlay",
    "Board",
    "EventClasses",
    "Game",
    "Policy",
    "Rules",
    "Simulator",
    "ValidTrack",
    "action_count",
    "added_totals",
    "backends",
    "best_policy",
    "inspect",
    "jump_rates",
    "moments",
    "most_moves_to_validate",
    "tabulate",
    "win_rates",
]

BLOCK_GAMES: int
STREAM_VERSION: int
MAX_GAMES: int
MAX_KEPT_GAMES: int
MAX_ROLLS: int
MAX_TRACE_ROWS: int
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
    def with_specials(self, names: dict[int, str]) -> Board: ...
    def specials(self) -> dict[int, Any]: ...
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

_Progress: TypeAlias = Callable[[int], object] | None

def inspect(
    board: Board, rules: Rules, progress: _Progress
) -> tuple[list[tuple[str, list[int], bool, str]], ValidTrack | None]: ...
def most_moves_to_validate(board: Board, rules: Rules) -> int: ...

@final
class BestPlay:
    def __new__(cls, track: ValidTrack, players: int, progress: _Progress) -> Self: ...
    @property
    def measure(self) -> str: ...

@final
class Policy:
    def __new__(cls, shape: Sequence[int], entries: bytes) -> Self: ...
    def check_fits(self, board: Board, rules: Rules, players: int) -> None: ...

def tabulate(track: ValidTrack, function: _Asker, progress: _Progress) -> NDArray[np.uint8]: ...
def best_policy(
    track: ValidTrack, progress: _Progress
) -> tuple[NDArray[np.uint8], NDArray[np.float64]]: ...

_Asker: TypeAlias = Callable[[int, list[list[int]], list[int], list[_ChoiceRow], int], int]
_Strategy: TypeAlias = str | BestPlay | Policy | _Asker

_ChoiceRow: TypeAlias = tuple[int, int, tuple[int, int, int] | None]
_Events: TypeAlias = tuple[Any, ...]

@final
class EventClasses:
    def __new__(cls, module: object) -> Self: ...

@final
class Game:
    def __new__(
        cls,
        board: Board,
        rules: Rules,
        names: Sequence[str],
        seed: int,
        first: int | None,
        squares: Sequence[int | None] | None,
        quiz: Sequence[int] | None,
        lessons: object,
        classes: EventClasses,
    ) -> Self: ...
    def copy(self) -> Game: ...
    def with_seed(self, seed: int) -> Game: ...
    @property
    def seed(self) -> int: ...
    @property
    def asked_on(self) -> int | None: ...
    def has_effects(self) -> bool: ...
    @property
    def start(self) -> int: ...
    @property
    def current(self) -> str | None: ...
    @property
    def over(self) -> bool: ...
    @property
    def sixes(self) -> int: ...
    def dice(self) -> list[int]: ...
    def winners(self) -> list[str]: ...
    def places(self) -> list[str]: ...
    def missing_turn(self) -> list[str]: ...
    def resigned(self) -> list[str]: ...
    def squares(self) -> list[list[int]]: ...
    def choices(self) -> list[_ChoiceRow]: ...
    def history(self) -> _Events: ...
    def check_turn(self, seat: int | None) -> None: ...
    def roll(self, faces: Sequence[int] | None, seat: int | None) -> _Events: ...
    def choose(self, index: int, seen: Game) -> _Events: ...
    def resign(self, seat: int) -> _Events: ...
    def answer(self, is_right: bool, seen: Game) -> _Events: ...
    def place(self, seat: int, counter: int, square: int) -> _Events: ...
    def skip(self, seat: int | None) -> _Events: ...
    def play_turn(
        self, track: ValidTrack, strategy: _Strategy, seen: Game, progress: _Progress
    ) -> _Events: ...
    def undo(self) -> None: ...
    def hints(
        self, best_play: BestPlay, progress: _Progress
    ) -> tuple[list[tuple[int, float]], bool]: ...
    def odds(self, track: ValidTrack, strategy: _Strategy, progress: _Progress) -> list[float]: ...
    def simulated_odds(
        self,
        track: ValidTrack,
        strategies: Sequence[_Strategy],
        games: int,
        seed: int,
        threads: int,
        progress: _Progress,
    ) -> tuple[list[float], int]: ...
    def moves(self) -> list[list[list[str | int]]]: ...
    def after(self, moves: list[Any]) -> Game: ...

@final
class Batch:
    def __new__(
        cls,
        track: ValidTrack,
        seats: Sequence[_Strategy | None],
        size: int,
        seed: int,
        max_rolls: int,
        general: bool,
        arrays: dict[str, NDArray[Any]],
        saved: dict[str, NDArray[np.uint64]] | None,
    ) -> Self: ...
    def step(self, actions: NDArray[np.int64], chosen: NDArray[np.bool_] | None) -> int | None: ...
    def restart(self, chosen: Sequence[tuple[int, int | None]]) -> None: ...
    def save(self) -> dict[str, NDArray[np.uint64]]: ...

def action_count(rules: Rules, players: int) -> int: ...

@type_check_only
class _Totals(TypedDict):
    rolls: NDArray[np.int64]
    turns: NDArray[np.int64]
    rounds: NDArray[np.int64]
    snakes: NotRequired[NDArray[np.int64]]
    ladders: NotRequired[NDArray[np.int64]]
    captures: NotRequired[NDArray[np.int64]]
    wasted: NotRequired[NDArray[np.int64]]
    lead_changes: NotRequired[NDArray[np.int64]]
    places: NotRequired[NDArray[np.int64]]
    wins: list[tuple[int, int, int]]
    unfinished: int
    landings: NDArray[np.int64] | None
    per_game: dict[str, NDArray[Any]] | None

@final
class Simulator:
    def __new__(
        cls,
        track: ValidTrack,
        strategies: Sequence[_Strategy],
        max_rolls: int,
        paired: bool,
        records: Sequence[str],
        squares: Sequence[int] | None,
        backend: str | None,
        progress: Callable[[int], object] | None,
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
    def trace(
        self,
        seed: int,
        games: NDArray[np.uint64],
        threads: int,
        progress: Callable[[int], object] | None,
    ) -> dict[str, NDArray[Any]]: ...
    def replay(
        self, seed: int, number: int, opening: Game, progress: Callable[[int], object] | None
    ) -> Game: ...

def backends() -> list[str]: ...
def added_totals(first: _Totals, second: _Totals) -> _Totals: ...
def moments(pairs: NDArray[np.int64]) -> tuple[float, float, float]: ...
def win_rates(totals: _Totals, players: int) -> list[tuple[float, float]]: ...
def jump_rates(
    totals: _Totals, board: Board, rules: Rules, max_rolls: int
) -> tuple[float, float]: ...
