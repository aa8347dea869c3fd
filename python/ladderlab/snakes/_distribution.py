"""The lengths of games: what simulated and exact ones have in common, and the simulated."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable
from fractions import Fraction
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from ladderlab._arguments import in_order, real
from ladderlab._cached import cached_property
from ladderlab._core import snakes as core
from ladderlab._errors import LimitError
from ladderlab.snakes._dicts import DistributionDict
from ladderlab.snakes._frozen import Frozen

MAX_QUANTILES = 1_000_000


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
    def cdf(self) -> NDArray[np.float64]:
        """The cumulative probability of each length: `cdf[7]` is that of 7 or fewer.

        It is as long as `pmf`.

        >>> from ladderlab.snakes import Board, Rules, analyze
        >>> analyze(Board({2: 4}, size=4), Rules(faces=2, start=0)).rolls.cdf[:3].tolist()
        [0.0, 0.5, 0.75]
        """
        return read_only(self.pmf.cumsum().clip(max=1))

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

    @overload
    def quantile(self, q: float) -> int | None: ...
    @overload
    def quantile(self, q: Iterable[float]) -> list[int | None]: ...
    def quantile(self, q: float | Iterable[float]) -> int | list[int | None] | None:
        """The smallest length whose cumulative probability reaches `q`, or a list for several.

        >>> from ladderlab.snakes import Board, Rules, analyze
        >>> analyze(Board({2: 4}, size=4), Rules(faces=2, start=0)).rolls.quantile([0.5, 0.75])
        [1, 2]
        """
        # An array of no dimensions is one number, though it claims to be iterable.
        is_one = isinstance(q, str | bytes) or getattr(q, "ndim", None) == 0
        if isinstance(q, Iterable) and not is_one:
            return [self._quantile(real("q", it, 0, 1)) for it in in_order("q", q, MAX_QUANTILES)]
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


MAX_LISTED_LENGTH = 100_000_000


class SampleDistribution(Distribution):
    """How long the games of a run lasted, or how often something happened in them.

    Games that were cut off count as the longest. A figure that they leave unknown is NaN or `None`.
    """

    _lengths: NDArray[np.int64]
    _games: NDArray[np.int64]
    _unfinished: int

    def __init__(self, pairs: NDArray[np.int64], unfinished: int = 0) -> None:
        # Only the lengths that came up, each followed by its count.
        vars(self).update(_lengths=pairs[0::2], _games=pairs[1::2], _unfinished=unfinished)

    @property
    def _all_games(self) -> int:
        return int(self._games.sum()) + self._unfinished

    @property
    def _pairs(self) -> NDArray[np.int64]:
        return np.column_stack([self._lengths, self._games]).ravel()

    @cached_property
    def _moments(self) -> list[float]:
        return core.moments(self._pairs, self._unfinished)

    @cached_property
    def counts(self) -> NDArray[np.int64]:
        """How many finished games had each length: `counts[7]` had exactly 7."""
        longest = int(self._lengths.max(initial=0))
        if longest > MAX_LISTED_LENGTH:
            raise LimitError(
                f"a game lasted {longest:,}, past the limit of {MAX_LISTED_LENGTH:,} for listing "
                "every length: use mean and quantile, or lower max_rolls"
            )
        counts = np.zeros(longest + 1, np.int64)
        counts[self._lengths] = self._games
        return read_only(counts)

    @cached_property
    def pmf(self) -> NDArray[np.float64]:
        """The share of all games that finished at each length."""
        return read_only(self.counts / max(self._all_games, 1))

    @cached_property
    def cdf(self) -> NDArray[np.float64]:
        """The share of all games that finished within each length: below 1 if any was cut off."""
        return read_only(self.counts.cumsum() / max(self._all_games, 1))

    @property
    def mean(self) -> float:
        """The average length. NaN if any game was cut off."""
        return self._moments[0]

    @property
    def std(self) -> float:
        """The sample standard deviation. NaN with fewer than two games."""
        return self._moments[1]

    @property
    def stderr(self) -> float:
        """The standard error of the mean."""
        return self._moments[2]

    @property
    def mode(self) -> int | None:
        is_known = self._games.max(initial=0) > self._unfinished
        return int(self._lengths[self._games.argmax()]) if is_known else None

    def _quantile(self, q: float) -> int | None:
        # From q as it is written: the float nearest to 0.1 is a little more than a tenth.
        at = np.searchsorted(self._games.cumsum(), math.ceil(Fraction(str(q)) * self._all_games))
        return int(self._lengths[at]) if at < len(self._lengths) else None

    def to_dict(self) -> DistributionDict:
        return {**super().to_dict(), "stderr": self.stderr}

    def __reduce__(self) -> tuple[Any, ...]:
        return SampleDistribution, (self._pairs, self._unfinished)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, SampleDistribution):
            return NotImplemented
        return self._unfinished == other._unfinished and np.array_equal(self._pairs, other._pairs)
