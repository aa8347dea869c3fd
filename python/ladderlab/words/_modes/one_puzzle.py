"""What the modes with a single puzzle share. Their time runs from the moment they are made."""

from __future__ import annotations

from typing import Any

from ladderlab._arguments import instance
from ladderlab.words._modes.mode import Clock, Mode
from ladderlab.words._modes.players import one_among
from ladderlab.words._modes.saved import restored_puzzles, saved_puzzles
from ladderlab.words._modes.timer import Timer
from ladderlab.words._modes.views import puzzle_view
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
        return self._puzzle

    @property
    def over(self) -> bool:
        return not self.in_play

    def __repr__(self) -> str:
        pair = f"{self._puzzle.start} to {self._puzzle.target}"
        return f"<{type(self).__name__} of {', '.join(self._players)}: {pair}>"

    def _shared_view(self, player: str | None) -> dict[str, Any]:
        return {
            "mode": self._kind,
            "player": None if player is None else one_among(self._players, player),
            "players": list(self._players),
            **puzzle_view(self._puzzle, with_solution=not self._timer.running),
            **self._timer.view(),
        }

    def _saved(self) -> dict[str, Any]:
        return saved_puzzles([self._puzzle]) | {"timer": self._timer.saved()}

    @staticmethod
    def _restored_puzzle(fields: dict[str, Any]) -> Puzzle:
        (puzzle,) = restored_puzzles(fields)
        return puzzle

    def _restore_timer(self, fields: dict[str, Any]) -> None:
        self._timer = Timer.restored(fields["timer"], self._time_limit)
