"""One ladder, built together."""

from __future__ import annotations

import time
from collections.abc import Iterable
from dataclasses import replace

from ladderlab._arguments import text
from ladderlab._errors import IllegalMoveError
from ladderlab.words._hint import Hint
from ladderlab.words._ladder import Ladder
from ladderlab.words._modes.judging import judged
from ladderlab.words._modes.mode import Clock
from ladderlab.words._modes.one_puzzle import Hinted
from ladderlab.words._modes.players import one_among, two_or_more
from ladderlab.words._modes.views import CollaborationView
from ladderlab.words._puzzle import Puzzle
from ladderlab.words._verify import Verdict


class Collaboration(Hinted):
    """Players take turns to propose the next word, which is written once all the others agree.

    >>> from ladderlab import words
    >>> team = words.Collaboration(words.Puzzle.between("cat", "dog"), ["Ann", "Ben"])
    >>> team.propose("Ann", "cot").ok
    True
    >>> team.agree("Ben")
    >>> list(team.ladder), team.current
    (['cat', 'cot'], 'Ben')
    """

    _kind = "collaboration"

    def __init__(
        self,
        puzzle: Puzzle,
        players: Iterable[str],
        *,
        time_limit: float | None = None,
        clock: Clock = time.time,
    ) -> None:
        super().__init__(puzzle, two_or_more(players), time_limit, clock)
        self._ladder: tuple[str, ...] = (puzzle.start,)
        self._proposed: tuple[str, ...] = ()  # The ladder as it will be if all agree.
        self._waiting_for: list[str] = []

    @property
    def ladder(self) -> Ladder:
        """The words written so far. Its `steps` are the score, to set beside `puzzle.par`."""
        return Ladder(self._ladder)

    @property
    def solved(self) -> bool:
        """Whether the ladder has reached the target."""
        return self._ladder[-1] == self._puzzle.target

    @property
    def current(self) -> str | None:
        """Whose turn it is to propose, or `None` once play is over."""
        with self._up_to_date():
            return self._proposer() if self._timer.running else None

    def propose(self, player: str, word: str) -> Verdict:
        """Puts a word to the others if it is a legal step. If not, the turn stays."""
        with self._playing():
            if one_among(self._players, player) != self._proposer():
                raise IllegalMoveError(f"it is {self._proposer()}'s turn, not {player}'s")
            if self._proposed:
                raise IllegalMoveError(f"{self._proposed[-1]!r} must first be agreed or rejected")
            step = judged(self._puzzle, [self._ladder[-1], text("word", word)], partial=True)
            # Only the new word is judged. What is written stands, even if the word list changes.
            index, ladder = len(self._ladder), self._ladder + step.words[1:]
            faults = tuple(replace(fault, index=index) for fault in step.faults if fault.index)
            if not faults:
                others = [name for name in self._players if name != player]
                self._proposed, self._waiting_for = ladder, others
            return Verdict(ladder, faults)

    def agree(self, player: str) -> None:
        """Accepts the proposed word. The last to agree has it written."""
        with self._playing():
            word = self._word_put_to(player)
            if player not in self._waiting_for:
                raise IllegalMoveError(f"{player} has already agreed to {word!r}")
            if len(self._waiting_for) > 1:
                self._waiting_for.remove(player)
            else:
                self._ladder, self._proposed, self._waiting_for = self._proposed, (), []
                self._end_if_done()

    def reject(self, player: str) -> None:
        """Turns the proposed word down, or withdraws it. The same player proposes again."""
        with self._playing():
            self._word_put_to(player)
            self._proposed, self._waiting_for = (), []

    def back_up(self) -> str:
        """Rubs out the last word and returns it. The turn goes back to whoever proposed it."""
        with self._playing():
            if len(self._ladder) == 1:
                raise IllegalMoveError("there is nothing to rub out but the start word")
            word = self._ladder[-1]
            self._ladder, self._proposed, self._waiting_for = self._ladder[:-1], (), []
            return word

    def hint(self) -> Hint | None:
        """Help with the next word, as from `Solo.hint`. None if no ladder leads to the target."""
        with self._playing():
            return self._hint(self._puzzle._knowing(self._ladder[-1:]), self._ladder[-1])

    def view(self, player: str | None = None) -> CollaborationView:
        """Plain data that is safe to show: no solution until play is over."""
        with self._up_to_date():
            return {
                **self._hinted_view(player),
                "ladder": list(self._ladder),
                "proposal": self._proposed[-1] if self._proposed else None,
                "waiting_for": list(self._waiting_for),
                "steps": len(self._ladder) - 1,
                "solved": self.solved,
                "current": self._proposer() if self._timer.running else None,
            }

    def _proposer(self) -> str:
        return self._players[(len(self._ladder) - 1) % len(self._players)]

    def _word_put_to(self, player: str) -> str:
        one_among(self._players, player)
        if not self._proposed:
            raise IllegalMoveError(f"no word is proposed: it is {self._proposer()}'s turn")
        return self._proposed[-1]

    def _end_if_done(self) -> None:
        if self.solved:
            self._timer.stop()
