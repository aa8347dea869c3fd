"""The PDF back end: blocks flow down pages, and the fonts go into the file."""

from __future__ import annotations

import io
import os
import threading
from collections.abc import Iterator, Sequence
from pathlib import Path

from reportlab.pdfgen.canvas import Canvas

from ladderlab._render.drawing import scene
from ladderlab._render.drawing.fonts import Fonts
from ladderlab._render.drawing.page import MARGIN_POINTS, Page
from ladderlab._render.drawing.pdf_text import TextWriter, fallback_font
from ladderlab._render.drawing.scene import Block, Box, Leaf, Line, Point, Polygon, Text
from ladderlab._render.drawing.shaping import PlacedRun, typeset

_ROUND = 1
_SHAPES_IN_A_STREAM = 5000

# reportlab shares its fonts between documents, and they are not safe to use from two threads.
_font_lock = threading.Lock()


def _renew_lock() -> None:
    global _font_lock
    _font_lock = threading.Lock()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_renew_lock)


def render(
    sections: Sequence[tuple[Sequence[Block], Page]],
    title: str,
    font: Path | None,
    face: str | None,
) -> bytes:
    output = io.BytesIO()
    text = "".join(scene.text_of(blocks) for blocks, _ in sections)
    pages = [(page, placed) for blocks, page in sections for placed in _pages(blocks, page.room)]
    with _font_lock:
        canvas = Canvas(output, invariant=True)
        canvas.setTitle(title)
        canvas.setCreator("ladderlab")
        pen = _Pen(canvas, Fonts(fallback_font, text, font, face))
        for page, placed in pages:
            canvas.setPageSize(page)
            canvas.setLineCap(_ROUND)
            canvas.setLineJoin(_ROUND)
            for number, (top, block) in enumerate(placed):
                canvas.saveState()
                canvas.translate(MARGIN_POINTS, page.height - MARGIN_POINTS - top * page.scale)
                canvas.scale(page.scale * block.scale, page.scale * block.scale)
                pen.draw_block(block, f"{canvas.getPageNumber()}-{number}")
                canvas.restoreState()
            canvas.showPage()
        pen.writer.finish()
        canvas.save()
    return output.getvalue()


def _pages(blocks: Sequence[Block], room: float) -> Iterator[list[tuple[float, Block]]]:
    page: list[tuple[float, Block]] = []
    top = 0.0
    for block in blocks:
        if page and (block.starts_page or top + block.height * block.scale > room + 1e-6):
            yield page
            page, top = [], 0.0
        if block.shapes or page:
            page.append((top, block))
            top += block.height * block.scale
    if page:
        yield page


class _Pen:
    """Negates every y, since on a page it runs up."""

    def __init__(self, canvas: Canvas, fonts: Fonts) -> None:
        self.canvas, self.fonts, self.writer = canvas, fonts, TextWriter(canvas)

    def draw_block(self, block: Block, label: str) -> None:
        """A huge block is split into forms, since Ctrl-C waits while a stream is compressed."""
        shapes = list(scene.flattened(block.shapes))
        in_forms = len(shapes) > _SHAPES_IN_A_STREAM
        reach = 2**20
        for first in range(0, len(shapes), _SHAPES_IN_A_STREAM):
            name = f"shapes{label}-{first}"
            if in_forms:
                self.canvas.beginForm(name, -reach, -reach, reach, reach)
            for origin, shape in shapes[first : first + _SHAPES_IN_A_STREAM]:
                if origin:
                    self.canvas.saveState()
                    self.canvas.translate(origin.real, -origin.imag)
                self._draw(shape)
                if origin:
                    self.canvas.restoreState()
            if in_forms:
                self.canvas.endForm()
                self.canvas.doForm(name)

    def _draw(self, shape: Leaf) -> None:
        canvas = self.canvas
        match shape:
            case Box(x, y, width, height, radius, fill, outline, thickness):
                _paint(canvas, fill, outline, thickness)
                if 2 * radius == width == height:
                    canvas.circle(x + radius, -y - radius, radius, stroke=bool(outline), fill=1)
                else:
                    canvas.roundRect(x, -y - height, width, height, radius, bool(outline), fill=1)
            case Polygon(points, fill, outline, thickness):
                _paint(canvas, fill, outline, thickness)
                _trace(canvas, points, closed=True, stroke=bool(outline))
            case Line(points, color, thickness, dashes):
                _paint(canvas, color, color, thickness, dashes or ())
                _trace(canvas, points, closed=False, stroke=True)
            case Text():
                for piece in typeset(shape, self.fonts):
                    if isinstance(piece, PlacedRun):
                        self.writer.write(piece, shape.color)
                    else:
                        self._draw(piece)


def _paint(
    canvas: Canvas, fill: str, outline: str | None, thickness: float, dashes: Sequence[float] = ()
) -> None:
    canvas.setFillColor(fill)
    if outline:
        canvas.setStrokeColor(outline)
        canvas.setLineWidth(thickness)
        canvas.setDash(list(dashes))


def _trace(canvas: Canvas, points: Sequence[Point], *, closed: bool, stroke: bool) -> None:
    path = canvas.beginPath()
    path.moveTo(points[0].real, -points[0].imag)
    for point in points[1:]:
        path.lineTo(point.real, -point.imag)
    if closed:
        path.close()
    canvas.drawPath(path, stroke=stroke, fill=closed, fillMode=1)
