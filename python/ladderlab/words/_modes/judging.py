"""The dictionary's verdict, and what overrules it."""

from collections.abc import Iterable, Mapping

from ladderlab._arguments import items, short_repr, text
from ladderlab._errors import IllegalMoveError, LimitError
from ladderlab.words._puzzle import Puzzle
from ladderlab.words._verify import Fault, Verdict

# A match keeps every ladder with its faults, and repeats them in each view and save.
MAX_LADDER_WORDS, MAX_LADDER_CHARACTERS = 1_000, 20_000


def handed_in(puzzle: Puzzle, ladder: Iterable[str]) -> Verdict:
    """The verdict on a whole ladder, which may leave out the start word."""
    # However long the puzzle is, there is room to solve it.
    most_words = max(MAX_LADDER_WORDS, 2 * len(puzzle.solution))
    most_characters = max(MAX_LADDER_CHARACTERS, 2 * sum(map(len, puzzle.solution)))
    words = [text("each word of ladder", word) for word in items("ladder", ladder, most_words)]
    if sum(map(len, words)) > most_characters:
        raise LimitError(f"ladder has more characters than the limit of {most_characters:,}")
    verdict = judged(puzzle, words)
    if verdict.words[:1] != (puzzle.start,):
        verdict = judged(puzzle, [puzzle.start, *words])
    if not any(verdict.words[1:]):
        raise IllegalMoveError(f"the ladder is empty: give the words after {puzzle.start!r}")
    return verdict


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
