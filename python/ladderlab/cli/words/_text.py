"""Ladders as commands print them."""

from __future__ import annotations

from collections.abc import Iterable

from ladderlab import words
from ladderlab.cli._output import say


def counted(number: float, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def chain(ladder: Iterable[str]) -> str:
    return " -> ".join(ladder)


def with_steps(ladder: Iterable[str]) -> str:
    rungs = list(ladder)
    return f"{chain(rungs)}  ({counted(len(rungs) - 1, 'step')})"


def rare_words(ladder: words.Ladder, dictionary: words.Dictionary) -> list[str]:
    return [word for word in ladder[1:-1] if dictionary.level(word) > dictionary.common_level]


def say_faults(verdict: words.Verdict) -> None:
    for fault in verdict.faults:
        say(f"  {fault.message}")
