"""Finding, for any character, a font on this machine that has it."""

from __future__ import annotations

import functools
import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path

import uharfbuzz as hb

from ladderlab._arguments import short_repr
from ladderlab._errors import FileFormatError, LadderlabError
from ladderlab._render.drawing import cjk

# File names of a regular face and then of its bold, best first. Other fonts come after these.
_FAMILIES = (
    ("dejavusans.ttf", "dejavusans-bold.ttf"),
    ("verdana.ttf", "verdana bold.ttf", "verdanab.ttf"),
    ("arial.ttf", "arial bold.ttf", "arialbd.ttf"),
    ("notosans-regular.ttf", "notosans-bold.ttf"),
    ("liberationsans-regular.ttf", "liberationsans-bold.ttf"),
    ("nirmala.ttf", "nirmalab.ttf"),
    ("leelawui.ttf", "leelauib.ttf"),
    ("arial unicode.ttf",),
    ("msyh.ttc", "msyhbd.ttc"),
    ("msjh.ttc", "msjhbd.ttc"),
    ("msgothic.ttc",),
    ("malgun.ttf", "malgunbd.ttf"),
    ("notosanscjk-regular.ttc", "notosanscjk-bold.ttc"),
    ("wqy-microhei.ttc",),
    ("wqy-zenhei.ttc",),
    ("droidsansfallbackfull.ttf",),
)
# The letter forms that children learn to read, where Noto Sans has others.
_SCHOOL_FAMILIES = {"ARABIC": "notonaskharabic"}
_FAMILY, _FULL_NAME = 1, 4  # Entries of the OpenType table of names.
_MOST_FACES_IN_A_FILE = 256
_FOLDERS = (
    "/usr/share/fonts",
    "/usr/local/share/fonts",
    "~/.local/share/fonts",
    "~/.fonts",
    "/System/Library/Fonts",
    "/Library/Fonts",
    "~/Library/Fonts",
    "$WINDIR/Fonts",
    "$LOCALAPPDATA/Microsoft/Windows/Fonts",
)


class Face:
    """One font of a file, which may be a collection of several."""

    def __init__(self, blob: hb.Blob, index: int = 0) -> None:
        face = hb.Face(blob, index)
        self.blob, self.index, self.font = blob, index, hb.Font(face)
        self.units_per_em: int = face.upem
        self.family: str = face.get_name(_FAMILY) or ""
        self.name: str = face.get_name(_FULL_NAME) or self.family
        self.tables = set(face.table_tags)
        self.is_color = bool(self.tables & {"sbix", "CBDT"} or face.has_color_paint)
        # The glyphs of a colour font would print blank.
        self.is_printable = bool(self.tables & {"glyf", "CFF ", "CFF2"}) and not self.is_color

    def has(self, chars: str) -> bool:
        return all(self.font.get_nominal_glyph(ord(char)) for char in chars)

    def is_called(self, name: str) -> bool:
        return name.casefold() in (self.family.casefold(), self.name.casefold())

    def suits(self, language: str) -> bool:
        return bool(language and re.search(cjk.FAMILIES[language], self.family))


class Fonts:
    """The fonts for one picture: the user's first, then the machine's, then a fallback.

    The user's is the font called `name`, in `file` or else on the machine. `text` is all the
    picture's text, from which the language of an ambiguous line of Han characters is guessed.
    """

    def __init__(
        self,
        fallback: Callable[[bool], bytes],
        text: str = "",
        file: Path | None = None,
        name: str | None = None,
    ) -> None:
        self._open, self._read = functools.cache(_faces_in), functools.cache(_copied_faces)
        self._fallback = functools.cache(lambda bold: Face(hb.Blob(fallback(bold))))
        self.face_for = functools.cache(self._find_face)
        self._languages = cjk.languages(text)
        self._own = {bold: self._own_faces(file, name, bold) for bold in (False, True)}

    def language_of(self, line: str) -> str:
        """Which forms the line's Han characters take, or "" if it has nothing East Asian."""
        if not cjk.LETTERS.search(line):
            return ""
        shared = (each for each in cjk.languages(line, rare=1) if each in self._languages)
        return next(shared, cjk.languages(line)[0])

    def has_in_color(self, chars: str) -> bool:
        return any(face.is_color and face.has(chars) for face in self._installed(bold=False))

    def _own_faces(self, file: Path | None, name: str | None, bold: bool) -> list[Face]:
        if not (file or name):
            return []
        faces = self._read(file) if file else list(self._installed(bold))
        usable = [face for face in faces if face.is_printable or face.is_color]
        if file and not usable:
            raise FileFormatError(f"{file}: not a TrueType font or an OpenType one")
        chosen = [face for face in usable if not name or face.is_called(name)]
        if not chosen:
            names = ", ".join(face.name for face in usable)
            where = f"in {file}, which has {names}" if file else "installed"
            raise LadderlabError(f"no font called {short_repr(name)} is {where}")
        if chosen[0].is_color:
            raise LadderlabError(f"{file or name} is a colour font, which a PDF or PNG cannot use")
        return chosen

    def _find_face(self, chars: str, script: str, bold: bool, language: str = "") -> Face | None:
        faces = self._candidates(script, bold, language if cjk.LETTERS.match(chars) else "")
        return next((face for face in faces if face.is_printable and face.has(chars)), None)

    def _candidates(self, script: str, bold: bool, language: str) -> Iterator[Face]:
        yield from sorted(self._own[bold], key=lambda face: not face.suits(language))
        if language:
            yield from (face for face in self._installed(bold) if face.suits(language))
        family = _SCHOOL_FAMILIES.get(script, f"notosans{script.lower()}")
        made_for_script = f"{family}-{'bold' if bold else 'regular'}" if script else None
        for path in system_fonts(bold):
            if path.stem.lower() == made_for_script:
                yield from self._open(path)
        yield from self._installed(bold)
        yield self._fallback(bold)

    def _installed(self, bold: bool) -> Iterator[Face]:
        return (face for path in system_fonts(bold) for face in self._open(path))


def _faces_in(path: Path) -> list[Face]:
    """Empty for a damaged file."""
    try:
        return _faces(hb.Blob.from_file_path(path))
    except hb.HarfBuzzError:
        return []


def _copied_faces(path: Path) -> list[Face]:
    """For a user's file, which Windows could not replace while it was mapped into memory."""
    with path.open("rb") as file:
        return _faces(hb.Blob(file.read(path.stat().st_size)))


def _faces(blob: hb.Blob) -> list[Face]:
    return [Face(blob, index) for index in range(min(hb.Face(blob).count, _MOST_FACES_IN_A_FILE))]


@functools.cache
def system_fonts(bold: bool) -> tuple[Path, ...]:
    """Every font file on the machine, best first."""
    installed = (
        Path(folder, name)
        for root in _FOLDERS
        for folder, _, names in os.walk(os.path.expanduser(os.path.expandvars(root)))  # noqa: PTH111
        for name in names
        # Apple's LastResort has a placeholder box for every character.
        if name.lower().endswith((".ttf", ".ttc", ".otf")) and "LastResort" not in name
    )
    known = [name for family in _FAMILIES for name in (family[::-1] if bold else family[:1])]

    def rank(path: Path) -> tuple[int, bool, bool, str, Path]:
        name = path.name.lower()
        place = known.index(name) if name in known else len(known)
        return place, "italic" in name or "oblique" in name, ("bold" in name) != bold, name, path

    return tuple(sorted(installed, key=rank))
