"""A chain of words."""

from typing import TypedDict


class LadderDict(TypedDict):
    words: list[str]
    steps: int


class Ladder(tuple[str, ...]):
    """A tuple of words from the start to the target.

    >>> ladder = Ladder(["cat", "cot", "dot"])
    >>> print(ladder, ladder.steps)
    cat → cot → dot 2
    """

    __slots__ = ()

    @property
    def steps(self) -> int:
        """The words after the start, the target included."""
        return max(len(self) - 1, 0)

    def to_dict(self) -> LadderDict:
        """The words and the steps, as plain data."""
        return {"words": list(self), "steps": self.steps}

    def __repr__(self) -> str:
        return f"Ladder({list(self)!r})"

    def __str__(self) -> str:
        return " → ".join(self)
