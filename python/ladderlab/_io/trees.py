"""JSON, TOML and YAML, and the literals in a program, as one kind of tree.

A tree is made of `Pairs`, lists, strings, booleans and `None`. A number stays the string that it
was written as, so that it is read as it would be in a sheet.
"""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Sequence
from typing import Any

from ladderlab._errors import LimitError
from ladderlab._io.literals import JSON, MAX_SLOW_CHARACTERS, Pairs, program_tree
from ladderlab._io.rows import TextFile, refusal

_BRACKET = re.compile(
    r"(?m)(?:^[ \t]*+|=[ \t]*+(?:new )?[\w.]*+|export default |\A\s*+return )[\[{(]"
)
_LIKE_JSON = re.compile(r'(?:\s|//.*+|#.*+)*+(?:\{\s*+["\d]|\[\s*+["\[{](?![a-zA-Z]+\]\]))')
_LIKE_YAML = re.compile(r"(?m)^(?:\w++: *+(?:[\[{&]|\n *+- - |\n ++[a-zA-Z]\w*+:)| *+- \w++: \d)")
_FILLED = re.compile(r"\S")
_TITLES = re.compile(r"(?:[^\n=\[\d]*+\d*+[^\n=\[\d]*+\n)*+")


def parse_tree(document: TextFile) -> object:
    """The file's tree, or `None` if it is in none of these languages."""
    opening, claimed = document.text[: 2**16], document.suffix[1:].upper().replace("YML", "YAML")
    has_bracket = _BRACKET.search(opening)
    parsers: list[tuple[str, Callable[[str], object], object]] = [
        ("JSON", _json, has_bracket),
        ("TOML", _toml, (has_bracket or claimed == "TOML") and "=" in opening),
        ("YAML", _yaml, claimed == "YAML" or _LIKE_YAML.search(opening)),
        ("code", program_tree, has_bracket),
    ]
    failures = {}
    for language, parse, applies in parsers:
        try:
            if applies and isinstance(tree := parse(document.text), list | Pairs):
                return tree
        except LimitError:
            raise
        except ValueError as error:
            failures[language] = error
    claimed = "JSON" if _LIKE_JSON.match(opening) else claimed
    if failure := failures.get(claimed):
        line = failure.lineno if isinstance(failure, json.JSONDecodeError) else 0
        raise refusal(document.path, f"not valid {claimed}: {failure}", line)
    return None


def _json(text: str) -> object:
    """One value, or a list of those that follow one another, as in JSON Lines."""
    values, at = [], 0
    while start := _FILLED.search(text, at):
        value, at = JSON.raw_decode(text, start.start())
        if not isinstance(value, list | Pairs):
            raise json.JSONDecodeError("Expecting a list or an object", text, start.start())
        values.append(value)
    return values[0] if len(values) == 1 else values


def _toml(text: str) -> object:
    import tomllib

    if re.search(r"(?m)^(?:[^.=\n]*+\.){50}", text):
        raise ValueError("a key is nested too deeply")  # tomllib is quadratic in these.
    untitled = _TITLES.sub(lambda titles: "\n" * titles[0].count("\n"), text, count=1)
    return JSON.decode(json.dumps(tomllib.loads(untitled), default=str))


def _yaml(text: str) -> object:
    import yaml

    budget = 4 * len(text)

    def converted(node: yaml.Node, *, is_value: bool = False) -> object:
        nonlocal budget
        if (budget := budget - 1 - len(node.value)) < 0:
            raise LimitError("its aliases repeat more than four times its length")
        if isinstance(node, yaml.MappingNode):
            return Pairs(
                (converted(key), converted(value, is_value=True)) for key, value in node.value
            )
        if isinstance(node, yaml.SequenceNode):
            return list(map(converted, node.value))
        is_bare = isinstance(node, yaml.ScalarNode) and not node.style
        # Among words, "null" is a word like "no", except as the value of a field.
        nothing = ("", "~", "null") if is_value else ("", "~")
        return None if node.value in nothing and is_bare else node.value

    if len(text) > MAX_SLOW_CHARACTERS:
        limit = f"{MAX_SLOW_CHARACTERS:,} characters"
        raise LimitError(f"its YAML is past the limit of {limit}; write it as JSON or plain lines")
    try:
        root = yaml.compose(text.replace(":\xa0", ": "), yaml.BaseLoader)  # No tag is acted on.
    except (yaml.YAMLError, OverflowError) as error:
        raise ValueError(" ".join(str(error).split())) from None
    return root and converted(root)


def table_records(table: Pairs, is_header: Callable[[Sequence[str]], object]) -> list[Pairs]:
    """The rows of a table as pandas stores it: split, or column by column. Else empty."""
    if not all(isinstance(key, str) and isinstance(part, list | Pairs) for key, part in table):
        return []
    parts: dict[str, Any] = dict(table)
    if parts.keys() - {"index"} == {"columns", "data"}:
        names, rows = [str(name) for name in parts["columns"]], parts["data"]
        if not all(isinstance(row, list) and len(row) == len(names) for row in rows):
            return []
    else:
        names = [name for name, _ in table]
        columns = [part if isinstance(part, Pairs) else [*enumerate(part)] for _, part in table]
        labels = [[label for label, _ in column] for column in columns]
        if len(names) < 2 or not is_header(names) or any(each != labels[0] for each in labels):
            return []
        rows = ([cell for _, cell in row] for row in zip(*columns, strict=True))
    return [Pairs(zip(names, row, strict=True)) for row in rows]
