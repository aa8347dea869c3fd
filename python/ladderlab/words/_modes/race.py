"""The timed race."""

from __future__ import annotations

import time
from collections.abc import Iterable
from typing import Any, Self

from ladderlab._arguments import items
from ladderlab._errors import IllegalMoveError
from ladderlab.words._modes.judging import judged
from ladderlab.words._modes.mode import Clock
from ladderlab.words._modes.one_puzzle import OnePuzzle
from ladderlab.words._modes.players import MAX_PLAYERS, one_among, two_or_more
from ladderlab.words._modes.saved import restored_ladder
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
        return self._winner

    def submit(self, player: str, ladder: Iterable[str]) -> Verdict:
        """Judges a whole ladder, start word included. After a faulty one the player tries again."""
        with self._playing():
            player = self._still_racing(player)
            verdict = judged(self._puzzle, ladder)
            if verdict.ok:
                self._winner, self._ladder = player, verdict.words
                self._timer.stop()
            return verdict

    def give_up(self, player: str) -> None:
        """Leaves the race. Whoever remains must still find a ladder to win."""
        with self._playing():
            self._gave_up.add(self._still_racing(player))
            if len(self._gave_up) == len(self._players):
                self._timer.stop()

    def view(self, player: str | None = None) -> dict[str, Any]:
        """Plain data that is safe to show: no ladder until the race is over."""
        with self._up_to_date():
            return self._shared_view(player) | self._outcome()

    def _still_racing(self, player: str) -> str:
        if one_among(self._players, player) in self._gave_up:
            raise IllegalMoveError(f"{player} has given up")
        return str(player)

    def _outcome(self) -> dict[str, Any]:
        return {
            "gave_up": [name for name in self._players if name in self._gave_up],
            "winner": self._winner,
            "ladder": list(self._ladder) or None,
        }

    def _saved(self) -> dict[str, Any]:
        return super()._saved() | self._outcome()

    @classmethod
    def _restored(cls, fields: dict[str, Any]) -> Self:
        race = cls(cls._restored_puzzle(fields), fields["players"], time_limit=fields["time_limit"])
        race._restore_timer(fields)
        gave_up = items("gave_up", fields["gave_up"], MAX_PLAYERS)
        race._gave_up = {one_among(race._players, name) for name in gave_up}
        if fields["winner"] is not None:
            race._winner = race._still_racing(fields["winner"])
            race._ladder = restored_ladder(fields["ladder"], race._puzzle)
        if race._winner is not None or len(race._gave_up) == len(race._players):
            race._timer.stop()
        return race
