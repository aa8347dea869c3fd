"""One ladder, built together."""

from __future__ import annotations

import time
from collections.abc import Iterable
from typing import Any, Self

from ladderlab._arguments import items
from ladderlab._errors import IllegalMoveError
from ladderlab.words._ladder import Ladder
from ladderlab.words._modes.judging import judged
from ladderlab.words._modes.mode import Clock
from ladderlab.words._modes.one_puzzle import OnePuzzle
from ladderlab.words._modes.players import MAX_PLAYERS, one_among, two_or_more
from ladderlab.words._modes.saved import restored_ladder
from ladderlab.words._puzzle import Puzzle
from ladderlab.words._spelling import folded
from ladderlab.words._verify import Verdict


class Collaboration(OnePuzzle):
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
        self._ladder = [puzzle.start]
        self._proposal: str | None = None
        self._waiting_for: list[str] = []

    @property
    def ladder(self) -> Ladder:
        """The words written so far. Its `steps` are the score, to set beside `puzzle.par`."""
        with self._lock:
            return Ladder(self._ladder)

    @property
    def solved(self) -> bool:
        return self.ladder[-1] == self._puzzle.target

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
            if self._proposal is not None:
                raise IllegalMoveError(f"{self._proposal!r} must first be agreed or rejected")
            verdict = judged(self._puzzle, [*self._ladder, folded("word", word)], partial=True)
            # What is written stands, even if the word list has changed since.
            faults = tuple(fault for fault in verdict.faults if fault.index == len(self._ladder))
            if not faults:
                self._proposal = verdict.words[-1]
                self._waiting_for = [name for name in self._players if name != player]
            return Verdict(verdict.words, faults)

    def agree(self, player: str) -> None:
        """Accepts the proposed word. The last to agree has it written."""
        with self._playing():
            word = self._proposal_before(player)
            if player not in self._waiting_for:
                raise IllegalMoveError(f"{player} has already agreed to {word!r}")
            self._waiting_for.remove(player)
            if not self._waiting_for:
                self._ladder.append(word)
                self._proposal = None
                if self.solved:
                    self._timer.stop()

    def reject(self, player: str) -> None:
        """Turns the proposed word down, or withdraws it. The same player proposes again."""
        with self._playing():
            self._proposal_before(player)
            self._proposal, self._waiting_for = None, []

    def back_up(self) -> str:
        """Rubs out the last word and returns it. The turn goes back to whoever proposed it."""
        with self._playing():
            if len(self._ladder) == 1:
                raise IllegalMoveError("there is nothing to rub out but the start word")
            self._proposal, self._waiting_for = None, []
            return self._ladder.pop()

    def view(self, player: str | None = None) -> dict[str, Any]:
        """Plain data that is safe to show: no solution until play is over."""
        with self._up_to_date():
            current = self._proposer() if self._timer.running else None
            standing = {"steps": self.ladder.steps, "solved": self.solved, "current": current}
            return self._shared_view(player) | self._sheet() | standing

    def _proposer(self) -> str:
        return self._players[(len(self._ladder) - 1) % len(self._players)]

    def _proposal_before(self, player: str) -> str:
        one_among(self._players, player)
        if self._proposal is None:
            raise IllegalMoveError(f"no word is proposed: it is {self._proposer()}'s turn")
        return self._proposal

    def _sheet(self) -> dict[str, Any]:
        return {
            "ladder": list(self._ladder),
            "proposal": self._proposal,
            "waiting_for": list(self._waiting_for),
        }

    def _saved(self) -> dict[str, Any]:
        return super()._saved() | self._sheet()

    @classmethod
    def _restored(cls, fields: dict[str, Any]) -> Self:
        team = cls(cls._restored_puzzle(fields), fields["players"], time_limit=fields["time_limit"])
        team._restore_timer(fields)
        team._ladder = list(restored_ladder(fields["ladder"], team._puzzle, partial=True))
        if team.solved:
            team._timer.stop()
        if fields["proposal"] is not None:
            team._proposal = folded("proposal", fields["proposal"])
            names = items("waiting_for", fields["waiting_for"], MAX_PLAYERS)
            team._waiting_for = list(dict.fromkeys(one_among(team._players, n) for n in names))
        return team
