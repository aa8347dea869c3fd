"""Playing alone, against one's own best."""

from __future__ import annotations

import os
import time
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Protocol, Self

from ladderlab.words._hint import Hint
from ladderlab.words._ladder import Ladder
from ladderlab.words._modes.judging import handed_in
from ladderlab.words._modes.mode import Clock
from ladderlab.words._modes.one_puzzle import Hinted
from ladderlab.words._modes.players import new_name
from ladderlab.words._modes.views import SoloView
from ladderlab.words._puzzle import Puzzle
from ladderlab.words._spelling import strings
from ladderlab.words._verify import Verdict


class Bests(Protocol):
    """One player's stored record for one puzzle."""

    path: Path

    def best(self) -> tuple[str, ...] | None: ...
    def offer(self, ladder: tuple[str, ...]) -> tuple[str, ...] | None: ...


class Solo(Hinted):
    """Fewest steps, in as many attempts as one likes.

    `bests` is a file that keeps each player's best ladder between runs, for each pair, set of
    rules and dictionary. Several processes can share it.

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
            verdict = handed_in(self._puzzle, ladder)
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
        """Plain data that is safe to show: no solution, nor to onlookers the best, until over."""
        with self._up_to_date():
            hidden = player is None and self._timer.running
            return {
                **self._hinted_view(player),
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

    def _open_bests(self, path: str | os.PathLike[str] | None) -> None:
        self._bests = None if path is None else self._bests_file(path)
        if self._bests is not None:
            self._keep_if_better(self._bests.best())

    def _bests_file(self, path: str | os.PathLike[str]) -> Bests:
        from ladderlab._io.word_bests import BestsFile

        return BestsFile(path, self._players[0], self._puzzle)

    def _keep_if_better(self, ladder: tuple[str, ...] | None) -> bool:
        better = ladder is not None and (self._best is None or len(ladder) < len(self._best))
        if better:
            self._best = ladder
        return better

    def _end_if_done(self) -> None:
        """No move ends solo play: there is always another attempt."""

    def _unsaved_keywords(self) -> dict[str, Any]:
        return super()._unsaved_keywords() | {"bests": self._bests and self._bests.path}
