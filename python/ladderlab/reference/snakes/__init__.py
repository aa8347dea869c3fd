"""Snakes and Ladders in plain Python.

A board is anything with `size` and `jumps`, and rules are anything with the options as
attributes, so `ladderlab.snakes.Board` and `Rules` serve as well as the classes here.
"""

from ladderlab.reference.snakes.analysis import analyze
from ladderlab.reference.snakes.game import Game
from ladderlab.reference.snakes.setup import Board, Rules
from ladderlab.reference.snakes.simulation import simulate
from ladderlab.reference.snakes.validation import validate

__all__ = ["Board", "Game", "Rules", "analyze", "simulate", "validate"]
