"""`ladderlab snakes analyze`"""

from __future__ import annotations

from typing import Any

import click

from ladderlab import LimitError, snakes
from ladderlab.cli._options import WithRules
from ladderlab.cli._output import json_option, print_json, print_table, say
from ladderlab.cli.snakes._figures import (
    counted,
    figure,
    percent,
    playing,
    print_jump_rates,
    print_lengths,
    print_places,
    starting,
)
from ladderlab.cli.snakes._options import (
    board_argument,
    by_seat,
    positions_option,
    rule_options,
    strategy_option,
)


@click.command("analyze", cls=WithRules)
@board_argument
@click.option("--players", type=int, help="How many play.  [default: 1]")
@positions_option
@strategy_option
@click.option("--jumps", is_flag=True, help="Add what removing each jump does to the mean.")
@click.option("--squares", is_flag=True, help="Add each square's landings and rolls left.")
@rule_options
@json_option
def command(
    board: snakes.Board,
    rules: snakes.Rules,
    players: int | None,
    positions: tuple[int, ...] | None,
    strategy: Any,
    jumps: bool,
    squares: bool,
    as_json: bool,
) -> None:
    """Work out exactly how long a game lasts and who is favoured.

    Nothing is sampled.

    \b
    Examples:
      ladderlab snakes analyze classic --players 4
      ladderlab snakes analyze chutes-47 --positions 69,79 --finish bounce
    """
    seats = by_seat(positions, rules)
    exact = snakes.analyze(board, rules, players=players, positions=seats, strategy=strategy)
    exact.rolls.mean  # noqa: B018 - without even a mean, the limit is the whole answer
    found: dict[str, Any] = {**exact.to_dict(), "left_out": _left_out(exact)}
    if jumps:
        found["jump_effects"] = [[*jump, change] for jump, change in exact.jump_effects.items()]
    if squares:
        found.update(landings=exact.landings, rolls_left=exact.rolls_left)
    if as_json:
        print_json(found)
    else:
        _print_report(exact, found)


def _left_out(exact: snakes.Analysis) -> str | None:
    """Why the distribution of rolls is missing, if it is."""
    try:
        exact.rolls.pmf  # noqa: B018
    except LimitError as error:
        return str(error)
    return None


def _print_report(exact: snakes.Analysis, found: dict[str, Any]) -> None:
    setup = starting(exact) + playing(found["strategy"])
    say(f"Exact figures for {counted(exact.players, 'player')}, {setup}")
    say()
    print_lengths(exact)
    if found["left_out"]:
        say(f"Some figures are left out: {found['left_out']}")
    if exact.players > 1:
        say()
        print_table(("Player", "Wins"), enumerate(map(percent, exact.win_rates), 1))
        print_places(exact)
    print_jump_rates(exact)
    if "jump_effects" in found:
        say()
        rows = [(f"{at} -> {to}", figure(by, sign="+")) for at, to, by in found["jump_effects"]]
        print_table(("Jump", "Change in mean rolls if removed"), rows)
    if "landings" in found:
        say()
        columns = zip(exact.landings.tolist(), exact.rolls_left.tolist(), strict=True)
        print_table(
            ("Square", "Landings", "Rolls left alone"),
            [(at or "off", *map(figure, both)) for at, both in enumerate(columns)],
        )
