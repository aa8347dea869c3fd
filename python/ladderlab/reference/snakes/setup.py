"""Boards, rules, and the move of one counter, in the numbers printed on the board."""

from __future__ import annotations

import itertools
import math
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

from ladderlab.reference.snakes.moves import Answer, Roll, Table, as_options, questions


@dataclass(frozen=True)
class Board:
    """`size` squares, their `jumps` as (from, to), and the kinds of their `specials`, by square."""

    jumps: Sequence[tuple[int, int]] = ()
    size: int = 100
    specials: Mapping[int, str] = field(default_factory=dict, hash=False)


@dataclass(frozen=True, kw_only=True)
class Rules:
    """The options of `ladderlab.snakes.Rules`, with the same meanings, but unchecked.

    They are `start`, `goal`, `finish`, `extra_turn`, `last_chance`, `backward`, `inverted`,
    `counters`, `split_dice`, `capture`, `swap`, `chains`, `dice`, `faces`, `weights`, `enter_on`,
    `three_sixes`, `play_on` and `moves`.
    """

    start: int | None = None
    goal: int | None = None
    finish: str = "exact"
    extra_turn: bool = True
    last_chance: bool = False
    backward: bool = False
    inverted: bool = False
    counters: int = 1
    split_dice: bool = False
    capture: bool = False
    swap: bool = False
    chains: str = "follow"
    dice: int = 1
    faces: int = 6
    weights: Sequence[float] | None = None
    enter_on: Sequence[int] = ()
    three_sixes: str | None = None
    play_on: bool = False
    moves: Any = None

    def with_moves(
        self, function: Callable[[Any], Any], board: Board, *, memory: int | Sequence[int] = 0
    ) -> Rules:
        """These rules, with the answers of a house rule on this board."""
        track, answers = Track(board, replace(self, moves=None)), []
        memories = list(dict.fromkeys([memory] if isinstance(memory, int) else memory))
        for held, square, dice in questions(memories, track.squares, track.faces(), self.dice):
            roll = Roll(square, dice, sum(dice), held, partial(track.landing, square))
            answers.append(as_options(None if square == track.goal else function(roll)))
            for option in answers[-1]:
                if option.memory is not None and option.memory not in memories:
                    memories.append(option.memory)
        return replace(self, moves=Table(memory, tuple(memories), tuple(answers)))


class Counter(NamedTuple):
    square: int
    waiting: bool = False
    """It moves only on an `enter_on` roll."""
    memory: int = 0


class Throw(NamedTuple):
    total: int
    lucky: bool
    """A top face, or summed dice all alike."""
    faces: tuple[int, ...] = ()
    """Ascending. Only a table of moves looks at them."""


class Move(NamedTuple):
    walk: list[int]
    """The squares stepped on, the last being the landing."""
    jumps: list[tuple[int, int]]
    rest: int
    is_usual: bool = True
    """Otherwise a house rule put the counter straight on its landing."""


class Ruling(NamedTuple):
    """One way to play a throw."""

    move: Move | None
    to: Counter
    then: str | None
    """`"roll_again"`, `"end_turn"`, `"miss_turn"`, or `None` to go by the throw."""


class Track:
    """A board as the rules make a counter travel it."""

    def __init__(self, board: Board, rules: Rules) -> None:
        self.size, self.rules = board.size, rules
        self.direction = -1 if rules.backward else 1
        self.first, self.goal = (board.size, 1) if rules.backward else (1, rules.goal or board.size)
        turned = [(to, at) if rules.inverted else (at, to) for at, to in board.jumps]
        self.jumps = sorted(
            turned, key=lambda jump: [(at == self.goal, at * self.direction) for at in jump]
        )
        self.jump_from = {at: to for at, to in reversed(self.jumps) if at != self.goal}
        off_board = self.first in self.jump_from if rules.start is None else rules.start == 0
        self.squares = range(rules.backward, rules.backward + board.size + 1)
        table = rules.moves or Table(0, (0,), ())
        self.memories = table.memories
        self.opening = [table.memory] if isinstance(table.memory, int) else table.memory
        asked = questions(table.memories, self.squares, self.faces(), rules.dice)
        self.answers = dict(zip(asked, table.answers, strict=True)) if rules.moves else {}
        square = self.first - self.direction * off_board
        self.start = Counter(square, bool(rules.enter_on), self.opening[0])
        drawn = board.specials
        self.ignored_specials = drawn.keys() & {self.goal, *self.jump_from}
        self.specials = {at: drawn[at] for at in drawn.keys() - self.ignored_specials}

    def progress(self, square: int) -> int:
        if self.rules.goal:
            return self.goal - abs(square - self.goal)
        return (square - self.first) * self.direction + 1

    def is_home(self, counter: Counter) -> bool:
        return self.progress(counter.square) >= self.progress(self.goal)

    def put(self, counter: Counter, square: int) -> Counter:
        """It keeps its memory, and on the start has yet to enter."""
        return Counter(square, square == self.start.square and self.start.waiting, counter.memory)

    def refuge(self, mover: Counter) -> int:
        """Where a counter goes that is hit by one which stood here."""
        return mover.square if self.rules.swap else self.start.square

    def stranded_squares(self) -> list[int]:
        """Those too near the end for the lowest roll, which only a jump can leave."""
        rules, last = self.rules, self.first + self.direction * (self.size - 1)
        if rules.finish != "exact" or rules.three_sixes == "restart" or rules.moves:
            return []
        gaps = range(min(rules.dice * self.faces()[0], self.size))
        return [at for gap in gaps if (at := last - gap * self.direction) != self.goal]

    def has_choices(self) -> bool:
        has_options = any(len(options) > 1 for options in self.answers.values())
        return has_options or self.rules.counters > 1 or self.rules.split_dice

    def faces(self) -> list[int]:
        """Those that can come up."""
        weights = self.rules.weights or [1] * self.rules.faces
        return [face for face, weight in enumerate(weights, 1) if weight]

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
        return Throw(sum(faces), lucky, tuple(sorted(faces)) if self.answers else ())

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

    def rulings(self, counter: Counter, throw: Throw) -> list[Ruling]:
        """The ways in which an unfinished counter can play a throw."""
        usual = self.advance(counter, throw.total)
        if not self.answers or (counter.waiting and throw.total not in self.rules.enter_on):
            return [self._ruling(counter, usual, Answer(None))]
        answers = self.answers[counter.memory, counter.square, throw.faces]
        return [self._ruling(counter, self.move_of(answer, usual), answer) for answer in answers]

    def move_of(self, answer: Answer, usual: Move | None = None) -> Move | None:
        if answer.square is None:
            return None
        jumps = self.jumps_taken(answer.square) if answer.jump else []
        if jumps is None:
            return None
        walk = usual.walk if usual and usual.walk[-1] == answer.square else []
        return Move(
            walk or [answer.square], jumps, jumps[-1][1] if jumps else answer.square, bool(walk)
        )

    def _ruling(self, counter: Counter, move: Move | None, answer: Answer) -> Ruling:
        memory = counter.memory if answer.memory is None else answer.memory
        to = (Counter(move.rest) if move else counter)._replace(memory=memory)
        special = self.specials.get(move.rest) if move else None
        granted = {True: "roll_again", False: "end_turn", None: None}[answer.again]
        then = "miss_turn" if answer.miss_turn else special or granted
        return Ruling(move, to, None if self.is_home(to) else then)

    def advance(self, counter: Counter, roll: int) -> Move | None:
        """What the standard rule does to an unfinished counter, or `None` if the roll is wasted."""
        if counter.waiting and roll not in self.rules.enter_on:
            return None
        walk = self._walk(counter.square, roll)
        if walk and len(walk) < roll and self.rules.last_chance:
            return Move(walk, [], counter.square + self.direction * roll)
        jumps = self.jumps_taken(walk[-1]) if walk else None
        return None if jumps is None else Move(walk, jumps, jumps[-1][1] if jumps else walk[-1])

    def landing(self, square: int, steps: int) -> int | None:
        if steps >= 0:
            return walk[-1] if (walk := self._walk(square, steps)) else None
        behind = max((square - self.start.square) * self.direction, 0)
        return square - self.direction * min(-steps, behind)

    def _walk(self, square: int, steps: int) -> list[int]:
        """Empty if the steps are wasted."""
        to_end = self.size - 1 - (square - self.first) * self.direction
        walk = [square + self.direction * n for n in range(1, min(steps, to_end) + 1)]
        spare = 0 if self.rules.finish == "overshoot" else steps - len(walk)
        if spare and (self.rules.finish == "exact" or spare >= self.size):
            return []
        return walk + [self.goal - self.direction * n for n in range(1, spare + 1)]
