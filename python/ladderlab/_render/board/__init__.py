"""The picture of a board, as `Board.to_svg`, `Board.point` and `Board.draw` ask for it."""

from __future__ import annotations

from typing import IO, NamedTuple

from ladderlab._arguments import check_int, flag, instance
from ladderlab._io.files import FilePath
from ladderlab._render.board import heat
from ladderlab._render.board.layout import CELL, Layout
from ladderlab._render.board.picture import Picture, Subject, picture
from ladderlab._render.drawing import svg
from ladderlab._render.drawing.lettering import caption
from ladderlab._render.drawing.output import Output
from ladderlab._render.drawing.page import Page, Style
from ladderlab._render.marks import shown_players
from ladderlab.snakes._board import Board
from ladderlab.snakes._lessons import Lessons
from ladderlab.snakes._rules import Rules

_NO_LESSONS = Lessons()


class Options(NamedTuple):
    """The caller's arguments, not yet checked."""

    counters: object
    title: object
    landings: object
    lessons: object
    answers: object
    rules: object
    instructions: object
    large_print: object
    ink_saver: object


def to_svg(board: Board, options: Options) -> str:
    drawn = _checked_picture(board, options, Page())
    return svg.render(drawn.blocks, drawn.title)


def center_of(board: Board, square: int) -> tuple[float, float]:
    corner = Layout(board).corner(check_int("square", square, 1, board.size))
    return round(corner.real + CELL / 2, 1), round(corner.imag + CELL / 2, 1)


def draw(
    board: Board,
    path: FilePath | IO[bytes],
    format: str | None,
    paper: str,
    font: FilePath | None,
    font_face: str | None,
    options: Options,
) -> None:
    output = Output(path, format, paper, font, font_face)
    output.write(*_checked_picture(board, options, output.page))


def _checked_picture(board: Board, given: Options, page: Page) -> Picture:
    subject = Subject(
        board,
        board.lessons if flag("lessons", given.lessons) else _NO_LESSONS,
        None if given.rules is None else instance("rules", given.rules, Rules),
        "" if given.title is None else caption("title", given.title),
        None if given.instructions is None else caption("instructions", given.instructions),
        None if given.landings is None else tuple(heat.shares(given.landings, board.size)),
        flag("answers", given.answers),
        Style(flag("large_print", given.large_print), flag("ink_saver", given.ink_saver)),
    )
    return picture(subject, shown_players(given.counters), page)
