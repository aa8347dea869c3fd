"""A teacher's list, checked and sorted by kind."""

from __future__ import annotations

import os
import random
import sys
from collections.abc import Iterable, Mapping, Sequence
from numbers import Real
from typing import NamedTuple, TypeAlias

from ladderlab._arguments import check_int, in_order, one_of, short_repr, text, wrong_type
from ladderlab._errors import LadderlabError, LimitError

LessonItems: TypeAlias = (
    Iterable[str | Sequence[str | float | Sequence[str | float] | None]]
    | Mapping[str, str | float | None]
    | str
    | os.PathLike[str]
)
"""Words, rows of cells, questions with their answers, or the path of a file of them."""
Pair: TypeAlias = tuple[str, str]

MAX_ITEMS = 300
_MAX_TO_TAKE_FROM = 200_000


class Question(NamedTuple):
    text: str
    answer: str
    options: tuple[str, ...] = ()


class LessonList(NamedTuple):
    on_squares: list[str | Question]
    """Words and questions."""
    ladders: list[Pair]
    """Causes and effects."""
    snakes: list[Pair]


def lesson_list(
    items: LessonItems, encoding: str | None, take: int | None, seed: int
) -> LessonList:
    if hasattr(items, "columns"):  # Iterating over a DataFrame gives its headings.
        raise wrong_type("items", "a table's rows, as from table.values.tolist()", type(items))
    given: object = items.items() if isinstance(items, Mapping) else items
    if isinstance(items, str | os.PathLike):
        from ladderlab._io.lesson_lists import read_items

        given = read_items(items, encoding)
    elif encoding is not None:
        raise LadderlabError("encoding is for a file, but items is not a path: leave it out")
    found = LessonList([], [], [])
    for item in _taken(in_order("items", given, _MAX_TO_TAKE_FROM), take, seed):
        if isinstance(item, str | Real) or _is_blank(item):
            found.on_squares.append(_cell_text(item))
        elif not isinstance(item, tuple | list) or len(item) not in (1, 2, 3):
            expected = "a word, (question, answer), or (cause, effect, 'ladder' or 'snake')"
            raise wrong_type("each of items", expected, item)
        elif len(item) == 1:
            found.on_squares.append(_cell_text(item[0]))
        elif len(item) == 2 or isinstance(item[2], tuple | list):
            answer = _cell_text(item[1], may_be_blank=True)
            options = tuple(_cell_text(option) for listed in item[2:] for option in listed)
            found.on_squares.append(Question(_cell_text(item[0]), answer, options))
        else:
            kind = one_of("the third part of an item", item[2], ("ladder", "snake"))
            jumps = found.ladders if kind == "ladder" else found.snakes
            jumps.append((_cell_text(item[0]), _cell_text(item[1])))
    if not any(found):
        raise LadderlabError("items is empty: a board needs at least one word or question")
    return found


def _taken(rows: list[object], take: int | None, seed: int) -> list[object]:
    """`take` of a table's filled rows, drawn at random and kept in their order."""
    filled = [
        row
        for row in rows
        if not (isinstance(row, tuple | list) and row and all(map(_is_blank, row)))
    ]
    if take is None or not filled:
        if len(filled) > MAX_ITEMS:
            raise LimitError(
                f"the list has {len(filled):,} items, over the limit of {MAX_ITEMS}:"
                " draw some of them with take=30 (--take 30)"
            )
        return filled
    count = check_int("for this list, take", take, 1, min(len(filled), MAX_ITEMS))
    return [filled[at] for at in sorted(random.Random(seed).sample(range(len(filled)), count))]


def _cell_text(value: object, *, may_be_blank: bool = False) -> str:
    if _is_blank(value):
        if not may_be_blank:
            raise LadderlabError(f"items has a blank entry, {short_repr(value)}: leave it out")
        return ""
    if isinstance(value, Real) and not isinstance(value, bool):
        # One blank cell turns a data frame's whole column into floats, and 56 into 56.0.
        return f"{value:.15g}" if isinstance(value, float) else str(value).removesuffix(".0")
    return text("each part of items", value).strip()


def _is_blank(value: object) -> bool:
    """Whether it is spaces, or an empty cell of a table: None, NaN, `pandas.NA` or NaT."""
    if isinstance(value, str):
        return not value.strip()
    if pandas := sys.modules.get("pandas"):
        return pandas.isna(value) is True
    return value is None or (isinstance(value, Real) and value != value)
