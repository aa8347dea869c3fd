"""The board as lines of text for a terminal."""

from __future__ import annotations

import textwrap
from collections import defaultdict

from ladderlab._errors import LimitError
from ladderlab._render.marks import Player, arrow, shown_players
from ladderlab.snakes._board import Board
from ladderlab.snakes._rules import Rules
from ladderlab.snakes._track import Track

MAX_TEXT_SQUARES = 1_000_000

# Only a faulty board has several jumps on one square, and each takes a line of its whole row.
_MOST_JUMPS_SHOWN = 3
_SPECIALS = {"miss_turn": ("×", "miss a turn"), "roll_again": ("+", "roll again")}


def board_text(board: Board, counters: object, rules: Rules | None) -> str:
    players = shown_players(counters)
    if board.size > MAX_TEXT_SQUARES:
        raise LimitError(
            f"a board of {board.size:,} squares is past the limit of {MAX_TEXT_SQUARES:,} for text"
        )
    played = board if rules is None else Track(board, rules)
    cells = {square: [str(square)] for square in range(1, board.size + 1)}
    for start, end in played.jumps:
        lines, label = cells[start], f"{start} {arrow(start, end)}"
        if lines == [str(start)]:
            lines[0] = label
        else:
            lines[_MOST_JUMPS_SHOWN:] = [label if len(lines) < _MOST_JUMPS_SHOWN else "..."]
    for square, kind in played.specials.items():
        cells[square][0] += f" {_SPECIALS[kind][0]}"
    width = max(3, *(len(line) for lines in cells.values() for line in lines))

    marks = defaultdict(list)
    for player in players:
        for square in player.squares:
            marks[square].append(player.mark)
    for square in marks.keys() & cells.keys():
        cells[square] += textwrap.wrap(" ".join(marks[square]), width)

    def rule(left: str, middle: str, right: str) -> str:
        return left + middle.join(["─" * width] * board.columns) + right

    def row_text(row: int) -> str:
        squares = (board._core.square_at(row, column) for column in range(board.columns))
        contents = [cells[square] if square else [] for square in squares]
        return "\n".join(
            "│" + "│".join("".join(cell[at : at + 1]).ljust(width) for cell in contents) + "│"
            for at in range(max(map(len, contents)))
        )

    grid = f"\n{rule('├', '┼', '┤')}\n".join(map(row_text, reversed(range(board.rows))))
    key = [" = ".join(_SPECIALS[kind]) for kind in sorted({*played.specials.values()})]
    key += [_key_line(player, board.size) for player in players]
    return "\n".join([rule("┌", "┬", "┐"), grid, rule("└", "┴", "┘"), *key])


def _key_line(player: Player, size: int) -> str:
    name = "".join(char if char.isprintable() else repr(char)[1:-1] for char in player.name)
    return f"{player.mark} = {name}: {player.places(size)}"
