"""What the modes with a single puzzle share. Their time runs from the moment they are made."""

from __future__ import annotations

from ladderlab._arguments import instance
from ladderlab.words._modes.mode import Clock, Mode
from ladderlab.words._modes.players import one_among
from ladderlab.words._modes.timer import Timer
from ladderlab.words._modes.views import OnePuzzleView, puzzle_view
from ladderlab.words._puzzle import Puzzle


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
