"""Playing a range of games here, or in shards on an executor."""

from __future__ import annotations

from contextlib import closing
from dataclasses import replace
from typing import NamedTuple

from ladderlab._arguments import Report
from ladderlab._core import snakes as core
from ladderlab.snakes._run import Run, joined
from ladderlab.snakes._settings import Settings
from ladderlab.snakes._simulation.executors import Pool, in_shards

# The fewest games in a shard, unless they share their dice with the rest of a block.
_LEAST_GAMES = 256


class Job(NamedTuple):
    settings: Settings
    seed: int
    games: range
    threads: int
    landings: bool
    keep_games: bool


def play_here(job: Job, report: Report | None = None) -> Run:
    settings, seed, games, threads, landings, keep_games = job
    simulator, start = settings.engine(report)
    threads = 1 if settings.calls_python else threads
    found = simulator.run(seed, (games.start, games.stop), threads, landings, keep_games, report)
    return Run(settings, *found, seed, games.start, len(games), start, simulator.engine)


def play_in_shards(pool: Pool, job: Job, report: Report | None) -> Run:
    total: Run | None = None
    kept = []

    def waiting() -> None:
        if report:
            report(total.games if total else 0)

    def shard_of(games: range) -> Job:
        return job._replace(games=games)

    has_own_dice = job.settings.paired or job.settings.rules._has_choices
    step = _LEAST_GAMES if has_own_dice else core.BLOCK_GAMES
    with closing(in_shards(pool, job.games, step, shard_of, play_here, waiting)) as parts:
        for _, part in parts:
            kept.append(part._kept)  # Joined once, at the end.
            bare = replace(part, _kept=None)
            total = bare if total is None else total + bare
    assert total is not None
    return replace(total, _settings=job.settings, _kept=joined(kept))
