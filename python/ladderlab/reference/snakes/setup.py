"""Boards, rules, and the move of one counter, in the numbers printed on the board."""

from __future__ import annotations

import itertools
import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple


@dataclass(frozen=True)
class Board:
    """`size` squares, their `jumps` as (from, to), and the kinds of their `specials`, by square."""

    jumps: Sequence[tuple[int, int]] = ()
    size: int = 100
    specials: Mapping[int, str] = field(default_factory=dict, hash=False)


@dataclass(frozen=True, kw_only=True)
class Rules:
    """The options of `ladderlab.snakes.Rules`, with the same meanings, but unchecked.

    They are `start`, `finish`, `extra_turn`, `last_chance`, `backward`, `inverted`, `counters`,
    `split_dice`, `capture`, `chains`, `dice`, `faces`, `weights`, `enter_on`, `three_sixes` and
    `play_on`.
    """

    start: int | None = None
    finish: str = "exact"
    extra_turn: bool = True
    last_chance: bool = False
    backward: bool = False
    inverted: bool = False
    counters: int = 1
    split_dice: bool = False
    capture: bool = False
    chains: str = "follow"
    dice: int = 1
    faces: int = 6
    weights: Sequence[float] | None = None
    enter_on: Sequence[int] = ()
    three_sixes: str | None = None
    play_on: bool = False


class Counter(NamedTuple):
    square: int
    waiting: bool = False
    """It moves only on an `enter_on` roll."""


class Throw(NamedTuple):
    total: int
    lucky: bool
    """A top face, or summed dice all alike."""


class Move(NamedTuple):
    walk: list[int]
    """The squares stepped on, the last being the landing."""
    jumps: list[tuple[int, int]]
    rest: int


class Track:
    """A board as the rules make a counter travel it."""

    def __init__(self, board: Board, rules: Rules) -> None:
        self.size, self.rules = board.size, rules
        self.direction = -1 if rules.backward else 1
        self.first, self.goal = (board.size, 1) if rules.backward else (1, board.size)
        turned = [(to, at) if rules.inverted else (at, to) for at, to in board.jumps]
        self.jumps = sorted(turned, key=lambda jump: [self.progress(end) for end in jump])
        self.jump_from = {at: to for at, to in reversed(self.jumps) if at != self.goal}
        off_board = self.first in self.jump_from if rules.start is None else rules.start == 0
        self.start = Counter(self.first - self.direction * off_board, bool(rules.enter_on))
        drawn = board.specials
        self.ignored_specials = drawn.keys() & {self.goal, *self.jump_from}
        self.specials = {at: drawn[at] for at in drawn.keys() - self.ignored_specials}

    def progress(self, square: int) -> int:
        return (square - self.first) * self.direction + 1

    def is_home(self, counter: Counter) -> bool:
        return self.progress(counter.square) >= self.size

    def weights(self) -> list[int]:
        """The faces' weights as the smallest whole numbers in proportion."""
        given = self.rules.weights or [1] * self.rules.faces
        ratios = [Fraction(weight).limit_denominator(10**6) for weight in given]
        total = sum(ratios)
        shares = [ratio / total for ratio in ratios]
        scale = math.lcm(*(share.denominator for share in shares))
        return [int(share * scale) for share in shares]

    def read(self, faces: Sequence[int]) -> Throw:
        lucky = faces[0] == self.rules.faces if len(faces) == 1 else len(set(faces)) == 1
        return Throw(sum(faces), lucky)

    def throws(self) -> dict[Throw, Fraction]:
        """Every throw that can come up, with its probability."""
        weights = self.weights()
        die = {face: Fraction(w, sum(weights)) for face, w in enumerate(weights, 1) if w}
        chances: dict[Throw, Fraction] = defaultdict(Fraction)
        for faces in itertools.product(die, repeat=self.rules.dice):
            chances[self.read(faces)] += math.prod(die[face] for face in faces)
        return dict(sorted(chances.items()))

    def jumps_taken(self, square: int) -> list[tuple[int, int]] | None:
        """The jumps that landing here sets off, or `None` if they never end."""
        taken: list[tuple[int, int]] = []
        while square in self.jump_from and (self.rules.chains == "follow" or not taken):
            if len(taken) > len(self.jump_from):
                return None
            taken.append((square, self.jump_from[square]))
            square = self.jump_from[square]
        return taken

    def advance(self, counter: Counter, roll: int) -> Move | None:
        """What a roll does to an unfinished counter, or `None` if it is wasted."""
        if counter.waiting and roll not in self.rules.enter_on:
            return None
        to_goal = self.size - self.progress(counter.square)
        walk = [counter.square + self.direction * n for n in range(1, min(roll, to_goal) + 1)]
        spare = roll - len(walk)
        if spare and self.rules.finish == "overshoot":
            return Move(walk, [], self.goal + self.direction * spare * self.rules.last_chance)
        if spare and (self.rules.finish == "exact" or spare >= self.size):
            return None
        walk += [self.goal - self.direction * n for n in range(1, spare + 1)]
        jumps = self.jumps_taken(walk[-1])
        if jumps is None:
            return None
        return Move(walk, jumps, jumps[-1][1] if jumps else walk[-1])
