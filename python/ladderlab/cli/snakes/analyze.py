"""`ladderlab snakes analyze`"""

from __future__ import annotations

from typing import Any

import click

from ladderlab import LadderlabError, snakes
from ladderlab._summaries import analysis_summary, figure, percent, why_left_out
from ladderlab.cli._options import WithRules
from ladderlab.cli._output import json_option, print_json, print_parts, print_table, say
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
@click.option(
    "--squares",
    is_flag=True,
    help="Add each square's landings, rolls left and chance of ever being landed on.",
)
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
    found: dict[str, Any] = {**exact.to_dict(), "left_out": why_left_out(exact)}
    if jumps:
        found["jump_effects"] = [[*jump, change] for jump, change in exact.jump_effects.items()]
    if squares:
        found.update(landings=exact.landings, rolls_left=exact.rolls_left)
        try:
            found["visit_chances"] = exact.visit_chances
        except LadderlabError as error:
            found.update(visit_chances=None, left_out=found["left_out"] or str(error))
    if as_json:
        print_json(found)
    else:
        _print_report(exact, found)


def _print_report(exact: snakes.Analysis, found: dict[str, Any]) -> None:
    print_parts(analysis_summary(exact, found["strategy"], found["left_out"]))
    if "jump_effects" in found:
        say()
        rows = [(f"{at} -> {to}", figure(by, sign="+")) for at, to, by in found["jump_effects"]]
        print_table(("Jump", "Change in mean rolls if removed"), rows)
    if "landings" in found:
        say()
        columns: dict[str, list[Any]] = {
            "Square": ["off", *range(1, exact.board.size + 1)],
            "Landings": list(map(figure, exact.landings.tolist())),
            "Rolls left alone": list(map(figure, exact.rolls_left.tolist())),
        }
        if found["visit_chances"] is not None:
            columns["Ever lands alone"] = list(map(percent, exact.visit_chances.tolist()))
        print_table(tuple(columns), zip(*columns.values(), strict=True))
