"""Where easy ends and hard begins, for each word length.

The bounds are fixed, not measured from the dictionary in use, so that a change to one word never
regrades other puzzles.
"""

from __future__ import annotations

from typing import Literal, get_args

Difficulty = Literal["easy", "medium", "hard"]
DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)

NO_BOUND = 2**31

# The highest easy score and the highest medium one, from the shortest length listed up.
_BOUNDS = {1: (4, 6), 3: (6, 9), 4: (8, 13), 5: (10, 16), 7: (9, 15), 8: (7, 10)}


def scores(length: int, difficulty: Difficulty | None) -> tuple[int, int]:
    """The least and the greatest score of a difficulty."""
    easy, medium = _BOUNDS[max(listed for listed in _BOUNDS if listed <= length)]
    bands = {"easy": (0, easy), "medium": (easy + 1, medium), "hard": (medium + 1, NO_BOUND)}
    return (0, NO_BOUND) if difficulty is None else bands[difficulty]


def grade(length: int, score: int) -> Difficulty:
    return next(name for name in DIFFICULTIES if score <= scores(length, name)[1])


def usual_pars(length: int) -> tuple[int, int]:
    """The pars set unless one is asked for: neither trivial nor a slog."""
    return (2 if length <= 3 else 3), 12
