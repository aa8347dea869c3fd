"""The whole picture of a board: its title, its squares and jumps, and what is listed below."""

from __future__ import annotations

import functools
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from ladderlab._errors import LimitError
from ladderlab._render.board import cutouts, heat, instructions, jumps, notes, tokens
from ladderlab._render.board.crowding import Crowding
from ladderlab._render.board.layout import CELL, Layout, Route
from ladderlab._render.board.lesson_text import LessonText, type_sizes
from ladderlab._render.board.squares import NAVY, Squares
from ladderlab._render.drawing import lettering
from ladderlab._render.drawing.page import Page, Style
from ladderlab._render.drawing.scene import INK, SHEET_WIDTH, Block, Group, Shape, height_of
from ladderlab._render.marks import Player
from ladderlab.snakes._board import Board
from ladderlab.snakes._lessons import Lessons
from ladderlab.snakes._rules import Rules

MAX_DRAWN_SQUARES = 10_000
MAX_DRAWN_JUMPS = 1_000
MAX_DRAWN_LESSON_CHARACTERS = 200_000

# Scale factors for the board, tried in turn until it and its notes fit on one page.
_SHRINKS = (1, 0.92, 0.84, 0.76, 0.68)
# Larger font sizes for the text under the board, used if that leaves the cutouts as they are.
_LARGER_POINTS = (14, 13, 12)


class Subject(NamedTuple):
    """All that a picture shows, but for the counters."""

    board: Board
    lessons: Lessons
    rules: Rules | None
    title: str
    instructions: str | None
    heat_map: heat.HeatMap | None
    answers: bool
    style: Style
    cutouts_for: int
    """How many players get counters to cut out, which may be 0."""


class Picture(NamedTuple):
    blocks: list[Block]
    answers: list[Block]
    title: str
    """For the file's properties."""
    page: Page


class _Plan(NamedTuple):
    """One way to arrange the board's page."""

    page: Page
    layout: Layout
    text: LessonText
    above: list[Block]
    below: list[Block]
    is_one_page: bool
    is_full_width: bool
    cutouts: list[Shape]


def picture(subject: Subject, players: Sequence[Player], page: Page) -> Picture:
    key = tokens.Key(players, subject.board.size, subject.style.ink_saver)
    if page.height == math.inf:
        plan, board = _cached_without_counters(subject, page, 0)
    else:
        plan, board = _without_counters(subject, page, height_of(key.blocks))
    counters = tokens.on_board(plan.layout, players, key, plan.text.squares)
    # The board's block has no height, so that the counters' block lies over it.
    over_board = Block(plan.layout.height, counters, plan.layout.width)
    title = subject.title or f"A Snakes and Ladders board of {subject.board.size} squares"
    blocks = [*plan.above, board, over_board, *key.blocks, *plan.below]
    lessons = subject.lessons if subject.answers else None
    answers = notes.answers(lessons, subject.title, plan.page, subject.style) if lessons else []
    return Picture(blocks, answers, title, plan.page)


def _without_counters(subject: Subject, page: Page, key_height: float) -> tuple[_Plan, Block]:
    _check_limits(subject.board, subject.lessons)
    route = Route(subject.board, subject.rules)
    plan = _best_plan(subject, route, page, key_height)
    shapes = list(_shapes(subject, route, plan))
    return plan, Block(0, shapes, plan.layout.width, sets_units=True)


# An app asks for the same picture after every move.
_cached_without_counters = functools.lru_cache(maxsize=16)(_without_counters)


def _best_plan(subject: Subject, route: Route, upright: Page, key_height: float) -> _Plan:
    """The largest board that shares a page with its notes, or else the largest of all."""
    plan = functools.partial(_plan, subject, route, key_height)
    least = subject.style.text_points
    if upright.height == math.inf:
        return plan(upright, least, 1)
    natural = Layout(subject.board)
    # Lessons need large squares, so a board that has them goes landscape more readily.
    tallest = 3 / 4 if subject.lessons.words or subject.lessons.questions else 2 / 3
    is_wide = subject.board.columns > 5 and natural.height < natural.width * tallest
    pages = [upright.sideways(), upright] if is_wide else [upright]
    for shrink, page in product(_SHRINKS, pages):
        if (found := plan(page, least, shrink)).is_one_page:
            larger = (plan(page, points, shrink) for points in _LARGER_POINTS if points > least)
            fitting = (each for each in larger if each.is_one_page and each.is_full_width)
            return next((each for each in fitting if each.cutouts == found.cutouts), found)
    return plan(pages[0], least, 1)


def _plan(
    subject: Subject, route: Route, key_height: float, page: Page, points: float, shrink: float
) -> _Plan:
    """`points` is the size of the text under the board."""
    style, size = subject.style, page.units(points)
    color = INK if style.ink_saver else NAVY
    above = [lettering.heading(subject.title, page.units(24), color)] if subject.title else []
    below = (
        []
        if subject.heat_map is None
        else heat.key(subject.heat_map, page.units(style.text_points))
    )
    if lines := _instructions(subject, route, size):
        below += [
            Block(size * 0.6),
            *(row for line in lines for row in lettering.note("", line, size)),
        ]
    room = page.room - height_of([*above, *below]) - key_height
    layout = Layout(subject.board)
    height = full_height = SHEET_WIDTH * layout.height / layout.framed_width
    if page.height < math.inf:
        height = min(max(room, page.room / 2), full_height) * shrink
        layout = Layout(subject.board, height)
    text = LessonText(subject.lessons, route, type_sizes(layout, subject.lessons, page, style))
    listed = list(notes.blocks(subject.lessons, route, text, size))
    is_one_page = height + height_of(listed) <= room
    spare = room - height - height_of(listed) * is_one_page
    rules, square = subject.rules or Rules(), CELL * layout.scale
    cut = cutouts.blocks(rules, subject.cutouts_for, square, spare, page, style.ink_saver)
    if listed and not is_one_page:
        below += [*cut, replace(listed[0], starts_page=True), *listed[1:]]
    else:
        below += [*listed, *cut]
    pieces = [shape for block in cut for shape in block.shapes]
    return _Plan(page, layout, text, above, below, is_one_page, height == full_height, pieces)


def _instructions(subject: Subject, route: Route, size: float) -> list[str]:
    if subject.instructions is not None:
        return [subject.instructions] if subject.instructions else []
    # Nobody plays on a heat map, so it needs no rules.
    rules = subject.rules if subject.heat_map is None else None
    return instructions.lines(rules, route, subject.lessons, size)


def _shapes(subject: Subject, route: Route, plan: _Plan) -> Iterator[Shape]:
    layout, ink_saver = plan.layout, subject.style.ink_saver
    squares = Squares(layout, route, plan.text, subject.heat_map, ink_saver)
    labels = {square: list(squares.labels(square)) for square in squares.colors}
    crowding = Crowding(
        layout, len(route.jumps), (label for each in labels.values() for label in each)
    )
    look = jumps.OUTLINED if ink_saver else jumps.GREY if subject.heat_map else jumps.COLORED
    yield from squares.tiles()
    yield from squares.start_and_goal()
    yield from jumps.shapes(layout, route, crowding, look, plan.text.squares)
    yield from squares.turn_arrows(crowding.is_clear)
    # Last, so that nothing can hide a number or a lesson.
    for square, each in labels.items():
        shapes = tuple(
            shape for label in each for shape in crowding.clearest_position(label).shapes()
        )
        yield Group(shapes, f"label-{square}", "label")


def _check_limits(board: Board, lessons: Lessons) -> None:
    said = (
        *lessons.words.values(),
        *lessons.questions.values(),
        *lessons.jumps.values(),
        *lessons.options.values(),
    )
    characters = sum(len("".join(each)) for each in said)
    for count, limit, what in (
        (board.size, MAX_DRAWN_SQUARES, "squares"),
        (len(board.jumps), MAX_DRAWN_JUMPS, "jumps"),
        (characters, MAX_DRAWN_LESSON_CHARACTERS, "lesson characters"),
    ):
        if count > limit:
            raise LimitError(f"{count:,} {what} are past the limit of {limit:,} for a picture")
