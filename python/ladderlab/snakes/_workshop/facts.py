"""What can be said of a board without playing it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from types import MappingProxyType
from typing import Any, cast

from ladderlab._arguments import Progress
from ladderlab._core import workshop as core
from ladderlab.snakes._board import Board, Jump
from ladderlab.snakes._dicts import FactsDict
from ladderlab.snakes._rules import Rules
from ladderlab.snakes._validation import board_and_rules, heartbeat


@dataclass(frozen=True, repr=False, kw_only=True)
class Facts:
    """A board under given rules. Jumps run as they are played, and a ladder is one that goes up.

    Of jumps or stretches that are equally long, the one that begins lowest is named.
    """

    resting_squares: tuple[int, ...]
    """Where a counter can stand between moves, the goal included."""
    winning_squares: Mapping[int, tuple[int, ...]] = field(hash=False)
    """The resting squares from which one roll can win, each with the rolls that do."""
    lift: int
    """The lengths of all ladders, added up."""
    drop: int
    """The lengths of all snakes, added up."""
    jumps_per_row: tuple[int, ...]
    """How many jumps begin in each row, from the bottom."""
    longest_ladder: Jump | None
    """Its (from, to), or `None` on a board with no ladder."""
    shortest_ladder: Jump | None
    """Its (from, to), or `None` on a board with no ladder."""
    longest_snake: Jump | None
    """Its (from, to), or `None` on a board with no snake."""
    shortest_snake: Jump | None
    """Its (from, to), or `None` on a board with no snake."""
    longest_unmarked: tuple[int, ...]
    """The longest stretch of squares on which no jump begins."""
    longest_untouched: tuple[int, ...]
    """The longest stretch on which none begins or ends."""

    def __post_init__(self) -> None:
        vars(self).update(winning_squares=MappingProxyType(dict(self.winning_squares)))

    def to_dict(self) -> FactsDict:
        """The facts by name."""
        return cast("FactsDict", vars(self) | {"winning_squares": dict(self.winning_squares)})

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Facts, **self.to_dict()), ()

    def __repr__(self) -> str:
        return (
            f"Facts({len(self.resting_squares)} resting squares, "
            f"{len(self.winning_squares)} winning squares, lift={self.lift}, drop={self.drop})"
        )


def facts(
    board: Board | None = None, rules: Rules | None = None, *, progress: Progress | None = None
) -> Facts:
    """The facts of any board, playable or not. `progress` is as for `validate`.

    >>> classic = facts(Board.named("classic"))
    >>> classic.lift, classic.longest_snake, classic.winning_squares[97]
    (225, (62, 19), (3,))
    """
    board, rules = board_and_rules(board, rules)
    found = core.facts(board._core, rules._core, heartbeat(progress))
    found.update(
        resting_squares=_squares(found["resting_squares"].data),
        winning_squares={square: tuple(rolls) for square, rolls in found["winning_squares"]},
        jumps_per_row=tuple(found["jumps_per_row"]),
        longest_unmarked=_squares(range(*found["longest_unmarked"])),
        longest_untouched=_squares(range(*found["longest_untouched"])),
    )
    return Facts(**found)


def _squares(numbers: Sequence[int], step: int = 2**16) -> tuple[int, ...]:
    """A tuple built piece by piece, so that Ctrl-C and other threads get their turn."""
    return tuple(
        chain.from_iterable(numbers[at : at + step] for at in range(0, len(numbers), step))
    )


def shortest_game(
    board: Board | None = None, rules: Rules | None = None, *, progress: Progress | None = None
) -> tuple[int, ...] | None:
    """The fewest rolls with which a player on their own wins, or `None` if no rolls do.

    With summed dice each roll is a total, and with two counters the rolls bring both home.
    `progress` is as for `validate`.

    >>> shortest_game(Board({3: 17}, size=20))
    (2, 3)
    """
    board, rules = board_and_rules(board, rules)
    rolls = core.shortest_game(board._core, rules._core, heartbeat(progress))
    return None if rolls is None else tuple(rolls)
