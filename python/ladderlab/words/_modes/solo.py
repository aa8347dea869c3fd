"""Playing alone, against one's own best."""

from __future__ import annotations

import time
from collections.abc import Iterable
from typing import Any, Self

from ladderlab._arguments import check_int, flag
from ladderlab._io.files import FilePath
from ladderlab.words._ladder import Ladder
from ladderlab.words._modes.bests import BestsFile
from ladderlab.words._modes.judging import judged
from ladderlab.words._modes.mode import Clock
from ladderlab.words._modes.one_puzzle import OnePuzzle
from ladderlab.words._modes.players import new_name
from ladderlab.words._modes.saved import restored_ladder
from ladderlab.words._puzzle import Puzzle
from ladderlab.words._verify import Verdict


class Solo(OnePuzzle):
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
        bests: FilePath | None = None,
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
        """Judges a whole ladder, start word included, and keeps it if it is a new best."""
        with self._playing():
            verdict = judged(self._puzzle, ladder)
            improved = False
            if verdict.ok:
                if self._bests is not None:
                    self._consider(self._bests.offer(verdict.words))
                improved = self._consider(verdict.words)
            self._attempts += 1
            self._improved = improved
            return verdict

    def view(self, player: str | None = None) -> dict[str, Any]:
        """Plain data that is safe to show: no solution, nor to onlookers the best, until over."""
        with self._up_to_date():
            view = self._shared_view(player) | self._progress()
            view["best_steps"] = None if self._best is None else len(self._best) - 1
            if player is None and self._timer.running:
                view["best"] = None
            return view

    @classmethod
    def from_json(
        cls, text: str | bytes, *, bests: FilePath | None = None, clock: Clock = time.time
    ) -> Self:
        """The game that `to_json` saved. A save never names a file, so pass `bests` again."""
        solo = super().from_json(text, clock=clock)
        solo._open_bests(bests)
        return solo

    def _open_bests(self, path: FilePath | None) -> None:
        self._bests = None if path is None else BestsFile(path, self._players[0], self._puzzle)
        if self._bests is not None:
            self._consider(self._bests.best())

    def _consider(self, ladder: tuple[str, ...] | None) -> bool:
        better = ladder is not None and (self._best is None or len(ladder) < len(self._best))
        if better:
            self._best = ladder
        return better

    def _progress(self) -> dict[str, Any]:
        best = None if self._best is None else list(self._best)
        return {"attempts": self._attempts, "improved": self._improved, "best": best}

    def _surroundings(self) -> dict[str, Any]:
        return super()._surroundings() | {"bests": self._bests and self._bests.path}

    def _saved(self) -> dict[str, Any]:
        return super()._saved() | self._progress()

    @classmethod
    def _restored(cls, fields: dict[str, Any]) -> Self:
        (player,) = fields["players"]
        solo = cls(cls._restored_puzzle(fields), player=player, time_limit=fields["time_limit"])
        solo._restore_timer(fields)
        solo._attempts = check_int("attempts", fields["attempts"], 0, 2**53)
        solo._improved = flag("improved", fields["improved"])
        if fields["best"] is not None:
            solo._best = restored_ladder(fields["best"], solo._puzzle)
        return solo
