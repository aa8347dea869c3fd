"""The modes with a single puzzle. Their time runs from the moment they are made."""

from __future__ import annotations

import os
import time
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, Self

from ladderlab._arguments import instance, text
from ladderlab._errors import IllegalMoveError
from ladderlab.words._modes.judging import judge, judge_submission
from ladderlab.words._modes.mode import Mode, Timer, new_name, one_among, puzzle_view, two_or_more
from ladderlab.words._puzzle import Hint, Puzzle
from ladderlab.words._search import Ladder, solve
from ladderlab.words._spelling import strings
from ladderlab.words._types import Clock, CollaborationView, OnePuzzleView, RaceView, SoloView
from ladderlab.words._verify import Verdict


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
        puzzle = puzzle._with_stored_words(puzzle.solution)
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


class Solo(Hinted):
    """Fewest steps, in as many attempts as one likes.

    `bests` is a file that keeps each player's best ladder between runs, for each pair, set of
    rules and dictionary. Several processes can share it.

    It is written under a lock on a file beside it, and keeps its mode and group. A new best needs
    the right to write to the folder. A damaged file is refused, and never overwritten. Bests set
    with the bundled list outlast fixes to it, but a list of your own counts as another once you
    change it.

    >>> from ladderlab import words
    >>> solo = words.Solo(words.Puzzle.between("cat", "dog"))
    >>> solo.submit(["cat", "hat", "hot", "dot", "dog"]).steps
    4
    >>> solo.submit(["cat", "cot", "dot", "dog"]).steps
    3
    >>> solo.best.steps, solo.view()["improved"]
    (3, True)
    """

    _kind = "solo"

    def __init__(
        self,
        puzzle: Puzzle,
        *,
        player: str = "player",
        bests: str | os.PathLike[str] | None = None,
        time_limit: float | None = None,
        clock: Clock = time.time,
    ) -> None:
        super().__init__(puzzle, (new_name("player", player),), time_limit, clock)
        self._attempts = 0
        self._improved = False
        self._best: tuple[str, ...] | None = None
        self._open_bests(bests)

    @property
    def best(self) -> Ladder | None:
        """The player's shortest ladder for this puzzle, from this run or an earlier one."""
        return None if self._best is None else Ladder(self._best)

    def submit(self, ladder: Iterable[str]) -> Verdict:
        """Judges a whole ladder, whose start word is optional, and keeps it if it is a new best."""
        with self._playing():
            verdict = judge_submission(self._puzzle, ladder)
            improved = False
            if verdict.ok:
                if self._bests is not None:
                    self._keep_if_better(self._bests.offer(verdict.words))
                improved = self._keep_if_better(verdict.words)
            self._attempts += 1
            self._improved = improved
            return verdict

    def hint(self, so_far: Iterable[str] = ()) -> Hint | None:
        """Help with the word after the last of `so_far`, counted in `hints`.

        A puzzle with a vocabulary or its own clues gives a clue first, and the word if asked
        again. If `so_far` begins with the target, the hint leads toward the start. It is None at
        the far end, and where no ladder leads there.
        """
        with self._playing():
            puzzle = self._puzzle
            words = puzzle.verify(strings("so_far", so_far), partial=True).words or (puzzle.start,)
            return self._hint(puzzle.reversed() if words[0] == puzzle.target else puzzle, words[-1])

    def view(self, player: str | None = None) -> SoloView:
        """Plain data that is safe to show. During play it hides the solution, and without
        `player` the best ladder too.
        """
        with self._up_to_date():
            hidden = player is None and self._timer.running
            return {
                **self._shared_view(player),
                "hints": self._hints,
                "attempts": self._attempts,
                "improved": self._improved,
                "best": None if self._best is None or hidden else list(self._best),
                "best_steps": None if self._best is None else len(self._best) - 1,
            }

    @classmethod
    def from_json(
        cls,
        text: str | bytes,
        *,
        bests: str | os.PathLike[str] | None = None,
        clock: Clock = time.time,
        max_words: int | None = None,
    ) -> Self:
        """The game that `to_json` saved. A save never names a file, so pass `bests` again."""
        solo = super().from_json(text, clock=clock, max_words=max_words)
        solo._open_bests(bests)
        return solo

    @classmethod
    def load(
        cls,
        path: str | os.PathLike[str],
        *,
        bests: str | os.PathLike[str] | None = None,
        clock: Clock = time.time,
        max_words: int | None = None,
    ) -> Self:
        """The game in a file, as `from_json` gives it."""
        solo = super().load(path, clock=clock, max_words=max_words)
        solo._open_bests(bests)
        return solo

    def _open_bests(self, path: str | os.PathLike[str] | None) -> None:
        self._bests = None
        if path is not None:
            from ladderlab._io.word_bests import BestsFile

            self._bests = BestsFile(path, self._players[0], self._puzzle)
            self._keep_if_better(self._bests.best())

    def _keep_if_better(self, ladder: tuple[str, ...] | None) -> bool:
        better = ladder is not None and (self._best is None or len(ladder) < len(self._best))
        if better:
            self._best = ladder
        return better

    def _end_if_done(self) -> None:
        """No move ends solo play: there is always another attempt."""

    def _unsaved_keywords(self) -> dict[str, Any]:
        return super()._unsaved_keywords() | {"bests": self._bests and self._bests.path}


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
        players: int | Iterable[str] = 2,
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
            verdict = judge_submission(self._puzzle, ladder)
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
        players: int | Iterable[str] = 2,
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
        """Offers a word to the others if it is a legal step. If not, the turn stays."""
        with self._playing():
            if one_among(self._players, player) != self._proposer():
                raise IllegalMoveError(f"it is {self._proposer()}'s turn, not {player}'s")
            if self._proposed:
                raise IllegalMoveError(f"{self._proposed[-1]!r} must first be agreed or rejected")
            step = judge(self._puzzle, [self._ladder[-1], text("word", word)], partial=True)
            # Only the new word is judge, so that a change to the word list spoils no earlier one.
            index, ladder = len(self._ladder), self._ladder + step.words[1:]
            faults = tuple(replace(fault, index=index) for fault in step.faults if fault.index)
            if not faults:
                others = [name for name in self._players if name != player]
                self._proposed, self._waiting_for = ladder, others
            return Verdict(ladder, faults)

    def agree(self, player: str) -> None:
        """Accepts the proposed word. The last to agree has it written."""
        with self._playing():
            word = self._proposal_for(player)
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
            self._proposal_for(player)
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
            return self._hint(self._puzzle._with_stored_words(self._ladder[-1:]), self._ladder[-1])

    def view(self, player: str | None = None) -> CollaborationView:
        """Plain data that is safe to show: no solution until play is over."""
        with self._up_to_date():
            return {
                **self._shared_view(player),
                "hints": self._hints,
                "ladder": list(self._ladder),
                "proposal": self._proposed[-1] if self._proposed else None,
                "waiting_for": list(self._waiting_for),
                "steps": len(self._ladder) - 1,
                "solved": self.solved,
                "current": self._proposer() if self._timer.running else None,
            }

    def _proposer(self) -> str:
        return self._players[(len(self._ladder) - 1) % len(self._players)]

    def _proposal_for(self, player: str) -> str:
        one_among(self._players, player)
        if not self._proposed:
            raise IllegalMoveError(f"no word is proposed: it is {self._proposer()}'s turn")
        return self._proposed[-1]

    def _end_if_done(self) -> None:
        if self.solved:
            self._timer.stop()
