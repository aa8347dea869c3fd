"""`ladderlab snakes check`"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

import click

from ladderlab import LimitError, snakes
from ladderlab._summaries import counted, report_summary
from ladderlab.cli._options import WithRules
from ladderlab.cli._output import json_option, print_json, say
from ladderlab.cli.snakes._options import board_argument, rule_options

_MOST_LISTED = 30


@click.command("check", cls=WithRules)
@board_argument
@rule_options
@json_option
def command(board: snakes.Board, rules: snakes.Rules, as_json: bool) -> None:
    """List a board's faults, its facts and its shortest game.

    Exits with 1 if a fault is fatal. Faults depend on the rules, so give the ones that you
    play by.

    \b
    Example:
      ladderlab snakes check chutes-47 --dice 2
    """
    report = snakes.validate(board, rules)
    facts, shortest = None, None
    try:
        facts = snakes.facts(board, rules)
        shortest = snakes.shortest_game(board, rules)
        left_out = None
    except LimitError as error:
        left_out = str(error)

    if as_json:
        details = {"facts": facts and facts.to_dict(), "shortest_game": shortest}
        print_json(report.to_dict() | details | {"left_out": left_out})
    else:
        _print_verdict(report)
        say()
        for name, value in _lines(board, facts) if facts else ():
            say(f"{name:<20}{value}")
        if left_out:
            say(f"The rest is left out: {left_out}")
        else:
            game = f"{counted(len(shortest), 'roll')}: {_listed(shortest)}" if shortest else "none"
            say(f"{'Shortest game':<20}{game}")
    if not report.playable:
        raise click.exceptions.Exit(1)


def _print_verdict(report: snakes.Report) -> None:
    verdict, faults = report_summary(report)
    say(verdict)
    for severity, fault in faults.rows:
        say(f"  {severity:<8}  {fault}")


def _lines(board: snakes.Board, facts: snakes.Facts) -> Iterator[tuple[str, str]]:
    yield "Squares", f"{board.size:,}, of which {len(facts.resting_squares):,} to rest on"
    yield "Ladders", _family("lift", facts.lift, facts.longest_ladder, facts.shortest_ladder)
    yield "Snakes", _family("drop", facts.drop, facts.longest_snake, facts.shortest_snake)
    yield "Jumps per row", f"{_listed(facts.jumps_per_row)} (from the bottom)"
    winning = facts.winning_squares.items()
    yield "Winning squares", _listed(f"{at} (on {_listed(rolls)})" for at, rolls in winning)
    yield "Longest unmarked", _stretch(facts.longest_unmarked)
    yield "Longest untouched", _stretch(facts.longest_untouched)


def _family(
    verb: str, total: int, longest: tuple[int, int] | None, shortest: tuple[int, int] | None
) -> str:
    if not longest or not shortest:
        return "none"
    return "{} {:,} in all; longest {} -> {}, shortest {} -> {}".format(
        verb, total, *longest, *shortest
    )


def _stretch(squares: Sequence[int]) -> str:
    return f"{squares[0]} to {squares[-1]}" if len(squares) > 1 else _listed(squares)


def _listed(items: Iterable[object]) -> str:
    every = list(items)
    more = f" and {len(every) - _MOST_LISTED:,} more" if len(every) > _MOST_LISTED else ""
    return ", ".join(map(str, every[:_MOST_LISTED])) + more or "none"
