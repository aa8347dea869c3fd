"""Parsing JSON, TOML and Python literals.

Each parser gives the same tree: lists, `Pairs` for mappings, and numbers kept as their text.
"""

from __future__ import annotations

import ast
import json
import re
import tomllib
from collections.abc import Callable
from typing import Any

from ladderlab._io.boards import lines
from ladderlab._io.boards.draft import Draft

MAX_LITERAL_CHARACTERS = 2**16
"""Python's own parser, which reads what is neither JSON nor TOML, cannot be interrupted."""

_OPENING = re.compile(r"""^[ \t]*(?:[\w "'.]{1,60}=[ \t]*)?[\[{(]""", re.MULTILINE)
_SECTION = re.compile(r"\[\[?[ \t]*[^\W\d][\w. ]*\]")


class Pairs(tuple[tuple[Any, Any], ...]):
    """A mapping that keeps its repeated keys."""

    def __repr__(self) -> str:
        return "{...}"


def parsed(draft: Draft, suffix: str) -> object:
    """The file's tree, or `NotImplemented` if it is in none of these languages."""
    found = _OPENING.search(draft.content)
    if not found and suffix != ".toml":
        return NotImplemented
    opening = found.start() if found else 0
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
        content, object_pairs_hook=Pairs, parse_int=lambda digits: digits, parse_float=str
    )


def _toml(content: str) -> object:
    def converted(value: object) -> object:
        if isinstance(value, dict):
            return Pairs((key, converted(item)) for key, item in value.items())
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
                return Pairs(zip(map(converted, keys), map(converted, values), strict=True))
            case ast.List(elements) | ast.Tuple(elements) | ast.Set(elements):
                return list(map(converted, elements))
            case ast.Constant(None) | ast.Name("null"):
                return None
            case ast.Constant() | ast.UnaryOp(ast.USub(), ast.Constant()) | ast.Name():
                is_text = isinstance(node, ast.Constant) and isinstance(node.value, str)
                return ast.literal_eval(node) if is_text else written(node)
            case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, value):
                return Pairs([(name, converted(value))])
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
