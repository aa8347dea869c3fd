"""What has been drawn where, so that jumps, labels and arrows can keep out of each other's way."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import islice, product

from ladderlab._render.board.labels import Label
from ladderlab._render.board.layout import CELL, Layout
from ladderlab._render.drawing.scene import Box, Point

_PATCH = 8
"""The side of the patches that costs are counted in."""
_LINE_COST, _NUMBER_COST, _END_COST, _LESSON_COST, _EDGE_COST = 7, 9, 16, 20, 40
_LENGTH_COST = 0.3
_LABEL_MARGIN = 7
_ROUTES_TRIED = 3000
"""Over all of a board's jumps, so that a crowded board does not take long."""
_MOST_ROUTED = 300
"""With more jumps than this, no route is clear, and each takes its first."""

Patch = tuple[int, int]


class Crowding:
    def __init__(self, layout: Layout, jumps: int, labels: Iterable[Label]) -> None:
        self._layout = layout
        self._tries = _ROUTES_TRIED // jumps if 0 < jumps <= _MOST_ROUTED else 1
        self._costs: Counter[Patch] = Counter()
        self._discs: defaultdict[Patch, list[tuple[Point, float]]] = defaultdict(list)
        for label in labels if self._tries > 1 else ():
            cost = _LESSON_COST if label.bounds else _NUMBER_COST
            self._costs.update(
                dict.fromkeys(_patches_under(label.plate, _LABEL_MARGIN, _PATCH), cost)
            )

    def add_end(self, center: Point, radius: float) -> None:
        """A snake's head or a ladder's end, which matters more than its middle."""
        self._occupy([center], radius, _END_COST)

    def take_clearest(self, routes: Iterable[list[Point]], half_width: float) -> list[Point]:
        best, least = list[Point](), math.inf
        for route in islice(routes, self._tries):
            if (cost := self._route_cost(route, least)) < least:
                best, least = route, cost
        self._occupy(best, half_width, _LINE_COST)
        return best

    def clearest_placing(self, label: Label) -> Label:
        """The label, moved off the jumps if it can be."""
        return next((each for each in label.placings() if self.is_clear(each.plate)), label)

    def is_clear(self, box: Box) -> bool:
        """Whether no jump touches the box."""
        for square in _patches_under(box, CELL / 4, CELL):
            for center, radius in self._discs.get(square, ()):
                x = max(box.x - center.real, 0, center.real - box.x - box.width)
                y = max(box.y - center.imag, 0, center.imag - box.y - box.height)
                if x * x + y * y < radius * radius:
                    return False
        return True

    def _occupy(self, points: Sequence[Point], radius: float, cost: int) -> None:
        for point in points:
            self._discs[_patch(point, CELL)].append((point, radius))
        if self._tries > 1:
            reach = round(radius / _PATCH) + 1
            around = list(product(range(-reach, reach + 1), repeat=2))
            patches = {_patch(point, _PATCH) for point in points}
            touched = {(x + i, y + j) for x, y in patches for i, j in around}
            self._costs.update(dict.fromkeys(touched, cost))

    def _route_cost(self, route: list[Point], enough: float) -> float:
        """The count stops once it reaches `enough`."""
        length, cost = _LENGTH_COST * abs(route[-1] - route[0]), 0
        for point in route:
            cost += self._costs.get(_patch(point, _PATCH), 0)
            cost += 0 if self._layout.holds(point, 8) else _EDGE_COST
            if cost + length >= enough:
                break
        return cost + length


def _patch(point: Point, side: int) -> Patch:
    return int(point.real // side), int(point.imag // side)


def _patches_under(box: Box, margin: float, side: int) -> Iterable[Patch]:
    left, top = _patch(complex(box.x - margin, box.y - margin), side)
    right, bottom = _patch(complex(box.x + box.width + margin, box.y + box.height + margin), side)
    return product(range(left, right + 1), range(top, bottom + 1))
