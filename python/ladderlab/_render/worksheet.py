"""Printable sheets of puzzles: blank rungs, the setter's clues, and an answer key."""

from __future__ import annotations

import math
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from os import PathLike
from typing import IO

from ladderlab._arguments import flag, instance, items
from ladderlab._errors import LadderlabError, LimitError
from ladderlab._render.drawing import lettering
from ladderlab._render.drawing.output import Output
from ladderlab._render.drawing.page import Page, Style
from ladderlab._render.drawing.scene import FAINT, SHEET_WIDTH, Block, Line, Shape, Text, height_of
from ladderlab._render.worksheet_clues import rung_clues
from ladderlab._render.worksheet_ladders import Entry, ladder_rows, text_size
from ladderlab.words._puzzle import Puzzle

MAX_WORKSHEET_PUZZLES = 1000
MAX_WORKSHEET_STEPS = 100

# An SVG or a PNG is laid out for this height, so that it can be printed on A4.
_PICTURE_HEIGHT = 725
_FOOTER_EMS = 1.8
_MOST_ROW_GAP = 45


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
) -> int:
    """Write puzzles to a .pdf, .svg or .png file, each with a blank rung for every missing word.

    The boxes grow or shrink to fill one page, but stay large enough to write in. Returns how many
    pages the puzzles take, or in an SVG or PNG, which is one long picture, would take.

    `answers` adds a key: a page of a PDF, or x-answers.png beside x.png. An SVG or PNG in an open
    file has no key. `clues=True` prints each puzzle's `clues`. Your own, as a mapping or a file,
    come before those of a puzzle that has a vocabulary, and are the only ones for any other. The
    file has lines such as "cot: A bed", "cot - A bed" or "COT A bed", or columns headed word and
    clue. `encoding` is that file's, if it is not Unicode. A warning names clues that fit no rung.

    Where a step may add or remove a letter, a blank rung is one long box, which hides the length.
    `instructions` replaces the English ones. `paper`, `font`, `font_face`, `large_print`,
    `ink_saver`, and an open file with its `format`, are as in `Board.draw`.

    >>> import io
    >>> file = io.BytesIO()
    >>> worksheet([Puzzle.between("cat", "dog")], file, format="svg", clues={"cot": "A small bed"})
    1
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
    size, page, sheet = text_size(style), output.page, _sheet_number(listed)
    usual, labels = how_to_solve(listed)
    top = [
        lettering.heading(title),
        _name_and_date(size),
        *lettering.note("", usual if instructions is None else instructions, size),
    ]
    height = (_PICTURE_HEIGHT if math.isinf(page.room) else page.room) - size * _FOOTER_EMS
    room = height - height_of(top)
    rows = ladder_rows(list(map(Entry, labels, listed, clued)), style, room)
    pages = _paginate(([row] for row in rows), room)
    if math.isfinite(page.room):
        pages = [_spread(rows, room) for rows in pages]
    key: list[Block] = []
    if flag("answers", answers):
        key_top = [
            lettering.heading(f"Answers: {title}" if title else "Answers", 18),
            *lettering.note("", f"For sheet {sheet}. Other ladders may be just as short.", size),
            Block(size),
        ]
        key_pages = _paginate(_answers(listed, size), height - height_of(key_top))
        key += _framed(key_top, key_pages, f"Answers to sheet {sheet}", size, page)
    output.write(list(_framed(top, pages, f"Sheet {sheet}", size, page)), key, title, page)
    return len(pages)


def _name_and_date(size: float) -> Block:
    y = size * 1.8
    shapes: list[Shape] = []
    for word, left, right in ("Name", 0, 335), ("Date", 355, SHEET_WIDTH):
        start = left + lettering.width_of(word, size) + 6
        shapes += [
            Text(word, left, y, size),
            Line([complex(start, y + 2), complex(right, y + 2)], FAINT, 0.7),
        ]
    return Block(y + size, shapes)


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


def how_to_solve(puzzles: Sequence[Puzzle]) -> tuple[str, list[str]]:
    """The instructions, and each puzzle's number, marked if it has a rule that others lack."""
    said = "Get from the top word to the bottom word. Change one letter at each step."
    said += " Every rung must be a real word."
    labels = [str(number) for number in range(1, len(puzzles) + 1)]
    for rule, mark, move in (
        ("add_remove", "+", "add or remove one letter"),
        ("anagrams", "*", "reorder the letters"),
    ):
        allowed = [getattr(puzzle.rules, rule) for puzzle in puzzles]
        if all(allowed):
            said += f" A step may instead {move}."
        elif any(allowed):
            said += f" In a puzzle marked {mark}, a step may instead {move}."
            labels = [label + mark * has for label, has in zip(labels, allowed, strict=True)]
    return said, labels


def _sheet_number(puzzles: Sequence[Puzzle]) -> str:
    """Six digits that depend on the solutions alone, so a reprint matches an earlier key."""
    solutions = "\n".join(" ".join(puzzle.solution) for puzzle in puzzles)
    digits = f"{zlib.crc32(solutions.encode()) % 10**6:06}"
    return f"{digits[:3]}-{digits[3:]}"


def _answers(puzzles: Sequence[Puzzle], size: float) -> Iterator[list[Block]]:
    """The lines of each answer."""
    indent = size * 3.6
    for number, puzzle in enumerate(puzzles, 1):
        arrow = " ← " if lettering.is_right_to_left(puzzle.start) else " → "
        lines = lettering.note(str(number), arrow.join(puzzle.solution), size, indent)
        if shorter := puzzle.shorter:
            said = f"Shorter, with other words: {arrow.join(shorter)}"
            lines += lettering.note("", said, size, indent + size)
        yield [*lines, Block(5)]


def _paginate(groups: Iterable[Sequence[Block]], room: float) -> list[list[Block]]:
    """Fills pages in order. A group is split only if it is taller than a page."""
    pages: list[list[Block]] = [[]]
    for group in groups:
        for part in [group] if height_of(group) <= room else [[block] for block in group]:
            if pages[-1] and height_of([*pages[-1], *part]) > room + 1e-6:
                pages.append([])
            pages[-1] += part
    return pages


def _spread(rows: Sequence[Block], room: float) -> list[Block]:
    """Shares a page's spare height among the gaps around its rows."""
    gap = Block(min((room - height_of(rows)) / (len(rows) + 1), _MOST_ROW_GAP))
    return [block for row in rows for block in (gap, row)]


def _framed(
    top: Sequence[Block], pages: Sequence[Sequence[Block]], name: str, size: float, page: Page
) -> Iterator[Block]:
    """Every page between `top` and a footer. An SVG or a PNG has them once, as it has no pages."""
    is_endless = math.isinf(page.room)
    if is_endless:
        pages = [[block for blocks in pages for block in blocks]]
    for number, blocks in enumerate(pages, 1):
        yield replace(top[0], starts_page=True)
        yield from (*top[1:], *blocks)
        height = size * _FOOTER_EMS if is_endless else page.room - height_of([*top, *blocks])
        y = height - size * 0.3
        footer = [Text(name, 0, y, size, FAINT)]
        if len(pages) > 1:
            said = f"Page {number} of {len(pages)}"
            footer.append(Text(said, SHEET_WIDTH, y, size, FAINT, anchor="end"))
        yield Block(height, footer)
