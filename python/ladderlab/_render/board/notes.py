"""What is listed outside the board: lessons that are too long for a square, and the answers."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from ladderlab._render.board.layout import Route
from ladderlab._render.board.lesson_text import LessonText
from ladderlab._render.drawing import lettering
from ladderlab._render.drawing.lettering import LINE_HEIGHT, printable
from ladderlab._render.drawing.page import Page, Style
from ladderlab._render.drawing.scene import FAINT, SHEET_WIDTH, Block, Shape, Text
from ladderlab._render.marks import arrow
from ladderlab.snakes._lessons import Lessons
from ladderlab.snakes._marking import LETTERS, right_options

Entry = tuple[str, str]
"""A label, such as a square's number, and its text."""

_SMALLEST_ANSWER_POINTS = 7


def blocks(lessons: Lessons, route: Route, text: LessonText, size: float) -> Iterator[Block]:
    sections = {
        "Words": [(str(at), word) for at, word in text.long_words.items()],
        "Ladders and snakes": list(_causes_and_effects(lessons, route)),
        "Questions": [(str(at), question) for at, question in text.long_questions.items()],
    }
    indent = _indent([entry for entries in sections.values() for entry in entries], size)
    for name, entries in sections.items():
        if entries:
            yield Block(size * 2.2, [Text(name, indent, size * 1.8, size, FAINT, bold=True)])
        for label, said in entries:
            *lines, last = lettering.note(label, said, size, indent)
            yield from (*lines, replace(last, height=last.height + size * 0.2))


def _causes_and_effects(lessons: Lessons, route: Route) -> Iterator[Entry]:
    for jump in sorted(route.jumps, key=lambda jump: not jump.is_ladder):
        if pair := lessons.jumps.get(jump.low if jump.is_ladder else jump.high):
            leads_to = " ← " if lettering.is_right_to_left(pair[0]) else " → "
            yield f"{jump.start} {arrow(jump.start, jump.end)}", printable(leads_to.join(pair))


def _indent(entries: Sequence[Entry], size: float) -> float:
    widths = (lettering.width_of(label, size, bold=True) for label, _ in entries)
    return max(widths, default=0) + size


def answers(lessons: Lessons, title: str, page: Page, style: Style) -> list[Block]:
    """The answer key, with more columns and smaller type until it fits on one page."""
    entries = [
        (str(at), printable(_answer_text(*pair, lessons.options.get(at, ()))))
        for at, pair in lessons.questions.items()
        if pair[1]
    ]
    if not entries:
        return []
    heading = lettering.heading(f"Answers: {title}" if title else "Answers", page.units(18))
    usual = max(math.ceil(style.text_points), 13)
    # Short answers look best in several columns, and long ones need the whole width.
    widest = max(
        lettering.width_of(f"{label}__{said}", page.units(usual)) for label, said in entries
    )
    fewest = max(1, min(int(SHEET_WIDTH // (widest + 20)), math.ceil(len(entries) / 12), 4))
    for points, columns in product(range(usual, _SMALLEST_ANSWER_POINTS - 1, -1), range(fewest, 9)):
        size = page.units(points)
        if columns == fewest or widest * points / usual <= SHEET_WIDTH / columns:
            table = _in_columns(entries, size, columns)
            if heading.height + table.height <= page.room:
                return [heading, table]
    size = page.units(usual)
    indent = _indent(entries, size)
    return [heading, *(line for entry in entries for line in lettering.note(*entry, size, indent))]


def _answer_text(question: str, answer: str, options: Sequence[str]) -> str:
    """A sum is repeated, since a bare number beside a square's number is easily misread."""
    if right := right_options(answer, options):
        lettered = zip(LETTERS, options, strict=False)
        return "; ".join(f"{letter}) {option}" for letter, option in lettered if option in right)
    if len(question) > 20 or any(char.isalpha() for char in question):
        return answer
    is_equation = "=" in question.rstrip("=? ")
    return f"{question} → {answer}" if is_equation else f"{question.rstrip('=? ')} = {answer}"


def _in_columns(entries: Sequence[Entry], size: float, columns: int) -> Block:
    indent, width = _indent(entries, size), SHEET_WIDTH / columns
    per_column = math.ceil(len(entries) / columns)
    shapes: list[Shape] = []
    bottoms = [0.0] * columns
    for number, (label, said) in enumerate(entries):
        column = number // per_column
        texts = lettering.paragraph(label, said, size, indent, column * width, width - size / 2)
        shapes += [text._replace(y=text.y + bottoms[column]) for text in texts]
        bottoms[column] += size * ((len(texts) - 1) * LINE_HEIGHT + 0.3)
    return Block(max(bottoms), shapes)
