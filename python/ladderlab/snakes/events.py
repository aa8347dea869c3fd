"""What happens in a `Game`. Each event has a `kind`, and `str(event)` is a sentence.

Where players have one counter each, `counter` is `None`.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Literal, TypeAlias, cast

from ladderlab.snakes._dicts import EventDict

__all__ = [
    "AnyEvent",
    "Asked",
    "Bounced",
    "Captured",
    "Climbed",
    "Event",
    "EventDict",
    "Finished",
    "Forfeited",
    "GoesFirst",
    "LastChance",
    "Read",
    "Resigned",
    "Rolled",
    "RolledOff",
    "RollsAgain",
    "SentBack",
    "Slid",
    "Stayed",
    "Walked",
    "Won",
]


def _listed(things: Sequence[object]) -> str:
    *rest, last = map(str, things)
    return f"{', '.join(rest)} and {last}" if rest else last


def _piece(player: str, counter: int | None) -> str:
    return player if counter is None else f"{player}'s counter {counter}"


@dataclass(frozen=True)
class Event:
    """The base class. Annotate with `AnyEvent`, which a type checker can narrow."""

    kind: ClassVar[str]

    def to_dict(self) -> EventDict:
        """The kind, the fields, and the sentence as `text`: ready for JSON."""
        fields = {k: list(v) if isinstance(v, tuple) else v for k, v in vars(self).items()}
        return cast("EventDict", {"kind": self.kind, **fields, "text": str(self)})


@dataclass(frozen=True)
class _ByPlayer(Event):
    player: str


@dataclass(frozen=True)
class _ByCounter(_ByPlayer):
    counter: int | None

    @property
    def _who(self) -> str:
        return _piece(self.player, self.counter)


@dataclass(frozen=True)
class RolledOff(_ByPlayer):
    kind: ClassVar[Literal["rolled_off"]] = "rolled_off"
    face: int

    def __str__(self) -> str:
        return f"{self.player} rolls {self.face} to see who starts."


@dataclass(frozen=True)
class GoesFirst(_ByPlayer):
    kind: ClassVar[Literal["goes_first"]] = "goes_first"

    def __str__(self) -> str:
        return f"{self.player} goes first."


@dataclass(frozen=True)
class Rolled(_ByPlayer):
    kind: ClassVar[Literal["rolled"]] = "rolled"
    dice: tuple[int, ...]

    def __str__(self) -> str:
        return f"{self.player} rolls {_listed(self.dice)}."


@dataclass(frozen=True)
class Walked(_ByCounter):
    """`squares` are those stepped on, in order."""

    kind: ClassVar[Literal["walked"]] = "walked"
    squares: tuple[int, ...]

    def __str__(self) -> str:
        return f"{self._who} walks to {self.squares[-1]}."


@dataclass(frozen=True)
class Bounced(_ByCounter):
    """Follows a walk to the goal. `squares` are those stepped on coming back."""

    kind: ClassVar[Literal["bounced"]] = "bounced"
    squares: tuple[int, ...]

    def __str__(self) -> str:
        return f"{self._who} bounces back to {self.squares[-1]}."


@dataclass(frozen=True)
class Stayed(_ByCounter):
    """A wasted roll: too high, or `waiting` for a roll that lets the counter enter."""

    kind: ClassVar[Literal["stayed"]] = "stayed"
    square: int
    waiting: bool

    def __str__(self) -> str:
        if self.waiting:
            return f"{self._who} cannot set off on that roll."
        return f"That is too far, so {self._who} stays on {self.square}."


@dataclass(frozen=True)
class Read(_ByPlayer):
    """The words on the squares just stepped on."""

    kind: ClassVar[Literal["read"]] = "read"
    words: tuple[str, ...]

    def __str__(self) -> str:
        return f"{self.player} reads: {', '.join(self.words)}."


@dataclass(frozen=True)
class Asked(_ByPlayer):
    """The sentence asks the question and keeps the answer back."""

    kind: ClassVar[Literal["asked"]] = "asked"
    square: int
    question: str
    answer: str

    def __str__(self) -> str:
        return f"A question for {self.player}: {self.question}"


@dataclass(frozen=True)
class _Jumped(_ByCounter):
    start: int
    end: int
    cause: str | None = None
    effect: str | None = None

    def __str__(self) -> str:
        verb = "climbs" if self.end > self.start else "slides"
        lesson = [said for said in (self.cause, self.effect) if said]
        told = "".join(f" {said}{'.' if said[-1].isalnum() else ''}" for said in lesson)
        return f"{self._who} {verb} from {self.start} to {self.end}.{told}"


@dataclass(frozen=True)
class Climbed(_Jumped):
    """A jump to a higher number."""

    kind: ClassVar[Literal["climbed"]] = "climbed"


@dataclass(frozen=True)
class Slid(_Jumped):
    """A jump to a lower number."""

    kind: ClassVar[Literal["slid"]] = "slid"


@dataclass(frozen=True)
class Captured(_ByPlayer):
    kind: ClassVar[Literal["captured"]] = "captured"
    victim: str
    victim_counter: int | None
    start: int
    end: int

    def __str__(self) -> str:
        victim = _piece(self.victim, self.victim_counter)
        return f"{self.player} lands on {self.start} and sends {victim} back to the start."


@dataclass(frozen=True)
class Forfeited(_ByPlayer):
    """The third extra-turn roll in a row, under `three_sixes`."""

    kind: ClassVar[Literal["forfeited"]] = "forfeited"

    def __str__(self) -> str:
        return f"That is three in a row, so {self.player} loses the roll."


@dataclass(frozen=True)
class SentBack(_ByCounter):
    """Put back because a turn was cancelled or a player must restart."""

    kind: ClassVar[Literal["sent_back"]] = "sent_back"
    start: int
    end: int

    def __str__(self) -> str:
        return f"{self._who} goes back from {self.start} to {self.end}."


@dataclass(frozen=True)
class Finished(_ByCounter):
    """Reached the goal where that need not win: with two counters, or a last chance."""

    kind: ClassVar[Literal["finished"]] = "finished"
    square: int

    def __str__(self) -> str:
        return f"{self._who} finishes on {self.square}."


@dataclass(frozen=True)
class LastChance(_ByPlayer):
    kind: ClassVar[Literal["last_chance"]] = "last_chance"

    def __str__(self) -> str:
        return f"Everyone else has one more turn to catch {self.player}."


@dataclass(frozen=True)
class RollsAgain(_ByPlayer):
    kind: ClassVar[Literal["rolls_again"]] = "rolls_again"

    def __str__(self) -> str:
        return f"{self.player} rolls again."


@dataclass(frozen=True)
class Resigned(_ByPlayer):
    kind: ClassVar[Literal["resigned"]] = "resigned"

    def __str__(self) -> str:
        return f"{self.player} resigns."


@dataclass(frozen=True)
class Won(Event):
    kind: ClassVar[Literal["won"]] = "won"
    players: tuple[str, ...]

    def __str__(self) -> str:
        return f"{_listed(self.players)} {'win together' if self.players[1:] else 'wins'}!"


AnyEvent: TypeAlias = (
    (RolledOff | GoesFirst | Rolled | RollsAgain | Forfeited | LastChance | Resigned | Won)
    | (Walked | Bounced | Stayed | Climbed | Slid | Captured | SentBack | Finished)
    | (Read | Asked)
)
"""Every event. `match`, `isinstance` and a test of `kind` each narrow it to one class."""
