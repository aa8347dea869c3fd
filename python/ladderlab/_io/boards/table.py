"""Boards as sheets hold them, with columns found by their headers."""

from __future__ import annotations

import csv
import functools
import io
import re
from collections.abc import Iterable, Sequence
from itertools import accumulate, zip_longest

from ladderlab._arguments import short_repr
from ladderlab._io.boards import lines
from ladderlab._io.boards.draft import Draft
from ladderlab._io.boards.names import (
    CELL_ERROR,
    FORMULA,
    KINDS,
    SETTINGS,
    TEXT_ROLES,
    field_of,
    folded,
    is_aside,
    kind_mentioned,
    whole_number,
)
from ladderlab._io.boards.records import read_record
from ladderlab._io.sheets import SAMPLE, Cells, cell, csv_rows, is_blank


def read(draft: Draft) -> bool:
    """Reads the file if it has a header, and says whether it had."""
    source = io.StringIO(draft.document.text).readlines()
    headers = ((at, _delimiter_of_header(line)) for at, line in enumerate(source[:SAMPLE]))
    first, delimiter = next((each for each in headers if each[1]), (0, None))
    if not delimiter:
        return False
    kind, over = None, list[str]()
    for number, line in enumerate(source[:first], 1):
        kinds = {KINDS.get(name) for name in map(folded, line.split(delimiter)) if name}
        if kinds == {"ladder", "snake"}:
            over = line.split(delimiter)
        elif folded(line) in KINDS:
            kind = KINDS[folded(line)]
        elif not (lines.read_setting(draft, line, number) or lines.is_title(line, is_safe=True)):
            draft.fail(number, f"{short_repr(line.strip())} is above the header; move it below")
    header: Cells = ()
    mentioned = kind or kind_mentioned(source[:first])
    for number, cells in csv_rows(source, delimiter, draft.document.path, first):
        filled = [each for each in cells if each]
        if not "".join(filled).strip(":-"):  # Empty, or Markdown's rule.
            continue
        if len(filled) == 1 and len(filled[0]) > 1 and folded(filled[0]) in KINDS:
            kind = mentioned = KINDS[folded(filled[0])]
        elif header and filled[0].startswith(("#", "//")) and _is_comment(cells, header):
            mentioned = kind_mentioned(cells) or mentioned
        elif not header or _is_header(cells):
            header, over = _checked_header(draft, _grouped(cells, over), number), []
            untyped = [(name, None) for name in header if field_of(name) == (None, "kind")]
        elif len(filled) == 2 and folded(cells[0]) in SETTINGS and not _holds_text(header[0]):
            draft.set(SETTINGS[folded(cells[0])], filled[1], number)
        else:
            named = [*_named(draft, header, cells, number), *untyped]
            read_record(draft, named, None, number, (kind, mentioned))
    return True


def _delimiter_of_header(line: str) -> str | None:
    if len(line) < 10_000 and not re.search(r"[{\[=]|^\s*(#\s*\w|//)|[;{]\s*//", line):
        for delimiter in ",;\t| ":
            row = next(csv.reader([line.strip("\n")], delimiter=delimiter, skipinitialspace=True))
            # In "the board from start to end", spaces part words and not columns.
            if _is_header(row) and (delimiter != " " or all(map(_is_known, row))):
                return delimiter
    return None


def _is_header(cells: Sequence[str]) -> bool:
    if any(whole_number(each) is not None for each in cells):
        return False
    roles = {field[1] for each in cells if len(each) < 60 and (field := field_of(each))}
    at_square = roles & {"start", "square"} and roles & {"end", *TEXT_ROLES}
    return bool(at_square) or roles >= {"high", "low"}


def _is_known(name: str) -> bool:
    return bool(field_of(name)) or folded(name) in SETTINGS or is_aside(name)


@functools.lru_cache(maxsize=256)
def _holds_text(name: str) -> bool:
    return (field_of(name) or (None, None))[1] in TEXT_ROLES


def _grouped(names: Cells, over: list[str]) -> Cells:
    """Under `Ladders,,Snakes,` the first `From` is `ladder From`. One pair serves both kinds."""
    if sum(map(bool, map(field_of, names))) < 4:
        return names
    above = (KINDS.get(folded(cell(over, at)), "") for at in range(len(names)))
    kinds: Iterable[str] = accumulate(above, lambda left, own: own or left)
    grouped = (f"{kind} {name}".strip() for kind, name in zip(kinds, names, strict=True))
    return tuple(new if field_of(new) else old for new, old in zip(grouped, names, strict=True))


def _is_comment(cells: Cells, header: Cells) -> bool:
    """A row may also begin with a lesson such as "#1", an index, or a spreadsheet's "#REF!"."""
    if re.match(rf"#(\d+$|{CELL_ERROR})", cells[0]):
        return False
    name = next((name for name, each in zip(header, cells, strict=False) if each), "")
    return not (_holds_text(name) and any(map(whole_number, cells)))


def _checked_header(draft: Draft, names: Cells, number: int) -> Cells:
    fields = [field_of(name) for name in names]
    for at, name in enumerate(names):
        if fields[at] and fields.index(fields[at]) < at:
            draft.fail(number, f"the column {short_repr(name)} means the same as an earlier one")
        if not _is_known(name):
            draft.unread[name] = None
    return names


def _named(draft: Draft, header: Cells, cells: Cells, number: int) -> list[tuple[str, object]]:
    """A row's cells with their names, and `None` for an empty one. Settings go to the draft."""
    named: list[tuple[str, object]] = []
    for name, value in zip_longest(header[: len(cells)], cells):
        if name is None and value.startswith("#"):
            break
        # A column with no name may number the rows only if it comes first.
        is_stray = name == "" and whole_number(value) and any(field_of(n) for n, v in named if v)
        if value and (name is None or is_stray):
            draft.fail(number, f"{short_repr(value)} has no header; quote text that holds a comma")
        if not value or _holds_text(name):
            value = value.removeprefix("'") if value and FORMULA.match(value) else value or None
        elif is_blank(value := value.partition(" #")[0]) and "#" not in value:
            value = None
        elif folded(name) in SETTINGS:
            draft.set(SETTINGS[folded(name)], value, number)
        named.append((name or "", value))
    return named
