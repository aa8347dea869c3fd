"""`ladderlab snakes compare`"""

from __future__ import annotations

import dataclasses
import math

import click

from ladderlab import snakes
from ladderlab.cli._options import threads_option
from ladderlab.cli._output import json_option, print_json, print_table, progress_bar
from ladderlab.cli.snakes._figures import figure, percent
from ladderlab.cli.snakes._options import open_board, players_option, rule_options

_FIGURES = ("mean_rolls", "mean_turns", "mean_rounds", "std_rounds", "median_rounds", "first_wins")


@click.command("compare")
@click.argument("boards", nargs=-1, metavar="[BOARD]...")
@click.option("--size", type=int, help="How many squares the boards in files have.")
@click.option(
    "--vary",
    multiple=True,
    metavar="RULES",
    help='Another rule set, as its changes: "finish=bounce" or "dice=2 no-extra-turn". Repeatable.',
)
@players_option
@rule_options
@threads_option
@json_option
def command(
    boards: tuple[str, ...],
    size: int | None,
    vary: tuple[str, ...],
    players: int,
    rules: snakes.Rules,
    threads: int | None,
    as_json: bool,
) -> None:
    """Set the exact figures of several boards or rule sets side by side.

    Every board is shown under the rules that the flags give, and under each --vary of them.
    Rolls and Rounds are means; Std and Median are of the rounds. Choices are made by best play.

    \b
    Examples:
      ladderlab snakes compare classic chutes-47 --players 3
      ladderlab snakes compare classic --vary finish=bounce --vary "finish=overshoot dice=2"
    """
    names = boards or ("classic",)
    rule_sets = [rules, *(_varied(rules, changes) for changes in vary)]
    with progress_bar("Comparing") as progress:
        table = snakes.sweep(
            [open_board(name, size) for name in names],
            rule_sets,
            players=players,
            figures=_FIGURES,
            threads=threads,
            progress=progress,
        )
    if as_json:
        rows = (dict(zip(table, cells, strict=True)) for cells in zip(*table.values(), strict=True))
        print_json(
            [
                row | {"board": names[row["board"]], "rules": rule_sets[row["rules"]].to_dict()}
                for row in rows
            ]
        )
        return

    columns: dict[str, list[str | None]] = {"Board": [names[index] for index in table["board"]]}
    if vary:
        columns["Rules"] = [("as given", *vary)[index] for index in table["rules"]]
    columns |= {
        "Rolls": [figure(mean) for mean in table["mean_rolls"]],
        "Rounds": [figure(mean) for mean in table["mean_rounds"]],
        "Std": [figure(std) for std in table["std_rounds"]],
        "Median": [None if math.isnan(at) else f"{at:.0f}" for at in table["median_rounds"]],
    }
    if players > 1:
        columns["First wins"] = [percent(share) for share in table["first_wins"]]
    if any(table["fault"]):
        columns["Fault"] = list(table["fault"])
    print_table(list(columns), zip(*columns.values(), strict=True))


def _varied(rules: snakes.Rules, changes: str) -> snakes.Rules:
    """Each change is the name of a rule's flag, with `=value` unless the flag is a switch."""
    context, options = click.get_current_context(), dataclasses.asdict(rules)
    flags = {flag.name: flag for flag in context.command.params if flag.name in options}
    for change in changes.split():
        name, given, value = change.lstrip("-").partition("=")
        name = name.replace("-", "_")
        switch = name if given else name.removeprefix("no_")
        if switch not in flags:
            rule_names = ", ".join(options).replace("_", "-")
            raise click.BadParameter(f"{change!r} names none of {rule_names}", param_hint="--vary")
        if given:
            options[name] = flags[name].type.convert(value, flags[name], context)
        elif isinstance(options[switch], bool):
            options[switch] = switch == name
        else:
            message = f"{change!r} needs a value, as in finish=bounce"
            raise click.BadParameter(message, param_hint="--vary")
    return snakes.Rules(**options)
