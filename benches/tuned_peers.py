"""Snakes and Ladders as a user who knows Numba well would write it, one function for each job.

These may cut corners that ladderlab may not: slightly biased dice, and no replay of one game.
`table` is `peers.move_table(jumps)`, and too high a roll is wasted. All run on one thread.
"""

import random
from collections.abc import Iterable

import numba
import numpy as np

from peers import BINS, _face, numba_table

GAMMA = np.uint64(0x9E3779B97F4A7C15)


@numba.njit(inline="always")
def _mix(state: np.uint64) -> np.uint64:
    z = (state ^ (state >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return z ^ (z >> np.uint64(31))


@numba.njit(inline="always")
def _quarter(bits: np.uint64, part: int) -> np.uint64:
    return (((bits >> np.uint64(16 * part)) & np.uint64(0xFFFF)) * np.uint64(6)) >> np.uint64(16)


@numba.njit(inline="always")
def _solo(table: np.ndarray, games: int, seen: np.ndarray, count_moves: bool) -> np.ndarray:
    moves, goal, state = table.ravel(), len(table) - 1, np.uint64(1)
    lengths, began = np.empty(games + 4, np.uint32), np.zeros(4, np.int64)
    a = b = c = d = off = np.uint8(0)
    done, clock, row = 0, 0, np.uint64(8)
    while done < games:
        clock += 1
        state += GAMMA
        bits = _mix(state)
        i, j = a * row + _quarter(bits, 0), b * row + _quarter(bits, 1)
        k, m = c * row + _quarter(bits, 2), d * row + _quarter(bits, 3)
        if count_moves:
            seen[i] += 1
            seen[j] += 1
            seen[k] += 1
            seen[m] += 1
        a, b, c, d = moves[i], moves[j], moves[k], moves[m]
        if a == goal:
            lengths[done], began[0], a, done = clock - began[0], clock, off, done + 1
        if b == goal:
            lengths[done], began[1], b, done = clock - began[1], clock, off, done + 1
        if c == goal:
            lengths[done], began[2], c, done = clock - began[2], clock, off, done + 1
        if d == goal:
            lengths[done], began[3], d, done = clock - began[3], clock, off, done + 1
    return lengths[:games]


@numba.njit
def solo(table: np.ndarray, games: int) -> np.ndarray:
    """Every game's rolls under Rules(start=0, extra_turn=False).

    Four games are played at a time, so that their loads overlap.
    """
    return _solo(table, games, np.zeros(1, np.int64), False)


@numba.njit
def landings(table: np.ndarray, games: int) -> np.ndarray:
    """The same games, counting each (square, face); landings follow from that."""
    seen = np.zeros(table.size, np.int64)
    _solo(table, games, seen, True)
    return seen.reshape(table.shape)


def greedy_policy(table: np.ndarray) -> np.ndarray:
    """Which of two counters, on squares a and b, gains more from each roll: [a, b, roll]."""
    size = len(table) - 1
    gain = np.zeros((size + 1, 7), np.int64)
    gain[:, 1:] = table[:, :6].astype(np.int64) - np.arange(size + 1)[:, None]
    gain[size] = -2 * size
    return (gain[None, :, :] > gain[:, None, :]).astype(np.uint8)


def many_boards(boards: Iterable[Iterable[tuple[int, int]]], games: int) -> list[float]:
    """Mean turns of each board for four players under Rules(capture=True)."""
    lengths = np.arange(BINS)
    return [
        numba_table(_table(np.array(jumps)), games, 4, True)[0] @ lengths / games
        for jumps in boards
    ]


@numba.njit
def _table(jumps: np.ndarray) -> np.ndarray:
    to, table = np.arange(101), np.zeros((101, 8), np.uint8)
    to[jumps[:, 0]] = jumps[:, 1]
    for at, face in np.ndindex(100, 6):
        table[at, face] = at if at + face >= 100 else to[at + face + 1]
    return table


class Batch:
    """Two-player games of Rules(counters=2): one roll a step, and a new game after each win."""

    def __init__(self, table: np.ndarray, size: int) -> None:
        self.table, self.state = table, np.ones(1, np.uint64)
        self.positions, self.current = np.ones((size, 2, 2), np.int32), np.zeros(size, np.int32)
        self.dice, self.legal = np.ones(size, np.int32), np.ones((size, 2), np.bool_)
        self.rewards, self.over = np.zeros((size, 2), np.float32), np.zeros(size, np.bool_)

    def step(self, actions: np.ndarray) -> None:
        _step(
            self.table,
            self.state,
            self.positions,
            self.current,
            self.dice,
            self.legal,
            self.rewards,
            self.over,
            actions,
        )


@numba.njit
def _step(
    table: np.ndarray,
    state: np.ndarray,
    positions: np.ndarray,
    current: np.ndarray,
    dice: np.ndarray,
    legal: np.ndarray,
    rewards: np.ndarray,
    over: np.ndarray,
    actions: np.ndarray,
) -> None:
    goal = len(table) - 1
    for i in range(len(actions)):
        seat, counter = current[i], actions[i]
        positions[i, seat, counter] = table[positions[i, seat, counter], dice[i] - 1]
        over[i] = (positions[i, seat, 0] == goal) & (positions[i, seat, 1] == goal)
        rewards[i, seat], rewards[i, 1 - seat] = over[i], -np.float32(over[i])
        seat ^= dice[i] != 6
        if over[i]:
            positions[i], seat = 1, 0
        state[0] += GAMMA
        current[i], dice[i] = seat, _face(state[0]) + np.uint64(1)
        legal[i, 0], legal[i, 1] = positions[i, seat, 0] != goal, positions[i, seat, 1] != goal


class PlainGame:
    """The standard game as an app would write it in plain Python, with events as dicts."""

    def __init__(self, jumps: dict[int, int], players: list[str], seed: int) -> None:
        self.jumps, self.players, self.random = jumps, players, random.Random(seed)
        self.positions, self.seat, self.over = dict.fromkeys(players, 1), 0, False

    def roll(self) -> list[dict[str, object]]:
        player, die = self.players[self.seat], self.random.randint(1, 6)
        at = self.positions[player]
        events: list[dict[str, object]] = [{"kind": "rolled", "player": player, "dice": (die,)}]
        if at + die <= 100:
            events.append(
                {"kind": "walked", "player": player, "squares": tuple(range(at + 1, at + die + 1))}
            )
            at += die
            if at in self.jumps:
                end = self.jumps[at]
                events.append(
                    {
                        "kind": "climbed" if end > at else "slid",
                        "player": player,
                        "start": at,
                        "end": end,
                    }
                )
                at = end
        self.positions[player], self.over = at, at == 100
        if die != 6:
            self.seat = (self.seat + 1) % len(self.players)
        return events
