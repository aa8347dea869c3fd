"""The plain data that each mode's `view` returns."""

from typing import Literal, NotRequired, TypedDict

from ladderlab.words._modes.timer import Timer
from ladderlab.words._puzzle import Puzzle
from ladderlab.words._rules import RulesDict
from ladderlab.words._verify import FaultDict, Verdict

InvalidStep = Literal["disqualify", "correct"]
Status = Literal["playing", "correcting", "finished", "disqualified", "gave_up", "out_of_time"]


class ModeView(TypedDict):
    mode: str
    player: str | None
    players: list[str]


class PuzzleView(TypedDict):
    start: str
    target: str
    par: int
    rules: RulesDict
    solution: list[str] | None
    over: bool
    seconds: float
    seconds_left: float | None


class OnePuzzleView(ModeView, PuzzleView):
    pass


class HintedView(OnePuzzleView):
    hints: NotRequired[int]


class SoloView(HintedView):
    attempts: int
    improved: bool
    best: list[str] | None
    best_steps: int | None


class RaceView(OnePuzzleView):
    gave_up: list[str]
    winner: str | None
    ladder: list[str] | None


class CollaborationView(HintedView):
    ladder: list[str]
    proposal: str | None
    waiting_for: list[str]
    steps: int
    solved: bool
    current: str | None


class LadderView(TypedDict):
    ladder: list[str] | None
    steps: int | None
    faults: list[FaultDict]


class EntryView(LadderView):
    status: Status
    points: float


class RoundView(PuzzleView):
    entries: dict[str, EntryView]
    rulings: dict[str, bool]


class SessionView(ModeView):
    invalid_step: InvalidStep
    rounds: list[RoundView]
    tally: dict[str, float]
    leaders: list[str]


class MatchView(SessionView):
    length: int | None


class RefereeView(SessionView):
    referee: str
    puzzles: int
    over: bool


def puzzle_view(puzzle: Puzzle, timer: Timer, *, with_solution: bool) -> PuzzleView:
    # No seed: it would give the solution away, and the puzzles to come.
    return {
        "start": puzzle.start,
        "target": puzzle.target,
        "par": puzzle.par,
        "rules": puzzle.rules.to_dict(),
        "solution": list(puzzle.solution) if with_solution else None,
        "over": not timer.running,
        "seconds": timer.seconds,
        "seconds_left": None if timer.limit is None else timer.limit - timer.seconds,
    }


def ladder_view(verdict: Verdict | None) -> LadderView:
    if verdict is None:
        return {"ladder": None, "steps": None, "faults": []}
    faults = [fault.to_dict() for fault in verdict.faults]
    return {"ladder": list(verdict.words), "steps": verdict.steps, "faults": faults}
