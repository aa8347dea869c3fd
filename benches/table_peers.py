"""Any rule of movement as one table, played four games at a time so that their loads overlap.

It may cut corners that ladderlab may not: slightly biased dice, and no replay of one game.
"""

import numba
import numpy as np

from peers import BINS
from tuned_peers import GAMMA, _mix, _quarter

EIGHT = np.uint64(8)


@numba.njit(inline="always")
def _count(counts: np.ndarray, began: np.ndarray, lane: int, clock: int) -> None:
    counts[min(clock - began[lane], BINS - 1)] += 1
    began[lane] = clock


@numba.njit(inline="always")
def _roll(
    moves: np.ndarray, me: int, you: int, face: np.uint64, extra_turn: bool
) -> tuple[int, int, int]:
    to = moves[me * EIGHT + face]
    keeps = extra_turn & (face == 5)
    return (to if keeps else you), (you if keeps else to), to


@numba.njit(inline="always")
def _race(moves: np.ndarray, start: int, goal: int, games: int, extra_turn: bool) -> np.ndarray:
    counts, began, s = np.zeros(BINS, np.int64), np.zeros(4, np.int64), np.uint16(start)
    a = a2 = b = b2 = c = c2 = d = d2 = s
    state, done, clock = np.uint64(1), 0, 0
    while done < games:
        clock += 1
        state += GAMMA
        bits = _mix(state)
        a, a2, w = _roll(moves, a, a2, _quarter(bits, 0), extra_turn)
        b, b2, x = _roll(moves, b, b2, _quarter(bits, 1), extra_turn)
        c, c2, y = _roll(moves, c, c2, _quarter(bits, 2), extra_turn)
        d, d2, z = _roll(moves, d, d2, _quarter(bits, 3), extra_turn)
        if w == goal:
            _count(counts, began, 0, clock)
            a, a2, done = s, s, done + 1
        if x == goal:
            _count(counts, began, 1, clock)
            b, b2, done = s, s, done + 1
        if y == goal:
            _count(counts, began, 2, clock)
            c, c2, done = s, s, done + 1
        if z == goal:
            _count(counts, began, 3, clock)
            d, d2, done = s, s, done + 1
    return counts


@numba.njit
def race(moves: np.ndarray, start: int, goal: int, games: int) -> np.ndarray:
    """The rolls of two players who never meet, on `moves[8 * state + face]`. A six rolls again."""
    return _race(moves, start, goal, games, True)
