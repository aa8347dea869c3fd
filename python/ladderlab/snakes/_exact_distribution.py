"""The exact distribution of a game's length."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Protocol, cast

from ladderlab._errors import LadderlabError, LimitError
from ladderlab.snakes._dicts import DistributionDict
from ladderlab.snakes._distribution import Distribution, read_only

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from ladderlab._core import analysis as core


class Source(Protocol):
    """What a distribution needs of the `Analysis` that it belongs to."""

    _core: core.Analysis

    def _once(self, name: str, work: Callable[[], NDArray[np.float64]]) -> NDArray[np.float64]: ...


class ExactDistribution(Distribution):
    """`pmf` runs on until the chance of a longer game is below 1e-15."""

    _analysis: Source
    _unit: str

    def __init__(self, analysis: Source, unit: str) -> None:
        vars(self).update(_analysis=analysis, _unit=unit)

    @property
    def mean(self) -> float:
        return self._analysis._core.mean(self._unit)

    @property
    def std(self) -> float:
        return self._analysis._core.std(self._unit)

    @property
    def pmf(self) -> NDArray[np.float64]:
        analysis, unit = self._analysis, self._unit
        return analysis._once(unit, lambda: read_only(analysis._core.pmf(unit)))

    @property
    def mode(self) -> int | None:
        return self._analysis._core.mode(self._unit)

    def _quantile(self, q: float) -> int:
        length = self._analysis._core.quantile(self._unit, q)
        if length is None:
            raise LadderlabError(
                f"q is {q!r}, but games can last longer than this distribution lists: "
                "use a q of at most 1 - 1e-14"
            )
        return length

    def to_dict(self) -> DistributionDict:
        """A figure that is past the limits of analysis is `None`."""
        figures = {name: within_limits(self, name) for name in ("mean", "std", "median", "mode")}
        return cast("DistributionDict", figures)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, ExactDistribution):
            return NotImplemented
        return (self._analysis, self._unit) == (other._analysis, other._unit)

    def __hash__(self) -> int:
        return hash((self._analysis, self._unit))

    def __reduce__(self) -> tuple[Any, ...]:
        return getattr, (self._analysis, self._unit)

    def __repr__(self) -> str:
        try:
            return super().__repr__()
        except LimitError:
            return f"ExactDistribution({self._unit}, past the limits)"


def within_limits(result: object, figure: str) -> Any:
    try:
        return getattr(result, figure)
    except LimitError:
        return None
