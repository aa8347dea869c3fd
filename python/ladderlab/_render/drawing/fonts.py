"""Finding, for any character, a font on this machine that has it."""

from __future__ import annotations

import functools
import os
from collections.abc import Callable, Iterator
from pathlib import Path

import uharfbuzz as hb

from ladderlab._errors import FileFormatError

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
    ("msgothic.ttc",),
    ("malgun.ttf", "malgunbd.ttf"),
    ("notosanscjk-regular.ttc", "notosanscjk-bold.ttc"),
    ("wqy-microhei.ttc",),
    ("wqy-zenhei.ttc",),
    ("droidsansfallbackfull.ttf",),
)
# The letter forms that children learn to read, where Noto Sans has others.
_SCHOOL_FAMILIES = {"ARABIC": "notonaskharabic"}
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
    """A font, from its file or its bytes."""

    def __init__(self, source: Path | bytes) -> None:
        self.path = source if isinstance(source, Path) else None
        blob = hb.Blob.from_file_path(source) if self.path else hb.Blob(source)
        self.font = hb.Font(hb.Face(blob))
        self.units_per_em: int = self.font.face.upem

    def has(self, chars: str) -> bool:
        return all(self.font.get_nominal_glyph(ord(char)) for char in chars)


class Fonts:
    """The fonts for one picture: the user's first, then the machine's, then a spare."""

    def __init__(self, own: Path | None, spare: Callable[[bool], Path | bytes]) -> None:
        self._open = functools.cache(_outline_face)
        self._spare = functools.cache(lambda bold: Face(spare(bold)))
        self.face_for = functools.cache(self._find_face)
        self._own = own
        if own:
            own.open("rb").close()  # A missing file gets the usual error.
            if self._open(own) is None:
                raise FileFormatError(f"{own}: not a TrueType font or an OpenType one")

    def _find_face(self, chars: str, script: str, bold: bool) -> Face | None:
        for path in self._candidates(script, bold):
            if (face := self._open(path)) and face.has(chars):
                return face
        return self._spare(bold) if self._spare(bold).has(chars) else None

    def _candidates(self, script: str, bold: bool) -> Iterator[Path]:
        if self._own:
            yield self._own
        family = _SCHOOL_FAMILIES.get(script, f"notosans{script.lower()}")
        made_for_script = f"{family}-{'bold' if bold else 'regular'}" if script else None
        yield from (path for path in system_fonts(bold) if path.stem.lower() == made_for_script)
        yield from system_fonts(bold)


def _outline_face(path: Path) -> Face | None:
    """`None` for a damaged file, and for colour fonts, whose glyphs would print blank."""
    try:
        face = Face(path)
    except hb.HarfBuzzError:
        return None
    tables = set(face.font.face.table_tags)
    has_outlines = tables & {"glyf", "CFF ", "CFF2"} and not tables & {"sbix", "CBDT"}
    return face if has_outlines and not face.font.face.has_color_paint else None


@functools.cache
def system_fonts(bold: bool) -> tuple[Path, ...]:
    """Every font file on the machine, best first."""
    installed = {
        name.lower(): Path(folder, name)
        for root in _FOLDERS
        for folder, _, names in os.walk(os.path.expanduser(os.path.expandvars(root)))  # noqa: PTH111
        for name in names
        # Apple's LastResort has a placeholder box for every character.
        if name.lower().endswith((".ttf", ".ttc", ".otf")) and "LastResort" not in name
    }
    known = [name for family in _FAMILIES for name in (family[::-1] if bold else family[:1])]
    others = sorted(
        installed.keys() - known,
        key=lambda name: ("italic" in name or "oblique" in name, ("bold" in name) != bold, name),
    )
    return tuple(installed[name] for name in (*known, *others) if name in installed)
