"""Facts about a board, and new boards made at random or to order."""

from ladderlab.snakes._workshop._design import design
from ladderlab.snakes._workshop._facts import Facts, facts, shortest_game
from ladderlab.snakes._workshop._generation import Boards, generate, generate_many

__all__ = ["Boards", "Facts", "design", "facts", "generate", "generate_many", "shortest_game"]
