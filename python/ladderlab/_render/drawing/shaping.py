"""Text to placed glyphs, for PDF and PNG: python-bidi orders it and HarfBuzz shapes it."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

import bidi
import uharfbuzz as hb

from ladderlab._arguments import short_repr
from ladderlab._errors import LadderlabError
from ladderlab._render.drawing import lettering
from ladderlab._render.drawing.fonts import Face, Fonts
from ladderlab._render.drawing.scene import Point, Polygon, Text

# Our own arrows are drawn as shapes where no font has them. These are their corners, in ems.
_ARROWS = {
    "▲": (0.05 + 0j, 0.75 + 0j, 0.4 - 0.72j),
    "▼": (0.05 - 0.72j, 0.75 - 0.72j, 0.4 + 0j),
    "→": (-0.35j, 0.5 - 0.35j, 0.5 - 0.5j, 0.8 - 0.3j, 0.5 - 0.1j, 0.5 - 0.25j, -0.25j),
}
_ARROW_EMS = 0.8
# A child who is learning one of these alphabets should see "fi" as two letters.
_NO_LIGATURES = ("", "LATIN", "GREEK", "CYRILLIC")
_TAG = "[\U000e0020-\U000e007f]"
_TO_TAGS = {code: 0xE0000 + code for code in b"<0123456789>"}
_FROM_TAGS = {tag: code for code, tag in _TO_TAGS.items()}


class Run(NamedTuple):
    """Text of one font, script and direction. Lengths are in ems, and y runs down."""

    text: str
    face: Face | None
    """`None` for arrows that no font has."""
    right_to_left: bool
    glyphs: list[tuple[int, Point]]
    width: float


class PlacedRun(NamedTuple):
    run: Run
    face: Face
    origin: Point
    """The left end of the baseline."""
    size: float
    narrowed: float

    def glyphs(self) -> Iterator[tuple[int, Point]]:
        for glyph, at in self.run.glyphs:
            yield glyph, self.origin + complex(at.real * self.narrowed, at.imag) * self.size


def typeset(text: Text, fonts: Fonts) -> Iterator[PlacedRun | Polygon]:
    """The runs of a line from left to right, made smaller if a wide font would overrun its room."""
    runs = _visual_runs(text, fonts)
    ems = sum(run.width for run in runs) * text.narrowed
    room = text.room or lettering.width_of(text.text, text.size, text.bold)
    size = min(text.size, room / (ems or 1))
    x = text.x - ems * size * {"start": 0, "middle": 0.5, "end": 1}[text.anchor]
    for run in runs:
        if run.face:
            yield PlacedRun(run, run.face, complex(x, text.y), size, text.narrowed)
        else:
            for index, char in enumerate(run.text):
                origin = complex(x + index * _ARROW_EMS * size, text.y)
                yield Polygon([origin + at * size for at in _ARROWS[char]], text.color)
        x += run.width * size * text.narrowed


def _visual_runs(text: Text, fonts: Fonts) -> list[Run]:
    styles = list(_faces_and_scripts(text, fonts))

    def run_key(placed: tuple[int, tuple[int, bool]]) -> tuple[Face | None, str, bool, int]:
        """Equal for characters of one style that are neighbours both as shown and as stored."""
        shown, (stored, leftward) = placed
        return *styles[stored], leftward, shown + stored if leftward else shown - stored

    runs = []
    for (face, script, leftward, _), run in groupby(enumerate(_visual_order(text.text)), run_key):
        chars = "".join(text.text[at] for at in sorted(at for _, (at, _) in run))
        runs.append(_shaped(chars, face, script, right_to_left=leftward))
    return runs


def _visual_order(line: str) -> list[tuple[int, bool]]:
    """From left to right, each character's index in the line and whether it runs right to left.

    python-bidi returns only the reordered text. So each character is followed by `<its index>` in
    Unicode tag characters, which the algorithm ignores but moves, and reverses, along with it.
    """
    if line.isascii():
        return [(at, False) for at in range(len(line))]
    untagged = re.sub(_TAG, "\u2060", line)
    tagged = "".join(char + f"<{at}>".translate(_TO_TAGS) for at, char in enumerate(untagged))
    # Without a closing direction mark, the last tags would count as trailing space.
    tagged += "\u200f" if bidi.get_base_level(line) else "\u200e"
    indices = "".join(re.findall(_TAG, bidi.get_display(tagged))).translate(_FROM_TAGS)
    return [
        (int(digits), False) if opening == "<" else (int(digits[::-1]), True)
        for opening, digits in re.findall(r"([<>])(\d+)[<>]", indices)
    ]


def _faces_and_scripts(text: Text, fonts: Fonts) -> Iterator[tuple[Face | None, str]]:
    """One for each character. Spaces and punctuation keep the font before them if they can."""
    face, script, language = None, "", fonts.language_of(text.text)
    for cluster in _drawable_clusters(text, fonts):
        visible = "".join(filter(_needs_glyph, cluster))
        own_script = lettering.script_of(cluster[0])
        script = own_script or script
        if own_script or not (face and face.has(visible)):
            face = fonts.face_for(visible, script, text.bold, language)
        if face is None and visible not in _ARROWS:
            raise LadderlabError(f"cannot print {short_repr(text.text)}: {_advice(visible, fonts)}")
        yield from [(face, script)] * len(cluster)


def _advice(chars: str, fonts: Fonts) -> str:
    """Why no font will print the characters, and what to do."""
    codes = " ".join(f"U+{ord(char):04X}" for char in chars[:4])
    if "\U0001f000" <= chars[0] <= "\U0001faff" or fonts.has_in_color(chars):
        cause = "a colour emoji, which a PDF or PNG cannot show; leave it out, give a"
        cause += " black-and-white emoji font such as Noto Emoji"
    else:
        cause = "in no font on this machine; install one such as Noto Sans, give a font file that"
        cause += " has it"
    advice = "or write an .svg file and print it from a browser"
    return f"{short_repr(chars)} ({codes}) is {cause}, {advice}"


def _drawable_clusters(text: Text, fonts: Fonts) -> Iterator[str]:
    """Splits a letter from its combining marks only if no one font has them all."""
    for cluster in lettering.clusters(text.text):
        visible = "".join(filter(_needs_glyph, cluster)) if len(cluster) > 1 else ""
        if len(visible) > 1 and not fonts.face_for(visible, "", text.bold):
            yield from cluster
        else:
            yield cluster


def _needs_glyph(char: str) -> bool:
    return unicodedata.category(char) != "Cf" and "VARIATION SELECTOR-" not in unicodedata.name(
        char, ""
    )


def _shaped(text: str, face: Face | None, script: str, *, right_to_left: bool) -> Run:
    if face is None:
        arrows = "".join(filter(_needs_glyph, text))
        return Run(arrows, None, right_to_left, [], _ARROW_EMS * len(arrows))
    buffer = hb.Buffer()
    buffer.add_str(text)
    buffer.direction = "rtl" if right_to_left else "ltr"
    if script == "CJK":
        buffer.language = "und"  # The face decides the forms, not the machine's locale.
    buffer.guess_segment_properties()
    features = {"liga": False, "kern": False} if script in _NO_LIGATURES else {}
    hb.shape(face.font, buffer, features)
    glyphs, x = [], 0
    for glyph, place in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
        at = complex(x + place.x_offset, -place.y_offset)
        glyphs.append((glyph.codepoint, at / face.units_per_em))
        x += place.x_advance
    return Run(text, face, right_to_left, glyphs, x / face.units_per_em)
