"""A caller's numbers for the squares, checked and listed from square 1."""

from __future__ import annotations

import math
import sys
from collections.abc import Mapping
from typing import Any

import numpy as np

from ladderlab._arguments import check_int, in_order, items, real, wrong_type
from ladderlab._errors import LadderlabError


def shares(landings: object, size: int) -> list[float]:
    """Each square's share of the total, from an array that is indexed by square."""
    if isinstance(landings, Mapping | set | frozenset):
        raise wrong_type("landings", "an array indexed by square", landings)
    listed = items("landings", landings, _limit(size))
    if len(listed) != size + 1:
        raise LadderlabError(
            f"landings has {len(listed)} numbers, but a board of {size} squares needs {size + 1}:"
            " one for each square, after an unused one at index 0"
        )
    counts = [real("each of landings", count, 0, 1e300) for count in listed[1:]]
    total = sum(counts) or 1
    return [count / total for count in counts]


def numbers(values: Any, size: int) -> list[float]:
    """From an array, a mapping or a pandas Series. NaN stands for a square that has none."""
    if getattr(values, "ndim", 1) > 1:
        raise LadderlabError(f"values has the shape {values.shape}: give one row or column of it")
    if hasattr(values, "items"):
        listed = _from_pairs(values, size)
    else:
        listed = in_order("values", values, _limit(size))
    if len(listed) not in (size, size + 1):
        raise LadderlabError(
            f"values has {len(listed)} numbers, but a board of {size} squares needs {size},"
            f" or {size + 1} with an unused one at index 0"
        )
    return [_number(square, value) for square, value in enumerate(listed[-size:], 1)]


def _limit(size: int) -> int:
    return 100 * size + 10_000


def _from_pairs(values: Any, size: int) -> list[object]:
    found: dict[int, object] = {}
    for key, value in values.items():
        square = check_int("each square in values", key, 0, size)
        if square in found:
            raise LadderlabError(f"values has square {square} twice")
        found[square] = value
    # pandas numbers rows from 0 by default, which would put every value one square too low.
    is_row_numbers = not isinstance(values, Mapping) and list(found) == list(range(len(found)))
    if is_row_numbers and 0 < len(found) <= size:
        raise LadderlabError(
            f"values is indexed from 0 to {len(found) - 1}, which may be rows or squares: give"
            " values.to_numpy() if it begins with square 1, or values.to_dict() if they are squares"
        )
    return [found.get(square) for square in range(1, size + 1)]


def _number(square: int, value: object) -> float:
    pandas_missing = getattr(sys.modules.get("pandas"), "NA", None)
    if value is None or value is np.ma.masked or value is pandas_missing:
        return math.nan
    if isinstance(value, float | np.floating | bool | np.bool_):
        return float(value)
    name = f"square {square} of values"
    if isinstance(value, np.complexfloating):
        raise wrong_type(name, "a real number", value)
    return real(name, value)
