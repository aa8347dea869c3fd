"""The lines and tables that sum up a result, for the commands and for notebooks alike."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from ladderlab import LimitError

if TYPE_CHECKING:
    from ladderlab.snakes import Analysis, Report, Run
    from ladderlab.words import Puzzle

MOST_SQUARES_DRAWN = 400

_QUANTILES = {"Median": 0.5, "90 %": 0.9, "99 %": 0.99}


class Table(NamedTuple):
    """The first column names the row. A cell of `None` is shown as a dash."""

    header: Sequence[str]
    rows: Iterable[Sequence[object]]


Part = str | Table
"""A line, which may be blank, or a table."""


def run_summary(run: Run, strategy: str | None, *, hit_rates: bool) -> Iterator[Part]:
    dice = ", paired dice" if run.paired else ""
    yield f"{_setup(run, strategy)}, seed {run.seed}{dice}"
    if run.unfinished:
        yield f"Unfinished after {run.max_rolls:,} rolls, so means are unknown: {run.unfinished:,}"
    if run.unfinished < run.games:
        yield ""
        yield _lengths(run, run.stats)
    if error := figure(run.rolls.stderr):
        yield f"The standard error of the mean rolls is {error}."
    if run.players > 1 and run.unfinished < run.games:
        yield ""
        rates = zip(run.win_rates, run.win_rate_stderrs, strict=True)
        yield _by_player(("Wins", "Standard error"), rates)
        yield from _places(run)
    if hit_rates:
        yield from _jump_rates(run)


def analysis_summary(exact: Analysis, strategy: str | None, left_out: str | None) -> Iterator[Part]:
    yield f"Exact figures for {_setup(exact, strategy)}"
    yield ""
    yield _lengths(exact, {})
    if left_out:
        yield f"Some figures are left out: {left_out}"
    if exact.players > 1:
        yield ""
        yield _by_player(("Wins",), zip(exact.win_rates))
        yield from _places(exact)
    yield from _jump_rates(exact)


def why_left_out(exact: Analysis) -> str | None:
    """Why the distribution of rolls is missing, if it is."""
    try:
        exact.rolls.pmf  # noqa: B018
    except LimitError as error:
        return str(error)
    return None


def report_summary(report: Report) -> tuple[str, Table]:
    """The verdict, and the faults with the fatal ones first."""
    faults = sorted(report.faults, key=lambda fault: not fault.fatal)
    verdict = "Playable" if report.playable else "Not playable"
    said = f"{verdict}, with {counted(len(faults), 'fault')}{':' if faults else '.'}"
    return said, Table((), (("fatal" if fault.fatal else "harmless", fault) for fault in faults))


def puzzle_summary(puzzle: Puzzle) -> str:
    return f"{puzzle.start} to {puzzle.target}  (par {puzzle.par}, {puzzle.difficulty})"


def figure(value: float | None, *, sign: str = "") -> str | None:
    """A mean or a spread. `None`, which a table shows as a dash, where there is none."""
    if value is None or math.isnan(value):
        return None
    return f"{value:{sign},.4f}" if abs(value) < 1e9 else f"{value:{sign}.9e}"


def percent(share: float | None) -> str | None:
    return None if share is None or math.isnan(share) else f"{100 * share:.2f} %"


def counted(count: int, noun: str) -> str:
    return f"{count or 'no'} {noun}{'' if count == 1 else 's'}"


def playing(strategy: str | None) -> str:
    return f", playing {strategy}" if strategy else ""


def _setup(result: Run | Analysis, strategy: str | None) -> str:
    start = "starting on the first square" if result.start else "starting off the board"
    start = "from here on" if result.positions else start
    return f"{counted(result.players, 'player')}, {start}{playing(strategy)}"


def _lengths(result: Run | Analysis, stats: Mapping[str, Any]) -> Table:
    """A row each for rolls, turns, rounds and `stats`, with a dash for what is past the limits."""
    rows = []
    units = {unit: getattr(result, unit) for unit in ("rolls", "turns", "rounds")}
    for unit, lengths in {**units, **stats}.items():
        known = lengths.to_dict()
        try:
            quantiles = [lengths.quantile(q) for q in _QUANTILES.values()]
        except LimitError:
            quantiles = [None] * len(_QUANTILES)
        spread = figure(known["mean"]), figure(known["std"])
        rows.append((unit.replace("_", " ").capitalize(), *spread, known["mode"], *quantiles))
    return Table(("", "Mean", "Std", "Mode", *_QUANTILES), rows)


def _by_player(columns: Iterable[str], shares: Iterable[Iterable[float]]) -> Table:
    rows = ((seat, *map(percent, row)) for seat, row in enumerate(shares, 1))
    return Table(("Player", *columns), rows)


def _places(result: Run | Analysis) -> Iterator[Part]:
    """For a game that is played on, a row for each player with their share of each place."""
    if result.rules.play_on and result.players > 2:
        yield ""
        places = (f"Place {place}" for place in range(1, result.players + 1))
        yield _by_player(places, result.place_rates)


def _jump_rates(result: Run | Analysis) -> Iterator[Part]:
    snake, ladder = percent(result.snake_rate), percent(result.ladder_rate)
    yield ""
    yield f"Of all rolls, {snake} land on a snake and {ladder} on a ladder."
