"""Snakes and Ladders: boards, rules, play, simulation and exact answers."""

import typing as _typing

from ladderlab import _aliases
from ladderlab._arguments import Progress, Seed
from ladderlab.snakes import events
from ladderlab.snakes._analysis import Analysis, analyze
from ladderlab.snakes._batch import Batch
from ladderlab.snakes._board import Board, Counters, Jump, Jumps, Values
from ladderlab.snakes._classroom.items import LessonItems
from ladderlab.snakes._classroom.lesson_board import lesson_board
from ladderlab.snakes._dicts import (
    AnalysisDict,
    BoardDict,
    BoardsDict,
    ChoiceDict,
    ChoiceView,
    DistributionDict,
    FactsDict,
    FaultDict,
    GameView,
    HintDict,
    LessonsDict,
    ReportDict,
    RunDict,
    Special,
)
from ladderlab.snakes._distribution import Distribution, SampleDistribution
from ladderlab.snakes._lessons import Lessons
from ladderlab.snakes._moves import Move, MoveFunction, MoveTable, Roll
from ladderlab.snakes._play.best_policy import best_policy
from ladderlab.snakes._play.choices import Choice, Decision, Hint
from ladderlab.snakes._play.game import Game
from ladderlab.snakes._play.policy import Policy
from ladderlab.snakes._play.strategies import Strategy
from ladderlab.snakes._rules import Chains, Finish, Rules, ThreeSixes
from ladderlab.snakes._run import Run
from ladderlab.snakes._settings import Record, backends
from ladderlab.snakes._simulation.simulate import simulate
from ladderlab.snakes._track import Positions, Track
from ladderlab.snakes._validation import Fault, Report, validate
from ladderlab.snakes._workshop.design import design
from ladderlab.snakes._workshop.facts import Facts, facts, shortest_game
from ladderlab.snakes._workshop.generation import Boards, generate, generate_many
from ladderlab.snakes._workshop.sweep import sweep

__all__ = [
    "Analysis",
    "AnalysisDict",
    "Batch",
    "Board",
    "BoardDict",
    "Boards",
    "BoardsDict",
    "Chains",
    "Choice",
    "ChoiceDict",
    "ChoiceView",
    "Counters",
    "Decision",
    "Distribution",
    "DistributionDict",
    "Facts",
    "FactsDict",
    "Fault",
    "FaultDict",
    "Finish",
    "Game",
    "GameView",
    "Hint",
    "HintDict",
    "Jump",
    "Jumps",
    "LessonItems",
    "Lessons",
    "LessonsDict",
    "Move",
    "MoveFunction",
    "MoveTable",
    "Policy",
    "Positions",
    "Progress",
    "Record",
    "Report",
    "ReportDict",
    "Roll",
    "Rules",
    "Run",
    "RunDict",
    "SampleDistribution",
    "Seed",
    "Special",
    "Strategy",
    "ThreeSixes",
    "Track",
    "Values",
    "analyze",
    "backends",
    "best_policy",
    "design",
    "draw_boards",
    "events",
    "facts",
    "generate",
    "generate_many",
    "lesson_board",
    "plot_lengths",
    "plot_occupancy",
    "plot_win_rates",
    "shortest_game",
    "simulate",
    "sweep",
    "validate",
]

_aliases.publish(__name__)

if _typing.TYPE_CHECKING:
    from ladderlab._render.board import draw_boards
    from ladderlab._render.plots import plot_lengths, plot_occupancy, plot_win_rates
else:

    def __getattr__(name: str) -> object:
        # Plots and pictures import this package's values, so they load on first use.
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        if name == "draw_boards":
            from ladderlab._render import board

            return board.draw_boards
        from ladderlab._render import plots

        return getattr(plots, name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
