"""How each simulated row of a sweep differs from the first, with the standard error."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ladderlab._arguments import Progress
from ladderlab.snakes._board import Board
from ladderlab.snakes._rules import Rules
from ladderlab.snakes._run import Columns
from ladderlab.snakes._settings import UNITS, Sampling
from ladderlab.snakes._simulation.simulate import simulate

_GAMES_AT_ONCE = 2**20

Setups = Sequence[tuple[Board, Rules] | None]


def differences_of(
    table: Columns,
    setups: Setups,
    strategies: Sequence[Any],
    sampling: Sampling,
    threads: int,
    progress: Progress | None,
) -> Columns:
    """A row that has a fault has no setup."""
    if sampling.paired:
        options = {"players": len(strategies), "strategy": strategies, "threads": threads}
        errors = _paired_errors(setups, sampling._asdict() | options, progress)
    else:
        errors = np.array([np.hypot(it := table[f"stderr_{unit}"], it[0]) for unit in UNITS])
    found: Columns = {}
    for unit, error in zip(UNITS, errors, strict=True):
        gaps = table[f"mean_{unit}"] - table[f"mean_{unit}"][0]
        gaps[0] = error[0] = math.nan
        found |= {f"difference_{unit}": gaps, f"stderr_difference_{unit}": error}
    return found


def _paired_errors(
    setups: Setups, options: dict[str, Any], progress: Progress | None
) -> NDArray[Any]:
    """By unit and row. The games are played again, a piece at a time, to be set side by side."""
    games = options["games"]
    counts, sums, squares = np.zeros((3, len(UNITS), len(setups)))
    for first in range(0, games if setups[0] else 0, _GAMES_AT_ONCE):
        piece: dict[str, Any] = options | {
            "first_game": first,
            "games": min(games - first, _GAMES_AT_ONCE),
        }
        for row, setup in enumerate(setups):
            if setup:
                kept = simulate(*setup, keep_games=True, **piece).per_game
                lengths = np.array([kept[unit] for unit in UNITS], float)
                if row == 0:
                    baseline = lengths
                counts[:, row] += piece["games"]
                sums[:, row] += (lengths - baseline).sum(axis=1)
                squares[:, row] += np.square(lengths - baseline).sum(axis=1)
            if progress:  # It has counted every game already, but may still stop the work.
                progress(games * len(setups), games * len(setups))
    with np.errstate(invalid="ignore", divide="ignore"):
        return np.asarray(np.sqrt((squares - sums**2 / counts) / (counts - 1) / counts))
