"""The lessons that do not fit in a square, listed under the board."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ladderlab._render.board.squares import LONGEST_WORD_IN_A_SQUARE
from ladderlab._render.drawing import lettering
from ladderlab._render.drawing.lettering import printable
from ladderlab._render.drawing.scene import FAINT, Block, Text
from ladderlab._render.marks import arrow
from ladderlab.snakes._lessons import Lessons

if TYPE_CHECKING:
    from ladderlab.snakes._board import Board


def blocks(board: Board, lessons: Lessons, answers: bool) -> Iterator[Block]:
    words = {at: printable(word) for at, word in lessons.words.items()}
    questions = lessons.questions.items()
    sections = {
        "Words": [(f"{at}", w) for at, w in words.items() if len(w) > LONGEST_WORD_IN_A_SQUARE],
        "Ladders and snakes": [
            (f"{start} {arrow(start, end)}", " → ".join(lessons.jumps[start]))
            for start, end in (*board.ladders, *board.snakes)
            if start in lessons.jumps
        ],
        "Questions": [(f"{at}", question) for at, (question, _) in questions],
        "Answers": [(f"{at}", answer) for at, (_, answer) in questions if answers],
    }
    labels = (label for entries in sections.values() for label, _ in entries)
    indent = max((lettering.width_of(label, 10.5, bold=True) for label in labels), default=0) + 14
    for name, entries in sections.items():
        if entries:
            heading = Text(name, indent, 22, 10, FAINT, bold=True)
            yield Block(27, [heading], starts_page=name == "Answers")
        for label, said in entries:
            yield from lettering.note(label, printable(said), indent)
