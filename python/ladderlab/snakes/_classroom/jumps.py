"""Jumps for a lesson board. `design` proposes them, and the tidiest are kept."""

from __future__ import annotations

import math
import statistics
from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from typing import Any

from ladderlab.snakes._analysis import analyze
from ladderlab.snakes._board import Board, Jump
from ladderlab.snakes._classroom.clutter import clutter
from ladderlab.snakes._rules import Rules
from ladderlab.snakes._simulation.simulate import simulate
from ladderlab.snakes._workshop.design import DesignError, design
from ladderlab.snakes._workshop.facts import facts
from ladderlab.snakes._workshop.generation import generate_many

Mix = tuple[int, int]
"""How many ladders and how many snakes."""

TOLERANCE = 0.05
"""The share by which a game's mean length may miss the length that was asked for."""

_LOOSE_TOLERANCE = 0.15
_MOST_REDRAWS = 1200
# Squares times redraws, so that a large board takes no longer than a small one.
_WORK = 50_000
# Above this much clutter for each jump, a second mix is tried too.
_TIDY_ENOUGH = 0.4
_CORRECTIONS = 4
_GAMES = 4000


class JumpSearch:
    """Finds jumps for a blank board that must keep room for so many lessons."""

    def __init__(self, blank: Board, rules: Rules, players: int, lessons: int, seed: int) -> None:
        self.blank, self.rules, self.players, self.lessons = blank, rules, players, lessons
        # Boards are designed for the nearest game whose exact length is quick to find.
        self._plain_rules = replace(
            rules, capture=False, split_dice=False, counters=1, play_on=False
        )
        self._seeds = (number % 2**64 for number in count(seed << 16))

    def run(self, mixes: Sequence[Mix], turns: float | None) -> Board:
        """A board with one of the mixes, whose games are near `turns` long or of a usual length."""
        if turns is None:
            return self._tidiest(mixes, self._usual_turns(mixes[0]), _LOOSE_TOLERANCE)
        boards = [self._tidiest(mixes, turns, TOLERANCE)]
        for _ in range(_CORRECTIONS if self.rules != self._plain_rules else 0):
            length = self.turns(boards[-1])
            if abs(length - turns) <= TOLERANCE * turns:
                break
            corrected = self._plain_turns(boards[-1]) * turns / length
            boards.append(self._tidiest(mixes[:3], max(corrected, 1), TOLERANCE / 2))
        return min(boards, key=lambda board: abs(self.turns(board) - turns))

    def turns(self, board: Board) -> float:
        """The mean length of the real game, in turns of all players."""
        if self.rules == self._plain_rules:
            return self._plain_turns(board)
        return simulate(board, self.rules, players=self.players, games=_GAMES, seed=1).turns.mean

    def free_squares(self, board: Board) -> list[int]:
        """Where counters do land and stay, but for the start and the goal."""
        landings = analyze(board, self._plain_rules).landings
        resting = facts(board, self.rules).resting_squares
        return [at for at in resting if 1 < at < board.size and landings[at] > 0]

    def _plain_turns(self, board: Board) -> float:
        return analyze(board, self._plain_rules, players=self.players).turns.mean

    def _usual_turns(self, mix: Mix) -> float:
        boards = generate_many(
            15, ladders=mix[0], snakes=mix[1], seed=0, threads=1, **self._shape()
        )
        return statistics.median(map(self._plain_turns, boards))

    def _tidiest(self, mixes: Sequence[Mix], turns: float, share: float) -> Board:
        found: list[Board] = []
        missed: list[Board] = []
        for mix in mixes:
            try:
                first = self._design(mix, (), turns, share, tries=400)
            except DesignError as error:
                missed += filter(None, [error.nearest])
                continue
            found.append(self._tidied(first, turns, share))
            if len(found) == 2 or self._clutter(found[0]) <= _TIDY_ENOUGH * sum(mix):
                break
        if found:
            return min(found, key=self._clutter)
        nearest = min(missed, key=lambda board: abs(self._plain_turns(board) - turns))
        return self._tidied(nearest, self._plain_turns(nearest), share)

    def _tidied(self, board: Board, turns: float, share: float) -> Board:
        """Draws one or two jumps again at a time, and keeps each change that is tidier."""
        mix = len(board.ladders), len(board.snakes)
        least = self._clutter(board) if self._has_room(board) else math.inf
        for attempt in range(min(_MOST_REDRAWS, _WORK // board.size)):
            keep = list(board.jumps)
            del keep[attempt % len(keep)]
            if attempt % 3 == 0:
                del keep[attempt // 3 % len(keep)]
            try:
                other = self._design(mix, keep, turns, share, tries=8)
            except DesignError:
                continue
            if (mess := self._clutter(other)) < least and self._has_room(other):
                board, least = other, mess
            if least == 0:
                break
        return board

    def _clutter(self, board: Board) -> float:
        return clutter(board, self.lessons)

    def _has_room(self, board: Board) -> bool:
        return len(self.free_squares(board)) >= self.lessons

    def _design(
        self, mix: Mix, keep: Sequence[Jump], turns: float, share: float, tries: int
    ) -> Board:
        return design(
            mean_turns=turns,
            tolerance=share * turns,
            players=self.players,
            ladders=mix[0],
            snakes=mix[1],
            keep=keep,
            seed=next(self._seeds),
            max_boards=tries,
            threads=1,
            **self._shape(),
        )

    def _shape(self) -> dict[str, Any]:
        columns = self.blank.columns
        return {
            "size": self.blank.size,
            "columns": columns,
            "rules": self._plain_rules,
            "min_length": max(2, columns // 2),
            "max_length": 4 * columns,
        }
