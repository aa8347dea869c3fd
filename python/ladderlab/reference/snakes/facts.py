"""What can be said of a board without playing it, and its shortest game."""

from __future__ import annotations

import itertools
from collections import deque
from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from ladderlab.reference.snakes.setup import Board, Counter, Rules, Throw, Track
from ladderlab.reference.snakes.validation import goal_is_guarded, resting_squares


def facts(board: Board, rules: Rules, columns: int = 10) -> dict[str, Any]:
    """The fields of `snakes.Facts`.

    >>> facts(Board([(2, 38), (16, 6)]), Rules())["lift"]
    36
    """
    track = Track(board, rules)
    guarded = goal_is_guarded(track)
    jumps = sorted((start, end) for start, end in track.jumps if start != track.goal or guarded)
    ladders = [(start, end) for start, end in jumps if end > start]
    snakes = [(start, end) for start, end in jumps if end < start]
    resting = resting_squares(track)
    winning = {square: _winning_rolls(track, square) for square in resting if square != track.goal}
    return {
        "resting_squares": tuple(resting),
        "winning_squares": {at: rolls for at, rolls in winning.items() if rolls and not guarded},
        "lift": sum(map(_length, ladders)),
        "drop": sum(map(_length, snakes)),
        "jumps_per_row": tuple(
            sum(first <= start < first + columns for start, _ in jumps)
            for first in range(1, board.size + 1, columns)
        ),
        "longest_ladder": max(ladders, key=_length, default=None),
        "shortest_ladder": min(ladders, key=_length, default=None),
        "longest_snake": max(snakes, key=_length, default=None),
        "shortest_snake": min(snakes, key=_length, default=None),
        "longest_unmarked": _longest_stretch(board.size, {start for start, _ in jumps}),
        "longest_untouched": _longest_stretch(board.size, {end for jump in jumps for end in jump}),
    }


def _length(jump: tuple[int, int]) -> int:
    return abs(jump[1] - jump[0])


def _winning_rolls(track: Track, square: int) -> tuple[int, ...]:
    counter = Counter(square, memory=track.start.memory)
    ways = [(it.total, way.to) for it in track.throws() for way in track.rulings(counter, it)]
    return tuple(dict.fromkeys(roll for roll, to in ways if track.is_home(to)))


def _longest_stretch(size: int, busy: Collection[int]) -> tuple[int, ...]:
    runs = itertools.groupby(range(1, size + 1), key=lambda square: square in busy)
    return max((tuple(run) for is_busy, run in runs if not is_busy), key=len, default=())


class Position(NamedTuple):
    counters: tuple[Counter, ...]
    streak: int = 0
    before_turn: tuple[Counter, ...] = ()


def shortest_game(board: Board, rules: Rules) -> tuple[int, ...] | None:
    """The fewest rolls that bring all of one player's counters home, high rolls first.

    >>> shortest_game(Board([(3, 17)], size=20), Rules())
    (2, 3)
    """
    track = Track(board, rules)
    throws = list(reversed(track.throws()))
    start = Position((track.start,) * rules.counters)
    rolls_to: dict[Position, tuple[int, ...]] = {start: ()}
    pending = deque([] if goal_is_guarded(track) else [start])
    while pending:
        position = pending.popleft()
        if all(map(track.is_home, position.counters)):
            return rolls_to[position]
        for throw in throws:
            for after in ways_to_play(track, position, throw):
                if after not in rolls_to:
                    rolls_to[after] = (*rolls_to[position], throw.total)
                    pending.append(after)
    return None


def ways_to_play(track: Track, position: Position, throw: Throw) -> Iterator[Position]:
    """Where a throw can lead a player on their own: one position for each way to play it."""
    counters, penalty = position.counters, track.rules.three_sixes
    if position.streak == 2 and throw.lucky:
        restarted = tuple(
            at if track.is_home(at) else track.put(at, track.start.square) for at in counters
        )
        yield Position(restarted if penalty == "restart" else position.before_turn or counters)
        return
    for index, counter in enumerate(counters):
        for _, to, then in [] if track.is_home(counter) else track.rulings(counter, throw):
            moved = (*counters[:index], to, *counters[index + 1 :])
            if penalty and (then == "roll_again" if then else throw.lucky):
                before_turn = (position.before_turn or counters) if penalty == "cancel" else ()
                yield Position(moved, position.streak + 1 if throw.lucky else 0, before_turn)
            else:
                yield Position(moved)
