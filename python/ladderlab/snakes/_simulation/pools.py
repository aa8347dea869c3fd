"""What `executor=` may be, behind the three calls that sharing out work needs."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import takewhile
from typing import TYPE_CHECKING, Any, TypeAlias

from ladderlab._arguments import wrong_type
from ladderlab._core import VERSION
from ladderlab._errors import LadderlabError

if TYPE_CHECKING:
    from concurrent.futures import Executor

# An endless wait is deaf to Ctrl-C on Windows.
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
