"""What the modes with a single puzzle share. Their time runs from the moment they are made."""

from __future__ import annotations

from typing import cast

from ladderlab._arguments import instance
from ladderlab.words._hint import Hint
from ladderlab.words._modes.mode import Clock, Mode
from ladderlab.words._modes.players import one_among
from ladderlab.words._modes.timer import Timer
from ladderlab.words._modes.views import HintedView, OnePuzzleView, puzzle_view
from ladderlab.words._puzzle import Puzzle
from ladderlab.words._search import solve


class OnePuzzle(Mode):
    _timer: Timer

    def __init__(
        self, puzzle: Puzzle, players: tuple[str, ...], time_limit: float | None, clock: Clock
    ) -> None:
        super().__init__(players, time_limit, clock)
        self._puzzle = instance("puzzle", puzzle, Puzzle)
        self._timer = self._new_timer()

    @property
    def puzzle(self) -> Puzzle:
        """The puzzle being played. It holds the solution."""
        return self._puzzle

    @property
    def over(self) -> bool:
        """Whether play has ended."""
        return not self.in_play

    def __repr__(self) -> str:
        pair = f"{self._puzzle.start} to {self._puzzle.target}"
        return f"<{type(self).__name__} of {', '.join(self._players)}: {pair}>"

    def _shared_view(self, player: str | None) -> OnePuzzleView:
        return {
            **self._mode_view(None if player is None else one_among(self._players, player)),
            **puzzle_view(self._puzzle, self._timer, with_solution=not self._timer.running),
        }


class Hinted(OnePuzzle):
    """A mode that gives hints, first a clue and then the word, and counts them."""

    _hints = 0
    _clued: str | None = None  # The word that the last clue was for.

    @property
    def hints(self) -> int:
        """How many hints have been given. A clue and then its word are two."""
        return self._hints

    def _hint(self, puzzle: Puzzle, reached: str) -> Hint | None:
        puzzle = puzzle._knowing(puzzle.solution)
        onward = puzzle._route(reached)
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
