"""What every mode shares: the players, the lock, the clock, and the way to and from JSON."""

from __future__ import annotations

import os
import threading
import time
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar, Self
from weakref import WeakValueDictionary

from ladderlab._arguments import check_int, is_one_number, items, real, short_repr, text, wrong_type
from ladderlab._errors import IllegalMoveError, LadderlabError, LimitError
from ladderlab.words._puzzle import Puzzle
from ladderlab.words._types import Clock, ModeView, PuzzleInPlay

MAX_PLAYERS = 1000
MAX_NAME_LENGTH = 100


def new_name(role: str, value: object) -> str:
    name = text(role, value)
    if not name.strip():
        raise LadderlabError(f"{role} must not be blank")
    if len(name) > MAX_NAME_LENGTH:
        raise LimitError(
            f"{role} {short_repr(name)} is past the limit of {MAX_NAME_LENGTH} characters"
        )
    return name


def two_or_more(players: object) -> tuple[str, ...]:
    """The players' names, given as a list or as how many there are."""
    if is_one_number(players):
        count = check_int("players", players, 2, limit=MAX_PLAYERS)
        return tuple(f"Player {seat + 1}" for seat in range(count))
    names = [new_name("a player's name", name) for name in items("players", players, MAX_PLAYERS)]
    if len(names) < 2:
        raise LadderlabError(
            f"players must name two or more, not {short_repr(names)}; one plays Solo"
        )
    name, times = Counter(names).most_common(1)[0]
    if times > 1:
        raise LadderlabError(f"players must have different names, but {name!r} comes {times} times")
    return tuple(names)


def one_among(players: Collection[str], value: object) -> str:
    name = text("player", value)
    if name not in players:
        raise LadderlabError(
            f"{short_repr(name)} is not playing; the players are {short_repr(players)}"
        )
    return name


# Far beyond any date, yet small enough that a difference of two times is finite.
FARTHEST_TIME = 1e18


def instant(name: str, value: object) -> float:
    return real(name, value, -FARTHEST_TIME, FARTHEST_TIME)


def seconds_allowed(time_limit: object) -> float | None:
    if time_limit is None:
        return None
    seconds = real("time_limit", time_limit)
    if seconds <= 0:
        raise LadderlabError(f"time_limit must be more than 0 seconds, or None, not {seconds:g}")
    return seconds


@dataclass
class Timer:
    began: float
    limit: float | None
    seconds: float = 0.0
    running: bool = True

    def tick(self, now: float) -> None:
        """Catches up with the clock. If the clock is set back, the time used stays as it was."""
        if self.running:
            self.seconds = max(self.seconds, now - self.began)
            if self.limit is not None and self.seconds >= self.limit:
                self.seconds, self.running = self.limit, False

    def stop(self) -> None:
        self.running = False


_GAMES: WeakValueDictionary[int, Mode] = WeakValueDictionary()


def _unlock_games() -> None:
    """A forked child has none of the threads that held its games' locks."""
    for game in list(_GAMES.values()):
        game._lock = threading.RLock()
        game._end_if_done()  # The fork may have come between a last move and the end of play.


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_unlock_games)


def _checked(clock: Clock) -> Clock:
    if not callable(clock):
        raise wrong_type("clock", "a function that gives the time in seconds", clock)
    return clock


class Mode(ABC):
    _kind: ClassVar[str]

    def __init__(self, players: tuple[str, ...], time_limit: float | None, clock: Clock) -> None:
        self._players = players
        self._time_limit = seconds_allowed(time_limit)
        self._clock = _checked(clock)
        self._lock = threading.RLock()
        self._timer: Timer | None = None

    @property
    def players(self) -> tuple[str, ...]:
        """The players' names, in the order given."""
        return self._players

    @property
    def in_play(self) -> bool:
        """Whether a puzzle is being played now."""
        with self._up_to_date():
            return self._timer is not None and self._timer.running

    def call_time(self) -> None:
        """Ends play on the puzzle now, as the time limit would. If it has ended, does nothing."""
        with self._up_to_date():
            if self._timer is not None:
                self._timer.stop()

    def to_json(self) -> str:
        """The whole game. It holds solutions and hidden ladders: send players `view` instead.

        Verdicts are kept as they were given, so a later fix to the word list changes no score. The
        bundled list is saved by its options and edits, and a list of your own whole.
        """
        from ladderlab._io.word_games import to_json

        return to_json(self)

    @classmethod
    def from_json(
        cls, text: str | bytes, *, clock: Clock = time.time, max_words: int | None = None
    ) -> Self:
        """The game that `to_json` saved. Its time has run on meanwhile, by `clock`.

        A save whose dictionaries have more than `max_words` entries in all raises `LimitError`.
        """
        from ladderlab._io.word_games import from_json

        return from_json(cls, text, _checked(clock), max_words)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes `to_json()` to a file, whole or not at all."""
        from ladderlab._io.word_games import save

        save(self, path)

    @classmethod
    def load(
        cls, path: str | os.PathLike[str], *, clock: Clock = time.time, max_words: int | None = None
    ) -> Self:
        """The game in a file, as `from_json` gives it."""
        from ladderlab._io.word_games import load

        return load(cls, path, _checked(clock), max_words)

    @abstractmethod
    def _end_if_done(self) -> None:
        """Stops the timer if the moves so far have ended play."""

    def _mode_view(self, player: str | None) -> ModeView:
        return {"mode": self._kind, "player": player, "players": list(self._players)}

    def _unsaved_keywords(self) -> dict[str, Any]:
        """The keywords of `from_json`: the settings that a save does not hold."""
        return {"clock": self._clock}

    def __reduce__(self) -> tuple[Callable[[str], Self], tuple[str]]:
        return partial(type(self).from_json, **self._unsaved_keywords()), (self.to_json(),)

    def _locked(self) -> threading.RLock:
        _GAMES.setdefault(id(self), self)
        return self._lock

    def _now(self) -> float:
        return instant("the clock's time", self._clock())

    def _new_timer(self) -> Timer:
        return Timer(self._now(), self._time_limit)

    @contextmanager
    def _up_to_date(self) -> Iterator[None]:
        """Holds the lock and updates the timer. Every call does, so no timer thread is needed."""
        with self._locked():
            if self._timer is not None:
                self._timer.tick(self._now())
            yield

    @contextmanager
    def _playing(self) -> Iterator[None]:
        with self._up_to_date():
            if self._timer is None or not self._timer.running:
                raise IllegalMoveError("play on this puzzle is over")
            yield


def puzzle_view(puzzle: Puzzle, timer: Timer, *, with_solution: bool) -> PuzzleInPlay:
    # No seed: it would give the solution away, and the puzzles to come.
    return {
        "start": puzzle.start,
        "target": puzzle.target,
        "par": puzzle.par,
        "rules": puzzle.rules.to_dict(),
        "solution": list(puzzle.solution) if with_solution else None,
        "over": not timer.running,
        "seconds": timer.seconds,
        "seconds_left": None if timer.limit is None else timer.limit - timer.seconds,
    }
