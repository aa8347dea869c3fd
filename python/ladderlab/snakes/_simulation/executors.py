"""What `executor=` may be, and running shards of work on it."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import islice, takewhile
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from ladderlab._arguments import Report, wrong_type
from ladderlab._core import VERSION
from ladderlab._errors import LadderlabError

Shard = TypeVar("Shard")
Result = TypeVar("Result")

MOST_IN_FLIGHT = 512

_SHARDS_WANTED = 128
# A shard that has begun in another process cannot be stopped, so each is kept this short.
_SHARD_SECONDS = 0.25


if TYPE_CHECKING:
    from concurrent.futures import Executor

# On Windows, Ctrl-C cannot interrupt a wait that has no timeout.
_WAIT_SECONDS = 0.05


class ExecutorPool:
    def __init__(self, executor: Executor) -> None:
        self.executor = executor

    def submit(self, task: Callable[[], object]) -> Any:
        return self.executor.submit(task)

    def first_results(self, futures: list[Any]) -> list[Any]:
        """After a short wait, the results of some of the first futures, or of none."""
        from concurrent.futures import wait

        is_ready = wait(futures[:1], _WAIT_SECONDS).done or futures[0].cancelled()
        return [futures[0].result()] if is_ready else []

    def cancel(self, futures: Iterable[Any]) -> None:
        for future in futures:
            future.cancel()


class DaskPool:
    """Uses the client itself. Its `get_executor()` cancels with a round trip for each future, and
    fails a future whose worker dies just after handing over the result.
    """

    def __init__(self, client: Any, options: dict[str, Any]) -> None:
        # Dask would merge equal calls, and a caller who stopped would cancel another's shards.
        self.client, self.options = client, options | {"pure": False}

    def submit(self, task: Callable[[], object]) -> Any:
        from cloudpickle import dumps

        # A local function travels by value. So the scheduler needs no ladderlab, and a worker
        # without the right one can say so, where it would otherwise leave the task hanging.
        def ladderlab_shard(version: str, pickled: bytes) -> tuple[str | None, object]:
            import importlib
            import pickle

            try:
                found = importlib.import_module("ladderlab").__version__
            except ImportError:
                return None, None
            return found, pickle.loads(pickled)() if found == version else None

        with self._losses_explained():
            return self.client.submit(ladderlab_shard, VERSION, dumps(task), **self.options)

    def first_results(self, futures: list[Any]) -> list[Any]:
        with self._losses_explained():
            with suppress(TimeoutError):
                futures[0].exception(_WAIT_SECONDS)  # Waits, and fetches no result.
            replies = self.client.gather(list(takewhile(lambda future: future.done(), futures)))
        for version, _ in replies:
            check_versions(VERSION, version)
        return [result for _, result in replies]

    def cancel(self, futures: Iterable[Any]) -> None:
        for future in futures:
            future.release()

    @contextmanager
    def _losses_explained(self) -> Iterator[None]:
        from concurrent.futures import CancelledError

        from distributed import KilledWorker
        from distributed.comm.core import CommClosedError

        try:
            yield
        except KilledWorker as error:
            raise ConnectionError("every Dask worker that took one shard has died") from error
        except Exception as error:
            is_lost = isinstance(error, CancelledError | CommClosedError)
            if self.client.status == "running" and not is_lost:
                raise
            raise ConnectionError("the Dask scheduler is lost, or cancelled the work") from error


Pool: TypeAlias = ExecutorPool | DaskPool


def checked_executor(executor: Any) -> Pool:
    from concurrent.futures import Executor

    if hasattr(executor, "get_executor"):
        executor = executor.get_executor()
    if (dask := sys.modules.get("distributed.cfexecutor")) and isinstance(
        executor, dask.ClientExecutor
    ):
        return DaskPool(executor._client, executor._kwargs)
    if not isinstance(executor, Executor):
        raise wrong_type("executor", "a concurrent.futures.Executor or a Dask client", executor)
    if (pools := sys.modules.get("concurrent.futures.interpreter")) and isinstance(
        executor, pools.InterpreterPoolExecutor
    ):
        raise LadderlabError(
            "executor cannot be an InterpreterPoolExecutor, since neither ladderlab nor NumPy loads"
            " in a subinterpreter: use a ThreadPoolExecutor, which also plays on every core"
        )
    return ExecutorPool(executor)


def check_versions(caller: str, worker: str | None) -> None:
    if worker != caller:
        found = f"ladderlab {worker}" if worker else "no ladderlab"
        raise LadderlabError(f"a worker has {found}: install ladderlab {caller} on every worker")


class Caller:
    """Sent with every shard of one call, to carry its version and a request to stop."""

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
