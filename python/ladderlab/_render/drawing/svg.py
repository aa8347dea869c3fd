"""The SVG back end. The viewer shapes the text, so every script works."""

from __future__ import annotations

import functools
import json
import re
import weakref
from collections.abc import Sequence
from html import escape

from ladderlab._render.drawing import cjk, scene
from ladderlab._render.drawing.lettering import is_right_to_left
from ladderlab._render.drawing.scene import Block, Box, Group, Line, Polygon, Shape, Text

_PIXELS_PER_UNIT = 1.25
_MIRRORED_ANCHORS = {"start": "end", "middle": "middle", "end": "start"}

# The markup of each block. A board's blocks are cached, so only counters are written again.
_written: weakref.WeakKeyDictionary[Block, tuple[str, str]] = weakref.WeakKeyDictionary()


def render(blocks: Sequence[Block], title: str, font_face: str | None = None) -> str:
    width, height = scene.sheet_size(blocks)
    placed = list(scene.stacked(blocks))
    origin, unit = next(
        ((top, block.scale) for top, block in placed if block.sets_units), (scene.SHEET_MARGIN, 1)
    )
    x, y, across, down = (
        _number(length / unit) for length in (-scene.SHEET_MARGIN, -origin, width, height)
    )
    parts, east_asian = [], ""
    for top, block in placed:
        if (written := _written.get(block)) is None:
            content = _elements(block.shapes)
            letters = "" if content.isascii() else "".join(cjk.LETTERS.findall(content))
            written = _written[block] = content, letters
        place = f"translate(0 {(top - origin) / unit:.1f}) scale({block.scale / unit:.5g})"
        is_in_place = (top, block.scale) == (origin, unit)
        parts += ["<g>" if is_in_place else f'<g transform="{place}">', written[0], "</g>"]
        east_asian += written[1]
    own = "" if font_face is None else escape(json.dumps(font_face, ensure_ascii=False)) + ", "
    head = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{x} {y} {across} {down}"'
        f' width="{width * _PIXELS_PER_UNIT:.0f}" height="{height * _PIXELS_PER_UNIT:.0f}"'
        f' role="img" font-family="{own}Verdana, \'DejaVu Sans\', sans-serif"'
        f' stroke-linecap="round" stroke-linejoin="round"{_language(east_asian)}>',
        f"<title>{escape(title, quote=False)}</title>",
        f'<rect x="{x}" y="{y}" width="{across}" height="{down}" fill="{scene.WHITE}"/>',
    ]
    svg = "\n".join([*head, *parts, "</svg>\n"])
    # With xml:lang, a viewer would override the glyph forms of the font that was asked for.
    return re.sub(r'(<[^<>]*) xml:lang="[^"]*"', r"\1", svg) if own else svg


def _language(text: str, rare: float = 0.5) -> str:
    """An attribute by which the viewer picks the forms of Han characters, if the text shows it."""
    if text.isascii() or not cjk.LETTERS.search(text):
        return ""
    first, *others = cjk.languages(text, rare)
    return "" if others else f' xml:lang="{first}"'


def _elements(shapes: Sequence[Shape]) -> str:
    return "\n".join(map(_element, shapes))


_moving_elements = functools.lru_cache(maxsize=256)(_elements)


def _element(shape: Shape) -> str:
    match shape:
        case Group(shapes, name, classes, at):
            names = (f' id="{name}"' if name else "") + (f' class="{classes}"' if classes else "")
            if at is None:
                return f"<g{names}>{_elements(shapes)}</g>"
            place = f"translate({_number(at.real)} {_number(at.imag)})"
            return f'<g{names} transform="{place}">{_moving_elements(shapes)}</g>'
        case Box(x, y, width, height, radius, fill, outline, thickness):
            paint = _attributes(fill=fill, stroke=outline, stroke_width=thickness or None)
            return f"<rect{_attributes(x=x, y=y, width=width, height=height, rx=radius)}{paint}/>"
        case Polygon(points, fill, outline, thickness):
            paint = _attributes(fill=fill, stroke=outline, stroke_width=thickness or None)
            return f'<polygon points="{_points(points)}"{paint}/>'
        case Line(points, color, thickness, dashes):
            pattern = dashes and " ".join(map(_number, dashes))
            paint = _attributes(stroke=color, stroke_width=thickness, stroke_dasharray=pattern)
            return f'<polyline points="{_points(points)}" fill="none"{paint}/>'
        case Text(text, x, y, size, color, bold, anchor, _, narrowed):
            leftward = is_right_to_left(text)
            side = _MIRRORED_ANCHORS[anchor] if leftward else anchor
            style = f' font-size="{_number(size)}" fill="{color}"' + ' font-weight="bold"' * bold
            style += f' text-anchor="{side}"' * (side != "start") + ' direction="rtl"' * leftward
            style += _language(text, rare=1)  # An ambiguous line inherits the root's language.
            if narrowed != 1:
                style += f' transform="matrix({narrowed:.3f} 0 0 1 {x * (1 - narrowed):.1f} 0)"'
            return f'<text x="{_number(x)}" y="{_number(y)}"{style}>{escape(text, False)}</text>'


def _attributes(**values: str | float | None) -> str:
    return "".join(
        f' {name.replace("_", "-")}="{value if isinstance(value, str) else _number(value)}"'
        for name, value in values.items()
        if value is not None
    )


def _points(points: Sequence[scene.Point]) -> str:
    return " ".join(f"{_number(point.real)},{_number(point.imag)}" for point in points)


@functools.lru_cache(maxsize=4096)
def _number(value: float) -> str:
    return f"{round(value, 1) + 0:g}"
