"""Snakes and Ladders (`ladderlab.snakes`) and Word Ladder (`ladderlab.words`)."""

import importlib as _importlib
import typing as _typing

from ladderlab import _aliases
from ladderlab._errors import (
    FileFormatError,
    IllegalMoveError,
    LadderlabError,
    LadderlabWarning,
    LimitError,
    UnknownWordError,
)

__all__ = [
    "DesignError",
    "FileFormatError",
    "IllegalMoveError",
    "InvalidBoardError",
    "LadderlabError",
    "LadderlabWarning",
    "LimitError",
    "UnknownWordError",
    "UnsavedRunError",
    "snakes",
    "words",
]

_ERRORS_OF_SNAKES = {
    "DesignError": "_workshop.design",
    "InvalidBoardError": "_validation",
    "UnsavedRunError": "_simulation.long_run",
}

_aliases.install()

if _typing.TYPE_CHECKING:
    from ladderlab import snakes, words
    from ladderlab.snakes._simulation.long_run import UnsavedRunError
    from ladderlab.snakes._validation import InvalidBoardError
    from ladderlab.snakes._workshop.design import DesignError

    __version__: str
else:

    def __getattr__(name: str) -> object:
        # Each half loads on first use, so that a word game never pays for NumPy.
        if name in ("snakes", "words"):
            return _importlib.import_module(f"ladderlab.{name}")
        if name in _ERRORS_OF_SNAKES:
            module = _importlib.import_module(f"ladderlab.snakes.{_ERRORS_OF_SNAKES[name]}")
            return getattr(module, name)
        if name == "__version__":
            return _importlib.import_module("ladderlab._core").VERSION
        raise AttributeError(f"module 'ladderlab' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__, "__version__"})
