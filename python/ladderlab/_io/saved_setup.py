"""The schema of a board, and of what saved games and saved runs share."""

from typing import Any, Required, TypedDict

from msgspec import Struct

from ladderlab._core import snakes as core
from ladderlab._errors import LadderlabError
from ladderlab._io.stored import Format, Seed, read_seed
from ladderlab.snakes._board import Board
from ladderlab.snakes._rules import Rules


class _SavedBoard(TypedDict, total=False):
    size: Required[int]
    columns: Required[int]
    jumps: Required[list[tuple[int, int]]]
    words: list[tuple[int, str]]
    questions: list[tuple[int, str, str]]
    options: list[tuple[int, list[str]]]
    jump_lessons: list[tuple[int, str, str]]
    specials: list[tuple[int, str]]


BOARD_FORMAT: Format[Any] = Format("board", 3, _SavedBoard)


class SavedSetup(Struct):
    board: _SavedBoard
    rules: dict[str, Any]
    seed: Seed
    stream: int

    @staticmethod
    def fields(board: Board, rules: Rules, seed: int) -> tuple[Any, Any, str, int]:
        return board.to_dict(), rules.to_dict(), str(seed), core.STREAM_VERSION

    def read(self) -> tuple[Board, Rules, int]:
        if self.stream != core.STREAM_VERSION:
            raise LadderlabError(f"or from a newer ladderlab: dice stream {self.stream}")
        return Board._from_dict(self.board), Rules(**self.rules), read_seed(self.seed)
