"""A puzzle in a notebook."""

from __future__ import annotations

import math
from contextlib import suppress

from ladderlab._errors import LadderlabError
from ladderlab._render.drawing import svg
from ladderlab._render.drawing.page import Style
from ladderlab._render.notebook.markup import MOST_ROWS, image, page
from ladderlab._render.worksheet import how_to_solve
from ladderlab._render.worksheet_clues import rung_clues
from ladderlab._render.worksheet_ladders import Entry, ladder_rows
from ladderlab._summaries import puzzle_summary
from ladderlab.words import Puzzle


def puzzle_html(puzzle: Puzzle) -> str:
    summary, picture = puzzle_summary(puzzle), ""
    if puzzle.par <= MOST_ROWS:
        with suppress(LadderlabError):  # Such as a clue that a picture cannot hold.
            [clues] = rung_clues({}, None, [puzzle])
            ladder = ladder_rows([Entry("", puzzle, clues)], Style(False, False), math.inf)
            rungs = [puzzle.start, *(clues.get(it, "?") for it in puzzle.solution[1:-1])]
            picture = image(svg.render(ladder, summary), " → ".join([*rungs, puzzle.target]))
    return page([summary, how_to_solve([puzzle])[0]], picture)
