"""Puzzles and verdicts as the plain data of a view."""

from __future__ import annotations

from typing import Any

from ladderlab.words._puzzle import Puzzle
from ladderlab.words._verify import Verdict


def puzzle_view(puzzle: Puzzle, *, with_solution: bool) -> dict[str, Any]:
    # No seed: it would give the solution away, and the puzzles to come.
    return {
        "start": puzzle.start,
        "target": puzzle.target,
        "par": puzzle.par,
        "rules": puzzle.rules.to_dict(),
        "solution": list(puzzle.solution) if with_solution else None,
    }


def ladder_view(verdict: Verdict | None) -> dict[str, Any]:
    if verdict is None:
        return {"ladder": None, "steps": None, "faults": []}
    return {
        "ladder": list(verdict.words),
        "steps": verdict.steps,
        "faults": [fault.to_dict() for fault in verdict.faults],
    }
