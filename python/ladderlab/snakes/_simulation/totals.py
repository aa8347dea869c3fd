"""The whole numbers that the core tallies for a range of games, and how they add up."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from ladderlab._core.snakes import _Totals as Totals

UNITS = ("rolls", "turns", "rounds")
PER_GAME_TYPES = {
    "rolls": "<i8",
    "turns": "<i8",
    "rounds": "<i8",
    "winner": "<i2",
    "winners": "<i2",
}


def added(earlier: Totals, later: Totals) -> Totals:
    """The totals of two adjacent ranges that recorded the same things."""
    wins: Counter[tuple[int, int]] = Counter()
    for seat, ways, games in [*earlier["wins"], *later["wins"]]:
        wins[seat, ways] += games
    landings, more_landings = earlier["landings"], later["landings"]
    kept, more_kept = earlier["per_game"], later["per_game"]
    return {
        "rolls": _added_lengths(earlier["rolls"], later["rolls"]),
        "turns": _added_lengths(earlier["turns"], later["turns"]),
        "rounds": _added_lengths(earlier["rounds"], later["rounds"]),
        "wins": [(seat, ways, games) for (seat, ways), games in wins.items()],
        "unfinished": earlier["unfinished"] + later["unfinished"],
        "landings": None if landings is None or more_landings is None else landings + more_landings,
        "per_game": joined([kept, more_kept]) if kept and more_kept else None,
    }


def joined(parts: Sequence[dict[str, NDArray[Any]]]) -> dict[str, NDArray[Any]]:
    return {column: np.concatenate([part[column] for part in parts]) for column in PER_GAME_TYPES}


def same(first: Totals, second: Totals) -> bool:
    def comparable(totals: Totals) -> list[Any]:
        lengths = [totals["rolls"], totals["turns"], totals["rounds"]]
        kept = [(totals["per_game"] or {}).get(column) for column in PER_GAME_TYPES]
        return [*lengths, sorted(totals["wins"]), totals["unfinished"], totals["landings"], *kept]

    return all(map(np.array_equal, comparable(first), comparable(second)))


def _added_lengths(first: NDArray[np.int64], second: NDArray[np.int64]) -> NDArray[np.int64]:
    pairs = np.concatenate([first, second])
    lengths, positions = np.unique(pairs[0::2], return_inverse=True)
    games = np.zeros_like(lengths)
    np.add.at(games, positions, pairs[1::2])
    return np.column_stack([lengths, games]).ravel()
