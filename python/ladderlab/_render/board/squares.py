"""The squares: their tiles, which lie under the jumps, and their labels, which lie over them."""

from __future__ import annotations

import cmath
import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from ladderlab._render.board.heat import HeatMap
from ladderlab._render.board.labels import Label, centered
from ladderlab._render.board.layout import CELL, FRAME, Layout, Route
from ladderlab._render.board.lesson_text import LEADING, TEXT_WIDTH, Fitted, LessonText
from ladderlab._render.drawing import lettering
from ladderlab._render.drawing.scene import (
    FAINT,
    INK,
    WHITE,
    Box,
    Group,
    Line,
    Point,
    Polygon,
    Shape,
    Text,
    disc,
    mixed,
)
from ladderlab._render.marks import arrow

NAVY = "#33427a"

_ROW_COLORS = ("#ffe28a", "#c4ec9e", "#a9e2f3", "#d9ccfa", "#ffc9d9", "#ffd2a1")
_GOLD, _GREEN = "#ffc928", "#23a455"
_CAPTIONS = {"miss_turn": "Miss a turn", "roll_again": "Roll again"}
_GAP = 1.5
_PIPS = (0, 1 + 1j, 1 - 1j, -1 + 1j, -1 - 1j)
_ARROW = (-1 - 0.3j, 0.1 - 0.3j, 0.1 - 0.75j, 1, 0.1 + 0.75j, 0.1 + 0.3j, -1 + 0.3j)
_POINTER: Sequence[Point] = (-16, 16, 3 - 13j, 16, 3 + 13j)
_CHEVRON: Sequence[Point] = (-3 - 7j, 4, -3 + 7j)
_STAR = [cmath.rect(0.5 if tip % 2 else 1.05, math.pi * (tip / 5 - 0.5)) for tip in range(10)]


class Squares:
    def __init__(
        self,
        layout: Layout,
        route: Route,
        lessons: LessonText,
        heat_map: HeatMap | None,
        ink_saver: bool,
    ) -> None:
        self.layout, self.route, self.lessons = layout, route, lessons
        self.heat_map, self.ink_saver = heat_map, ink_saver
        self.accent = INK if ink_saver else NAVY
        self.colors = dict(enumerate(self._colors(), 1))
        self.marks: defaultdict[int, str] = defaultdict(str)
        for jump in route.jumps:
            self.marks[jump.start] += f" {arrow(jump.start, jump.end)}"
        self.names = {route.first: "Start", route.goal: "Home"}

    def _colors(self) -> list[str]:
        board = self.layout.board
        if self.heat_map is not None:
            return list(self.heat_map.colors)
        if self.ink_saver:
            return [WHITE] * board.size
        # Each row has a colour of its own, which leads the eye back and forth along the path.
        return [
            mixed(_ROW_COLORS[at // board.columns % len(_ROW_COLORS)], WHITE, at % 2 * 0.55)
            for at in range(board.size)
        ]

    def tiles(self) -> Iterator[Shape]:
        layout = self.layout
        frame = Box(layout.left + 4, 4, layout.framed_width - 8, layout.height - 8, 22, WHITE)
        yield frame._replace(outline=self.accent, thickness=1.2 if self.ink_saver else 8)
        for square, color in self.colors.items():
            corner, side = layout.corner(square) + complex(_GAP, _GAP), CELL - 2 * _GAP
            edge, thickness = (FAINT, 0.8) if self.ink_saver else (mixed(color, INK, 0.3), 1.2)
            special = self.route.specials.get(square, "")
            edge, thickness = (INK, 3) if special else (edge, thickness)
            tile = Box(corner.real, corner.imag, side, side, 11, color, edge, thickness)
            names = "square", self.names.get(square, "").lower(), special.replace("_", "-")
            classes = " ".join(filter(None, names))
            yield Group((tile,), f"square-{square}", classes)

    def start_and_goal(self) -> Iterator[Shape]:
        """A big arrow on the start and a star on the goal."""
        first, goal = self.route.first, self.route.goal
        top = self.lessons.sizes.number_strip
        middle, radius = complex(50, (top + 75) / 2), (73 - top) / 2
        green, gold = (WHITE, WHITE) if self.ink_saver else (_GREEN, _GOLD)
        for square, outline, fill in (
            (first, [at * self._heading(first) for at in _ARROW], green),
            (goal, _STAR, gold),
        ):
            if self._has_room_for_name(square):
                center = self.layout.corner(square) + middle
                yield Polygon([center + at * radius for at in outline], fill, INK, 2)

    def turn_arrows(self, is_clear: Callable[[Box], bool]) -> Iterator[Line]:
        """Arrows where the path turns into the next row: small and on the edge beside a lesson."""
        board, step = self.layout.board, self.route.step
        for row_end in range(board.columns, board.size, board.columns):
            square = row_end + (step < 0)
            corner, heading = self.layout.corner(square), self._heading(square)
            if self.lessons.squares:
                spots = [corner + x + 50j + 50 * heading for x in (80, 58, 36)]
                tips, reach, color, thickness = _CHEVRON, 8, self.accent, 3.2
            else:
                spots = [] if square in self.names else [corner + 50 + 62j]
                tips, reach, color = _POINTER, 16, mixed(self.accent, WHITE, 0.5)
                thickness = 2.5 if self.ink_saver else 6
            for spot in spots:
                if is_clear(disc(spot, reach, WHITE)):
                    yield Line([spot + at * heading for at in tips], color, thickness)
                    break

    def _heading(self, square: int) -> Point:
        return (self.layout.corner(square + self.route.step) - self.layout.corner(square)) / CELL

    def _has_room_for_name(self, square: int) -> bool:
        is_beside_board = square == self.route.first and self.route.starts_off_board
        is_marked = square in self.marks or square in self.route.specials
        return not (is_beside_board or is_marked or self._has_text(square))

    def _has_text(self, square: int) -> bool:
        return square in self.lessons.squares or self.heat_map is not None

    def labels(self, square: int) -> Iterator[Label]:
        corner, color, lessons = self.layout.corner(square), self._plate_color(square), self.lessons
        fitted = lessons.in_squares.get(square)
        sign = "…" * (square in lessons.long_words) + "?" * (square in lessons.long_questions)
        has_badge = bool(sign and fitted)
        special = self.route.specials.get(square)
        badges = has_badge + bool(special and self._has_text(square))
        yield self._number(square, corner, (84, 62, 40)[badges])
        if special and self._has_text(square):
            yield from _special_sign(
                special, corner + 108 - 25 * badges + 17j, 11.5, self.ink_saver
            )
        elif special:
            yield from self._special(special, corner, color)
        top, bottom = lessons.text_extent(square)
        bounds = corner + complex(3, top - 2), corner + complex(CELL - 3, max(bottom, 90))
        if fitted:
            least_scale = lessons.sizes.smallest_lesson / fitted.size
            yield Label(*_lesson(corner, fitted, color), bounds, least_scale)
        if has_badge:
            yield self._note_badge(sign, corner + 84 + 16j, 11.5)
        elif sign:
            middle = corner + complex(50, min(56, bottom - 19))
            yield self._note_badge(sign, middle, 18)._replace(bounds=bounds)
        if self.heat_map is not None and square not in lessons.squares:
            yield self._figure(self.heat_map.figures[square - 1], corner)
        if square in self.names:
            yield self._name(square, corner)

    def _plate_color(self, square: int) -> str:
        """White on a heat map, whose darker shades would hide text."""
        return WHITE if self.heat_map else self.colors[square]

    def _figure(self, figure: str, corner: Point) -> Label:
        size = lettering.size_to_fit(figure, 0.75 * self.lessons.sizes.number, 85)
        width, height = lettering.width_of(figure, size) + 6, size + 3
        plate = Box(corner.real + 4.5, corner.imag + 95 - height, width, height, height / 3, WHITE)
        return centered(plate, figure, size, bold=False)

    def _number(self, square: int, corner: Point, room: float) -> Label:
        mark = self.marks.get(square, "")
        number = f"{square}{mark}"
        size = lettering.size_to_fit(number, self.lessons.sizes.number, room, bold=True)
        width, height = lettering.width_of(number, size, bold=True) + 7, size + 2.5
        fill = WHITE if mark else self._plate_color(square)
        plate = Box(corner.real + 4.5, corner.imag + 4.5, width, height, height / 3, fill)
        if mark:
            plate = plate._replace(outline=INK, thickness=size / 15)
        return centered(plate, number, size)

    def _special(self, kind: str, corner: Point, color: str) -> Iterator[Label]:
        top, caption = self.lessons.sizes.number_strip, _CAPTIONS[kind]
        yield from _special_sign(
            kind, corner + complex(50, (top + 76) / 2), (72 - top) / 2, self.ink_saver
        )
        plate = Box(corner.real + 6, corner.imag + 76, 88, 19, 7, color)
        yield centered(plate, caption, lettering.size_to_fit(caption, 16, 84, bold=True))

    def _note_badge(self, sign: str, middle: Point, radius: float) -> Label:
        """A disc with "?" or "…", which says that the text is in the notes under the board."""
        fill, ink = (WHITE, INK) if self.ink_saver else (NAVY, WHITE)
        size = lettering.size_to_fit(sign, radius * 1.5, radius * 1.5, bold=True)
        return centered(disc(middle, radius, fill, self.accent, 1.2), sign, size, ink)

    def _name(self, square: int, corner: Point) -> Label:
        """ "Start" or "Home", in its square if there is room, and otherwise on the frame."""
        name = self.names[square]
        if self._has_room_for_name(square):
            plate = Box(corner.real + 13, corner.imag + 73, 74, 22, 8, self.colors[square])
            return centered(plate, name, 21)
        y = self.layout.height - FRAME - 2 if square == 1 else 0.5
        return centered(Box(corner.real + 20, y, 60, 17.5, 8, WHITE, INK, 1.2), name, 15)


def _special_sign(kind: str, middle: Point, radius: float, ink_saver: bool) -> Iterator[Label]:
    """A round pause sign or a square die, which differ without colour. Labels lie over jumps."""

    def box(center: Point, width: float, height: float, fill: str) -> Box:
        corner = middle + (center - complex(width, height) / 2) * radius
        return Box(
            corner.real, corner.imag, width * radius, height * radius, width * radius / 5, fill
        )

    if kind == "miss_turn":
        ground, bars = (WHITE, INK) if ink_saver else (INK, WHITE)
        parts = [disc(middle, radius, ground, INK, radius / 10)]
        parts += [box(side * 0.28, 0.3, 1.05, bars) for side in (-1, 1)]
    else:
        parts = [box(0, 1.8, 1.8, WHITE)._replace(outline=INK, thickness=radius / 8)]
        parts += [disc(middle + pip * radius * 0.45, radius * 0.17, INK) for pip in _PIPS]
    return (Label(part, ()) for part in parts)


def _lesson(corner: Point, fitted: Fitted, color: str) -> tuple[Box, list[Text]]:
    lines, size, middle, narrowed = fitted
    width = min(
        max(lettering.width_of(line, size) for line in lines) * narrowed + 3, TEXT_WIDTH + 4
    )
    height = len(lines) * size * LEADING
    x, top = corner.real + CELL / 2, corner.imag + middle - height / 2
    first = Text("", x, top + size * 0.98, size, INK, False, "middle", TEXT_WIDTH + 4, narrowed)
    texts = [
        first._replace(text=line, y=first.y + row * size * LEADING)
        for row, line in enumerate(lines)
    ]
    return Box(x - width / 2, top, width, height, 6, color), texts
