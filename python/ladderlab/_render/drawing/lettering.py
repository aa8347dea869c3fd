"""Laying out users' text before any font is known."""

from __future__ import annotations

import re
import unicodedata

from ladderlab._arguments import text
from ladderlab._errors import LimitError
from ladderlab._render.drawing.scene import INK, SHEET_WIDTH, Block, Text

MAX_CAPTION_CHARACTERS = 300

# In ems of a wide bold face, so that the viewer's own font fits the room that is left for it.
_WIDTHS = {
    **dict.fromkeys(" iljIJ.,:;'|", 0.38),
    **dict.fromkeys("ftr()[]!-", 0.49),
    **dict.fromkeys("mwMW%@…—ЖШЩЮЫФжшщюыфæœÆŒ", 1.1),
    **dict.fromkeys("▲▼→", 0.82),
}


def caption(name: str, value: object) -> str:
    """A title, name or clue, checked and ready to print."""
    checked = text(name, value)
    if len(checked) > MAX_CAPTION_CHARACTERS:
        raise LimitError(f"{name} is longer than the limit of {MAX_CAPTION_CHARACTERS} characters")
    return printable(checked)


def printable(words: str) -> str:
    """Text on one line, with the characters that XML and fonts have no place for spelled out."""
    line = unicodedata.normalize("NFC", " ".join(words.split()))
    return re.sub("[\0-\x1f\x7f-\x9f\ufffe\uffff]", lambda found: ascii(found[0])[1:-1], line)


def runs_leftward(char: str) -> bool:
    return unicodedata.bidirectional(char) in ("R", "AL")


def width_of(words: str, size: float, bold: bool = False) -> float:
    return sum(map(_ems, words)) * size * (1 if bold else 0.9)


def _ems(char: str) -> float:
    if unicodedata.category(char) in ("Mn", "Cf"):
        return 0
    if unicodedata.east_asian_width(char) in "WF":
        return 1.12
    return _WIDTHS.get(char, 0.82 if char.isupper() else 0.7)


def size_to_fit(words: str, size: float, room: float, bold: bool = False) -> float:
    return min(size, room / (width_of(words, 1, bold) or 1))


def wrapped(words: str, size: float, room: float, bold: bool = False) -> list[str]:
    """Lines that fit the room, broken at spaces where there are any."""
    lines, line, used = [], "", 0.0
    for char in words:
        width = width_of(char, size, bold)
        if used + width > room and width and line and char != " ":
            head, space, tail = line.rpartition(" ")
            lines.append(head if space else line)
            line = tail if space else ""
            used = width_of(line, size, bold)
        line, used = line + char, used + width
    return [*lines, line]


def heading(words: str, size: float = 24) -> Block:
    size = max(size_to_fit(words, size, SHEET_WIDTH - 1, bold=True), size * 0.5)
    lines = wrapped(words, size, SHEET_WIDTH, bold=True)
    shapes = [
        Text(line, SHEET_WIDTH / 2, size * 1.25 * row, size, INK, True, "middle")
        for row, line in enumerate(lines, 1)
    ]
    return Block(size * 1.25 * len(lines) + 14, shapes)


def note(label: str, words: str, indent: float, size: float = 10.5) -> list[Block]:
    """A bold label and the text beside it, a block to each line so that it can cross pages."""
    lines = wrapped(words, size, SHEET_WIDTH - indent)
    shapes = [[Text(line, indent, size * 1.15, size)] for line in lines]
    if label:
        shapes[0].insert(0, Text(label, indent - 8, size * 1.15, size, bold=True, anchor="end"))
    return [Block(size * 1.45, line) for line in shapes]
