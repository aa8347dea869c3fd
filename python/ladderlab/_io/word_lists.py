"""The closed list of shapes that a word list may have, as lines of text or as a tree."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import replace
from itertools import chain
from typing import Any

from ladderlab._arguments import short_repr
from ladderlab._io.headings import fold, meaning_of
from ladderlab._io.literals import Code, Pairs
from ladderlab._io.number_lists import are_numbers, read_numbers
from ladderlab._io.sheets import most
from ladderlab._io.word_tables import (
    GROUP_NAME,
    MEANINGS,
    MOST_COLUMNS,
    NAME_THE_COLUMN,
    NUMBER,
    SAMPLE,
    Rows,
    WordList,
    read_columns,
    read_table,
)

_STRUCTURE = [*' \t,;|"#[:=—*+', "//", "1.", "1)"]
# Comments, though a table's row numbers may be headed "#"; then rules, bullets and numbering.
_DECORATION = re.compile(
    r"^(#(?![\t,;|])|//).*|\s(#|//)\s.*|^[|: ]*+[-=]{3}[-=|: ]*+$|^[-*•]\s+|^\d++[.)] *+(?=[^\W\d])"
)
_GROUP = re.compile(
    rf"(?i)({GROUP_NAME.pattern[4:]}|-\w++"
    r"|[^\W\d]++(?=:(?: *+[\w-]++,){2} *+[\w-]++(?:,|$))): *+(.*)"
)
_GLOSSARIES = (
    re.compile(r"([^\s\d,;:=|\"\[][^\s,;:=|]*+)(?: *+[:=—] *+| ++[-–]++ ++)(\S.*)"),
    re.compile(r"([^\W\d]++) ++((?:an?|the|to) [^\t|]*+)"),
    re.compile(r"([^\W\d]++)(?:([*+])| |$)[\d, ]*+"),  # Knuth's
)
_CODE = re.compile(r"[\[{(]$|[\]})];$|^[\]}]|^(?:import|from|const|let|var|def) .*[=.(]")
_SEPARATORS = re.compile(r"[\s,;|]+")
_QUOTES = "\"'“”‘’"


def read(found: WordList) -> None:
    document = found.document
    if document.suffix in (".csv", ".tsv", ".xlsx"):
        first, *others = document.sheets()
        found.notes += [f"Only the sheet {first.name!r} was read"] if others else []
        rows = [row for row in first.rows if row.cells[0] == "#" or row.cells[0][:1] != "#"]
        if not found.chosen and are_numbers(rows):
            read_numbers(found, rows)
        elif rows and not read_table(found, rows, is_sheet=True):
            _read_all(found, rows, is_sheet=True)
    elif (tree := document.tree()) is not None and not _is_only_code(tree):
        _read_tree(found, tree)
    elif not found.chosen and are_numbers(_bare_rows(document.text[: 2**14])):
        read_numbers(found, _bare_rows(document.text))
    elif found.chosen or any(mark in document.text for mark in _STRUCTURE):
        lines = document.text.split("\n")
        _read_lines(found, [_bare(line.strip(" ")) for line in found.reported(lines)])
    else:
        found.entries = document.text.split("\n")
        found.lines = [*range(1, len(found.entries) + 1)]


def _bare(line: str) -> str:
    is_plain = line[:1].isalpha() and "#" not in line and "//" not in line
    return line if is_plain else _DECORATION.sub("", line)


def _bare_rows(text: str) -> Rows:
    return [(at, (_bare(line.strip()),)) for at, line in enumerate(text.split("\n"), 1)]


def _read_lines(found: WordList, lines: list[str]) -> None:
    filled = [(at, line) for at, line in enumerate(lines, 1) if line.strip(" \t,;")]
    if (
        len(filled) > 1
        and filled[1][0] > filled[0][0] + 1
        and _is_title(filled[0][1], filled[1][1])
    ):
        at, title = filled.pop(0)
        found.skip([(at, [title])], "a title")
        lines[at - 1] = ""
    if not filled or (not found.chosen and _read_labelled(found, filled)):
        return
    if code := next((row for row in filled[:SAMPLE] if _CODE.search(row[1])), None):
        cause = "looks like a program; assign a plain list to `words`, or save the words alone"
        raise found.document.error(f"{short_repr(code[1])} {cause}", code[0])
    sample = [line.strip(" \t,;") for _, line in filled[:: len(filled) // SAMPLE + 1]]
    if not found.chosen and most(not _SEPARATORS.search(line) for line in sample):
        for at, line in found.reported(filled):
            found.add(_unquoted(line.strip(" \t,;")), at)
        return
    # A comma between digits belongs to a number.
    is_delimited = most(re.search(r"[\t;|]|(?<!\d),|,(?!\d)", line) for _, line in filled[-SAMPLE:])
    rows: Rows
    if is_delimited:
        rows = replace(found.document, text="\n".join(lines)).sheets()[0].rows
        if not rows:
            return
    else:
        rows = [(at, tuple(line.split())) for at, line in filled]
    is_sheet = most("\t" in line for line in sample)
    is_one_line = len(rows) == 1 and not all(meaning_of(each, MEANINGS) for each in rows[0][1])
    if (is_one_line and not found.chosen) or not read_table(found, rows, is_sheet=False):
        _read_all(found, rows, is_sheet=is_sheet)


def _is_title(line: str, following: str) -> bool:
    is_sentence = line[0].isupper() and not line.isupper() and not following[0].isupper()
    return (
        " " in line and "\t" not in line and (is_sentence or line[-1] in {*".:!"} - {following[-1]})
    )


def _read_labelled(found: WordList, lines: list[tuple[int, str]]) -> bool:
    """Reads groups or a glossary, if most lines are of one such shape, and says whether it did."""
    for shape in _GROUP, *_GLOSSARIES:
        matches = [shape.fullmatch(line) for _, line in lines[:SAMPLE]]
        if most(matches) and (rests := [match[2] for match in matches if match and match[2]]):
            break
    else:
        return False
    if shape is _GROUP:
        for at, line in found.reported(lines):
            name, _, listed = line.rpartition(":")
            found.skip([(at, [name])] if name else [], "a heading")
            for word in _SEPARATORS.split(listed) if name else [line]:
                found.add(word, at)
        return True
    for at, line in lines[:SAMPLE]:
        is_unmarked = shape is _GLOSSARIES[1] and " " in line and not shape.fullmatch(line)
        if is_unmarked or _GROUP.fullmatch(line):
            cause = "may be several words, or one and its meaning; write it as 'word - meaning'"
            raise found.document.error(f"{short_repr(line)} {cause}", at)
    rows = [(at, m.groups("") if (m := shape.fullmatch(line)) else (line,)) for at, line in lines]
    if most(map(NUMBER.fullmatch, rests)):
        return read_columns(found, ("word", "frequency"), rows)
    found.notes.append("Only the first word of each line was read, not what follows it")
    for at, cells in found.reported(rows):
        found.add(cells[0], at)
    return True


def _read_all(found: WordList, rows: Rows, *, is_sheet: bool) -> None:
    """Many words to a line, unless the lines could as well be a table or sentences."""
    sample = [[*filter(None, cells)] for _, cells in rows[:SAMPLE]]
    if len(rows) > 1 and all(sample):
        uses = Counter(chain.from_iterable(map(set, sample)))
        is_prose = max(uses.values(), default=0) > max(1, len(sample) // 10)
        is_table = is_sheet or most(len(cells) == 2 for cells in sample)
        is_mixed = most(
            not all(each[0].isalpha() or each[0] in _QUOTES for each in cells) for cells in sample
        )
        if is_table or is_prose or is_mixed or _is_title(" ".join(sample[0]), " ".join(sample[1])):
            cause = f"cannot tell which of {short_repr(sample[0])} are words of the list"
            raise found.document.error(
                f"{cause}; put one on each line, {NAME_THE_COLUMN}", rows[0][0]
            )
    for at, cells in found.reported(rows):
        for each in cells:
            found.add(_unquoted(each), at)


def _unquoted(text: str) -> str:
    return text[1:-1] if len(text) > 1 and text[0] in _QUOTES and text[-1] in _QUOTES else text


def _is_only_code(tree: object) -> bool:
    kinds = {type(part) for _, part in tree} if isinstance(tree, Pairs) else set()
    return Code in kinds and not kinds & {list, Pairs}


def _read_tree(found: WordList, tree: Any) -> None:
    is_program = found.document.suffix not in (".json", ".toml", ".yaml", ".yml")
    items = _items(
        found, tree, is_program and not re.match(r"(?:\s|//.*)*+\{", found.document.text)
    )
    if not found.chosen and all(type(item) is str and item.isprintable() for item in items):
        found.entries = items
        return
    # The usual long list is an object of plain values, whose pairs need no record each.
    if not found.chosen and all(type(each) is tuple and type(each[1]) is str for each in items):
        figures = ((w, n if n.isdecimal() or NUMBER.fullmatch(n.strip()) else "") for w, n in items)
        if all(type(word) is str and word.isprintable() for word, _ in items):
            read_columns(found, ("word", "frequency"), [(0, each) for each in figures])
            return
    records = [record for item in found.reported(items) if (record := _record(found, item))]
    header = tuple(dict.fromkeys(chain.from_iterable(records)))[:MOST_COLUMNS]
    if rows := [(0, [record.get(name, "") for name in header]) for record in records]:
        read_columns(found, header, rows)


def _items(found: WordList, tree: Any, is_program: bool = False) -> list[Any]:
    """One item for each word, from whatever wraps them."""
    if not isinstance(tree, Pairs):
        return list(tree)
    inner = [(str(key), part) for key, part in tree if type(part) in (list, Pairs)]
    is_uniform = len(inner) == len(tree) > 1 and not is_program
    if is_uniform and (records := _pandas_records(found, dict(inner))):
        return records
    if (
        inner
        and all(type(part) is list and (key.isdecimal() or len(key) == 1) for key, part in inner)
        and not is_program
    ):
        return [item for _, group in inner for item in group]
    if all(str(key).isdecimal() for key, _ in tree):
        return [part for _, part in tree]
    chosen = [pair for pair in inner if pair[0] == found.column]
    if not is_program and (not inner or (is_uniform and not chosen and _are_words(inner))):
        return list(tree)
    named = [pair for pair in inner if not pair[0] or meaning_of(pair[0], ("word", "word list"))]
    alike = [str(key) for key, _ in tree if fold(str(key)).endswith(("words", "wordlist"))]
    if len(inner) == 1 and (not is_program or alike == [inner[0][0]]):
        named = inner
    if len(holders := chosen or named) != 1:
        names = short_repr([key for key, _ in inner])
        raise found.document.error(
            f"cannot tell which of {names} is the list; name it with column= (--column)"
        )
    found.column = ... if chosen else found.column
    found.notes += [f"Only {short_repr(holders[0][0])} was read"] if len(tree) > 1 else []
    return _items(found, holders[0][1])


def _pandas_records(found: WordList, table: dict[str, Any]) -> list[Pairs]:
    """The rows of a table that is stored split, or column by column. Else empty."""
    if table.keys() - {"index"} == {"columns", "data"}:
        rows = (row if type(row) is list else [row] for row in table["data"])
        return [Pairs(zip(table["columns"], row, strict=False)) for row in rows]
    if len(table) > MOST_COLUMNS or len({*map(len, table.values())}) > 1:
        return []
    if all(
        type(part) is Pairs and all(str(k).isdecimal() for k, _ in part) for part in table.values()
    ):
        table = {name: [value for _, value in part] for name, part in table.items()}
    elif (
        not all(type(part) is list for part in table.values())
        or sum(bool(name in found.chosen or meaning_of(name, MEANINGS)) for name in table) < 2
    ):
        return []
    return [Pairs(zip(table, row, strict=True)) for row in zip(*table.values(), strict=True)]


def _are_words(parts: list[tuple[str, Any]]) -> bool:
    """Keys are words if they hold records with a field in common, or lists of one another."""
    keys, sample = {key for key, _ in parts}, [part for _, part in parts[:SAMPLE]]
    if all(type(part) is list for part in sample):
        return most(str(item) in keys for part in sample for item in part)
    fields = Counter(str(key) for part in sample if type(part) is Pairs for key, _ in part)
    return 2 * max(fields.values(), default=0) > len(sample)


def _record(found: WordList, item: Any) -> dict[str, str]:
    """An item's plain fields by name. Empty if it holds no word."""
    fields: Any = [("word", item)]
    match item:
        case Pairs():
            fields = item
        case [word, str(number)] if NUMBER.fullmatch(number.strip()):
            fields = [("word", word), ("frequency", number)]
        case [word, Pairs() as details]:
            fields = [*details, ("word", word)]
        case tuple([word, _]) | [word]:
            fields = [("word", word)]
        case list():
            cause = f"{short_repr(item)} is neither a word nor [word, frequency]"
            raise found.document.error(cause)
    # An escape can spell half of a surrogate pair, which is not text.
    record = {
        str(k): v.strip() for k, v in fields if isinstance(v, str) and v.strip().isprintable()
    }
    if not record:
        found.skip([(0, [short_repr(item)])], "not a word")
    return record
