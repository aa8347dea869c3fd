"""What has been drawn where, so that jumps, labels and arrows can keep out of each other's way."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from itertools import islice, product
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from ladderlab._render.board.labels import Label
from ladderlab._render.board.layout import CELL, Layout
from ladderlab._render.drawing.scene import Box, Point

_PATCH = 8
"""The side of a cell of the cost grid."""
_LINE_COST, _NUMBER_COST, _END_COST, _LESSON_COST, _EDGE_COST = 7, 9, 16, 20, 40
_LENGTH_COST = 0.3
_BORDER = 2 * CELL
"""How far the cost grid extends past the frame, since a snake may curve outside it."""
_LABEL_MARGIN = 7
_ROUTES_TRIED = 3000
"""The budget of candidate routes, shared among all jumps, which bounds the time."""
_MOST_ROUTED = 300
"""With more jumps than this every route is crossed anyway, so none are compared."""

Patch = tuple[int, int]
Curve: TypeAlias = NDArray[np.complex128]


class Crowding:
    def __init__(self, layout: Layout, jumps: int, labels: Iterable[Label]) -> None:
        self._layout = layout
        self._tries = _ROUTES_TRIED // jumps if 0 < jumps <= _MOST_ROUTED else 1
        self._discs: defaultdict[Patch, list[tuple[Point, float]]] = defaultdict(list)
        self._left, self._top = _patch(complex(layout.left - _BORDER, -_BORDER), _PATCH)
        sides = layout.framed_width, layout.height
        self._costs = np.zeros([(side + 2 * _BORDER) // _PATCH for side in sides], np.int32)
        for label in labels if self._tries > 1 else ():
            box, margin = label.plate, _LABEL_MARGIN * (1 + 1j)
            corner = complex(box.x, box.y)
            corners = [corner - margin, corner + complex(box.width, box.height) + margin]
            (left, right), (top, bottom) = self._patches(np.array(corners))
            cost = _LESSON_COST if label.bounds else _NUMBER_COST
            self._costs[left : right + 1, top : bottom + 1] += cost

    def add_end(self, center: Point, radius: float) -> None:
        """Marks a snake's head or a ladder's end, which costs more to cross than the rest."""
        self._occupy(np.array([center]), radius, _END_COST)

    def take_clearest(self, routes: Iterable[Curve], half_width: float) -> list[Point]:
        best = min(islice(routes, self._tries), key=self._route_cost)
        self._occupy(best, half_width, _LINE_COST)
        return list(best.tolist())

    def clearest_position(self, label: Label) -> Label:
        """The label, moved off the jumps if it can be."""
        return next((each for each in label.positions() if self.is_clear(each.plate)), label)

    def is_clear(self, box: Box) -> bool:
        """Whether no jump touches the box."""
        for square in _patches_under(box, CELL / 4, CELL):
            for center, radius in self._discs.get(square, ()):
                x = max(box.x - center.real, 0, center.real - box.x - box.width)
                y = max(box.y - center.imag, 0, center.imag - box.y - box.height)
                if x * x + y * y < radius * radius:
                    return False
        return True

    def _occupy(self, points: Curve, radius: float, cost: int) -> None:
        for point in points.tolist():
            self._discs[_patch(point, CELL)].append((point, radius))
        reach = round(radius / _PATCH) + 1
        around = np.arange(-reach, reach + 1)
        x, y = self._patches(points)
        # With repeated indices, NumPy's += adds only once, so overlapping points count once.
        self._costs[x[:, None, None] + around[:, None], y[:, None, None] + around] += cost

    def _route_cost(self, route: Curve) -> float:
        crossed = self._costs[self._patches(route)].sum()
        outside = np.count_nonzero(~self._layout.holds(route, 8))
        return float(crossed + _EDGE_COST * outside + _LENGTH_COST * abs(route[-1] - route[0]))

    def _patches(self, points: Curve) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        x, y = (np.floor(part / _PATCH).astype(np.intp) for part in (points.real, points.imag))
        return x - self._left, y - self._top


def _patch(point: Point, side: int) -> Patch:
    return int(point.real // side), int(point.imag // side)


def _patches_under(box: Box, margin: float, side: int) -> Iterable[Patch]:
    left, top = _patch(complex(box.x - margin, box.y - margin), side)
    right, bottom = _patch(complex(box.x + box.width + margin, box.y + box.height + margin), side)
    return product(range(left, right + 1), range(top, bottom + 1))
