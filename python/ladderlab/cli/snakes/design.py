"""`ladderlab snakes design`"""

from __future__ import annotations

import re
import secrets
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from ladderlab import DesignError
from ladderlab._summaries import playing
from ladderlab.cli._files import check_outputs
from ladderlab.cli._options import Count, WithRules, seed_option, threads_option
from ladderlab.cli._output import json_option, print_json, progress_bar
from ladderlab.cli.snakes._board_output import deliver, given, output_option, shape_options
from ladderlab.cli.snakes._options import players_option, rule_options, strategy_option
from ladderlab.snakes import analyze, design, simulate

_UNITS = ("rolls", "turns", "rounds")


def _jumps(_: click.Context, __: click.Parameter, texts: tuple[str, ...]) -> list[tuple[int, int]]:
    jumps = []
    for text in (part for listed in texts for part in listed.split(",")):
        if not (ends := re.fullmatch(r"\s*(\d{1,9})\s*(?::|-|->|→)\s*(\d{1,9})\s*", text)):
            raise click.BadParameter(f"{text!r} is not a jump such as 28:84")
        jumps.append((int(ends[1]), int(ends[2])))
    return jumps


@click.command("design", cls=WithRules)
@click.option("--mean-rolls", type=float, help="The mean length wanted, in rolls of all players.")
@click.option("--mean-turns", type=float, help="Or in turns of all players.")
@click.option("--mean-rounds", type=float, help="Or in rounds.")
@click.option("--tolerance", default=0.1, show_default=True, help="How far off the mean may be.")
@click.option("--at-most", type=int, help="The length that games should seldom pass.")
@click.option(
    "--quantile", default=0.99, show_default=True, help="The share of games within --at-most."
)
@players_option
@click.option(
    "--keep", multiple=True, metavar="FROM:TO", callback=_jumps, help="A jump to keep. Repeatable."
)
@shape_options
@click.option("--max-boards", type=Count(), help="How many boards to try before giving up.")
@click.option("--games", type=Count(), help="Measure boards by so many games, as any rules allow.")
@strategy_option
@seed_option
@threads_option
@output_option
@rule_options
@json_option
def command(output: Path | None, as_json: bool, seed: int | None, **request: Any) -> None:
    """Make a board whose games last as long as you ask.

    Lengths are exact or, with --games, simulated. If no board is found, it saves nothing, says how
    near it came and exits with 1.

    \b
    Example:
      ladderlab snakes design --mean-rounds 25 --at-most 50 --players 3 -o board.json
    """
    units = [unit for unit in _UNITS if request[f"mean_{unit}"] is not None]
    if len(units) != 1:
        raise click.UsageError("give exactly one of --mean-rolls, --mean-turns and --mean-rounds")
    source = click.get_current_context().get_parameter_source("quantile")
    if request["at_most"] is None and source is not ParameterSource.DEFAULT:
        raise click.UsageError("--quantile needs --at-most")
    check_outputs(output)
    seed = secrets.randbits(32) if seed is None else seed
    try:
        with progress_bar("Trying boards") as progress:
            board = design(**given(request), seed=seed, progress=progress)
    except DesignError as missed:
        if as_json:
            nearest = missed.nearest and missed.nearest.to_dict()
            print_json({"board": None, "seed": seed, "nearest": nearest, "message": str(missed)})
        raise click.ClickException(str(missed)) from None

    unit, share = units[0], request["quantile"]
    games, table = (
        request["games"],
        {name: request[name] for name in ("rules", "players", "strategy")},
    )
    result: Any = (
        simulate(board, **table, games=games, seed=seed, threads=request["threads"])
        if games
        else analyze(board, **table)
    )
    lengths, strategy = getattr(result, unit), result._strategy
    about = {"seed": seed, "strategy": strategy, f"mean_{unit}": lengths.mean}
    summary = f"Seed {seed}. A game lasts {lengths.mean:.10g} {unit} on average"
    if games:
        about |= {"games": games, f"stderr_{unit}": lengths.stderr}
        summary += f", with a standard error of {lengths.stderr:.2g} in {games:,} games"
    if request["at_most"]:
        about[f"quantile_{unit}"] = longest = lengths.quantile(share)
        summary += f", and {100 * share:.10g} % of games at most {longest}"
    deliver(board, output, as_json, about, f"{summary}{playing(strategy)}.")
