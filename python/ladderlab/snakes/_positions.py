"""The `positions` argument, with which a game is taken up in the middle."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TypeAlias

from ladderlab._arguments import check_int, items, one_or_more, short_repr, wrong_type
from ladderlab._core.snakes import MAX_PLAYERS
from ladderlab._errors import LadderlabError
from ladderlab.snakes._board import Board
from ladderlab.snakes._rules import Rules
from ladderlab.snakes._validation import player_count

GivenPositions: TypeAlias = Iterable[int | Iterable[int]]
Positions: TypeAlias = tuple[tuple[int, ...], ...]
"""Each seat's squares."""


def players_and_positions(
    players: object, positions: object, board: Board, rules: Rules
) -> tuple[int, Positions | None]:
    """Either may be `None`. With no `players`, there are as many as have positions, or one."""
    if positions is None:
        return player_count(1 if players is None else players, rules), None
    seats = _checked(positions, board, rules)
    if (count := player_count(len(seats) if players is None else players, rules)) != len(seats):
        raise LadderlabError(f"players is {count}, but positions has squares for {len(seats)}")
    return count, seats


def squares_of(player: object, board: Board, rules: Rules) -> tuple[int, ...]:
    """One player's entry in `positions`."""
    squares, lowest = one_or_more("each of positions", player, MAX_PLAYERS), int(rules.backward)
    if len(squares) != rules.counters:
        each = "one square" if rules.counters == 1 else "a pair of squares"
        raise LadderlabError(f"positions must give each player {each}, not {short_repr(player)}")
    name = "each square in positions"
    return tuple(check_int(name, at, lowest, lowest + board.size) for at in squares)


def flattened(positions: Positions | None) -> list[int] | None:
    return [square for seat in positions for square in seat] if positions else None


def _checked(positions: object, board: Board, rules: Rules) -> Positions:
    if isinstance(positions, Mapping | set | frozenset):
        raise wrong_type("positions", "a list in order of play", positions)
    seats = [squares_of(seat, board, rules) for seat in items("positions", positions, MAX_PLAYERS)]
    if not seats:
        raise LadderlabError("positions is empty: give each player a square")
    return tuple(seats)
