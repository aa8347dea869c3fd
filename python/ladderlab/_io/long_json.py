"""JSON in short steps, so that other threads and Ctrl-C get their turn.

`json.dumps` and `json.loads` hold the GIL until they end: 0.7 s and 0.9 s for a save of 44 MB, a
third of the largest, where Ctrl-C is promised an answer in 0.2 s.
"""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import Any

_ITEMS_AT_ONCE = 2**14
_CHARACTERS_AT_ONCE = 2**20


def pieces(value: object, encoder: json.JSONEncoder) -> Iterator[str]:
    """`encoder.encode(value)`, in pieces. Long lists and strings are cut; their items are not."""
    if isinstance(value, dict) and value and all(isinstance(key, str) for key in value):
        for index, key in enumerate(sorted(value) if encoder.sort_keys else value):
            yield encoder.item_separator if index else "{"
            yield encoder.encode(key) + encoder.key_separator
            yield from pieces(value[key], encoder)
        yield "}"
    elif isinstance(value, list) and len(value) > _ITEMS_AT_ONCE:
        for at in range(0, len(value), _ITEMS_AT_ONCE):
            yield encoder.item_separator if at else "["
            yield encoder.encode(value[at : at + _ITEMS_AT_ONCE])[1:-1]
        yield "]"
    elif isinstance(value, str) and len(value) > _CHARACTERS_AT_ONCE:
        yield '"'
        for at in range(0, len(value), _CHARACTERS_AT_ONCE):
            yield encoder.encode(value[at : at + _CHARACTERS_AT_ONCE])[1:-1]
        yield '"'
    else:
        yield encoder.encode(value)


def parsed(text: str | bytes) -> Any:
    """`json.loads`. In a long text, a hook written in Python pauses the parser at each number."""
    if len(text) <= _CHARACTERS_AT_ONCE:
        return json.loads(text)
    return json.loads(text, parse_int=lambda digits: int(digits))
