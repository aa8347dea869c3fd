"""The dictionary's verdict, and what overrules it."""

from collections.abc import Iterable, Mapping

from ladderlab._arguments import short_repr
from ladderlab.words._puzzle import Puzzle
from ladderlab.words._verify import Fault, Verdict


def judged(puzzle: Puzzle, ladder: Iterable[str], *, partial: bool = False) -> Verdict:
    """The solution's words always stand, so no fix to the word list spoils a saved puzzle."""
    verdict = puzzle.verify(ladder, partial=partial)
    return under_rulings(verdict, dict.fromkeys(puzzle.solution, True))


def under_rulings(verdict: Verdict, stands: Mapping[str, bool]) -> Verdict:
    """A ruling decides whether a word is one. It never excuses a wrong step."""
    ruled = {index: word for index, word in enumerate(verdict.words) if word in stands}
    if not ruled:
        return verdict
    faults = [
        Fault("not_allowed", index, f"The referee has ruled {short_repr(word)} out.", ("referee",))
        for index, word in ruled.items()
        if not stands[word]
    ]
    faults += [
        fault
        for fault in verdict.faults
        if fault.index not in ruled or fault.kind not in ("not_a_word", "not_allowed")
    ]
    return Verdict(verdict.words, tuple(sorted(faults, key=lambda fault: fault.index)))
