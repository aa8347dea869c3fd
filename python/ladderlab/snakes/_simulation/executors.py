"""Running shards of work on an executor, and stopping them."""

from __future__ import annotations

import time
from collections.abc import Callable, Generator, Iterator
from functools import partial
from itertools import islice
from typing import Any, TypeAlias, TypeVar

from ladderlab._core import VERSION
from ladderlab.snakes._simulation.pools import Pool, check_versions

Report: TypeAlias = Callable[[int], object]
Shard = TypeVar("Shard")
Result = TypeVar("Result")

MOST_IN_FLIGHT = 512

_SHARDS_WANTED = 128
# A shard that has begun in another process cannot be stopped, so each is kept this short.
_SHARD_SECONDS = 0.25


class Caller:
    """Goes with every shard of one call."""

    def __init__(self) -> None:
        self.version = VERSION
        self.has_stopped = False

    def check(self, _done: int) -> None:
        """Stops a shard on a thread of the caller's own process, which shares this object."""
        if self.has_stopped:
            raise InterruptedError


def in_shards(
    pool: Pool,
    items: range,
    step: int,
    shard_of: Callable[[range], Shard],
    work: Callable[[Shard, Report], Result],
    waiting: Callable[[], object],
) -> Generator[tuple[range, Result], None, None]:
    """Cuts `items` at multiples of `step`, and yields each part with its result. Close it after.

    They come in order, and at most `MOST_IN_FLIGHT` are held. `waiting` is called between them.
    """
    caller, size = Caller(), step
    sent: list[range] = []
    futures: list[Any] = []

    def parts() -> Iterator[range]:
        first = items.start
        while first < items.stop:
            yield (part := range(first, min(first // step * step + size, items.stop)))
            first = part.stop

    unsent = parts()
    try:
        while True:
            for part in islice(unsent, MOST_IN_FLIGHT - len(futures)):
                sent.append(part)
                futures.append(pool.submit(partial(_timed, work, shard_of(part), caller)))
            if not futures:
                return
            for result, seconds in pool.first_results(futures):
                part, _ = sent.pop(0), futures.pop(0)
                in_time = int(len(part) * _SHARD_SECONDS / max(seconds, 1e-6))
                size = max(min(in_time, len(items) // _SHARDS_WANTED) // step, 1) * step
                yield part, result
                waiting()
            waiting()
    finally:
        caller.has_stopped = True
        pool.cancel(futures)


def _timed(
    work: Callable[[Any, Report], Result], shard: Any, caller: Caller
) -> tuple[Result, float]:
    check_versions(caller.version, VERSION)
    began = time.perf_counter()
    return work(shard, caller.check), time.perf_counter() - began
