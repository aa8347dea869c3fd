"""Choosing fonts for PDF and PNG, and refusing text that they would print wrongly."""

from __future__ import annotations

import functools
import os
import unicodedata
from collections.abc import Callable, Iterator
from itertools import groupby
from pathlib import Path
from typing import Generic, NamedTuple, Protocol, TypeVar

from ladderlab._arguments import short_repr
from ladderlab._errors import FileFormatError, LadderlabError
from ladderlab._render.drawing.lettering import runs_leftward, width_of
from ladderlab._render.drawing.scene import Polygon, Text

# Each is the file of a regular face and of its bold, best first. The last few are for CJK.
_FAMILIES = (
    ("dejavusans.ttf", "dejavusans-bold.ttf"),
    ("verdana.ttf", "verdana bold.ttf", "verdanab.ttf"),
    ("arial.ttf", "arial bold.ttf", "arialbd.ttf"),
    ("notosans-regular.ttf", "notosans-bold.ttf"),
    ("liberationsans-regular.ttf", "liberationsans-bold.ttf"),
    ("arial unicode.ttf",),
    ("msyh.ttc", "msyhbd.ttc"),
    ("msgothic.ttc",),
    ("malgun.ttf", "malgunbd.ttf"),
    ("notosanscjk-regular.ttc", "notosanscjk-bold.ttc"),
    ("wqy-microhei.ttc",),
    ("wqy-zenhei.ttc",),
    ("droidsansfallbackfull.ttf",),
)
_FOLDERS = (
    "/usr/share/fonts",
    "/usr/local/share/fonts",
    "~/.local/share/fonts",
    "/System/Library/Fonts",
    "/Library/Fonts",
    "~/Library/Fonts",
    "$WINDIR/Fonts",
)
# Our own arrows are drawn as shapes where no font has them: corners, in ems.
_ARROWS = {
    "▲": (0.05 + 0j, 0.75 + 0j, 0.4 - 0.72j),
    "▼": (0.05 - 0.72j, 0.75 - 0.72j, 0.4 + 0j),
    "→": (-0.35j, 0.5 - 0.35j, 0.5 - 0.5j, 0.8 - 0.3j, 0.5 - 0.1j, 0.5 - 0.25j, -0.25j),
}
_ARROW_EMS = 0.8


class Face(Protocol):
    def has(self, char: str) -> bool: ...

    def ems(self, text: str) -> float: ...


F = TypeVar("F", bound=Face)


class Run(NamedTuple, Generic[F]):
    """Text in one face, from its left end."""

    text: str
    face: F
    x: float
    size: float


class Typesetter(Generic[F]):
    """Sets each character in the first face that has it: the user's, the system's, a spare."""

    def __init__(
        self, open_face: Callable[[Path], F | None], spare: Callable[[bool], F], font: Path | None
    ) -> None:
        self._open, self._spare = functools.cache(open_face), functools.cache(spare)
        self._face_for = functools.cache(self._find_face)
        self._own = [font] if font else []
        if font:
            font.open("rb").close()  # A missing file gets the usual error.
            if self._open(font) is None:
                raise FileFormatError(f"{font}: not a TrueType font that can be embedded")

    def set(self, text: Text) -> Iterator[Run[F] | Polygon]:
        letters = text.text.replace("\ufe0f", "")
        for char in letters:
            self._check(char, text)
        runs = [
            (face, "".join(chars))
            for face, chars in groupby(letters, lambda char: self._face_for(char, text.bold))
        ]
        widths = [face.ems(chars) if face else _ARROW_EMS * len(chars) for face, chars in runs]
        # The layout left room by an estimate, which a wide font must not overrun.
        size = min(text.size, width_of(letters, text.size, text.bold) / (sum(widths) or 1))
        x = text.x - sum(widths) * size * {"start": 0, "middle": 0.5, "end": 1}[text.anchor]
        for (face, chars), width in zip(runs, widths, strict=True):
            if face:
                yield Run(chars, face, x, size)
            else:
                for index, char in enumerate(chars):
                    origin = complex(x + index * _ARROW_EMS * size, text.y)
                    yield Polygon([origin + at * size for at in _ARROWS[char]], text.color)
            x += width * size

    def _check(self, char: str, text: Text) -> None:
        if runs_leftward(char) or unicodedata.category(char)[0] == "M":
            cause, advice = "needs shaping or runs right to left", ""
        elif char not in _ARROWS and self._face_for(char, text.bold) is None:
            cause, advice = "is in no font that was found", "give a font file that has it, or "
        else:
            return
        raise LadderlabError(
            f"cannot print {short_repr(text.text)}: {char!r} (U+{ord(char):04X}) {cause};"
            f" {advice}write an .svg file and print it from a browser"
        )

    def _find_face(self, char: str, bold: bool) -> F | None:
        for path in [*self._own, *system_fonts(bold)]:
            if (face := self._open(path)) and face.has(char):
                return face
        return self._spare(bold) if self._spare(bold).has(char) else None


@functools.cache
def system_fonts(bold: bool) -> tuple[Path, ...]:
    installed = {
        name.lower(): Path(folder, name)
        for root in _FOLDERS
        for folder, _, names in os.walk(os.path.expanduser(os.path.expandvars(root)))  # noqa: PTH111
        for name in names
    }
    names = (name for family in _FAMILIES for name in (family[::-1] if bold else family[:1]))
    return tuple(installed[name] for name in names if name in installed)
