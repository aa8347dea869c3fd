"""Help for a player who is stuck."""

from dataclasses import asdict, dataclass
from typing import TypedDict, cast


class HintDict(TypedDict):
    clue: str | None
    word: str | None
    steps: int
    fewest_steps: int


@dataclass(frozen=True)
class Hint:
    """A `clue` to the next word, or else the `word` itself.

    That way needs `steps` more steps. `fewest_steps` is less if other words give a shorter one.
    """

    clue: str | None
    word: str | None
    steps: int
    fewest_steps: int

    def to_dict(self) -> HintDict:
        """The fields, as plain data."""
        return cast("HintDict", asdict(self))
