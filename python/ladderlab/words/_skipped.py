"""Why an entry of a list is not in its dictionary."""

from typing import NamedTuple, TypedDict


class SkippedDict(TypedDict):
    entry: str
    reason: str
    line: int | None


class Skipped(NamedTuple):
    """An entry of a list that did not become a word."""

    entry: str
    """The text as the list has it."""
    reason: str
    """`"not a word"`, or what kept it out, such as `"proper"`."""
    line: int | None = None
    """In a text file, its line, from 1."""

    def to_dict(self) -> SkippedDict:
        """The fields, as plain data."""
        return {"entry": self.entry, "reason": self.reason, "line": self.line}
