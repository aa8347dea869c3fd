"""Checks on the arguments of public calls, so that every refusal reads alike."""

from __future__ import annotations

import contextlib
import math
import operator
import os
import reprlib
import sys
from collections.abc import Callable, Collection
from itertools import islice
from typing import TYPE_CHECKING, Any, SupportsIndex, TypeAlias, TypeVar, cast

from ladderlab._errors import LadderlabError, LimitError

if TYPE_CHECKING:
    import numpy as np

Seed: TypeAlias = "SupportsIndex | np.random.Generator | None"
"""A whole number below 2⁶⁴, a NumPy generator to draw one from, or `None` for a fresh one."""
Progress: TypeAlias = Callable[[int, int], object]
"""Called now and then with how much is done and how much there is in all."""

Report: TypeAlias = Callable[[int], object]
"""The same as the core calls it: with the amount done alone."""

MAX_THREADS = 1024

T = TypeVar("T")


def short_repr(value: object) -> str:
    """A value as an error message quotes it: never long, and never failing."""
    if isinstance(value, int) and value.bit_length() > 128:
        return f"a number of {value.bit_length()} bits"
    brief = reprlib.Repr()
    brief.maxstring = brief.maxother = 60
    try:
        return brief.repr(value)
    except ValueError:
        return f"a {type(value).__name__}"


def wrong_type(name: str, expected: str, value: object) -> TypeError:
    return TypeError(f"{name} must be {expected}, not {short_repr(value)}")


def check_int(
    name: str, value: object, low: int = 0, high: int | None = None, *, limit: int | None = None
) -> int:
    """An int or NumPy integer from `low` to `high`. Above `limit` it is a `LimitError`."""
    number = value if type(value) is int else _as_int(name, value)
    if limit is not None and number > limit:
        raise LimitError(f"{name} is {short_repr(number)}, past the limit of {limit:,}")
    if number < low or (high is not None and number > high):
        allowed = f"at least {low}" if high is None else f"from {low} to {high}"
        raise LadderlabError(f"{name} must be {allowed}, not {short_repr(number)}")
    return number


def _as_int(name: str, value: object) -> int:
    if not isinstance(value, bool):
        with contextlib.suppress(TypeError):
            return operator.index(cast("SupportsIndex", value))
    raise wrong_type(name, "a whole number", value)


def real(name: str, value: object, low: float = -math.inf, high: float = math.inf) -> float:
    """A finite number from `low` to `high`."""
    if isinstance(value, bool | str | bytes):
        raise wrong_type(name, "a number", value)
    try:
        number = float(cast("float", value))
    except TypeError:
        raise wrong_type(name, "a number", value) from None
    except (OverflowError, ValueError):
        number = math.nan
    if not math.isfinite(number):
        raise LadderlabError(f"{name} must be a finite number, not {short_repr(value)}")
    if not low <= number <= high:
        allowed = f"at least {low:g}" if high == math.inf else f"from {low:.12g} to {high:.12g}"
        raise LadderlabError(f"{name} must be {allowed}, not {short_repr(value)}")
    return number


def flag(name: str, value: object) -> bool:
    if isinstance(value, bool):
        return value
    if (numpy := sys.modules.get("numpy")) and isinstance(value, numpy.bool_):
        return bool(value)
    raise wrong_type(name, "True or False", value)


def text(name: str, value: object) -> str:
    """A string that can be written out: a lone surrogate has no encoding."""
    if not isinstance(value, str):
        raise wrong_type(name, "a string", value)
    try:
        value.encode()
    except UnicodeEncodeError:
        raise LadderlabError(f"{name} is not valid Unicode text: {short_repr(value)}") from None
    return str.__str__(value)  # Plain str() would give the name of an enum's member.


def one_of(name: str, value: object, options: Collection[T]) -> T:
    for option in options:
        if isinstance(value, type(option)) and value == option:
            return option
    listed = ", ".join(map(repr, options))
    raise LadderlabError(f"{name} must be one of {listed}, not {short_repr(value)}")


def instance(name: str, value: object, kind: type[T]) -> T:
    if not isinstance(value, kind):
        raise wrong_type(name, f"a {kind.__name__}", value)
    return value


def items(name: str, value: object, limit: int) -> list[Any]:
    """The items of any iterable but a string. An endless one meets the limit."""
    if isinstance(value, str | bytes):
        raise wrong_type(name, "a list or other collection", value)
    try:
        iterator = iter(cast("Collection[Any]", value))
    except TypeError:
        raise wrong_type(name, "a list or other collection", value) from None
    found = list(islice(iterator, limit + 1))
    if len(found) > limit:
        raise LimitError(f"{name} has more items than the limit of {limit:,}")
    return found


def in_order(name: str, value: object, limit: int) -> list[Any]:
    """Items whose order matters, which that of a set would leave to chance."""
    if isinstance(value, set | frozenset):
        raise wrong_type(name, "a list, since order matters", value)
    return items(name, value, limit)


def is_one_number(value: object) -> bool:
    """For an argument that is one number or several. A NumPy array claims to be both."""
    is_number = hasattr(value, "__index__") or isinstance(value, float)
    return is_number and not getattr(value, "ndim", 0)


def one_or_more(name: str, value: object, limit: int) -> list[Any]:
    """A whole number by itself, or the items of a collection."""
    return [value] if is_one_number(value) else items(name, value, limit)


def seed_number(seed: Seed) -> int:
    """The 64-bit seed to use and record: as given, drawn from a generator, or fresh."""
    if seed is None:
        # Short enough to survive JSON readers that hold numbers as floats.
        return int.from_bytes(os.urandom(8)) >> 11
    random = None if isinstance(seed, int) else sys.modules.get("numpy.random")
    if random and isinstance(seed, random.Generator):
        return int(seed.integers(2**53))
    return check_int("seed", seed, 0, 2**64 - 1)


def thread_count(threads: object) -> int:
    """As many threads as asked for, or one for each core that this process may use."""
    if threads is not None:
        return check_int("threads", threads, 1, limit=MAX_THREADS)
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def reporter(progress: Progress | None, total: int) -> Report | None:
    if progress is None:
        return None
    if not callable(progress):
        raise wrong_type("progress", "a function of (done, total)", progress)
    return lambda done: progress(done, total)
