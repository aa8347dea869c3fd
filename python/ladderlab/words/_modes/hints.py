"""Hints in play: first a clue, and then the word."""

from __future__ import annotations

from typing import cast

from ladderlab.words._hint import Hint
from ladderlab.words._modes.one_puzzle import OnePuzzle
from ladderlab.words._modes.views import HintedView
from ladderlab.words._puzzle import Puzzle
from ladderlab.words._search import solve


class Hinted(OnePuzzle):
    """A mode that gives hints, and counts them."""

    _hints = 0
    _clued: str | None = None  # The word that the last clue was for.

    @property
    def hints(self) -> int:
        """How many hints have been given. A clue and then its word are two."""
        return self._hints

    def _hint(self, puzzle: Puzzle, reached: str) -> Hint | None:
        onward = puzzle._onward(reached)
        if onward is None or not onward.steps:
            return None
        word = onward[1]
        shortest = solve(reached, puzzle.target, dictionary=puzzle.dictionary, rules=puzzle.rules)
        steps = onward.steps, (shortest or onward).steps
        self._hints += 1
        clue = puzzle._clue(word) if puzzle._shows_clues and onward.steps > 1 else None
        if clue is None or word == self._clued:
            return Hint(None, word, *steps)
        self._clued = word
        return Hint(clue, None, *steps)

    def _hinted_view(self, player: str | None) -> HintedView:
        counted = {"hints": self._hints} if self._hints else {}
        return cast("HintedView", {**self._shared_view(player), **counted})
