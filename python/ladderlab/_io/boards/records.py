"""One record, which is a row of a sheet or an object in a tree: jumps, lessons, or both."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TypeAlias

from ladderlab._arguments import short_repr
from ladderlab._io.boards.draft import Draft, Place
from ladderlab._io.boards.names import (
    KINDS,
    LESSON_PARTS,
    TEXT_ROLES,
    field_of,
    folded,
    kind_mentioned,
    whole_number,
)

_NAMED_JUMP = re.compile(r"(ladder|snake|chute)\d*")

Cells: TypeAlias = Sequence[tuple[str, object]]
Above: TypeAlias = tuple[str | None, str | None]
"""The kind in a row's heading, and that which a title or a comment above it last mentioned."""


def read_record(
    draft: Draft, cells: Cells, kind: str | None, place: Place, above: Above = (None, None)
) -> None:
    """`kind` is that of the list which holds the record, if it has one."""
    by_kind: dict[str | None, dict[str, object]] = {}
    for name, value in cells:
        field = None if value is None else field_of(name)
        if field and by_kind.setdefault(field[0], {}).setdefault(field[1], value) != value:
            draft.fail(place, f"{short_repr(name)} repeats a field with another value", name)
    square = by_kind.get(None, {}).get("square")
    if square is not None:
        draft.listed.add(draft.number(square, place))
    for own_kind, given in by_kind.items():
        known = _stated_kind(draft, given, own_kind or kind, place)
        if known is None and ("high" in given or "low" in given):
            known = _kind_of_ends(draft, cells, above, place)
        start = _read_jump(draft, given, given.get("square", square), known or above[0], place)
        for name, parts in LESSON_PARTS.items():
            if not given.keys().isdisjoint(parts):
                at = start if name == "jump_lessons" else given.get("square", start)
                if at is None:
                    draft.fail(place, "this lesson has no square")
                draft.lesson(name, at, [given.get(part) for part in parts], place)


def _stated_kind(
    draft: Draft, given: dict[str, object], kind: str | None, place: Place
) -> str | None:
    if folded(written := given.get("kind", "jump")) == "jump":
        return kind
    stated = KINDS.get(folded(written)) or kind_mentioned([written])
    if stated is None and given.keys() == {"kind", "square"}:
        draft.unread[str(given.pop("kind"))] = None  # A kind of square, such as "normal".
    elif stated is None or kind not in (None, stated):
        expected = f"a {kind}" if kind else "a snake or a ladder"
        draft.fail(place, f"{short_repr(written)} is not {expected}", written)
    return stated


def _kind_of_ends(draft: Draft, cells: Cells, above: Above, place: Place) -> str:
    """A top and a bottom give no direction, so a wrong guess here would never be noticed."""
    for name, value in cells:
        if not field_of(name) and (named := _NAMED_JUMP.fullmatch(folded(value))):
            return KINDS[named[1]]
    if (None, "kind") in (field_of(name) for name, _ in cells):
        draft.fail(place, "this row's type is empty: write snake or ladder")
    # Only a snake has a tail, and only a ladder a bottom.
    has_tail = any(field_of(name) and "tail" in name.lower() for name, _ in cells)
    kind = above[0] or ("snake" if has_tail else "ladder")
    if above[1] not in (None, kind):
        draft.fail(place, "this may be a snake or a ladder: add a column headed type")
    return kind


def _read_jump(
    draft: Draft, given: dict[str, object], square: object, kind: str | None, place: Place
) -> object:
    """Reads the record's jump, if it has one, and returns the square that the record is about."""
    ends = {role: given[role] for role in ("start", "end", "high", "low") if role in given}
    start = ends.get("start", square)
    match [*ends]:
        case ["high", "low"]:
            start, end = (ends["low"], ends["high"])[:: 1 if kind == "ladder" else -1]
            draft.jump(start, end, kind, place)
        case ["start", "end"]:
            draft.jump(start, ends["end"], kind, place)
        case ["end"] if square is not None:
            # A table with a row for every square has one of these where there is no jump.
            if whole_number(ends["end"]) not in (-1, 0, whole_number(square)):
                draft.jump(square, ends["end"], kind, place)
        case [] | ["start"] if given.keys() & TEXT_ROLES:
            pass  # A lesson, which need not be on a jump.
        case _ if ends or "kind" in given:
            cause = f"a jump needs a from and a to, but this has {short_repr(given)}"
            draft.fail(place, cause, *ends.values())
    return start
