"""Word lists in JSON: arrays, objects keyed by word, records, and one record to a line."""

from __future__ import annotations

import json
import math
import re
from typing import Any

from ladderlab._arguments import short_repr
from ladderlab._errors import LimitError
from ladderlab._io.word_lists.columns import (
    commonness_column,
    is_number,
    names_words,
    set_frequencies,
)
from ladderlab._io.word_lists.found import Found
from ladderlab._io.word_lists.layout import MOST_COLUMNS

# No JSON string spans lines, so a line that begins like this is not inside one.
_COMMENT_OR_FENCE = re.compile(r"^[ \t]*+(?://|#|```).*", re.MULTILINE)
_OPENING = re.compile(r'(?:\s|(?://|#|```).*+)*+([\[{])\s*+(["\[\]{}/]?)')
_PARSED_AT_ONCE = 2**20


class _Object(tuple[tuple[str, Any], ...]):
    """An object's pairs in order, so that a repeated key loses nothing."""


class _NotFinite(str):
    """A number that no float holds, as it was written."""


def json_within(content: str, *, is_named_json: bool) -> str | None:
    """The content without comments, if it is meant as JSON: a title can be in brackets too."""
    opening = _OPENING.match(content)
    return _COMMENT_OR_FENCE.sub("", content) if opening and (is_named_json or opening[2]) else None


def read_json(content: str, found: Found) -> None:
    # Refused before parsing. A record has a few commas for each word; a bare array has one.
    commas, within_records = content.count(","), content.count(":") + content.count("[")
    found.check_count(max(commas // 4, commas - within_records), "entries")
    records = _records(_parsed(content, found), found)
    found.check_count(len(records), "entries")
    cells, signs = [], set()
    for record in records:
        word, number, sign = _word_and_number(record, found)
        # An escape can spell half of a surrogate pair, which is not text.
        if type(word) is not str or not word.strip().isprintable():
            found.skip(
                short_repr(dict(word) if isinstance(word, _Object) else word), "not a word", None
            )
        else:
            found.entries.append(word)
            cells.append("" if number is None else str(number))
            signs.update([] if number is None else [sign])
    if len(signs) > 1:
        raise found.refusal("some words have a frequency and others a rank; give one or the other")
    if signs:
        set_frequencies(found, cells, signs.pop(), european=False)


def _parsed(content: str, found: Found) -> Any:
    """One JSON value, or a list of them if several follow one another."""
    # Hooks written in Python give Ctrl-C and other threads a turn while the parser runs.
    numbers = dict.fromkeys(["parse_int", "parse_float", "parse_constant"], _number)
    decoder = json.JSONDecoder(object_pairs_hook=lambda pairs: _Object(pairs), **numbers)  # type: ignore[arg-type]
    if flat := _flat_array(content, decoder):
        return flat
    values, at = [], 0
    try:
        while (at := _after_spaces(content, at)) < len(content):
            value, at = decoder.raw_decode(content, at)
            values.append(value)
    except RecursionError:
        raise LimitError(f"{found.path}: nested too deeply") from None
    except json.JSONDecodeError as error:
        raise found.refusal(f"not valid JSON ({error.msg})", error.lineno) from None
    return values[0] if len(values) == 1 else values


def _number(written: str) -> float | _NotFinite:
    """Plain numbers where they will do, since the garbage collector need not visit those."""
    number = int(written) if len(written) < 19 and written.isdigit() else float(written)
    return number if math.isfinite(number) else _NotFinite(written)


def _flat_array(content: str, decoder: json.JSONDecoder) -> list[Any]:
    """A long array of strings calls no hook, so it is parsed in pieces. Empty if it is not one."""
    content = content.strip()
    if content[0] + content[-1] != "[]":
        return []
    values, start = list[Any](), 1
    while start < len(content):
        end = max(content.find(",", start + _PARSED_AT_ONCE), 0) or len(content) - 1
        # A piece that was cut inside a string or a record does not parse.
        try:
            piece = decoder.decode(f"[{content[start:end]}]")
        except (json.JSONDecodeError, RecursionError):
            return []
        if not piece:
            return []
        values += piece
        start = end + 1
    return values


def _after_spaces(content: str, at: int) -> int:
    while content[at : at + 1].isspace():
        at += 1
    return at


def _records(value: Any, found: Found) -> list[Any]:
    """One item for each word, from whatever wraps them."""
    if (listed := _as_list(value)) is not None:
        return listed
    if rows := _rows_of_columns(value):
        return rows
    inner = [(key, part) for key, part in value if isinstance(part, list | _Object)]
    lists = [(key, part) for key, part in inner if isinstance(part, list)]
    # "word" may be a word with its own record, like all the other keys.
    keyed_by_word = len(inner) == len(value) > 1 and not lists
    named = [] if keyed_by_word else [pair for pair in inner if names_words(pair[0])]
    # One object, beside a few plain fields such as a title, holds the words whatever its name.
    alone = inner if len(inner) == 1 and len(inner[0][1]) >= len(value) else []
    if holder := next((only[0] for only in (named, lists, alone) if len(only) == 1), None):
        key, part = holder
        if len(value) > 1:
            found.notes.append(f"Only {short_repr(key)} was read")
        return _as_list(part) or list(part)
    if not lists:
        return list(value)
    if all(key.isdigit() or len(key) == 1 for key, _ in lists):
        return [record for _, group in lists for record in group]
    keys = short_repr([key for key, _ in lists])
    raise found.refusal(f'it has several lists, {keys}; keep one, or call the one to read "words"')


def _as_list(value: Any) -> list[Any] | None:
    """An array, or an object keyed by row number, as pandas and PHP write them."""
    if isinstance(value, _Object):
        is_numbered = all(key.isdecimal() and not isinstance(row, list) for key, row in value)
        return [row for _, row in value] if is_numbered else None
    return value if isinstance(value, list) else None


def _rows_of_columns(table: _Object) -> list[_Object]:
    """The records of a table that is stored column by column. Empty if it is not one."""
    if len(table) > MOST_COLUMNS:
        return []
    names, columns = [name for name, _ in table], [_as_list(cells) or [] for _, cells in table]
    words = next((at for at, name in enumerate(names) if names_words(name)), None)
    is_table = len(names) > 1 and len(set(map(len, columns))) == 1
    if words is None or not is_table:
        return []
    # Lists that are merely equal in length may be a thesaurus, or words and their answers.
    if isinstance(table[words][1], list) and not commonness_column(names):
        return []
    return [_Object(zip(names, row, strict=True)) for row in zip(*columns, strict=True)]


def _word_and_number(record: Any, found: Found) -> tuple[Any, Any, int]:
    match record:
        case _Object():
            word = next((value for key, value in record if names_words(key)), record)
            return word, *_commonness(record)
        case [word, number] if _is_number(number):
            return word, number, 1
        case list([number, word]) if _is_number(number):
            return word, number, 1
        case [word, _Object() as details]:
            return word, *_commonness(details)
        case tuple([word, _]) | [word]:
            return word, None, 1
        case list():
            raise found.refusal(
                f"{short_repr(record)} is neither a word nor a word with its frequency"
            )
    return record, None, 1


def _is_number(value: object) -> bool:
    """Exports often put their numbers in quotes."""
    kind = type(value)
    return kind in (int, float, _NotFinite) or (kind is str and is_number(str(value).strip()))


def _commonness(details: _Object) -> tuple[Any, int]:
    column = commonness_column([key for key, _ in details])
    return (None, 1) if column is None else (details[column[0]][1], column[1])
