"""`simulate --save`: a run that is played in parts and saved as it goes."""

from __future__ import annotations

import math
import time
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ladderlab import LadderlabError, LadderlabWarning, snakes

Progress = Callable[[int, int], None]

SECONDS_BETWEEN_SAVES = 2.0

_LONGEST_PART_SECONDS = 60.0
# Powers of two, so that parts begin where the blocks of games that share their dice do.
_FIRST_PART, _FIRST_PART_WITH_CHOICES = 2**18, 2**10


class LongRun:
    """`options` are the keywords of `simulate`, for the whole run."""

    def __init__(self, path: Path, options: dict[str, Any], *, resume: bool, replace: bool) -> None:
        self.path, self.options = path, dict(options)
        self.run: snakes.Run | None = None
        self._may_replace = replace
        self._was_empty = path.is_file() and not path.stat().st_size
        if resume and path.is_file() and not self._was_empty:
            self._take_up(snakes.Run.load(path))
        self.games_saved = self.games_done

    @property
    def games_done(self) -> int:
        return self.run.games if self.run else 0

    def play(self, executor: Any, progress: Progress | None) -> snakes.Run:
        """Plays what is left. The last part is not yet saved."""
        rules, games = self.options["rules"], self.options["games"]
        size = _FIRST_PART_WITH_CHOICES if rules.counters > 1 or rules.split_dice else _FIRST_PART
        quickest, saved_at = math.inf, time.monotonic()

        def report(done: int, _: int) -> None:
            if progress:
                progress(self.games_done + done, games)

        while self.run is None or self.run.games < games:
            if time.monotonic() - saved_at >= SECONDS_BETWEEN_SAVES:
                self.save_so_far()
                saved_at = time.monotonic()
            began, left = time.monotonic(), games - self.games_done
            part = self._next(min(size - self.games_done % size, left), executor, report)
            self.run = self.run + part if self.run else part
            # Parts grow until the cost of setting one up is small beside its games.
            seconds = time.monotonic() - began
            quickest = min(quickest, seconds)
            if seconds < min(max(SECONDS_BETWEEN_SAVES, 20 * quickest), _LONGEST_PART_SECONDS):
                size *= 2
        if self.run.unfinished:
            cut_off = f"{self.run.unfinished:,} of {games:,} games reached max_rolls unfinished"
            warnings.warn(f"{cut_off}, so the means are unknown", LadderlabWarning, stacklevel=1)
        return self.run

    def save(self) -> None:
        """Never replaces a file that another run has made meanwhile."""
        if self.run and self.run.games > self.games_saved:
            is_ours = self.games_saved or (self._was_empty and not self.path.stat().st_size)
            try:
                self.run.save(self.path, overwrite=bool(is_ours or self._may_replace))
            except FileExistsError:
                raise LadderlabError(
                    f"another run has written {self.path} since this one began, so this one is not"
                    f" saved: repeat it with --seed {self.run.seed} and another name for --save"
                ) from None
            self.games_saved = self.run.games

    def save_so_far(self) -> None:
        """A full disk is no reason to stop playing, and a pipe takes only the whole run."""
        if self.path.exists() and not self.path.is_file():
            return
        try:
            self.save()
        except OSError as error:
            warnings.warn(f"{self.path}: {error.strerror}", LadderlabWarning, stacklevel=1)

    def _next(self, games: int, executor: Any = None, progress: Any = None) -> snakes.Run:
        part = {"games": games, "first_game": self.options["first_game"] + self.games_done}
        with warnings.catch_warnings(action="ignore", category=LadderlabWarning):
            run = snakes.simulate(**self.options | part, executor=executor, progress=progress)
        self.options["seed"] = run.seed
        return run

    def _take_up(self, saved: snakes.Run) -> None:
        self.run = saved
        if self.options["seed"] is None:
            self.options["seed"] = saved.seed
        if saved.first_game != self.options["first_game"] or saved.games > self.options["games"]:
            raise LadderlabError(
                f"{self.path} holds {saved.games:,} games from number {saved.first_game:,}: "
                "give that --first-game, and at least as many --games"
            )
        one_more = self._next(1)
        try:
            saved + one_more
        except LadderlabError as error:
            raise LadderlabError(f"{self.path} was saved by another command, and {error}") from None
