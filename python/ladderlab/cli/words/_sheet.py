"""What the players of every mode are told about the puzzle in front of them."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ladderlab import words
from ladderlab.cli._output import say
from ladderlab.cli.words._text import counted, with_steps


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
    rungs = words.parse_ladder(line, dictionary=puzzle.dictionary)
    return list(rungs) if rungs[:1] == (puzzle.start,) else [puzzle.start, *rungs]


def say_hint(hint: words.Hint | None) -> None:
    if hint is None:
        say("  There is no way on from here: go /back.")
    elif hint.clue is not None:
        say(f"  Clue: {hint.clue}  (/hint again gives the word)")
    elif hint.fewest_steps < hint.steps:
        steps = counted(hint.steps, "step")
        say(f"  Try {hint.word}. That way takes {steps}; a shorter one takes {hint.fewest_steps}.")
    else:
        say(f"  Try {hint.word}.")


def say_ending(
    puzzle: words.Puzzle, view: Mapping[str, Any], played: Iterable[Sequence[str] | None]
) -> None:
    """A shorter ladder is mentioned only if it beats every valid one that was `played`."""
    if view["seconds_left"] == 0:
        say("Time is up.")
    fewest = words.solve(
        puzzle.start, puzzle.target, dictionary=puzzle.dictionary, rules=puzzle.rules
    )
    kind = "A ladder at par" if fewest and fewest.steps < puzzle.par else "A shortest ladder"
    say(f"{kind}: {with_steps(view['solution'])}")
    if (shorter := puzzle.shorter) and all(len(shorter) < len(each) for each in played if each):
        say(f"With other words there is a shorter one, of {counted(shorter.steps, 'step')}.")
