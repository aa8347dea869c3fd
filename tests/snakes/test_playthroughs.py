"""A game for each variant, from written-out rolls, told as in playthroughs/.

In those files a line that begins with `>` is a move, and the lines below it are what it says.
"""

import ast
import re
from pathlib import Path

import pytest

from ladderlab.snakes import Board, Game, Rules

PLAYTHROUGHS = sorted((Path(__file__).parent / "playthroughs").glob("*.txt"))


def told(script):
    """The script's set-up and moves, with what the game says today."""
    board, rules, *lines = script.splitlines()
    jumps = [(int(start), int(end)) for start, end in re.findall(r"(\d+)->(\d+)", board)]
    options = ast.literal_eval(rules.removeprefix("rules: "))
    size = int(board.split()[1])
    game = Game(Board(jumps, size), Rules(**options), players=["Red", "Blue"], first="Red")
    story = [board, rules]
    for move in (line for line in lines if line.startswith("> ")):
        choices = {str(choice): choice for choice in game.choices}
        if choices:
            events = game.choose(choices[move[2:]])
        else:
            events = game.roll(*map(int, move.split()[2:]))
        story += [move, *(f"  {event}" for event in events)]
    assert game.over
    return "\n".join(story) + "\n"


@pytest.mark.parametrize("path", PLAYTHROUGHS, ids=lambda path: path.stem)
def test_a_variant_is_played_as_written(path):
    script = path.read_text(encoding="utf-8")
    assert told(script) == script
