"""A setter's clues for a worksheet, from a mapping or a file."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence, Set

from ladderlab._arguments import short_repr, wrong_type
from ladderlab._errors import LadderlabError
from ladderlab._io.clue_lists import read_clues
from ladderlab._io.documents import warn
from ladderlab._io.files import file_path
from ladderlab._render.drawing.lettering import caption
from ladderlab.words._dictionary import Dictionary
from ladderlab.words._puzzle import Puzzle


def rung_clues(
    clues: object, encoding: str | None, puzzles: Sequence[Puzzle]
) -> list[dict[str, str]]:
    """For each puzzle, the clues to print beside its blank rungs, by word."""
    if encoding is not None and not isinstance(clues, str | os.PathLike):
        raise LadderlabError("encoding is for a file, but clues is not a path: leave it out")
    if clues is None or clues is False:
        return [{} for _ in puzzles]
    missing_words = {word for puzzle in puzzles for word in puzzle.solution[1:-1]}
    dictionary = puzzles[0].dictionary
    given = {} if clues is True else _checked_clues(clues, encoding, missing_words, dictionary)
    return [
        {
            word: given[word] if word in given else caption("a clue", clue)
            for word, clue in zip(puzzle.solution[1:-1], puzzle.clues, strict=True)
            if word in given or (clue and (clues is True or puzzle._shows_clues))
        }
        for puzzle in puzzles
    ]


def _checked_clues(
    clues: object, encoding: str | None, missing_words: Set[str], dictionary: Dictionary
) -> dict[str, str]:
    """The clues for the words that the sheet leaves blank. A warning names the others."""
    if isinstance(clues, Mapping):
        entries = [("clues", word, clue) for word, clue in clues.items()]
    elif isinstance(clues, str | os.PathLike):
        entries = read_clues(file_path(clues), encoding)
    else:
        raise wrong_type("clues", "True, a mapping of word to clue, or a file's path", clues)
    by_word: dict[str, str] = {}
    for where, word, clue in entries:
        word, clue = dictionary._spelt(f"{where}: a word", word), caption(f"{where}: a clue", clue)
        if by_word.setdefault(word, clue) != clue:
            raise LadderlabError(f"{where}: {short_repr(word)} has more than one clue")
    if unused := sorted(by_word.keys() - missing_words):
        warn(f"no blank rung holds these words, so their clues are left out: {short_repr(unused)}")
    return {word: clue for word, clue in by_word.items() if word in missing_words}
