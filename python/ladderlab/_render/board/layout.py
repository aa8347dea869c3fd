"""Where each square lies in the picture, and which way the game runs over them."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ladderlab._render.drawing.scene import SHEET_WIDTH, Point
from ladderlab.snakes._board import Board
from ladderlab.snakes._rules import Rules
from ladderlab.snakes._track import Track

CELL = 100
FRAME = 16
_TALLEST = 1.25 * SHEET_WIDTH
"""A taller board gets space at its sides."""


class Layout:
    """The board in its own units, when it may be `tallest` units of the sheet high."""

    def __init__(self, board: Board, tallest: float = _TALLEST) -> None:
        self.board = board
        self.framed_width = board.columns * CELL + 2 * FRAME
        self.height = board.rows * CELL + 2 * FRAME
        self.width = max(self.framed_width, self.height * SHEET_WIDTH / tallest)
        self.left = (self.width - self.framed_width) / 2
        self.scale = SHEET_WIDTH / self.width

    def corner(self, square: int) -> Point:
        """The top left of a square."""
        row, column = self.board.cell(square)
        return complex(self.left + FRAME + column * CELL, self.height - FRAME - (row + 1) * CELL)

    def holds(self, points: NDArray[np.complex128], clearance: float) -> NDArray[np.bool_]:
        edge, x, y = FRAME + clearance, points.real, points.imag
        is_across = (self.left + edge <= x) & (x <= self.left + self.framed_width - edge)
        return is_across & (edge <= y) & (y <= self.height - edge)


class DrawnJump(NamedTuple):
    start: int
    """As it is played, which under `inverted` is from a ladder's top or a snake's tail."""
    end: int
    is_ladder: bool

    @property
    def low(self) -> int:
        return min(self.start, self.end)

    @property
    def high(self) -> int:
        return max(self.start, self.end)


class Route:
    """A `Track` in the terms of a picture. With no rules, it has every jump of the board."""

    def __init__(self, board: Board, rules: Rules | None) -> None:
        track = Track(board, rules)
        self.step = 1 if track.goal > track.off_board else -1
        self.first, self.goal = track.off_board + self.step, track.goal
        self.starts_off_board = track.start == track.off_board
        self.specials = track.specials
        jumps, ladders = (track.jumps, track.ladders) if rules else (board.jumps, board.ladders)
        self.jumps = [DrawnJump(*jump, jump in ladders) for jump in jumps]
