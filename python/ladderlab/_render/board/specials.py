"""The signs of special squares. They differ in shape and in darkness, and need no colour."""

from __future__ import annotations

from collections.abc import Iterator

from ladderlab._render.board.labels import Label
from ladderlab._render.drawing.scene import INK, WHITE, Box, Point, disc

CAPTIONS = {"miss_turn": "Miss a turn", "roll_again": "Roll again"}
MEANINGS = {
    "miss_turn": "If you land on a pause sign, miss a turn.",
    "roll_again": "If you land on a die, roll again.",
}

_PIPS = (0, 1 + 1j, 1 - 1j, -1 + 1j, -1 - 1j)


def sign(kind: str, middle: Point, radius: float, ink_saver: bool) -> Iterator[Label]:
    """A round pause sign or a square die, as labels, so that no jump can hide it."""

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
