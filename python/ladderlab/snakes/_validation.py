"""Finding a board's faults, and refusing to play on a fatal one."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import asdict, dataclass
from typing import cast

from ladderlab._arguments import Progress, check_int, instance, reporter
from ladderlab._core import snakes as core
from ladderlab._errors import LadderlabError
from ladderlab.snakes._board import Board
from ladderlab.snakes._dicts import FaultDict, ReportDict
from ladderlab.snakes._rules import Rules

_CLASSIC = Board.named("classic")
_STANDARD = Rules()


@dataclass(frozen=True)
class Fault:
    """One thing wrong with a board."""

    kind: str
    """`"jump_on_goal"`, `"duplicate_start"`, `"cycle"`, `"dead_squares"`, `"chain"`,
    `"jump_on_start"` or `"ignored_special"`.
    """
    squares: tuple[int, ...]
    """Where it is."""
    fatal: bool
    """Whether it makes the board unplayable."""
    message: str
    """The fault in words."""

    def to_dict(self) -> FaultDict:
        """The fields."""
        return cast("FaultDict", asdict(self))

    def __str__(self) -> str:
        return f"{self.kind}: {self.message}"


@dataclass(frozen=True)
class Report:
    """All the `faults` of a board under given rules, as `validate` finds them.

    It is true if the board is `playable`.
    """

    faults: tuple[Fault, ...]

    @property
    def playable(self) -> bool:
        """Whether no fault is fatal."""
        return not any(fault.fatal for fault in self.faults)

    def __bool__(self) -> bool:
        return self.playable

    def _repr_html_(self) -> str:
        """What a notebook shows: the verdict and the faults of `ladderlab snakes check`."""
        from ladderlab._render.notebook.snakes import report_html

        return report_html(self)

    def to_dict(self) -> ReportDict:
        """`playable`, and the fields of each fault."""
        return {"playable": self.playable, "faults": [fault.to_dict() for fault in self.faults]}


class InvalidBoardError(LadderlabError):
    """The board cannot be played under these rules. `report` lists every fault."""

    __module__ = "ladderlab"
    report: Report

    def __init__(self, message: str, report: Report | None = None) -> None:
        super().__init__(message)
        if report is not None:
            self.report = report


def validate(
    board: Board | None = None, rules: Rules | None = None, *, progress: Progress | None = None
) -> Report:
    """Judge a board under given rules, listing every fault at once.

    A huge board can take seconds. `progress` is then called now and then, and may raise to stop
    the work. Since the amount of work is not known ahead, it is always given 0 done of 1.

    The search for dead squares follows one counter through all its states, but not what counters do
    to each other. So with capture or a poor strategy, a playable board can give an endless game.

    >>> report = validate(Board({5: 20, 20: 5}))
    >>> report.playable, report.faults[0].kind, report.faults[0].squares
    (False, 'cycle', (5, 20))
    """
    board, rules = board_and_rules(board, rules)
    return _report(core.inspect(board._core, rules._core, heartbeat(progress))[0])


def board_and_rules(board: object, rules: object) -> tuple[Board, Rules]:
    """The first two arguments of most calls, with their defaults."""
    return (
        _CLASSIC if board is None else instance("board", board, Board),
        _STANDARD if rules is None else instance("rules", rules, Rules),
    )


def player_count(players: object, rules: Rules) -> int:
    count = check_int("players", players, 1, limit=core.MAX_PLAYERS)
    rules._core.check_players(count)
    if rules._players not in (None, count):
        raise LadderlabError(
            f"these rules have a memory for each of {rules._players} players, so players cannot be "
            f"{count}"
        )
    return count


def heartbeat(progress: Progress | None) -> Callable[[int], object] | None:
    """`progress` for work of unknown size."""
    return reporter(progress, 1)


def valid_track(board: Board, rules: Rules, progress: Progress | None = None) -> core.ValidTrack:
    faults, track = core.inspect(board._core, rules._core, heartbeat(progress))
    if track is None:
        report = _report(faults)
        fatal = [str(fault) for fault in report.faults if fault.fatal]
        listed = "; ".join(fatal[:5]) + (f"; and {len(fatal) - 5} more" if len(fatal) > 5 else "")
        raise InvalidBoardError(f"this board cannot be played. {listed}", report)
    return track


def _report(faults: list[tuple[str, list[int], bool, str]]) -> Report:
    return Report(tuple(Fault(kind, tuple(at), fatal, said) for kind, at, fatal, said in faults))
