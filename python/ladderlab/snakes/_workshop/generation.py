"""Random boards with no fault."""

from __future__ import annotations

import operator
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, SupportsIndex, overload

from ladderlab._arguments import (
    Progress,
    Seed,
    check_int,
    flag,
    reporter,
    seed_number,
    thread_count,
)
from ladderlab._core import workshop as core
from ladderlab._core.snakes import MAX_SQUARES
from ladderlab._core.snakes import Board as CoreBoard
from ladderlab._errors import LadderlabError
from ladderlab.snakes._board import Board
from ladderlab.snakes._dicts import BoardsDict
from ladderlab.snakes._rules import Rules
from ladderlab.snakes._validation import board_and_rules

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


@dataclass(frozen=True, repr=False, eq=False)
class Boards(Sequence[Board]):
    """What `generate_many` made. Each `Board` is built when it is asked for."""

    _blank: Board
    _jumps: NDArray[np.uint32]
    """By board, jump and end."""
    seed: int
    """With the same keywords, it gives the same boards again."""
    rejected: Mapping[str, int]
    """For each kind of fault, how many draws were thrown away because of it."""

    def __post_init__(self) -> None:
        vars(self).update(rejected=MappingProxyType(dict(self.rejected)))

    def __len__(self) -> int:
        """How many boards there are."""
        return len(self._jumps)

    @overload
    def __getitem__(self, index: SupportsIndex) -> Board: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Board, ...]: ...
    def __getitem__(self, index: SupportsIndex | slice) -> Board | tuple[Board, ...]:
        """One board, or for a slice a tuple of them."""
        if isinstance(index, slice):
            return tuple(self[number] for number in range(len(self))[index])
        if not -len(self) <= operator.index(index) < len(self):
            raise IndexError(f"there is no such board among {len(self):,}")
        starts, ends = self._jumps[operator.index(index)].T.tolist()
        jumps = list(zip(starts, ends, strict=True))
        return Board._wrap(CoreBoard(self._blank.size, self._blank.columns, jumps))

    def to_dict(self) -> BoardsDict:
        """The seed, the rejections and every board, as plain data."""
        return {
            "seed": self.seed,
            "rejected": dict(self.rejected),
            "boards": [board.to_dict() for board in self],
        }

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Boards):
            return NotImplemented
        return (
            (self._blank, self.seed, self.rejected) == (other._blank, other.seed, other.rejected)
            and self._jumps.shape == other._jumps.shape
            and bool((self._jumps == other._jumps).all())
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return Boards, (self._blank, self._jumps, self.seed, dict(self.rejected))

    def __repr__(self) -> str:
        return f"Boards({len(self):,} of size {self._blank.size}, seed={self.seed})"


def generate(
    size: int = 100,
    *,
    ladders: int = 6,
    snakes: int = 6,
    rules: Rules | None = None,
    columns: int | None = None,
    min_length: int = 1,
    max_length: int | None = None,
    same_row: bool = False,
    seed: Seed = None,
    progress: Progress | None = None,
) -> Board:
    """A random board with no fault of any kind under `rules`, and no two jumps that end together.

    A jump's length is the difference between its squares. None stays inside one row, unless
    `same_row` allows it. The board is the first that `generate_many` makes from the same seed.

    Jumps are drawn one at a time, evenly among those that the bounds permit, and one that would
    cause a fault is thrown away. Where the dice cannot finish from a square, as two dice cannot
    from 99, a jump is drawn to leave it. A request that cannot be met is refused with the reason,
    and one that only just fits may be given up after a fixed amount of work.

    >>> board = generate(40, ladders=3, snakes=2, max_length=12, seed=1)
    >>> len(board.ladders), len(board.snakes)
    (3, 2)
    """
    return generate_many(
        1,
        size=size,
        ladders=ladders,
        snakes=snakes,
        rules=rules,
        columns=columns,
        min_length=min_length,
        max_length=max_length,
        same_row=same_row,
        seed=seed,
        progress=progress,
    )[0]


def generate_many(
    count: int,
    *,
    size: int = 100,
    ladders: int = 6,
    snakes: int = 6,
    rules: Rules | None = None,
    columns: int | None = None,
    min_length: int = 1,
    max_length: int | None = None,
    same_row: bool = False,
    seed: Seed = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Boards:
    """A sequence of boards as `generate` makes them, with the count of draws thrown away.

    Board number `i` depends neither on `count` nor on `threads`.

    >>> boards = generate_many(1000, seed=1)
    >>> len(boards), boards.rejected["chain"] > boards.rejected["cycle"]
    (1000, True)
    """
    count = check_int("count", count, limit=core.MAX_BOARDS)
    blank, rules = board_and_rules(Board(size=size, columns=columns), rules)
    request = checked_request(blank, rules, ladders, snakes, min_length, max_length, same_row)
    report, number = reporter(progress, count), seed_number(seed)
    ends, rejected = core.generate_many(request, number, count, thread_count(threads), report)
    if report:
        report(count)
    each = operator.index(ladders) + operator.index(snakes)
    return Boards(blank, ends.reshape(count, each, 2), number, dict(rejected))


def checked_request(
    base: Board,
    rules: Rules,
    ladders: object,
    snakes: object,
    min_length: object,
    max_length: object,
    same_row: object,
) -> core.Request:
    """`base` gives the size, the columns and any jumps to keep."""
    longest = base.size - 1
    least = check_int(f"on {base.size} squares, min_length", min_length, 1, longest)
    most = longest if max_length is None else min(check_int("max_length", max_length, 1), longest)
    if most < least:
        raise LadderlabError(f"max_length is {most}, which is less than min_length, {least}")
    return core.Request(
        base._core,
        rules._core,
        check_int("ladders", ladders, limit=MAX_SQUARES),
        check_int("snakes", snakes, limit=MAX_SQUARES),
        (least, most),
        flag("same_row", same_row),
    )
