"""`simulate`"""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Sequence
from functools import partial
from os import PathLike
from typing import TYPE_CHECKING

from ladderlab._arguments import (
    Progress,
    Seed,
    check_int,
    flag,
    reporter,
    seed_number,
    thread_count,
)
from ladderlab._core import snakes as core
from ladderlab._errors import LadderlabWarning
from ladderlab.snakes._board import Board
from ladderlab.snakes._play.strategies import Strategy
from ladderlab.snakes._rules import Rules
from ladderlab.snakes._run import Run
from ladderlab.snakes._settings import Record, Settings
from ladderlab.snakes._simulation.executors import checked_executor
from ladderlab.snakes._simulation.long_run import LongRun, Play
from ladderlab.snakes._simulation.shards import Job, play_here, play_in_shards
from ladderlab.snakes._track import Positions
from ladderlab.snakes._validation import valid_track

if TYPE_CHECKING:
    from concurrent.futures import Executor


def simulate(
    board: Board | None = None,
    rules: Rules | None = None,
    *,
    games: int = 1_000_000,
    players: int | None = None,
    seed: Seed = None,
    strategy: Strategy | Sequence[Strategy] = "greedy",
    max_rolls: int = 1_000_000,
    landings: bool = False,
    keep_games: bool = False,
    record: Record | Iterable[Record] = (),
    paired: bool = False,
    positions: Positions | None = None,
    first_game: int = 0,
    checkpoint: str | PathLike[str] | None = None,
    resume: bool = True,
    threads: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Run:
    """Play many games, every roll of them, and gather their statistics.

    One seed gives one answer, whatever the threads, processor or executor.

    - `strategy` makes the choices, if the rules have any: one for all, or one for each seat.
      A `Policy` plays at full speed. A function of a `Decision` is slow and uses one thread.
    - A game that reaches `max_rolls` is cut off, with a warning, and the means are then NaN.
    - `landings` counts where moves end, and `keep_games` keeps an entry for each game.
    - `record` names counts to take of each game, for `run.stats`: `"snakes"`, `"ladders"`,
      `"captures"`, `"wasted"` and `"lead_changes"`.
    - `paired` gives each game the same dice on every board, so that boards compare closely.
    - `positions` begins every game on these squares, with seat 0 to roll: one for each player,
      or a pair with two counters. It says how many play, and `players`, if given, must agree.
    - `first_game` is the number of the first game to play, for a run made in parts.
    - `checkpoint` is a file that the run is saved to as it goes, whatever stops it. The same call
      then goes on from there, and needs no `seed`; `resume=False` begins again. If the file cannot
      be written at the end, or another run has taken it, `UnsavedRunError` carries the games.
    - `threads` defaults to all cores, or on an `executor` to one for each shard.
    - `progress` is called now and then with the games done and the games in all.

    `record` counts over all players, and moves that are later cancelled too. "wasted" are dice that
    moved nothing. For "lead_changes", the leader after each turn is the one player who is furthest
    along, counters added together. A tie leaves the last leader in place, and the first lead is no
    change.

    On an `executor`, games go out in shards of about a quarter of a second, at most 512 at a time.
    Dask plays a lost worker's shards again, and losing its scheduler raises `ConnectionError`.

    A strategy function is called again in a replay, so it should depend on the decision alone. A
    saved run keeps only its name. Adding runs compares functions by name and code, but cannot
    compare the data that they use.

    >>> run = simulate(Board.named("classic"), games=100_000, players=2, seed=1)
    >>> round(run.rolls.mean), run.win_rates[0] > run.win_rates[1]
    (54, True)
    """
    settings = Settings.checked(
        board, rules, players, strategy, max_rolls, paired, record, positions
    )
    games = check_int("games", games, 1, limit=core.MAX_GAMES)
    first_game = check_int("first_game", first_game, limit=core.MAX_GAMES - games)
    if keep_games := flag("keep_games", keep_games):
        check_int("with keep_games, games", games, limit=core.MAX_KEPT_GAMES)
    threads = 1 if executor is not None and threads is None else thread_count(threads)
    numbers, report = range(first_game, first_game + games), reporter(progress, games)
    job = Job(settings, seed_number(seed), numbers, threads, flag("landings", landings), keep_games)

    play: Play = play_here
    if executor is not None:
        valid_track(settings.board, settings.rules)
        play = partial(play_in_shards, checked_executor(executor))
    if checkpoint is None:
        run = play(job, report)
    else:
        long_run = LongRun(checkpoint, job, resume=flag("resume", resume), any_seed=seed is None)
        run = long_run.finish(play, report)
    if report:
        report(games)
    if run.unfinished:
        warnings.warn(
            f"{run.unfinished:,} of {games:,} games reached max_rolls={run.max_rolls:,} "
            "unfinished, so the means are unknown: raise max_rolls",
            LadderlabWarning,
            stacklevel=2,
        )
    return run
