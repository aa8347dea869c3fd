"""How much a board's jumps get in the way of its lessons, and of each other."""

from __future__ import annotations

import functools
from collections import Counter
from collections.abc import Iterable
from itertools import chain

from ladderlab.snakes._board import Board

Cell = tuple[int, int]

# Half the width and height of the text in the middle of a square, in squares.
_TEXT_REACH = 0.45, 0.25
_STEPS_IN_A_SQUARE = 8


def clutter(board: Board, lessons: int) -> float:
    """Least when jumps are steep and varied, keep apart, and cross only squares with no lesson."""
    cells = _cells(board.size, board.columns)
    ends = [(cells[start], cells[end]) for start, end in board.jumps]
    crossed = frozenset().union(*(_texts_crossed(*pair) for pair in ends))
    first_and_last = {board.cell(1), board.cell(board.size)}
    spare_squares = board.size - 2 - lessons - len(ends)
    patches = Counter(chain.from_iterable(_patches(*pair) for pair in ends))
    tall = sum(abs(start[0] - end[0]) > 1 for start, end in ends)
    # Ends are drawn near a square's edge, so a jump's foot touches a top in the square below.
    below_tops = {(max(pair)[0] - 1, max(pair)[1]) for pair in ends if pair[0][1] != pair[1][1]}
    return (
        2 * max(len(crossed - {start for start, _ in ends}) - spare_squares, 0)
        + 3 * len(first_and_last & {*crossed, *(end for _, end in ends)})
        + 1.5 * (patches.total() - len(patches))
        + 1.5 * len(below_tops & set(map(min, ends)))
        + sum(_awkwardness(*pair) for pair in ends)
        + max(len(ends) // 3 - tall, 0)
    )


def clearest_first(board: Board, squares: Iterable[int]) -> list[list[int]]:
    """The squares in groups: untouched, then with a jump's end, then with jumps across them."""
    cost = Counter(board.cell(square) for square in chain.from_iterable(board.jumps))
    for start, end in board.jumps:
        cost.update(dict.fromkeys(_texts_crossed(board.cell(start), board.cell(end)), 2))
    groups: dict[int, list[int]] = {}
    for square in squares:
        groups.setdefault(cost[board.cell(square)], []).append(square)
    return [groups[level] for level in sorted(groups)]


@functools.lru_cache(maxsize=4)
def _cells(size: int, columns: int) -> dict[int, Cell]:
    blank = Board(size=size, columns=columns)
    return {square: blank.cell(square) for square in range(1, size + 1)}


def _awkwardness(start: Cell, end: Cell) -> float:
    """A flat jump is hard to follow, and one straight into the next row is dull."""
    rise, run = abs(end[0] - start[0]), abs(end[1] - start[1])
    return 2 * max(run - rise, 0) + ((rise, run) == (1, 0))


@functools.lru_cache(maxsize=4096)
def _texts_crossed(start: Cell, end: Cell) -> frozenset[Cell]:
    across, down = _TEXT_REACH
    crossed = {
        (round(row), round(column))
        for row, column in _points(start, end)
        if abs(row - round(row)) < down and abs(column - round(column)) < across
    }
    return frozenset(crossed - {start, end})


@functools.lru_cache(maxsize=4096)
def _patches(start: Cell, end: Cell) -> frozenset[Cell]:
    """The patches, half a square wide, that a jump passes through."""
    return frozenset((round(2 * row), round(2 * column)) for row, column in _points(start, end))


def _points(start: Cell, end: Cell) -> list[tuple[float, float]]:
    rise, run = end[0] - start[0], end[1] - start[1]
    steps = _STEPS_IN_A_SQUARE * max(abs(rise), abs(run), 1)
    return [(start[0] + rise * at / steps, start[1] + run * at / steps) for at in range(steps + 1)]
