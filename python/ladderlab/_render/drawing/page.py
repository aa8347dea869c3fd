"""The sheet that a picture is laid out for, and the style that it is printed in."""

from __future__ import annotations

import math
from typing import NamedTuple

from ladderlab._render.drawing.scene import SHEET_WIDTH

PAPER_POINTS = {"A4": (595.28, 841.89), "A3": (841.89, 1190.55), "Letter": (612.0, 792.0)}
MARGIN_POINTS = 30.0

_A4_WIDTH = PAPER_POINTS["A4"][0] - 2 * MARGIN_POINTS


class Page(NamedTuple):
    """A size in points. An SVG or a PNG is one page of infinite height."""

    width: float = PAPER_POINTS["A4"][0]
    height: float = math.inf

    @property
    def scale(self) -> float:
        """Points to a unit of the sheet."""
        return (self.width - 2 * MARGIN_POINTS) / SHEET_WIDTH

    @property
    def room(self) -> float:
        """The height between the margins, in units of the sheet."""
        return (self.height - 2 * MARGIN_POINTS) / self.scale

    def sideways(self) -> Page:
        return Page(self.height, self.width)

    def units(self, points: float) -> float:
        """The size, in units of the sheet, of type that has this many points on A4."""
        enlarged = (min(self) - 2 * MARGIN_POINTS) / _A4_WIDTH
        return points * enlarged / self.scale


class Style(NamedTuple):
    large_print: bool = False
    ink_saver: bool = False

    @property
    def text_points(self) -> float:
        """The smallest type that children are asked to read: 11 or 16 points, rounded up."""
        return 16.1 if self.large_print else 11.1
