"""What happens in a `Game`. Each event has a `kind`, and `str(event)` is a sentence."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import ClassVar, Literal, TypeAlias, cast

from ladderlab.snakes._dicts import EventDict

__all__ = [
    "Answered",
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
    "MissedTurn",
    "Moved",
    "Placed",
    "Read",
    "Resigned",
    "Rolled",
    "RolledOff",
    "RollsAgain",
    "SentBack",
    "Skipped",
    "Slid",
    "Stayed",
    "Swapped",
    "Walked",
    "WillMiss",
    "Won",
]


@dataclass(frozen=True)
class Event:
    """The base class. Annotate with `AnyEvent`, which a type checker can narrow."""

    kind: ClassVar[str]
    """The class's name in snake case, such as `"rolled_off"`."""

    def to_dict(self) -> EventDict:
        """The kind, the fields, and the sentence as `text`: ready for JSON."""
        fields = {k: list(v) if isinstance(v, tuple) else v for k, v in vars(self).items()}
        return cast("EventDict", {"kind": self.kind, **fields, "text": str(self)})

    def __str__(self) -> str:
        from ladderlab._render import sentences

        return sentences.sentence(cast("AnyEvent", self)) or repr(self)  # An app's own has none.


@dataclass(frozen=True)
class _ByPlayer(Event):
    player: str
    """Whose roll, turn or counter it is."""


@dataclass(frozen=True)
class _ByCounter(_ByPlayer):
    counter: int | None
    """0 or 1, or `None` where players have one counter each."""


@dataclass(frozen=True)
class RolledOff(_ByPlayer):
    """One roll of those that settle who starts. `face` is what came up."""

    kind: ClassVar[Literal["rolled_off"]] = "rolled_off"
    face: int


@dataclass(frozen=True)
class GoesFirst(_ByPlayer):
    """The last event before play."""

    kind: ClassVar[Literal["goes_first"]] = "goes_first"


@dataclass(frozen=True)
class Rolled(_ByPlayer):
    """`dice` are the faces thrown."""

    kind: ClassVar[Literal["rolled"]] = "rolled"
    dice: tuple[int, ...]


@dataclass(frozen=True)
class Walked(_ByCounter):
    """`squares` are those stepped on, in order."""

    kind: ClassVar[Literal["walked"]] = "walked"
    squares: tuple[int, ...]


@dataclass(frozen=True)
class Bounced(_ByCounter):
    """Follows a walk to the goal. `squares` are those stepped on coming back."""

    kind: ClassVar[Literal["bounced"]] = "bounced"
    squares: tuple[int, ...]


@dataclass(frozen=True)
class Stayed(_ByCounter):
    """A wasted roll, on `square`: too high, or `waiting` for one that lets the counter enter."""

    kind: ClassVar[Literal["stayed"]] = "stayed"
    square: int
    waiting: bool
    held: bool = field(default=False, repr=False)
    """A house rule wasted a roll that could have been played. Only then is it in `to_dict`."""


@dataclass(frozen=True)
class Moved(_ByCounter):
    """In place of a walk, a house rule took the counter from `start` to `end`, before any jump."""

    kind: ClassVar[Literal["moved"]] = "moved"
    start: int
    end: int


@dataclass(frozen=True)
class Read(_ByPlayer):
    """The lesson `words` on the squares just stepped on."""

    kind: ClassVar[Literal["read"]] = "read"
    words: tuple[str, ...]


@dataclass(frozen=True)
class Asked(_ByPlayer):
    """The walk ended on `square`, which has a `question`.

    The sentence and `to_dict` keep the `answer` back, and in a quiz the field itself is `None`.
    """

    kind: ClassVar[Literal["asked"]] = "asked"
    square: int
    question: str
    answer: str | None

    def to_dict(self) -> EventDict:
        """Safe to send to the players: `answer` is `None`."""
        return {**super().to_dict(), "answer": None}


@dataclass(frozen=True)
class Answered(_ByPlayer):
    """In a quiz, whether the reply on `square` was `correct`. `answer` is the board's own."""

    kind: ClassVar[Literal["answered"]] = "answered"
    square: int
    correct: bool
    answer: str


@dataclass(frozen=True)
class _Jumped(_ByCounter):
    start: int
    """The square that the jump leaves."""
    end: int
    """The square that it leads to."""
    cause: str | None = None
    """The first half of the jump's lesson, if it has one."""
    effect: str | None = None
    """The second half."""


@dataclass(frozen=True)
class Climbed(_Jumped):
    """A jump to a higher number."""

    kind: ClassVar[Literal["climbed"]] = "climbed"


@dataclass(frozen=True)
class Slid(_Jumped):
    """A jump to a lower number."""

    kind: ClassVar[Literal["slid"]] = "slid"


@dataclass(frozen=True)
class _Hit(_ByPlayer):
    victim: str
    """Whose counter the player came to rest on."""
    victim_counter: int | None
    """With two counters, which."""
    start: int
    """Where that was."""
    end: int
    """Where it was sent."""


@dataclass(frozen=True)
class Captured(_Hit):
    """Under `capture`, another player's counter goes back to the start."""

    kind: ClassVar[Literal["captured"]] = "captured"


@dataclass(frozen=True)
class Swapped(_Hit):
    """Under `swap`, another player's counter goes to the square that the move began on."""

    kind: ClassVar[Literal["swapped"]] = "swapped"


@dataclass(frozen=True)
class Forfeited(_ByPlayer):
    """The third extra-turn roll in a row, under `three_sixes`."""

    kind: ClassVar[Literal["forfeited"]] = "forfeited"


@dataclass(frozen=True)
class SentBack(_ByCounter):
    """Put back from `start` to `end`, by a cancelled turn, a restart or a wrong answer."""

    kind: ClassVar[Literal["sent_back"]] = "sent_back"
    start: int
    end: int


@dataclass(frozen=True)
class Placed(_ByCounter):
    """Moved from `start` to `end` by `Game.place`."""

    kind: ClassVar[Literal["placed"]] = "placed"
    start: int
    end: int


@dataclass(frozen=True)
class Skipped(_ByPlayer):
    """`Game.skip` ended the player's turn."""

    kind: ClassVar[Literal["skipped"]] = "skipped"


@dataclass(frozen=True)
class Finished(_ByCounter):
    """Reached the goal where that need not win: with two counters, a last chance or `play_on`.

    `square` is the goal, or with a last chance the square counted on to.
    """

    kind: ClassVar[Literal["finished"]] = "finished"
    square: int


@dataclass(frozen=True)
class LastChance(_ByPlayer):
    """The player has finished, and everyone else has one more turn."""

    kind: ClassVar[Literal["last_chance"]] = "last_chance"


@dataclass(frozen=True)
class RollsAgain(_ByPlayer):
    """The turn goes on."""

    kind: ClassVar[Literal["rolls_again"]] = "rolls_again"


@dataclass(frozen=True)
class WillMiss(_ByPlayer):
    """A roll left a counter on `square`, and costs its player the next turn."""

    kind: ClassVar[Literal["will_miss"]] = "will_miss"
    square: int


@dataclass(frozen=True)
class MissedTurn(_ByPlayer):
    """The player's turn came, and passed with no roll."""

    kind: ClassVar[Literal["missed_turn"]] = "missed_turn"


@dataclass(frozen=True)
class Resigned(_ByPlayer):
    """The player has left the game."""

    kind: ClassVar[Literal["resigned"]] = "resigned"


@dataclass(frozen=True)
class Won(Event):
    """The last event of a game. Only a last chance gives more than one of `players`."""

    kind: ClassVar[Literal["won"]] = "won"
    players: tuple[str, ...]


AnyEvent: TypeAlias = (
    (RolledOff | GoesFirst | Rolled | RollsAgain | Forfeited | LastChance | Resigned | Won)
    | (
        Walked
        | Moved
        | Bounced
        | Stayed
        | Climbed
        | Slid
        | Captured
        | Swapped
        | SentBack
        | Finished
    )
    | (Read | Asked | Answered | WillMiss | MissedTurn | Placed | Skipped)
)
"""Every event. `match`, `isinstance` and a test of `kind` each narrow it to one class."""
