"""Why an entry of a list is not in its dictionary."""

from typing import NamedTuple, TypedDict


class SkippedDict(TypedDict):
    entry: str
    reason: str
    line: int | None


class Skipped(NamedTuple):
    """An entry of a list that did not become a word. `line` counts from 1, in a text file."""

    entry: str
    reason: str
    line: int | None = None

    def to_dict(self) -> SkippedDict:
        """The fields, as plain data."""
        return {"entry": self.entry, "reason": self.reason, "line": self.line}
