"""Running shards of work on an executor, and stopping them."""

from __future__ import annotations

import os
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator
from itertools import islice
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from ladderlab._arguments import wrong_type
from ladderlab._core import VERSION
from ladderlab._errors import LadderlabError

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

Report: TypeAlias = Callable[[int], object]
Shard = TypeVar("Shard")
Result = TypeVar("Result")

MOST_IN_FLIGHT = 512

_SHARDS_WANTED = 128
# A shard that has begun in another process cannot be stopped, so each is kept this short.
_SHARD_SECONDS = 0.25
# An endless wait is deaf to Ctrl-C on Windows.
_WAIT_SECONDS = 0.05


def checked_executor(executor: object) -> Executor:
    from concurrent.futures import Executor

    if hasattr(executor, "get_executor"):  # A Dask client.
        executor = executor.get_executor()
    if not isinstance(executor, Executor):
        raise wrong_type("executor", "a concurrent.futures.Executor or a Dask client", executor)
    return executor


class Caller:
    """Goes with every shard of one call."""

    def __init__(self) -> None:
        # Dask merges equal calls, so that a caller who stopped would cancel another's shards.
        self.name = os.urandom(16)
        self.version = VERSION
        self.has_stopped = False

    def check(self, _done: int) -> None:
        """Stops a shard on a thread of the caller's own process, which shares this object."""
        if self.has_stopped:
            raise InterruptedError


def in_shards(
    executor: Executor,
    items: range,
    step: int,
    shard_of: Callable[[range], Shard],
    work: Callable[[Shard, Report], Result],
    waiting: Callable[[], object],
) -> Generator[tuple[range, Result], None, None]:
    """Cuts `items` at multiples of `step`, and yields each part with its result. Close it after.

    They come in order, and at most `MOST_IN_FLIGHT` are held. `waiting` is called between them.
    """
    from concurrent.futures import wait

    caller, size = Caller(), step
    in_flight: deque[tuple[range, Future[tuple[Result, float]]]] = deque()

    def parts() -> Iterator[range]:
        first = items.start
        while first < items.stop:
            yield (part := range(first, min(first // step * step + size, items.stop)))
            first = part.stop

    unsent = parts()
    try:
        while True:
            for part in islice(unsent, MOST_IN_FLIGHT - len(in_flight)):
                in_flight.append((part, executor.submit(_timed, work, shard_of(part), caller)))
            if not in_flight:
                return
            part, future = in_flight[0]
            if wait([future], _WAIT_SECONDS).done or future.cancelled():
                result, seconds = in_flight.popleft()[1].result()
                in_time = int(len(part) * _SHARD_SECONDS / max(seconds, 1e-6))
                size = max(min(in_time, len(items) // _SHARDS_WANTED) // step, 1) * step
                yield part, result
            waiting()
    finally:
        caller.has_stopped = True
        for _, future in in_flight:
            future.cancel()


def _timed(
    work: Callable[[Any, Report], Result], shard: Any, caller: Caller
) -> tuple[Result, float]:
    if caller.version != VERSION:
        raise LadderlabError(
            f"a worker has ladderlab {VERSION}, and the caller {caller.version}: "
            "install the same version everywhere"
        )
    began = time.perf_counter()
    return work(shard, caller.check), time.perf_counter() - began
