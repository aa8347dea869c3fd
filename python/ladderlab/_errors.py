"""The exceptions. Their extra fields are optional, which is what lets them pickle.

Three more carry boards, reports and runs, and so are defined with those in `snakes`.
"""

from collections.abc import Iterable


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


class UnknownWordError(LadderlabError):
    """`word` is not in the dictionary. `suggestions` are near misses that are."""

    def __init__(self, message: str, word: str = "", suggestions: Iterable[str] = ()) -> None:
        super().__init__(message)
        self.word = word
        self.suggestions = tuple(suggestions)


# Tracebacks and pickles name them as users import them.
for _kind in (LadderlabWarning, LadderlabError, *LadderlabError.__subclasses__()):
    _kind.__module__ = "ladderlab"
