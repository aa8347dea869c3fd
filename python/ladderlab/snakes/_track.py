"""A board as the rules make a counter travel it, and the squares that a game may begin on."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

from ladderlab._arguments import check_int, items, one_or_more, short_repr, wrong_type
from ladderlab._cached import cached_property
from ladderlab._core import snakes as core
from ladderlab._errors import LadderlabError
from ladderlab.snakes._board import Board, Jump
from ladderlab.snakes._dicts import Special
from ladderlab.snakes._frozen import Frozen, ReadOnlyDict
from ladderlab.snakes._rules import Rules
from ladderlab.snakes._validation import board_and_rules, player_count

Positions: TypeAlias = Iterable[int | Iterable[int]]
"""A square for each player in order of play, or a pair with two counters."""
SeatSquares: TypeAlias = tuple[tuple[int, ...], ...]


class Track(Frozen):
    """A `board` as it is played under some `rules`, playable or not. Squares are as printed.

    >>> track = Track(Board({2: 9}, size=12), Rules(backward=True, inverted=True))
    >>> track.off_board, track.start, track.goal, track.jumps
    (13, 12, 1, ((9, 2),))
    """

    board: Board
    rules: Rules
    off_board: int
    """The square before the first: 0, or `size + 1` on the way down."""
    start: int
    """Where counters begin: on the first square, or `off_board`."""
    goal: int
    """Where they finish."""
    _core: core.Track

    def __init__(self, board: Board | None = None, rules: Rules | None = None) -> None:
        board, rules = board_and_rules(board, rules)
        off_board, start, goal = (track := core.Track(board._core, rules._core)).ends()
        vars(self).update(board=board, rules=rules, _core=track)
        vars(self).update(off_board=off_board, start=start, goal=goal)

    @cached_property
    def jumps(self) -> tuple[Jump, ...]:
        """Each (from, to) as it is taken, in the order of `board.jumps`. None leaves the goal."""
        played = self._core.jumps()
        played.sort(key=lambda row: (row[2], row[0] + row[1]))
        return tuple((start, end) for start, end, _ in played)

    @cached_property
    def ladders(self) -> frozenset[Jump]:
        """Those of `jumps` that are drawn as ladders, whichever way they are taken."""
        played = self._core.jumps()
        return frozenset((start, end) for start, end, at in played if at == min(start, end))

    @cached_property
    def specials(self) -> Mapping[int, Special]:
        """The special squares that have an effect."""
        return ReadOnlyDict({at: self.board.specials[at] for at in sorted(self._core.specials())})

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Track):
            return NotImplemented
        return (self.board, self.rules) == (other.board, other.rules)

    def __hash__(self) -> int:
        return hash((self.board, self.rules))

    def __reduce__(self) -> tuple[Any, ...]:
        return Track, (self.board, self.rules)

    def __repr__(self) -> str:
        return f"<Track from {self.start} to {self.goal}, with {len(self.jumps)} jumps>"


def players_and_positions(
    players: object, positions: object, board: Board, rules: Rules
) -> tuple[int, SeatSquares | None]:
    """Either may be `None`. With no `players`, there are as many as have positions, or one."""
    if positions is None:
        return player_count((rules._players or 1) if players is None else players, rules), None
    if isinstance(positions, Mapping | set | frozenset):
        raise wrong_type("positions", "a list in order of play", positions)
    listed = items("positions", positions, core.MAX_PLAYERS)
    if not (seats := tuple(squares_of(seat, board, rules) for seat in listed)):
        raise LadderlabError("positions is empty: give each player a square")
    if (count := player_count(len(seats) if players is None else players, rules)) != len(seats):
        raise LadderlabError(f"players is {count}, but positions has squares for {len(seats)}")
    return count, seats


def squares_of(player: object, board: Board, rules: Rules) -> tuple[int, ...]:
    """One player's entry in `positions`."""
    squares = one_or_more("each of positions", player, core.MAX_PLAYERS)
    if len(squares) != rules.counters:
        each = "one square" if rules.counters == 1 else "a pair of squares"
        raise LadderlabError(f"positions must give each player {each}, not {short_repr(player)}")
    return tuple(checked_square("each square in positions", at, board, rules) for at in squares)


def checked_square(name: str, square: object, board: Board, rules: Rules) -> int:
    """A square of the board, or the one just off it. It builds no track, which can be large."""
    lowest = int(rules.backward)
    return check_int(name, square, lowest, lowest + board.size)


def flattened(positions: SeatSquares | None) -> list[int] | None:
    return [square for seat in positions for square in seat] if positions else None
