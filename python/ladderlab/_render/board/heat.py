"""The heat map: each square shaded by its share of the landings."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from ladderlab._arguments import items, real, wrong_type
from ladderlab._errors import LadderlabError
from ladderlab._render.drawing.scene import FAINT, Block, Box, Shape, Text, mixed

# Each is darker than the last, so the order holds in grey and for every kind of colour vision.
_RAMP = ("#fffbe6", "#ffdf85", "#fca04a", "#e1532f", "#8f1d3a")
_KEY_STEPS = 20


def shares(landings: object, size: int) -> list[float]:
    """Each square's share, from square 1, of an array that is indexed by square."""
    if isinstance(landings, Mapping | set | frozenset):
        raise wrong_type("landings", "an array indexed by square", landings)
    listed = items("landings", landings, 100 * size + 10_000)
    if len(listed) != size + 1:
        raise LadderlabError(
            f"landings has {len(listed)} numbers, but a board of {size} squares needs {size + 1}:"
            " one for each square, after an unused one at index 0"
        )
    counts = [real("each of landings", count, 0, 1e300) for count in listed[1:]]
    total = sum(counts) or 1
    return [count / total for count in counts]


def colors(shares: Sequence[float]) -> list[str]:
    most = max(shares) or 1
    return [_shade(share / most) for share in shares]


def _shade(level: float) -> str:
    place = level * (len(_RAMP) - 1)
    below = min(int(place), len(_RAMP) - 2)
    return mixed(_RAMP[below], _RAMP[below + 1], place - below)


def percent(share: float) -> str:
    return f"{share:.{2 if share < 0.01 else 1 if share < 0.1 else 0}%}" if share else "0%"


def key(shares: Sequence[float]) -> Block:
    shapes: list[Shape] = [
        Box(170 + step * 10, 10, 10, 12, 0, _shade(step / (_KEY_STEPS - 1)))
        for step in range(_KEY_STEPS)
    ]
    shapes += [
        Text("0%", 163, 20, 10, anchor="end"),
        Text(percent(max(shares)), 377, 20, 10),
        Text("Share of all landings, before any jump", 270, 36, 10, FAINT, anchor="middle"),
    ]
    return Block(42, shapes)
