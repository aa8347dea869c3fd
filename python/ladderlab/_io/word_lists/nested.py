"""One walk over a tree, which finds the words however they are wrapped."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain
from typing import Any

from ladderlab._arguments import short_repr
from ladderlab._io.literals import Code, Pairs
from ladderlab._io.sheets import MOST_COLUMNS, Cells, Row
from ladderlab._io.trees import parse_tree, table_records
from ladderlab._io.word_lists.columns import (
    commonness_column,
    is_column_name,
    is_number,
    names_words,
)
from ladderlab._io.word_lists.found import Found
from ladderlab._io.word_lists.table import Table


def read(found: Found) -> bool:
    """Reads the file if it is a tree, and says whether it was."""
    tree = parse_tree(found.document, of_words=True)
    items = _items(tree, found) if tree else []
    is_only_code = not items and isinstance(tree, Pairs) and Code in (type(v) for _, v in tree)
    if tree is None or is_only_code:
        return False
    found.check_count(len(items))
    if not found.chosen and all(type(item) is str and item.isprintable() for item in items):
        found.entries = items
        return True
    header, rows = _table(items, found)
    if rows and not Table(found, rows, "\t", header).read():
        raise found.refusal(f"none of {short_repr(list(header))} is headed 'word'; name the column")
    return True


def _table(items: list[Any], found: Found) -> tuple[Cells, list[Row]]:
    # The usual long list is an object of plain values, whose pairs need no record each.
    is_flat = all(type(item) is tuple and type(item[1]) is not Pairs for item in items)
    if is_flat and not found.chosen and all(word.isprintable() for word, _ in items):
        rows: list[Row] = [(0, (word.strip(), _figure(value))) for word, value in items]
        return ("word", "frequency"), rows
    records = [record for item in found.reported(items) if (record := _record(item, found))]
    header = tuple(dict.fromkeys(chain.from_iterable(records)))[:MOST_COLUMNS]
    return header, [(0, tuple(record.get(name, "") for name in header)) for record in records]


def _figure(value: object) -> str:
    written = value.strip() if isinstance(value, str) else ""
    return written if is_number(written) else ""


def _items(value: Any, found: Found) -> list[Any]:
    """One item for each word, from whatever wraps them."""
    if not isinstance(value, Pairs):
        wraps_one = len(value) == 1 and isinstance(value[0], Pairs) and _lists(value[0])
        return _items(value[0], found) if wraps_one and not _is_record(value[0]) else value
    pairs = Pairs((str(key), part) for key, part in value if not isinstance(part, Code))
    lists = _lists(pairs)
    if records := table_records(pairs, lambda names: _are_columns(names, pairs[0][1], found)):
        return records
    if not lists and all(key.isdecimal() for key, _ in pairs):
        return [part for _, part in pairs]  # By row number, as pandas and PHP write an array.
    inner = [(key, part) for key, part in pairs if isinstance(part, list | Pairs)]
    # "word" may be a word with its own record, like all the other keys.
    is_by_word = not lists and len(inner) == len(pairs) > 1 and _are_alike(inner)
    named = [pair for pair in inner if names_words(pair[0]) and not is_by_word]
    chosen = [pair for pair in lists if pair[0] == found.column]
    # One object beside a few plain fields, such as a title, is a wrapper whatever its name.
    alone = inner if len(inner) == 1 and not lists and _is_wrapper(inner[0][1], len(pairs)) else []
    deeper = [pair for pair in inner if any(names_words(key) for key, _ in _lists(pair[1]))]
    for holders in chosen, named, deeper, lists, alone:
        if len(holders) == 1:
            found.column = ... if chosen else found.column
            found.notes += [f"Only {short_repr(holders[0][0])} was read"] if len(pairs) > 1 else []
            return _items(holders[0][1], found)
    if not lists:
        return list(pairs)
    if all(key.isdigit() or len(key) == 1 for key, _ in lists):
        return [item for _, group in lists for item in group]
    keys = short_repr([key for key, _ in lists])
    raise found.refusal(f"it has several lists, {keys}; keep one, or name it as the column")


def _are_columns(names: Sequence[str], first: Any, found: Found) -> bool:
    """Lists that are merely equal in length may be a thesaurus, or words and their answers."""
    labels = [str(key) for key, _ in first] if isinstance(first, Pairs) else []
    # The words "entry" and "count" may be keys like any other, each with its own record.
    if len(names) > MOST_COLUMNS or any(map(is_column_name, labels[:MOST_COLUMNS])):
        return False
    is_numbered = isinstance(first, Pairs) and all(map(str.isdecimal, labels))
    has_words = any(map(names_words, names)) or found.column in names
    return has_words and bool(is_numbered or commonness_column(names) or found.frequency in names)


def _are_alike(records: list[tuple[str, Any]]) -> bool:
    """Whether objects are records of words, and not one that describes a list and the list."""
    fields = [{str(key) for key, _ in record} for _, record in records[:3]]
    return len(fields) > 2 or bool(fields[0] & fields[1]) or fields[0] == fields[1]


def _is_wrapper(value: Any, siblings: int) -> bool:
    return len(value) >= siblings or any(isinstance(part, list | Pairs) for _, part in value)


def _lists(value: object) -> list[tuple[str, Any]]:
    pairs = value if isinstance(value, Pairs) else ()
    return [(str(key), part) for key, part in pairs if isinstance(part, list)]


def _is_record(pairs: Pairs) -> bool:
    return any(names_words(str(key)) and isinstance(part, str) for key, part in pairs)


def _record(item: Any, found: Found) -> dict[str, str]:
    """An item's plain fields by name. Empty if it holds no word."""
    fields: Sequence[tuple[Any, Any]] = [("word", item)]
    match item:
        case Pairs():
            fields = item
        case [word, number] if _figure(number):
            fields = [("word", word), ("frequency", number)]
        case list([number, word]) if _figure(number):
            fields = [("word", word), ("frequency", number)]
        case [word, Pairs() as details]:
            fields = [("word", word), *(each for each in details if not names_words(str(each[0])))]
        case tuple([word, _]) | [word]:
            fields = [("word", word)]
        case list():
            raise found.refusal(f"{short_repr(item)} is neither a word nor one with its frequency")
    # An escape can spell half of a surrogate pair, which is not text.
    record = {
        str(name): value.strip()
        for name, value in fields
        if isinstance(value, str) and value.strip().isprintable()
    }
    if not record:
        found.skip([short_repr(item)], "not a word", 0)
    return record
