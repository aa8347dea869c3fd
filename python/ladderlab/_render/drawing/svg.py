"""The SVG back end. Text stays text, set by the viewer, so every script works."""

from __future__ import annotations

from collections.abc import Sequence
from html import escape

from ladderlab._render.drawing import scene
from ladderlab._render.drawing.scene import Block, Box, Line, Polygon, Shape, Text

_PIXELS_PER_UNIT = 1.25


def render(blocks: Sequence[Block], title: str) -> str:
    width, height = scene.sheet_size(blocks)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:.0f} {height:.0f}"'
        f' width="{width * _PIXELS_PER_UNIT:.0f}" height="{height * _PIXELS_PER_UNIT:.0f}"'
        ' role="img" font-family="Verdana, \'DejaVu Sans\', sans-serif"'
        ' stroke-linecap="round" stroke-linejoin="round">',
        f"<title>{escape(title, quote=False)}</title>",
        _element(Box(0, 0, width, height, 0, scene.WHITE)),
    ]
    for top, block in scene.stacked(blocks):
        place = f"translate({scene.SHEET_MARGIN:g} {top:.1f}) scale({block.scale:.5g})"
        parts += [f'<g transform="{place}">', *map(_element, block.shapes), "</g>"]
    return "\n".join([*parts, "</svg>\n"])


def _element(shape: Shape) -> str:
    match shape:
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
        case Text(text, x, y, size, color, bold, anchor):
            style = _attributes(
                font_size=size,
                fill=color,
                font_weight="bold" if bold else None,
                text_anchor=None if anchor == "start" else anchor,
            )
            return f"<text{_attributes(x=x, y=y)}{style}>{escape(text, quote=False)}</text>"


def _attributes(**values: str | float | None) -> str:
    return "".join(
        f' {name.replace("_", "-")}="{value if isinstance(value, str) else _number(value)}"'
        for name, value in values.items()
        if value is not None
    )


def _points(points: Sequence[scene.Point]) -> str:
    return " ".join(f"{_number(point.real)},{_number(point.imag)}" for point in points)


def _number(value: float) -> str:
    return f"{round(value, 1) + 0:g}"
