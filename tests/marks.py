"""Marks for tests that some systems cannot run, and the sizes of slow tests."""

import multiprocessing
import os
import sys

import pytest
from hypothesis import settings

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


def sized(quick, thorough):
    """The size of a case: small by default, and large under HYPOTHESIS_PROFILE=thorough."""
    return thorough if settings.get_current_profile_name() == "thorough" else quick


def examples(count):
    """Hypothesis tries `count` examples, and thirty times as many in the thorough profile."""
    return settings(max_examples=sized(count, 30 * count))
