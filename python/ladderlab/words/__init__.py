"""Word Ladder: dictionaries, solving, verifying, puzzles and play."""

import importlib as _importlib
import typing as _typing

from ladderlab import _aliases
from ladderlab._arguments import Progress, Seed
from ladderlab.words._dictionary import Dictionary, Skipped
from ladderlab.words._graph import Graph, graph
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
from ladderlab.words._types import (
    Clock,
    CollaborationView,
    DictionaryDict,
    Difficulty,
    EntryView,
    FaultDict,
    FaultKind,
    GraphDict,
    HintDict,
    InvalidStep,
    LadderDict,
    MatchView,
    PuzzleDict,
    PuzzleView,
    RaceView,
    RefereeView,
    RoundView,
    RulesDict,
    SkippedDict,
    SoloView,
    Spelling,
    Status,
    SurveyDict,
    VerdictDict,
    Vocabulary,
    VocabularyName,
)
from ladderlab.words._verify import Fault, Verdict, parse_ladder, verify

__all__ = [
    "Clock",
    "Collaboration",
    "CollaborationView",
    "Dictionary",
    "DictionaryDict",
    "Difficulty",
    "EntryView",
    "Fault",
    "FaultDict",
    "FaultKind",
    "Graph",
    "GraphDict",
    "Hint",
    "HintDict",
    "InvalidStep",
    "Ladder",
    "LadderDict",
    "Match",
    "MatchView",
    "Progress",
    "Puzzle",
    "PuzzleDict",
    "PuzzleView",
    "Race",
    "RaceView",
    "Referee",
    "RefereeView",
    "RoundView",
    "Rules",
    "RulesDict",
    "Seed",
    "Skipped",
    "SkippedDict",
    "Solo",
    "SoloView",
    "Spelling",
    "Status",
    "Survey",
    "SurveyDict",
    "Verdict",
    "VerdictDict",
    "Vocabulary",
    "VocabularyName",
    "all_shortest",
    "count_shortest",
    "daily",
    "distances",
    "graph",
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

_aliases.publish(__name__)

if _typing.TYPE_CHECKING:
    from ladderlab._render.worksheet import worksheet
    from ladderlab.words._modes.match import Match, Referee
    from ladderlab.words._modes.one_puzzle import Collaboration, Race, Solo
else:

    def __getattr__(name: str) -> object:
        # Play and printing load on first use, so that solving one ladder starts quickly.
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        # The modes' saves are imported with them: a fork during a later import would hang.
        module = "_render.worksheet" if name == "worksheet" else "_io.word_games"
        globals()[name] = getattr(_importlib.import_module(f"ladderlab.{module}"), name)
        _aliases.publish(__name__)
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
