"""The picture of a board, as `Board`'s methods and `draw_boards` ask for it."""

from __future__ import annotations

import math
from collections.abc import Iterable
from os import PathLike
from typing import IO, NamedTuple

from ladderlab._arguments import check_int, flag, in_order, instance
from ladderlab._core import snakes as core
from ladderlab._errors import LadderlabError
from ladderlab._io.files import FilePath
from ladderlab._render.board import by_square, heat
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
_MOST_BOARDS = 1_000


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
    cutouts: object = False
    players: object = 4
    values: object = None
    label: object = None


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


def draw_boards(
    boards: Iterable[Board],
    path: str | PathLike[str] | IO[bytes],
    *,
    title: str = "Snakes and Ladders",
    lessons: bool = True,
    answers: bool = False,
    paper: str = "A4",
    font: str | PathLike[str] | None = None,
    font_face: str | None = None,
    rules: Rules | None = None,
    instructions: str | None = None,
    large_print: bool = False,
    ink_saver: bool = False,
    cutouts: bool | None = None,
    players: int = 4,
) -> None:
    """Write several boards to one PDF, with the options of `Board.draw`.

    Each is numbered after its `title`. The answer keys follow the last board, with those numbers.

    >>> import io
    >>> draw_boards([Board({2: 9}), Board({3: 8})], file := io.BytesIO(), title="Class 3")
    >>> file.getvalue()[:4]
    b'%PDF'
    """
    listed = [
        instance("each of boards", it, Board) for it in in_order("boards", boards, _MOST_BOARDS)
    ]
    if not listed:
        raise LadderlabError("boards is empty: give at least one")
    output = Output(path, "pdf" if hasattr(path, "write") else None, paper, font, font_face)
    if output.page.height == math.inf:
        raise LadderlabError(f"{path}: only a .pdf can hold several boards")
    title = caption("title", title)
    shared = None, lessons, answers, rules, instructions, large_print, ink_saver, cutouts, players
    pictures = []
    for number, board in enumerate(listed, 1):
        numbered = f"{title} ({number})" if len(listed) > 1 else title
        pictures.append(_checked_picture(board, Options(None, numbered, *shared), output.page))
    sheets = [(each.blocks, each.page) for each in pictures]
    keys = [(each.answers, each.page) for each in pictures]
    output.write_pdf([*sheets, *keys], title)


def _checked_picture(board: Board, given: Options, page: Page) -> Picture:
    shown = shown_players(given.counters)
    lessons = board.lessons if flag("lessons", given.lessons) else _NO_LESSONS
    players = check_int("players", given.players, 1, limit=core.MAX_PLAYERS)
    heat_map = _heat_map(given, board.size)
    is_for_class = bool(lessons) and heat_map is None and not shown and page.height < math.inf
    has_cutouts = is_for_class if given.cutouts is None else flag("cutouts", given.cutouts)
    subject = Subject(
        board,
        lessons,
        None if given.rules is None else instance("rules", given.rules, Rules),
        "" if given.title is None else caption("title", given.title),
        None if given.instructions is None else caption("instructions", given.instructions),
        heat_map,
        flag("answers", given.answers),
        Style(flag("large_print", given.large_print), flag("ink_saver", given.ink_saver)),
        players if has_cutouts else 0,
    )
    return picture(subject, shown, page)


def _heat_map(given: Options, size: int) -> heat.HeatMap | None:
    label = None if given.label is None else caption("label", given.label)
    if given.values is not None and given.landings is not None:
        raise LadderlabError("values and landings both shade the squares: give one of them")
    if given.values is not None:
        return heat.of_values(by_square.numbers(given.values, size), label)
    if given.landings is not None:
        return heat.of_shares(by_square.shares(given.landings, size), label)
    if label:
        raise LadderlabError("label names the scale of a heat map: give values too, or use title")
    return None
