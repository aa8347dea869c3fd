"""The squares: their tiles, which lie under the jumps, and their labels, which lie over them."""

from __future__ import annotations

import cmath
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ladderlab._render.board import heat
from ladderlab._render.board.layout import CELL, Layout
from ladderlab._render.drawing import lettering
from ladderlab._render.drawing.scene import (
    INK,
    WHITE,
    Box,
    Line,
    Point,
    Polygon,
    Shape,
    Text,
    mixed,
)
from ladderlab._render.marks import arrow
from ladderlab.snakes._lessons import Lessons

LONGEST_WORD_IN_A_SQUARE = 26

_ROW_COLORS = ("#ffe28a", "#c4ec9e", "#a9e2f3", "#d9ccfa", "#ffc9d9", "#ffd2a1")
_FRAME_COLOR = "#33427a"
_GOLD = "#ffc928"
_GAP = 1.5
_NUMBER_SIZE = 21


class Label(NamedTuple):
    """Text on a plate that no line shows through."""

    plate: Box
    text: Text


def tiles(layout: Layout, lessons: Lessons, shares: Sequence[float] | None) -> Iterator[Shape]:
    board = layout.board
    frame = Box(layout.left + 4, 4, layout.framed_width - 8, layout.height - 8, 22, WHITE)
    yield frame._replace(outline=_FRAME_COLOR, thickness=8)
    for square, color in _colors(layout, shares).items():
        corner, side = layout.corner(square) + complex(_GAP, _GAP), CELL - 2 * _GAP
        yield Box(corner.real, corner.imag, side, side, 11, color, mixed(color, INK, 0.3), 1.2)
    if shares is not None:
        return
    has_word = board.size in lessons.words
    center = layout.corner(board.size) + (complex(68, 42) if has_word else complex(52, 64))
    yield _star(center, 22 if has_word else 33)


def _colors(layout: Layout, shares: Sequence[float] | None) -> dict[int, str]:
    board = layout.board
    if shares is not None:
        return dict(enumerate(heat.colors(shares), 1))
    # Each row has a colour of its own, which leads the eye back and forth along the path.
    return {
        at + 1: mixed(_ROW_COLORS[at // board.columns % len(_ROW_COLORS)], WHITE, at % 2 * 0.55)
        for at in range(board.size)
    }


def pointers(layout: Layout) -> Iterator[Line]:
    """Arrows where the path sets off and where it turns."""
    board = layout.board
    for square in sorted({1, *range(board.columns, board.size, board.columns)}):
        here = layout.corner(square)
        heading = (layout.corner(square + 1) - here) / CELL
        corners = [here + 50 + 62j + at * heading for at in (-16, 16, 3 - 13j, 16, 3 + 13j)]
        yield Line(corners, mixed(_FRAME_COLOR, WHITE, 0.5), 6)


def _star(center: Point, radius: float) -> Polygon:
    tips = (cmath.rect(radius * (0.48 if i % 2 else 1), math.pi * (i / 5 - 0.5)) for i in range(10))
    return Polygon([center + tip for tip in tips], _GOLD, INK, 2.4)


def labels(layout: Layout, lessons: Lessons, shares: Sequence[float] | None) -> list[Label]:
    marks: defaultdict[int, str] = defaultdict(str)
    for start, end in layout.board.jumps:
        marks[start] += f" {arrow(start, end)}"
    found = []
    for square, color in _colors(layout, shares).items():
        corner, number = layout.corner(square), f"{square}{marks[square]}"
        is_asked = square in lessons.questions
        size = lettering.size_to_fit(number, _NUMBER_SIZE, 60 if is_asked else 84, bold=True)
        width = lettering.width_of(number, size, bold=True) + 7
        plate = Box(corner.real + 4.5, corner.imag + 4.5, width, 23, 8, color)
        if marks[square]:
            plate = plate._replace(fill=WHITE, outline=INK, thickness=1.4)
        elif shares is not None:
            plate = plate._replace(fill=WHITE)
        found.append(_centered(plate, number, size))
        if is_asked:
            badge = Box(corner.real + 73, corner.imag + 4.5, 23, 23, 11.5, _FRAME_COLOR)
            found.append(_centered(badge, "?", 18, WHITE))
        if square in lessons.words:
            found += _word(corner, lettering.printable(lessons.words[square]))
        elif shares is not None:
            plate = Box(corner.real + 4.5, corner.imag + 78, 47, 17, 6, WHITE)
            found.append(_centered(plate, heat.percent(shares[square - 1]), 12, bold=False))
    return found


def _word(corner: Point, word: str) -> Iterator[Label]:
    """A word at the foot of its square. A longer text is cut short here and listed below."""
    if len(word) > LONGEST_WORD_IN_A_SQUARE:
        word = word[: LONGEST_WORD_IN_A_SQUARE - 6] + "…"
    lines = [word] if word else []
    spaces = [at for at, char in enumerate(word) if char == " "]
    if spaces and lettering.width_of(word, 13) > 84:
        middle = min(spaces, key=lambda at: abs(at - len(word) / 2))
        lines = [word[:middle], word[middle + 1 :]]
    for row, line in enumerate(lines, -len(lines)):
        size = min(lettering.size_to_fit(each, 20 if len(lines) == 1 else 12, 82) for each in lines)
        width, height = lettering.width_of(line, size) + 9, size * 1.25
        plate = Box(
            corner.real + 50 - width / 2, corner.imag + 95 + row * height, width, height, 5, WHITE
        )
        yield _centered(plate, line, size, bold=False, drop=0.3)


def _centered(
    plate: Box, text: str, size: float, color: str = INK, *, bold: bool = True, drop: float = 0.36
) -> Label:
    x, y = plate.x + plate.width / 2, plate.y + plate.height / 2 + size * drop
    return Label(plate, Text(text, x, y, size, color, bold, "middle"))
