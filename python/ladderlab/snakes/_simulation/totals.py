"""The whole numbers that the core tallies for a range of games."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, get_args

import numpy as np
from numpy.typing import NDArray

from ladderlab._core import snakes as core

if TYPE_CHECKING:
    from ladderlab._core.snakes import _Totals as Totals

Record: TypeAlias = Literal["snakes", "ladders", "captures", "wasted", "lead_changes"]

UNITS = ("rolls", "turns", "rounds")
RECORDS: tuple[Record, ...] = get_args(Record)


def added(earlier: Totals, later: Totals) -> Totals:
    """The totals of two adjacent ranges that recorded the same things."""
    both, kept, more_kept = (
        core.added_totals(earlier, later),
        earlier["per_game"],
        later["per_game"],
    )
    both["per_game"] = joined([kept, more_kept]) if kept and more_kept else None
    return both


def joined(parts: Sequence[dict[str, NDArray[Any]]]) -> dict[str, NDArray[Any]]:
    return {column: np.concatenate([part[column] for part in parts]) for column in parts[0]}


def same(first: Totals, second: Totals) -> bool:
    def comparable(totals: Mapping[str, Any]) -> list[Any]:
        counts = [
            totals.get(name) for name in (*UNITS, *RECORDS, "unfinished", "landings", "places")
        ]
        kept = totals["per_game"] or {}
        return [*counts, sorted(totals["wins"]), *(kept[column] for column in sorted(kept))]

    return all(map(np.array_equal, comparable(first), comparable(second)))
