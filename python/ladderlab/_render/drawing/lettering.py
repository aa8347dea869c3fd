"""Measuring and wrapping users' text from estimated widths, before any font is chosen."""

from __future__ import annotations

import functools
import re
import unicodedata
from collections.abc import Iterator
from itertools import groupby, pairwise

from ladderlab._arguments import text
from ladderlab._errors import LimitError
from ladderlab._render.drawing.scene import INK, SHEET_WIDTH, Block, Text

MAX_CAPTION_CHARACTERS = 300
LINE_HEIGHT = 1.4
"""In ems, with room for the marks above and below Hindi, Arabic and Thai."""

# In ems of a wide bold face: an overestimate, so that text fits in whatever font is used.
_WIDTHS = {
    **dict.fromkeys(" iljIJ.,:;'|", 0.38),
    **dict.fromkeys("ftr()[]!-", 0.49),
    **dict.fromkeys("mwMW%@…—ЖШЩЮЫФжшщюыфæœÆŒ", 1.1),
    **dict.fromkeys("csz", 0.6),
    **dict.fromkeys("aevxy", 0.68),
    **dict.fromkeys("+−×÷=<>∞", 0.93),
    **dict.fromkeys("▲▼", 0.82),
    **dict.fromkeys("→←", 0.93),
}
_SCRIPT_WIDTHS = {"ARABIC": 0.62, "MALAYALAM": 1.1, "MYANMAR": 1.0, "SINHALA": 1.0, "TAMIL": 1.1}
# Unicode's limit for stream-safe text. Normalising is quadratic in a longer run.
_MOST_MARKS_IN_A_ROW = 30
_VIRAMA = 9
_VOWELS_WRITTEN_FIRST = "เแโใไເແໂໃໄ"
_VOWELS_WRITTEN_LAST = "ะาำະາຳ"


def caption(name: str, value: object) -> str:
    """A title, name or clue, checked and ready to print."""
    checked = text(name, value)
    if len(checked) > MAX_CAPTION_CHARACTERS:
        raise LimitError(f"{name} is longer than the limit of {MAX_CAPTION_CHARACTERS} characters")
    return printable(checked)


def printable(words: str) -> str:
    """Text on one line, with the characters that XML and fonts have no place for spelled out."""
    line = " ".join(words.split())
    if not line.isascii() and _longest_run_of_marks(line) <= _MOST_MARKS_IN_A_ROW:
        line = unicodedata.normalize("NFC", line)
    return re.sub("[\0-\x1f\x7f-\x9f\ufffe\uffff]", lambda found: ascii(found[0])[1:-1], line)


def _longest_run_of_marks(line: str) -> int:
    return max((len(list(run)) for marks, run in groupby(line, _is_mark) if marks), default=0)


def _is_mark(char: str) -> bool:
    return unicodedata.category(char)[0] == "M"


def clusters(words: str) -> list[str]:
    """Each letter with its marks and joiners: the pieces that one font must draw together."""
    starts = [
        at
        for at, char in enumerate(words)
        if at == 0 or not (_is_mark(char) or char in "\u200c\u200d")
    ]
    return [words[start:end] for start, end in pairwise([*starts, len(words)])]


def script_of(char: str) -> str:
    """Such as "LATIN" or "DEVANAGARI" for a letter, and "" for anything else."""
    is_letter = unicodedata.category(char) in ("Lu", "Ll", "Lo")
    script = unicodedata.name(char, "").partition(" ")[0] if is_letter else ""
    return "CJK" if script in ("HIRAGANA", "KATAKANA") else script


def is_right_to_left(words: str) -> bool:
    """The direction of the first character that has one."""
    if words.isascii():
        return False
    kinds = map(unicodedata.bidirectional, words)
    return next((kind != "L" for kind in kinds if kind in ("L", "R", "AL")), False)


def width_of(words: str, size: float, bold: bool = False) -> float:
    return sum(map(_ems, words)) * size * (1 if bold else 0.9)


@functools.lru_cache(maxsize=4096)
def _ems(char: str) -> float:
    if unicodedata.category(char) in ("Mn", "Me", "Cf"):
        return 0
    if unicodedata.east_asian_width(char) in "WF":
        return 1.12
    usual = _SCRIPT_WIDTHS.get(script_of(char), 0.82 if char.isupper() else 0.7)
    return _WIDTHS.get(char, usual)


def size_to_fit(words: str, size: float, room: float, bold: bool = False) -> float:
    return min(size, room / (width_of(words, 1, bold) or 1))


def wrapped(words: str, size: float, room: float, bold: bool = False) -> list[str]:
    """Lines that fit the room. A word is broken only if it is wider than a whole line."""
    lines: list[list[str]] = [[]]
    used = 0.0
    for word in unbroken_pieces(words):
        is_too_wide = width_of(word.rstrip(), size, bold) > room + 1e-6
        for piece in _syllables(word) if is_too_wide else [word]:
            if lines[-1] and used + width_of(piece.rstrip(), size, bold) > room + 1e-6:
                lines.append([])
                used = 0
            lines[-1].append(piece)
            used += width_of(piece, size, bold)
    # A line takes its direction from its first letter, so some need an invisible mark in front.
    leftward = is_right_to_left(words)
    mark = "\u200f" if leftward else "\u200e"
    joined = ("".join(line).rstrip() for line in lines)
    return [line if is_right_to_left(line) == leftward else mark + line for line in joined]


def unbroken_pieces(words: str) -> Iterator[str]:
    """The text, cut wherever a line may end: after a space, and in Chinese and Japanese."""
    for word in re.findall("[^ \u200b]+[ \u200b]*", words):
        has_no_spaces = any(script_of(char) == "CJK" for char in word[:20])
        yield from _syllables(word) if has_no_spaces and len(word) > 4 else [word]


def _syllables(word: str) -> Iterator[str]:
    """Splits a word, but not inside a conjunct, nor off its Thai vowels or its punctuation."""
    piece: list[str] = []
    for cluster in clusters(word):
        before, first = piece[-1][-1] if piece else "", cluster[0]
        is_bound = (
            not before
            or before in _VOWELS_WRITTEN_FIRST
            or unicodedata.combining(before) == _VIRAMA
            or first in _VOWELS_WRITTEN_LAST
            or unicodedata.category(first) in ("Po", "Pe", "Zs")
        )
        if not is_bound or len(piece) > 5:
            yield "".join(piece)
            piece = []
        piece.append(cluster)
    yield "".join(piece)


def heading(words: str, size: float = 24, color: str = INK) -> Block:
    size = max(size_to_fit(words, size, SHEET_WIDTH - 1, bold=True), size * 0.5)
    lines = wrapped(words, size, SHEET_WIDTH, bold=True)
    shapes = [
        Text(line, SHEET_WIDTH / 2, size * (1.25 * row - 0.2), size, color, True, "middle")
        for row, line in enumerate(lines, 1)
    ]
    return Block(size * (1.25 * len(lines) + 0.4), shapes)


def paragraph(
    label: str, words: str, size: float, indent: float = 0, left: float = 0, width: float = 0
) -> list[Text]:
    """A bold label and lines of text beside it, from y = 0. Right-to-left text is mirrored."""
    width = width or SHEET_WIDTH
    leftward = is_right_to_left(words)

    def line(said: str, x: float, row: int, *, is_label: bool) -> Text:
        at = left + (width - x if leftward else x), size * (1.1 + row * LINE_HEIGHT)
        anchor_end = is_label != leftward
        room = None if is_label else width - indent
        return Text(said, *at, size, INK, is_label, "end" if anchor_end else "start", room)

    lines = wrapped(words, size, width - indent)
    return [
        *([line(label, indent - size * 0.7, 0, is_label=True)] if label else []),
        *(line(said, indent, row, is_label=False) for row, said in enumerate(lines)),
    ]


def note(label: str, words: str, size: float, indent: float = 0) -> list[Block]:
    """A paragraph as one block to each line, so that it can cross pages."""
    rows = groupby(paragraph(label, words, size, indent), lambda text: text.y)
    return [
        Block(size * LINE_HEIGHT, [text._replace(y=size * 1.1) for text in row]) for _, row in rows
    ]
