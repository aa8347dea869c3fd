from collections.abc import Sequence
from typing import Self, final

__all__ = [
    "MAX_DICE",
    "MAX_FACES",
    "MAX_PLAYERS",
    "MAX_SQUARES",
    "Board",
    "Course",
    "Rules",
    "inspect",
]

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
class Course:
    @property
    def start(self) -> int: ...

def inspect(
    board: Board, rules: Rules
) -> tuple[list[tuple[str, list[int], bool]], Course | None]: ...
