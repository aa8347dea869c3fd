"""`ladderlab snakes compare`"""

from __future__ import annotations

import math
import secrets
from typing import Any

import click

from ladderlab import snakes
from ladderlab._summaries import figure, percent
from ladderlab.cli._options import Count, WithRules, seed_option, threads_option
from ladderlab.cli._output import json_option, print_json, print_table, progress_bar, say
from ladderlab.cli.snakes._options import (
    changed,
    open_board,
    players_option,
    rule_options,
    strategy_option,
)

_FIGURES = ("mean_rolls", "mean_turns", "mean_rounds", "std_rounds", "median_rounds", "first_wins")


@click.command("compare", cls=WithRules)
@click.argument("boards", nargs=-1, metavar="[BOARD]...")
@click.option("--size", type=int, help="How many squares the boards in files have.")
@click.option("--encoding", metavar="NAME", help="Those files' encoding, if not Unicode.")
@click.option(
    "--vary",
    multiple=True,
    metavar="RULES",
    help='Another rule set, as its changes: "finish=bounce" or "dice=2 no-extra-turn". Repeatable.',
)
@players_option
@click.option("--games", type=Count(), help="Simulate so many of each, as any rules allow.")
@click.option("--paired", is_flag=True, help="With --games: the same dice for all, game by game.")
@seed_option
@strategy_option
@click.option(
    "--max-rolls", type=Count(), default=1_000_000, help="Cut a game off here.  [default: 1e6]"
)
@rule_options
@threads_option
@json_option
def command(
    boards: tuple[str, ...],
    size: int | None,
    encoding: str | None,
    vary: tuple[str, ...],
    games: int | None,
    rules: snakes.Rules,
    as_json: bool,
    **options: Any,
) -> None:
    """Set the figures of several boards or rule sets side by side.

    Every board is shown under the rules that the flags give, and under each --vary of them.
    Rolls and Rounds are means; Std and Median are of the rounds. The figures are exact. With
    --games they are simulated, and each row shows by how many rounds it differs from the first,
    with the standard error. --paired makes that error smaller.

    \b
    Examples:
      ladderlab snakes compare classic chutes-47 --players 3
      ladderlab snakes compare classic --vary finish=bounce --vary "finish=overshoot dice=2"
      ladderlab snakes compare chutes-47 chutes-48 --players 4 --capture --games 1e5 --paired
    """
    names = boards or ("classic",)
    layouts = [open_board(name, size, encoding) for name in names]
    rule_sets = [rules, *(_varied(rules, changes) for changes in vary)]
    if games is not None and options["seed"] is None:
        options["seed"] = secrets.randbits(32)
    with progress_bar("Comparing") as progress:
        options |= {"games": games, "differences": bool(games), "progress": progress}
        found = snakes.sweep(layouts, rule_sets, figures=_FIGURES, **options)
    table = {name: column.tolist() for name, column in found.items()}
    if as_json:
        sampled = {"games": games, "seed": options["seed"]} if games else {}
        rows = (dict(zip(table, cells, strict=True)) for cells in zip(*table.values(), strict=True))
        print_json(
            [
                row
                | {"board": names[row["board"]], "rules": rule_sets[row["rules"]].to_dict()}
                | sampled
                for row in rows
            ]
        )
        return

    columns: dict[str, list[str | None]] = {"Board": [names[index] for index in table["board"]]}
    if vary:
        columns["Rules"] = [("as given", *vary)[index] for index in table["rules"]]
    if "strategy" in table:
        columns["Strategy"] = table["strategy"]
    columns |= {
        "Rolls": [figure(mean) for mean in table["mean_rolls"]],
        "Rounds": [figure(mean) for mean in table["mean_rounds"]],
        "Std": [figure(std) for std in table["std_rounds"]],
        "Median": [None if math.isnan(at) else f"{at:.0f}" for at in table["median_rounds"]],
    }
    if games:
        differences = zip(
            table["difference_rounds"], table["stderr_difference_rounds"], strict=True
        )
        columns["Difference"] = [
            None if math.isnan(gap) else f"{figure(gap, sign='+')} ± {figure(error)}"
            for gap, error in differences
        ]
    if options["players"] > 1:
        columns["First wins"] = [percent(share) for share in table["first_wins"]]
    if games and any(count > 0 for count in table["unfinished"]):
        columns["Unfinished"] = [
            None if math.isnan(n) else f"{n:,.0f}" for n in table["unfinished"]
        ]
    if any(table["fault"]):
        columns["Fault"] = table["fault"]
    print_table(list(columns), zip(*columns.values(), strict=True))
    if games:
        dice = " on paired dice" if options["paired"] else ""
        say(f"\n{games:,} games each{dice}, seed {options['seed']}. Differences are in rounds.")


def _varied(rules: snakes.Rules, changes: str) -> snakes.Rules:
    """Each change is the name of a rule's flag, with `=value` unless the flag is a switch."""
    context, known, options = click.get_current_context(), rules.to_dict(), {}
    flags = {flag.name: flag for flag in context.command.params if flag.name in known}
    for change in changes.split():
        name, given, value = change.lstrip("-").partition("=")
        name = name.replace("-", "_")
        switch = name if given else name.removeprefix("no_")
        if switch not in flags:
            rule_names = ", ".join(flags).replace("_", "-")
            raise click.BadParameter(f"{change!r} names none of {rule_names}", param_hint="--vary")
        if given:
            options[name] = flags[name].type.convert(value, flags[name], context)
        elif isinstance(known[switch], bool):
            options[switch] = switch == name
        else:
            message = f"{change!r} needs a value, as in finish=bounce"
            raise click.BadParameter(message, param_hint="--vary")
    return changed(rules, options)
