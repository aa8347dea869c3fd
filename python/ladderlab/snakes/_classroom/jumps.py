"""Jumps for a lesson board. `design` proposes them, and the tidiest are kept."""

from __future__ import annotations

import functools
import math
import statistics
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import count
from typing import Any, NamedTuple

from ladderlab._arguments import Progress
from ladderlab.snakes._analysis import analyze
from ladderlab.snakes._board import Board, Jump
from ladderlab.snakes._classroom.clutter import clutter
from ladderlab.snakes._rules import Rules
from ladderlab.snakes._simulation.simulate import simulate
from ladderlab.snakes._validation import heartbeat
from ladderlab.snakes._workshop.design import DesignError, design
from ladderlab.snakes._workshop.facts import facts
from ladderlab.snakes._workshop.generation import generate_many

Mix = tuple[int, int]
"""How many ladders and how many snakes."""

TOLERANCE = 0.05
"""The relative error allowed in a game's mean length."""

_LOOSE_TOLERANCE = 0.15
_MOST_REDRAWS = 1200
# A budget for squares × redraws, so that a larger board gets fewer redraws.
_WORK = 50_000
# A budget for squares × turns × boards measured, so that a longer game is measured less often.
_MEASURING_WORK = 3_000_000
# Simulating one board costs about as much as analysing one of this many squares.
_SIMULATION_COST = 1000
# Above this much clutter for each jump, a second mix is tried too.
_TIDY_ENOUGH = 0.4
_CORRECTIONS = 8
_MOST_TRIES = 400
_GAMES = 4000


class _Target(NamedTuple):
    """A game length in turns, the relative error allowed, and how a board's length is found."""

    turns: float
    tolerance: float
    measure: Callable[[Board], float]

    def error(self, board: Board) -> float:
        return abs(self.measure(board) / self.turns - 1)


class JumpSearch:
    """Finds jumps for a blank board, leaving `lessons` squares that a counter can rest on.

    Boards are designed by the length of a lone counter's game, which is quick to find. Only the
    promising ones are measured in the real game.
    """

    def __init__(
        self,
        blank: Board,
        rules: Rules,
        players: int,
        lessons: int,
        seed: int,
        progress: Progress | None,
    ) -> None:
        self._heartbeat = heartbeat(progress) or (lambda _: None)
        self.blank, self.rules, self.players, self.lessons = blank, rules, players, lessons
        self._plain_rules = replace(
            rules,
            capture=False,
            swap=False,
            split_dice=False,
            counters=1,
            play_on=False,
        )
        self._seeds = (number % 2**64 for number in count(seed << 16))
        self.turns = functools.cache(self._real_turns)

    def run(self, mixes: Sequence[Mix], turns: float | None) -> Board:
        """A board with one of the mixes, whose games are near `turns` long or of a usual length."""
        target = (
            _Target(self._usual_turns(mixes[0]), _LOOSE_TOLERANCE, self._lone_turns)
            if turns is None
            else _Target(turns, TOLERANCE, self.turns)
        )
        found: list[Board] = []
        missed: list[Board] = []
        for mix in mixes:
            board = self._nearest(mix, target)
            if target.error(board) <= target.tolerance:
                board = self._tidied(board, target)
            if target.error(board) > target.tolerance or not self._has_room(board):
                missed.append(board)
                continue
            found.append(board)
            if len(found) == 2 or self._clutter(found[0]) <= _TIDY_ENOUGH * sum(mix):
                break
        if found:
            return min(found, key=self._clutter)
        # The nearest board may leave too few squares in reach: widen the tolerance until it fits.
        board = min(missed, key=target.error)
        for tolerance in target.tolerance, 3 * target.tolerance, 9 * target.tolerance:
            board = self._tidied(board, _Target(target.measure(board), tolerance, target.measure))
            if self._has_room(board):
                break
        return board

    def free_squares(self, board: Board) -> list[int]:
        """Where counters do land and stay, but for the start and the goal."""
        landings = analyze(board, self._plain_rules).landings
        resting = facts(board, self.rules).resting_squares
        return [at for at in resting if 1 < at < board.size and landings[at] > 0]

    def _report(self, done: int, total: int) -> None:
        """Only lets the caller cancel: the length of the whole search is unknown."""
        self._heartbeat(0)

    def _real_turns(self, board: Board) -> float:
        """The mean length of the real game, in turns of all players."""
        game: dict[str, Any] = {"players": self.players, "progress": self._report}
        if self.rules == self._plain_rules:
            return analyze(board, self.rules, **game).turns.mean
        return simulate(board, self.rules, games=_GAMES, seed=1, **game).turns.mean

    def _lone_turns(self, board: Board) -> float:
        return analyze(board, self._plain_rules).turns.mean

    def _usual_turns(self, mix: Mix) -> float:
        boards = generate_many(
            15, ladders=mix[0], snakes=mix[1], seed=0, threads=1, **self._shape()
        )
        return statistics.median(map(self._lone_turns, boards))

    def _nearest(self, mix: Mix, target: _Target) -> Board:
        """Designs for a lone counter, and rescales that aim by the real game's error."""
        boards: list[Board] = []
        aim = target.turns / (1 if target.measure == self._lone_turns else self.players)
        for _ in range(_CORRECTIONS):
            boards.append(board := self._design(mix, (), aim, target.tolerance / 2, _MOST_TRIES))
            lone, length = self._lone_turns(board), target.measure(board)
            is_at_limit = abs(lone / aim - 1) > target.tolerance / 2
            is_out_of_reach = is_at_limit and (lone < aim) == (length < target.turns)
            if is_out_of_reach or target.error(board) <= target.tolerance:
                break
            aim = lone * target.turns / length
        best = min(boards, key=target.error)
        can_afford = _MOST_TRIES * best.size * target.measure(best) <= _MEASURING_WORK
        if target.error(best) > target.tolerance and can_afford:
            # The longest or shortest board for one player may not be so for several.
            turns = analyze(best, self._plain_rules, players=self.players).turns.mean
            aim = turns * target.turns / target.measure(best)
            boards.append(self._design(mix, (), aim, target.tolerance, _MOST_TRIES, self.players))
        return min(boards, key=target.error)

    def _tidied(self, board: Board, target: _Target) -> Board:
        """Hill climbing: redraws one or two jumps, and keeps the change if clutter falls."""
        mix = len(board.ladders), len(board.snakes)
        least = self._clutter(board) if self._has_room(board) else math.inf
        squares = board.size if self.rules == self._plain_rules else _SIMULATION_COST
        is_cheap = target.measure == self._lone_turns
        measures_left = math.inf if is_cheap else _MEASURING_WORK / (squares * target.turns)
        aim = self._lone_turns(board) * target.turns / target.measure(board)
        for attempt in range(min(_MOST_REDRAWS, _WORK // board.size)):
            keep = list(board.jumps)
            del keep[attempt % len(keep)]
            if attempt % 3 == 0:
                del keep[attempt // 3 % len(keep)]
            other = self._design(mix, keep, aim, target.tolerance, tries=8)
            if (score := self._clutter(other)) < least and self._is_near(
                other, aim, target.tolerance
            ):
                measures_left -= 1
                if target.error(other) <= target.tolerance:
                    board, least = other, score
                    aim = self._lone_turns(board) * target.turns / target.measure(board)
            if least == 0 or (measures_left <= 0 and least < math.inf):
                break
        return board

    def _clutter(self, board: Board) -> float:
        return clutter(board, self.lessons)

    def _is_near(self, board: Board, aim: float, tolerance: float) -> bool:
        """Whether it has room, and a lone counter's game is near enough to measure the real one."""
        return abs(self._lone_turns(board) / aim - 1) <= tolerance and self._has_room(board)

    def _has_room(self, board: Board) -> bool:
        return len(self.free_squares(board)) >= self.lessons

    def _design(
        self,
        mix: Mix,
        keep: Sequence[Jump],
        turns: float,
        tolerance: float,
        tries: int,
        players: int = 1,
    ) -> Board:
        """A board whose games are near that length, or else the nearest that was found."""
        try:
            return design(
                mean_turns=max(turns, 1),
                tolerance=tolerance * turns,
                players=players,
                ladders=mix[0],
                snakes=mix[1],
                keep=keep,
                seed=next(self._seeds),
                max_boards=tries,
                threads=1,
                progress=self._report,
                **self._shape(),
            )
        except DesignError as error:
            if error.nearest is None:
                raise
            return error.nearest

    def _shape(self) -> dict[str, Any]:
        columns = self.blank.columns
        return {
            "size": self.blank.size,
            "columns": columns,
            "rules": self._plain_rules,
            "min_length": max(2, columns // 2),
            "max_length": 4 * columns,
        }
