"""A run that is played in parts and saved as it goes."""

from __future__ import annotations

import math
import time
import warnings
from collections.abc import Callable
from os import PathLike
from pathlib import Path

from ladderlab._arguments import Report
from ladderlab._errors import LadderlabError, LadderlabWarning
from ladderlab.snakes._run import Run
from ladderlab.snakes._simulation.shards import Job, play_here

Play = Callable[[Job, Report | None], Run]

SECONDS_BETWEEN_SAVES = 2.0

_LONGEST_PART_SECONDS = 60.0
# Powers of two, so that parts begin where the blocks of games that share their dice do.
_FIRST_PART, _FIRST_PART_WITH_CHOICES = 2**18, 2**10


class UnsavedRunError(LadderlabError):
    """The `checkpoint` of `simulate` could not be written. `run` has the games that were played."""

    __module__ = "ladderlab"

    def __init__(self, message: str, run: Run | None = None) -> None:
        super().__init__(message)
        self.run = run


class LongRun:
    def __init__(
        self, path: str | PathLike[str], job: Job, *, resume: bool, any_seed: bool
    ) -> None:
        self.path, self.job = Path(path), job
        self.run: Run | None = None
        self.is_ours = not resume
        if resume and self.path.is_file() and self.path.stat().st_size:
            self.run, self.is_ours = Run.load(path), True
            self.job = job._replace(seed=self.run.seed) if any_seed else job
            self._check_fits(self.run)
        self.games_saved = self.games_done

    @property
    def games_done(self) -> int:
        return self.run.games if self.run else 0

    def finish(self, play: Play, report: Report | None) -> Run:
        try:
            run = self._play(play, report)
        except BaseException as stop:
            self._save_so_far()
            if self.games_saved:
                stop.add_note(f"{self.games_saved:,} games are saved in {self.path}")
            raise
        try:
            self._save()
        except OSError as error:
            raise UnsavedRunError(f"{self.path}: {error.strerror}", run) from error
        return run

    def _play(self, play: Play, report: Report | None) -> Run:
        size = _FIRST_PART_WITH_CHOICES if self.job.settings.rules._has_choices else _FIRST_PART
        quickest, saved_at = math.inf, time.monotonic()
        report_part = (lambda done: report(self.games_done + done)) if report else None
        while self.run is None or self.run.games < len(self.job.games):
            if time.monotonic() - saved_at >= SECONDS_BETWEEN_SAVES:
                self._save_so_far()
                saved_at = time.monotonic()
            began, games = time.monotonic(), self.job.games[self.games_done :]
            part = play(
                self.job._replace(games=games[: size - self.games_done % size]), report_part
            )
            self.run = self.run + part if self.run else part
            # Parts grow until the cost of setting one up is small beside its games.
            seconds = time.monotonic() - began
            quickest = min(quickest, seconds)
            if seconds < min(max(SECONDS_BETWEEN_SAVES, 20 * quickest), _LONGEST_PART_SECONDS):
                size *= 2
        return self.run

    def _save(self) -> None:
        """Never replaces a file that another run has made meanwhile."""
        if self.run and self.run.games > self.games_saved:
            is_empty = self.path.is_file() and not self.path.stat().st_size
            try:
                self.run.save(self.path, overwrite=self.is_ours or is_empty)
            except FileExistsError:
                raise UnsavedRunError(
                    f"another run has written {self.path} since this one began, so this one is not"
                    f" saved: repeat it with the seed {self.run.seed} and another file",
                    self.run,
                ) from None
            self.games_saved, self.is_ours = self.run.games, True

    def _save_so_far(self) -> None:
        """A full disk is no reason to stop playing, and a pipe takes only the whole run."""
        try:
            if self.path.is_file() or not self.path.exists():
                self._save()
        except OSError as error:
            warnings.warn(f"{self.path}: {error.strerror}", LadderlabWarning, stacklevel=1)

    def _check_fits(self, saved: Run) -> None:
        games, end = self.job.games, saved.first_game + saved.games
        if saved.first_game != games.start or end > games.stop:
            raise LadderlabError(
                f"{self.path} holds {saved.games:,} games from number {saved.first_game:,}: "
                "begin at that game, and ask for at least as many"
            )
        one_more = play_here(self.job._replace(games=range(end, end + 1)))
        try:
            saved + one_more
        except LadderlabError as error:
            raise LadderlabError(f"{self.path} holds another run, and {error}") from None
