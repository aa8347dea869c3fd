"""The players' counters, and the key that names them."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Container, Iterator, Sequence

from ladderlab._render.board.layout import CELL, Layout
from ladderlab._render.drawing import lettering
from ladderlab._render.drawing.scene import INK, SHEET_WIDTH, WHITE, Block, Point, Shape, Text, disc
from ladderlab._render.marks import Player

_COLORS = {
    "red": "#d7263d",
    "blue": "#1b64d1",
    "yellow": "#ffd21f",
    "green": "#15803d",
    "purple": "#7b3fbf",
    "orange": "#ff9124",
    "pink": "#ff9ecb",
    "black": "#26283b",
    "white": "#ffffff",
}
_PALE = [_COLORS[name] for name in ("yellow", "orange", "pink", "white")]


def shapes(layout: Layout, players: Sequence[Player], worded: Container[int]) -> Iterator[Shape]:
    standing = defaultdict(list)
    for player, color in zip(players, _colors(players), strict=True):
        for square in player.squares:
            if 1 <= square <= layout.board.size:
                standing[square].append((player.mark, color))
    for square, here in standing.items():
        # Between the number above and the word below.
        top, room = 29, 40 if square in worded else 66
        rows = max(1, round(math.sqrt(len(here) * room / 90)))
        across = math.ceil(len(here) / rows)
        pitch = min(52, 90 / across, room / rows)
        first = complex(CELL - pitch * (across - 1), 2 * top + room - pitch * (rows - 1)) / 2
        for at, (mark, color) in enumerate(here):
            center = layout.corner(square) + first + complex(at % across, at // across) * pitch
            yield from _token(center, pitch * 0.47, mark, color)


def key(players: Sequence[Player], size: int) -> Iterator[Block]:
    row: list[Shape] = []
    x = 6.0
    for player, color in zip(players, _colors(players), strict=True):
        words = f"{lettering.caption('a name in counters', player.name)}: {player.places(size)}"
        text_size = lettering.size_to_fit(words, 11, SHEET_WIDTH - 30)
        width = lettering.width_of(words, text_size) + 34
        if row and x + width > SHEET_WIDTH:
            yield Block(26, row)
            row, x = [], 6.0
        row += [
            *_token(complex(x + 9, 16), 9, player.mark, color),
            Text(words, x + 23, 20, text_size),
        ]
        x += width
    if row:
        yield Block(26, row)


def _colors(players: Sequence[Player]) -> list[str]:
    """A player who is called by a colour gets it."""
    names = [player.name.lower() for player in players]
    spare = [color for name, color in _COLORS.items() if name not in names] or [INK]
    return [_COLORS.get(name, spare[seat % len(spare)]) for seat, name in enumerate(names)]


def _token(center: Point, radius: float, mark: str, color: str) -> Iterator[Shape]:
    yield disc(center, radius, WHITE, INK, radius / 11)
    yield disc(center, radius * 0.82, color)
    size = lettering.size_to_fit(mark, radius * 1.1, radius * 1.3, bold=True)
    ink = INK if color in _PALE else WHITE
    yield Text(mark, center.real, center.imag + size * 0.36, size, ink, True, "middle")
