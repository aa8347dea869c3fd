"""How figures are shown, whether simulated or exact."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Any

from ladderlab import LimitError
from ladderlab.cli._output import print_table, say

MOST_SQUARES_DRAWN = 400

_QUANTILES = {"Median": 0.5, "90 %": 0.9, "99 %": 0.99}


def figure(value: float | None, *, sign: str = "") -> str | None:
    """A mean or a spread. `None`, which a table shows as a dash, where there is none."""
    if value is None or math.isnan(value):
        return None
    return f"{value:{sign},.4f}" if abs(value) < 1e9 else f"{value:{sign}.9e}"


def percent(share: float | None) -> str | None:
    return None if share is None or math.isnan(share) else f"{100 * share:.2f} %"


def counted(count: int, noun: str) -> str:
    return f"{count or 'no'} {noun}{'' if count == 1 else 's'}"


def starting(result: Any) -> str:
    if result.positions:
        return "from here on"
    return "starting on the first square" if result.start else "starting off the board"


def playing(strategy: str | None) -> str:
    return f", playing {strategy}" if strategy else ""


def print_lengths(result: Any, stats: Mapping[str, Any] | None = None) -> None:
    """A row each for rolls, turns, rounds and `stats`, with a dash for what is past the limits."""
    rows = []
    units = {unit: getattr(result, unit) for unit in ("rolls", "turns", "rounds")}
    for unit, lengths in {**units, **(stats or {})}.items():
        known = lengths.to_dict()
        try:
            quantiles = [lengths.quantile(q) for q in _QUANTILES.values()]
        except LimitError:
            quantiles = [None] * len(_QUANTILES)
        spread = figure(known["mean"]), figure(known["std"])
        rows.append((unit.replace("_", " ").capitalize(), *spread, known["mode"], *quantiles))
    print_table(("", "Mean", "Std", "Mode", *_QUANTILES), rows)


def print_places(result: Any) -> None:
    """For a game that is played on, a row for each player with their share of each place."""
    if result.rules.play_on and result.players > 2:
        say()
        places = (f"Place {place}" for place in range(1, result.players + 1))
        rows = [(seat, *map(percent, rates)) for seat, rates in enumerate(result.place_rates, 1)]
        print_table(("Player", *places), rows)


def print_jump_rates(result: Any) -> None:
    snake, ladder = percent(result.snake_rate), percent(result.ladder_rate)
    say(f"\nOf all rolls, {snake} land on a snake and {ladder} on a ladder.")
