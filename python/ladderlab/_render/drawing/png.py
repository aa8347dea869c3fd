"""The PNG back end. Pillow draws hard edges, so it draws large and the picture is reduced."""

from __future__ import annotations

import functools
import io
import math
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from ladderlab._errors import LimitError
from ladderlab._render.drawing import scene
from ladderlab._render.drawing.fonts import Run, Typesetter
from ladderlab._render.drawing.scene import Block, Box, Line, Point, Polygon, Shape, Text

MAX_PIXELS = 40_000_000

_NARROWEST, _WIDEST = 1400, 4000
_PROBE_SIZE = 64


class _Face:
    def __init__(self, font: ImageFont.FreeTypeFont) -> None:
        self.sized: Callable[[float], ImageFont.FreeTypeFont] = functools.cache(
            lambda size: font.font_variant(size=size)
        )
        self._font = font
        self._missing = self._look_of("\uffff")

    def _look_of(self, char: str) -> bytes:
        image = Image.new("L", (2 * _PROBE_SIZE, 2 * _PROBE_SIZE))
        ImageDraw.Draw(image).text((0, 0), char, 255, self._font)
        return image.tobytes()

    def has(self, char: str) -> bool:
        # Pillow does not show a font's table of characters; one that it lacks looks like U+FFFF.
        return char == " " or self._look_of(char) != self._missing

    def ems(self, text: str) -> float:
        return self._font.getlength(text) / _PROBE_SIZE


def _open_face(path: Path) -> _Face | None:
    try:
        return _Face(ImageFont.truetype(str(path), _PROBE_SIZE))
    except OSError:
        return None


def _spare_face(bold: bool) -> _Face:
    font = ImageFont.load_default(_PROBE_SIZE)
    if not isinstance(font, ImageFont.FreeTypeFont):
        raise ImportError("this Pillow was built without FreeType, which text needs")
    return _Face(font)


def render(blocks: Sequence[Block], font: Path | None) -> bytes:
    width, height = scene.sheet_size(blocks)
    across = round(min(max(_NARROWEST, *(block.width * 1.2 for block in blocks)), _WIDEST))
    down = round(across * height / width)
    if across * down > MAX_PIXELS:
        raise LimitError(f"this is past the limit of {MAX_PIXELS:,} pixels for a PNG; write a PDF")
    enlarged = min(3, math.isqrt(MAX_PIXELS // (across * down)))
    image = Image.new("RGB", (across * enlarged, down * enlarged), scene.WHITE)
    typesetter = Typesetter(_open_face, _spare_face, font)
    scale = image.width / width
    for top, block in scene.stacked(blocks):
        pen = _Pen(image, typesetter, complex(scene.SHEET_MARGIN, top) * scale, scale * block.scale)
        for shape in block.shapes:
            pen.draw(shape)
    output = io.BytesIO()
    image.reduce(enlarged).save(output, "PNG", compress_level=4)
    return output.getvalue()


class _Pen:
    def __init__(
        self, image: Image.Image, typesetter: Typesetter[_Face], origin: Point, scale: float
    ) -> None:
        self.canvas = ImageDraw.Draw(image)
        self.typesetter, self.origin, self.scale = typesetter, origin, scale

    def draw(self, shape: Shape) -> None:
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
                for run in self.typesetter.set(shape):
                    if isinstance(run, Run):
                        font = run.face.sized(max(1, int(run.size * self.scale)))
                        at = self._pixel(complex(run.x, shape.y))
                        self.canvas.text(at, run.text, shape.color, font, anchor="ls")
                    else:
                        self.draw(run)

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
