"""`ladderlab snakes simulate`"""

from __future__ import annotations

import importlib
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from ladderlab import LadderlabError, snakes
from ladderlab.cli._options import Count, seed_option, threads_option
from ladderlab.cli._output import json_option, print_json, print_table, progress_bar, say
from ladderlab.cli.snakes._figures import (
    counted,
    figure,
    percent,
    playing,
    print_jump_rates,
    print_lengths,
    starting,
)
from ladderlab.cli.snakes._options import OutputFile, board_argument, players_option, rule_options

_CONNECT_SECONDS = 10


@click.command("simulate")
@board_argument
@click.option("--games", type=Count(), default=1_000_000, help="Such as 1e8.  [default: 1e6]")
@players_option
@seed_option
@click.option(
    "--strategy",
    default="greedy",
    show_default=True,
    help="greedy, random or best: one for all, or one for each seat, with commas.",
)
@click.option(
    "--max-rolls", type=Count(), default=1_000_000, help="Cut a game off here.  [default: 1e6]"
)
@click.option("--landings", is_flag=True, help="Count where moves end, for the jumps' hit rates.")
@click.option("--first-game", type=Count(), default=0, help="The number of the game to begin at.")
@click.option("--save", type=OutputFile(), help="Keep the run in a new file, to load later.")
@click.option("--scheduler", metavar="ADDRESS", help="Run on the Dask cluster at this address.")
@threads_option
@rule_options
@json_option
def command(
    board: snakes.Board,
    rules: snakes.Rules,
    strategy: str,
    save: Path | None,
    scheduler: str | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Play many games and report how long they last and who wins.

    \b
    Examples:
      ladderlab snakes simulate --games 1e8
      ladderlab snakes simulate chutes-47 --players 4 --capture --seed 1 --json
    """
    if save and save.is_file() and save.stat().st_size:
        raise LadderlabError(f"{save} already exists: remove it, or pick another name")
    names = [name.strip() for name in strategy.split(",")]
    options["strategy"] = names if names[1:] else names[0]
    with _cluster(scheduler) as executor, progress_bar("Playing") as progress:
        began = time.perf_counter()
        run = snakes.simulate(board, rules, executor=executor, progress=progress, **options)
        seconds = time.perf_counter() - began
    if as_json:
        landings = {"landings": run.landings} if options["landings"] else {}
        print_json(run.to_dict() | landings | {"seconds": seconds})
    else:
        _print_report(run, seconds, hit_rates=options["landings"])
    if save:
        run.save(save)


@contextmanager
def _cluster(address: str | None) -> Iterator[Any]:
    if address is None:
        yield None
        return
    try:
        distributed = importlib.import_module("distributed")
    except ImportError:
        raise ImportError("--scheduler needs Dask: install ladderlab's [dask] extra") from None
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS)
    except (OSError, ValueError) as error:
        raise LadderlabError(f"no Dask scheduler answers at {address}: {error}") from None
    with client:
        yield client


def _print_report(run: snakes.Run, seconds: float, *, hit_rates: bool) -> None:
    speed = run.games / seconds
    rate = f"{speed / 1e6:,.1f} million" if speed >= 1e6 else f"{speed:,.0f}"
    say(f"{run.games:,} games in {seconds:.2f} s: {rate} a second on the {run.engine} engine")
    setup = starting(run.start) + playing(run.to_dict()["strategy"])
    say(f"{counted(run.players, 'player')}, {setup}, seed {run.seed}")
    if run.unfinished:
        say(f"Unfinished after {run.max_rolls:,} rolls, and left out below: {run.unfinished:,}")
    if run.unfinished < run.games:
        say()
        print_lengths(run)
    if error := figure(run.rolls.stderr):
        say(f"The standard error of the mean rolls is {error}.")
    if run.players > 1 and run.unfinished < run.games:
        say()
        rates = enumerate(zip(run.win_rates, run.win_rate_stderrs, strict=True), 1)
        rows = [(seat, percent(rate), percent(error)) for seat, (rate, error) in rates]
        print_table(("Player", "Wins", "Standard error"), rows)
    if hit_rates:
        print_jump_rates(run)
