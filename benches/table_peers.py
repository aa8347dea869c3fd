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


@numba.njit
def two_counters(table: np.ndarray, policy: np.ndarray, games: int) -> np.ndarray:
    """Two players who follow `policy[a, b, roll]`. A player's two squares are one state."""
    n = len(table)
    moves = np.zeros(n * n * 8, np.uint16)
    for a, b, face in np.ndindex(n, n, 6):
        moves[(a * n + b) * 8 + face] = (
            a * n + table[b, face] if policy[a, b, face + 1] else table[a, face] * n + b
        )
    return _race(moves, n + 1, n * n - 1, games, True)


@numba.njit
def split_moves(table: np.ndarray) -> np.ndarray:
    """Greedy play: `[36 * (128 * roller + other) + throw]` is the next state, or 0 after a win."""
    goal = len(table) - 1
    moves = np.zeros(128 * 128 * 36, np.uint16)
    for me, you, x, y in np.ndindex(goal, goal, 6, 6):
        first = (
            np.int64(table[me, x])
            - table[you, y]
            + 3000 * (table[me, x] == goal)
            - 1000 * (table[you, y] == goal)
        )
        second = (
            np.int64(table[me, y])
            - table[you, x]
            + 3000 * (table[me, y] == goal)
            - 1000 * (table[you, x] == goal)
        )
        kept, given = (y, x) if second > first else (x, y)
        a, b = table[me, kept], table[you, given]
        if a != goal and b != goal:
            moves[36 * (128 * me + you) + 6 * x + y] = 128 * a + b if kept == 5 else 128 * b + a
    return moves


@numba.njit(inline="always")
def _pair(bits: np.uint64, part: int) -> np.uint64:
    return (((bits >> np.uint64(16 * part)) & np.uint64(0xFFFF)) * np.uint64(36)) >> np.uint64(16)


@numba.njit
def split_dice(moves: np.ndarray, games: int) -> np.ndarray:
    """Two greedy players, on the table of `split_moves`."""
    counts, began, s, row = (
        np.zeros(BINS, np.int64),
        np.zeros(4, np.int64),
        np.uint16(129),
        np.uint64(36),
    )
    a = b = c = d = s
    state, done, clock = np.uint64(1), 0, 0
    while done < games:
        clock += 1
        state += GAMMA
        bits = _mix(state)
        a, b = moves[a * row + _pair(bits, 0)], moves[b * row + _pair(bits, 1)]
        c, d = moves[c * row + _pair(bits, 2)], moves[d * row + _pair(bits, 3)]
        if a == 0:
            _count(counts, began, 0, clock)
            a, done = s, done + 1
        if b == 0:
            _count(counts, began, 1, clock)
            b, done = s, done + 1
        if c == 0:
            _count(counts, began, 2, clock)
            c, done = s, done + 1
        if d == 0:
            _count(counts, began, 3, clock)
            d, done = s, done + 1
    return counts


@numba.njit(inline="always")
def _roll_of_four(moves: np.ndarray, seats: np.uint32, face: np.uint64) -> tuple[np.uint32, int]:
    """`seats` has a byte for each player, the roller lowest."""
    to = moves[(seats & np.uint32(255)) * EIGHT + face]
    seats = np.uint32((seats & np.uint32(0xFFFFFF00)) | to)
    return (
        seats if face == 5 else np.uint32((seats >> np.uint32(8)) | (seats << np.uint32(24)))
    ), to


@numba.njit
def four_players(table: np.ndarray, games: int) -> np.ndarray:
    """Four players under the default rules."""
    moves, goal, s = table.ravel(), len(table) - 1, np.uint32(0x01010101)
    counts, began = np.zeros(BINS, np.int64), np.zeros(4, np.int64)
    a = b = c = d = s
    state, done, clock = np.uint64(1), 0, 0
    while done < games:
        clock += 1
        state += GAMMA
        bits = _mix(state)
        a, w = _roll_of_four(moves, a, _quarter(bits, 0))
        b, x = _roll_of_four(moves, b, _quarter(bits, 1))
        c, y = _roll_of_four(moves, c, _quarter(bits, 2))
        d, z = _roll_of_four(moves, d, _quarter(bits, 3))
        if w == goal:
            _count(counts, began, 0, clock)
            a, done = s, done + 1
        if x == goal:
            _count(counts, began, 1, clock)
            b, done = s, done + 1
        if y == goal:
            _count(counts, began, 2, clock)
            c, done = s, done + 1
        if z == goal:
            _count(counts, began, 3, clock)
            d, done = s, done + 1
    return counts
