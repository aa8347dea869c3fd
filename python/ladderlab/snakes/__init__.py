"""Snakes and Ladders: boards, rules, play, simulation and exact answers."""

from ladderlab.snakes._analysis import *  # noqa: F403
from ladderlab.snakes._board import Board
from ladderlab.snakes._lessons import Lessons
from ladderlab.snakes._rules import Rules
from ladderlab.snakes._validation import Fault, Report, validate
from ladderlab.snakes._workshop import *  # noqa: F403

__all__ = ["Board", "Fault", "Lessons", "Report", "Rules", "validate"]
