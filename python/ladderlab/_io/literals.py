"""The lists, objects and numbers that a Python or JavaScript file spells out. Nothing is run.

Once comments are gone and quotes are JSON's, the two languages write literals alike, and `json`
or `ast` parses each one.
"""

from __future__ import annotations

import ast
import contextlib
import json
import re
from collections.abc import Iterator
from itertools import takewhile
from typing import Any, NamedTuple

from ladderlab._errors import LimitError

MAX_SLOW_CHARACTERS = 2**16
"""For YAML, and for each literal that only `ast` reads: it is slow, and cannot be interrupted."""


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
# Statements are found in a copy of the text in which these are blanked.
_HIDDEN = re.compile(rf"(?:\"\"\".*?(?:\"\"\"|\Z))|{_COMMENT}|{_STRING}", re.DOTALL)
_TOKEN = re.compile(
    rf"{_COMMENT}|[ur]?{_STRING}|(?P<bare>-?\d(?:[eE][-+]|[\w.])*+|[\w$]++(?=\s*+:))|[\w$]++",
    re.DOTALL,
)
_STATEMENT = re.compile(
    r"""(?:^|(?<=;))[ \t]*+
    (?P<named>
        (?: (?P<target>(?:[\w$. <>,"]|\[\]){1,100}+) (?::[^=\n]{1,100}+)? =  # const a: Type =
          | export\ default | \Areturn ) \s*+
        (?:(?:new\ )?[\w.]++\(\s*+(?=[\[{(]))?  # A wrapper, such as Object.freeze(
    )?
    (?P<value> [\[{(] | (?(target) [^\n;]++ | (?!)) )  # Only an assignment may have no bracket.
    """,
    re.VERBOSE | re.MULTILINE,
)
_BRACKETS = re.compile(r"[\[{(]|([\]})])")
_END = re.compile(r"[ \t),]*+(?:as const)?(?:;|$)", re.MULTILINE)


class _Statement(NamedTuple):
    name: str
    """Empty if nothing is assigned."""
    code: Code
    value: object
    """The same `code` if it is not a literal."""
    is_collection: bool = False


def program_tree(text: str) -> object:
    """What is assigned, by name, and all else as `Code`. `None` if the text is no program."""
    found = list(_statements(text))
    if any(each.name and each.is_collection for each in found):
        return Pairs((each.name, each.value if each.name else each.code) for each in found)
    # Or it is literals one after another, under at most a few lines of title.
    titles = [*takewhile(lambda each: not (each.name or each.is_collection), found)]
    values = [each.value for each in found[len(titles) :]]
    if not values or len(titles) > 5 or not all(type(each) in (list, Pairs) for each in values):
        return None
    if titles and isinstance(values[0], list) and all(str(n).isdecimal() for n in values[0]):
        return None  # Such as (17, 4) under a heading.
    tree = values[0] if len(values) == 1 else values
    return Pairs([*(("", title.code) for title in titles), ("", tree)]) if titles else tree


def _statements(text: str) -> Iterator[_Statement]:
    masked = _HIDDEN.sub(_blanked, text)
    at, line = 0, 1
    while True:
        statement = _STATEMENT.search(masked, at)
        between = masked[at : statement.start() if statement else None].split("\n")
        for number, other in enumerate(between, line):
            if re.search(r"\w", other):
                yield _Statement("", Code(other, number), Code(other, number))
        if not statement:
            return
        line += len(between) - 1
        start, end = statement.start("value"), _end_of(statement, masked)
        name, shape, ending = _name(text, statement), masked[start:end], _END.match(masked, end)
        code = Code(masked[statement.start() : end], line)
        # A literal ends its statement, and is more than the names of other values.
        is_data = bool(ending and (re.search(r'[\d"]', shape) or not re.search(r"\w", shape)))
        value = _literal(text[start:end], shape, name) if is_data else None
        is_collection = is_data and shape[0] in "[{("
        yield _Statement(name, code, code if value is None else value, is_collection)
        at = ending.end() if ending else end
        line += masked.count("\n", statement.start(), at)


def _blanked(hidden: re.Match[str]) -> str:
    """The same length and lines, with a string as quotation marks and a comment as spaces."""
    return re.sub(".", '"' if hidden["quote"] else " ", hidden[0])


def _name(text: str, statement: re.Match[str]) -> str:
    if not statement["named"]:
        return ""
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


def _literal(source: str, shape: str, name: str) -> object:
    """The value, or `None` if it is more than plain values."""
    source = _TOKEN.sub(_as_json, source)
    if name and re.fullmatch(r'[\[{(][",\s]++[\]})]', shape):
        source = f"[{source[1:-1].rstrip().removesuffix(',')}]"  # Words in a set or a tuple.
    with contextlib.suppress(ValueError):
        return JSON.decode(source)
    if len(source) <= MAX_SLOW_CHARACTERS:
        with contextlib.suppress(ValueError, SyntaxError):
            return _converted(ast.parse(source.strip(), mode="eval").body)
    elif name:
        raise LimitError(
            f"its code is past the limit of {MAX_SLOW_CHARACTERS:,} characters; write it as JSON"
        )
    return None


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
