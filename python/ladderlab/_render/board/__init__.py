"""The board as a picture: its title, its squares and jumps, and the keys and lessons below."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from ladderlab._arguments import flag
from ladderlab._errors import LimitError
from ladderlab._render.board import heat, jumps, notes, squares, tokens
from ladderlab._render.board.layout import Layout
from ladderlab._render.drawing import lettering
from ladderlab._render.drawing.scene import Block
from ladderlab._render.marks import shown_players
from ladderlab.snakes._lessons import Lessons

if TYPE_CHECKING:
    from ladderlab.snakes._board import Board, Counters

MAX_DRAWN_SQUARES = 10_000
MAX_DRAWN_JUMPS = 1_000
MAX_DRAWN_LESSON_CHARACTERS = 200_000


def picture(
    board: Board,
    title: str | None,
    counters: Counters | None,
    landings: Iterable[float] | None,
    lessons: bool,
    answers: bool,
) -> tuple[list[Block], str]:
    """The blocks to draw, and a title for the file's properties."""
    taught = board.lessons if flag("lessons", lessons) else Lessons()
    _check_limits(board, taught)
    title = "" if title is None else lettering.caption("title", title)
    players = shown_players(counters)
    shares = None if landings is None else heat.shares(landings, board.size)
    layout = Layout(board)
    labels = squares.labels(layout, taught, shares)
    crowding = jumps.Crowding(layout, labels)
    shapes = [
        *squares.tiles(layout, taught, shares),
        *jumps.shapes(layout, crowding, muted=shares is not None, has_words=bool(taught.words)),
        *(arrow for arrow in squares.pointers(layout) if crowding.is_clear(arrow.points)),
        *tokens.shapes(layout, players, taught.words),
        # Last, so that nothing can hide a number.
        *(shape for label in labels for shape in label),
    ]
    blocks = [
        *([lettering.heading(title)] if title else []),
        Block(layout.height, shapes, layout.width),
        *([] if shares is None else [heat.key(shares)]),
        *tokens.key(players, board.size),
        *notes.blocks(board, taught, flag("answers", answers)),
    ]
    return blocks, title or f"A Snakes and Ladders board of {board.size} squares"


def _check_limits(board: Board, lessons: Lessons) -> None:
    said = (*lessons.words.values(), *lessons.questions.values(), *lessons.jumps.values())
    for count, limit, what in (
        (board.size, MAX_DRAWN_SQUARES, "squares"),
        (len(board.jumps), MAX_DRAWN_JUMPS, "jumps"),
        (
            sum(len("".join(each)) for each in said),
            MAX_DRAWN_LESSON_CHARACTERS,
            "lesson characters",
        ),
    ):
        if count > limit:
            raise LimitError(f"{count:,} {what} are past the limit of {limit:,} for a picture")
