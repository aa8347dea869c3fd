"""The PNG back end. Pillow does not anti-alias shapes, so they are supersampled."""

from __future__ import annotations

import io
import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import uharfbuzz as hb
from PIL import Image, ImageDraw, ImageFont

from ladderlab._errors import LimitError
from ladderlab._render.drawing import scene
from ladderlab._render.drawing.fonts import Fonts
from ladderlab._render.drawing.scene import Block, Box, Leaf, Line, Point, Polygon, Text
from ladderlab._render.drawing.shaping import PlacedRun, typeset

MAX_PIXELS = 40_000_000

_NARROWEST, _WIDEST = 1400, 4000


def _fallback_font(bold: bool) -> bytes:
    font = ImageFont.load_default()
    if not isinstance(font, ImageFont.FreeTypeFont):
        raise ImportError("this Pillow was built without FreeType, so it has no default font")
    return font.font_bytes


def render(blocks: Sequence[Block], font: Path | None, face: str | None) -> bytes:
    width, height = scene.sheet_size(blocks)
    across = round(min(max(_NARROWEST, *(block.width * 1.2 for block in blocks)), _WIDEST))
    down = round(across * height / width)
    if across * down > MAX_PIXELS:
        raise LimitError(f"this is past the limit of {MAX_PIXELS:,} pixels for a PNG; write a PDF")
    enlarged = min(3, math.isqrt(MAX_PIXELS // (across * down)))
    image = Image.new("RGB", (across * enlarged, down * enlarged), scene.WHITE)
    canvas = ImageDraw.Draw(image)
    fonts = Fonts(_fallback_font, scene.text_of(blocks), font, face)
    scale = image.width / width
    for top, block in scene.stacked(blocks):
        corner, zoom = complex(scene.SHEET_MARGIN, top) * scale, scale * block.scale
        for origin, shape in scene.flattened(block.shapes):
            _Pen(canvas, fonts, corner + origin * zoom, zoom).draw(shape)
    output = io.BytesIO()
    image.reduce(enlarged).save(output, "PNG", compress_level=4)
    return output.getvalue()


class _Pen(NamedTuple):
    canvas: ImageDraw.ImageDraw
    fonts: Fonts
    origin: Point
    scale: float

    def draw(self, shape: Leaf) -> None:
        match shape:
            case Box(_, _, _, _, _, fill, outline, thickness):
                if outline:
                    self._box(shape, thickness / 2, outline)
                self._box(shape, -thickness / 2, fill)
            case Polygon(points, fill, outline, thickness):
                self.canvas.polygon(list(map(self._pixel, points)), fill)
                if outline:
                    self._stroke([*points, points[0]], outline, thickness)
            case Line(points, color, thickness, dashes):
                for piece in _dashed(points, *dashes) if dashes else [points]:
                    self._stroke(piece, color, thickness)
            case Text():
                for run in typeset(shape, self.fonts):
                    if isinstance(run, PlacedRun):
                        self._glyphs(run, shape.color)
                    else:
                        self.draw(run)

    def _glyphs(self, placed: PlacedRun, color: str) -> None:
        zoom = placed.size * self.scale / placed.face.units_per_em
        raster = hb.RasterDraw()
        for glyph, point in placed.glyphs():
            at = self.origin + point * self.scale
            raster.transform = (zoom * placed.narrowed, 0, 0, -zoom, at.real, at.imag)
            raster.draw_glyph(placed.face.font, glyph)
        if (drawn := raster.render()) and drawn.buffer:
            x, y, width, height, stride = drawn.extents
            mask = Image.frombytes("L", (width, height), drawn.buffer, "raw", "L", stride)
            self.canvas.bitmap((x, y), mask, color)

    def _pixel(self, point: Point) -> tuple[int, int]:
        placed = self.origin + point * self.scale
        return round(placed.real), round(placed.imag)

    def _box(self, box: Box, grown: float, color: str) -> None:
        corner = complex(box.x, box.y) - grown * (1 + 1j)
        extent = complex(max(box.width + 2 * grown, 0), max(box.height + 2 * grown, 0))
        bounds = (*self._pixel(corner), *self._pixel(corner + extent))
        if 2 * box.radius == box.width == box.height:
            self.canvas.ellipse(bounds, color)
        else:
            shortest = min(bounds[2] - bounds[0], bounds[3] - bounds[1])
            radius = min(int((box.radius + grown) * self.scale), shortest // 2 - 1)
            self.canvas.rounded_rectangle(bounds, max(radius, 0), color)

    def _stroke(self, points: Sequence[Point], color: str, thickness: float) -> None:
        pixels, width = list(map(self._pixel, points)), max(1, round(thickness * self.scale))
        self.canvas.line(pixels, color, width)
        reach = (width - 1) / 2
        for x, y in pixels:
            self.canvas.ellipse((x - reach, y - reach, x + reach, y + reach), color)


def _dashed(points: Sequence[Point], dash: float, gap: float) -> Iterator[list[Point]]:
    piece, inked, left = [points[0]], True, dash
    for here, there in pairwise(points):
        while abs(there - here) > left:
            here += (there - here) * left / abs(there - here)
            if inked:
                yield [*piece, here]
            piece, inked, left = [here], not inked, gap if inked else dash
        left -= abs(there - here)
        piece.append(there)
    if inked:
        yield piece
