"""The ways to play: each is an object that keeps the rules, the clock and the score."""

from ladderlab.words._modes._collaboration import Collaboration
from ladderlab.words._modes._match import Match
from ladderlab.words._modes._race import Race
from ladderlab.words._modes._referee import Referee
from ladderlab.words._modes._solo import Solo

__all__ = ["Collaboration", "Match", "Race", "Referee", "Solo"]
