"""A teacher's list, checked and sorted by kind."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from numbers import Real
from typing import NamedTuple, TypeAlias

from ladderlab._arguments import in_order, one_of, short_repr, text, wrong_type
from ladderlab._errors import LadderlabError

Item: TypeAlias = str | Sequence[str | float]
Items: TypeAlias = "Iterable[Item] | Mapping[str, str | float] | str | os.PathLike[str]"
Pair: TypeAlias = tuple[str, str]

MAX_ITEMS = 300


class LessonList(NamedTuple):
    on_squares: list[str | Pair]
    """Words, and questions with their answers."""
    ladders: list[Pair]
    """Causes and effects."""
    snakes: list[Pair]


def lesson_list(items: Items, encoding: str | None) -> LessonList:
    if hasattr(items, "columns"):  # Iterating over a DataFrame gives its headings.
        raise wrong_type("items", "a table's rows, as from table.values.tolist()", type(items))
    given: object = items.items() if isinstance(items, Mapping) else items
    if isinstance(items, str | os.PathLike):
        from ladderlab._io.lesson_lists import read_items

        given = read_items(items, encoding)
    elif encoding is not None:
        raise LadderlabError("encoding is for a file, but items is not a path: leave it out")
    found = LessonList([], [], [])
    for item in in_order("items", given, MAX_ITEMS):
        if isinstance(item, str | Real):
            found.on_squares.append(_said(item))
        elif not isinstance(item, tuple | list) or len(item) not in (2, 3):
            expected = "a word, (question, answer), or (cause, effect, 'ladder' or 'snake')"
            raise wrong_type("each of items", expected, item)
        elif len(item) == 2:
            found.on_squares.append((_said(item[0]), _said(item[1], may_be_blank=True)))
        else:
            kind = one_of("the third part of an item", item[2], ("ladder", "snake"))
            jumps = found.ladders if kind == "ladder" else found.snakes
            jumps.append((_said(item[0]), _said(item[1])))
    if not any(found):
        raise LadderlabError("items is empty: a board needs at least one word or question")
    return found


def _said(value: object, *, may_be_blank: bool = False) -> str:
    is_number = isinstance(value, Real) and not isinstance(value, bool)
    said = str(value) if is_number else text("each part of items", value).strip()
    if not (said or may_be_blank):
        raise LadderlabError(f"items has a blank entry, {short_repr(value)}: leave it out")
    return said
