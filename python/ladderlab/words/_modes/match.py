"""The match."""

from __future__ import annotations

import time
from collections.abc import Iterable
from typing import Any, Self

from ladderlab._arguments import check_int, instance
from ladderlab._errors import LadderlabError
from ladderlab.words._modes.dictionaries import check_can_be_saved
from ladderlab.words._modes.mode import Clock
from ladderlab.words._modes.saved import restored_puzzles, saved_puzzles
from ladderlab.words._modes.session import InvalidStep, Session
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
            earlier = [played.puzzle.dictionary for played in self._rounds]
            check_can_be_saved([*earlier, puzzle.dictionary])
            self._begin(puzzle, self._new_timer())

    def view(self, player: str | None = None) -> dict[str, Any]:
        """Plain data that is safe to show: of a round in play, only this player's own ladder."""
        with self._up_to_date():
            return self._shared_view(player) | {"length": self._length}

    def _saved(self) -> dict[str, Any]:
        puzzles = saved_puzzles([played.puzzle for played in self._rounds])
        return super()._saved() | {"length": self._length} | puzzles

    @classmethod
    def _restored(cls, fields: dict[str, Any]) -> Self:
        agreed = {name: fields[name] for name in ("length", "invalid_step", "time_limit")}
        match = cls(fields["players"], **agreed)
        match._restore_rounds(fields["rounds"], restored_puzzles(fields))
        return match
