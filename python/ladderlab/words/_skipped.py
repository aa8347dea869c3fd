"""Why an entry or a word is not in a dictionary."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, NamedTuple

_PHRASES = {
    "proper": "a proper noun",
    "abbreviation": "an abbreviation",
    "hyphenated": "hyphenated",
    "slang": "slang",
    "dialect": "a dialect word",
    "archaic": "archaic (no longer in use)",
    "offensive": "offensive",
    "rare": "too rare",
}


class Skipped(NamedTuple):
    """An entry of a list that did not become a word. `line` counts from 1, in a text file."""

    entry: str
    reason: str
    line: int | None = None

    def to_dict(self) -> dict[str, Any]:
        return self._asdict()


def in_words(reasons: Iterable[str]) -> str:
    """Ends the sentence "It is ..." for a word kept out."""
    return " and ".join(_PHRASES[reason] for reason in reasons)
