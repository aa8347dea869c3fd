"""The chain of one counter by printed square, as fractions. Square 0 is off the board."""

from __future__ import annotations

from collections import defaultdict
from fractions import Fraction

from ladderlab.reference.snakes.alone import State, step_alone
from ladderlab.reference.snakes.setup import Board, Rules, Track


def occupancy(
    board: Board, rules: Rules, rolls: int, square: int | None = None
) -> list[list[Fraction]]:
    """Where a greedy counter may be after 0 to `rolls` rolls, from `square` or else the start."""
    track = Track(board, rules)
    throws = track.throws()
    counter = track.start if square is None else track.put(track.start, square)
    chances, table = {State(counter): Fraction(1)}, []
    for _ in range(rolls + 1):
        row = [Fraction(0)] * (board.size + 1)
        later: dict[State, Fraction] = defaultdict(Fraction)
        for state, chance in chances.items():
            is_home = track.is_home(state.counter)
            row[track.goal if is_home else state.counter.square % len(row)] += chance
            for throw, share in throws.items():
                ways = [state] if is_home else [it.to for it in step_alone(track, state, throw)]
                later[max(ways, key=lambda to: track.progress(to.counter.square))] += chance * share
        table.append(row)
        chances = later
    return table


def transition_matrix(board: Board, rules: Rules) -> list[list[Fraction]]:
    """Where one roll may take a counter that is placed on each square."""
    off_board = board.size + 1 if rules.backward else 0
    squares = [off_board, *range(1, board.size + 1)]
    return [occupancy(board, rules, 1, square)[1] for square in squares]
