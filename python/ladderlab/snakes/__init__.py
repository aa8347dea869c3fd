"""Snakes and Ladders: boards, rules, play, simulation and exact answers."""

import typing as _typing

from ladderlab.snakes import events
from ladderlab.snakes._analysis import Analysis, analyze
from ladderlab.snakes._batch import Batch
from ladderlab.snakes._board import Board
from ladderlab.snakes._classroom.lesson_board import lesson_board
from ladderlab.snakes._dicts import GameView
from ladderlab.snakes._distribution import Distribution
from ladderlab.snakes._lessons import Lessons
from ladderlab.snakes._play.choices import Choice, Decision, Hint
from ladderlab.snakes._play.game import Game
from ladderlab.snakes._play.policy import Policy, best_policy
from ladderlab.snakes._rules import Rules
from ladderlab.snakes._simulation.lengths import SampleDistribution
from ladderlab.snakes._simulation.run import Run
from ladderlab.snakes._simulation.settings import backends
from ladderlab.snakes._simulation.simulate import simulate
from ladderlab.snakes._validation import Fault, Report, validate
from ladderlab.snakes._workshop.design import design
from ladderlab.snakes._workshop.facts import Facts, facts, shortest_game
from ladderlab.snakes._workshop.generation import Boards, generate, generate_many
from ladderlab.snakes._workshop.sweep import sweep

__all__ = [
    "Analysis",
    "Batch",
    "Board",
    "Boards",
    "Choice",
    "Decision",
    "Distribution",
    "Facts",
    "Fault",
    "Game",
    "GameView",
    "Hint",
    "Lessons",
    "Policy",
    "Report",
    "Rules",
    "Run",
    "SampleDistribution",
    "analyze",
    "backends",
    "best_policy",
    "design",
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

if _typing.TYPE_CHECKING:
    from ladderlab._render.plots import plot_lengths, plot_occupancy, plot_win_rates
else:

    def __getattr__(name: str) -> object:
        # The plots import this package's values, so they load on first use.
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from ladderlab._render import plots

        return getattr(plots, name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
