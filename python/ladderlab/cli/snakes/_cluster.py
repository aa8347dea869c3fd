"""`--scheduler`: a Dask client whose failures are messages."""

from __future__ import annotations

import importlib
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from ladderlab import LadderlabError
from ladderlab._extras import needs_extra

_CONNECT_SECONDS = 10


@contextmanager
def cluster_at(address: str | None) -> Iterator[Any]:
    if address is None:
        yield None
        return
    with needs_extra("dask"):
        distributed = importlib.import_module("distributed")
    # Dask logs a traceback for each failure that it also raises.
    for name in ("distributed", "distributed.client", "tornado.application"):
        logging.getLogger(name).setLevel(logging.CRITICAL)
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise LadderlabError(f"no Dask scheduler answers at {address}: {error}") from None
    try:
        yield client
    finally:
        # A client whose scheduler is lost would first go on trying to reach it.
        with suppress(TimeoutError):
            client.close(timeout=1)
