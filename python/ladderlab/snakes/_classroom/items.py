"""A teacher's list, checked and sorted by kind."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Mapping, Sequence
from numbers import Real
from typing import NamedTuple, TypeAlias

from ladderlab._arguments import in_order, one_of, short_repr, text, wrong_type
from ladderlab._errors import LadderlabError

LessonItems: TypeAlias = (
    Iterable[str | Sequence[str | float | None]]
    | Mapping[str, str | float | None]
    | str
    | os.PathLike[str]
)
"""Words, rows of cells, questions with their answers, or the path of a file of them."""
Pair: TypeAlias = tuple[str, str]

MAX_ITEMS = 300


class LessonList(NamedTuple):
    on_squares: list[str | Pair]
    """Words, and questions with their answers."""
    ladders: list[Pair]
    """Causes and effects."""
    snakes: list[Pair]


def lesson_list(items: LessonItems, encoding: str | None) -> LessonList:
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
        if isinstance(item, tuple | list) and item and all(map(_is_blank, item)):
            continue  # An empty row of a table.
        if isinstance(item, str | Real) or _is_blank(item):
            found.on_squares.append(_cell_text(item))
        elif not isinstance(item, tuple | list) or len(item) not in (1, 2, 3):
            expected = "a word, (question, answer), or (cause, effect, 'ladder' or 'snake')"
            raise wrong_type("each of items", expected, item)
        elif len(item) == 1:
            found.on_squares.append(_cell_text(item[0]))
        elif len(item) == 2:
            found.on_squares.append((_cell_text(item[0]), _cell_text(item[1], may_be_blank=True)))
        else:
            kind = one_of("the third part of an item", item[2], ("ladder", "snake"))
            jumps = found.ladders if kind == "ladder" else found.snakes
            jumps.append((_cell_text(item[0]), _cell_text(item[1])))
    if not any(found):
        raise LadderlabError("items is empty: a board needs at least one word or question")
    return found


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
