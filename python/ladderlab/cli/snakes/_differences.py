"""How each simulated row of `compare` differs from the first, with the standard error."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ladderlab import snakes

UNITS = ("rolls", "turns", "rounds")

_GAMES_AT_ONCE = 2**20

Columns = dict[str, NDArray[Any]]
Setup = tuple[snakes.Board, snakes.Rules]


def unpaired(table: Mapping[str, NDArray[Any]]) -> Columns:
    found: Columns = {}
    for unit in UNITS:
        means, errors = table[f"mean_{unit}"], table[f"stderr_{unit}"]
        found |= _columns(unit, means - means[0], np.hypot(errors, errors[0]))
    return found


def paired(
    setups: Sequence[Setup | None],
    games: int,
    options: Mapping[str, Any],
    progress: Callable[[int, int], object] | None,
) -> Columns:
    """Game by game. A row that has a fault is `None`."""
    # For each row and unit: the games, and the sums of their differences and of their squares.
    sums = np.zeros((len(setups), len(UNITS), 3))
    for first in range(0, games if setups[0] else 0, _GAMES_AT_ONCE):
        piece = {"first_game": first, "games": min(games - first, _GAMES_AT_ONCE), **options}
        for row, setup in enumerate(setups):
            if setup is None:
                continue
            kept = snakes.simulate(*setup, keep_games=True, **piece).per_game
            if row == 0:
                baseline = kept
            for unit, unit_sums in zip(UNITS, sums[row], strict=True):
                gaps = (kept[unit] - baseline[unit]).astype(float)
                unit_sums += len(gaps), gaps.sum(), np.square(gaps).sum()
        if progress:
            progress(first + piece["games"], games)
    found: Columns = {}
    with np.errstate(invalid="ignore", divide="ignore"):
        for unit, (count, total, squares) in zip(UNITS, sums.transpose(1, 2, 0), strict=True):
            variance = (squares - total**2 / count) / (count - 1)
            found |= _columns(unit, total / count, np.sqrt(variance / count))
    return found


def _columns(unit: str, differences: NDArray[Any], errors: NDArray[Any]) -> Columns:
    differences[0] = errors[0] = math.nan
    return {f"difference_{unit}": differences, f"stderr_difference_{unit}": errors}
