"""The timed race."""

from __future__ import annotations

import time
from collections.abc import Iterable

from ladderlab._errors import IllegalMoveError
from ladderlab.words._modes.judging import handed_in
from ladderlab.words._modes.mode import Clock
from ladderlab.words._modes.one_puzzle import OnePuzzle
from ladderlab.words._modes.players import one_among, two_or_more
from ladderlab.words._modes.views import RaceView
from ladderlab.words._puzzle import Puzzle
from ladderlab.words._verify import Verdict


class Race(OnePuzzle):
    """The first valid ladder wins, whatever its length. `time_limit` is in seconds.

    >>> from ladderlab import words
    >>> race = words.Race(words.Puzzle.between("cat", "dog"), ["Ann", "Ben"])
    >>> race.submit("Ann", ["cat", "dog"]).ok
    False
    >>> race.submit("Ben", ["cat", "hat", "hot", "dot", "dog"]).ok
    True
    >>> race.winner
    'Ben'
    """

    _kind = "race"

    def __init__(
        self,
        puzzle: Puzzle,
        players: Iterable[str],
        *,
        time_limit: float | None = None,
        clock: Clock = time.time,
    ) -> None:
        super().__init__(puzzle, two_or_more(players), time_limit, clock)
        self._gave_up: set[str] = set()
        self._winner: str | None = None
        self._ladder: tuple[str, ...] = ()

    @property
    def winner(self) -> str | None:
        """Who handed in the first valid ladder, if anyone has."""
        return self._winner

    def submit(self, player: str, ladder: Iterable[str]) -> Verdict:
        """Judges a whole ladder, whose start word is optional. A faulty one may be tried again."""
        with self._playing():
            player = self._still_racing(player)
            verdict = handed_in(self._puzzle, ladder)
            if verdict.ok:
                self._winner, self._ladder = player, verdict.words
                self._end_if_done()
            return verdict

    def give_up(self, player: str) -> None:
        """Leaves the race. Whoever remains must still find a ladder to win."""
        with self._playing():
            self._gave_up.add(self._still_racing(player))
            self._end_if_done()

    def view(self, player: str | None = None) -> RaceView:
        """Plain data that is safe to show: no ladder until the race is over."""
        with self._up_to_date():
            return {
                **self._shared_view(player),
                "gave_up": [name for name in self._players if name in self._gave_up],
                "winner": self._winner,
                "ladder": list(self._ladder) or None,
            }

    def _still_racing(self, player: str) -> str:
        if one_among(self._players, player) in self._gave_up:
            raise IllegalMoveError(f"{player} has given up")
        return str(player)

    def _end_if_done(self) -> None:
        if self._winner is not None or len(self._gave_up) == len(self._players):
            self._timer.stop()
