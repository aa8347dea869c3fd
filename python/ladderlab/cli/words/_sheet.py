"""What the players of every mode are told about the puzzle in front of them."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import Any

from ladderlab import words
from ladderlab.cli._output import say
from ladderlab.cli.words._text import typed_words, with_steps


def announce(puzzle: words.Puzzle) -> None:
    say(f"\nFrom {puzzle.start.upper()} to {puzzle.target.upper()}. Par is {puzzle.par}.")
    steps = ["changes one letter"]
    if puzzle.rules.add_remove:
        steps.append("adds or removes one")
    if puzzle.rules.anagrams:
        steps.append("rearranges the letters")
    say(f"Each step {', or '.join(steps)}.")


def time_left(view: Mapping[str, Any]) -> str:
    """The start of a prompt, such as `(1:05 left) `. Nothing, if there is no limit."""
    if view["seconds_left"] is None:
        return ""
    minutes, seconds = divmod(math.ceil(view["seconds_left"]), 60)
    return f"({minutes}:{seconds:02} left) "


def whole_ladder(line: str, puzzle: words.Puzzle) -> list[str]:
    """The start word is on the screen, so nobody has to type it."""
    rungs = typed_words(line)
    begun = words.verify(rungs[:1], dictionary=puzzle.dictionary).words == (puzzle.start,)
    return rungs if begun else [puzzle.start, *rungs]


def say_hint(puzzle: words.Puzzle, so_far: Sequence[str]) -> None:
    word = puzzle.hint(so_far)
    say(f"  Try {word}." if word else "  There is no way on from here: go /back.")


def say_ending(view: Mapping[str, Any]) -> None:
    if view["seconds_left"] == 0:
        say("Time is up.")
    say(f"A shortest ladder: {with_steps(view['solution'])}")
