"""A heat map: a shade and a figure for each square, and the key to the shades."""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from ladderlab._render.board.scale import Scale
from ladderlab._render.drawing import lettering
from ladderlab._render.drawing.scene import FAINT, INK, SHEET_WIDTH, Block, Box, Line, Shape, Text

_NO_VALUE = "–"
_OFF_SCALE = {"−∞": "#101c42", "∞": "#45091d", _NO_VALUE: "#d4d4d4"}
_BAR_STEPS = 60


class HeatMap(NamedTuple):
    colors: tuple[str, ...]
    """From square 1, as are the `figures`."""
    figures: tuple[str, ...]
    label: str
    scale: Scale
    ticks: tuple[str, ...]
    """As they are written. There are none if no number is finite."""


def of_values(numbers: Sequence[float], label: str | None) -> HeatMap:
    scale = Scale.covering(numbers)
    figures = tuple(scale.written(it) if math.isfinite(it) else _sign(it) for it in numbers)
    pairs = zip(numbers, figures, strict=True)
    colors = tuple(_OFF_SCALE.get(figure) or scale.color(number) for number, figure in pairs)
    ticks = scale.ticks if any(map(math.isfinite, numbers)) else ()
    written = tuple(scale.written(tick, is_tick=True) for tick in ticks)
    return HeatMap(colors, figures, label or "", scale, written)


def of_shares(shares: Sequence[float], label: str | None) -> HeatMap:
    label = "Share of all landings, before any jump" if label is None else label
    # With a 0 for off the board, so that the scale begins there.
    heat = of_values([0, *(100 * share for share in shares)], label)
    figures, ticks = tuple(map(_percent, shares)), tuple(f"{tick}%" for tick in heat.ticks)
    return heat._replace(colors=heat.colors[1:], figures=figures, ticks=ticks)


def _sign(number: float) -> str:
    return _NO_VALUE if math.isnan(number) else "∞" if number > 0 else "−∞"


def _percent(share: float) -> str:
    return f"{share:.{2 if share < 0.01 else 1 if share < 0.1 else 0}%}" if share else "0%"


def key(heat: HeatMap, size: float) -> list[Block]:
    """The scale, a swatch for each shade that is off it, and the label, in type of this size."""
    signs = [sign for sign in _OFF_SCALE if sign in heat.figures]
    pitch = 3.6 * size
    widest = max((lettering.width_of(tick, size) for tick in heat.ticks), default=0)
    room = SHEET_WIDTH - pitch * len(signs) - widest - size
    width = min(room, max(28 * size, (widest + size) * len(heat.ticks))) if heat.ticks else 0
    gap = widest / 2 if signs else 0
    left = (SHEET_WIDTH - width - gap - pitch * len(signs)) / 2
    shapes = _bar(heat, left, width, widest, size) if heat.ticks else []
    for place, sign in enumerate(signs):
        x = left + width + gap + pitch * (place + 0.5)
        shapes += [
            Box(x - size, 0.8 * size, 2 * size, 1.2 * size, 0, _OFF_SCALE[sign], FAINT, 0.6),
            Text("none" if sign == _NO_VALUE else sign, x, 3.4 * size, size, anchor="middle"),
        ]
    lines = lettering.wrapped(heat.label, size, SHEET_WIDTH) if heat.label else []
    label = [Text(line, SHEET_WIDTH / 2, size, size, INK, anchor="middle") for line in lines]
    return [Block(3.9 * size, shapes), *(Block(lettering.LINE_HEIGHT * size, [it]) for it in label)]


def _bar(heat: HeatMap, left: float, width: float, widest: float, size: float) -> list[Shape]:
    low, high = heat.scale.ticks[0], heat.scale.ticks[-1]
    shapes: list[Shape] = []
    for step in range(_BAR_STEPS):
        color = heat.scale.color(low + (high - low) * Fraction(step, _BAR_STEPS - 1))
        # Each runs to the end and is painted over, since boxes that only touch show seams.
        x = width * step / _BAR_STEPS
        shapes.append(Box(left + x, 0.8 * size, width - x, 1.2 * size, 0, color))
    corners = [complex(x, y * size) for x in (left, left + width) for y in (0.8, 2)]
    shapes.append(Line([corners[at] for at in (0, 1, 3, 2, 0)], FAINT, 0.6))
    apart = width / (len(heat.ticks) - 1)
    # Where long ticks would collide some go unwritten, counting from 0 if that is on the scale.
    every = math.ceil((widest + size / 2) / apart)
    origin = heat.scale.ticks.index(0) if low <= 0 <= high else 0
    for place, tick in enumerate(heat.ticks):
        x = left + apart * place
        shapes.append(Line([complex(x, 2 * size), complex(x, 2.35 * size)], FAINT, 0.6))
        if (place - origin) % every == 0:
            shapes.append(Text(tick, x, 3.4 * size, size, anchor="middle"))
    return shapes
