"""Ladders and snakes. Each tries a few routes and takes the one that crosses least."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle, islice, pairwise, product

from ladderlab._render.board.layout import CELL, Layout
from ladderlab._render.board.squares import Label
from ladderlab._render.drawing.scene import INK, WHITE, Line, Point, Polygon, Shape, disc, mixed

_SKINS = ("#1f9d55", "#e0483e", "#7b4fd0", "#1580c9", "#d6338a", "#0e9594")
_WOOD, _BARK, _TONGUE, _GREY = "#e9a94f", "#5e3611", "#d81b3c", "#7d8296"
_PATCH = 14
"""The side of the patches that crowding is counted in."""
_LINE_COST, _LABEL_COST, _HEAD_COST, _EDGE_COST = 4, 9, 12, 40
_ROUTES_TRIED = 3000
"""Over all of a board's jumps, so that a crowded board does not take long."""


class Crowding:
    """How much has been drawn on each patch of the board."""

    def __init__(self, layout: Layout, labels: Iterable[Label]) -> None:
        self.layout = layout
        self.tries = max(1, _ROUTES_TRIED // (len(layout.board.jumps) or 1))
        self.patches: Counter[tuple[int, int]] = Counter()
        for plate, _ in labels:
            across = range(int(plate.x // _PATCH), int((plate.x + plate.width) // _PATCH) + 1)
            down = range(int(plate.y // _PATCH), int((plate.y + plate.height) // _PATCH) + 1)
            self.patches.update(dict.fromkeys(product(across, down), _LABEL_COST))

    def add(self, points: Iterable[Point], cost: int, reach: int = 1) -> None:
        around = list(product(range(-reach, reach + 1), repeat=2))
        touched = {(x + i, y + j) for x, y in map(_patch, points) for i, j in around}
        self.patches.update(dict.fromkeys(touched, cost))

    def take_clearest(self, routes: Iterable[list[Point]]) -> list[Point]:
        route = min(islice(routes, self.tries), key=lambda points: sum(map(self._cost, points)))
        self.add(route, _LINE_COST)
        return route

    def is_clear(self, points: Iterable[Point]) -> bool:
        return not any(map(self._cost, points))

    def _cost(self, point: Point) -> int:
        return self.patches[_patch(point)] + (0 if self.layout.holds(point, 8) else _EDGE_COST)


def _patch(point: Point) -> tuple[int, int]:
    return int(point.real // _PATCH), int(point.imag // _PATCH)


def shapes(layout: Layout, crowding: Crowding, *, muted: bool, has_words: bool) -> Iterator[Shape]:
    board = layout.board
    middle = complex(CELL / 2, 50 if has_words else 62)
    girth = 0.62 if muted else 0.8 if has_words else 1
    heads = [layout.corner(start) + middle for start, _ in board.snakes]
    crowding.add(heads, _HEAD_COST, reach=2)

    for start, end in board.ladders:
        foot, top = layout.corner(start) + middle, layout.corner(end) + middle
        shifts = product((0, 22, -22), repeat=2)
        route = crowding.take_clearest(_curve(foot + a, top + b, 0, 0) for a, b in shifts)
        yield from _ladder(route[0], route[-1], mixed(_GREY, WHITE, 0.7) if muted else _WOOD, girth)
    faces: list[Shape] = []
    for head, (_, end), skin in zip(heads, board.snakes, cycle([_GREY] if muted else _SKINS)):
        tail = layout.corner(end) + middle
        length = abs(tail - head)
        sway, bow = min(24, length / 7), min(90, length / 8)
        choices = product((0, 1), (0, 20, -20), (0, bow, -bow, bow / 2, -bow / 2), (sway, -sway))
        spine = crowding.take_clearest(
            _curve(head, tail + shift, sway, bow, more) for more, shift, bow, sway in choices
        )
        yield from _body(spine, skin, girth)
        faces += _face(spine, skin, girth)
    yield from faces


def _curve(start: Point, end: Point, sway: float, bow: float, more_turns: int = 0) -> list[Point]:
    """Points from `start` to `end`, winding by `sway` about a line that is bent by `bow`."""
    length = abs(end - start)
    steps = min(max(24, round(length / 9)), 180)
    turns = min(max(2, round(length / 110) + more_turns), 18)
    aside = (end - start) / length * 1j
    return [
        start
        + (end - start) * t
        + aside * (sway * math.sin(math.pi * turns * t) + bow * math.sin(math.pi * t))
        for t in (step / steps for step in range(steps + 1))
    ]


def _ladder(foot: Point, top: Point, wood: str, girth: float) -> Iterator[Shape]:
    length = abs(top - foot)
    aside = (top - foot) / length * 13j * girth
    count = min(max(3, round(length / 23)), 80)
    steps = [foot + (top - foot) * (rung + 0.5) / count for rung in range(count)]
    rungs = [[step - aside, step + aside] for step in steps]
    rails = [[foot + side, top + side] for side in (aside, -aside)]
    for color, extra in (_BARK, 3.2), (wood, 0):
        yield from (Line(rung, color, 3.4 * girth + extra) for rung in rungs)
        yield from (Line(rail, color, 4.4 * girth + extra) for rail in rails)


def _body(spine: Sequence[Point], skin: str, girth: float) -> Iterator[Shape]:
    """A tapering body. The dashes down its back tell it from a ladder without any colour."""
    length = sum(abs(b - a) for a, b in pairwise(spine))
    left, right = [], []
    for at, (here, ahead) in enumerate(pairwise(spine)):
        to_tail = length * (1 - at / (len(spine) - 1))
        half_width = 10 * girth * min(1, to_tail / min(130, length * 0.7)) ** 0.6
        aside = (ahead - here) / abs(ahead - here) * 1j * half_width
        left.append(here + aside)
        right.append(here - aside)
    yield Polygon([*left, spine[-1], *reversed(right)], skin, mixed(skin, INK, 0.75), 2.2)
    bare_tail = max(2, round(len(spine) * 26 / length))
    yield Line(spine[:-bare_tail], WHITE, 5 * girth, (9, 13))


def _face(spine: Sequence[Point], skin: str, girth: float) -> Iterator[Shape]:
    """The head looks at the player whichever way the body lies."""
    edge = mixed(skin, INK, 0.75)

    def at(*offsets: complex) -> list[Point]:
        return [spine[0] + offset * girth for offset in offsets]

    def arc(width: float, height: float, degrees: range, center: complex = 0) -> list[Point]:
        angles = map(math.radians, degrees)
        return at(*(center + complex(width * math.cos(a), height * math.sin(a)) for a in angles))

    yield Polygon(arc(22, 16.5, range(0, 360, 15)), skin, edge, 2.2)
    tongue = at(9j, 23j, -4.5 + 28j, 23j, 4.5 + 28j)
    yield Line(tongue, edge, 4.6 * girth)
    yield Line(tongue, mixed(_TONGUE, WHITE, 0.35), 2.2 * girth)
    yield Line(arc(13, 8, range(20, 161, 20), 1j), edge, 2.6 * girth)
    for eye in at(-9 - 10j, 9 - 10j):
        yield disc(eye, 8 * girth, WHITE, edge, 1.8)
        yield disc(eye + (1 + 1.2j) * girth, 3.8 * girth, INK)
