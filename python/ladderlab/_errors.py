"""The exceptions. Their extra fields are optional, which is what lets them pickle."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Iterable

    from ladderlab.snakes import Board, Report


class LadderlabError(ValueError):
    """Bad input. The message says what to change."""


class LadderlabWarning(UserWarning):
    """A result is sound but leaves something out, such as games that never finished."""


class LimitError(LadderlabError):
    """A request is past one of the stated limits."""


class FileFormatError(LadderlabError):
    """A file or a saved text is damaged, ambiguous, or from a newer release."""


class IllegalMoveError(LadderlabError):
    """The rules do not allow this call now. The game is as it was."""


class InvalidBoardError(LadderlabError):
    """The board cannot be played under these rules. `report` lists every fault."""

    report: Report

    def __init__(self, message: str, report: Report | None = None) -> None:
        super().__init__(message)
        if report is not None:
            self.report = report


class DesignError(LadderlabError):
    """No board met the target. `nearest` is the closest one found, if any was."""

    def __init__(self, message: str, nearest: Board | None = None) -> None:
        super().__init__(message)
        self.nearest = nearest


class UnknownWordError(LadderlabError):
    """`word` is not in the dictionary. `suggestions` are near misses that are."""

    def __init__(self, message: str, word: str = "", suggestions: Iterable[str] = ()) -> None:
        super().__init__(message)
        self.word = word
        self.suggestions = tuple(suggestions)


# Tracebacks and pickles name them as users import them.
for _kind in (LadderlabWarning, LadderlabError, *LadderlabError.__subclasses__()):
    _kind.__module__ = "ladderlab"
