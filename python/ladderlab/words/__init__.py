"""Word Ladder: dictionaries, solving, verifying, puzzles and play."""

import importlib as _importlib
import typing as _typing

from ladderlab.words._dictionary import Dictionary, Skipped
from ladderlab.words._puzzle import Hint, Puzzle
from ladderlab.words._rules import Rules
from ladderlab.words._search import (
    Ladder,
    all_shortest,
    count_shortest,
    distances,
    hint,
    neighbors,
    solve,
)
from ladderlab.words._setting import daily, puzzle, puzzles
from ladderlab.words._survey import Survey, survey
from ladderlab.words._verify import Fault, Verdict, parse_ladder, verify

__all__ = [
    "Collaboration",
    "Dictionary",
    "Fault",
    "Hint",
    "Ladder",
    "Match",
    "Puzzle",
    "Race",
    "Referee",
    "Rules",
    "Skipped",
    "Solo",
    "Survey",
    "Verdict",
    "all_shortest",
    "count_shortest",
    "daily",
    "distances",
    "hint",
    "neighbors",
    "parse_ladder",
    "puzzle",
    "puzzles",
    "solve",
    "survey",
    "verify",
    "worksheet",
]

if _typing.TYPE_CHECKING:
    from ladderlab._render.worksheet import worksheet
    from ladderlab.words._modes.match import Match, Referee
    from ladderlab.words._modes.one_puzzle import Collaboration, Race, Solo
else:

    def __getattr__(name: str) -> object:
        # Play and printing load on first use, so that solving one ladder starts quickly.
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        # The modes come with their saves: a fork during a later import would hang the child.
        module = "_render.worksheet" if name == "worksheet" else "_io.word_games"
        return getattr(_importlib.import_module(f"ladderlab.{module}"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
