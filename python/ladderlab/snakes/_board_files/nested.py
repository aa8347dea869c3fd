"""Boards written as JSON, TOML or Python literals.

Each parser gives the same tree: lists, `_Pairs` for mappings, and numbers kept as their text.
"""

from __future__ import annotations

import ast
import json
import re
import tomllib
from collections.abc import Callable
from typing import Any

from ladderlab import _stored
from ladderlab._arguments import shown
from ladderlab._errors import LimitError
from ladderlab.snakes._board_files import lines
from ladderlab.snakes._board_files.draft import LESSON_PARTS, Draft, whole_number
from ladderlab.snakes._board_files.names import (
    GROUPS,
    KINDS,
    SETTINGS,
    Kind,
    field_of,
    folded,
    is_aside,
    kind_named,
)

VERSION = 1
MAX_LITERAL_CHARACTERS = 2**16
"""Python's own parser, which reads what is neither JSON nor TOML, cannot be interrupted."""

_OPENING = re.compile(r"""^[ \t]*(?:[\w "'.]{1,60}=[ \t]*)?[\[{(]""", re.MULTILINE)
_SECTION = re.compile(r"\[\[?[ \t]*[^\W\d][\w. ]*\]")
_HOLDERS = {*KINDS, *GROUPS}
_GOALS = ("end", "finish", "target")
_LESSONS = {folded(name): name for name in LESSON_PARTS}


class _Pairs(tuple[tuple[Any, Any], ...]):
    """A mapping that keeps its repeated keys."""

    def __repr__(self) -> str:
        return "{...}"


def read(draft: Draft, suffix: str) -> bool:
    """Reads the file if it is in one of these languages, and says whether it was."""
    opening = _OPENING.search(draft.content)
    if not opening and suffix != ".toml":
        return False
    try:
        tree = _parsed(draft, opening.start() if opening else 0, suffix)
        if tree is NotImplemented:
            return False
        if isinstance(tree, _Pairs):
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
    _stored.check_format("board", VERSION, found, whole_number(version) or version, draft.source)
    for name, kind in ("size", str), ("columns", str), ("jumps", list):
        if name not in fields:
            draft.fail("", f"damaged, {name!r} is missing")
        if not isinstance(fields[name], kind):
            draft.fail("", f"damaged, {name} cannot be {shown(fields[name])}")


def _board_in_report(tree: object) -> object:
    """The `--json` output of a command holds a whole board, beside figures about it."""
    for key, value in tree if isinstance(tree, _Pairs) else ():
        if key == "board" and isinstance(value, _Pairs):
            keys = [name for name, _ in value]
            if all(name in keys for name in ("size", "columns", "jumps")):
                return value
    return tree


def _parsed(draft: Draft, opening: int, suffix: str) -> object:
    *above, _ = draft.content[:opening].split("\n")
    body = draft.content[opening:]
    # Titles give way to blank lines, so that the parsers' line numbers hold.
    content = "".join("\n" if lines.is_title(line) else line + "\n" for line in above) + body
    parsers: list[Callable[[str], object]] = [_json, _toml, _python]
    failures: dict[object, Exception] = {}
    for parse in parsers:
        try:
            return parse(content)
        except (ValueError, SyntaxError) as error:
            failures[parse] = error
    if suffix == ".toml":
        draft.fail("", f"not valid TOML: {failures[_toml]}")
    if suffix == ".json" or body.lstrip().startswith("{"):
        draft.fail("", f"not valid JSON: {failures[_json]}")
    if "=" in body.partition("\n")[0] and not _SECTION.search(body):
        draft.fail("", f"not a plain list or dict: {failures[_python]}")
    return NotImplemented


def _json(content: str) -> object:
    # A hook written in Python lets other threads and Ctrl-C in while a long file is parsed.
    return json.loads(
        content, object_pairs_hook=_Pairs, parse_int=lambda digits: digits, parse_float=str
    )


def _toml(content: str) -> object:
    def converted(value: object) -> object:
        if isinstance(value, dict):
            return _Pairs((key, converted(item)) for key, item in value.items())
        return list(map(converted, value)) if isinstance(value, list) else str(value)

    if not re.search(r"^[^#=\n]*=", content, re.MULTILINE):
        raise ValueError("it has no line such as 3 = 22")  # [3] alone would be an empty table.
    if re.search(r"(?:\.[^.=\n]*+){50}", content):
        raise ValueError("a key is nested too deeply")  # tomllib is quadratic in these.
    return converted(tomllib.loads(content))


def _python(content: str) -> object:
    """Assignments and literals, also as JavaScript writes them. Nothing is run."""

    def converted(node: ast.AST | None) -> object:
        match node:
            case ast.Dict(keys, values) if None not in keys:
                return _Pairs(zip(map(converted, keys), map(converted, values), strict=True))
            case ast.List(elements) | ast.Tuple(elements) | ast.Set(elements):
                return list(map(converted, elements))
            case ast.Constant(None) | ast.Name("null"):
                return None
            case ast.Constant() | ast.UnaryOp(ast.USub(), ast.Constant()) | ast.Name():
                is_text = isinstance(node, ast.Constant) and isinstance(node.value, str)
                return ast.literal_eval(node) if is_text else written(node)
            case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, value):
                return _Pairs([(name, converted(value))])
            case ast.Expr(value):
                return converted(value)
        raise ValueError(f"line {getattr(node, 'lineno', 1)} holds more than plain values")

    def written(node: ast.expr) -> str:
        return source[node.lineno - 1][node.col_offset : node.end_col_offset].decode()

    if len(content) > MAX_LITERAL_CHARACTERS:
        raise ValueError(f"past {MAX_LITERAL_CHARACTERS:,} characters, write it as JSON")
    content = re.sub(r"(?m)^[ \t]*(?:(?:const|let|var) +)?|(?:^|(?<=\s))//[^\"'\n]*$", "", content)
    source = content.encode().split(b"\n")
    statements = list(map(converted, ast.parse(content, "the file").body))
    if any(isinstance(each, str) for each in statements) or _SECTION.match(content.lstrip()):
        raise ValueError("it holds more than plain values")
    return statements[0] if len(statements) == 1 else statements


def _walk(draft: Draft, value: object, kind: Kind | None, place: str) -> None:
    if isinstance(value, _Pairs):
        for mapping in _rows_of_columns(value) or [value]:
            _walk_mapping(draft, mapping, kind, place)
    elif isinstance(value, list):
        _walk_list(draft, value, kind, place)
    elif isinstance(value, str) and (pair := re.fullmatch(r"(\d+) *(?:->|[-→:]) *(\d+)", value)):
        draft.jump(pair[1], pair[2], kind, place)
    elif value is not None:
        draft.fail(place, f"expected jumps such as [[3, 22]], not {shown(value)}", value)


def _rows_of_columns(table: _Pairs) -> list[_Pairs]:
    """The rows of a table that is stored column by column, as pandas does. Else empty."""
    if not all(isinstance(cells, list | _Pairs) for _, cells in table):
        return []
    names = [name for name, _ in table]
    fields = [field_of(name) if isinstance(name, str) else None for name in names]
    if not all(fields) or not any(field and field[1] in ("end", "low") for field in fields):
        return []
    columns = [cells if isinstance(cells, _Pairs) else list(enumerate(cells)) for _, cells in table]
    labels = [[label for label, _ in column] for column in columns]
    if len(names) < 2 or any(others != labels[0] for others in labels):
        return []
    rows = ([cell for _, cell in row] for row in zip(*columns, strict=True))
    return [_Pairs(zip(names, row, strict=True)) for row in rows]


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
        draft.fail(place, f"{shown(values)} is not a pair [from, to]", *values[:3])


def _is_grid(rows: list[Any]) -> bool:
    return all(
        isinstance(row, list) and row and all(isinstance(cell, str) for cell in row) for row in rows
    ) and lines.is_grid(rows)


def _walk_mapping(draft: Draft, pairs: _Pairs, kind: Kind | None, place: str) -> None:
    draft.may_be_bare |= bool(place) and not pairs
    records: dict[Kind | None, dict[str, object]] = {}
    is_whole_board = any(
        isinstance(value, list | _Pairs) and _holder_name(key) in _HOLDERS for key, value in pairs
    )
    for key, value in pairs:
        if not isinstance(key, str):
            draft.fail(place, f"{shown(key)} cannot be a key")
        is_plain = not isinstance(value, list | _Pairs)
        name = folded(key) if is_plain else _holder_name(key)
        inside = f"{place}.{key[:30]}".lstrip(".")
        if whole_number(key) is not None:
            if isinstance(value, _Pairs):
                _walk_mapping(draft, _Pairs([("square", key), *value]), kind, inside)
            else:
                draft.jump(key, value, kind, place)
        elif name in KINDS:
            _walk(draft, value, KINDS[name], inside)
        elif name in ("board", "grid") and _is_two_numbers(value):
            draft.fail(inside, f"{shown(value)} is not clear: give rows and columns by name", key)
        elif name in GROUPS or (name in ("squares", "cells") and not is_plain):
            _walk(draft, value, kind, inside)
        elif name in SETTINGS and value is not None:
            draft.set(SETTINGS[name], value, inside)
        elif name in _LESSONS and not is_plain:
            _read_lessons(draft, _LESSONS[name], value, inside)
        elif name == "lessons" and isinstance(value, _Pairs):
            renamed = (("jump_lessons" if k == "jumps" else k, v) for k, v in value)
            _walk_mapping(draft, _Pairs(renamed), kind, inside)
        elif is_whole_board and name in _GOALS and whole_number(value) is not None:
            draft.set("size", value, inside)
        elif value is None or is_aside(key) or (is_whole_board and name in ("start", *_GOALS)):
            continue
        elif field := field_of(key):
            record = records.setdefault(field[0] or kind or _kind_implied(pairs), {})
            if record.setdefault(field[1], value) != value:
                draft.fail(place, f"{shown(key)} repeats a field with another value", key, value)
        elif not is_plain or re.search(r"\d", f"{key}") or re.match(r"\W*\d", f"{value}"):
            cause = f"the key {shown(key)} is not known: use size, ladders, snakes or jumps"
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


def _kind_implied(pairs: _Pairs) -> Kind | None:
    keys = [str(key) for key, _ in pairs[:20]]
    if {"type", "kind"} & set(map(folded, keys)) or not (implied := lines.kind_implied(keys)):
        return None
    return kind_named(value for key, value in pairs[:20] if is_aside(str(key))) or implied


def _read_lessons(draft: Draft, name: str, entries: Any, place: str) -> None:
    for entry in entries:
        if isinstance(entry, _Pairs):
            _walk_mapping(draft, entry, None, place)
        elif isinstance(entries, _Pairs) and isinstance(entry[1], _Pairs):
            _walk_mapping(draft, _Pairs([entry]), None, place)
        elif isinstance(entry, list | tuple) and len(entry) > 1:
            square, *texts = entry
            draft.lesson(name, square, texts[0] if isinstance(entry[1], list) else texts, place)
        else:
            draft.fail(place, f"{shown(entry)} is not a square with its lesson", entry)
