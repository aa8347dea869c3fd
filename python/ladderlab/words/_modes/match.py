"""The match."""

from __future__ import annotations

import time
from collections.abc import Iterable

from ladderlab._arguments import check_int, instance
from ladderlab._errors import LadderlabError
from ladderlab.words._modes.mode import Clock
from ladderlab.words._modes.session import Session
from ladderlab.words._modes.views import InvalidStep, MatchView
from ladderlab.words._puzzle import Puzzle
from ladderlab.words._spelling import letters


class Match(Session):
    """Everyone gets the same pair, and ladders stay hidden until all have finished.

    Fewest valid steps scores 1 point, and those tied for fewest ½ each. `length` is the word
    length agreed for the session, and `time_limit` the seconds for each puzzle. `invalid_step`
    says whether a faulty ladder is out (`"disqualify"`) or may be handed in again (`"correct"`).

    >>> from ladderlab import words
    >>> match = words.Match(["Ann", "Ben"])
    >>> match.begin(words.Puzzle.between("cat", "dog"))
    >>> match.submit("Ann", ["cat", "cot", "dot", "dog"]).steps
    3
    >>> match.submit("Ben", ["cat", "cot", "cog", "dog"]).steps
    3
    >>> match.tally
    {'Ann': 0.5, 'Ben': 0.5}
    """

    _kind = "match"

    def __init__(
        self,
        players: Iterable[str],
        *,
        length: int | None = None,
        invalid_step: InvalidStep = "disqualify",
        time_limit: float | None = None,
        clock: Clock = time.time,
    ) -> None:
        super().__init__(players, invalid_step, time_limit, clock)
        self._length = None if length is None else check_int("length", length, 1, 2**31)

    def begin(self, puzzle: Puzzle) -> None:
        """Sets the next puzzle and starts its time. Its dictionary and rules judge the round."""
        instance("puzzle", puzzle, Puzzle)
        for word in (puzzle.start, puzzle.target):
            if self._length not in (None, len(letters(word))):
                raise LadderlabError(
                    f"this match is for words of {self._length} letters,"
                    f" but {word!r} has {len(letters(word))}"
                )
        with self._up_to_date():
            self._begin(puzzle, self._new_timer())

    def view(self, player: str | None = None) -> MatchView:
        """Plain data that is safe to show: of a round in play, only this player's own ladder."""
        with self._up_to_date():
            return {**self._shared_view(player), "length": self._length}
