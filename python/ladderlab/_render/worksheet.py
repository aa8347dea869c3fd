"""Printable sheets of puzzles: blank rungs, the setter's clues, and an answer key."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from os import PathLike
from typing import IO

from ladderlab._arguments import flag, instance, items
from ladderlab._errors import LadderlabError, LimitError
from ladderlab._render.drawing import lettering
from ladderlab._render.drawing.output import Output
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
from ladderlab._render.worksheet_clues import rung_clues
from ladderlab.words._puzzle import Puzzle
from ladderlab.words._spelling import letters

MAX_WORKSHEET_PUZZLES = 1000
MAX_WORKSHEET_STEPS = 100

_BOX, _RUNG_GAP, _RAIL_GAP, _GUTTER = 24, 6, 8, 22
_SMALL_TEXT, _CLUE_ROOM = 11.25, 116
# Enlarges the small text to 16 points.
_LARGE_PRINT_ZOOM = 1.45
_RAIL, _GIVEN = "#b9772b", "#ffe9a8"


def worksheet(
    puzzles: Puzzle | Iterable[Puzzle],
    path: str | PathLike[str] | IO[bytes],
    *,
    answers: bool = True,
    clues: Mapping[str, str] | str | PathLike[str] | bool | None = None,
    encoding: str | None = None,
    title: str = "Word ladders",
    instructions: str | None = None,
    paper: str = "A4",
    font: str | PathLike[str] | None = None,
    font_face: str | None = None,
    large_print: bool = False,
    ink_saver: bool = False,
    format: str | None = None,
) -> None:
    """Write puzzles to a .pdf, .svg or .png file, each with a blank rung for every missing word.

    `answers` adds a key: a page of a PDF, or x-answers.png beside x.png. An SVG or PNG in an open
    file has no key. `clues=True` prints each puzzle's `clues`. Your own, as a mapping or a file
    with a word and its clue on each line, come before those of a puzzle that has a vocabulary, and
    are the only ones for any other. `encoding` is that file's, if it is not Unicode.
    `instructions` replaces the English ones. `paper`, `font`, `font_face`, `large_print`,
    `ink_saver`, and an open file with its `format`, are as in `Board.draw`.

    >>> import io
    >>> file = io.BytesIO()
    >>> worksheet([Puzzle.between("cat", "dog")], file, format="svg", clues={"cot": "A small bed"})
    >>> b"A small bed" in file.getvalue()
    True
    """
    listed = _checked_puzzles(puzzles)
    title = lettering.caption("title", title)
    if instructions is not None:
        instructions = lettering.caption("instructions", instructions)
    clued = rung_clues(clues, encoding, listed)
    output = Output(path, format, paper, font, font_face)
    style = Style(flag("large_print", large_print), flag("ink_saver", ink_saver))
    size = _SMALL_TEXT * _zoom(style)
    top = [
        lettering.heading(title),
        _name_and_date(size),
        *lettering.note("", _instructions(listed) if instructions is None else instructions, size),
    ]
    # Even in an SVG or a PNG, a row is no taller than A4, so that it can be printed.
    tallest = min(output.page.room, 725) - height_of(top)
    key = list(_answer_key(listed, size)) if flag("answers", answers) else []
    output.write([*top, *_rows(listed, clued, style, tallest)], key, title, output.page)


def _zoom(style: Style) -> float:
    return _LARGE_PRINT_ZOOM if style.large_print else 1


def _name_and_date(size: float) -> Block:
    y = size * 1.8
    shapes: list[Shape] = []
    for word, left, right in ("Name", 0, 335), ("Date", 355, SHEET_WIDTH):
        start = left + lettering.width_of(word, size) + 6
        shapes += [
            Text(word, left, y, size),
            Line([complex(start, y + 2), complex(right, y + 2)], FAINT, 0.7),
        ]
    return Block(y + size * 1.2, shapes)


def _checked_puzzles(puzzles: object) -> list[Puzzle]:
    given = [puzzles] if isinstance(puzzles, Puzzle) else puzzles
    listed = [
        instance("each of puzzles", puzzle, Puzzle)
        for puzzle in items("puzzles", given, MAX_WORKSHEET_PUZZLES)
    ]
    if not listed:
        raise LadderlabError("puzzles is empty: a worksheet needs at least one")
    if (steps := max(puzzle.par for puzzle in listed)) > MAX_WORKSHEET_STEPS:
        raise LimitError(f"{steps} steps are past a worksheet's limit of {MAX_WORKSHEET_STEPS}")
    return listed


def _instructions(puzzles: Sequence[Puzzle]) -> str:
    said = "Get from the top word to the bottom word. Change one letter at each step."
    said += " Every rung must be a real word."
    for rule, move in (
        ("add_remove", "add or remove one letter"),
        ("anagrams", "reorder the letters"),
    ):
        numbers = [str(at) for at, each in enumerate(puzzles, 1) if getattr(each.rules, rule)]
        if numbers:
            where = "" if len(numbers) == len(puzzles) else f" in no. {', '.join(numbers)}"
            said += f" A step{where} may instead {move}."
    return said


def _rows(
    puzzles: Sequence[Puzzle], clues: Sequence[Mapping[str, str]], style: Style, tallest: float
) -> Iterator[Block]:
    """The ladders, as many side by side as fit. A row too wide or too tall for a page is shrunk."""
    needed = max(map(_ladder_width, puzzles)) + _GUTTER + (_CLUE_ROOM if any(clues) else 0)
    width = max(SHEET_WIDTH / _zoom(style), needed)
    per_row = min(int(width // needed), 3, len(puzzles))
    room = width / per_row
    for first in range(0, len(puzzles), per_row):
        shapes: list[Shape] = []
        height = 0.0
        for place, puzzle in enumerate(puzzles[first : first + per_row]):
            left = place * room + (6 if any(clues) else (room - _ladder_width(puzzle)) / 2)
            number, edge = first + place + 1, (place + 1) * room
            ladder, bottom = _ladder(puzzle, number, clues[number - 1], left, edge, style)
            shapes, height = shapes + ladder, max(height, bottom)
        yield Block(height, shapes, max(width, height * SHEET_WIDTH / tallest))


def _ladder_width(puzzle: Puzzle) -> float:
    return max(3, *(len(letters(word)) for word in puzzle.solution)) * _BOX + 2 * _RAIL_GAP


def _ladder(
    puzzle: Puzzle, number: int, clues: Mapping[str, str], left: float, edge: float, style: Style
) -> tuple[list[Shape], float]:
    """One puzzle's shapes, from `left` with its clues up to `edge`, and where they end below."""
    right = left + _ladder_width(puzzle)
    rail, given = (INK, WHITE) if style.ink_saver else (_RAIL, _GIVEN)
    thickness = 0.9 if style.ink_saver else 3.5
    middle, top = (left + right) / 2, 40.0
    steps = f"{puzzle.par} step{'s' * (puzzle.par > 1)}"
    shapes: list[Shape] = [
        Text(str(number), left - 2, top - 9, 13, bold=True),
        Text(steps, right + 2, top - 9, _SMALL_TEXT, FAINT, anchor="end"),
    ]
    y = top + _RUNG_GAP
    for rung, word in enumerate(puzzle.solution):
        is_given = rung in (0, puzzle.par)
        clue = "" if is_given else clues.get(word, "")
        lines = lettering.wrapped(clue, _SMALL_TEXT, edge - right - 18) if clue else []
        leading = _SMALL_TEXT * 1.25
        height = max(_BOX, leading * len(lines))
        center = y + height / 2
        shapes.append(Line([complex(left, center), complex(right, center)], rail, thickness))
        if is_given or not puzzle.rules.add_remove:
            shapes += _boxes(
                word, middle, center - _BOX / 2, is_given, given if is_given else WHITE
            )
        else:  # A box for each letter would give the word's length away.
            blank = right - left - 2 * _RAIL_GAP
            shapes.append(Box(left + _RAIL_GAP, center - _BOX / 2, blank, _BOX, 3, WHITE, INK, 0.9))
        shapes += [
            Text(line, right + 9, center + leading * (row - len(lines) / 2 + 0.8), _SMALL_TEXT)
            for row, line in enumerate(lines)
        ]
        y += height + _RUNG_GAP
    shapes += [Line([complex(x, top), complex(x, y)], rail, thickness) for x in (left, right)]
    return shapes, y + 6


def _boxes(word: str, middle: float, y: float, is_given: bool, fill: str) -> Iterator[Shape]:
    spelled = letters(word)[:: -1 if lettering.is_right_to_left(word) else 1]
    for at, letter in enumerate(spelled):
        x = middle + (at - len(spelled) / 2) * _BOX
        yield Box(x, y, _BOX, _BOX, 3, fill, INK, 0.9)
        if is_given:
            size = lettering.size_to_fit(letter, 16, _BOX - 3, bold=True)
            yield Text(letter, x + _BOX / 2, y + _BOX * 0.72, size, bold=True, anchor="middle")


def _answer_key(puzzles: Sequence[Puzzle], size: float) -> Iterator[Block]:
    indent = size * 3.6
    yield lettering.heading("Answers", 18)
    for number, puzzle in enumerate(puzzles, 1):
        arrow = " ← " if lettering.is_right_to_left(puzzle.start) else " → "
        answer = arrow.join(puzzle.solution)
        if shorter := puzzle.shorter:
            answer += f" (other words can do it in {shorter.steps})"
        yield from lettering.note(str(number), answer, size, indent)
        yield Block(5)
    yield Block(
        size * 2, [Text("Other ladders may be just as short.", indent, size * 1.5, size, FAINT)]
    )
