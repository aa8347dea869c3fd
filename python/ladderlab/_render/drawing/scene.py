"""The shapes that every back end can draw. x runs right and y down; colours are `#rrggbb`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

Point: TypeAlias = complex
"""x + yj, so that geometry is plain arithmetic: multiplying by 1j turns a right angle."""

INK = "#222222"
FAINT = "#5f5f5f"
WHITE = "#ffffff"

SHEET_WIDTH = 540.0
"""The width that every block is scaled to. On paper a unit is about a point."""
SHEET_MARGIN = 10.0


class Box(NamedTuple):
    """A rectangle with round corners. A square with a `radius` of half its side is a disc."""

    x: float
    y: float
    width: float
    height: float
    radius: float
    fill: str
    outline: str | None = None
    thickness: float = 0


class Polygon(NamedTuple):
    points: Sequence[Point]
    fill: str
    outline: str | None = None
    thickness: float = 0


class Line(NamedTuple):
    """A line through points, with round ends."""

    points: Sequence[Point]
    color: str
    thickness: float
    dashes: tuple[float, float] | None = None
    """The lengths of a dash and of a gap."""


class Text(NamedTuple):
    """One line of text, with `y` at its baseline. "start" is its left end in any script."""

    text: str
    x: float
    y: float
    size: float
    color: str = INK
    bold: bool = False
    anchor: Literal["start", "middle", "end"] = "start"
    room: float | None = None
    """The widest that it may be set, if that is more than `lettering.width_of` expects."""
    narrowed: float = 1
    """What its letters' widths are multiplied by."""


class Group(NamedTuple):
    """Shapes that a web page can find by their id and classes."""

    shapes: tuple[Shape, ...]
    id: str | None = None
    classes: str | None = None
    at: Point | None = None
    """Where the shapes' origin goes, for a group that moves about."""


Leaf: TypeAlias = Box | Polygon | Line | Text
Shape: TypeAlias = Leaf | Group


@dataclass(frozen=True, eq=False)
class Block:
    """Shapes that stay together on a page, in the order that they are painted.

    Its own `width` and `height` are scaled to the width of the sheet.
    """

    height: float
    shapes: Sequence[Shape] = ()
    width: float = SHEET_WIDTH
    starts_page: bool = False
    sets_units: bool = False
    """Whether an SVG's coordinates are those of this block."""

    @property
    def scale(self) -> float:
        return SHEET_WIDTH / self.width


def disc(
    center: Point, radius: float, fill: str, outline: str | None = None, thickness: float = 0
) -> Box:
    x, y = center.real - radius, center.imag - radius
    return Box(x, y, 2 * radius, 2 * radius, radius, fill, outline, thickness)


def height_of(blocks: Sequence[Block]) -> float:
    return sum(block.height * block.scale for block in blocks)


def flattened(shapes: Sequence[Shape], origin: Point = 0) -> Iterator[tuple[Point, Leaf]]:
    """Every shape that is not a group, with the point that its coordinates count from."""
    for shape in shapes:
        if isinstance(shape, Group):
            yield from flattened(shape.shapes, origin + (shape.at or 0))
        else:
            yield origin, shape


def text_of(blocks: Sequence[Block]) -> str:
    leaves = (shape for block in blocks for _, shape in flattened(block.shapes))
    return "".join(shape.text for shape in leaves if isinstance(shape, Text))


def stacked(blocks: Sequence[Block]) -> Iterator[tuple[float, Block]]:
    """Each block with the y of its top, on one long sheet."""
    top = SHEET_MARGIN
    for block in blocks:
        yield top, block
        top += block.height * block.scale


def sheet_size(blocks: Sequence[Block]) -> tuple[float, float]:
    return SHEET_WIDTH + 2 * SHEET_MARGIN, height_of(blocks) + 2 * SHEET_MARGIN


def mixed(color: str, other: str, share: float) -> str:
    """Interpolates from `color`, at a `share` of 0, to `other` at 1."""
    pairs = zip(bytes.fromhex(color[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()
