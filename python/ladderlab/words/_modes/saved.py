"""Puzzles, ladders and verdicts in saved games.

They come back as they were recorded and are never judged afresh: the word list may have changed.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, get_args

from ladderlab._arguments import check_int, instance, one_of, short_repr, text
from ladderlab._errors import LadderlabError
from ladderlab.words._ladder import Ladder
from ladderlab.words._modes.dictionaries import check_count, lasting_name
from ladderlab.words._portable import described, rebuilt
from ladderlab.words._puzzle import Puzzle
from ladderlab.words._rules import Rules
from ladderlab.words._spelling import folded
from ladderlab.words._verify import Fault, FaultKind, Verdict


def saved_puzzles(puzzles: Sequence[Puzzle]) -> dict[str, Any]:
    names = [lasting_name(puzzle.dictionary) for puzzle in puzzles]
    dictionaries = {name: puzzle.dictionary for name, puzzle in zip(names, puzzles, strict=True)}
    places = {name: place for place, name in enumerate(dictionaries)}
    return {
        "puzzles": [
            {
                "solution": puzzle.solution,
                "score": puzzle.score,
                # As text, for JSON readers that hold numbers as floats.
                "seed": None if puzzle.seed is None else str(puzzle.seed),
                "rules": puzzle.rules.to_dict(),
                "dictionary": places[name],
            }
            for name, puzzle in zip(names, puzzles, strict=True)
        ],
        "dictionaries": [described(dictionary) for dictionary in dictionaries.values()],
    }


def restored_puzzles(fields: dict[str, Any]) -> list[Puzzle]:
    check_count(len(fields["dictionaries"]))
    dictionaries = [rebuilt(one) for one in fields["dictionaries"]]
    puzzles = []
    for one in instance("puzzles", fields["puzzles"], list):
        solution, seed = _words(one["solution"]), one["seed"]
        if len(solution) < 2 or solution[0] == solution[-1] or not all(solution):
            raise LadderlabError(f"{short_repr(solution)} is not the solution of a puzzle")
        puzzles.append(
            Puzzle(
                solution=Ladder(solution),
                score=check_int("score", one["score"], 0, 2**64 - 1),
                seed=None
                if seed is None
                else check_int("seed", int(text("seed", seed)), 0, 2**64 - 1),
                rules=Rules(**one["rules"]),
                dictionary=dictionaries[check_int("dictionary", one["dictionary"])],
            )
        )
    return puzzles


def restored_ladder(saved: object, puzzle: Puzzle, *, partial: bool = False) -> tuple[str, ...]:
    ladder = _words(saved)
    if ladder[:1] != (puzzle.start,) or not (partial or ladder[-1] == puzzle.target):
        raise LadderlabError(
            f"{short_repr(saved)} does not go from {puzzle.start} to {puzzle.target}"
        )
    return ladder


def restored_verdict(fields: dict[str, Any]) -> Verdict:
    ladder = _words(fields["ladder"])
    faults = tuple(
        Fault(
            one_of("a fault's kind", fault["kind"], get_args(FaultKind)),
            check_int("a fault's index", fault["index"], 0, max(len(ladder) - 1, 0)),
            text("a fault's message", fault["message"]),
            _words(fault["reasons"]),
        )
        for fault in instance("faults", fields["faults"], list)
    )
    return Verdict(ladder, faults)


def _words(saved: object) -> tuple[str, ...]:
    return tuple(folded("a word", word) for word in instance("a ladder", saved, list))
