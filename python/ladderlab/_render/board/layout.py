"""Where each square lies in the picture."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ladderlab._render.drawing.scene import Point

if TYPE_CHECKING:
    from ladderlab.snakes._board import Board

CELL = 100
FRAME = 16

# A taller board gets space at its sides, so that it fits a page with its title.
_TALLEST = 1.1


class Layout:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.framed_width = board.columns * CELL + 2 * FRAME
        self.height = board.rows * CELL + 2 * FRAME
        self.width = max(self.framed_width, self.height / _TALLEST)
        self.left = (self.width - self.framed_width) / 2

    def corner(self, square: int) -> Point:
        """The top left of a square."""
        row, column = self.board.cell(square)
        return complex(self.left + FRAME + column * CELL, self.height - FRAME - (row + 1) * CELL)

    def holds(self, point: Point, clearance: float) -> bool:
        edge = FRAME + clearance
        return (
            self.left + edge <= point.real <= self.left + self.framed_width - edge
            and edge <= point.imag <= self.height - edge
        )
