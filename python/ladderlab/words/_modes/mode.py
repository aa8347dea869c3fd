"""What every mode shares: the lock, the clock and the JSON form."""

from __future__ import annotations

import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, ClassVar, Self, TypeAlias

from ladderlab._arguments import wrong_type
from ladderlab._errors import IllegalMoveError
from ladderlab._io.stored import dump, opened
from ladderlab.words._modes.timer import Timer, instant, seconds_allowed

Clock: TypeAlias = Callable[[], float]

_VERSION = 1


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

    @abstractmethod
    def view(self, player: str | None = None) -> dict[str, Any]:
        """Plain data that is safe to show this player or, with `None`, an onlooker."""

    def to_json(self) -> str:
        """The whole game. It holds solutions and hidden ladders: send players `view` instead."""
        with self._lock:
            shared = {"players": self._players, "time_limit": self._time_limit}
            return dump(f"words.{self._kind}", _VERSION, shared | self._saved())

    @classmethod
    def from_json(cls, text: str | bytes, *, clock: Clock = time.time) -> Self:
        """The game that `to_json` saved. Its time has run on meanwhile, by `clock`."""
        with opened(f"words.{cls._kind}", _VERSION, text, f"the saved {cls._kind}") as fields:
            game = cls._restored(fields)
        game._clock = _checked(clock)
        return game

    @abstractmethod
    def _saved(self) -> dict[str, Any]: ...

    @classmethod
    @abstractmethod
    def _restored(cls, fields: dict[str, Any]) -> Self: ...

    def _surroundings(self) -> dict[str, Any]:
        """The keywords of `from_json`: what belongs to the host, and so is never in the JSON."""
        return {"clock": self._clock}

    def __reduce__(self) -> tuple[Callable[[str], Self], tuple[str]]:
        return partial(type(self).from_json, **self._surroundings()), (self.to_json(),)

    def _now(self) -> float:
        return instant("the clock's time", self._clock())

    def _new_timer(self) -> Timer:
        return Timer(self._now(), self._time_limit)

    @contextmanager
    def _up_to_date(self) -> Iterator[None]:
        """Holds the lock. Time runs out here, when someone looks, so no thread need watch it."""
        with self._lock:
            if self._timer is not None:
                self._timer.tick(self._now())
            yield

    @contextmanager
    def _playing(self) -> Iterator[None]:
        with self._up_to_date():
            if self._timer is None or not self._timer.running:
                raise IllegalMoveError("play on this puzzle is over")
            yield
