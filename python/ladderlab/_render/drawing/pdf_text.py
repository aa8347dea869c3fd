"""Shaped text on a PDF page, in a form that can be searched and copied.

reportlab embeds only TrueType outlines, and knows a glyph only by its character. Text that needs
more (joined, reordered or right-to-left letters, or CFF outlines) is drawn as shapes, under
invisible text that says the same.
"""

from __future__ import annotations

import functools
import hashlib
import io
import unicodedata
from pathlib import Path
from typing import Any, Final, Literal

import reportlab
import uharfbuzz as hb
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from ladderlab._errors import FileFormatError
from ladderlab._render.drawing.fonts import Face
from ladderlab._render.drawing.shaping import PlacedRun, Run

_FILLED: Final = 0
_INVISIBLE: Final = 3
_NONZERO_WINDING = 1
# Past this code point, reportlab writes a table from which the text cannot be copied back.
_LAST_SEARCHABLE = "\uffff"


def fallback_font(bold: bool) -> bytes:
    path = Path(reportlab.__file__).parent / "fonts" / ("VeraBd.ttf" if bold else "Vera.ttf")
    if not path.exists():
        raise FileFormatError(f"{path}: reportlab's own font is missing; install it again")
    return path.read_bytes()


class TextWriter:
    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self._glyph_forms: dict[tuple[Face, int], str] = {}
        self._font_name = functools.cache(_font_name)

    def write(self, placed: PlacedRun, color: str) -> None:
        run, face = placed.run, placed.face
        self._canvas.setFillColor(color)
        if _is_unshaped(run, face) and (font := self._font_name(face)):
            self._write(placed, run.text, font, placed.narrowed, _FILLED)
        else:
            self._draw_outlines(placed)
            self._write_invisibly(placed)

    def finish(self) -> None:
        """Defines each glyph that was drawn as a shape. Call it after the last page."""
        for (face, glyph), name in self._glyph_forms.items():
            reach = 8 * face.units_per_em
            self._canvas.beginForm(name, -reach, -reach, reach, reach)
            path = self._canvas.beginPath()
            path.moveTo(0, 0)
            face.font.draw_glyph(glyph, _path_drawing(), path)
            self._canvas.drawPath(path, stroke=0, fill=1, fillMode=_NONZERO_WINDING)
            self._canvas.endForm()

    def _draw_outlines(self, placed: PlacedRun) -> None:
        face = placed.face
        scale = placed.size / face.units_per_em
        for glyph, at in placed.glyphs():
            name = self._glyph_forms.setdefault((face, glyph), f"glyph{len(self._glyph_forms)}")
            self._canvas.saveState()
            self._canvas.transform(scale * placed.narrowed, 0, 0, scale, at.real, -at.imag)
            self._canvas.doForm(name)
            self._canvas.restoreState()

    def _write_invisibly(self, placed: PlacedRun) -> None:
        run = placed.run
        chars = [c for c in run.text if c <= _LAST_SEARCHABLE and c not in "\u200e\u200f"]
        # A PDF holds text from left to right, and its readers put that back in reading order.
        said = "".join(reversed(chars) if run.right_to_left else chars)
        font = _blank_font()
        for char in said:
            font.face.charToGlyph.setdefault(ord(char), font.face.charToGlyph[ord(" ")])
            font.face.charWidths.setdefault(ord(char), 0 if unicodedata.combining(char) else 500)
        stretch = placed.narrowed * run.width / (font.stringWidth(said, 1) or 1)
        self._write(placed, said, font.fontName, stretch, _INVISIBLE)

    def _write(
        self, placed: PlacedRun, said: str, font: str, stretch: float, mode: Literal[0, 3]
    ) -> None:
        text = self._canvas.beginText(placed.origin.real, -placed.origin.imag)
        text.setTextRenderMode(mode)
        text.setFont(font, placed.size)
        text.setHorizScale(100 * stretch)
        text.textOut(said)
        self._canvas.saveState()
        self._canvas.drawText(text)
        self._canvas.restoreState()


def _is_unshaped(run: Run, face: Face) -> bool:
    """Whether the run is just each character's own glyph, one after another."""
    if run.right_to_left or max(run.text) > _LAST_SEARCHABLE:
        return False
    plain, x = [], 0
    for char in run.text:
        glyph = face.font.get_nominal_glyph(ord(char)) or 0
        plain.append((glyph, complex(x) / face.units_per_em))
        x += face.font.get_glyph_h_advance(glyph)
    return plain == run.glyphs


def _font_name(face: Face) -> str | None:
    """The name under which reportlab has the font, or `None` if it cannot embed it."""
    return _embedded_font(face.blob.data, face.index) if "glyf" in face.tables else None


@functools.cache
def _embedded_font(content: bytes, index: int) -> str | None:
    try:
        return str(_register(content, index, hashlib.sha256(content).hexdigest()[:16]).fontName)
    except Exception:  # An unusual font can fail anywhere in reportlab's parser.
        return None


@functools.cache
def _blank_font() -> Any:
    """A private copy of the fallback font, to which any character can be added as a blank."""
    return _register(fallback_font(bold=False), 0, "blank")


def _register(content: bytes, index: int, tag: str) -> Any:
    font: Any = TTFont(f"ladderlab-{tag}-{index}", io.BytesIO(content), subfontIndex=index)
    # For as long as the process lives, reportlab takes fonts of one face name to be the same.
    font.face.name += f"-{tag}-{index}".encode()
    pdfmetrics.registerFont(font)
    return font


@functools.cache
def _path_drawing() -> hb.DrawFuncs:
    """Callbacks by which HarfBuzz draws on a reportlab path. It makes all curves cubic."""
    drawing = hb.DrawFuncs()
    drawing.set_move_to_func(lambda x, y, path: path.moveTo(x, y))
    drawing.set_line_to_func(lambda x, y, path: path.lineTo(x, y))
    drawing.set_cubic_to_func(lambda *points: points[-1].curveTo(*points[:-1]))
    drawing.set_close_path_func(lambda path: path.close())
    return drawing
