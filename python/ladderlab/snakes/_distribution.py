"""What simulated and exact game lengths have in common."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ladderlab._arguments import real
from ladderlab.snakes._dicts import DistributionDict
from ladderlab.snakes._frozen import Frozen


def read_only(array: NDArray[Any]) -> NDArray[Any]:
    array.flags.writeable = False
    return array


class Distribution(Frozen, ABC):
    """How long games last, in rolls, turns or rounds."""

    @property
    @abstractmethod
    def pmf(self) -> NDArray[np.float64]:
        """The probability of each length: `pmf[7]` is that of exactly 7."""

    @property
    @abstractmethod
    def mean(self) -> float:
        """The average length."""

    @property
    @abstractmethod
    def std(self) -> float:
        """The standard deviation of the length."""

    @abstractmethod
    def _quantile(self, q: float) -> int | None: ...

    def quantile(self, q: float) -> int | None:
        """The smallest length whose cumulative probability reaches `q`."""
        return self._quantile(real("q", q, 0, 1))

    @property
    def median(self) -> int | None:
        """`quantile(0.5)`."""
        return self._quantile(0.5)

    @property
    def mode(self) -> int | None:
        """The likeliest length; the shortest, if several are."""
        return int(np.argmax(self.pmf)) if self.pmf.any() else None

    def to_dict(self) -> DistributionDict:
        """The figures by name."""
        return {"mean": self.mean, "std": self.std, "median": self.median, "mode": self.mode}

    def __repr__(self) -> str:
        figures = (
            "mean unknown" if math.isnan(self.mean) else f"mean={self.mean:.6g}, std={self.std:.6g}"
        )
        return f"{type(self).__name__}({figures})"
