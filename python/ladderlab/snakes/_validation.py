"""Finding a board's faults, and refusing to play on a fatal one."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from ladderlab._arguments import check_int, instance
from ladderlab._core import snakes as core
from ladderlab._errors import LadderlabError
from ladderlab.snakes._board import Board
from ladderlab.snakes._rules import Rules

_CLASSIC = Board.named("classic")
_STANDARD = Rules()

# For each kind of fault: what to say when it is harmless, and when it is fatal.
_MESSAGES = {
    "jump_on_goal": (
        "a jump leaves {}, the goal, and is ignored under these rules",
        "a jump leaves {}, the goal, so nobody can finish: remove it",
    ),
    "duplicate_start": ("", "more than one jump leaves {}: keep one of them"),
    "cycle": (
        "the jumps at {} form a loop",
        'the jumps at {} form a loop: remove one, or use chains="stop"',
    ),
    "dead_squares": (
        "the goal cannot be reached from {}, though no counter can get there",
        "the goal cannot be reached from {}",
    ),
    "chain": ("a jump ends on {}, where another begins", ""),
    "jump_on_start": ("a jump leaves {}, where play begins", ""),
}


@dataclass(frozen=True)
class Fault:
    """One thing wrong with a board. A fatal fault makes it unplayable."""

    kind: str
    squares: tuple[int, ...]
    fatal: bool
    message: str

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    def __str__(self) -> str:
        return f"{self.kind}: {self.message}"


@dataclass(frozen=True)
class Report:
    """Every fault of a board under given rules."""

    faults: tuple[Fault, ...]

    @property
    def playable(self) -> bool:
        return not any(fault.fatal for fault in self.faults)

    def to_dict(self) -> dict[str, Any]:
        return {"playable": self.playable, "faults": [fault.to_dict() for fault in self.faults]}


class InvalidBoardError(LadderlabError):
    """The board cannot be played under these rules. `report` lists every fault."""

    __module__ = "ladderlab"
    report: Report

    def __init__(self, message: str, report: Report | None = None) -> None:
        super().__init__(message)
        if report is not None:
            self.report = report


def validate(board: Board | None = None, rules: Rules | None = None) -> Report:
    """Judge a board under given rules, listing every fault at once.

    >>> report = validate(Board({5: 20, 20: 5}))
    >>> report.playable, report.faults[0].kind, report.faults[0].squares
    (False, 'cycle', (5, 20))
    """
    board, rules = board_and_rules(board, rules)
    return _report(core.inspect(board._core, rules._core)[0])


def board_and_rules(board: object, rules: object) -> tuple[Board, Rules]:
    """The first two arguments of most calls, with their defaults."""
    return (
        _CLASSIC if board is None else instance("board", board, Board),
        _STANDARD if rules is None else instance("rules", rules, Rules),
    )


def player_count(players: object, rules: Rules) -> int:
    count = check_int("players", players, 1, limit=core.MAX_PLAYERS)
    rules._core.check_players(count)
    return count


def valid_track(board: Board, rules: Rules) -> core.ValidTrack:
    faults, track = core.inspect(board._core, rules._core)
    if track is None:
        report = _report(faults)
        fatal = [str(fault) for fault in report.faults if fault.fatal]
        listed = "; ".join(fatal[:5]) + (f"; and {len(fatal) - 5} more" if len(fatal) > 5 else "")
        raise InvalidBoardError(f"this board cannot be played. {listed}", report)
    return track


def _report(faults: list[tuple[str, list[int], bool]]) -> Report:
    return Report(
        tuple(
            Fault(kind, tuple(squares), fatal, _MESSAGES[kind][fatal].format(_named(squares)))
            for kind, squares, fatal in faults
        )
    )


def _named(squares: Sequence[int], most_runs: int = 40) -> str:
    """Such as "square 7" or "squares 1-5, 9"."""
    runs: list[list[int]] = []
    for square in squares:
        if runs and runs[-1][1] == square - 1:
            runs[-1][1] = square
        else:
            runs.append([square, square])
    listed = ", ".join(
        str(first) if first == last else f"{first}{', ' if last == first + 1 else '-'}{last}"
        for first, last in runs[:most_runs]
    )
    more = f" and others, {len(squares):,} in all" if len(runs) > most_runs else ""
    return f"square{'s' if len(squares) > 1 else ''} {listed}{more}"
