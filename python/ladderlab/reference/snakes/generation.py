"""Random boards with no fault, drawn from the same streams as the Rust."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterator
from functools import partial

from ladderlab.reference.generator import Xoshiro
from ladderlab.reference.snakes.setup import Board, Rules, Track
from ladderlab.reference.snakes.validation import KINDS, validate

Jump = tuple[int, int]


class Generator:
    """Makes the boards of one request. It never returns from a request that cannot be met.

    >>> board = Generator(Rules(), size=40, columns=8, ladders=2, snakes=1).board(seed=1)
    >>> len(board.jumps), validate(board, Rules())
    (3, [])
    """

    def __init__(
        self,
        rules: Rules,
        *,
        size: int = 100,
        columns: int = 10,
        ladders: int = 6,
        snakes: int = 6,
        min_length: int = 1,
        max_length: int | None = None,
        same_row: bool = False,
    ) -> None:
        self.rules, self.size, self.longest = rules, size, max_length or size
        self.wanted = {"ladder": ladders, "snake": snakes}
        self.track = Track(Board(size=size), rules)
        self.rolls = [throw.total for throw in self.track.throws()]
        self.spans = [
            (low, high)
            for low, high in itertools.combinations(range(1, size + 1), 2)
            if min_length <= high - low <= self.longest
            and (same_row or (low - 1) // columns != (high - 1) // columns)
        ]
        self.rejected = dict.fromkeys(KINDS, 0)
        """How many draws have been thrown away for each fault."""

    def board(self, seed: int, number: int = 0) -> Board:
        random = Xoshiro(seed, b"generate", number)
        while True:
            jumps: list[Jump] = []
            if all(self._add_one(jumps, draw) for draw in self._draws(jumps, random)):
                board = Board(sorted(jumps), self.size)
                if not validate(board, self.rules):
                    return board
                self.rejected["dead_squares"] += 1

    def _draws(self, jumps: list[Jump], random: Xoshiro) -> Iterator[Callable[[], Jump]]:
        """For each jump that is still to be added, the way to draw it."""

        def leaving(square: int) -> Jump:
            ends = range(max(1, square - self.longest), min(self.size, square + self.longest) + 1)
            return self._turned((square, ends[random.below(len(ends))]))

        def anywhere(kind: str) -> Jump:
            low, high = self.spans[random.below(len(self.spans))]
            return (low, high) if kind == "ladder" else (high, low)

        yield from (partial(leaving, square) for square in self.track.stranded_squares())
        while left := self._lacking(jumps, "ladder") + self._lacking(jumps, "snake"):
            is_ladder = random.below(left) < self._lacking(jumps, "ladder")
            yield partial(anywhere, "ladder" if is_ladder else "snake")

    def _add_one(self, jumps: list[Jump], draw: Callable[[], Jump]) -> bool:
        """Adds the first jump drawn that fits, unless too many in a row do not."""
        for _ in range(min(self.size**2, 100_000)):
            jump = draw()
            if (min(jump), max(jump)) not in self.spans or not self._lacking(jumps, _kind(jump)):
                continue
            objection = self._objection(dict(map(self._turned, jumps)), *self._turned(jump))
            if objection is None:
                jumps.append(jump)
                return True
            if objection in KINDS:
                self.rejected[objection] += 1
        return False

    def _objection(self, leads_to: dict[int, int], start: int, end: int) -> str | None:
        jumps = (leads_to | {start: end}).items()
        setbacks = {at for at, to in jumps if (to - at) * self.track.direction < 0}
        widest = self.rolls[-1]
        walls = (range(first, first + widest) for first in range(start - widest + 1, start + 1))
        objections = {
            "jump_on_goal": start == self.track.goal,
            "jump_on_start": start == self.track.first,
            "duplicate_start": start in leads_to,
            "cycle": leads_to.get(end) == start,
            "chain": end in leads_to or start in leads_to.values(),
            "shared_end": end in leads_to.values(),
            "dead_squares": any(setbacks.issuperset(wall) for wall in walls),
        }
        return next((name for name, applies in objections.items() if applies), None)

    def _lacking(self, jumps: list[Jump], kind: str) -> int:
        return self.wanted[kind] - sum(_kind(jump) == kind for jump in jumps)

    def _turned(self, jump: Jump) -> Jump:
        return (jump[1], jump[0]) if self.rules.inverted else jump


def _kind(jump: Jump) -> str:
    return "ladder" if jump[1] > jump[0] else "snake"
