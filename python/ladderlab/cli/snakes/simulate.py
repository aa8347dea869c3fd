"""`ladderlab snakes simulate`"""

from __future__ import annotations

import time
from pathlib import Path
from typing import Any, get_args

import click

from ladderlab import UnsavedRunError, snakes
from ladderlab._extras import needs_extra
from ladderlab._summaries import run_summary
from ladderlab.cli._asking import signals_as_ctrl_c
from ladderlab.cli._files import RESUME_OR_FORCE, check_outputs, force_option, is_forced
from ladderlab.cli._options import Count, WithRules, seed_option, threads_option
from ladderlab.cli._output import (
    after_saving,
    json_option,
    plain,
    print_json,
    print_parts,
    progress_bar,
    say,
)
from ladderlab.cli.snakes._cluster import cluster_at
from ladderlab.cli.snakes._options import (
    board_argument,
    by_seat,
    positions_option,
    rule_options,
    strategy_option,
)

_RECORDS = get_args(snakes.Record)


@click.command("simulate", cls=WithRules)
@board_argument
@click.option("--games", type=Count(), default=1_000_000, help="Such as 1e8.  [default: 1e6]")
@click.option("--players", type=int, help="How many play.  [default: 1]")
@positions_option
@seed_option
@strategy_option
@click.option(
    "--max-rolls", type=Count(), default=1_000_000, help="Cut a game off here.  [default: 1e6]"
)
@click.option("--landings", is_flag=True, help="Count where moves end, for the jumps' hit rates.")
@click.option(
    "--record",
    default="",
    metavar="NAME,...",
    help=f"What to count in each game: all, or any of {', '.join(_RECORDS)}.",
)
@click.option("--paired", is_flag=True, help="Give each game the same dice on every board.")
@click.option("--first-game", type=Count(), default=0, help="The number of the game to begin at.")
@click.option("--save", type=Path, metavar="FILE", help="Keep the run in a file, saved as it goes.")
@click.option("--resume", is_flag=True, help="Go on with the run in that file, if there is one.")
@click.option(
    "--trace", type=Path, metavar="FILE", help="Write every move to a .csv or .parquet file."
)
@force_option
@click.option("--scheduler", metavar="ADDRESS", help="Run on the Dask cluster at this address.")
@threads_option
@rule_options
@json_option
def command(
    record: str,
    save: Path | None,
    resume: bool,
    trace: Path | None,
    scheduler: str | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Play many games and report how long they last and who wins.

    \b
    Examples:
      ladderlab snakes simulate --games 1e8
      ladderlab snakes simulate chutes-47 --players 4 --capture --seed 1 --json
      ladderlab snakes simulate --games 1e4 --players 2 --record all --trace moves.csv
      ladderlab snakes simulate --games 1e12 --save run.json --resume
    """
    if resume and not save:
        raise click.UsageError("--resume needs --save, to name the file")
    check_outputs(trace, inputs=["board"])
    check_outputs(
        save, trace, inputs=["board"], updated=save if resume else None, advice=RESUME_OR_FORCE
    )
    if trace:
        _check_format(trace)
    options["positions"] = by_seat(options["positions"], options["rules"])
    options["record"] = _RECORDS if record == "all" else record.replace(",", " ").split()
    if save or trace:
        click.get_current_context().with_resource(signals_as_ctrl_c())
    is_begun = resume and save and save.is_file() and save.stat().st_size
    resumed = snakes.Run.load(save).games if save and is_begun else 0
    options |= {"checkpoint": save, "resume": resume or not is_forced()}
    with cluster_at(scheduler) as executor, progress_bar("Playing") as progress:
        began = time.perf_counter()
        run, unsaved = _play(**options, executor=executor, progress=progress)
        seconds = time.perf_counter() - began

    def write_files() -> None:
        if unsaved:
            raise unsaved
        if trace:
            check_outputs(trace)  # Again, since the games may have taken hours.
            with progress_bar("Tracing") as progress:
                run.save_trace(trace, threads=options["threads"], progress=progress)

    with after_saving(write_files):
        if as_json:
            landings = {"landings": run.landings} if options["landings"] else {}
            print_json(run.to_dict() | landings | {"seconds": seconds})
        else:
            _print_speed(run, resumed, seconds)
            print_parts(run_summary(run, run.to_dict()["strategy"], hit_rates=options["landings"]))


def _check_format(trace: Path) -> None:
    if trace.suffix.lower() == ".parquet":
        with needs_extra("parquet"):
            import pyarrow.parquet  # noqa: F401
    elif trace.suffix.lower() != ".csv" and (trace.is_file() or not trace.exists()):
        raise click.UsageError(f"a trace is written as .csv or .parquet, not {trace.name}")


def _play(**options: Any) -> tuple[snakes.Run, UnsavedRunError | None]:
    """A whole run that could not be saved is still worth printing."""
    try:
        return snakes.simulate(**options), None
    except BaseException as stop:
        if isinstance(stop, UnsavedRunError) and stop.run and stop.run.games == options["games"]:
            return stop.run, stop
        for note in getattr(stop, "__notes__", ()):
            click.echo(plain(f"{note}: add --resume to go on."), err=True)
        raise


def _print_speed(run: snakes.Run, resumed: int, seconds: float) -> None:
    if resumed:
        say(f"{resumed:,} games were already saved")
    if games := run.games - resumed:
        speed = games / seconds
        rate = f"{speed / 1e6:,.1f} million" if speed >= 1e6 else f"{speed:,.0f}"
        say(f"{games:,} games in {seconds:.2f} s: {rate} a second on the {run.engine} engine")
