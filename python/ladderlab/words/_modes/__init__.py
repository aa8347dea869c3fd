"""The ways to play: each is an object that keeps the rules, the clock and the score."""

from ladderlab.words._modes.collaboration import Collaboration
from ladderlab.words._modes.match import Match
from ladderlab.words._modes.race import Race
from ladderlab.words._modes.referee import Referee
from ladderlab.words._modes.solo import Solo

__all__ = ["Collaboration", "Match", "Race", "Referee", "Solo"]
