"""The entries of a policy's table, at a bit each."""

from __future__ import annotations

import hashlib
import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ladderlab._core import snakes as core
from ladderlab._errors import LadderlabError, LimitError

DIMENSIONS = range(3, 7)


class Entries:
    """With a `fold`, the many squares of a solved game that play alike share their entries.

    `fold[0, a, b]` is then a row and `fold[1, c, d]` a column, in place of four axes of squares.
    """

    def __init__(self, shape: Sequence[int], bits: bytes, fold: ArrayLike | None = None) -> None:
        self.shape, self.bits, self._stored = tuple(shape), bits, tuple(shape)
        if len(shape) not in DIMENSIONS or not all(type(it) is int and it > 0 for it in shape):
            raise LadderlabError(f"no policy has the shape {self.shape}")
        if math.prod(shape) > core.MAX_POLICY_ENTRIES:
            raise LimitError(f"a policy has at most {core.MAX_POLICY_ENTRIES:,} entries")
        self.fold = None if fold is None else np.asarray(fold, np.int32).reshape(2, *shape[:2])
        if self.fold is not None:
            if len(shape) < 5 or shape[2:4] != shape[:2] or self.fold.min() < 0:
                raise LadderlabError("a policy's rows and columns do not fit its shape")
            self._stored = (*(self.fold.max(axis=(1, 2)) + 1).tolist(), *shape[4:])
        if len(bits) != (math.prod(self._stored) + 7) // 8:
            raise LadderlabError("a policy's entries do not fit its shape")

    def table(self) -> NDArray[np.uint8]:
        table = np.empty(self.shape, np.uint8)
        for first, entries in enumerate(self._slices()):
            table[first] = entries
        return table

    def digest(self) -> str:
        """The same table has the same one everywhere, however it is stored."""
        digest = hashlib.sha256(repr(self.shape).encode())
        for entries in self._slices():
            digest.update(entries.data)
        return digest.hexdigest()

    def for_core(self) -> core.Policy:
        return core.Policy(self.shape, self.bits, self._fold_as_lists())

    def equals(self, other: Entries) -> bool:
        if self.shape != other.shape:
            return False
        if self.bits == other.bits and self._fold_as_lists() == other._fold_as_lists():
            return True
        return all(map(np.array_equal, self._slices(), other._slices()))

    def _fold_as_lists(self) -> Any:
        return None if self.fold is None else self.fold.reshape(2, -1).tolist()

    def _slices(self) -> Iterator[NDArray[np.uint8]]:
        """The table, one square of its first axis at a time."""
        bits = np.frombuffer(self.bits, np.uint8)
        stored = np.unpackbits(bits, count=math.prod(self._stored)).reshape(self._stored)
        if self.fold is None:
            return iter(stored)
        rows, columns = self.fold
        return (stored[each].take(columns, axis=1) for each in rows)
