"""A house rule's table: asking a function about every roll, and looking its answers up."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

Question = tuple[int, int, tuple[int, ...]]
"""A memory, a square and the faces thrown."""


class Roll(NamedTuple):
    square: int
    dice: tuple[int, ...]
    total: int
    memory: int
    landing: Callable[[int], int | None]


class Answer(NamedTuple):
    square: int | None
    jump: bool = True
    memory: int | None = None
    again: bool | None = None
    miss_turn: bool = False


class Table(NamedTuple):
    """The attributes of `snakes.MoveTable` that bear on play."""

    memory: int | Sequence[int]
    memories: Sequence[int]
    answers: Sequence[Sequence[Answer]]


def questions(
    memories: Sequence[int], squares: range, faces: Sequence[int], dice: int
) -> Iterator[Question]:
    """In the order of a table's answers. `memories` may grow meanwhile."""
    throws = list(itertools.combinations_with_replacement(faces, dice))
    return ((memory, at, thrown) for memory in memories for at in squares for thrown in throws)


def as_options(answer: Any) -> tuple[Answer, ...]:
    is_list = isinstance(answer, list | tuple) and not hasattr(answer, "square")
    options = answer if is_list else [answer]
    return tuple(Answer(*it) if hasattr(it, "square") else Answer(it) for it in options)
