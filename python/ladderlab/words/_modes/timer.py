"""How long a puzzle has been in play, and whether it still is."""

from dataclasses import dataclass

from ladderlab._arguments import real
from ladderlab._errors import LadderlabError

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
        """Catches up with the clock. One that is set back gives no time back."""
        if self.running:
            self.seconds = max(self.seconds, now - self.began)
            if self.limit is not None and self.seconds >= self.limit:
                self.seconds, self.running = self.limit, False

    def stop(self) -> None:
        self.running = False
