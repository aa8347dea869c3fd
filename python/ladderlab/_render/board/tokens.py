"""The players' counters, and the key that names them."""

from __future__ import annotations

import functools
import math
from collections import defaultdict
from collections.abc import Container, Sequence

from ladderlab._render.board.layout import Layout
from ladderlab._render.drawing import lettering
from ladderlab._render.drawing.scene import (
    INK,
    SHEET_WIDTH,
    WHITE,
    Block,
    Group,
    Point,
    Shape,
    Text,
    disc,
)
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
_KEY_ROW, _KEY_RADIUS, _KEY_TEXT = 26, 9, 11


class Key:
    """The players' names and squares. Its size does not depend on where the counters stand."""

    def __init__(self, players: Sequence[Player], size: int, ink_saver: bool) -> None:
        self.colors = [WHITE] * len(players) if ink_saver else _colors(players)
        self.centers: list[Point] = []
        rows: list[list[Shape]] = []
        x = math.inf
        for player, color in zip(players, self.colors, strict=True):
            name, text_size, room = _key_entry(player.name, len(player.squares), size)
            if x + room + 23 > SHEET_WIDTH:
                rows.append([])
                x = 6
            self.centers.append(complex(x + 9, 16 + _KEY_ROW * (len(rows) - 1)))
            rows[-1] += [
                Group(_token(_KEY_RADIUS, player.mark, color), at=complex(x + 9, 16)),
                Text(f"{name}: {player.places(size)}", x + 23, 20, text_size, room=room),
            ]
            x += room + 30
        self.blocks = [Block(_KEY_ROW, row) for row in rows]


@functools.lru_cache(maxsize=256)
def _key_entry(name: str, counters: int, size: int) -> tuple[str, float, float]:
    """The name as printed, its size, and room for it with the longest list of squares."""
    name = lettering.caption("a name in counters", name)
    longest = f"{name}: {', '.join([f'{size + 1} (off board)'] * counters)}"
    text_size = lettering.size_to_fit(longest, _KEY_TEXT, SHEET_WIDTH - 30)
    # The mark keeps a right-to-left name in front of its squares.
    name = f"\u200e{name}\u200e" if lettering.is_right_to_left(name) else name
    return name, text_size, lettering.width_of(longest, text_size)


def on_board(
    layout: Layout, players: Sequence[Player], key: Key, with_lessons: Container[int]
) -> list[Shape]:
    """Every counter. One that is off the board waits on its player's token in the key."""
    standing = defaultdict(list)
    places = {}
    for seat, player in enumerate(players):
        for counter, square in enumerate(player.squares):
            in_key = key.centers[seat] / layout.scale + layout.height * 1j
            places[seat, counter] = in_key, _KEY_RADIUS / layout.scale
            if 1 <= square <= layout.board.size:
                standing[square].append((seat, counter))
    for square, here in standing.items():
        # Beside the number if there is a lesson to keep clear of, and otherwise below it.
        middle, width, height = (68 + 17j, 56, 30) if square in with_lessons else (50 + 62j, 90, 66)
        rows = max(1, round(math.sqrt(len(here) * height / width)))
        across = math.ceil(len(here) / rows)
        pitch = min(52, width / across, height / rows)
        first = layout.corner(square) + middle - complex(across - 1, rows - 1) * pitch / 2
        for at, whose in enumerate(here):
            places[whose] = first + complex(at % across, at // across) * pitch, pitch * 0.47
    return [
        Group(
            _token(radius, players[seat].mark, key.colors[seat]),
            f"counter-{seat}-{counter}",
            f"counter seat-{seat}",
            center,
        )
        for (seat, counter), (center, radius) in places.items()
    ]


def numbered(seat: int, radius: float, ink_saver: bool) -> tuple[Shape, ...]:
    """The counter of a player who has no name."""
    color = WHITE if ink_saver else list(_COLORS.values())[seat % len(_COLORS)]
    return _token(radius, str(seat + 1), color)


def _colors(players: Sequence[Player]) -> list[str]:
    """A player who is called by a colour gets it."""
    names = [player.name.lower() for player in players]
    spare = [color for name, color in _COLORS.items() if name not in names] or [INK]
    return [_COLORS.get(name, spare[seat % len(spare)]) for seat, name in enumerate(names)]


@functools.lru_cache(maxsize=256)
def _token(radius: float, mark: str, color: str) -> tuple[Shape, ...]:
    size = lettering.size_to_fit(mark, radius * 1.1, radius * 1.3, bold=True)
    return (
        disc(0, radius, WHITE, INK, radius / 11),
        disc(0, radius * 0.82, color),
        Text(mark, 0, size * 0.36, size, INK if color in _PALE else WHITE, True, "middle"),
    )
