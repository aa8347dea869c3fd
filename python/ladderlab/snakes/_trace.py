"""The arguments of `Run.trace`, and its refusal of more than memory holds."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ladderlab._arguments import check_int, one_or_more
from ladderlab._core.snakes import MAX_TRACE_ROWS
from ladderlab._errors import LimitError

_ROWS_IN_A_PIECE = 5_000_000


def game_numbers(games: object, played: range, rows_in_a_game: float) -> NDArray[np.uint64]:
    """One game's number, or several, each of which must be among those `played`."""
    listed: Any = games
    if not isinstance(games, range):
        array = np.asarray(games) if hasattr(games, "__array__") else None
        if array is not None and array.ndim == 1 and array.dtype.kind in "iu":
            listed = array
        else:
            found = one_or_more("games", games, MAX_TRACE_ROWS)
            listed = [_checked(game, played) for game in found]
    if len(listed[: MAX_TRACE_ROWS + 1]) * rows_in_a_game > MAX_TRACE_ROWS:
        raise too_large(f"these games have more than {MAX_TRACE_ROWS:,} moves", rows_in_a_game)
    if isinstance(listed, range):
        ends = [_checked(game, played) for game in (*listed[:1], *listed[-1:])]
        step = listed.step if len(listed) > 1 else 0
        return (np.arange(len(listed)) * step + sum(ends[:1])).astype(np.uint64)
    for extreme in (np.min, np.max) if len(listed) else ():
        _checked(extreme(listed), played)
    return np.ascontiguousarray(listed, np.uint64)


def too_large(cause: str, rows_in_a_game: float) -> LimitError:
    piece = 10 ** max(int(math.log10(_ROWS_IN_A_PIECE / rows_in_a_game)), 0)
    return LimitError(
        f"{cause}: take the trace in pieces, as in "
        f"`for at in range(0, len(games), {piece:_}): run.trace(games[at : at + {piece:_}])`"
    )


def _checked(game: object, played: range) -> int:
    return check_int("each of games", game, played[0], played[-1])
