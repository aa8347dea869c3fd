"""Word Ladder: dictionaries, solving, verifying, puzzles and play."""

from ladderlab.words._dictionary import Dictionary
from ladderlab.words._ladder import Ladder
from ladderlab.words._puzzle import Puzzle
from ladderlab.words._rules import Rules
from ladderlab.words._search import all_shortest, count_shortest, distances, hint, neighbors, solve
from ladderlab.words._setting import daily, puzzle, puzzles
from ladderlab.words._skipped import Skipped
from ladderlab.words._survey import Survey, survey
from ladderlab.words._verify import Fault, Verdict, verify

__all__ = [
    "Dictionary",
    "Fault",
    "Ladder",
    "Puzzle",
    "Rules",
    "Skipped",
    "Survey",
    "Verdict",
    "all_shortest",
    "count_shortest",
    "daily",
    "distances",
    "hint",
    "neighbors",
    "puzzle",
    "puzzles",
    "solve",
    "survey",
    "verify",
]
