"""The PDF back end: blocks flow down pages, and the fonts go into the file."""

from __future__ import annotations

import hashlib
import io
import os
import threading
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import cast

import reportlab
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from ladderlab._errors import FileFormatError
from ladderlab._render.drawing.fonts import Run, Typesetter
from ladderlab._render.drawing.scene import (
    SHEET_WIDTH,
    Block,
    Box,
    Line,
    Point,
    Polygon,
    Shape,
    Text,
)

_MARGIN = 30.0
_ROUND = 1
_SHAPES_IN_A_STREAM = 5000

# reportlab shares its fonts between documents, and they are not safe to use from two threads.
_font_lock = threading.Lock()


def _renew_lock() -> None:
    global _font_lock
    _font_lock = threading.Lock()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_renew_lock)


class _Face:
    def __init__(self, path: Path) -> None:
        self.name = "ladderlab-" + hashlib.sha256(bytes(path.resolve())).hexdigest()[:16]
        if self.name not in pdfmetrics.getRegisteredFontNames():
            pdfmetrics.registerFont(TTFont(self.name, str(path)))
        self._font = cast("TTFont", pdfmetrics.getFont(self.name))

    def has(self, char: str) -> bool:
        # Past 16 bits, reportlab writes a table from which the text cannot be copied back.
        return ord(char) <= 0xFFFF and bool(self._font.face.charToGlyph.get(ord(char)))

    def ems(self, text: str) -> float:
        return pdfmetrics.stringWidth(text, self.name, 1)


def _open_face(path: Path) -> _Face | None:
    try:
        return _Face(path)
    except Exception:  # A damaged font can fail anywhere in reportlab's parser.
        return None


def _spare_face(bold: bool) -> _Face:
    path = Path(reportlab.__file__).parent / "fonts" / ("VeraBd.ttf" if bold else "Vera.ttf")
    if face := _open_face(path):
        return face
    raise FileFormatError(f"{path}: reportlab's own font is missing; give a font file")


def render(
    blocks: Sequence[Block], title: str, paper: tuple[float, float], font: Path | None
) -> bytes:
    height = sum(block.height * block.scale for block in blocks)
    is_wide = height < SHEET_WIDTH / 1.5 and any(block.width > SHEET_WIDTH for block in blocks)
    page_width, page_height = paper[::-1] if is_wide else paper
    scale = (page_width - 2 * _MARGIN) / SHEET_WIDTH
    output = io.BytesIO()
    with _font_lock:
        typesetter = Typesetter(_open_face, _spare_face, font)
        canvas = Canvas(output, (page_width, page_height), invariant=True)
        canvas.setTitle(title)
        canvas.setCreator("ladderlab")
        for page in _pages(blocks, (page_height - 2 * _MARGIN) / scale):
            canvas.setLineCap(_ROUND)
            canvas.setLineJoin(_ROUND)
            for number, (top, block) in enumerate(page):
                canvas.saveState()
                canvas.translate(_MARGIN, page_height - _MARGIN - top * scale)
                canvas.scale(scale * block.scale, scale * block.scale)
                _draw_block(canvas, typesetter, block, f"{canvas.getPageNumber()}-{number}")
                canvas.restoreState()
            canvas.showPage()
        canvas.save()
    return output.getvalue()


def _pages(blocks: Sequence[Block], room: float) -> Iterator[list[tuple[float, Block]]]:
    page: list[tuple[float, Block]] = []
    top = 0.0
    for block in blocks:
        if page and (block.starts_page or top + block.height * block.scale > room):
            yield page
            page, top = [], 0.0
        if block.shapes or page:
            page.append((top, block))
            top += block.height * block.scale
    if page:
        yield page


def _draw_block(canvas: Canvas, typesetter: Typesetter[_Face], block: Block, label: str) -> None:
    """A huge block goes in as several forms, since Ctrl-C waits while a stream is compressed."""
    in_forms = len(block.shapes) > _SHAPES_IN_A_STREAM
    reach = int(2 * max(block.width, block.height))
    for first in range(0, len(block.shapes), _SHAPES_IN_A_STREAM):
        name = f"shapes{label}-{first}"
        if in_forms:
            canvas.beginForm(name, -reach, -reach, reach, reach)
        for shape in block.shapes[first : first + _SHAPES_IN_A_STREAM]:
            _draw(canvas, typesetter, shape)
        if in_forms:
            canvas.endForm()
            canvas.doForm(name)


def _draw(canvas: Canvas, typesetter: Typesetter[_Face], shape: Shape) -> None:
    """y is negated throughout, since on a page it runs up."""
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
            for run in typesetter.set(shape):
                if isinstance(run, Run):
                    canvas.setFillColor(shape.color)
                    canvas.setFont(run.face.name, run.size)
                    canvas.drawString(run.x, -shape.y, run.text)
                else:
                    _draw(canvas, typesetter, run)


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
