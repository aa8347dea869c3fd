"""Judging a player's ladder: by the dictionary, and then by a referee's rulings."""

from collections.abc import Iterable, Mapping

from ladderlab._arguments import items, short_repr, text
from ladderlab._errors import IllegalMoveError, LimitError
from ladderlab.words._puzzle import Puzzle
from ladderlab.words._verify import Fault, Verdict

# A match keeps every ladder with its faults, and repeats them in each view and save.
MAX_LADDER_WORDS, MAX_LADDER_CHARACTERS = 1_000, 20_000


def judge_submission(puzzle: Puzzle, ladder: Iterable[str]) -> Verdict:
    """The verdict on a whole ladder, which may leave out the start word."""
    # However long the puzzle is, there is room to solve it.
    most_words = max(MAX_LADDER_WORDS, 2 * len(puzzle.solution))
    most_characters = max(MAX_LADDER_CHARACTERS, 2 * sum(map(len, puzzle.solution)))
    words = [text("each word of ladder", word) for word in items("ladder", ladder, most_words)]
    if sum(map(len, words)) > most_characters:
        raise LimitError(f"ladder has more characters than the limit of {most_characters:,}")
    verdict = judge(puzzle, words)
    if verdict.words[:1] != (puzzle.start,):
        verdict = judge(puzzle, [puzzle.start, *words])
    if not any(verdict.words[1:]):
        raise IllegalMoveError(f"the ladder is empty: give the words after {puzzle.start!r}")
    return verdict


def judge(puzzle: Puzzle, ladder: Iterable[str], *, partial: bool = False) -> Verdict:
    """As `Puzzle.verify`, but the solution's words count even if the dictionary has lost them."""
    verdict = puzzle.verify(ladder, partial=partial)
    return apply_rulings(verdict, dict.fromkeys(puzzle.solution, True))


def apply_rulings(verdict: Verdict, stands: Mapping[str, bool]) -> Verdict:
    """A ruling decides only whether a word counts as a word. A wrong step is still a fault."""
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
