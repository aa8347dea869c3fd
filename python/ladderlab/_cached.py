"""A property that is worked out once, without a lock."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Generic, TypeVar

T_co = TypeVar("T_co", covariant=True)


class cached_property(Generic[T_co]):
    """On Python 3.11 the one in `functools` holds a lock, which a forked child may never get.

    Threads that race may each work the value out, but all get the same one.
    """

    def __init__(self, compute: Callable[[Any], T_co]) -> None:
        self._compute = compute
        self.__doc__ = compute.__doc__

    def __get__(self, instance: object, owner: type | None = None) -> T_co:
        if instance is None:
            return self  # type: ignore[return-value]
        value: T_co = vars(instance).setdefault(self._compute.__name__, self._compute(instance))
        return value
