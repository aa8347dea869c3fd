"""How long a puzzle has been in play, and whether it still is."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from ladderlab._arguments import flag, real
from ladderlab._errors import LadderlabError

# Far beyond any date, yet small enough that a difference of two times is finite.
_FARTHEST = 1e18


def instant(name: str, value: object) -> float:
    return real(name, value, -_FARTHEST, _FARTHEST)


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
        """Catches up with the clock. One that is set back gives no time back."""
        if self.running:
            self.seconds = max(self.seconds, now - self.began)
            if self.limit is not None and self.seconds >= self.limit:
                self.seconds, self.running = self.limit, False

    def stop(self) -> None:
        self.running = False

    def view(self) -> dict[str, Any]:
        left = None if self.limit is None else self.limit - self.seconds
        return {"over": not self.running, "seconds": self.seconds, "seconds_left": left}

    def saved(self) -> dict[str, Any]:
        return {"began": self.began, "seconds": self.seconds, "running": self.running}

    @classmethod
    def restored(cls, fields: dict[str, Any], limit: float | None) -> Timer:
        return cls(
            instant("began", fields["began"]),
            limit,
            real("seconds", fields["seconds"], 0, limit or 2 * _FARTHEST),
            flag("running", fields["running"]),
        )
