"""A worksheet's ladders, in rows, with boxes of the size that suits the page."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from ladderlab._render.drawing import lettering
from ladderlab._render.drawing.page import Style
from ladderlab._render.drawing.scene import (
    FAINT,
    INK,
    SHEET_WIDTH,
    WHITE,
    Block,
    Box,
    Line,
    Shape,
    Text,
    height_of,
)
from ladderlab.words._puzzle import Puzzle
from ladderlab.words._spelling import letters

# The side of a letter's box. The smallest is 7 mm on A4, which a child can still write in.
_LARGEST_BOX, _USUAL_BOX, _SMALLEST_BOX = 36, 24, 21
_RAIL_GAP, _GUTTER, _CLUE_ROOM, _MOST_IN_A_ROW = 7, 18, 110, 3
_TEXT = 11.25
# Enlarges the text to 16 points.
_LARGE_PRINT_ZOOM = 1.45
_RAIL, _GIVEN = "#b9772b", "#ffe9a8"


class Entry(NamedTuple):
    """A puzzle, the number that is printed above it, and its clues by word."""

    label: str
    puzzle: Puzzle
    clues: Mapping[str, str]


def text_size(style: Style) -> float:
    return _TEXT * _zoom(style)


def ladder_rows(entries: Sequence[Entry], style: Style, room: float) -> list[Block]:
    """The rows, with the largest boxes that keep them all within `room`, if any size does.

    Otherwise no row is taller than `room`: one that would be is shrunk.
    """
    # A puzzle that has the page to itself is in large print, if that fits.
    looks = [style._replace(large_print=True), style] if len(entries) == 1 else [style]
    for look, box in product(looks, range(_LARGEST_BOX, _SMALLEST_BOX - 1, -1)):
        if _needed_width(entries, box) * _zoom(look) > SHEET_WIDTH:
            continue
        rows: list[Block] = []
        for row in _rows(entries, look, box):
            rows.append(row)
            if height_of(rows) > room:
                break
        else:
            return rows
    rows = list(_rows(entries, style, _USUAL_BOX))
    compact = list(_rows(entries, style, _SMALLEST_BOX))
    is_too_large = any(height_of([row]) > room or row.scale < _zoom(style) - 1e-6 for row in rows)
    if is_too_large or len(compact) < len(rows):
        rows = compact
    return [
        Block(row.height, row.shapes, max(row.width, row.height * SHEET_WIDTH / room))
        for row in rows
    ]


def _zoom(style: Style) -> float:
    return _LARGE_PRINT_ZOOM if style.large_print else 1


def _needed_width(entries: Sequence[Entry], box: float) -> float:
    widest = max(_ladder_width(entry.puzzle, box) for entry in entries)
    return widest + _GUTTER + _CLUE_ROOM * any(entry.clues for entry in entries)


def _rows(entries: Sequence[Entry], style: Style, box: float) -> Iterator[Block]:
    """As few rows as the width allows, evenly filled. A ladder too wide for a page is shrunk."""
    needed, has_clues = _needed_width(entries, box), any(entry.clues for entry in entries)
    width = max(SHEET_WIDTH / _zoom(style), needed)
    row_count = math.ceil(len(entries) / min(int(width // needed), _MOST_IN_A_ROW))
    per_row = math.ceil(len(entries) / row_count)
    column = width / per_row
    for first in range(0, len(entries), per_row):
        shapes: list[Shape] = []
        height = 0.0
        for place, entry in enumerate(entries[first : first + per_row]):
            # Centred, counting clues as twice their least room, where the column has that.
            used = needed + _CLUE_ROOM if has_clues else _ladder_width(entry.puzzle, box)
            indent = max(4, (column - used) / 2)
            left, edge = place * column + indent, (place + 1) * column
            ladder, bottom = _ladder(entry, left, edge, style, box)
            shapes, height = shapes + ladder, max(height, bottom)
        yield Block(height, shapes, width)


def _ladder_width(puzzle: Puzzle, box: float) -> float:
    return max(3, *(len(letters(word)) for word in puzzle.solution)) * box + 2 * _RAIL_GAP


def _ladder(
    entry: Entry, left: float, edge: float, style: Style, box: float
) -> tuple[list[Shape], float]:
    """One puzzle's shapes, from `left` with its clues up to `edge`, and where they end below."""
    label, puzzle, clues = entry
    right = left + _ladder_width(puzzle, box)
    rail, given = (INK, WHITE) if style.ink_saver else (_RAIL, _GIVEN)
    thickness = 0.9 if style.ink_saver else 3.5
    middle, top, gap, leading = (left + right) / 2, box + 8, box / 4 - 1, _TEXT * 1.16
    steps = f"{puzzle.par} step{'s' * (puzzle.par > 1)}"
    shapes: list[Shape] = [
        Text(label, left - 2, top - 7, 13, bold=True),
        Text(steps, right + 2, top - 7, _TEXT, FAINT, anchor="end"),
    ]
    y = top + gap
    for rung, word in enumerate(puzzle.solution):
        is_given = rung in (0, puzzle.par)
        clue = "" if is_given else clues.get(word, "")
        lines = _clue_lines(clue, edge - right - 14) if clue else []
        height = max(box, leading * len(lines) + 2)
        center = y + height / 2
        shapes.append(Line([complex(left, center), complex(right, center)], rail, thickness))
        if is_given or not puzzle.rules.add_remove:
            shapes += _boxes(word, complex(middle, center), box, given if is_given else None)
        else:  # A box for each letter would give the word's length away.
            blank = right - left - 2 * _RAIL_GAP
            shapes.append(Box(left + _RAIL_GAP, center - box / 2, blank, box, 3, WHITE, INK, 0.9))
        shapes += [
            Text(line, right + 8, center + leading * (row - len(lines) / 2 + 0.8), _TEXT)
            for row, line in enumerate(lines)
        ]
        y += height + gap
    shapes += [Line([complex(x, top), complex(x, y)], rail, thickness) for x in (left, right)]
    return shapes, y + 3


def _clue_lines(clue: str, room: float) -> list[str]:
    """Wraps a clue so that a short last word, such as "of", does not stand alone."""
    lines = lettering.wrapped(clue, _TEXT, room)
    if len(lines) > 1 and len(lines[-1]) <= 4 and lines[-2].count(" ") > 1 and clue.isascii():
        lines[-2], moved = lines[-2].rsplit(" ", 1)
        lines[-1] = f"{moved} {lines[-1]}"
    return lines


def _boxes(word: str, center: complex, box: float, given_fill: str | None) -> Iterator[Shape]:
    """A box for each letter. Only a word that is given has a fill, and its letters."""
    spelled = letters(word)[:: -1 if lettering.is_right_to_left(word) else 1]
    y = center.imag - box / 2
    for at, letter in enumerate(spelled):
        x = center.real + (at - len(spelled) / 2) * box
        yield Box(x, y, box, box, 3, given_fill or WHITE, INK, 0.9)
        if given_fill:
            size = lettering.size_to_fit(letter, box * 2 / 3, box - 3, bold=True)
            yield Text(letter, x + box / 2, y + box * 0.72, size, bold=True, anchor="middle")
