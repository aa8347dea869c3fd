"""Counters and dice to cut out. Solid lines are cut, and dashed ones are folded."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import count, islice, product

from ladderlab._render.board import tokens
from ladderlab._render.drawing.page import Page
from ladderlab._render.drawing.scene import (
    FAINT,
    INK,
    SHEET_WIDTH,
    WHITE,
    Block,
    Group,
    Line,
    Point,
    Polygon,
    Shape,
    disc,
)
from ladderlab.snakes._rules import Rules

# Sizes are in points on any paper, since they are for fingers: a die is 25 mm down to 15 mm.
_DIE_POINTS = range(72, 41, -2)
_LEAST_RADIUS_POINTS = 18
_GAP_POINTS = 7

# Of a cube's eleven nets, only this one is two faces high. Each face's centre, by its pips:
_FACES = {1: 0j, 2: 1 + 0j, 6: 2 + 0j, 3: 2 + 1j, 5: 3 + 1j, 4: 4 + 1j}
# One tab for each of the seven seams: the face that it is on, and the way that it points.
_TABS = {(1, -1j), (1, -1), (1, 1j), (2, 1j), (5, -1j), (4, -1j), (4, 1)}
_TAB = 0.28
_NET_SIZE = complex(5 + 2 * _TAB, 2 + _TAB)
_PIP_PAIRS = (1 + 1j, 1 - 1j, 1)


def blocks(
    rules: Rules, players: int, square: float, room: float, page: Page, ink_saver: bool
) -> list[Block]:
    """The counters with the largest dice that fit in `room`, or else alone, or else nothing.

    `square` is the width of one of the board's squares.
    """
    if not players:
        return []
    gap = _GAP_POINTS / page.scale
    seats = [seat for seat in range(players) for _ in range(rules.counters)]
    is_cube = rules.faces == 6 and len(set(rules.weights or [1])) == 1
    dice = (2 if rules.split_dice else rules.dice) * is_cube
    for number, points in product((dice, 0), _DIE_POINTS):
        edge = points / page.scale
        radius = max(min(square / 4, edge / 3), _LEAST_RADIUS_POINTS / page.scale)
        net, counter = _NET_SIZE * edge + gap * (1 + 1j), (2 * radius + gap) * (1 + 1j)
        nets = list(islice(_free_places(net), number))
        taken = [(at, at + net) for at in nets]
        counters = list(islice(_free_places(counter, taken), len(seats)))
        top = 2j * gap
        height = max(at.imag for at in [*(end for _, end in taken), counters[-1] + counter]) + gap
        if height <= room:
            shapes: list[Shape] = [Line([gap * 1j, SHEET_WIDTH + gap * 1j], FAINT, 0.5)]
            shapes += [Group(tuple(_net(edge, ink_saver)), None, "die", top + at) for at in nets]
            for seat, at in zip(seats, counters, strict=True):
                token = tokens.numbered(seat, radius, ink_saver)
                shapes.append(Group(token, None, "cutout", top + at + radius * (1 + 1j)))
            return [Block(height, shapes)]
    return []


def _free_places(size: Point, taken: Sequence[tuple[Point, Point]] = ()) -> Iterator[Point]:
    """The top left corners of boxes of this size, in reading order, right of those `taken`."""
    for y in count(0, size.imag):
        beside = (end.real for at, end in taken if at.imag < y + size.imag and y < end.imag)
        left = max(beside, default=0)
        for column in range(math.floor((SHEET_WIDTH - left) / size.real)):
            yield complex(left + column * size.real, y)


def _net(edge: float, ink_saver: bool) -> Iterator[Shape]:
    def place(*points: Point) -> tuple[Point, ...]:
        return tuple((point + (0.5 + _TAB) * (1 + 1j)) * edge for point in points)

    for (pips, center), way in product(_FACES.items(), (1, 1j, -1, -1j)):
        side = center + way * (0.5 - 0.5j), center + way * (0.5 + 0.5j)
        cut = place(*side)
        if has_tab := (pips, way) in _TABS:
            tips = side[0] + way * _TAB * (1 + 1j), side[1] + way * _TAB * (1 - 1j)
            cut = place(side[0], *tips, side[1])
            yield Polygon(cut, WHITE if ink_saver else "#e4e4e4")
        is_inside = center + way in _FACES.values()
        if has_tab or (is_inside and way in (1, 1j)):
            yield Line(place(*side), FAINT, 0.7, (edge / 17, edge / 17))
        if not is_inside:
            yield Line(cut, INK, 1)
    for pips, center in _FACES.items():
        spots = [sign * spot for spot in _PIP_PAIRS[: pips // 2] for sign in (1, -1)]
        for spot in place(*(center + spot * 0.26 for spot in spots + [0] * (pips % 2))):
            yield disc(spot, edge * 0.085, INK)
