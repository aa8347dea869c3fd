"""One walk over a tree, which finds a board however it is wrapped."""

from __future__ import annotations

import re
from typing import Any

from ladderlab._arguments import short_repr
from ladderlab._io.boards import lines
from ladderlab._io.boards.draft import Draft
from ladderlab._io.boards.names import (
    GROUPS,
    KINDS,
    LESSON_PARTS,
    SETTINGS,
    field_of,
    folded,
    is_aside,
    numbers_in,
    whole_number,
)
from ladderlab._io.boards.records import read_record
from ladderlab._io.literals import Code, Pairs
from ladderlab._io.trees import parse_tree, table_records

_SQUARES = ("squares", "cells", "tiles", "spaces")
_GOALS = ("end", "finish", "target")
_LESSONS = {folded(name): name for name in LESSON_PARTS} | dict.fromkeys(
    ("special", "specialsquares"), "specials"
)
_ABOUT_JUMPS = re.compile(r"(?i)snake|ladder|chute|jump|board|moves|^\W*(?:\d|[ls]\b)")


def read(draft: Draft) -> bool:
    """Reads the file if it is a tree, and says whether it was."""
    tree = parse_tree(draft.document, guess_yaml=True)
    fields = {k: v for k, v in tree if isinstance(k, str)} if isinstance(tree, Pairs) else {}
    if str(fields.get("format")).startswith("ladderlab."):
        _check_saved(draft, fields)
    # The `--json` output of a command holds a whole board, beside figures about it.
    if isinstance(board := fields.get("board"), Pairs):
        tree = board if {"size", "columns", "jumps"} <= {str(key) for key, _ in board} else tree
    _Walk(draft).value(tree, None, "")
    return tree is not None


def _check_saved(draft: Draft, fields: dict[str, object]) -> None:
    """A file in the saved format may have been edited, but must still be whole."""
    from ladderlab._io.saved_setup import BOARD_FORMAT  # Other files need not wait for msgspec.

    version = whole_number(fields.get("version")) or fields.get("version")
    BOARD_FORMAT.check(fields["format"], version, str(draft.document.path))
    for name, kind in ("size", str), ("columns", str), ("jumps", list):
        if name not in fields:
            draft.fail("", f"damaged, {name!r} is missing")
        if not isinstance(fields[name], kind):
            draft.fail("", f"damaged, {name} cannot be {short_repr(fields[name])}")


class _Walk:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.owners: dict[str, Pairs] = {}
        """The object that holds the list of each kind. A second one is another board."""

    def value(self, value: object, kind: str | None, place: str) -> None:
        if isinstance(value, Pairs):
            for record in table_records(value, _are_columns_of_jumps) or [value]:
                self.mapping(record, kind, place)
        elif isinstance(value, list):
            self.sequence(value, kind, place)
        elif isinstance(value, str) and (pairs := lines.jumps_in(value, kind)):
            for start, end, own_kind in pairs:
                self.draft.jump(start, end, own_kind, place)
        elif value is not None:
            cause = f"expected jumps such as [[3, 22]], not {short_repr(value)}"
            self.draft.fail(place, cause, value)

    def sequence(self, values: list[Any], kind: str | None, place: str) -> None:
        self.draft.may_be_bare |= bool(place)
        is_rows = all(type(row) is list and {*map(type, row)} == {str} for row in values)
        if kind is None and is_rows and self.draft.grid([(place, row) for row in values]):
            return
        if all(whole_number(value) is None for value in values):
            for value in values:
                self.value(value, kind, place)
        elif len(values) == 2:
            self.draft.jump(values[0], values[1], kind, place)
        elif len(values) == 3 and folded(values[0]) in KINDS:
            cells = [*zip(("kind", "from", "to"), values, strict=True)]
            read_record(self.draft, cells, kind, place)
        else:
            self.draft.fail(place, f"{short_repr(values)} is not a pair [from, to]", *values[:3])

    def mapping(self, pairs: Pairs, kind: str | None, place: str, square: object = None) -> None:
        """`square` is the one that this object describes, if its parent says."""
        draft, is_board = self.draft, _is_board(pairs, {*KINDS, *GROUPS, *_SQUARES})
        draft.may_be_bare |= bool(place) and not pairs
        own = (value for key, value in pairs if field_of(str(key)) == (None, "square"))
        square = None if is_board and square is None else next(own, square)
        cells = [] if square is None else [("square", square)]
        for key, value in pairs:
            if not isinstance(key, str):
                draft.fail(place, f"{short_repr(key)} cannot be a key")
            is_plain = not isinstance(value, list | Pairs)
            name = folded(key) if is_plain else _holder_name(key)
            inside = f"{place[-90:]}.{key[:30]}".strip(".")
            if isinstance(value, Code):
                self.code(name, value)
            elif whole_number(key) is not None and isinstance(value, Pairs):
                self.mapping(value, kind, inside, key)
            elif whole_number(key) is not None:
                draft.jump(key, value, kind, place)
            elif name in KINDS and square is not None and whole_number(value):
                draft.jump(square, value, KINDS[name], inside)
            elif name in KINDS or name in GROUPS or not (name or is_plain):
                self.holder(pairs, name, value, KINDS.get(name, kind), inside)
            elif name in _SQUARES and not is_plain:
                self.squares(value, inside)
            elif name in SETTINGS and value is not None:
                draft.set(SETTINGS[name], value, inside)
            elif name in (*_LESSONS, "lessons") and not is_plain:
                self.lessons(name, value, inside)
            elif is_board and name in _GOALS and whole_number(value) is not None:
                draft.set("size", value, inside)
            elif value is None or (is_board and name in ("start", *_GOALS)):
                continue
            elif field_of(key) or (is_plain and is_aside(key)):
                cells.append((key, value))
            elif square is not None and isinstance(value, Pairs) and _has_field(value):
                self.mapping(value, kind, inside, square)  # What happens on this square.
            elif square is not None and whole_number(value) not in (None, -1, 0):
                # Any number could be where a jump leads, unless it is the next square.
                if whole_number(value) != draft.number(square, place) + 1:
                    draft.unknown_key(key, place)
            elif not self.search(key, value, inside, is_listed=False):
                draft.pass_over(key, place, holds_a_number=whole_number(value) is not None)
        # Beside the lists of a whole board, "type": "classic" is no jump.
        if not is_board or sum(bool(field_of(key)) for key, _ in cells) > 1:
            read_record(draft, cells, kind, place)

    def holder(self, owner: Pairs, name: str, value: Any, kind: str | None, place: str) -> None:
        """Reads the value of a key that is known to hold jumps, or a whole board."""
        is_pair = isinstance(value, list) and len(value) == 2 and all(map(whole_number, value))
        if name in ("board", "grid") and is_pair:
            cause = f"{short_repr(value)} is not clear: give rows and columns by name"
            self.draft.fail(place, cause, name)
        is_list = value and name in ("snakes", "ladders", "chutes", "jumps")
        if is_list and self.owners.setdefault(name, owner) is not owner:
            self.draft.fail(place, "another board begins here; keep one in each file")
        self.value(value, kind, place)

    def squares(self, value: Any, place: str) -> None:
        """A list with an object for every square also gives the size."""
        if not (isinstance(value, list) and all(isinstance(each, Pairs) for each in value)):
            self.value(value, None, place)
            return
        for each in value:
            is_jump = any(field_of(str(key)) == (None, "start") for key, _ in each)
            square = next((number for key, number in each if key in ("id", "number")), None)
            self.mapping(each, None, place, None if is_jump else square)
        if len(value) > 1 and self.draft.listed == set(range(1, len(value) + 1)):
            self.draft.counted_size = len(value)

    def search(self, key: str, value: object, place: str, *, is_listed: bool) -> bool:
        """Under an unknown key: reads a board and says so, but refuses what could be a jump."""
        if isinstance(value, Pairs) and _is_board(value, {*KINDS, "jumps", *_SQUARES}):
            self.mapping(value, None, place)
            return True
        if not is_aside(key) and _could_be_jump(value, is_listed=is_listed):
            self.draft.unknown_key(key, place.rpartition(".")[0])
        is_list = isinstance(value, list)
        inner = [v for _, v in value] if isinstance(value, Pairs) else value
        parts = inner if isinstance(inner, list) else []
        found = [self.search(key, part, place, is_listed=is_list) for part in parts]
        return any(found)

    def code(self, name: str, code: Code) -> None:
        """Statements are passed over, unless they could add a jump or give the size."""
        if numbers_in(code.text) > 1 and _ABOUT_JUMPS.search(code.text):
            self.draft.fail("", f"line {code.line} holds more than plain values")
        if name in KINDS or name in SETTINGS or (name and numbers_in(code.text) > 1):
            self.draft.unread[name] = None

    def lessons(self, name: str, entries: Any, place: str) -> None:
        for entry in entries:
            if name == "lessons" and isinstance(entries, Pairs):
                key = "jump_lessons" if entry[0] == "jumps" else entry[0]
                self.mapping(Pairs([(key, entry[1])]), None, place)
            elif isinstance(entry, Pairs):
                self.mapping(entry, None, place)
            elif name == "lessons" or not isinstance(entry, list | tuple) or len(entry) < 2:
                cause = f"{short_repr(entry)} is not a square with its lesson"
                self.draft.fail(place, cause, entry)
            elif isinstance(entry[1], Pairs):
                self.mapping(entry[1], None, place, entry[0])
            else:
                texts = entry[1] if isinstance(entry[1], list) else entry[1:]
                self.draft.lesson(_LESSONS[name], entry[0], texts, place)


def _holder_name(key: object) -> str:
    """`snake_map` and `snakes_list` hold snakes."""
    return re.sub(r"(?<=.)(map|dict|list|positions)$", "", folded(key))


def _is_board(pairs: Pairs, holders: set[str]) -> bool:
    return any(isinstance(v, list | Pairs) and _holder_name(key) in holders for key, v in pairs)


def _has_field(pairs: Pairs) -> bool:
    return any(field_of(str(key)) for key, _ in pairs)


def _are_columns_of_jumps(names: Any) -> bool:
    fields = [field_of(name) for name in names if not is_aside(name)]
    return all(fields) and any(field and field[1] in ("end", "low") for field in fields)


def _could_be_jump(value: object, *, is_listed: bool) -> bool:
    if isinstance(value, Pairs):
        keys = [str(key) for key, each in value if whole_number(each) is not None]
        is_record = len(keys) > 1 and (is_listed or _has_field(value))
        return is_record or any(whole_number(key) for key in keys)
    if isinstance(value, list):
        return sum(whole_number(each) is not None for each in value) > 1
    return isinstance(value, str) and bool(lines.jumps_in(value, None))
