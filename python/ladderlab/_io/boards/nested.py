"""Finding a board in the tree of a JSON, TOML or Python file."""

from __future__ import annotations

import re
from typing import Any

from ladderlab._arguments import short_repr
from ladderlab._errors import LimitError
from ladderlab._io import stored
from ladderlab._io.boards import lines
from ladderlab._io.boards.draft import LESSON_PARTS, Draft, whole_number
from ladderlab._io.boards.names import (
    GROUPS,
    KINDS,
    SETTINGS,
    Kind,
    field_of,
    folded,
    is_aside,
    kind_named,
)
from ladderlab._io.boards.trees import Pairs, parsed

VERSION = 1
_HOLDERS = {*KINDS, *GROUPS}
_GOALS = ("end", "finish", "target")
_LESSONS = {folded(name): name for name in LESSON_PARTS}


def read(draft: Draft, suffix: str) -> bool:
    """Reads the file if it is in one of these languages, and says whether it was."""
    try:
        tree = parsed(draft, suffix)
        if tree is NotImplemented:
            return False
        if isinstance(tree, Pairs):
            _check_if_saved(draft, {key: value for key, value in tree if isinstance(key, str)})
        _walk(draft, _board_in_report(tree), None, "")
    except (RecursionError, MemoryError):
        raise LimitError(f"{draft.source}: nested too deeply") from None
    return True


def _check_if_saved(draft: Draft, fields: dict[str, object]) -> None:
    """A file in the saved format may have been edited, but must still be whole."""
    found, version = fields.get("format"), fields.get("version")
    if not (isinstance(found, str) and found.startswith("ladderlab.")):
        return
    stored.check_format("board", VERSION, found, whole_number(version) or version, draft.source)
    for name, kind in ("size", str), ("columns", str), ("jumps", list):
        if name not in fields:
            draft.fail("", f"damaged, {name!r} is missing")
        if not isinstance(fields[name], kind):
            draft.fail("", f"damaged, {name} cannot be {short_repr(fields[name])}")


def _board_in_report(tree: object) -> object:
    """The `--json` output of a command holds a whole board, beside figures about it."""
    for key, value in tree if isinstance(tree, Pairs) else ():
        if key == "board" and isinstance(value, Pairs):
            keys = [name for name, _ in value]
            if all(name in keys for name in ("size", "columns", "jumps")):
                return value
    return tree


def _walk(draft: Draft, value: object, kind: Kind | None, place: str) -> None:
    if isinstance(value, Pairs):
        for mapping in _rows_of_columns(value) or [value]:
            _walk_mapping(draft, mapping, kind, place)
    elif isinstance(value, list):
        _walk_list(draft, value, kind, place)
    elif isinstance(value, str) and (pair := re.fullmatch(r"(\d+) *(?:->|[-→:]) *(\d+)", value)):
        draft.jump(pair[1], pair[2], kind, place)
    elif value is not None:
        draft.fail(place, f"expected jumps such as [[3, 22]], not {short_repr(value)}", value)


def _rows_of_columns(table: Pairs) -> list[Pairs]:
    """The rows of a table that is stored column by column, as pandas does. Else empty."""
    if not all(isinstance(cells, list | Pairs) for _, cells in table):
        return []
    names = [name for name, _ in table]
    fields = [field_of(name) if isinstance(name, str) else None for name in names]
    if not all(fields) or not any(field and field[1] in ("end", "low") for field in fields):
        return []
    columns = [cells if isinstance(cells, Pairs) else list(enumerate(cells)) for _, cells in table]
    labels = [[label for label, _ in column] for column in columns]
    if len(names) < 2 or any(others != labels[0] for others in labels):
        return []
    rows = ([cell for _, cell in row] for row in zip(*columns, strict=True))
    return [Pairs(zip(names, row, strict=True)) for row in rows]


def _walk_list(draft: Draft, values: list[Any], kind: Kind | None, place: str) -> None:
    draft.may_be_bare |= bool(place)
    if kind is None and _is_grid(values):
        draft.grid([(place, row) for row in values])
    elif not any(whole_number(value) is not None for value in values):
        for value in values:
            _walk(draft, value, kind, place)
    elif len(values) == 2:
        draft.jump(values[0], values[1], kind, place)
    elif len(values) == 3 and folded(values[0]) in KINDS:
        draft.record(dict(zip(("kind", "start", "end"), values, strict=True)), kind, place)
    else:
        draft.fail(place, f"{short_repr(values)} is not a pair [from, to]", *values[:3])


def _is_grid(rows: list[Any]) -> bool:
    return all(
        isinstance(row, list) and row and all(isinstance(cell, str) for cell in row) for row in rows
    ) and lines.is_grid(rows)


def _walk_mapping(draft: Draft, pairs: Pairs, kind: Kind | None, place: str) -> None:
    draft.may_be_bare |= bool(place) and not pairs
    records: dict[Kind | None, dict[str, object]] = {}
    is_whole_board = any(
        isinstance(value, list | Pairs) and _holder_name(key) in _HOLDERS for key, value in pairs
    )
    for key, value in pairs:
        if not isinstance(key, str):
            draft.fail(place, f"{short_repr(key)} cannot be a key")
        is_plain = not isinstance(value, list | Pairs)
        name = folded(key) if is_plain else _holder_name(key)
        inside = f"{place}.{key[:30]}".lstrip(".")
        if whole_number(key) is not None:
            if isinstance(value, Pairs):
                _walk_mapping(draft, Pairs([("square", key), *value]), kind, inside)
            else:
                draft.jump(key, value, kind, place)
        elif name in KINDS:
            _walk(draft, value, KINDS[name], inside)
        elif name in ("board", "grid") and _is_two_numbers(value):
            draft.fail(
                inside, f"{short_repr(value)} is not clear: give rows and columns by name", key
            )
        elif name in GROUPS or (name in ("squares", "cells") and not is_plain):
            _walk(draft, value, kind, inside)
        elif name in SETTINGS and value is not None:
            draft.set(SETTINGS[name], value, inside)
        elif name in _LESSONS and not is_plain:
            _read_lessons(draft, _LESSONS[name], value, inside)
        elif name == "lessons" and isinstance(value, Pairs):
            renamed = (("jump_lessons" if k == "jumps" else k, v) for k, v in value)
            _walk_mapping(draft, Pairs(renamed), kind, inside)
        elif is_whole_board and name in _GOALS and whole_number(value) is not None:
            draft.set("size", value, inside)
        elif value is None or is_aside(key) or (is_whole_board and name in ("start", *_GOALS)):
            continue
        elif field := field_of(key):
            record = records.setdefault(field[0] or kind or _kind_implied(pairs), {})
            if record.setdefault(field[1], value) != value:
                draft.fail(
                    place, f"{short_repr(key)} repeats a field with another value", key, value
                )
        elif not is_plain or re.search(r"\d", f"{key}") or re.match(r"\W*\d", f"{value}"):
            cause = f"the key {short_repr(key)} is not known: use size, ladders, snakes or jumps"
            draft.fail(place, cause, key)
    for record_kind, record in records.items():
        # Beside the lists of a whole board, "type": "classic" is no jump.
        if len(record) > 1 or not is_whole_board:
            draft.record(record, record_kind, place)


def _is_two_numbers(value: object) -> bool:
    return isinstance(value, list) and len(value) == 2 and all(map(whole_number, value))


def _holder_name(key: object) -> str:
    """`snake_map` and `snakes_list` hold snakes."""
    return re.sub(r"(?<=.)(map|dict|list|positions)$", "", folded(key))


def _kind_implied(pairs: Pairs) -> Kind | None:
    keys = [str(key) for key, _ in pairs[:20]]
    if {"type", "kind"} & set(map(folded, keys)) or not (implied := lines.kind_implied(keys)):
        return None
    return kind_named(value for key, value in pairs[:20] if is_aside(str(key))) or implied


def _read_lessons(draft: Draft, name: str, entries: Any, place: str) -> None:
    for entry in entries:
        if isinstance(entry, Pairs):
            _walk_mapping(draft, entry, None, place)
        elif isinstance(entries, Pairs) and isinstance(entry[1], Pairs):
            _walk_mapping(draft, Pairs([entry]), None, place)
        elif isinstance(entry, list | tuple) and len(entry) > 1:
            square, *texts = entry
            draft.lesson(name, square, texts[0] if isinstance(entry[1], list) else texts, place)
        else:
            draft.fail(place, f"{short_repr(entry)} is not a square with its lesson", entry)
