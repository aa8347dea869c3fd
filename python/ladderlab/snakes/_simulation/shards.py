"""Playing a range of games here, or in shards on an executor."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from ladderlab._core import snakes as core
from ladderlab.snakes._simulation import totals
from ladderlab.snakes._simulation.run import Run
from ladderlab.snakes._simulation.settings import Settings

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

MOST_IN_FLIGHT = 512

_SHARDS_WANTED = 128
_WAIT_SECONDS = 0.05
# The least and most games in a shard. Without choices, whole blocks share their dice.
_SHARD_WITH_CHOICES = (256, 2**18)
_SHARD_WITHOUT = (core.BLOCK_GAMES, 1024 * core.BLOCK_GAMES)

Report = Callable[[int], object]


class Job(NamedTuple):
    settings: Settings
    seed: int
    games: range
    threads: int
    landings: bool
    keep_games: bool


def play_here(job: Job, report: Report | None = None) -> Run:
    settings, seed, games, threads, landings, keep_games = job
    simulator, start = settings.engine()
    threads = 1 if settings.calls_python else threads
    found = simulator.run(seed, (games.start, games.stop), threads, landings, keep_games, report)
    return Run(settings, found, seed, games.start, len(games), start, simulator.engine)


def play_on(executor: Executor, job: Job, report: Report | None) -> Run:
    """Adds the shards up in order, so that no more than `MOST_IN_FLIGHT` are ever held."""
    from concurrent.futures import wait

    shards = (job._replace(games=games) for games in _split(job))
    in_flight: deque[Future[Run]] = deque()
    total, kept = None, []
    try:
        while True:
            for shard in islice(shards, MOST_IN_FLIGHT - len(in_flight)):
                in_flight.append(executor.submit(play_here, shard))
            if not in_flight:
                break
            # A short wait, since an endless one is deaf to Ctrl-C on Windows.
            if wait([in_flight[0]], _WAIT_SECONDS).done or in_flight[0].cancelled():
                part = in_flight.popleft().result()
                kept.append(part._totals["per_game"] or {})
                part._totals["per_game"] = None
                total = part if total is None else total + part
                kept = kept if job.keep_games else []
            if report:
                report(total.games if total else 0)
    finally:
        for future in in_flight:
            future.cancel()
    assert total is not None
    total._totals["per_game"] = totals.joined(kept) if kept else None
    return replace(total, _settings=job.settings)


def _split(job: Job) -> Iterator[range]:
    rules, games = job.settings.rules, job.games
    least, most = _SHARD_WITH_CHOICES if rules._has_choices else _SHARD_WITHOUT
    size = min(most, max(1, len(games) // _SHARDS_WANTED // least) * least)
    for first in range(games.start // size * size, games.stop, size):
        yield range(max(first, games.start), min(first + size, games.stop))
