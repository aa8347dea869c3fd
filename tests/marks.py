"""Marks for tests that some systems cannot run."""

import multiprocessing
import os
import sys

import pytest

_IS_EMULATED = "QEMU_CPU" in os.environ

needs_memory_cap = pytest.mark.skipif(
    sys.platform != "linux" or _IS_EMULATED, reason="needs a cap on address space"
)
needs_threads_after_fork = pytest.mark.skipif(
    not hasattr(os, "fork") or _IS_EMULATED,
    reason="needs fork, after which qemu cannot start a thread",
)
START_METHODS = [
    pytest.param(method, marks=[needs_threads_after_fork] if method == "fork" else [])
    for method in multiprocessing.get_all_start_methods()
]
