"""The lists, objects and numbers that a Python or JavaScript file spells out. Nothing is run.

Once comments are gone and quotes are JSON's, the two languages write literals alike, and `json`
or `ast` parses each one.
"""

from __future__ import annotations

import ast
import contextlib
import json
import re
from typing import Any, NamedTuple

MAX_SLOW_CHARACTERS = 2**16
"""For YAML, and for literals that only `ast` reads: it is slow, and cannot be interrupted."""


class Pairs(tuple[tuple[Any, Any], ...]):
    """A mapping that keeps its repeated keys."""

    def __repr__(self) -> str:
        return "{...}"


class Code(NamedTuple):
    """Text that is not a plain value, with its strings blanked."""

    text: str
    line: int


# Hooks written in Python let other threads and Ctrl-C in while a long file is parsed.
JSON = json.JSONDecoder(
    object_pairs_hook=lambda pairs: Pairs(pairs),
    parse_int=lambda digits: digits,
    parse_float=lambda digits: digits,
    parse_constant=str,
    strict=False,
)

_COMMENT = r"(?P<comment>(?://|#)[^\n]*+|/\*.*?(?:\*/|\Z))"
_STRING = r"""(?P<quote>\"\"\"|'''|["'])(?P<string>(?:\\.|(?!(?P=quote))[^\\\n])*+)(?P=quote)?"""
_HIDDEN = re.compile(rf"(?:\"\"\".*?(?:\"\"\"|\Z))|{_COMMENT}|{_STRING}", re.DOTALL)
_TOKEN = re.compile(
    rf"{_COMMENT}|[ur]?{_STRING}|(?P<bare>-?\d(?:[eE][-+]|[\w.])*+|[\w$]++(?=\s*+:))|[\w$]++",
    re.DOTALL,
)
_STATEMENT = re.compile(
    r"""(?:^|(?<=;))[ \t]*+
    (?: (?: (?P<target>(?:[\w$. <>,"]|\[\]){1,100}+) (?::[^=\n]{1,100}+)? = | export\ default
        | \Areturn )
        (?P<named>\s*+) (?:(?:new\ )?[\w.]++\(\s*+(?=[\[{(]))? )?
    (?P<value> [\[{(] | (?(target) [^\n;]++ | (?!)) )""",
    re.VERBOSE | re.MULTILINE,
)
_BRACKETS = re.compile(r"[\[{(]|([\]})])")
_END = re.compile(r"[ \t),]*+(?:as const)?(?:;|$)", re.MULTILINE)


def statements(text: str) -> object:
    """What is assigned, by name, and other lines as `Code`. `None` if the text is no program."""
    masked = _HIDDEN.sub(_blanked, text)
    found: list[tuple[str | None, object]] = []
    at, line, slow_budget, is_program = 0, 1, MAX_SLOW_CHARACTERS, False
    while True:
        statement = _STATEMENT.search(masked, at)
        between = masked[at : statement.start() if statement else None].split("\n")
        found += [("", Code(s, n)) for n, s in enumerate(between, line) if re.search(r"\w", s)]
        if not statement:
            break
        line += len(between) - 1
        start, end = statement.start("value"), _end_of(statement, masked)
        source, shape = text[start:end], masked[start:end]
        name = _name(text, statement)
        value: object = Code(masked[statement.start() : end], line)
        if ending := _END.match(masked, end):
            with contextlib.suppress(ValueError, SyntaxError):
                value, slow = _literal(source, shape, slow_budget, is_named=name is not None)
                slow_budget -= slow
        is_program |= bool(name and ending and shape[0] in "[{(" and re.search(r'[\d"]', shape))
        found.append((name, value))
        at = ending.end() if ending else end
        line += masked.count("\n", statement.start(), at)
    return Pairs((name or "", value) for name, value in found) if is_program else _unnamed(found)


def _unnamed(found: list[tuple[str | None, object]]) -> object:
    """Literals one after another, under at most a few lines of title."""
    titles = next((at for at, (_, value) in enumerate(found) if not isinstance(value, Code)), 9)
    values = [value for name, value in found[titles:] if name is None and type(value) is not Code]
    if titles > 5 or titles + len(values) < len(found) or any(n is None for n, _ in found[:titles]):
        return None
    tree = values[0] if len(values) == 1 else values
    if titles and type(values[0]) is list and all(str(each).isdecimal() for each in values[0]):
        return None  # Such as (17, 4) under a heading.
    return Pairs([*(("", title) for _, title in found[:titles]), ("", tree)]) if titles else tree


def _blanked(hidden: re.Match[str]) -> str:
    """The same length and lines, with a string as quotation marks and a comment as spaces."""
    return re.sub(".", '"' if hidden["quote"] else " ", hidden[0])


def _name(text: str, statement: re.Match[str]) -> str | None:
    if statement["named"] is None:
        return None
    words: list[str] = re.findall(r"\w+", text[slice(*statement.span("target"))])
    return words[-1] if words else "default"


def _end_of(statement: re.Match[str], masked: str) -> int:
    if statement["value"] not in "[{(":
        return statement.end()
    depth = 0
    for bracket in _BRACKETS.finditer(masked, statement.start("value")):
        if not (depth := depth + (-1 if bracket[1] else 1)):
            return bracket.end()
    return len(masked)


def _literal(source: str, shape: str, slow_budget: int, *, is_named: bool) -> tuple[object, int]:
    """The value, and how many of its characters needed the slow parser."""
    if not re.search(r'[\d"]', shape) and re.search(r"\w", shape):
        raise ValueError("it only names other values")
    source = _TOKEN.sub(_as_json, source)
    if is_named and re.fullmatch(r'[\[{(][",\s]++[\]})]', shape):
        source = f"[{source[1:-1].rstrip().removesuffix(',')}]"  # Words in a set or a tuple.
    with contextlib.suppress(ValueError):
        return JSON.decode(source), 0
    if len(source) > slow_budget:
        raise ValueError("it is too long")
    return _converted(ast.parse(source.strip(), mode="eval").body), len(source)


def _as_json(token: re.Match[str]) -> str:
    """Numbers and bare keys become strings, and strings get escapes that both parsers know."""
    if token["comment"] or token["bare"]:
        return f'"{token["bare"]}"' if token["bare"] else ""
    if not token["quote"]:
        return token[0]
    return '"' + re.sub(r'\\(x\w\w|u\w{4}|U\w{8}|.)|"', _escape, token["string"]) + '"'


def _escape(found: re.Match[str]) -> str:
    escaped = found[1] or '"'
    if len(escaped) > 1:
        return json.dumps(chr(min(int(escaped[1:], 16), 0x110000)), ensure_ascii=False)[1:-1]
    if escaped in "'/":
        return escaped
    return "\\" + escaped if escaped in '"\\bfnrt' else "\\\\" + escaped


def _converted(node: ast.expr | None) -> object:
    match node:
        case ast.Dict(keys, values):
            return Pairs(zip(map(_converted, keys), map(_converted, values), strict=True))
        case ast.List(elements) | ast.Tuple(elements) | ast.Set(elements):
            return list(map(_converted, elements))
        case ast.Constant(None) | ast.Name("null" | "undefined"):
            return None
        case ast.Constant(str() | bool() as value) | ast.Name(value):
            return value
    raise ValueError("it is more than plain values")
